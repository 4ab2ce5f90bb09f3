//! The choice of kernel, made at run time.

use std::sync::LazyLock;

use statewalk::StopReason;

use super::super::board::Square;
use super::batches::{Batches, Step};

/// Boards that take about 0.2 ms in all. They have short batches, full ones, and rows left out.
const TRIAL_BOARDS: [(usize, &[Square]); 3] = [(6, &[]), (10, &[]), (12, &[(2, 7), (6, 0)])];

/// An inner loop of the [`TunedCounter`](super::TunedCounter). All give the same counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// Safe code for any CPU.
    Portable,
    /// Eight nodes at a time.
    Avx2,
    /// Sixteen nodes at a time.
    Avx512,
}

impl Kernel {
    /// The fastest kernel that this CPU has. `Avx512` must first agree with `Portable` on a few small
    /// boards, which is tried once.
    pub fn auto() -> Self {
        static CHOSEN: LazyLock<Kernel> = LazyLock::new(|| Kernel::choose(Kernel::Avx512.step()));
        *CHOSEN
    }

    fn choose(avx512: Option<Step>) -> Self {
        match avx512 {
            Some(step) if agrees_with_portable(step) => Self::Avx512,
            _ if Self::Avx2.is_available() => Self::Avx2,
            _ => Self::Portable,
        }
    }

    /// Whether this CPU can run the kernel.
    pub fn is_available(self) -> bool {
        self.step().is_some()
    }

    /// The kernel's name as a counting method.
    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        }
    }

    pub(super) fn step(self) -> Option<Step> {
        match self {
            Self::Portable => Some(super::portable::step),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => super::avx2::detect(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => super::avx512::detect(),
            #[cfg(not(target_arch = "x86_64"))]
            _ => None,
        }
    }
}

/// Compares the nodes and solutions of every step, so that a kernel that would never end fails too.
fn agrees_with_portable(step: Step) -> bool {
    TRIAL_BOARDS.into_iter().all(|(n, queens)| {
        let (mut batches, mut expected) = (Batches::new(n), Vec::new());
        let _ = batches.count(queens, super::portable::step, |nodes, solutions| {
            expected.push((nodes, solutions));
            Ok(())
        });
        let mut expected = expected.into_iter();
        let compared = batches.count(queens, step, |nodes, solutions| {
            (expected.next() == Some((nodes, solutions))).then_some(()).ok_or(StopReason::Failed)
        });
        compared.is_ok() && expected.next().is_none()
    })
}

#[cfg(test)]
mod tests {
    use super::super::batches::BATCH;
    use super::super::portable;
    use super::{Kernel, Step};

    #[test]
    fn a_kernel_that_agrees_with_the_portable_one_is_chosen() {
        assert_eq!(Kernel::choose(Some(portable::step)), Kernel::Avx512);
    }

    #[test]
    fn a_wrong_kernel_is_passed_over() {
        let loses_a_child_of_full_batches: Step = |level, first, next, rows| {
            let is_full = level.len - first == BATCH;
            portable::step(level, first, next, rows);
            next.len = next.len.saturating_sub(usize::from(is_full));
        };
        let ignores_rows_left_out: Step = |level, first, next, rows| {
            let mut rows = *rows;
            rows.distance[0] = 1;
            portable::step(level, first, next, &rows);
        };
        let never_ends: Step = |_, _, _, _| {};
        for wrong in [loses_a_child_of_full_batches, ignores_rows_left_out, never_ends] {
            assert_eq!(Kernel::choose(Some(wrong)), Kernel::choose(None));
        }
        assert_ne!(Kernel::choose(None), Kernel::Avx512);
    }
}
