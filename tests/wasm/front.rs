//! The smallest front on `statewalk::job`, as a WebAssembly module. `.ci/wasm` builds and runs it.

use std::time::Duration;

use statewalk::Budget;
use statewalk::job::{CountRequest, Failure, Silent};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// The next byte of the request, or −1 at its end.
    safe fn read() -> i32;
    safe fn write(byte: u8);
    safe fn milliseconds() -> f64;
}

/// Answers a request, whose words are those of the command, each ended by a zero byte.
#[unsafe(no_mangle)]
pub extern "C" fn run() {
    let print = |text: String| text.bytes().for_each(|byte| write(byte));
    std::panic::set_hook(Box::new(move |panic| print(panic.to_string())));
    statewalk::set_clock(|| Duration::from_secs_f64(milliseconds() / 1000.0));
    let request = String::from_utf8(std::iter::from_fn(|| read().try_into().ok()).collect());
    let request = request.unwrap();
    print(answer(&Vec::from_iter(request.split_terminator('\0'))).unwrap());
}

fn answer(words: &[&str]) -> Result<String, Failure> {
    let [subcommand, problem, text, options @ ..] = words else { panic!("too few words") };
    let catalogue = statewalk::problems::catalogue();
    let mut session = catalogue.open(problem, &Silent)?;
    let (mut strategy, mut heuristic) = (None, None);
    for &[option, value] in options.as_chunks().0 {
        match &option[2..] {
            "strategy" => strategy = Some(value),
            "heuristic" => heuristic = Some(value),
            "time-limit" => {
                let limit = Duration::from_secs_f64(value.parse().unwrap());
                session.limits.budget = Budget::new().time(limit);
            }
            own => session.set_option(own, value)?,
        }
    }
    let instance = session.read(text)?.remove(0)?;
    Ok(match *subcommand {
        "count" => {
            let counted = session.count(&instance, &CountRequest::default())?;
            format!("solutions={}", counted.solutions)
        }
        "explore" => format!("states={}", session.explore(&instance, &mut |_, _| {})?.states),
        _ => {
            let configuration = session.configuration(&instance, strategy, heuristic)?;
            let run = session.solve(&instance, &configuration)?;
            match run.cost {
                Some(cost) => format!("cost={cost} expanded={}", run.stats.expanded),
                None => format!("reason={}", run.reason.unwrap()),
            }
        }
    })
}
