//! `generate`.

use std::io::{BufWriter, Write};

use crate::Random;
use crate::cli::invocation::Invocation;
use crate::cli::verdict::Verdict;
use crate::job::Failure;

pub(crate) fn run(invocation: Invocation<'_>) -> Result<Verdict, Failure> {
    let (size, Invocation { session, arguments, .. }) = (invocation.typed(), &invocation);
    let (mut random, mut out) =
        (Random::new(session.seed), BufWriter::new(std::io::stdout().lock()));
    for _ in 0..arguments.get::<u64>("count").unwrap_or(1) {
        writeln!(out, "{}", session.generate(&size, arguments.get("moves"), &mut random)?)?;
    }
    out.flush()?;
    Ok(Verdict::Answered)
}
