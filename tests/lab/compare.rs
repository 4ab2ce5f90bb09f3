//! Comparisons, from the library and from the command.

use std::time::Duration;

use statewalk::lab::{Limits, Number, Run, Status, Summary, branching_factor};
use statewalk::{AStar, BestFirst, Bfs, Budget, Dfs, Problem, Show, Strategy, UniformCost};

use crate::support::{HOSTILE, Roads, json_lines, statewalk};

/// The cheapest path costs 2, and the estimate for A hides it.
const OVERESTIMATE: Roads =
    Roads { roads: &[("S", "A", 1), ("A", "G", 1), ("S", "G", 5)], estimates: &[("A", 10)] };
const CHAIN: Roads =
    Roads { roads: &[("S", "A", 4), ("A", "B", 4), ("B", "G", 4)], estimates: &[] };
const BOARDS: &str = "123405786\n413726580\n152483760\n";

fn run(strategy: impl Strategy<Roads>, roads: &Roads, instance: &str) -> Run {
    Run::measure(&strategy, roads, &Limits::default()).unwrap().named(instance, "none")
}

fn stopped_bfs(instance: &str) -> Run {
    let limits = Budget::new().expansions(1).into();
    Run::measure(&Bfs::new(), &CHAIN, &limits).unwrap().named(instance, "none")
}

#[test]
fn means_are_over_the_instances_that_every_strategy_solved() {
    let summary = Summary::from_iter(&[
        run(UniformCost::new(), &OVERESTIMATE, "easy"),
        run(Bfs::new(), &OVERESTIMATE, "easy"),
        run(UniformCost::new(), &CHAIN, "hard"),
        stopped_bfs("hard"),
    ]);
    assert_eq!((summary.instances(), summary.solved_by_all()), (2, 1));
    let figures = summary.standings().into_iter().map(|row| {
        let means = row.means.unwrap();
        (row.solved, row.optimal, means.cost, means.cost_over_best, means.expanded)
    });
    assert_eq!(figures.collect::<Vec<_>>(), [(2, 2, 2.0, 1.0, 2.0), (1, 0, 5.0, 2.5, 1.0)]);
    assert!(summary.to_string().contains("means over the 1 that every strategy solved"));
    assert_eq!(summary.disagreements(), []);
}

#[test]
fn with_nothing_solved_by_all_there_are_no_means_and_the_report_still_stands() {
    let pairs = ["a", "b"].map(|name| [run(AStar::new(), &CHAIN, name), stopped_bfs(name)]);
    let summary = Summary::from_iter(pairs.iter().flatten());
    assert!(summary.standings().iter().all(|row| row.means.is_none()));
    for summary in [summary, Summary::new()] {
        assert!(summary.html("", &[]).contains("there are no means"));
        assert!(summary.svg().trim_end().ends_with("</svg>"));
    }
}

#[test]
fn an_instance_that_comes_twice_counts_twice() {
    let pair = [run(AStar::new(), &CHAIN, "same"), run(Bfs::new(), &CHAIN, "same")];
    let summary = Summary::from_iter(pair.iter().chain(&pair));
    assert_eq!((summary.instances(), summary.solved_by_all()), (2, 2));
}

#[test]
fn an_uninformed_strategy_is_measured_without_the_heuristic() {
    let untouchable = CHAIN.with_heuristic(|_| -> Option<u32> { panic!("it was called") });
    let strategies: [&dyn Strategy<_>; 3] = [&Bfs::new(), &Dfs::new(), &UniformCost::new()];
    for strategy in strategies {
        let run = Run::measure(strategy, &untouchable, &Limits::default()).unwrap();
        assert_eq!((run.cost, run.stats.evaluated), (Some(Number::Whole(12)), 0));
    }
    assert_eq!(run(AStar::new(), &CHAIN, "a").stats.evaluated, 4);
}

