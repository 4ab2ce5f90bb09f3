//! The `statewalk` command.

fn main() -> std::process::ExitCode {
    statewalk::problems::command().main()
}
