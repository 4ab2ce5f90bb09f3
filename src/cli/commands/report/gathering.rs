//! Which instance each saved row is of.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::is_separator;

use super::saved::SavedRow;
use crate::StopReason;
use crate::cli::commands::experiment::manifest::{Listed, Manifest};
use crate::cli::commands::experiment::recipe::Recipe;
use crate::cli::commands::experiment::{Experiment, Pair, index_or_add};
use crate::lab::wording::{configuration_name, counted};
use crate::lab::{Label, Run, Status};

pub(crate) struct Gathering {
    pub experiment: Experiment,
    /// An instance is known by its name, its line and its fingerprint.
    indices: HashMap<(String, Option<usize>, String), usize>,
    /// The instances with each line and each name, less any folders in that.
    namesakes: HashMap<(String, Option<usize>), Vec<usize>>,
    /// The runs that the shards' first rows list.
    planned: HashSet<(usize, Pair)>,
}

impl Gathering {
    pub fn new(experiment: Experiment) -> Self {
        let (indices, namesakes, planned) = Default::default();
        Self { experiment, indices, namesakes, planned }
    }

    fn namesakes(&mut self, label: &Label) -> &mut Vec<usize> {
        let name = label.name.rsplit(is_separator).next().unwrap_or_default();
        self.namesakes.entry((name.to_owned(), label.line)).or_default()
    }

    fn add(&mut self, label: &Label, fingerprint: Option<&str>) -> usize {
        let index = self.experiment.add_instance(label.clone(), fingerprint.map(str::to_owned));
        self.namesakes(label).push(index);
        index
    }

    /// The instance that gets this run. Another path to the same file gives the same instance,
    /// unless that has the run already, as when one command is given two copies.
    fn instance(&mut self, label: &Label, fingerprint: &str, names: Option<&Pair>) -> usize {
        let key = (label.name.clone(), label.line, fingerprint.to_owned());
        if let Some(&index) = self.indices.get(&key) {
            return index;
        }
        let same = self.namesakes(label).clone().into_iter().find(|&index| {
            let known = &self.experiment.instances[index];
            known.fingerprint.as_deref() == Some(fingerprint)
                && !names.is_some_and(|names| known.plans(names))
        });
        let index = same.unwrap_or_else(|| self.add(label, Some(fingerprint)));
        self.indices.insert(key, index);
        index
    }

    /// Rows with no fingerprint join the instance of their name, if just one can be theirs. It
    /// cannot if it has finished one of their runs with other counts.
    fn instance_by_counts(&mut self, rows: &[SavedRow]) -> usize {
        let label = rows[0].run.label();
        let mut candidates = self.namesakes(&label).clone();
        candidates.retain(|&index| {
            let known = &self.experiment.instances[index];
            let is_refuted = |row: &SavedRow| {
                known.run(&row.names()).is_some_and(|run| {
                    ![run.status, row.run.status].contains(&Status::Stopped)
                        && differ(run, &row.run)
                })
            };
            known.label.name == label.name && !rows.iter().any(is_refuted)
        });
        match candidates[..] {
            [only] => only,
            _ => self.add(&label, None),
        }
    }