#[test]
fn a_refuted_claim_is_flagged_everywhere() {
    let no_way = Roads { roads: &[], estimates: &[] };
    let summary = Summary::from_iter(&[
        run(AStar::new(), &OVERESTIMATE, "a"),
        run(UniformCost::new(), &OVERESTIMATE, "a"),
        run(Bfs::new(), &no_way, "a"),
    ]);
    let expected = [
        "DISAGREEMENT on a: astar claims that cost 5 is optimal, but ucs found cost 2",
        "DISAGREEMENT on a: bfs claims that there is no solution, but ucs found cost 2",
    ];
    assert_eq!(
        summary.disagreements().iter().map(ToString::to_string).collect::<Vec<_>>(),
        expected
    );
    for form in [summary.to_string(), summary.html("", &[])] {
        assert!(expected.iter().all(|flag| form.contains(flag)));
    }
}

#[test]
fn rounding_is_no_disagreement_but_one_in_a_huge_whole_cost_is() {
    let disagreements = |costs: [Number; 2]| {
        let mut runs = [run(AStar::new(), &CHAIN, "a"), run(UniformCost::new(), &CHAIN, "a")];
        (runs[0].cost, runs[1].cost) = (Some(costs[0]), Some(costs[1]));
        Summary::from_iter(&runs).disagreements().len()
    };
    assert_eq!(disagreements([Number::Real(0.1 + 0.2), Number::Real(0.3)]), 0);
    assert_eq!(disagreements([Number::Whole(u64::MAX), Number::Whole(u64::MAX - 1)]), 1);
}

#[test]
fn one_instance_has_the_figures_of_each_strategy_that_solved_it() {
    let solved = run(AStar::new(), &CHAIN, "a");
    let standings = Summary::from_iter([&solved, &stopped_bfs("a")]).standings();
    let expanded = Vec::from_iter(standings.iter().map(|it| Some(it.means?.expanded as u64)));
    assert_eq!(expanded, [Some(solved.stats.expanded), None]);
}

#[test]
fn no_nodes_have_no_branching_factor() {
    assert_eq!(branching_factor(0.0, 5), None);
}

#[test]
fn only_a_proved_depth_gives_a_branching_factor_or_a_point() {
    let greedy = run(BestFirst::new(), &CHAIN, "a");
    let unproved = Summary::from_iter([&greedy]);
    assert_eq!(unproved.standings()[0].means.unwrap().branching_factor, None);
    assert!(unproved.svg().contains("no depth is proved"));
    let proved = Summary::from_iter([&greedy, &run(AStar::new(), &CHAIN, "a")]);
    assert!((proved.standings()[0].means.unwrap().branching_factor.unwrap() - 1.0).abs() < 1e-6);
    assert!(!proved.svg().contains("nothing to plot"));
}

#[test]
fn each_way_of_not_solving_is_counted_apart() {
    let mut failed = stopped_bfs("c");
    failed.reason = Some("error: a path's cost overflows the cost type".to_owned());
    let no_way = run(Bfs::new(), &Roads { roads: &[], estimates: &[] }, "a");
    let summary =
        Summary::from_iter(&[no_way, stopped_bfs("b"), failed, run(AStar::new(), &CHAIN, "d")]);
    let bfs = &summary.standings()[0];
    assert_eq!(
        [bfs.solved, bfs.unsolvable, bfs.stopped, bfs.rejected, bfs.not_run],
        [0, 1, 1, 1, 1]
    );
    let text = summary.to_string();
    assert!(text.starts_with("This comparison is partial: 4 of 8 runs are missing."), "{text}");
    assert!(text.contains("unsolvable  stopped  rejected  not run"), "{text}");
}

