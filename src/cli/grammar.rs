//! The command line's grammar.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Arg, ArgAction, Command, ValueHint, value_parser};

use super::plugin::About;
use crate::constraint::Shard;
use crate::lab::Trace;
use crate::threads::MOST_THREADS;

pub(super) fn option(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .value_name(value_name)
        .help(help)
        .allow_negative_numbers(true)
        .global(true)
}

pub(super) fn flag(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue).global(true)
}

pub(super) fn whole(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    option(name, value_name, help).value_parser(|text: &str| {
        text.trim().parse::<u64>().map_err(|_| "it must be a whole number, 0 or more")
    })
}

pub(super) fn list(name: &'static str, help: &'static str) -> Arg {
    option(name, "A,B", help).value_delimiter(',').action(ArgAction::Append)
}

pub(super) fn path(name: &'static str, value_name: &'static str, help: &'static str) -> Arg {
    option(name, value_name, help).value_hint(ValueHint::FilePath)
}

fn amount(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|amount: &f64| *amount >= 0.0)
        .ok_or("it must be a number, 0 or more")
}

fn format() -> Arg {
    option("format", "FORMAT", "How results are written")
        .value_parser(["text", "json", "csv", "markdown"])
        .default_value("text")
        .ignore_case(true)
}

fn threads(help: &'static str) -> Arg {
    option("threads", "N", help)
        .value_parser(RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS as u64))
}

fn shard(help: &'static str) -> Arg {
    option("shard", "I/K", help).value_parser(|text: &str| text.parse::<Shard>())
}

fn seed() -> Arg {
    whole("seed", "N", "Fixes anything random [default: 0]")
}

fn heuristic() -> Arg {
    option("heuristic", "NAME", "The heuristic; `list` names them")
}

fn cycles() -> Arg {
    option("cycles", "CHECK", "How a depth-first strategy recognises a repeated state")
        .value_parser(["table", "path", "undo"])
}

fn budget() -> [Arg; 3] {
    let seconds = |text: &str| {
        amount(text).map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    };
    [
        option("time-limit", "SECONDS", "Stops each run after this long").value_parser(seconds),
        whole("max-expanded", "N", "Stops each run after this many expansions"),
        option(
            "memory-limit",
            "MIB",
            "Stops rather than hold more memory, in all threads together",
        )
        .value_parser(amount)
        .default_value("4096"),
    ]
    .map(|limit| limit.help_heading("Limits"))
}

fn bounds() -> [Arg; 2] {
    [
        whole("max-depth", "N", "Considers only paths of at most this many steps"),
        option("max-cost", "C", "Considers only paths of at most this cost")
            .value_parser(|text: &str| amount(text).map(|_| text.trim().to_owned())),
    ]
    .map(|limit| limit.help_heading("Limits"))
}

fn solve() -> Command {
    Command::new("solve")
        .about("Find a solution")
        .args([
            option("strategy", "NAME", "The strategy; `list` names them"),
            heuristic(),
            flag("all", "Every solution; for a path problem, every cheapest one"),
            whole("limit", "N", "With --all, stops after this many solutions"),
            whole("paths", "K", "The K cheapest paths that repeat no state, cheapest first")
                .conflicts_with_all(["all", "limit"]),
            flag("show", "Draws each step"),
            cycles(),
            threads("Threads for a file's instances [default: all cores], or for one ida-star search [default: 1]"),
            shard("Solves only every Kth instance of the file, from number I"),
            seed(),
            format(),
        ])
        .args(budget())
        .args(bounds())
}

pub(super) fn compare() -> Command {
    Command::new("compare")
        .about("Run strategies and heuristics side by side, allowing each run 10 seconds")
        .args([
            list("strategies", "The strategies, or `all` [default: dfs,bfs,best-first,astar, or a model's settings]"),
            list("heuristics", "The heuristics for each informed strategy"),
            list("methods", "Races these counting methods instead").conflicts_with_all([
                "strategies",
                "heuristics",
                "cycles",
                "max-depth",
                "max-cost",
                "repeat",
                "report",
                "plot",
                "with-inputs",
                "shard",
            ]),
            option("repeat", "N", "Times each run N times, and gives the median and the spread")
                .value_parser(RangedU64ValueParser::<usize>::new().range(1..)),
            shard("Runs only every Kth instance of the file, from number I, for `report` to gather"),
            cycles(),
            threads("Threads for each run of ida-star, or each count [default: 1]"),
            seed(),
            format(),
        ])
        .args(pictures())
        .args(budget())
        .args(bounds())
}

