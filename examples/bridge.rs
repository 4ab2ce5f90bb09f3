//! Bridge and torch: uneven costs, in a problem made of closures.
//!
//! One or two people cross at a time, with the only torch, at the pace of the slower.
//!
//!     cargo run --example bridge -- compare 1 2 5 10 --strategies bfs,best-first,astar

use std::process::ExitCode;

use statewalk::cli::{GenerateRequest, Puzzle};
use statewalk::{FnProblem, InputError, Problem, Random, Show};

const MOST_PEOPLE: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Night {
    /// One bit for each person who is on the near side.
    waiting: u32,
    is_torch_near: bool,
}

fn crossings(minutes: &[f64], night: &Night) -> Vec<(String, Night, f64)> {
    let is_near = |person: usize| night.waiting >> person & 1 == 1;
    let by_torch = (0..minutes.len()).filter(|&person| is_near(person) == night.is_torch_near);
    let mut crossings = Vec::new();
    for one in by_torch.clone() {
        for other in by_torch.clone().filter(|&other| other >= one) {
            let way = if night.is_torch_near { '>' } else { '<' };
            let company = if other == one { String::new() } else { format!("+{}", minutes[other]) };
            let waiting = night.waiting ^ (1 << one | 1 << other);
            crossings.push((
                format!("{}{company}{way}", minutes[one]),
                Night { waiting, is_torch_near: !night.is_torch_near },
                minutes[one].max(minutes[other]),
            ));
        }
    }
    crossings
}

/// At best, those still waiting cross in pairs from the slowest down, and nobody comes back.
fn slowest_pairs(minutes: &[f64], night: &Night) -> f64 {
    let waiting = (0..minutes.len()).rev().filter(|person| night.waiting >> person & 1 == 1);
    waiting.step_by(2).fold(0.0, |sum, person| sum + minutes[person])
}

fn read(text: &str) -> Result<impl Show + use<>, String> {
    let time = |word: &str| {
        let time = word.parse().ok().filter(|time: &f64| *time > 0.0 && time.is_finite());
        time.ok_or(format!("`{word}` is not a number of minutes above 0"))
    };
    let mut minutes = text.split_whitespace().map(time).collect::<Result<Vec<_>, _>>()?;
    if minutes.len() > MOST_PEOPLE {
        return Err(format!("there can be at most {MOST_PEOPLE} people"));
    }
    minutes.sort_by(f64::total_cmp);
    let start = Night { waiting: (1 << minutes.len()) - 1, is_torch_near: true };
    let sorted = minutes.clone();
    let bridge =
        FnProblem::new(start, move |night| crossings(&minutes, night), |night| night.waiting == 0);
    Ok(bridge.with_heuristic(move |night| Some(slowest_pairs(&sorted, night))))
}

fn generate(request: &GenerateRequest<'_>, random: &mut Random) -> Result<String, InputError> {
    let people = if request.input.text.is_empty() { Ok(4) } else { request.input.text.parse() };
    match (people, request.moves) {
        (Ok(people @ 1..=MOST_PEOPLE), None) => {
            let minutes = (0..people).map(|_| (1 + random.below(20)).to_string());
            Ok(minutes.collect::<Vec<_>>().join(" "))
        }
        _ => Err(InputError::new(format!("give a size from 1 to {MOST_PEOPLE}, and no --moves"))),
    }
}

fn main() -> ExitCode {
    Puzzle::new("bridge", "Get everyone over the bridge in the least time", read)
        .instance("The minutes that each person needs, such as `1 2 5 10`")
        .generator(generate)
        .main()
}
