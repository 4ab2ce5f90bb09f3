//! A salesman with appointments: the shortest tour that reaches each place within its window of time.
//!
//!     cargo run --release --example tours -- solve --file examples/tours/errands.txt
//!     cargo run --release --example tours -- check --file examples/tours/errands.txt
//!
//! It reads the benchmarks of Dumas, Gendreau and Ascheuer too.

mod rules;
mod text;

use std::process::ExitCode;

use rules::Tours;
use statewalk::Dominance;
use statewalk::cli::Puzzle;

fn main() -> ExitCode {
    let read = |text: &str| text.parse().map(Tours::with_dominance);
    Puzzle::new("tours", "The shortest tour within windows of time", read)
        .instance("A file: the number of places, a row of travel times from each, and a row with each one's earliest and latest arrival. Place 0 is the depot")
        .whole_files('#')
        .strategy("anytime-beam")
        .parallel()
        .main()
}
