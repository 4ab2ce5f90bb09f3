//! `solve`.

mod many;
mod one_each;
mod solution_file;
mod text;

use self::solution_file::SolutionFile;
use crate::cli::invocation::{Batch, Invocation};
use crate::cli::output::Format;
use crate::cli::verdict::Verdict;
use crate::job::{Failure, refuse};

pub(crate) fn run(mut invocation: Invocation<'_>) -> Result<Verdict, Failure> {
    let (arguments, about, shard) = (invocation.arguments, invocation.about, invocation.shard()?);
    let wants_many = arguments.flag("all") || arguments.is_given("paths");
    if arguments.is_given("paths") && about.is_constraint {
        return refuse("a constraint problem has no paths to rank; --all lists its solutions");
    }
    if arguments.flag("show") && arguments.output().format != Format::Text {
        return refuse("--show draws for people, so it needs --format text");
    }
    if !wants_many && arguments.is_given("limit") {
        return refuse("--limit counts solutions, so it needs --all");
    }
    arguments.text("strategy").map(|name| about.strategy(name)).transpose()?;
    invocation.heuristics("heuristic")?;
    let batch = Batch::new(invocation.read_all()?, shard);
    let file = SolutionFile::new(&invocation, wants_many || batch.instances.len() > 1)?;
    if wants_many {
        return many::run(&invocation, &batch);
    }
    invocation.session.runs_at_once = invocation.session.threads.min(batch.instances.len()).max(1);
    one_each::run(&invocation, &batch, file)
}
