//! Every strategy and subcommand against each kind of limit.
//!
//! Promptness is judged by the CPU time that the kernel has charged, which other work cannot inflate.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;
use statewalk::{NamedStrategy, StopReason};

use crate::process::{Ran, run, send};
use crate::ran::{code, code_after, command};

/// In hundredths of a second, for two threads: the limit, half a second more, and starting up.
const MOST_CPU_TIME: u64 = 150;

/// Each reason for stopping, and the option that brings it about. A signal needs none.
const LIMITS: [(StopReason, Option<&str>); 4] = [
    (StopReason::Time, Some("--time-limit 0.02")),
    (StopReason::Expansions, Some("--max-expanded 1")),
    (StopReason::Memory, Some("--memory-limit 0")),
    (StopReason::Cancelled, None),
];
const SIGNALS: [i32; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

/// A process that is watched through `/proc`, and killed if it takes too long.
struct Watched {
    child: Child,
    output: [File; 2],
    most_cpu_time: u64,
    peak_kibibytes: u64,
}

impl Watched {
    fn start(mut command: Command) -> Self {
        let output = [(); 2].map(|()| tempfile::tempfile().unwrap());
        command.stdout(output[0].try_clone().unwrap()).stderr(output[1].try_clone().unwrap());
        let child = command.spawn().unwrap();
        Self { child, output, most_cpu_time: MOST_CPU_TIME, peak_kibibytes: 0 }
    }

    fn fact(&self, name: &str) -> Option<String> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let line = status.lines().find_map(|line| line.strip_prefix(name))?;
        Some(line.split_whitespace().next()?.to_owned())
    }

    fn catches(&self, signal: i32) -> bool {
        let mask = self.fact("SigCgt:").map_or(0, |mask| u64::from_str_radix(&mask, 16).unwrap());
        mask >> (signal - 1) & 1 == 1
    }

    fn is_running(&mut self) -> bool {
        sleep(Duration::from_millis(2));
        if self.child.try_wait().unwrap().is_some() {
            return false;
        }
        let peak = self.fact("VmHWM:").map(|peak| peak.parse().unwrap());
        self.peak_kibibytes = peak.unwrap_or(self.peak_kibibytes);
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id())).unwrap();
        let user_and_system = stat.split(' ').skip(13).take(2);
        if user_and_system.map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>()
            > self.most_cpu_time
        {
            self.child.kill().unwrap();
        }
        true
    }

    fn signal(&mut self, signal: i32) {
        while self.is_running() {
            if self.catches(signal) {
                sleep(Duration::from_millis(10));
                return send(&self.child, signal);
            }
        }
    }

    fn finish(&mut self) -> Ran {
        while self.is_running() {}
        let [out, err] = self.output.each_mut().map(|file| {
            let mut text = String::new();
            file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
            text
        });
        Ran { code: code(self.child.wait().unwrap()), out, err }
    }
}

fn watch(line: &str) -> Ran {
    Watched::start(command(line)).finish()
}

fn random_board(side: usize) -> String {
    format!("tiles \"{}\"", run(&format!("generate tiles {side}")).out.trim())
}

/// The subcommands that take limits, by their own help.
fn subcommands() -> Vec<String> {
    let help = run("--help").out;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.strip_prefix("  ")?.split(' ').next());
    let takes_limits = |name: &&str| run(&format!("help {name}")).out.contains("--time-limit");
    names.filter(|name| !name.is_empty()).filter(takes_limits).map(str::to_owned).collect()
}

