//! The instances solved in each folder, as planning papers count them for each domain.

use std::collections::BTreeMap;

use super::cell::Cell;
use super::{Ending, InstanceRuns, Summary};
use crate::lab::wording::configuration_name;

pub(crate) const BY_FOLDER: &str = "Solved in each folder";

impl Summary {
    /// A header, a row for each folder, and one for them all. `None` unless the instances have several folders.
    pub(crate) fn by_folder(&self) -> Option<(Vec<String>, Vec<Vec<Cell>>)> {
        let mut folders = BTreeMap::<&str, Vec<&InstanceRuns>>::new();
        for instance in &self.instances {
            folders
                .entry(instance.label.folder.as_deref().unwrap_or("."))
                .or_default()
                .push(instance);
        }
        if folders.len() < 2 {
            return None;
        }
        let row = |name: &str, instances: &[&InstanceRuns]| {
            let solved = |it| {
                instances.iter().filter(|instance| instance.ending(it) == Ending::Solved).count()
            };
            let counts =
                [instances.len()].into_iter().chain((0..self.configurations.len()).map(solved));
            [Cell::words(name)]
                .into_iter()
                .chain(counts.map(|count| Cell::count(Some(count as f64))))
                .collect()
        };
        let mut rows =
            Vec::from_iter(folders.iter().map(|(folder, instances)| row(folder, instances)));
        rows.push(row("all", &Vec::from_iter(&self.instances)));
        let names = self.configurations.iter().map(|it| configuration_name(&it.0, &it.1));
        Some((["folder", "instances"].map(String::from).into_iter().chain(names).collect(), rows))
    }
}
