//! What the first row of a shard says of the whole comparison.

use serde::{Deserialize, Serialize};

use super::recipe::Recipe;
use super::{Facts, Pair, Planned, index_or_add};
use crate::constraint::Shard;
use crate::job::Configuration;
use crate::lab::Label;
use crate::lab::wording::abridged;

pub(crate) const VERSION: u64 = 1;
/// Of a larger comparison, a shard lists only its own instances.
const MOST_LISTED_BY_ALL: usize = 10_000;
const MOST_REJECTIONS_LISTED: usize = 200;

pub(crate) type Subject = (Vec<u32>, Vec<String>);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub version: u64,
    /// The whole comparison, with no `--shard`.
    pub recipe: Recipe,
    /// The problem's own options, less those that name files. Older shards lack them.
    pub options: Option<Vec<String>>,
    pub facts: Facts,
    /// The good instances of all shards.
    pub instance_count: usize,
    /// Each list of runs that some instance gets.
    pub plans: Vec<Vec<Pair>>,
    pub instances: Vec<Listed>,
    /// Where the bad instances are, and with `--with-inputs` why they were not run.
    pub rejections: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Listed {
    /// Its place in the input, from 0, which decides its shard.
    pub place: u64,
    #[serde(flatten)]
    pub label: Label,
    /// Older shards lack it.
    pub fingerprint: Option<String>,
    /// An index into the plans.
    pub plan: usize,
}

impl Manifest {
    /// One that lists no instance yet.
    pub fn new(recipe: Recipe, options: Vec<String>, facts: Facts, rejections: &[String]) -> Self {
        let rejections = abridged(rejections.iter().cloned(), MOST_REJECTIONS_LISTED);
        let (options, (instance_count, plans, instances)) = (Some(options), Default::default());
        Self {
            version: VERSION,
            recipe,
            options,
            facts,
            instance_count,
            plans,
            instances,
            rejections,
        }
    }

    /// Lists the good instances, each with its place in the input.
    pub fn list(&mut self, planned: &[(u64, Planned<'_>)], shard: Shard) {
        self.instance_count = planned.len();
        for &(place, (instance, ref configurations)) in planned {
            if planned.len() <= MOST_LISTED_BY_ALL || shard.has(place) {
                let pairs = configurations.iter().map(Configuration::names).collect();
                let (label, fingerprint) = (instance.label(), Some(instance.identity.clone()));
                let plan = index_or_add(&mut self.plans, pairs);
                self.instances.push(Listed { place, label, fingerprint, plan });
            }
        }
    }

    /// The inputs' checksums and the problem's options, which together fix the instances.
    pub fn subject(&self) -> Subject {
        let mut checksums = Vec::from_iter(self.recipe.inputs.iter().map(|source| source.crc32));
        checksums.sort_unstable();
        (checksums, self.options.clone().unwrap_or_default())
    }
}

/// Leaves only each rejection's file and line. Its cause may quote a column that is otherwise ignored.
pub(crate) fn withhold_causes(rejections: &mut [String]) {
    for rejection in rejections {
        let is_place = |&(index, part): &(usize, &str)| {
            let number = part.strip_prefix("line ").map(str::parse::<usize>);
            index == 0 || matches!(number, Some(Ok(_)))
        };
        let place = rejection.split(": ").enumerate().take_while(is_place);
        *rejection = Vec::from_iter(place.map(|(_, part)| part)).join(": ");
    }
}