/// Commands that only a limit can end.
fn endless_commands() -> Vec<String> {
    let (board, mut lines) = (random_board(8), Vec::new());
    let trace = format!("trace {board} --max-events 1000000000");
    for subcommand in subcommands() {
        lines.push(match subcommand.as_str() {
            "count" => "count queens 22 --threads 2".to_owned(),
            "trace" => trace.clone(),
            _ => format!("{subcommand} {board}"),
        });
    }
    assert!(lines.len() >= 6, "{lines:?}");
    let listed = run("list --format json").records();
    for name in listed.iter().filter_map(|row| row["strategy"].as_str()) {
        match name.parse::<NamedStrategy>() {
            Ok(_) => lines.extend(
                [format!("solve {board}"), trace.clone()]
                    .map(|start| format!("{start} --strategy {name} --heuristic none")),
            ),
            Err(_) => lines.push(format!("solve queens 100000000 --strategy {name}")),
        }
    }
    assert!(lines.len() > 6 + 2 * NamedStrategy::all().count(), "{lines:?}");
    lines.extend([
        format!("solve {board} --strategy ida-star --threads 2"),
        format!("solve {board} --all"),
        format!("solve {board} --paths 3"),
        format!("count {board}"),
        format!("explore {board} --output /dev/null"),
        "solve queens 64 --all".to_owned(),
        "count queens 22 --threads 2 --method generic".to_owned(),
        "count queens 22 --threads 2 --method bitmask".to_owned(),
        "compare queens 22 --methods auto --format json".to_owned(),
    ]);
    lines
}

