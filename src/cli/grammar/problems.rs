//! What each problem adds to a subcommand.

use clap::{Arg, ArgAction, Command};

use super::options::path;
use crate::job::About;

/// The key of a problem's option among the parsed arguments, which none of the kit's own can have.
pub(crate) fn option_id(name: &str) -> String {
    format!("problem:{name}")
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
        let argument = Arg::new(option_id(&spec.name))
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
pub(super) fn for_problems(
    command: Command,
    problems: &[&About],
    suits: fn(&About) -> bool,
) -> Command {
    let command = command.hide(!problems.iter().any(|about| suits(about)));
    let verb = command.get_name().to_owned();
    if let [only] = problems {
        return with_input(command, &verb, &[], only);
    }
    let inherited: Vec<Arg> = command.get_arguments().cloned().collect();
    let subcommand = |about: &&About| {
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
