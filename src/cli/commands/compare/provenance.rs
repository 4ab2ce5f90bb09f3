//! What a reader needs to make a report again.

use std::env::consts::{ARCH, OS};
use std::process::Command;

use crate::cli::commands::experiment::Facts;
use crate::cli::invocation::Invocation;
use crate::lab::Limits;
use crate::lab::wording::{duration, grouped, memory};

/// The seed is left out unless it was given or used, lest it be taken for that of the instances.
pub(crate) fn facts(invocation: &Invocation<'_>, is_random: bool) -> Facts {
    let Invocation { session, arguments, .. } = invocation;
    let build = if cfg!(debug_assertions) { ", a debug build: its times mean little" } else { "" };
    let seed = (is_random || arguments.is_given("seed"))
        .then(|| ("seed of the runs", session.seed.to_string()));
    let facts = [
        ("version", format!("statewalk {}{build}", env!("CARGO_PKG_VERSION"))),
        ("CPU", format!("{} ({ARCH}, {OS})", processor().as_deref().map_or("unknown", str::trim))),
        ("limits for each run", describe(&session.run_limits())),
    ];
    seed.into_iter().chain(facts).map(|(label, fact)| (label.to_owned(), fact)).collect()
}

fn processor() -> Option<String> {
    match OS {
        "windows" => std::env::var("PROCESSOR_IDENTIFIER").ok(),
        "macos" => {
            let answer = Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output();
            String::from_utf8(answer.ok()?.stdout).ok()
        }
        _ => {
            let facts = std::fs::read_to_string("/proc/cpuinfo").ok()?;
            let line = facts.lines().find(|line| line.starts_with("model name"))?;
            Some(line.split_once(':')?.1.to_owned())
        }
    }
}

fn describe(limits: &Limits) -> String {
    let parts = [
        limits.budget.time.map(|time| duration(time.as_secs_f64())),
        limits.budget.memory.map(|bytes| memory(bytes as u64)),
        limits.budget.expansions.map(|most| format!("{} expansions", grouped(most))),
        limits.max_depth.map(|most| format!("depth {most}")),
        limits.max_cost.map(|most| format!("cost {most}")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
