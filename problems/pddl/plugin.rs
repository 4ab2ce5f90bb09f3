//! PDDL by name.

use std::sync::Once;

use statewalk::job::{About, Input, Instance, Instances, Job, PathAbilities, Plugin, Request};
use statewalk::lab::Run;
use statewalk::{InputError, StopReason};

use super::reader::Definition;
use super::{Heuristic, Strips, Task, files};

/// The default comes first.
const HEURISTICS: [(&str, Heuristic); 5] = [
    ("lmcut", Heuristic::LmCut),
    ("goal-count", Heuristic::GoalCount),
    ("hmax", Heuristic::Max),
    ("hadd", Heuristic::Add),
    ("ff", Heuristic::Ff),
];

/// The `pddl` problem.
#[derive(Clone, Copy, Debug)]
pub struct PddlPlugin;

#[inline]
fn abilities() -> PathAbilities<Strips> {
    PathAbilities::NONE.parallel()
}

impl Plugin for PddlPlugin {
    #[inline]
    fn about(&self) -> About {
        About::new("pddl", "Find a plan for a task that is written in PDDL")
            .instance("PDDL files in any order, such as DOMAIN.pddl PROBLEM.pddl")
            .heuristics(&HEURISTICS.map(|(name, _)| name))
            .paired_file_option(
                "domain",
                "The domain [default: one of the files, or else found by its name near the problem]",
                files::pair,
            )
            .solution_file("plan", "Writes the plan here, as plan validators read it", plan_text)
            .path(&abilities())
    }

    #[inline]
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let instance = |(name, task): (String, Task)| {
            let (noted, source) = (Once::new(), name.clone());
            let prepare = move |request: &Request<'_>| {
                let strips = ground(&task, request)?;
                let warn = |note| request.say(&format!("warning: {source}: {note}"));
                noted.call_once(|| strips.notes().for_each(warn));
                Ok(Job::path(strips).with(&abilities()).job())
            };
            Instance::new(name, prepare).hint(
                "where an optimal search takes too long, some plan is often found soon by \
                 --strategy best-first --heuristic ff",
            )
        };
        Ok(tasks(input)?.into_iter().map(|task| task.map(instance)).collect())
    }
}

fn plan_text(run: &Run) -> String {
    let actions = run.actions.iter().flat_map(|actions| actions.iter()).map(str::to_owned);
    actions.chain(run.cost.map(|cost| format!("; cost = {cost}"))).collect::<Vec<_>>().join("\n")
}

/// Each problem of the input with its name, or its fault.
type Tasks = Vec<Result<(String, Task), InputError>>;

/// The input may hold several problems, and their domain too.
fn tasks(input: &Input<'_>) -> Result<Tasks, InputError> {
    let mut problems = Definition::each(input.text, input.file)?;
    let own_domain = problems.iter().position(|definition| definition.is_domain);
    let domain = match own_domain {
        Some(place) if problems.len() > 1 => {
            let own = problems.remove(place);
            if input.has("domain") { separate_domain(input)? } else { own }
        }
        Some(_) if !input.has("domain") => {
            let message = "this is a domain, where a problem is wanted; give a problem's file too";
            return Err(input.locate(InputError::new(message)));
        }
        _ => separate_domain(input)?,
    };
    let task = |problem: &Definition| {
        let name = input.file.filter(|_| problems.len() == 1).unwrap_or(&problem.name);
        Ok((name.to_owned(), Task::from_definitions(&domain, problem)?))
    };
    Ok(problems.iter().map(task).collect())
}

fn separate_domain(input: &Input<'_>) -> Result<Definition, InputError> {
    let path = input.path("domain");
    let found = input.read_file("domain", |text| Definition::only(text, path.as_deref()))?;
    found.ok_or_else(|| input.locate(InputError::new("name its domain with --domain FILE")))
}

fn ground(task: &Task, request: &Request<'_>) -> Result<Strips, InputError> {
    let grounding = if request.is_exhaustive { Strips::within } else { Strips::pruned };
    let strips =
        grounding(task, request.cancel, request.memory).map_err(|reason| match reason {
            StopReason::Memory => {
                request.out_of_memory("the task has too many actions to ground in this memory")
            }
            _ => InputError::new("grounding was stopped"),
        })?;
    let chosen = HEURISTICS.iter().find(|(name, _)| *name == request.heuristic);
    Ok(strips.guided_by(chosen.map_or(Heuristic::None, |&(_, heuristic)| heuristic)))
}
