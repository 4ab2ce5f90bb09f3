//! Solving as people do: bring home one line of tiles after another, and then leave it alone.
//!
//! The estimate looks only at the tiles whose turn it is. Most moves just shuffle the others, so a greedy
//! search drowns in boards that are all alike. A search for novelty does not, if those others are no features.

use statewalk::Advice;

use super::stages::Stage;
use super::{Cells, Position, Tiles};

/// More than the distances within a stage add up to.
const STAGE: usize = 256;
/// A prime. Few arrangements have one estimate, so they can share numbers, which keeps the search's table small.
const FEATURES: usize = 1999;

impl<C: Cells> Tiles<C> {
    /// An estimate that takes the tiles in order, for [`Novelty`](statewalk::Novelty). It is far too high.
    pub fn estimate_in_order(&self, position: &Position<C>) -> u32 {
        let Some((stages_left, tiles)) = self.stage(position) else { return 0 };
        let distance = |one: u8, other: u8| self.frame.goal.distance(one.into(), other.into());
        let to_go: usize = tiles.iter().map(|&(cell, home)| distance(cell, home)).sum();
        let astray = tiles.iter().filter(|(cell, home)| cell != home);
        let to_fetch = astray.map(|&(cell, _)| distance(position.blank, cell)).max().unwrap_or(0);
        (STAGE * stages_left + 3 * to_go + to_fetch) as u32
    }

    /// The stages from the first that is not done, and where that one's tiles are and belong.
    fn stage(&self, Position { cells, .. }: &Position<C>) -> Option<(usize, [(u8, u8); 2])> {
        let goal = &self.frame.goal_cells;
        let is_done =
            |stage: &&Stage| stage.iter().all(|&home| cells.tile(home) == goal.tile(home));
        let left = &self.stages[self.stages.iter().take_while(is_done).count()..];
        let find = |home: u8| (0..=u8::MAX).find(|&cell| cells.tile(cell) == goal.tile(home));
        Some((left.len(), left.first()?.map(|home| (find(home).unwrap_or(home), home))))
    }
}

impl<C: Cells> Advice for Tiles<C> {
    /// One for the cells of the blank and of the tiles whose turn it is, so that each new arrangement of them is novel.
    fn features(&self, position: &Position<C>, mut name: impl FnMut(usize)) {
        let [one, other] = self.stage(position).map_or([0; 2], |it| it.1.map(|(cell, _)| cell));
        name(u32::from_le_bytes([position.blank, one, other, 0]) as usize % FEATURES);
    }
}
