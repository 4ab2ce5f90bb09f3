//! From a request to an instance that is ready to run with some heuristic.

use std::time::Duration;

use statewalk::job::{Catalogue, Failure, Instance, Session};
use statewalk::problems::{grid, pddl, queens};
use statewalk::{Budget, InputError};

use crate::direct::{self, DirectPlugin, MAY_OVERESTIMATE, YOURS};
use crate::request::{Request, Task};

/// The heuristics that a user wrote.
const UNPROVED: [&str; 2] = [YOURS, "estimates"];

pub fn catalogue(request: &Request) -> Catalogue {
    Catalogue::new()
        .with(grid::GridPlugin)
        .with(queens::QueensPlugin)
        .with(pddl::PddlPlugin)
        .with(DirectPlugin(request.statement.clone()))
}

pub struct Opened<'a> {
    pub session: Session<'a>,
    pub instance: Instance,
}

impl<'a> Opened<'a> {
    /// A user's heuristic is believed only if a check proves that it never overestimates.
    pub fn new(
        catalogue: &'a Catalogue,
        request: &'a Request,
        heuristic: &str,
    ) -> Result<Self, Failure> {
        let mut opened = Self::read(catalogue, request, heuristic, None)?;
        if request.task == Task::Check || !UNPROVED.contains(&heuristic) {
            return Ok(opened);
        }
        opened.session.limits.budget = budget(request).expansions(request.limits.states);
        let (_, check) = opened.session.check(&opened.instance, Some(heuristic))?;
        let doubt = (check.admissible != Some(true)).then_some(MAY_OVERESTIMATE);
        Self::read(catalogue, request, heuristic, doubt)
    }

    fn read(
        catalogue: &'a Catalogue,
        request: &'a Request,
        heuristic: &str,
        flag: Option<&str>,
    ) -> Result<Self, Failure> {
        let statement = &request.statement;
        let is_direct =
            heuristic == YOURS || !["grid", "queens", "pddl"].contains(&&*statement.problem);
        let name = if is_direct { direct::NAME } else { &statement.problem };
        let mut session = catalogue.open(name, request)?;
        for (name, value) in statement.options.iter().filter(|_| !is_direct) {
            session.set_option(name, value)?;
        }
        flag.iter().try_for_each(|flag| session.set_option(flag, ""))?;
        session.limits.budget = budget(request);
        let mut read = match is_direct {
            true => session.read(name)?,
            false => session.read_files(&statement.paths())?,
        };
        match (read.pop(), read.len()) {
            (Some(only), 0) => Ok(Self { session, instance: only? }),
            (last, others) => {
                read.into_iter().chain(last).try_for_each(|instance| instance.map(drop))?;
                let count = others + 1;
                Err(InputError::new(format!("a search takes one instance, and here are {count}"))
                    .into())
            }
        }
    }
}

fn budget(Request { limits, .. }: &Request) -> Budget {
    Budget::new().time(Duration::from_secs_f64(limits.seconds)).memory(limits.mebibytes << 20)
}