#[test]
fn a_small_cost_keeps_its_digits_and_a_best_of_zero_gives_no_ratio() {
    let costing = |costs: &[[f64; 2]]| {
        let mut summary = Summary::new();
        for (index, pair) in costs.iter().enumerate() {
            for (strategy, cost) in ["best", "worse"].into_iter().zip(pair) {
                let mut run = run(Bfs::new(), &CHAIN, &index.to_string());
                (run.strategy, run.cost) = (strategy.to_owned(), Some(Number::Real(*cost)));
                summary.add(&run);
            }
        }
        summary
    };
    let free = costing(&[[0.0, 0.003]]);
    assert!(free.to_string().contains(" 0.0030 ") && !free.to_string().contains("inf"), "{free}");
    assert!(!free.html("", &[]).contains(">inf<"));
    let mixed = costing(&[[0.0, 5.0], [2.0, 3.0]]);
    assert_eq!(mixed.standings()[1].means.unwrap().cost_over_best, 1.5);
}

#[test]
fn the_branching_factor_is_that_of_a_uniform_tree() {
    for (generated, depth, expected) in [(14.0, 3, 2.0), (7.0, 1, 7.0), (1e5, 100_000, 1.0)] {
        assert!((branching_factor(generated, depth).unwrap() - expected).abs() < 1e-6);
    }
    assert_eq!(branching_factor(0.0, 0), None);
}

#[test]
fn a_repeated_run_keeps_the_median_and_the_spread() {
    let timed = |seconds: u64| {
        let mut run = run(Bfs::new(), &CHAIN, "a");
        run.stats.elapsed = Duration::from_secs(seconds);
        run
    };
    let mut later = [1, 4, 2].into_iter();
    let run = timed(9).repeated(4, || later.next().map(timed).ok_or("too many repeats")).unwrap();
    assert_eq!(run.stats.elapsed, Duration::from_secs(3));
    assert_eq!(run.spread.unwrap().to_string(), "median of 4, from 1.00 s to 9.00 s");
    let stopped = stopped_bfs("a").repeated(4, || Err("a stopped run was repeated"));
    assert_eq!(stopped.unwrap().status, Status::Stopped);
}

#[test]
fn hostile_names_stay_text_in_the_report_and_the_plot() {
    let summary = Summary::from_iter(&[run(AStar::new(), &CHAIN, "").named(HOSTILE, HOSTILE)]);
    let page = summary.html(HOSTILE, &[(HOSTILE, HOSTILE.to_owned())]);
    assert!(!page.contains("<b>") && page.matches("</script>").count() == 2);
    assert!(summary.svg().contains("&lt;/script&gt;&lt;b&gt;&quot;x"));
}

#[test]
fn the_table_marks_optimal_answers_and_says_why_a_run_stopped() {
    let ran = statewalk("compare eight-puzzle 231584675 --max-expanded 5000", "");
    let rows: Vec<Vec<&str>> =
        ran.stdout.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((ran.code, rows.len()), (0, 6), "{}", ran.stdout);
    assert_eq!(rows[2][..5], ["dfs", "none", "stopped", "-", "-"]);
    assert!(rows[2].join(" ").ends_with("the limit on expansions was reached"));
    assert_eq!((rows[4][0], rows[4][4]), ("best-first", "-"));
    assert_eq!(rows[5][..5], ["astar", "manhattan", "solved", "22", "yes"]);
}

#[test]
fn json_and_csv_are_one_line_a_run_and_people_get_a_summary() {
    let compare = |format: &str| {
        let choices = "--strategies bfs,astar --heuristics misplaced,manhattan --repeat 3";
        statewalk(&format!("compare eight-puzzle --file - {choices} --format {format}"), BOARDS)
            .stdout
    };
    let lines = json_lines(&compare("json"));
    let heuristics: Vec<_> = lines.iter().map(|line| line["heuristic"].as_str().unwrap()).collect();
    assert_eq!(heuristics, ["none", "misplaced", "manhattan"].repeat(3));
    for line in &lines {
        let times =
            ["seconds_min", "seconds", "seconds_max"].map(|name| line[name].as_f64().unwrap());
        assert!(line["repeats"] == 3 && times.is_sorted(), "{line}");
    }
    assert_eq!(compare("csv").lines().count(), 1 + 9);
    assert!(compare("markdown").contains("| astar | manhattan | 3 of 3 | 3 |"));
    assert!(compare("text").contains("means over the 3 that every strategy solved"));
}

