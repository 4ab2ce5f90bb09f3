//! The memory of a table.

use std::ops::{Deref, DerefMut};

/// A table's bytes. Look-ups are scattered, and with small pages much of their time goes on finding
/// the page, so on Linux, with the feature `files`, they are in huge ones.
#[derive(Debug)]
pub struct Entries(
    #[cfg(all(feature = "files", target_os = "linux"))] memmap2::MmapMut,
    #[cfg(not(all(feature = "files", target_os = "linux")))] Vec<u8>,
);

impl Entries {
    /// This many zeros, unless the machine refuses the memory.
    pub fn zeroed(len: usize) -> Option<Self> {
        #[cfg(all(feature = "files", target_os = "linux"))]
        let bytes =
            memmap2::MmapMut::map_anon(len).inspect(|it| _ = it.advise(memmap2::Advice::HugePage));
        #[cfg(not(all(feature = "files", target_os = "linux")))]
        let bytes = Vec::<u8>::new().try_reserve_exact(len).map(|()| vec![0; len]);
        bytes.ok().map(Self)
    }
}

impl Deref for Entries {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for Entries {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
