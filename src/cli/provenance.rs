//! What a reader needs to make a report again.

use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::session::Session;
use crate::lab::Limits;
use crate::lab::wording::{duration, grouped, memory};

pub(super) fn facts(session: &Session<'_>, limits: &Limits) -> Vec<(&'static str, String)> {
    let build = if cfg!(debug_assertions) { ", a debug build: its times mean little" } else { "" };
    let mut facts = vec![
        ("command", command_line()),
        ("seed", session.seed().to_string()),
        ("version", format!("statewalk {}{build}", env!("CARGO_PKG_VERSION"))),
        ("CPU", processor()),
        ("limits for each run", describe(limits)),
    ];
    if session.arguments.text("file") == Some("-") {
        facts.push(("input", "standard input; its instances are named under Every run".to_owned()));
    }
    facts
}

fn command_line() -> String {
    let mut words = std::env::args_os();
    let program =
        words.next().and_then(|path| Some(std::path::Path::new(&path).file_name()?.to_owned()));
    let quoted = |word: &str| {
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_./,:=+".contains(letter);
        match !word.is_empty() && word.chars().all(is_plain) {
            true => word.to_owned(),
            false => format!("'{}'", word.replace('\'', r"'\''")),
        }
    };
    let words = program.into_iter().chain(words).map(|word| quoted(&word.to_string_lossy()));
    words.collect::<Vec<_>>().join(" ")
}

fn processor() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map_or("unknown", |cpu| cpu.brand().trim());
    format!("{brand} ({}, {})", std::env::consts::ARCH, std::env::consts::OS)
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
