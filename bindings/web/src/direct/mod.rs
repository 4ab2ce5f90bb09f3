//! The problems that do not come through the command's plug-ins.
//!
//! The strategies add to the page, and to its build, for each type of problem. The plug-ins have eight types for
//! tiles and Sudoku. Here tiles have one, and Sudoku shares [`Erased`] with all that calls JavaScript. A graph is
//! read here so that its estimates can be doubted.

mod erased;
mod graph;
mod reading;
mod rules;
mod written;

use statewalk::InputError;
use statewalk::job::{About, Input, Instance, Instances, Job, PathAbilities, Plugin, Request};

use self::erased::{Erased, Guide};
use crate::request::Statement;

pub const NAME: &str = "direct";
/// The heuristic that is written in JavaScript.
pub const YOURS: &str = "yours";
/// The flag with which nothing is called optimal by a heuristic.
pub const MAY_OVERESTIMATE: &str = "may-overestimate";

/// It has one instance, the statement's.
pub struct DirectPlugin(pub Statement);

impl Plugin for DirectPlugin {
    fn about(&self) -> About {
        About::new(NAME, "")
            .heuristics(&[
                "misplaced",
                "manhattan",
                "linear-conflict",
                "estimates",
                "remaining",
                YOURS,
            ])
            .flag(MAY_OVERESTIMATE, "")
            .path(&abilities(&self.0))
    }

    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let (statement, can_overestimate) = (self.0.clone(), input.has(MAY_OVERESTIMATE));
        let prepare = move |request: &Request<'_>| job(&statement, request, can_overestimate);
        Ok(vec![Ok(Instance::new(&self.0.problem, prepare))])
    }
}

fn abilities(statement: &Statement) -> PathAbilities<Erased> {
    match statement.problem.as_str() {
        "tiles" | "grid" | "graph" => PathAbilities::NONE.reversible(),
        _ => PathAbilities::NONE,
    }
}

fn job(
    statement: &Statement,
    request: &Request<'_>,
    can_overestimate: bool,
) -> Result<Job, InputError> {
    if statement.problem == "graph" {
        return graph::job(statement, request, can_overestimate);
    }
    let guide = match request.heuristic {
        "none" => Guide::None,
        YOURS if statement.problem != "rules" => Guide::JavaScript,
        _ => Guide::Own,
    };
    if statement.problem == "tiles" && guide != Guide::JavaScript {
        let tiles = reading::tiles(statement, request.heuristic)?;
        return Ok(Job::informed(tiles).with(&PathAbilities::NONE.reversible()).job());
    }
    let problem = Erased::new(reading::rules(statement, request)?, guide, can_overestimate);
    Ok(Job::informed(problem).with(&abilities(statement)).job())
}