fn pictures() -> [Arg; 3] {
    [
        path("report", "FILE.html", "Writes a self-contained page of tables and plots"),
        path("plot", "FILE.svg", "Writes the plots as SVG"),
        flag(
            "with-inputs",
            "Keeps the input files whole, with their comments and unused columns, in the page and in a shard's rows",
        ),
    ]
}

fn saved_files(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .value_name("FILE")
        .help(help)
        .num_args(1..)
        .required(true)
        .value_hint(ValueHint::FilePath)
}

fn report() -> Command {
    Command::new("report")
        .about("Sum up the JSON rows that `compare` saved, in one run or in shards")
        .arg(saved_files("rows", "The rows; - is standard input"))
        .args(pictures())
        .arg(format().value_parser(["text", "markdown"]))
}

fn trace() -> Command {
    Command::new("trace")
        .about("Record a search, to read or to watch step by step")
        .args([
            list("strategy", "The strategy, or two to play side by side")
                .visible_alias("strategies"),
            list("heuristic", "The heuristic, or two to play side by side")
                .visible_alias("heuristics"),
            option(
                "format",
                "FORMAT",
                "The trace's form [default: what --output's name suggests, else text]",
            )
            .value_parser(["text", "html", "dot", "posthoc"])
            .ignore_case(true),
            path("output", "FILE", "Writes the trace here, not on standard output"),
            option("max-events", "N", "Cuts the trace, and stops the search, at this many events")
                .value_parser(RangedU64ValueParser::<usize>::new())
                .default_value(Trace::MAX_EVENTS.to_string())
                .help_heading("Limits"),
            cycles(),
        ])
        .args(budget())
        .args(bounds())
}

fn count() -> Command {
    Command::new("count")
        .about("Count a constraint problem's solutions, or a path problem's cheapest paths")
        .args([
            option("method", "NAME", "The counting method; `list` names them")
                .default_value("auto"),
            option("heuristic", "NAME", "For a path problem, the heuristic; `list` names them"),
            threads("Threads [default: all cores]"),
            whole("limit", "N", "Stops at this many solutions; 2 proves that one is unique"),
            flag(
                "fundamental",
                "Counts solutions that are turns or reflections of each other as one",
            ),
            shard("Counts only part I of K, for `merge` to add up"),
            path("checkpoint", "FILE", "Saves progress here, and resumes from it"),
            format(),
        ])
        .args(budget())
}

fn explore() -> Command {
    let [max_depth, _] = bounds();
    Command::new("explore")
        .about("Count the reachable states by depth")
        .args([
            threads("Threads, where the problem numbers all its states [default: all cores]"),
            path("output", "FILE.csv", "Lists each state and its distance in moves"),
            format(),
        ])
        .args(budget())
        .arg(max_depth)
}

fn generate() -> Command {
    Command::new("generate").about("Write solvable instances, one a line").args([
        whole("count", "N", "How many [default: 1]"),
        whole(
            "moves",
            "N",
            "Makes each by this many random moves from the goal, not uniformly at random",
        ),
        seed(),
    ])
}

/// A problem's own arguments for the command called `verb`. `inherited` are the arguments that reach
/// `command` from a command above it.
fn with_input(command: Command, verb: &str, inherited: &[Arg], about: &About) -> Command {
    let words = Arg::new("input").num_args(0..).allow_negative_numbers(true);
    let input = if verb == "generate" {
        vec![words.value_name("SIZE").help("The size of the instances")]
    } else {
        let file =
            path("file", "PATH", "Reads one instance or many from each file; - is standard input")
                .num_args(1..)
                .action(ArgAction::Append)
                .global(false);
        let help = if about.instance.is_empty() { "The instance" } else { &about.instance };
        vec![words.value_name("INPUT").help(help.to_owned()), file.conflicts_with("input")]
    };
    let offered =
        about.options.iter().filter(|spec| verb == "solve" || spec.solution_text.is_none());
    let options = offered.map(|spec| {
        let argument = Arg::new(spec.id())
            .long(spec.name.clone())
            .help(spec.help.clone())
            .help_heading("The problem's options");
        match &spec.value_name {
            Some(name) => argument
                .value_name(name.clone())
                .allow_negative_numbers(true)
                .action(if spec.repeats { ArgAction::Append } else { ArgAction::Set }),
            None => argument.num_args(0).default_missing_value("").action(ArgAction::Set),
        }
    });
    // A problem's option keeps its name even if the kit has, or later gains, one like it.
    let is_taken = |name: &str| about.options.iter().any(|spec| spec.name == name);
    let is_shadowed = |argument: &Arg| {
        let aliases = argument.get_all_aliases().into_iter().flatten();
        argument.get_long().into_iter().chain(aliases).any(is_taken)
    };
    let inherited = inherited.iter().filter(|argument| is_shadowed(argument));
    let give_way = |argument: Arg| match argument.get_long().filter(|_| is_shadowed(&argument)) {
        Some(long) => {
            let long = if is_taken(long) { format!("kit-{long}") } else { long.to_owned() };
            argument.long(long).visible_alias(None)
        }
        None => argument,
    };
    command.args(inherited).args(input).mut_args(give_way).args(options)
}

