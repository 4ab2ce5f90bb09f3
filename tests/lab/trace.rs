//! Traces, from the library and from the command.

use serde_json::Value;
use statewalk::lab::{Status, Trace};
use statewalk::problems::eight_puzzle::EightPuzzle;
use statewalk::problems::queens::Queens;
use statewalk::{AStar, AsProblem, Bfs, Budget, Dfs, IdaStar, NamedStrategy, Show, Strategy};
use statewalk::{Rbfs, SmaStar};

use crate::support::{HOSTILE, Roads, statewalk};

/// Admissible but inconsistent: A* expands S, B, A and B again.
const REOPENING: Roads = Roads {
    roads: &[("S", "A", 1), ("S", "B", 4), ("A", "B", 1), ("B", "G", 5)],
    estimates: &[("A", 6)],
};

fn puzzle(board: &str) -> EightPuzzle {
    board.parse().unwrap()
}

fn record<P: Show>(strategy: impl Strategy<P>, problem: &P) -> Trace {
    Trace::record(strategy, problem, Budget::new()).unwrap()
}

/// The steps that the page plays: act, node, end of events, frontier, waiting, levels, pass.
fn steps(trace: &Trace) -> Vec<Value> {
    let page = trace.html();
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str::<Value>(data).unwrap()[0]["steps"].as_array().unwrap().clone()
}

fn events(posthoc: &str) -> Vec<Value> {
    let file: Value = serde_json::from_str(posthoc).unwrap();
    assert_eq!(file["version"], "1.4.0");
    file["events"].as_array().unwrap().clone()
}

#[test]
fn the_step_table_is_the_one_worked_by_hand() {
    let expected = "\
astar
Each state comes next because it has the least f = g + h on the frontier.

step  state  g  h  f  frontier afterwards, next first (g+h=f)
0     -               S (0+0=0)
1     S      0  0  0  B (4+0=4), A (1+6=7)
2     B      4  0  4  A (1+6=7), G (9+0=9)
3     A      1  6  7  B (2+0=2), G (9+0=9)
                      [improved: B (2+0=2)]
4     B      2  0  2  G (7+0=7)
                      [reopened: B (2+0=2)]
                      [improved: G (7+0=7)]
5     G      7  0  7  empty
                      [goal: G (7+0=7)]

Solved with cost 7 (optimal).
Actions: A B G";
    assert_eq!(record(AStar::new(), &REOPENING).text(), expected);
}

#[test]
fn a_traced_search_is_the_real_search() {
    let puzzle = puzzle("4 1 3/7 0 5/8 2 6");
    for strategy in NamedStrategy::all().map(NamedStrategy::reversible) {
        let budget = Budget::new().expansions(2_000);
        let trace = Trace::record(&strategy, &puzzle, budget.clone()).unwrap();
        let plain = statewalk::Search::new(&strategy, &puzzle).run(&budget).unwrap();
        let events = events(&trace.posthoc());
        let count = |kind: &str| events.iter().filter(|event| event["type"] == kind).count() as u64;
        assert_eq!(
            (count("expanding"), count("generating"), trace.run().optimal),
            (plain.stats.expanded, plain.stats.generated, plain.optimal),
            "{}",
            strategy.name()
        );
    }
}

#[test]
fn the_frontiers_first_node_is_the_next_one_expanded() {
    let puzzle = puzzle("1 3 6/7 4 2/5 0 8");
    let tight = ["sma-star:30", "beam:3"].map(|name| name.parse().unwrap());
    for strategy in NamedStrategy::all().chain(tight).map(NamedStrategy::reversible) {
        let trace = Trace::record(&strategy, &puzzle, Budget::new().expansions(1_000)).unwrap();
        let steps = steps(&trace);
        assert!(steps.len() > 5);
        for pair in steps.windows(2).filter(|pair| pair[1][0] == "expand") {
            assert_eq!(pair[0][3][0], pair[1][1], "{}: {pair:?}", strategy.name());
        }
    }
}

#[test]
fn the_frontiers_size_is_counted_beyond_its_listed_head() {
    let trace = record(Bfs::new(), &puzzle("1 3 6/7 4 2/5 0 8"));
    let stats = trace.run().stats;
    let unexpanded = 1 + stats.generated - stats.duplicates - stats.expanded;
    assert_eq!(steps(&trace).last().unwrap()[4], unexpanded - 1, "all but the goal wait");
}

