//! What the first row of a shard says of the whole comparison.

use serde::{Deserialize, Serialize};

use super::recipe::Recipe;
use super::{Pair, Planned};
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
    pub facts: Vec<(String, String)>,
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
    pub name: String,
    pub line: Option<usize>,
    pub title: Option<String>,
    /// Older shards lack it.
    pub fingerprint: Option<String>,
    /// An index into the plans.
    pub plan: usize,
}

impl Manifest {
    pub fn new(
        recipe: Recipe,
        options: Vec<String>,
        facts: Vec<(String, String)>,
        planned: &[(u64, Planned<'_>)],
        shard: Shard,
        rejections: &[String],
    ) -> Self {
        let (mut plans, mut instances) = (Vec::new(), Vec::new());
        for &(place, (instance, ref configurations)) in planned {
            if planned.len() > MOST_LISTED_BY_ALL && !shard.has(place) {
                continue;
            }
            let pairs: Vec<Pair> = configurations.iter().map(Configuration::names).collect();
            let plan = plans.iter().position(|known| *known == pairs).unwrap_or(plans.len());
            plans.extend((plan == plans.len()).then_some(pairs));
            let Label { name, line, title } = instance.label();
            let fingerprint = Some(instance.identity.clone());
            instances.push(Listed { place, name, line, title, fingerprint, plan });
        }
        let rejections = abridged(rejections.iter().cloned(), MOST_REJECTIONS_LISTED);
        Self {
            version: VERSION,
            recipe,
            options: Some(options),
            facts,
            instance_count: planned.len(),
            plans,
            instances,
            rejections,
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

impl Listed {
    pub fn label(&self) -> Label {
        Label { name: self.name.clone(), line: self.line, title: self.title.clone() }
    }
}