#[test]
fn every_limit_stops_every_strategy_and_subcommand() {
    let mut faults = Vec::new();
    for (line, signal) in endless_commands().into_iter().zip(SIGNALS.into_iter().cycle()) {
        for (reason, option) in LIMITS {
            // Making a state is no expansion, so only the other limits can cut a huge one short.
            let line = match reason {
                StopReason::Expansions => line.replace("queens 100000000", "queens 1000"),
                _ => line.clone(),
            };
            let mut process = Watched::start(command(&format!("{line} {}", option.unwrap_or(""))));
            if option.is_none() {
                process.signal(signal);
            }
            // For these two, a limit is part of the question.
            let is_answered =
                option.is_some() && (line.starts_with("compare") || line.starts_with("check"));
            let stopped = if option.is_none() { code_after(signal) } else { 3 };
            let (ran, code) = (process.finish(), if is_answered { 0 } else { stopped });
            if ran.code != Some(code) || !(ran.out + &ran.err).contains(&reason.to_string()) {
                faults.push(format!("{reason:?}: exit {:?} from {line}: {}", ran.code, ran.err));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

/// The command, started by a shell that has first run `setup`.
fn after(setup: &str, line: &str) -> Command {
    crate::ran::shell(&format!("{setup}; exec statewalk {line}"))
}

#[test]
fn a_signal_that_the_parent_ignored_stays_ignored() {
    let mut process = Watched::start(after("trap '' HUP", "count queens 22 --threads 1"));
    // SIGHUP would be caught right after SIGTERM, and long before this signal is sent.
    while process.is_running() && !process.catches(libc::SIGTERM) {}
    sleep(Duration::from_millis(50));
    send(&process.child, libc::SIGHUP);
    sleep(Duration::from_millis(50));
    assert!(process.is_running() && !process.catches(libc::SIGHUP));
    process.signal(libc::SIGTERM);
    process.finish().exits(3).prints("cancelled");
}

#[test]
fn queens_that_the_machine_has_no_memory_for_are_stopped() {
    for strategy in ["min-conflicts", "hill-climbing", "annealing"] {
        let line = format!("solve queens 100000000 --strategy {strategy}");
        let mut process = Watched::start(after("ulimit -v 409600", &line));
        process.finish().exits(3).prints(&StopReason::Memory.to_string());
    }
}

#[test]
fn the_time_limit_stops_the_building_of_pattern_databases() {
    let (board, cache) = (random_board(5), tempfile::tempdir().unwrap());
    let limited = |subcommand: &str| {
        let mut command =
            command(&format!("{subcommand} {board} --heuristic pdb --time-limit 0.05"));
        command.env("STATEWALK_CACHE", cache.path());
        Watched::start(command).finish().exits(3).complains("without --time-limit")
    };
    let reason = StopReason::Time.to_string();
    limited("solve --format json").has(json!({"status": "stopped", "reason": reason}));
    limited("trace");
    limited("check");
}

#[test]
fn a_long_trace_is_held_to_the_memory_limit_in_every_format() {
    const LIMIT: u64 = 12 << 10;
    let peak_and_result = |options: &str| {
        let mut process =
            Watched::start(command(&format!("trace eight-puzzle 867254301 {options}")));
        process.most_cpu_time = 3000;
        let ran = process.finish().exits(3);
        (process.peak_kibibytes, ran)
    };
    let (idle, _) = peak_and_result("--strategy iddfs --max-events 3000");
    for format in ["html", "text", "dot", "posthoc"] {
        let options =
            format!("--strategy iddfs --max-events 1000000 --memory-limit 12 --format {format}");
        let (peak, ran) = peak_and_result(&options);
        assert!(
            (LIMIT / 2..idle + LIMIT * 5 / 4).contains(&peak),
            "{format}: {peak} KiB, from {idle}"
        );
        let reason = StopReason::Memory.to_string();
        assert!(ran.out.contains(&reason) && ran.err.contains(&reason), "{format}: {}", ran.err);
    }
}

#[test]
fn move_tables_do_not_take_explore_past_the_memory_limit() {
    const LIMIT: u64 = 12 << 10;
    // Eight pieces with twists, whose tables would just fit in the limit.
    let mut definition = "Set P 8 3\nSolved\nP\n1 2 3 4 5 6 7 8\nEnd\n".to_owned();
    for (name, first) in "ABCDEF".chars().zip(0..) {
        let (mut spots, mut twists) = (["1", "2", "3", "4", "5", "6", "7", "8"], ["0"; 8]);
        spots[first..8.min(first + 4)].rotate_left(1);
        twists[first..first + 2].copy_from_slice(&["1", "2"]);
        definition += &format!("Move {name}\nP\n{}\n{}\nEnd\n", spots.join(" "), twists.join(" "));
    }
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("p.tws");
    fs::write(&file, definition).unwrap();
    let peak = |limit: u64| {
        let line = format!("explore permutation solved --memory-limit {limit} --definition");
        let mut process = Watched::start(command(&format!("{line} \"{}\"", file.display())));
        process.most_cpu_time = 3000;
        process.finish().exits(3).prints(&StopReason::Memory.to_string());
        process.peak_kibibytes
    };
    let (small, large) = (peak(2), peak(12));
    assert!((LIMIT / 2..small + LIMIT * 5 / 4).contains(&large), "{large} KiB, from {small}");
}

#[test]
fn far_more_threads_than_cores_cost_little() {
    watch("count queens 8 --threads 1024 --format json").exits(0).has(json!({"solutions": 92}));
    let line = "solve eight-puzzle 231584675 --strategy ida-star --threads 1024 --format json";
    watch(line).exits(0).has(json!({"cost": 22}));
}

/// Runs a command on a file, and gives its peak memory in MiB.
fn peak_on(text: &str, line: &str) -> (u64, Ran) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), text).unwrap();
    let mut command = command(line);
    command.current_dir(&folder).env("STATEWALK_CACHE", folder.path().join("cache"));
    let mut process = Watched::start(command);
    process.most_cpu_time = 6000;
    let ran = process.finish();
    (process.peak_kibibytes >> 10, ran)
}

#[test]
fn a_cover_with_many_options_for_one_item_takes_little_memory() {
    for options in [20_000, 400_000] {
        let text = format!("a b\n{}b\n", "a\n".repeat(options));
        let (peak, ran) = peak_on(&text, "solve cover --file in --memory-limit 400 --format json");
        ran.exits(0).has(json!({"actions": ["b", "a"]}));
        assert!(peak < 20 + options as u64 / 1500, "{peak} MiB");
        let (_, ran) = peak_on(&text, "count cover --file in --format json");
        ran.exits(0).has(json!({"solutions": options}));
    }
}

#[test]
fn pattern_databases_count_against_the_memory_limit() {
    let solve = |options: &str| {
        let line = format!("solve tiles --file in --heuristic pdb --format json {options}");
        peak_on("15 14 13 12 11 10 9 8 7 6 5 4 3 1 2 0", &line)
    };
    // They take 11 MiB, and 22 more while they are built.
    for limit in [10, 30] {
        let (peak, ran) = solve(&format!("--memory-limit {limit}"));
        ran.exits(3).complains("databases need").prints(&StopReason::Memory.to_string());
        assert!(peak < 20, "{peak} MiB");
    }
    let (_, ran) = solve("--memory-limit 40 --strategy astar");
    let bytes = ran.exits(3).column("bytes")[0].as_u64().unwrap();
    assert!((15 << 20..30 << 20).contains(&bytes), "{bytes}");
}

#[test]
fn one_expansion_with_slow_estimates_does_not_outlast_the_time_limit() {
    let balls = || (0..400).map(|ball| format!("b{ball}"));
    let all = |room: &str| String::from_iter(balls().map(|ball| format!("(at {ball} {room})")));
    let task = format!(
        "(define (domain d) (:predicates (at ?b ?r) (held ?b) (here ?r))
           (:action go :parameters (?a ?b) :precondition (and (here ?a) (room ?b)) :effect (and (here ?b) (not (here ?a))))
           (:action pick :parameters (?b ?r) :precondition (and (at ?b ?r) (here ?r)) :effect (and (held ?b) (not (at ?b ?r))))
           (:action drop :parameters (?b ?r) :precondition (and (held ?b) (here ?r)) :effect (and (at ?b ?r) (not (held ?b)))))
         (define (problem p) (:domain d) (:objects r s {}) (:init (here r) (room r) (room s) {}) (:goal (and {})))",
        Vec::from_iter(balls()).join(" "),
        all("r"),
        all("s"),
    );
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("task.pddl");
    fs::write(&file, task.replace("(here ?r))\n", "(here ?r) (room ?r))\n")).unwrap();
    for way in ["solve pddl", "solve pddl --paths 2", "count pddl", "check pddl"] {
        let line = format!("{way} \"{}\" --time-limit 0.3 --format json", file.display());
        watch(&line).prints(&StopReason::Time.to_string());
    }
}