/// With several problems, each is a subcommand. With one, its name is left out.
fn for_problems(command: Command, problems: &[About], suits: fn(&About) -> bool) -> Command {
    let command = command.hide(!problems.iter().any(suits));
    let verb = command.get_name().to_owned();
    if let [only] = problems {
        return with_input(command, &verb, &[], only);
    }
    let inherited: Vec<Arg> = command.get_arguments().cloned().collect();
    let subcommand = |about: &About| {
        let subcommand = Command::new(about.name.clone()).about(about.summary.clone());
        with_input(subcommand, &verb, &inherited, about)
    };
    let subcommands: Vec<Command> =
        problems.iter().filter(|about| suits(about)).map(subcommand).collect();
    command
        .subcommands(subcommands)
        .subcommand_value_name("PROBLEM")
        .subcommand_help_heading("Problems")
        .disable_help_subcommand(true)
        .arg_required_else_help(true)
        .allow_external_subcommands(true)
}

pub(super) fn command(name: &str, summary: &str, problems: &[About]) -> Command {
    let check = Command::new("check").about("Test a problem's contracts and its heuristic, on up to 2 million states unless limited otherwise");
    let shell = Arg::new("shell")
        .value_name("SHELL")
        .required(true)
        .value_parser(value_parser!(clap_complete::Shell));
    Command::new(name.to_owned())
        .about(summary.to_owned())
        .subcommand_required(true)
        .arg_required_else_help(true)
        .after_help("Exit codes: 0 answered; 1 unsolvable, or a fault found; 2 bad input or usage; 3 stopped by a limit.")
        .subcommands([
            Command::new("list").about("Name the problems, heuristics and strategies").arg(format()),
            for_problems(solve(), problems, |_| true),
            for_problems(compare(), problems, |_| true),
            report(),
            for_problems(count(), problems, |_| true),
            Command::new("merge")
                .about("Add up the JSON results of `count --shard`")
                .hide(!problems.iter().any(|about| about.is_constraint))
                .args([saved_files("parts", "The results; - is standard input"), format()]),
            for_problems(check.args([heuristic(), format()]).args(budget()), problems, |_| true),
            for_problems(explore(), problems, |_| true),
            for_problems(trace(), problems, |_| true),
            for_problems(generate(), problems, |about| about.generates),
            Command::new("completions").about("Write shell completions").arg(shell),
        ])
}

#[cfg(test)]
mod tests {
    use super::super::arguments::Arguments;
    use super::*;

    #[test]
    fn a_problem_s_option_shadows_the_kit_s() {
        let clashing = ["seed", "moves", "file", "input", "format", "strategies"];
        // The problem is named like a command, too.
        let about = clashing
            .iter()
            .fold(About::new("solve", "").generates(), |about, name| about.option(name, "X", ""));
        for problems in [vec![about.clone()], vec![about.clone(), About::new("other", "")]] {
            let command = command("kit", "", &problems);
            command.clone().debug_assert();
            let name = (problems.len() > 1).then_some("solve");
            let options = ["--seed", "acorn", "--kit-seed", "7", "--format", "wide"];
            let all =
                command.get_matches_from(["kit", "solve"].into_iter().chain(name).chain(options));
            let solve = all.subcommand_matches("solve").unwrap();
            let arguments = Arguments(solve.subcommand().map_or(solve, |(_, mine)| mine));
            assert_eq!(arguments.text(&about.options[0].id()), Some("acorn"));
            assert_eq!(
                (arguments.get::<u64>("seed"), arguments.text("format")),
                (Some(7), Some("text"))
            );
        }
    }
}
