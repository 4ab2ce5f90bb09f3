//! The options that several subcommands have.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Arg, ArgAction, ValueHint};

use crate::constraint::Shard;
use crate::lab::CostBound;
use crate::search::threads::MOST_THREADS;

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
    let amount = text.trim().parse().ok().filter(|&amount| amount >= 0.0);
    amount.ok_or("it must be a number, 0 or more")
}

pub(super) fn format() -> Arg {
    option("format", "FORMAT", "How results are written")
        .value_parser(["text", "json", "csv", "markdown"])
        .default_value("text")
        .ignore_case(true)
}

pub(super) fn threads(help: &'static str) -> Arg {
    option("threads", "N", help)
        .value_parser(RangedU64ValueParser::<usize>::new().range(1..=MOST_THREADS as u64))
}

pub(super) fn shard(help: &'static str) -> Arg {
    option("shard", "I/K", help).value_parser(|text: &str| text.parse::<Shard>())
}

pub(super) fn seed() -> Arg {
    whole("seed", "N", "Fixes anything random [default: 0]")
}

pub(super) fn heuristic() -> Arg {
    option("heuristic", "NAME", "The heuristic; `list` names them")
}

pub(super) fn cycles() -> Arg {
    option("cycles", "CHECK", "How a depth-first strategy recognises a repeated state")
        .value_parser(["table", "path", "undo"])
}

pub(super) fn budget() -> [Arg; 3] {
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

pub(super) fn bounds() -> [Arg; 2] {
    [
        whole("max-depth", "N", "Considers only paths of at most this many steps"),
        option("max-cost", "C", "Considers only paths of at most this cost").value_parser(
            |text: &str| {
                amount(text).map(|real| text.trim().parse().unwrap_or(CostBound::Real(real)))
            },
        ),
    ]
    .map(|limit| limit.help_heading("Limits"))
}

pub(super) fn pictures() -> [Arg; 3] {
    [
        path("report", "FILE.html", "Writes a self-contained page of tables and plots"),
        path("plot", "FILE.svg", "Writes the plots as SVG"),
        flag(
            "with-inputs",
            "Keeps the input files whole, with their comments and unused columns, in the page and in a shard's rows",
        ),
    ]
}

pub(super) fn saved_files(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name)
        .value_name("FILE")
        .help(help)
        .num_args(1..)
        .required(true)
        .value_hint(ValueHint::FilePath)
}
