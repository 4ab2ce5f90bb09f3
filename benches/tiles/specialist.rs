//! A hand-written IDA* for the 15-puzzle with Manhattan distance: one board changed in place, table
//! look-ups for moves and for the change in `h`, and plain recursion. The goal has the blank first.

pub struct Specialist {
    tiles: [u8; 16],
    /// How many cells the blank can go to from each cell, and which.
    moves: [(usize, [u8; 4]); 16],
    /// The change in `h` when a tile moves from one cell to another.
    change: [[[i8; 16]; 16]; 16],
    threshold: i32,
    pub generated: u64,
}

fn distance(tile: usize, cell: usize) -> i8 {
    if tile == 0 {
        0
    } else {
        ((tile / 4).abs_diff(cell / 4) + (tile % 4).abs_diff(cell % 4)) as i8
    }
}

impl Specialist {
    pub fn new(tiles: &[u8]) -> Self {
        let moves = std::array::from_fn(|cell| {
            let ways = [(cell >= 4, -4), (cell % 4 > 0, -1), (cell % 4 < 3, 1), (cell < 12, 4)];
            let cells: Vec<u8> =
                ways.iter().filter(|way| way.0).map(|way| (cell as i8 + way.1) as u8).collect();
            (cells.len(), std::array::from_fn(|index| cells.get(index).copied().unwrap_or(0)))
        });
        let change = std::array::from_fn(|tile| {
            std::array::from_fn(|from| {
                std::array::from_fn(|to| distance(tile, to) - distance(tile, from))
            })
        });
        Self { tiles: tiles.try_into().unwrap(), moves, change, threshold: 0, generated: 0 }
    }

    pub fn solve(&mut self) -> u32 {
        let blank = self.tiles.iter().position(|&tile| tile == 0).unwrap();
        let h = (0..16).map(|cell| i32::from(distance(self.tiles[cell].into(), cell))).sum();
        self.threshold = h;
        // Every move changes `f` by 0 or 2, so the next threshold needs no bookkeeping.
        while h > 0 && !self.search(blank, 16, 0, h) {
            self.threshold += 2;
        }
        self.threshold as u32
    }

    fn search(&mut self, blank: usize, previous: usize, g: i32, h: i32) -> bool {
        let blank = blank & 15;
        let (count, cells) = self.moves[blank];
        for &cell in cells.iter().take(count) {
            let cell = usize::from(cell & 15);
            if cell == previous {
                continue;
            }
            self.generated += 1;
            let tile = self.tiles[cell];
            let next_h = h + i32::from(self.change[usize::from(tile & 15)][cell][blank]);
            if g + 1 + next_h <= self.threshold {
                self.tiles[blank] = tile;
                if next_h == 0 || self.search(cell, blank, g + 1, next_h) {
                    return true;
                }
                self.tiles[cell] = tile;
            }
        }
        false
    }
}
