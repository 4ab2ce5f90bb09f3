#![cfg(feature = "cli")]
//! Users' own commands, from end to end: the examples that are made with the kit.

use std::collections::HashMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::{Value, json};

const JAM: &str = "BooCCo/BDDEoF/AAGEoF/HHGoIF/JoKLIo/JoKLIo";
const HARD_JAM: &str = "ooBoCC/ooBooo/AABDEo/FFFDEG/HoIIIG/HJJJoG";
const WALLED_IN: &str = "oooooo/oooooo/AAooxo/oooooo/oooooo/oooooo";
const WAREHOUSE: &str = "#######/#.@ $ #/#  $  #/#    .#/#######";
const AUSTRALIA: &str = "WA-NT WA-SA NT-SA NT-Q SA-Q SA-NSW SA-V Q-NSW NSW-V T";

/// Cargo does not tell a test where examples are, nor build them for `--test kit`, so it is asked.
static EXAMPLES: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let names = [
        "bridge",
        "colouring",
        "hanoi",
        "knapsack",
        "own_astar",
        "pancakes",
        "rush_hour",
        "sokoban",
        "template",
        "tours",
        "street",
    ];
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--message-format=json-render-diagnostics"]);
    let build = Output::of(cargo.args(names.map(|name| format!("--example={name}"))), "");
    assert_eq!(build.code, 0, "{}", build.stderr);
    let executable = |message: &Value| {
        Some((message["target"]["name"].as_str()?.into(), message["executable"].as_str()?.into()))
    };
    build.records().iter().filter_map(executable).collect()
});

#[derive(Debug)]
struct Output {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Output {
    fn of(command: &mut Command, stdin: &str) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().unwrap();
        Self { code, stdout: text(output.stdout), stderr: text(output.stderr) }
    }

