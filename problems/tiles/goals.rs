//! Goals, and the boards that can reach them.

use statewalk::{InputError, Random};

use super::{Board, Slide};

const NAMED_GOALS: [&str; 3] = ["last", "first", "snail"];

impl Board {
    /// A goal of this board's size: `last` or `first` for where the blank is, `snail` for a
    /// clockwise spiral, or any board.
    pub fn goal(&self, text: &str) -> Result<Self, InputError> {
        let size = self.tiles.len();
        let goal = match text.trim().to_ascii_lowercase().as_str() {
            "last" => Self::solved(self.width, self.height())?,
            "first" => self.with_tiles((0..size).map(|tile| tile as u8).collect()),
            "snail" => self.snail(),
            name if !name.contains(|letter: char| letter.is_ascii_digit()) => {
                return Err(InputError::unknown("goal", text, NAMED_GOALS));
            }
            _ => text.parse().map_err(|error: InputError| {
                InputError::new(format!("in the goal, {}", error.message))
            })?,
        };
        self.check_same_size(&goal).map(|()| goal)
    }

    pub(in super::super) fn check_same_size(&self, goal: &Self) -> Result<(), InputError> {
        let size = |board: &Self| format!("{} wide and {} high", board.width, board.height());
        let (own, wanted) = (size(self), size(goal));
        if own != wanted {
            return Err(InputError::new(format!("the board is {own}, but the goal is {wanted}")));
        }
        Ok(())
    }

    fn snail(&self) -> Self {
        let mut tiles = vec![0; self.tiles.len()];
        let mut headings = [Slide::Right, Slide::Down, Slide::Left, Slide::Up];
        let mut cell = 0;
        for tile in 1..tiles.len() {
            tiles[cell] = tile as u8;
            let ahead =
                |heading: Slide| self.neighbour(cell, heading).filter(|&next| tiles[next] == 0);
            if ahead(headings[0]).is_none() {
                headings.rotate_left(1);
            }
            cell = ahead(headings[0]).unwrap_or(cell);
        }
        self.with_tiles(tiles)
    }

    /// Whether moves can turn this board into `goal`. Each move is one swap and takes the blank one
    /// step, so the swaps needed and the blank's distance must be both even or both odd.
    pub fn can_reach(&self, goal: &Self) -> bool {
        if self.check_same_size(goal).is_err() {
            return false;
        }
        let homes = goal.cells();
        let (mut wanted, mut swaps): (Vec<usize>, _) =
            (self.tiles.iter().map(|&tile| homes[usize::from(tile)]).collect(), 0);
        for cell in 0..wanted.len() {
            while wanted[cell] != cell {
                let home = wanted[cell];
                wanted.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.distance(self.cells()[0], homes[0]) % 2
    }

    /// Why the board cannot reach `goal`, with the named goals that it can.
    pub(in super::super) fn why_unsolvable(&self, goal: &Self) -> Option<String> {
        if self.can_reach(goal) {
            return None;
        }
        let is_reachable = |name: &&str| self.goal(name).is_ok_and(|other| self.can_reach(&other));
        let others: Vec<&str> = NAMED_GOALS.into_iter().filter(is_reachable).collect();
        let mut why =
            "the board has the wrong parity for this goal, and no move changes that".to_owned();
        if !others.is_empty() {
            why += &format!("; it can reach the goal `{}`", others.join("` or `"));
        }
        Some(why)
    }

    /// A board chosen uniformly from those that can reach this one.
    pub fn shuffled(&self, random: &mut Random) -> Self {
        loop {
            let mut board = self.clone();
            random.shuffle(&mut board.tiles);
            if board.can_reach(self) {
                return board;
            }
        }
    }

    /// This board after random moves, none of which undoes the last.
    pub fn scrambled(&self, moves: u64, random: &mut Random) -> Self {
        let (mut board, mut blank, mut came_from) = (self.clone(), self.cells()[0], None);
        for _ in 0..moves {
            let cells = Slide::ALL.into_iter().filter_map(|slide| self.neighbour(blank, slide));
            let mut ways = cells.filter(|&cell| Some(cell) != came_from);
            let next = ways.nth(random.below(ways.clone().count())).unwrap_or(blank);
            board.tiles.swap(blank, next);
            (came_from, blank) = (Some(blank), next);
        }
        board
    }
}
