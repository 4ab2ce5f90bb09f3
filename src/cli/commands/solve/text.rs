//! What `solve` writes for people.

use crate::job::{About, Instance};
use crate::lab::wording::{configuration_name, duration, grouped, memory};
use crate::lab::{Number, Run, Status};

pub(super) fn describe(about: &About, run: &Run, instance: &Instance) -> String {
    let mut lines = vec![format!("{} {}", about.name, run.instance)];
    let title = run.title.as_ref().filter(|&title| *title != run.instance);
    lines.extend(title.map(|title| format!("title: {title}")));
    lines.extend(instance.detail.clone());
    let stages = Vec::from_iter(run.stages.iter().map(ToString::to_string));
    lines.extend((!stages.is_empty()).then(|| format!("auto: {}", stages.join(", then "))));
    let why = run.reason.as_ref().map_or(String::new(), |why| format!(": {why}"));
    let name = configuration_name(&run.strategy, &run.heuristic);
    lines.push(format!("{name}: {}{why}", run.status));
    let bound = run.lower_bound.filter(|bound| bound.to_f64() > 0.0);
    match (run.cost, bound) {
        _ if about.is_constraint => {}
        (Some(cost), _) => {
            let claim = match (run.optimal, run.heuristic.as_str(), bound) {
                (true, "none", _) => "optimal".to_owned(),
                (true, name, _) => format!("optimal, if {name} is admissible"),
                (_, _, None) => "not guaranteed optimal".to_owned(),
                (_, _, Some(it)) => format!("not guaranteed optimal; the optimum is at least {it}"),
            };
            lines.push(format!("cost: {cost} ({claim})"));
        }
        (None, bound) => lines.extend(bound.map(|it| format!("any solution costs at least {it}"))),
    }
    match run.objective.unwrap_or_default() {
        (Some(value), _) if run.optimal => lines.push(format!("objective: {value} (optimal)")),
        (Some(value), Some(bound)) => {
            lines.push(format!("objective: {value} (none is better than {bound})"))
        }
        (None, Some(bound)) => lines.push(format!("no objective is better than {bound}")),
        (Some(value), None) => lines.push(format!("objective: {value} (not guaranteed optimal)")),
        (None, None) => {}
    }
    if let Some(actions) = run.actions.as_ref().filter(|_| !about.is_constraint) {
        let actions = if run.steps == 0 { "none".to_owned() } else { actions.to_string() };
        lines.push(format!("actions: {actions}"));
    }
    lines.extend(run.end.iter().map(|end| format!("end: {end}")));
    let stats = run.stats;
    let [expanded, generated, duplicates, reopened, peak] =
        [stats.expanded, stats.generated, stats.duplicates, stats.reopened, stats.peak_frontier]
            .map(grouped);
    let (bytes, time) = (memory(stats.bytes), duration(stats.elapsed.as_secs_f64()));
    let dominated = match stats.dominated {
        0 => String::new(),
        nodes => format!(" dominated {},", grouped(nodes)),
    };
    lines.push(format!(
        "expanded {expanded}, generated {generated}, duplicates {duplicates},{dominated} reopened {reopened}, \
         peak frontier {peak}, {bytes}, {time}"
    ));
    lines.extend(run.drawing.iter().map(|drawing| format!("\n{drawing}")));
    lines.join("\n")
}

/// A line of a list of solutions.
pub(super) fn one_of_many(about: &About, run: &Run, shows_cost: bool) -> String {
    let cost = run.cost.filter(|_| shows_cost).map(|cost| format!("cost {cost}: "));
    let solution = match about.is_constraint {
        true => run.end.clone(),
        false => run.actions.as_ref().map(ToString::to_string),
    };
    let drawing = run.drawing.as_ref().map(|drawing| format!("\n{drawing}\n"));
    [cost, solution, drawing].into_iter().flatten().collect()
}

#[derive(Default)]
pub(crate) struct Totals {
    solved: u64,
    optimal: u64,
    unsolvable: u64,
    stopped: u64,
    cost: f64,
    generated: u64,
    seconds: f64,
}

impl Totals {
    pub fn add(&mut self, run: &Run) {
        match run.status {
            Status::Solved => {
                self.solved += 1;
                self.optimal += u64::from(run.optimal);
                self.cost += run.figure().map_or(0.0, Number::to_f64);
            }
            Status::Unsolvable => self.unsolvable += 1,
            Status::Stopped => self.stopped += 1,
        }
        self.generated += run.stats.generated;
        self.seconds += run.stats.elapsed.as_secs_f64();
    }

    pub fn describe(&self, instances: usize, about: &About) -> String {
        let Self { solved, optimal, unsolvable, stopped, .. } = self;
        let what = if about.has_rewards { "objective" } else { "cost" };
        let quality = match about.is_constraint {
            true => String::new(),
            false => format!(" ({optimal} optimal, total {what} {})", Number::Real(self.cost)),
        };
        let (generated, time) = (grouped(self.generated), duration(self.seconds));
        format!(
            "{instances} instances: {solved} solved{quality}, {unsolvable} unsolvable, {stopped} stopped; \
             generated {generated} in {time} of search"
        )
    }
}