    /// Takes in what the shards say should have been run, and how.
    pub fn plan<'a>(&mut self, manifests: impl Iterator<Item = &'a Manifest>) {
        let mut listed: Vec<(&Listed, &Manifest)> = Vec::new();
        let mut rejections = Vec::new();
        for manifest in manifests {
            listed.extend(manifest.instances.iter().map(|listed| (listed, manifest)));
            add_new(&mut self.experiment.facts, &manifest.facts);
            add_recipe(&mut self.experiment.recipes, &manifest.recipe);
            add_new(&mut rejections, &manifest.rejections);
        }
        listed.sort_by_key(|(listed, _)| listed.place);
        for (listed, manifest) in listed {
            let plan = &manifest.plans[listed.plan];
            let fingerprint = listed.fingerprint.as_deref().unwrap_or_default();
            let instance = self.instance(&listed.label, fingerprint, plan.first());
            for names in plan {
                self.experiment.plan(instance, names.clone());
                self.planned.insert((instance, names.clone()));
            }
        }
        self.experiment.warn_of_rejections(rejections);
        match &self.experiment.recipes[..] {
            [] => self.experiment.facts.push((
                "runs".to_owned(),
                "their command is not known: only rows saved with --shard, such as --shard 0/1, carry it".to_owned(),
            )),
            [only] => self.experiment.facts.insert(0, ("comparison".to_owned(), only.command())),
            several => {
                let commands = several.iter().map(Recipe::describe).collect();
                self.experiment.warn("These rows come from different commands or inputs", commands);
            }
        }
    }

    /// Takes in the rows. Of a run that comes again, the first counts. Returns whether a shard has
    /// rows that nothing lists, so that there is no telling what else it had.
    pub fn fill(&mut self, mut rows: Vec<SavedRow>) -> bool {
        // Rows with no fingerprint come last, when it is known which instances could be theirs.
        rows.sort_by_key(|row| row.fingerprint.is_none());
        let (mut origins, mut repeats, mut unlisted) =
            (HashMap::new(), Vec::new(), BTreeSet::new());
        let mut rest = &rows[..];
        while let Some(first) = rest.first() {
            let group = rest.split_off(..rows_of_one_instance(rest)).unwrap_or_default();
            let instance = match &first.fingerprint {
                Some(known) => self.instance(&first.run.label(), known, Some(&first.names())),
                None => self.instance_by_counts(group),
            };
            for row in group {
                let key = (instance, row.names());
                if let Some(shard) = row.shard.filter(|_| !self.planned.contains(&key)) {
                    unlisted.insert(format!("{shard} in {}", row.file));
                }
                match self.experiment.plan(instance, row.names()) {
                    // A run that Ctrl-C cut short says nothing about its strategy.
                    _ if row.run.reason == Some(StopReason::Cancelled.to_string()) => {}
                    Some(run) => repeats.push(format!(
                        "{} on {}: {} and {}{}",
                        configuration_name(&run.strategy, &run.heuristic),
                        run.label(),
                        origins[&key],
                        row.origin(),
                        if differ(run, &row.run) { ", which differ" } else { "" }
                    )),
                    result => {
                        *result = Some(row.run.clone());
                        origins.insert(key, row.origin());
                    }
                }
            }
        }
        let runs = counted(repeats.len(), "run");
        let heading = format!("{runs} repeated, and only the first of each counts");
        self.experiment.warn(&heading, repeats);
        let has_lost_plans = !unlisted.is_empty();
        let heading = "These shards have lost their first row, which lists their runs";
        self.experiment.warn(heading, Vec::from_iter(unlisted));
        has_lost_plans
    }
}

/// How many of the first rows `compare` could have written for one instance.
fn rows_of_one_instance(rows: &[SavedRow]) -> usize {
    let (first, mut seen) = (&rows[0], HashSet::new());
    let belongs = |row: &&SavedRow| {
        (&row.file, &row.fingerprint) == (&first.file, &first.fingerprint)
            && (&row.run.instance, row.run.line) == (&first.run.instance, first.run.line)
            && seen.insert(row.names())
    };
    rows.iter().take_while(belongs).count()
}

fn differ(one: &Run, other: &Run) -> bool {
    let counts = |run: &Run| (run.status, run.cost, run.stats.generated);
    counts(one) != counts(other)
}

fn add_new<T: Clone + PartialEq>(known: &mut Vec<T>, items: &[T]) {
    for item in items {
        index_or_add(known, item.clone());
    }
}

/// Any one shard may hold the inputs.
fn add_recipe(recipes: &mut Vec<Recipe>, recipe: &Recipe) {
    let description = recipe.describe();
    match recipes.iter_mut().find(|known| known.describe() == description) {
        Some(known) => {
            for (known, source) in known.inputs.iter_mut().zip(&recipe.inputs) {
                known.text = known.text.take().or_else(|| source.text.clone());
            }
        }
        None => recipes.push(recipe.clone()),
    }
}