#[test]
fn backtracking_passes_and_duplicates_are_named() {
    let queens = record(Dfs::new(), &AsProblem(Queens::new(4).unwrap())).text();
    assert!(queens.contains("[backtracked 3 levels, to (empty)]"), "{queens}");
    assert!(queens.contains("[goal: 1 3 0 2 (4)]"), "{queens}");

    let passes = record(IdaStar::new(), &REOPENING).text();
    assert!(passes.contains("[pass 2: f at most 4]"), "{passes}");
    assert!(passes.contains("[deferred: A (1+6=7)]"), "{passes}");

    let breadth = record(Bfs::new(), &REOPENING).text();
    assert!(
        breadth.contains("[duplicate: B (2)]") && !breadth.contains("backtracked"),
        "{breadth}"
    );
}

#[test]
fn posthoc_ids_count_from_one_and_follow_their_parents() {
    let mut newest = 0;
    for event in events(&record(IdaStar::new(), &puzzle("1 3 6/7 4 2/5 0 8")).posthoc()) {
        let id = event["id"].as_u64().unwrap();
        newest += u64::from(event["type"] == "source" || event["type"] == "generating");
        assert!((1..=newest).contains(&id), "{event}");
        assert!(event["pId"].as_u64().is_none_or(|parent| parent < id), "{event}");
        assert!(event["f"].as_u64().unwrap() >= event["g"].as_u64().unwrap(), "{event}");
    }
    assert!(newest > 10);
}

#[test]
fn a_trace_cut_anywhere_says_so_and_is_valid() {
    let whole = events(&record(AStar::new(), &REOPENING).posthoc());
    for cap in 0..=whole.len() {
        let trace = Trace::record_at_most(cap, AStar::new(), &REOPENING, Budget::new()).unwrap();
        assert_eq!(events(&trace.posthoc()), whole[..cap]);
        assert_eq!(trace.is_cut(), cap < whole.len());
        for form in [trace.text(), trace.dot(), trace.html(), trace.posthoc()] {
            assert_eq!(form.contains(&format!("was cut at {cap} event")), trace.is_cut());
        }
    }
}

#[test]
fn a_deep_search_is_cut_at_the_default_cap_and_its_page_stays_small() {
    let trace = record(Dfs::new(), &puzzle("8 6 7/2 5 4/3 0 1"));
    assert!(trace.is_cut());
    assert_eq!(trace.run().status, Status::Stopped);
    assert_eq!(trace.run().reason.as_deref(), Some("the limit on events was reached"));
    assert!(trace.html().len() < 150 * Trace::MAX_EVENTS);
}