#[test]
fn a_disagreement_is_loud_even_beside_json() {
    let estimates = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&estimates, "A,10\n").unwrap();
    let choices = "--from S --to G --strategies astar,ucs --format json";
    let arguments =
        format!("compare graph --file - {choices} --estimates {}", estimates.path().display());
    let ran = statewalk(&arguments, "S,A,1\nA,G,1\nS,G,5\n");
    assert_eq!((ran.code, json_lines(&ran.stdout).len()), (0, 2));
    assert!(ran.stderr.contains("DISAGREEMENT"), "{}", ran.stderr);
}

#[test]
fn a_formula_stays_text_in_a_spreadsheet() {
    let ran = statewalk("compare graph --file - --from S --to =1+1 --format csv", "S,=1+1,1\n");
    assert!(ran.stdout.contains(",'=1+1,") && !ran.stdout.contains(",=1+1"), "{}", ran.stdout);
}

#[test]
fn a_failing_run_or_a_bad_instance_does_not_spoil_the_rest() {
    let ran = statewalk("compare queens 70 --strategies dfs,min-conflicts --format json", "");
    let lines = json_lines(&ran.stdout);
    assert!(lines[0]["reason"].as_str().unwrap().starts_with("error: "));
    assert_eq!((ran.code, &lines[1]["status"]), (2, &"solved".into()));

    let ran = statewalk("compare queens --file - --strategies dfs --format json", "4\nfive\n6\n");
    assert_eq!((ran.code, ran.stdout.lines().count()), (2, 2));
    assert!(ran.stderr.contains("line 2"));
}

#[test]
fn the_report_says_how_to_make_it_again() {
    let arguments = "compare eight-puzzle --file input --strategies bfs,astar --seed 7 --report r.html --plot p.svg";
    let ran = statewalk(arguments, BOARDS);
    let report = ran.file("r.html");
    for fact in [arguments, "<dd>7</dd>", env!("CARGO_PKG_VERSION"), "<dt>CPU</dt>"] {
        assert!(report.contains(fact), "{fact}");
    }
    assert!(ran.file("p.svg").contains("astar with manhattan"));
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_any_run() {
    for option in ["--report absent/r.html", "--plot .", "--report same --plot same"] {
        let ran = statewalk(&format!("compare queens 4 {option}"), "");
        assert_eq!((ran.code, ran.stdout.as_str()), (2, ""), "{option}");
    }
}

/// One step of 29 hundredths.
struct Cents;

impl Problem for Cents {
    type State = bool;
    type Code = bool;
    type Action = char;
    type Cost = u32;

    fn start(&self) -> bool {
        false
    }
    fn encode(&self, &is_paid: &bool) -> bool {
        is_paid
    }
    fn successors(&self, _: &bool, mut emit: impl FnMut(char, bool, u32)) {
        emit('p', true, 29);
    }
    fn is_goal(&self, &is_paid: &bool) -> bool {
        is_paid
    }
}

impl Show for Cents {
    fn show_state(&self, is_paid: &bool) -> String {
        is_paid.to_string()
    }
    fn show_action(&self, action: &char) -> String {
        action.to_string()
    }
    fn cost_unit(&self) -> f64 {
        100.0
    }
}

#[test]
fn a_cost_limit_in_the_user_s_units_is_neither_rounded_down_nor_negative() {
    let status = |max_cost| {
        let mut limits = Limits::default();
        limits.max_cost = Some(statewalk::lab::CostBound::Real(max_cost));
        Run::measure(&Bfs::new(), &Cents, &limits).map(|run| run.status).ok()
    };
    let expected = [Some(Status::Solved), Some(Status::Stopped), None, None];
    assert_eq!([0.29, 0.289, -1.0, f64::NAN].map(status), expected);
}
