//! The `statewalk` command: the kit, with the bundled puzzles.

use statewalk::cli::Kit;

fn main() -> std::process::ExitCode {
    let summary = "Solve puzzles by state-space search, and compare the strategies";
    Kit::of("statewalk", summary, statewalk::problems::catalogue())
        .version(env!("CARGO_PKG_VERSION"))
        .main()
}
