//! The command line's grammar.

mod options;
mod problems;

use clap::builder::RangedU64ValueParser;
use clap::{Arg, Command, value_parser};

use self::options::*;
use self::problems::for_problems;
pub(crate) use self::problems::option_id;
use crate::job::About;
use crate::lab::Trace;

fn solve() -> Command {
    Command::new("solve")
        .about("Find a solution")
        .args([
            option("strategy", "NAME", "The strategy; `list` names them, and `auto` chooses for you"),
            heuristic(),
            flag("any", "Some solution, soon; with --time-limit, better ones until then")
                .conflicts_with_all(["strategy", "all", "paths", "cycles"]),
            flag("all", "Every solution; for a path problem, every cheapest one"),
            whole("limit", "N", "With --all, stops after this many solutions"),
            whole("paths", "K", "The K cheapest paths that repeat no state, cheapest first")
                .conflicts_with_all(["all", "limit"]),
            flag("show", "Draws each step"),
            cycles(),
            threads("Threads for a file's instances [default: all cores], or for one search by bfs, ucs, astar, ida-star, anytime-beam or auto [default: 1]"),
            shard("Solves only every Kth instance of the file, from number I"),
            seed(),
            format(),
        ])
        .args(budget())
        .args(bounds())
}

pub(crate) fn compare() -> Command {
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
            threads("Threads for each run of bfs, ucs, astar, ida-star, anytime-beam or auto, or each count [default: 1]"),
            seed(),
            format(),
        ])
        .args(pictures())
        .args(budget())
        .args(bounds())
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

pub(crate) fn command(name: &str, summary: &str, problems: &[&About]) -> Command {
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
            for_problems(generate(), problems, |about| about.generator.is_some()),
            Command::new("completions").about("Write shell completions").arg(shell),
        ])
}

#[cfg(test)]
mod tests {
    use super::super::invocation::Arguments;
    use super::*;

    #[test]
    fn a_problem_s_option_shadows_the_kit_s() {
        let clashing = ["seed", "moves", "file", "input", "format", "strategies"];
        // The problem is named like a command, too.
        let about = clashing
            .iter()
            .fold(About::new("solve", "").generator(|_, _| Ok(String::new())), |about, name| {
                about.option(name, "X", "")
            });
        for problems in [vec![&about], vec![&about, &About::new("other", "")]] {
            let command = command("kit", "", &problems);
            command.clone().debug_assert();
            let name = (problems.len() > 1).then_some("solve");
            let options = ["--seed", "acorn", "--kit-seed", "7", "--format", "wide"];
            let all =
                command.get_matches_from(["kit", "solve"].into_iter().chain(name).chain(options));
            let solve = all.subcommand_matches("solve").unwrap();
            let arguments = Arguments(solve.subcommand().map_or(solve, |(_, mine)| mine));
            assert_eq!(arguments.text(&option_id("seed")), Some("acorn"));
            assert_eq!(
                (arguments.get::<u64>("seed"), arguments.text("format")),
                (Some(7), Some("text"))
            );
        }
    }
}