    fn records(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every JSON record.
    fn column(&self, field: &str) -> Value {
        self.records().iter().map(|record| record[field].clone()).collect()
    }

    #[track_caller]
    fn assert_says(&self, code: i32, text: &str) {
        let stream = if code == 2 { &self.stderr } else { &self.stdout };
        assert!(self.code == code && stream.contains(text), "no {text:?} with {code}: {self:#?}");
    }
}

/// `line` is an example's name and its arguments.
fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(&EXAMPLES[words.next().unwrap()]);
    let cache = format!("{}/cache-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    command.args(words).env("STATEWALK_CACHE", cache);
    command
}

fn run(line: &str) -> Output {
    Output::of(&mut command(line), "")
}

/// Runs `line` on a file's instances, for JSON.
fn run_on(line: &str, file: &str) -> Output {
    Output::of(command(line).args(["--file", "-", "--format", "json"]), file)
}

#[test]
fn the_help_is_the_users_own() {
    let help = run("rush_hour --help");
    help.assert_says(0, "Free the red car");
    help.assert_says(0, "Usage: rush_hour");
    run("rush_hour solve --help").assert_says(0, "A is the red car");
    run("rush_hour solve").assert_says(2, "A is the red car");
    run("rush_hour list").assert_says(0, "heuristics: none, blockers, distance");
    run("rush_hour completions bash").assert_says(0, "rush_hour");
    run("colouring count --help").assert_says(0, "--colours <N>");
    run("template --version").assert_says(0, env!("CARGO_PKG_VERSION"));
}

#[test]
fn the_help_lists_only_what_the_puzzle_can_do() {
    for (example, merges, generates) in
        [("rush_hour", false, false), ("bridge", false, true), ("colouring", true, false)]
    {
        let help = run(&format!("{example} --help")).stdout;
        let lists = |subcommand: &str| help.contains(&format!("\n  {subcommand} "));
        assert_eq!([lists("merge"), lists("generate")], [merges, generates], "{help}");
    }
    run("template count 5 23").assert_says(0, "cheapest path");
    run("template generate").assert_says(2, "cannot generate");
}

#[test]
fn each_verdict_has_its_exit_code() {
    run(&format!("rush_hour solve {JAM}")).assert_says(0, "cost: 7 (optimal");
    run(&format!("rush_hour solve {WALLED_IN}")).assert_says(1, "unsolvable");
    run("rush_hour solve AAoo").assert_says(2, "a board has 36 cells, and this one has 4");
    run(&format!("rush_hour solve {JAM} --heuristic blokers")).assert_says(2, "`blockers`?");
    for limit in
        ["time-limit 0", "max-expanded 5", "max-depth 6", "max-cost 6", "memory-limit 0.001"]
    {
        run(&format!("rush_hour solve {JAM} --{limit}")).assert_says(3, "stopped");
    }
}

#[test]
fn every_format_has_the_result() {
    for (format, result) in [
        ("text", "actions: Add Double Double Double Add Double Add"),
        ("json", r#""cost":7,"actions":["Add","Double","#),
        ("csv", ",7,Add Double "),
        ("markdown", "| 7 | Add Double "),
    ] {
        run(&format!("template solve 5 99 --format {format}")).assert_says(0, result);
    }
    run(&format!("rush_hour solve {JAM} --show")).assert_says(0, "\nA A G E . F ");
}

#[test]
fn a_trace_is_in_the_puzzles_own_words() {
    for format in ["text", "html", "dot", "posthoc"] {
        run(&format!("rush_hour trace {JAM} --format {format}")).assert_says(0, "AAGEoF");
    }
    run("colouring trace north-south").assert_says(0, "north=1 south=2");
}

#[test]
fn the_chosen_heuristic_is_the_one_searched_with_and_checked() {
    let cost = |name| run_on(&format!("rush_hour solve --heuristic {name}"), JAM).column("cost");
    assert_eq!(["none", "blockers", "distance"].map(cost), [json!([7]), json!([7]), json!([10])]);
    let check = run_on("rush_hour check --heuristic distance", JAM);
    assert_eq!((check.code, &check.column("findings")[0][0]["kind"]), (1, &json!("overestimate")));
}

#[test]
fn an_unnamed_heuristic_is_the_problems_own() {
    let expanded = |line| run_on(line, WAREHOUSE).column("expanded")[0].as_u64().unwrap();
    assert!(expanded("sokoban solve") < expanded("sokoban solve --heuristic none"));
}

#[test]
fn every_example_keeps_its_contracts_and_its_optimal_strategies_agree() {
    for (example, instance, optimum) in [
        ("template", "5 23", 4.0),
        ("rush_hour", JAM, 7.0),
        ("sokoban", WAREHOUSE, 6.0),
        ("pancakes", "1 3 5 2 4", 5.0),
        ("hanoi", "4", 9.0),
        ("bridge", "1 2.25 5 10", 17.75),
        ("colouring", AUSTRALIA, 7.0),
    ] {
        let check = run_on(&format!("{example} check"), instance);
        assert_eq!((check.code, check.column("admissible")), (0, json!([true])), "{check:?}");
        let explored = run_on(&format!("{example} explore"), instance);
        assert_eq!(explored.column("states"), check.column("states"));

        let line = format!("{example} compare --strategies all --max-expanded 5000");
        let runs = run_on(&line, instance).records();
        let claims: Vec<_> = runs.iter().filter(|run| run["optimal"] == true).collect();
        assert!(claims.len() >= 3, "{runs:?}");
        assert!(claims.iter().all(|run| run["cost"].as_f64() == Some(optimum)), "{claims:?}");
    }
}

#[test]
fn derived_heuristics_give_the_known_optima_and_share_their_tables() {
    assert_eq!(
        run_on("hanoi solve --heuristic derived:0.02", "8\n9").column("cost"),
        json!([33, 41])
    );
    // The first is one of the two hardest stacks of six.
    let stacks = run_on("pancakes solve --heuristic derived:0.001", "4 6 2 5 1 3\n2 1 3 4 5 6");
    assert_eq!((stacks.column("cost"), stacks.stderr.lines().count()), (json!([7, 1]), 1));
    let [blockers, derived] = ["blockers", "derived:1"]
        .map(|name| run_on(&format!("rush_hour solve --heuristic {name}"), HARD_JAM));
    assert_eq!(derived.column("cost"), json!([18]));
    assert!(derived.column("expanded")[0].as_u64() < blockers.column("expanded")[0].as_u64());
    let check = run_on("rush_hour check --heuristic derived:0.1", JAM);
    assert_eq!((check.code, check.column("admissible")), (0, json!([true])), "{check:?}");
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for file in [
        format!("{JAM}\n{HARD_JAM}"),
        format!("\u{feff}{JAM}\r\n{HARD_JAM}\r\n"),
        format!("{JAM}\r{HARD_JAM}\r"),
        format!("\u{feff}# two jams\n\n  {JAM} \t\n \n  # the hard one\n{HARD_JAM}\n\n"),
    ] {
        let output = run_on("rush_hour solve", &file);
        assert_eq!((output.code, output.column("cost")), (0, json!([7, 18])), "{file:?}");
        assert_eq!(output.column("instance"), json!([JAM, HARD_JAM]));
    }
}

#[test]
fn a_bad_instance_is_named_by_file_and_line_and_the_rest_still_run() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    write!(file, "# jams\r\n{JAM}\r\n\r\n{}\r\n{WALLED_IN}\r\n", JAM.replace("CC", "Co")).unwrap();
    let output = Output::of(command("rush_hour solve --format json --file").arg(file.path()), "");
    output.assert_says(2, &format!("{}: line 4: car C is not a straight", file.path().display()));
    assert_eq!(output.column("status"), json!(["solved", "unsolvable"]));
    run_on("rush_hour solve", "# nothing\n").assert_says(2, "no instance");
}

#[test]
fn paragraphs_keep_their_indentation_and_rows_that_begin_with_a_hash() {
    let file = "; 1\n\n#@$.@#\n######\n\n\n; 2\n  ###\n###.#  \n# #$#\n; between\n#@  #\n";
    for file in [file.to_owned(), format!("\u{feff}{}", file.replace('\n', "\r\n"))] {
        let output = run_on("sokoban solve", &file);
        output.assert_says(2, "line 3: there must be one keeper");
        assert_eq!(output.column("instance"), json!(["  ###/###.#/# #$#/#@  #"]));
        assert_eq!(output.column("actions"), json!([["rrU"]]));
    }
    let typed = Output::of(command("sokoban solve").arg("  .\n  $\n@  #"), "");
    typed.assert_says(0, "actions: rrU");
}

#[test]
fn only_a_reversible_puzzle_is_searched_from_both_ends() {
    run("template solve 5 99 --strategy bidirectional").assert_says(0, "cost: 7 (optimal");
    run("bridge solve 1 2 --strategy bidirectional").assert_says(2, "predecessors");
}

#[test]
fn a_parallel_puzzle_searches_on_several_threads() {
    let options = "solve --strategy ida-star --threads 2";
    assert_eq!(run_on(&format!("sokoban {options}"), WAREHOUSE).column("cost"), json!([6]));
    run(&format!("template {options} 5 23")).assert_says(2, "threads");
}

#[test]
fn uneven_costs_tell_the_fewest_steps_from_the_cheapest() {
    let bfs = run_on("bridge solve --strategy bfs", "1 2 5 10");
    assert_eq!(bfs.column("optimal"), json!([false]));
    assert_eq!(bfs.column("cost")[0].as_f64(), Some(19.0));
    let all = run("bridge solve 1 2 5 10 --all");
    let mut plans: Vec<&str> = all.stdout.lines().collect();
    plans.sort_unstable();
    assert_eq!(plans, ["1+2> 1< 5+10> 2< 1+2>", "1+2> 2< 5+10> 1< 1+2>"]);
}

#[test]
fn generated_instances_repeat_with_their_seed_and_are_solved() {
    let generate = |seed: u64| run(&format!("bridge generate 5 --count 3 --seed {seed}")).stdout;
    assert_eq!(generate(1), generate(1));
    assert_ne!(generate(1), generate(2));
    assert_eq!(run_on("bridge solve", &generate(1)).column("optimal"), json!([true, true, true]));
}

#[test]
fn a_constraint_puzzle_is_counted_enumerated_and_repaired() {
    assert_eq!(run_on("colouring count", AUSTRALIA).column("solutions"), json!([18]));
    let all = run_on("colouring solve --all", AUSTRALIA).column("end");
    assert_eq!(all.as_array().unwrap().len(), 18);
    for strategy in ["hill-climbing", "annealing", "min-conflicts"] {
        let repaired = run_on(&format!("colouring solve --strategy {strategy}"), AUSTRALIA);
        assert!(all.as_array().unwrap().contains(&repaired.column("end")[0]), "{repaired:?}");
    }
}

#[test]
fn an_option_reaches_every_kind_of_run() {
    assert_eq!(run_on("colouring count --colours 4", AUSTRALIA).column("solutions"), json!([768]));
    run_on("colouring solve --colours 2", AUSTRALIA).assert_says(1, "unsolvable");
    run_on("colouring solve --colours 2 --strategy min-conflicts --max-expanded 500", AUSTRALIA)
        .assert_says(3, "stopped");
    run("colouring count a-b --colours many").assert_says(2, "--colours cannot be `many`");
}

/// The best load is worth 15, and 23 loads fit.
const HIKE: &str = "15 tent:12:4 stove:2:2 map:1:2 torch:1:1 food:4:10";

#[test]
fn a_model_is_optimised_and_says_optimal_only_with_a_proof() {
    run(&format!("knapsack solve {HIKE}")).assert_says(0, "objective: 15 (optimal)");
    let stopped = run_on("knapsack solve --max-expanded 3", HIKE);
    let row = &stopped.records()[0];
    assert_eq!((stopped.code, &row["optimal"], &row["objective"]), (3, &json!(false), &json!(8)));
    assert!(row["bound"].as_i64() >= Some(15));
    // These find a load that fits, and know nothing of its worth.
    let others = run_on("knapsack compare --strategies astar,min-conflicts", HIKE);
    assert_eq!(others.column("status"), json!(["solved", "solved"]));
    assert_eq!(others.column("optimal"), json!([false, false]));
    run_on("knapsack solve", "-1 tent:12:4").assert_says(1, "unsolvable");
    run("knapsack solve 1 gold:1:2000000000000000000").assert_says(2, "can overflow");
}

#[test]
fn a_models_settings_are_strategies_and_counting_methods() {
    let race = run_on("knapsack compare", HIKE);
    assert_eq!((race.column("objective"), race.stderr.as_str()), (json!(vec![15; 9]), ""));
    assert_eq!(race.column("strategy")[1], "backtracking:in-order");
    let methods = "backtracking:in-order,arc-consistency:weighted-degree,auto";
    assert_eq!(
        run_on(&format!("knapsack compare --methods {methods}"), HIKE).column("solutions"),
        json!([23, 23, 23])
    );
    let all = run_on("knapsack solve --all --strategy forward-checking", HIKE);
    assert_eq!(all.column("strategy"), json!(vec!["forward-checking:fewest-values"; 23]));

    let trace = |strategy| run(&format!("knapsack trace {HIKE} --strategy {strategy}"));
    trace("backtracking").assert_says(0, "tent=1 stove={0..1} map={0..1} torch={0..1} food={0..1}");
    trace("forward-checking").assert_says(0, "tent=1 stove={0..1} map={0..1} torch={0..1} food=0");
}

#[test]
fn a_models_shards_merge_only_if_its_settings_divided_it_alike() {
    let shard = |options| run_on(&format!("knapsack count {options}"), HIKE).stdout;
    let merge = |second| {
        let parts = shard("--shard 0/2 --method backtracking:in-order") + &shard(second);
        Output::of(&mut command("knapsack merge - --format json"), &parts)
    };
    assert_eq!(
        merge("--shard 1/2 --method backtracking:in-order").column("solutions"),
        json!([23])
    );
    merge("--shard 1/2 --method arc-consistency").assert_says(2, "mismatched");
}

#[test]
fn shards_merge_only_if_their_options_agree() {
    let shard = |options| run_on(&format!("colouring count {options}"), AUSTRALIA).stdout;
    let merge = |second| {
        let parts = shard("--shard 0/2 --colours 4") + &shard(second);
        Output::of(&mut command("colouring merge - --format json"), &parts)
    };
    assert_eq!(merge("--shard 1/2 --colours 4").column("solutions"), json!([768]));
    merge("--shard 1/2 --colours 5").assert_says(2, "--colours 5");
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn rush_hour_matches_foglemans_moves_and_reachable_states() {
    let folder = std::env::var_os("STATEWALK_DATA").expect("STATEWALK_DATA names the data folder");
    let file = std::fs::read_to_string(Path::new(&folder).join("rush-hour/fogleman-200.txt"));
    let file = file.expect("the data folder has Fogleman's sample");
    let column = |index| file.lines().map(move |line| line.split_whitespace().nth(index).unwrap());
    let numbers = |index| column(index).map(|word| word.parse::<u64>().unwrap()).collect::<Value>();
    let boards = column(1).collect::<Vec<_>>().join("\n");
    assert_eq!(boards.lines().count(), 200);
    assert_eq!(run_on("rush_hour solve", &boards).column("cost"), numbers(0));
    assert_eq!(run_on("rush_hour explore", &boards).column("states"), numbers(2));
}

#[test]
fn a_level_keeps_the_comment_above_it_as_its_title() {
    let level = WAREHOUSE.replace('/', "\n");
    let file =
        format!("; My levels\n\n; First\n\n{level}\n\n#bad\n\n; Third\n{level}\n\n{level}\n");
    let rows = run_on("sokoban solve", &file);
    assert_eq!(rows.column("title"), json!(["First", "Third", null]));
    assert_eq!(rows.column("line"), json!([5, 14, 20]));
}

#[test]
fn a_strategy_of_one_s_own_is_offered_like_any_other() {
    let list = run("own_astar list");
    list.assert_says(0, "further strategies: bidirectional, my-astar");
    assert!(
        list.stdout.lines().any(|row| row.starts_with("my-astar:1 ") && row.contains("admissible"))
    );
    let solve = |rest: &str| run(&format!("own_astar solve 231508467 --strategy {rest}"));
    solve("MY-ASTAR").assert_says(0, "my-astar:1 with default: solved\ncost: 22 (optimal");
    solve("my-astar:3").assert_says(0, "not guaranteed optimal");
    solve("my-astar --max-depth 21").assert_says(3, "depth limit");
    for (rest, says) in [
        ("my-astar:x", "in `my-astar:x`, the parameter is wrong"),
        ("my-astar:0", "the weight must be 1 or more"),
        ("my-astr", "did you mean `my-astar`?"),
        ("my-astar --cycles path", "cannot check cycles"),
        ("my-astar --all", "cannot honour --all"),
    ] {
        solve(rest).assert_says(2, says);
    }
    let trace = |name: &str| run(&format!("own_astar trace 413726580 --strategy {name}")).stdout;
    assert!(trace("my-astar").starts_with("my-astar:1 with default"));
    assert!(trace("my-astar").lines().skip(2).eq(trace("astar").lines().skip(2)));
    for strategies in ["", "--strategies all"] {
        let rows =
            run_on(&format!("own_astar compare {strategies} --max-expanded 99"), "413726580");
        assert_eq!(rows.records().last().unwrap()["strategy"], "my-astar:1");
    }
}

#[cfg(unix)]
#[test]
fn two_shards_of_its_comparison_with_astar_become_a_report_that_repeats() {
    let boards = run("own_astar generate --count 5 --seed 1").stdout;
    let compare = "own_astar compare --strategies astar,my-astar,my-astar:2 --shard";
    let rows = ["0/2", "1/2"].map(|shard| run_on(&format!("{compare} {shard}"), &boards).stdout);
    let (here, empty) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let report = Output::of(
        command("own_astar report - --report r.html").current_dir(&here),
        &rows.concat(),
    );
    report.assert_says(0, "means over the 5 that every strategy solved");

    let page = std::fs::read_to_string(here.path().join("r.html")).unwrap();
    let script = page.split_once("id=\"script\"").unwrap().1.split_once('\n').unwrap().1;
    let script = script.split_once("</pre>").unwrap().0.replace("&lt;", "<").replace("&gt;", ">");
    let path = format!("{}:/usr/bin:/bin", EXAMPLES["own_astar"].parent().unwrap().display());
    let again = Output::of(Command::new("/bin/sh").env("PATH", path).current_dir(&empty), &script);
    // Each line of the summary, from its heuristic to its b*.
    let counts = |output: &Output| -> Vec<Vec<String>> {
        let lines = output.stdout.lines().filter(|line| line.contains(" 5 of 5 "));
        lines
            .map(|line| line.split_whitespace().skip(1).take(11).map(str::to_owned).collect())
            .collect()
    };
    let expected = counts(&report);
    assert!(expected.len() == 3 && expected[0] == expected[1] && expected[0] != expected[2]);
    assert_eq!(counts(&again), expected);
}

const ERRANDS: &str = include_str!("../examples/tours/errands.txt");

#[test]
fn a_tour_is_a_whole_file_however_it_was_saved() {
    let saved = format!(
        "\u{feff}My errands\r\n\r\n{}",
        ERRANDS.replace(' ', ";").replace('\n', "\r\n\r\n")
    );
    for (options, file) in
        [("", ERRANDS), ("--strategy astar", &saved), ("--strategy auto --threads 2", ERRANDS)]
    {
        let row = &run_on(&format!("tours solve {options}"), file).records()[0];
        // By trying every order.
        assert_eq!((&row["cost"], &row["optimal"]), (&json!(102), &json!(true)));
        assert!(row["dominated"].as_u64() > Some(0), "{row}");
    }
    assert_eq!(run_on("tours check", ERRANDS).column("findings"), json!([[]]));
    run_on("tours solve", "# two\n2\n0 1\n1 0 3\n")
        .assert_says(2, "line 4: a row of travel times should have 2");
    run_on("tours solve", "2\n0 1\n1 0\n0 1\n0 9").assert_says(1, "unsolvable");
}

#[test]
fn rewards_come_back_in_their_own_terms() {
    let rows = run_on("street solve", "2 7 9 3 1\n-4 -1\n5 -9 -9 5");
    assert_eq!(
        ["objective", "bound"].map(|it| rows.column(it)),
        [json!([12, 0, 10]), json!([12, 0, 10])]
    );
    assert_eq!(rows.column("cost"), json!([null, null, null]));
    assert_eq!(rows.column("actions")[0], json!(["sell", "sell", "sell"]));
    run("street solve 2 7 9 3 1")
        .assert_says(0, "objective: 12 (optimal)\nactions: sell sell sell\n");
    run("street solve 2 7 9 3 1 --max-expanded 1")
        .assert_says(3, "objective: 0 (none is better than 20)");
    run("street solve 2 7 9 3 1 --max-depth 2")
        .assert_says(0, "objective: 11 (none is better than");
    run("street check 2 7 9 3 1").assert_says(0, "no faults");
    for refused in
        ["count 1", "solve 1 --all --strategy astar", "solve 1 --max-cost 3", "explore 1"]
    {
        run(&format!("street {refused}")).assert_says(2, "has rewards");
    }
}

#[test]
fn a_report_plots_the_best_solution_against_time_from_saved_rows() {
    let folder = tempfile::tempdir().unwrap();
    let page = folder.path().join("page.html");
    for (example, file, what) in
        [("tours", ERRANDS, "cost"), ("street", "2 7 9 3 1\n1 5 1", "objective")]
    {
        let rows = run_on(&format!("{example} compare --strategies astar,anytime-beam"), file);
        assert!(
            rows.records()[0]["improvements"].is_null()
                && rows.records()[1]["improvements"].is_array()
        );
        let report =
            Output::of(command(&format!("{example} report - --report")).arg(&page), &rows.stdout);
        assert_eq!(report.code, 0, "{report:?}");
        let html = std::fs::read_to_string(&page).unwrap();
        assert!(
            html.contains(&format!("Best {what} against time")) && !html.contains("DISAGREEMENT")
        );
    }
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn the_published_tours_are_proved() {
    let folder = Path::new(&std::env::var_os("STATEWALK_DATA").unwrap()).join("tours");
    let answers = std::fs::read_to_string(folder.join("answers.csv")).unwrap();
    assert_eq!(answers.lines().count(), 9);
    for answer in answers.lines().skip(1).map(|line| Vec::from_iter(line.split(','))) {
        for strategy in ["astar", "anytime-beam"] {
            let mut solve = command(&format!("tours solve --strategy {strategy} --file"));
            Output::of(solve.arg(folder.join(answer[0])), "")
                .assert_says(0, &format!("cost: {} (optimal", answer[1]));
        }
    }
}
