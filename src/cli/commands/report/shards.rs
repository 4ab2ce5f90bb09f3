//! Whether shards belong together, and which are missing.

use std::collections::BTreeSet;

use super::saved::SavedRow;
use crate::cli::commands::experiment::manifest::Manifest;
use crate::constraint::Shard;
use crate::job::{Failure, refuse};

const MOST_SHARDS_NAMED: usize = 1_000;

/// A shard's first row.
struct Part {
    shard: Shard,
    manifest: Manifest,
    origin: String,
}

pub(crate) struct Shards(Vec<Part>);

impl Shards {
    pub fn taken_from(rows: &mut [SavedRow]) -> Self {
        let part = |row: &mut SavedRow| {
            let manifest = row.manifest.take()?;
            Some(Part { shard: row.shard.unwrap_or(Shard::WHOLE), manifest, origin: row.origin() })
        };
        Self(rows.iter_mut().filter_map(part).collect())
    }

    pub fn manifests(&self) -> impl Iterator<Item = &Manifest> {
        self.0.iter().map(|part| &part.manifest)
    }

    fn grouped_by<K: PartialEq>(&self, key: fn(&Manifest) -> K) -> Vec<(K, Vec<&Part>)> {
        let mut groups: Vec<(K, Vec<&Part>)> = Vec::new();
        for part in &self.0 {
            let key = key(&part.manifest);
            match groups.iter_mut().find(|group| group.0 == key) {
                Some(group) => group.1.push(part),
                None => groups.push((key, vec![part])),
            }
        }
        groups
    }

    fn comparisons(&self) -> impl Iterator<Item = Vec<&Part>> {
        self.grouped_by(|manifest| manifest.recipe.describe()).into_iter().map(|group| group.1)
    }

    /// Refuses a shard that stands in the place of a missing one, but is of other instances. Whole
    /// comparisons may differ, and one of other files may simply have lost a shard.
    pub fn refuse_mismatch(&self) -> Result<(), Failure> {
        let subjects = self.grouped_by(Manifest::subject);
        let lacks = Vec::from_iter(subjects.iter().map(|(_, parts)| lacked(parts)));
        for ((subject, parts), lacked) in subjects.iter().zip(&lacks) {
            for ((other_subject, others), lacked_by_others) in subjects.iter().zip(&lacks) {
                let is_mutual = || parts.iter().any(|part| lacked_by_others.contains(&part.shard));
                if let Some(other) = others.iter().find(|other| lacked.contains(&other.shard))
                    && (subject.0 == other_subject.0 || is_mutual())
                {
                    let describe = |Part { shard, manifest, origin }: &Part| {
                        format!("\n  {shard} ({origin}) is of {}", manifest.recipe.describe())
                    };
                    return refuse(format!(
                        "these shards are mismatched: their inputs or the problem's options differ{}{}",
                        describe(parts[0]),
                        describe(other)
                    ));
                }
            }
        }
        Ok(())
    }

    /// Whether some instances are in no shard's list, as when a large comparison lacks a shard.
    pub fn have_unlisted_instances(&self) -> bool {
        self.grouped_by(Manifest::subject).iter().any(|(_, parts)| {
            let listed = parts.iter().flat_map(|part| &part.manifest.instances);
            let places = BTreeSet::from_iter(listed.map(|listed| listed.place));
            places.len() < parts[0].manifest.instance_count
        })
    }

    pub fn missing(&self) -> Vec<String> {
        self.comparisons().flat_map(|parts| lacked(&parts)).map(|it| it.to_string()).collect()
    }
}

/// The shards that are not among these, although they have instances or might have.
fn lacked(parts: &[&Part]) -> Vec<Shard> {
    let (count, manifest) = (parts[0].shard.count(), &parts[0].manifest);
    let wanted: BTreeSet<u64> = match manifest.instances.len() == manifest.instance_count {
        true => manifest.instances.iter().map(|listed| listed.place % count).collect(),
        false => (0..count).take(parts.len() + MOST_SHARDS_NAMED).collect(),
    };
    let wanted = wanted.into_iter().flat_map(|index| Shard::new(index, count));
    wanted.filter(|&shard| parts.iter().all(|part| part.shard != shard)).collect()
}
