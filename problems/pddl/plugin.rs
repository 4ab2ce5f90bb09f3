//! PDDL by name.

use std::cell::Cell;
use std::sync::{Arc, Once, Weak};

use statewalk::job::{About, Input, Instance, Instances, Job, PathAbilities, Plugin, Request};
use statewalk::lab::Run;
use statewalk::{InputError, Problem, StopReason};

use super::reader::Definition;
use super::{Heuristic, Strips, Task, files};

/// The default comes first.
const HEURISTICS: [(&str, Heuristic); 9] = [
    ("lmcut", Heuristic::LmCut),
    ("goal-count", Heuristic::GoalCount),
    ("hmax", Heuristic::Max),
    ("hadd", Heuristic::Add),
    ("ff", Heuristic::Ff),
    ("landmarks", Heuristic::Landmarks),
    ("ff-landmarks", Heuristic::FfLandmarks),
    ("scp", Heuristic::Scp),
    ("lmcut-scp", Heuristic::LmCutScp),
];

/// The second makes no relaxed plans, so it sees many more states. The third heeds the actions' costs.
const TRIALS: [(&str, &str); 3] =
    [("novelty", "ff-landmarks"), ("novelty", "landmarks"), ("lazy", "ff")];

/// As in LAMA, the first search counts steps, and later ones trust their estimates less and less.
const QUICKEST: [(&str, &str); 5] = [
    ("novelty", "ff-landmarks"),
    ("lazy:5", "ff"),
    ("lazy:2", "ff"),
    ("lazy:1", "ff"),
    ("astar", "lmcut"),
];

thread_local! {
    /// The task that was grounded last, and whether whole. The next run is often on it too.
    static LATEST: Cell<Option<(Weak<Task>, bool, Strips)>> = Cell::default();
}

/// The `pddl` problem.
#[derive(Clone, Copy, Debug)]
pub struct PddlPlugin;

#[inline]
fn abilities() -> PathAbilities<Strips> {
    PathAbilities::NONE.parallel().advised().shortened_by(Strips::without_needless_actions)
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
            let (noted, source, task) = (Once::new(), name.clone(), Arc::new(task));
            let prepare = move |request: &Request<'_>| {
                let strips = prepare(&task, request)?;
                let warn = |note| request.say(&format!("warning: {source}: {note}"));
                noted.call_once(|| strips.notes().for_each(warn));
                let effort = |it: &Strips| it.estimators.effort(&it.tables, &it.start());
                Ok(Job::path(strips).with(&abilities().estimate_effort(effort)).job())
            };
            Instance::new(name, prepare)
                .trials(&TRIALS)
                .quickest(&QUICKEST)
                .rivals(&["scp", "lmcut-scp"])
                .hint("where an optimal search takes too long, --any often finds some plan soon")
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

fn prepare(task: &Arc<Task>, request: &Request<'_>) -> Result<Strips, InputError> {
    let &Request { is_exhaustive, cancel, memory, .. } = request;
    let stop = |what: &str, lack: &str, reason| match reason {
        StopReason::Memory => request.out_of_memory(lack),
        _ => InputError::new(format!("{what} was stopped")),
    };
    let is_it = |(last, is_whole, _): &(Weak<Task>, bool, Strips)| {
        last.as_ptr() == Arc::as_ptr(task) && *is_whole == is_exhaustive
    };
    let ground =
        || if is_exhaustive { Strips::within } else { Strips::pruned }(task, cancel, memory);
    let strips = LATEST.take().filter(is_it).map_or_else(ground, |latest| Ok(latest.2));
    let strips = strips.map_err(|it| {
        stop("grounding", "the task has too many actions to ground in this memory", it)
    })?;
    let chosen = HEURISTICS.iter().find(|(name, _)| *name == request.heuristic);
    let strips = strips.guided_within(chosen.map_or(Heuristic::None, |it| it.1), cancel, memory);
    let strips = strips.map_err(|it| {
        stop("preparing the heuristic", "the heuristic's tables do not fit this memory", it)
    })?;
    request.hold(strips.estimators.table_bytes());
    LATEST.set(Some((Arc::downgrade(task), is_exhaustive, strips.clone())));
    Ok(strips)
}
