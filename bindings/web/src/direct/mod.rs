//! The problems that do not come through the command's plug-ins.
//!
//! The strategies add 80 kB to the page for each type of problem, and those plug-ins have ten types for tiles,
//! graphs and Sudoku. Here small boards of tiles have one, and all the rest share [`Erased`].

mod erased;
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
