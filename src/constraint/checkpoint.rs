//! A count's progress in a file: one JSON object with a version, a job and a checksum.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::schedule::Progress;
use super::{CountError, Counter, Shard};
use crate::clock::Instant;
use crate::write_whole;

const FORMAT: &str = "statewalk-checkpoint";
const VERSION: u32 = 1;
const SAVE_PERIOD: Duration = Duration::from_secs(1);
/// Far more than any checkpoint holds, so a huge foreign file is refused unread.
const MOST_BYTES: u64 = 1 << 20;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Saved {
    format: String,
    version: u32,
    job: String,
    split: String,
    units: u64,
    shard: String,
    next: u64,
    unfinished: Vec<u64>,
    solutions: u128,
    /// CRC-32 of this object as compact JSON, with this field 0.
    checksum: u32,
}

impl Saved {
    fn checksum(&self) -> u32 {
        let unsigned = Self { checksum: 0, ..self.clone() };
        crc32fast::hash(&serde_json::to_vec(&unsigned).unwrap_or_default())
    }

    fn describe_job(&self) -> String {
        format!("`{}`, shard {}, split {} into {}", self.job, self.shard, self.split, self.units)
    }
}

pub(super) struct Checkpoint {
    path: PathBuf,
    /// This job with no progress.
    blank: Saved,
    /// When it was last saved, or why it could not be.
    last_save: Mutex<Result<Instant, String>>,
}

impl Checkpoint {
    /// Reads the file, or creates it, so that a path that cannot be written fails at once.
    pub fn open(
        path: &Path,
        job: &str,
        counter: &dyn Counter,
        shard: Shard,
        turns: u64,
    ) -> Result<(Self, Progress), CountError> {
        let blank = Saved {
            format: FORMAT.to_owned(),
            version: VERSION,
            job: job.to_owned(),
            split: counter.split(),
            units: counter.units(),
            shard: shard.to_string(),
            ..Saved::default()
        };
        let checkpoint =
            Self { path: path.to_owned(), blank, last_save: Ok(Instant::now()).into() };
        let progress = checkpoint.read_or_create(turns).map_err(|cause| checkpoint.error(cause))?;
        Ok((checkpoint, progress))
    }

    fn read_or_create(&self, turns: u64) -> Result<Progress, String> {
        let (mut bytes, none) = (Vec::new(), Progress::default());
        match File::open(&self.path).and_then(|it| it.take(MOST_BYTES).read_to_end(&mut bytes)) {
            Ok(_) => self.parse(&bytes, turns),
            Err(error) if error.kind() == ErrorKind::NotFound => self.save(&none).map(|_| none),
            Err(error) => Err(format!("cannot be read: {error}")),
        }
    }

    fn error(&self, cause: String) -> CountError {
        CountError::Checkpoint { path: self.path.clone(), cause }
    }

    fn parse(&self, bytes: &[u8], turns: u64) -> Result<Progress, String> {
        let damaged = || "it is damaged, or is no checkpoint; delete it to start again".to_owned();
        let Header { format, version } = serde_json::from_slice(bytes).map_err(|_| damaged())?;
        if format != FORMAT {
            return Err(damaged());
        } else if version != VERSION {
            return Err(format!(
                "it has format version {version}, and this release reads version {VERSION}"
            ));
        }
        let saved: Saved = serde_json::from_slice(bytes).map_err(|_| damaged())?;
        let (theirs, ours) = (saved.describe_job(), self.blank.describe_job());
        let is_ordered = saved.unfinished.iter().chain([&saved.next]).is_sorted_by(|a, b| a < b);
        if saved.checksum != saved.checksum() {
            return Err(damaged());
        } else if theirs != ours {
            return Err(format!("it belongs to another job: {theirs}, not {ours}"));
        } else if saved.next > turns || !is_ordered {
            return Err(damaged());
        }
        Ok(Progress { next: saved.next, unfinished: saved.unfinished, solutions: saved.solutions })
    }

    fn save(&self, progress: &Progress) -> Result<Instant, String> {
        let Progress { next, unfinished, solutions } = progress.clone();
        let mut saved = Saved { next, unfinished, solutions, ..self.blank.clone() };
        saved.checksum = saved.checksum();
        let json = serde_json::to_vec(&saved).map_err(std::io::Error::from);
        json.and_then(|json| write_whole(&self.path, &[&json, b"\n"]))
            .map_err(|error| format!("cannot be written: {error}"))?;
        Ok(Instant::now())
    }

    /// Saves unless that was done lately, or another thread is doing it. False if it failed.
    pub fn save_if_due(&self, progress: impl FnOnce() -> Progress) -> bool {
        let Ok(mut last_save) = self.last_save.try_lock() else { return true };
        if last_save.as_ref().is_ok_and(|last| last.elapsed() >= SAVE_PERIOD) {
            *last_save = self.save(&progress());
        }
        last_save.is_ok()
    }

    /// Saves for the last time, and reports any failure to save.
    pub fn close(&self, progress: &Progress) -> Result<(), CountError> {
        let earlier = self.last_save.lock().unwrap_or_else(PoisonError::into_inner).clone();
        self.save(progress).and(earlier).map(drop).map_err(|cause| self.error(cause))
    }
}
