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
    let names = ["bridge", "colouring", "rush_hour", "sokoban", "template"];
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
    command.args(words);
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
    for (example, counts, generates) in
        [("rush_hour", false, false), ("bridge", false, true), ("colouring", true, false)]
    {
        let help = run(&format!("{example} --help")).stdout;
        let lists = |subcommand: &str| help.contains(&format!("\n  {subcommand} "));
        assert_eq!([lists("count"), lists("generate")], [counts, generates], "{help}");
    }
    run("template count 1 2").assert_says(2, "path problem");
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
        ("sokoban", WAREHOUSE, 12.0),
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
        assert_eq!(output.column("actions"), json!([["r", "r", "U"]]));
    }
    let typed = Output::of(command("sokoban solve").arg("  .\n  $\n@  #"), "");
    typed.assert_says(0, "actions: r r U");
}

#[test]
fn only_a_reversible_puzzle_is_searched_from_both_ends() {
    run("template solve 5 99 --strategy bidirectional").assert_says(0, "cost: 7 (optimal");
    run("bridge solve 1 2 --strategy bidirectional").assert_says(2, "predecessors");
}

#[test]
fn a_parallel_puzzle_searches_on_several_threads() {
    let options = "solve --strategy ida-star --threads 2";
    assert_eq!(run_on(&format!("sokoban {options}"), WAREHOUSE).column("cost"), json!([12]));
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