#[test]
fn ctrl_c_ends_a_shells_loop() {
    use std::os::unix::process::CommandExt;

    let script = "for turn in 1 2; do statewalk count queens 22 --threads 1; done; echo after";
    let mut shell = crate::ran::shell(&format!("exec bash -c '{script}'"));
    let child = shell.process_group(0).spawn().unwrap();
    let children = format!("/proc/{0}/task/{0}/children", child.id());
    let has_handler = |pid: &str| {
        let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
        status.contains("Name:\tstatewalk")
            && status.lines().any(|it| it.starts_with("SigCgt") && it.ends_with('3'))
    };
    while !fs::read_to_string(&children).unwrap().split(' ').any(has_handler) {
        sleep(Duration::from_millis(10));
    }
    // As a terminal does, this signals the shell too.
    let kill = format!("kill -s INT -- -{}", child.id());
    assert!(Command::new("bash").args(["-c", &kill]).status().unwrap().success());
    let ran = crate::ran::finish(child).exits(-libc::SIGINT).prints("cancelled");
    assert!(!ran.out.contains("after"), "{ran:?}");
}

#[test]
fn a_full_pipe_does_not_keep_a_stopped_command_alive() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), "8\n".repeat(5000)).unwrap();
    for line in [
        "solve queens 14 --all",
        "solve queens 14 --all 2>&1",
        "explore eight-puzzle 123456780 --output -",
        "compare queens --file in --strategies dfs --format json --report page.html",
    ] {
        let mut child = after(":", line).current_dir(&folder).spawn().unwrap();
        let mut unread = child.stdout.take().unwrap();
        unread.read_exact(&mut [0]).unwrap();
        sleep(Duration::from_millis(500));
        send(&child, libc::SIGTERM);
        assert_eq!(child.wait().unwrap().code(), Some(3), "{line}");
    }
    assert!(fs::read_to_string(folder.path().join("page.html")).unwrap().contains("cancelled"));
}
