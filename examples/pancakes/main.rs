//! Pancakes: sort a stack by flipping its top, with a heuristic that is derived from the pieces.
//!
//!     cargo run --release --example pancakes -- solve "7 1 5 8 13 4 12 10 9 6 2 14 11 3 0"

mod rules;
mod text;

use statewalk::cli::Puzzle;

fn main() -> std::process::ExitCode {
    Puzzle::new("pancakes", "Sort a stack in the fewest flips", str::parse::<rules::Pancakes>)
        .instance("The sizes from the top down, such as `2 0 1`")
        .derived()
        .main()
}
