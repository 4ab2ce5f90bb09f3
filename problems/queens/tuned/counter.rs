//! The tuned counter's units of work.

use statewalk::constraint::{Counter, UnitCounter, Work};
use statewalk::{InputError, StopReason};

use super::super::Queens;
use super::super::board::{Square, is_open, open_rows};
use super::Kernel;
use super::batches::{Batches, Step};
use super::cross::{self, Start};

/// A start with more open rows than this is split, since a checkpoint can save only whole units and
/// the largest is over ten times the mean. Stored checkpoints and shards depend on both numbers.
const MOST_OPEN_ROWS: usize = 16;
const MOST_SPLIT_ROWS: usize = 4;

/// The fast counter, for up to 32 queens.
///
/// ```
/// use statewalk::constraint::Count;
/// use statewalk::problems::queens::{Kernel, Queens, TunedCounter};
///
/// let counter = TunedCounter::new(&Queens::new(12)?, Kernel::auto())?;
/// assert_eq!(Count::new().run(&counter)?.solutions, 14_200);
/// assert_eq!(Count::new().run(&counter.fundamental()?)?.solutions, 1_787);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct TunedCounter {
    n: usize,
    step: Step,
    starts: Vec<Start>,
    /// A unit is a start and a column for each of its first few open rows.
    split_rows: usize,
    has_placed: bool,
    is_fundamental: bool,
}

impl TunedCounter {
    /// The most queens that the kernels' 32-bit lanes hold.
    pub const MOST: usize = 32;

    /// Counts every solution. Queens placed in advance break the symmetry, which costs eight times the nodes.
    pub fn new(queens: &Queens, kernel: Kernel) -> Result<Self, InputError> {
        Self::with_step(queens, kernel, kernel.step())
    }

    /// `step` is the kernel's, if this CPU has it.
    fn with_step(queens: &Queens, kernel: Kernel, step: Option<Step>) -> Result<Self, InputError> {
        let (n, has_placed) = (queens.n, !queens.placed.is_empty());
        Self::check_size(n, kernel)?;
        let Some(step) = step else {
            return Err(InputError::new(format!(
                "this CPU cannot run the {} kernel",
                kernel.name()
            )));
        };
        let (starts, split_rows) = if has_placed || n < cross::SMALLEST {
            // The only start stands for itself alone, and is split further to keep threads busy.
            let only = Start { queens: queens.placed.clone(), symmetries: 8 };
            (vec![only], (n - queens.placed.len()).saturating_sub(10).min(4))
        } else {
            (cross::starts(n), (n - 4).saturating_sub(MOST_OPEN_ROWS).min(MOST_SPLIT_ROWS))
        };
        Ok(Self { n, step, starts, split_rows, has_placed, is_fundamental: false })
    }

    /// Counts solutions that are turns or reflections of each other as one.
    pub fn fundamental(self) -> Result<Self, InputError> {
        if self.has_placed {
            return Err(InputError::new(
                "placed queens break the board's symmetry, so there are no fundamental solutions to count",
            ));
        }
        Ok(Self { is_fundamental: true, ..self })
    }

    pub(in super::super) fn check_size(n: usize, kernel: Kernel) -> Result<(), InputError> {
        if n > Self::MOST {
            let (name, most) = (kernel.name(), Self::MOST);
            return Err(InputError::new(format!(
                "{n} queens are too many for the {name} kernel: its limit is {most}"
            )));
        }
        Ok(())
    }

    fn parts(&self) -> u64 {
        (self.n as u64).pow(self.split_rows as u32)
    }

    /// The start's queens and those that `part` adds, unless they attack each other.
    fn queens_of(&self, start: &Start, mut part: usize) -> Option<Vec<Square>> {
        let mut queens = start.queens.clone();
        for row in open_rows(self.n, &start.queens).take(self.split_rows) {
            if !is_open(self.n, &queens, (row, part % self.n)) {
                return None;
            }
            queens.push((row, part % self.n));
            part /= self.n;
        }
        Some(queens)
    }

    fn count_unit(
        &self,
        unit: u64,
        batches: &mut Batches,
        work: &mut Work<'_>,
    ) -> Result<(), StopReason> {
        let (start, part) =
            (&self.starts[(unit / self.parts()) as usize], (unit % self.parts()) as usize);
        if self.is_fundamental && start.symmetries > 1 && self.n >= cross::SMALLEST {
            return if part == 0 { self.count_classes(start, batches, work) } else { Ok(()) };
        }
        let Some(queens) = self.queens_of(start, part) else { return Ok(()) };
        let weight = if self.is_fundamental { 1 } else { 8 / start.symmetries };
        work.expand(1)?;
        batches.count(&queens, self.step, |nodes, solutions| {
            work.found(weight * solutions)?;
            work.expand(nodes)
        })
    }

    /// Burnside's lemma, for a start that some turns leave as it is: the classes among its solutions
    /// number the mean of those that each such turn fixes. No reflection fixes two queens or more.
    fn count_classes(
        &self,
        start: &Start,
        batches: &mut Batches,
        work: &mut Work<'_>,
    ) -> Result<(), StopReason> {
        let mut fixed = 0;
        batches.count(&start.queens, self.step, |nodes, solutions| {
            fixed += solutions;
            work.expand(nodes)
        })?;
        let queens = &mut start.queens.clone();
        let mut fixed_by = |quarters| cross::count_symmetric(self.n, queens, quarters, work);
        fixed += fixed_by(2)?;
        if start.symmetries == 4 {
            fixed += 2 * fixed_by(1)?;
        }
        work.found(fixed / start.symmetries)
    }
}

impl Counter for TunedCounter {
    fn split(&self) -> String {
        "middle-cross-1".to_owned()
    }

    fn units(&self) -> u64 {
        self.starts.len() as u64 * self.parts()
    }

    fn worker(&self) -> UnitCounter<'_> {
        let mut batches = Batches::new(self.n);
        Box::new(move |unit, work| {
            if unit < self.units() { self.count_unit(unit, &mut batches, work) } else { Ok(()) }
        })
    }
}

#[cfg(test)]
mod tests {
    use statewalk::constraint::Count;

    use super::{Kernel, Queens, TunedCounter};

    #[test]
    fn a_kernel_that_the_cpu_lacks_is_refused_by_name() {
        for kernel in [Kernel::Avx2, Kernel::Avx512] {
            let error =
                TunedCounter::with_step(&Queens::new(8).unwrap(), kernel, None).unwrap_err();
            assert_eq!(error.message, format!("this CPU cannot run the {} kernel", kernel.name()));
        }
    }

    /// The boards that need splitting are too large to count in a test.
    #[test]
    fn splitting_the_starts_changes_no_count() {
        let count = |counter: &TunedCounter| Count::new().run(counter).unwrap().solutions;
        for n in [9, 12, 13] {
            let all = TunedCounter::new(&Queens::new(n).unwrap(), Kernel::auto()).unwrap();
            for whole in [all.clone().fundamental().unwrap(), all] {
                for split_rows in 1..=2 {
                    let split = TunedCounter { split_rows, ..whole.clone() };
                    assert_eq!(count(&split), count(&whole), "n = {n}, {split_rows} rows");
                }
            }
        }
    }
}
