//! Three ways to store which tile is in each cell.

use std::fmt::Debug;
use std::hash::Hash;
use std::num::NonZero;

/// A stored board: [`Packed16`], [`Packed25`] or [`Unpacked`].
pub trait Cells: Storage + Clone + Debug + Eq + Hash + Send + Sync + 'static {}

/// No other crate can name this trait, which seals [`Cells`].
pub trait Storage {
    /// The most cells that it holds.
    const MOST: usize;
    /// Holds any estimate for a board of that size.
    type Estimate: Copy + Debug + Eq + Hash + Into<u32> + Send + Sync;
    /// A number for each tile. It is kept small, since the search is as quick as these are near.
    type ByTile: Clone + Debug + AsRef<[i8]> + Send + Sync;
    /// What [`slide`](Self::slide) needs of a way's two cells.
    type Ends: Clone + Debug + Send + Sync;
    fn by_tile(number: impl FnMut(usize) -> i8) -> Self::ByTile;
    fn estimate(moves: u32) -> Self::Estimate;
    fn pack(tiles: &[u8]) -> Self;
    fn tile(&self, cell: u8) -> u8;
    fn way(from: u8, blank: u8) -> Way<Self::Ends>;
    /// The tile that moves along a way.
    fn mover(&self, way: &Way<Self::Ends>) -> u8;
    /// The board after that tile has moved.
    fn slide(&self, tile: u8, way: &Way<Self::Ends>) -> Self;
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A tile's way from its cell to the blank's, with what a board needs worked out beforehand.
#[derive(Clone, Debug)]
pub struct Way<E> {
    pub(super) from: u8,
    /// The lowest bit of that cell.
    shift: u8,
    ends: E,
}

/// A board in one word: [`Packed16`] or [`Packed25`].
pub trait Packed: Cells + Copy + Fields {}

/// The word as fields of any width. It holds the ranks of any partition's patterns side by side.
pub trait Fields {
    const ZERO: Self;
    fn field(self, shift: u32, mask: u32) -> u32;
    fn shifted(amount: i32, shift: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
}

macro_rules! packed {
    ($(#[$doc:meta])* $name:ident, $word:ty, $bits:literal, $most:literal, $estimate:ty) => {
        $(#[$doc])*
        // Aligned to two bytes, so that nodes holding it need no padding.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(C, packed(2))]
        pub struct $name($word);

        impl Cells for $name {}
        impl Packed for $name {}

        impl Fields for $name {
            const ZERO: Self = Self(0);

            #[inline(always)]
            fn field(self, shift: u32, mask: u32) -> u32 {
                self.0.wrapping_shr(shift) as u32 & mask
            }

            fn shifted(amount: i32, shift: u32) -> Self {
                Self((amount as $word).wrapping_shl(shift))
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                Self(self.0.wrapping_add(other.0))
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                Self(self.0.wrapping_sub(other.0))
            }
        }

        impl Storage for $name {
            const MOST: usize = $most;
            type Estimate = $estimate;
            type ByTile = [i8; 1 << $bits];
            /// The lowest bits of both cells.
            type Ends = NonZero<$word>;

            fn by_tile(number: impl FnMut(usize) -> i8) -> Self::ByTile {
                std::array::from_fn(number)
            }

            #[inline(always)]
            fn estimate(moves: u32) -> $estimate {
                moves as $estimate
            }

            fn pack(tiles: &[u8]) -> Self {
                Self(tiles.iter().rev().fold(0, |word, &tile| (word << $bits) | <$word>::from(tile)))
            }

            #[inline(always)]
            fn tile(&self, cell: u8) -> u8 {
                (self.0.wrapping_shr(u32::from(cell) * $bits) & ((1 << $bits) - 1)) as u8
            }

            fn way(from: u8, blank: u8) -> Way<Self::Ends> {
                let ends = NonZero::new(1 << (from * $bits) | 1 << (blank * $bits));
                Way { from, shift: from * $bits, ends: ends.unwrap_or(NonZero::<$word>::MAX) }
            }

            #[inline(always)]
            fn mover(&self, way: &Way<Self::Ends>) -> u8 {
                (self.0.wrapping_shr(way.shift.into()) & ((1 << $bits) - 1)) as u8
            }

            #[inline(always)]
            fn slide(&self, tile: u8, way: &Way<Self::Ends>) -> Self {
                Self(self.0 ^ <$word>::from(tile).wrapping_mul(way.ends.get()))
            }
        }
    };
}

packed!(
    /// Up to 16 cells, four bits each.
    Packed16, u64, 4, 16, u8
);
packed!(
    /// Up to 25 cells, five bits each.
    Packed25, u128, 5, 25, u16
);

/// Any board, a byte a cell on the heap.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unpacked(Box<[u8]>);

impl Cells for Unpacked {}

impl Storage for Unpacked {
    const MOST: usize = 256;
    type Estimate = u16;
    type ByTile = [i8; 256];
    /// The blank's cell.
    type Ends = u8;

    fn by_tile(number: impl FnMut(usize) -> i8) -> Self::ByTile {
        std::array::from_fn(number)
    }

    #[inline(always)]
    fn estimate(moves: u32) -> u16 {
        moves as u16
    }

    fn pack(tiles: &[u8]) -> Self {
        Self(tiles.into())
    }

    #[inline]
    fn tile(&self, cell: u8) -> u8 {
        self.0[usize::from(cell)]
    }

    fn way(from: u8, blank: u8) -> Way<Self::Ends> {
        Way { from, shift: 0, ends: blank }
    }

    #[inline]
    fn mover(&self, way: &Way<Self::Ends>) -> u8 {
        self.tile(way.from)
    }

    #[inline]
    fn slide(&self, _: u8, way: &Way<Self::Ends>) -> Self {
        let mut tiles = self.0.clone();
        tiles.swap(way.from.into(), way.ends.into());
        Self(tiles)
    }

    /// With the allocator's header and rounding.
    fn heap_bytes(&self) -> usize {
        self.0.len() + 16
    }
}
