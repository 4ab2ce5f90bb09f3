//! The tuned counter.
//!
//! Plain recursion mispredicts a branch at nearly every node, and visits each solution's seven
//! mirror images too. `cross` removes the symmetry before the search begins. `batches` then runs the
//! search on hundreds of nodes at a time with no branch, in one of three kernels.

#[cfg(target_arch = "x86_64")]
#[macro_use]
mod vector;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod batches;
mod counter;
mod cross;
mod kernel;
mod portable;

pub use counter::TunedCounter;
pub use kernel::Kernel;
