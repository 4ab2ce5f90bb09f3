//! What the benchmarks share. Machines are noisy, so rivals take turns, each is judged by its best
//! time, and every figure is a ratio to another from the same run.

#![allow(dead_code)]

use std::fmt::Debug;
use std::path::PathBuf;
use std::time::Instant;

/// Whether the command line asks for this part: it names it, or names none.
pub fn wanted(part: &str) -> bool {
    named(part) || std::env::args().skip(1).all(|argument| argument.starts_with("--"))
}

/// Whether the command line names this part. The slowest parts run only then.
pub fn named(part: &str) -> bool {
    std::env::args().any(|argument| argument == part)
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let answer = std::hint::black_box(work());
    (began.elapsed().as_secs_f64(), answer)
}

/// Each rival's best time in seconds. All must give the same answer.
pub fn race<T: PartialEq + Debug, const N: usize>(
    rounds: usize,
    mut rivals: [&mut dyn FnMut() -> T; N],
) -> [f64; N] {
    let (mut best, mut agreed) = ([f64::INFINITY; N], None);
    for _ in 0..rounds {
        for (rival, best) in rivals.iter_mut().zip(&mut best) {
            let (seconds, answer) = timed(rival);
            *best = best.min(seconds);
            assert_eq!(agreed.as_ref().unwrap_or(&answer), &answer, "the rivals disagree");
            agreed = Some(answer);
        }
    }
    best
}

pub fn at_least(what: &str, figure: f64, target: f64) {
    println!(
        "{what:<66} {figure:>9.2}   at least {target:<5} {}",
        if figure >= target { "met" } else { "MISSED" }
    );
}

pub fn at_most(what: &str, figure: f64, target: f64) {
    println!(
        "{what:<66} {figure:>9.2}   at most  {target:<5} {}",
        if figure <= target { "met" } else { "MISSED" }
    );
}

pub fn note(what: &str, figure: f64) {
    println!("{what:<66} {figure:>9.3}");
}

/// A file of public data, if `STATEWALK_DATA` names their folder.
pub fn data(file: &str) -> Option<String> {
    let path = PathBuf::from(std::env::var_os("STATEWALK_DATA")?).join(file);
    Some(
        std::fs::read_to_string(&path)
            .unwrap_or_else(|error| panic!("{}: {error}", path.display())),
    )
}

/// Runs this benchmark again with one argument, and returns the number that it prints. Peak memory
/// can be measured only in a fresh process.
pub fn in_fresh_process(argument: &str) -> f64 {
    let output = std::process::Command::new(std::env::current_exe().unwrap())
        .arg(argument)
        .output()
        .unwrap();
    String::from_utf8_lossy(&output.stdout).trim().parse().unwrap_or(f64::NAN)
}

/// This process's peak resident memory in MB. NaN except on Linux.
pub fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    line.and_then(|line| line.trim_end_matches("kB").trim().parse::<f64>().ok())
        .map_or(f64::NAN, |kibibytes| kibibytes * 1024.0 / 1e6)
}
