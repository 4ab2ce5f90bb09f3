//! The choice of kernel, made at run time.

use super::batches::{Level, Rows};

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

/// Places one queen on each node of `level` from `first` on. Nodes with squares left stay, and
/// children that can go on are added to `next`.
pub(super) type Step = fn(level: &mut Level, first: usize, next: &mut Level, rows: &Rows);

impl Kernel {
    /// The fastest kernel that this CPU has, of those that have passed the tests on real hardware.
    /// `Avx512` has not, so it runs only when it is named.
    pub fn auto() -> Self {
        if Self::Avx2.is_available() { Self::Avx2 } else { Self::Portable }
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
