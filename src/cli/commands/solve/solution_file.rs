//! The file into which `solve` writes a solution, in a form of the problem's own.

use crate::cli::grammar::option_id;
use crate::cli::invocation::Invocation;
use crate::cli::output::{Destination, console};
use crate::job::{Failure, refuse};
use crate::lab::Run;

pub(crate) struct SolutionFile<'a> {
    destination: Destination<'a>,
    text: fn(&Run) -> String,
}

impl<'a> SolutionFile<'a> {
    /// `None` unless one is asked for.
    pub fn new(invocation: &Invocation<'a>, has_several: bool) -> Result<Option<Self>, Failure> {
        let asked = invocation.about.options.iter().find_map(|option| {
            let path = invocation.arguments.text(&option_id(&option.name))?;
            Some((&option.name, option.solution_text?, path))
        });
        let Some((option, text, path)) = asked else { return Ok(None) };
        if has_several {
            return refuse(format!("--{option} holds one solution of one instance"));
        }
        let destination = Destination::new(option, path, &mut invocation.files_in_use())?;
        Ok(Some(Self { destination, text }))
    }

    pub fn write(&self, run: &Run) -> Result<(), Failure> {
        if run.actions.is_none() {
            let path = self.destination.path;
            console::say(&format!("there is no solution to write, so {path} is left as it was"));
            return Ok(());
        }
        self.destination.write(&|out| out.write_all((self.text)(run).as_bytes()))
    }
}