#[test]
fn hostile_names_stay_text() {
    let roads =
        Roads { roads: &[("S", HOSTILE, 1), (HOSTILE, "\\N&lt;\u{1b}", 1)], estimates: &[] };
    let trace = record(Bfs::new(), &roads).named(HOSTILE, HOSTILE);
    let page = trace.html();
    assert!(!page.contains("<b>") && page.matches("</script>").count() == 2);
    assert!(trace.dot().contains(r#"label="</script><b>\"x\n"#));
    assert!(trace.dot().contains(r"\\N&amp;lt; "));
    assert!(!trace.text().contains('\u{1b}'));
    assert_eq!(events(&trace.posthoc())[2]["state"], HOSTILE);
}

#[test]
fn the_commands_exit_code_tells_how_the_search_ended() {
    for (arguments, code, says) in [
        ("283164705 --goal 123804765", 0, "Actions: u u l d r"),
        ("123546780", 1, "unsolvable"),
        ("867254301 --max-expanded 3", 3, "the limit on expansions"),
        ("867254301 --max-events 9", 3, "cut at 9 events"),
        ("123405786 --strategies bfs,astar --heuristic misplaced", 0, "astar with misplaced"),
    ] {
        let ran = statewalk(&format!("trace eight-puzzle {arguments}"), "");
        assert_eq!(ran.code, code, "{arguments}: {}", ran.stderr);
        assert!(ran.stdout.contains(says), "{arguments}: {}", ran.stdout);
    }
}

#[test]
fn the_command_refuses_what_it_cannot_honour() {
    for (arguments, says) in [
        ("eight-puzzle 123405786 --format posthoc --output a.json", ".trace.json"),
        ("eight-puzzle 123405786 --strategy bfs,dfs --format dot", "one search"),
        ("eight-puzzle 123405786 --strategy bfs,dfs,ucs", "at most two"),
        ("eight-puzzle 123405786 --strategy bfs --heuristic manhattan", "no heuristic"),
        ("eight-puzzle 123405786 --strategy astar --cycles path", "--cycles"),
        ("eight-puzzle 123405786 --output absent/a.html", "cannot be written"),
        ("eight-puzzle --file -", "one instance"),
        ("queens 8 --strategy min-conflicts", "local search"),
    ] {
        let ran = statewalk(&format!("trace {arguments}"), "123405786\n123456708\n");
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{arguments}");
        assert!(ran.stderr.contains(says), "{arguments}: {}", ran.stderr);
    }
}

#[test]
fn the_outputs_name_suggests_its_format() {
    let ran = statewalk("trace queens 4 --output four.trace.json", "");
    assert_eq!((ran.code, ran.stdout.as_str()), (0, ""));
    assert_eq!(events(&ran.file("four.trace.json")).last().unwrap()["state"], "1 3 0 2");
}

/// Part of the map of Romania, with which textbooks show RBFS.
const ROMANIA: Roads = Roads {
    roads: &[
        ("S", "Sibiu", 140),
        ("S", "Timisoara", 118),
        ("Sibiu", "Fagaras", 99),
        ("Sibiu", "Rimnicu", 80),
        ("Rimnicu", "Pitesti", 97),
        ("Pitesti", "G", 101),
        ("Fagaras", "G", 211),
    ],
    estimates: &[
        ("S", 366),
        ("Sibiu", 253),
        ("Timisoara", 329),
        ("Fagaras", 176),
        ("Rimnicu", 193),
        ("Pitesti", 100),
    ],
};

#[test]
fn backed_up_values_are_the_textbook_s() {
    let rbfs = record(Rbfs::new(), &ROMANIA);
    let text = rbfs.text();
    for part in ["[backed up: Rimnicu to 417]", "Fagaras (239+176=415 ↑ 450)"] {
        assert!(text.contains(part), "{text}");
    }
    assert!(rbfs.dot().contains("backed up to 450"));
    assert!(events(&rbfs.posthoc()).iter().any(|event| event["backed_up"] == 417.0));
    assert!(record(SmaStar::new(5), &ROMANIA).text().contains("S (0+366=366 ↑ 447)"));
}

#[test]
fn a_step_is_called_incomplete_exactly_when_the_cut_falls_within_it() {
    let whole = record(AStar::new(), &REOPENING);
    let ends: Vec<_> =
        steps(&whole).iter().map(|step| step[2].as_u64().unwrap() as usize).collect();
    for cap in 1..ends[ends.len() - 1] {
        let cut = Trace::record_at_most(cap, AStar::new(), &REOPENING, Budget::new()).unwrap();
        for form in [cut.text(), cut.dot()] {
            assert_eq!(form.contains("incomplete"), !ends.contains(&cap), "{cap}: {form}");
        }
    }
}

#[test]
fn a_goal_that_does_not_wait_its_turn_is_explained() {
    let explained = |trace: Trace| trace.text().contains("does not wait its turn");
    assert!(explained(record(Bfs::new(), &ROMANIA)) && !explained(record(AStar::new(), &ROMANIA)));
}

#[test]
fn posthoc_has_views_and_a_map_s_walls() {
    let file = |words: &str| {
        let ran = statewalk(&format!("trace {words} --format posthoc"), "S##.\n.#..\n...G\n");
        serde_json::from_str::<Value>(&ran.stdout).unwrap()
    };
    assert!(file("queens 4")["views"]["main"].is_array());
    let maze = file("grid --file input");
    assert_eq!(maze["views"]["main"][1]["x"], "${{ $.x }}");
    assert_eq!(maze["events"][0]["walls"], serde_json::json!([[1, 0, 2], [1, 1, 1]]));
}

#[test]
fn a_solution_with_a_caveat_is_still_called_solved() {
    let misled = Roads { roads: &[("S", "G", 2)], estimates: &[("S", 9)] };
    let text = record(AStar::new(), &misled).text();
    assert!(text.contains("Solved with cost 2 (not guaranteed optimal"), "{text}");
}

#[test]
fn weighted_astar_lists_its_frontier_by_the_value_that_it_sorts_by() {
    let table = record("weighted-astar:3".parse::<NamedStrategy>().unwrap(), &REOPENING).text();
    assert!(table.contains("(g+3×h=f)") && table.contains("1+3×6=19"), "{table}");
}
