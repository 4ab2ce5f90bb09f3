//! The memory of a table.

use std::ops::{Deref, DerefMut};

/// A table's bytes. Look-ups are scattered, and with small pages much of their time goes on finding
/// the page, so with the feature `files` they are in huge ones where that can be asked for.
#[derive(Debug)]
pub struct Entries(
    #[cfg(feature = "files")] memmap2::MmapMut,
    #[cfg(not(feature = "files"))] Vec<u8>,
);

impl Entries {
    /// This many zeros, unless the machine refuses the memory.
    pub fn zeroed(len: usize) -> Option<Self> {
        #[cfg(feature = "files")]
        let bytes = memmap2::MmapMut::map_anon(len).ok()?;
        #[cfg(all(feature = "files", target_os = "linux"))]
        let _ = bytes.advise(memmap2::Advice::HugePage);
        #[cfg(not(feature = "files"))]
        let bytes = Vec::<u8>::new().try_reserve_exact(len).ok().map(|()| vec![0; len])?;
        Some(Self(bytes))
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
