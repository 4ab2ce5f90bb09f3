//! Lesson 14: states that are the same puzzle in disguise need to be searched only once.
//!
//! Four knights stand in the corners of a board of 4 × 4, white at the top and black at the bottom. In how
//! few moves can the two colours change places? The rules stay the same throughout; only the code changes.

use std::error::Error;

use statewalk::symmetry::{Board, sorted};
use statewalk::{Bfs, Budget, Problem, Shape, Strategy, lab};

/// The cells of two white knights and two black ones.
type Knights = [u8; 4];

struct Swap<'a> {
    code: &'a dyn Fn(Knights) -> [u8; 16],
}

impl Problem for Swap<'_> {
    type State = Knights;
    type Code = [u8; 16];
    type Action = (u8, u8);
    type Cost = u32;

    fn start(&self) -> Knights {
        [0, 3, 12, 15]
    }

    fn encode(&self, knights: &Knights) -> [u8; 16] {
        (self.code)(*knights)
    }

    fn successors(&self, knights: &Knights, mut emit: impl FnMut((u8, u8), Knights, u32)) {
        for (knight, &from) in knights.iter().enumerate() {
            let is_jump = |to: &u8| (from / 4).abs_diff(to / 4) * (from % 4).abs_diff(to % 4) == 2;
            for to in (0..16).filter(is_jump).filter(|to| !knights.contains(to)) {
                let mut moved = *knights;
                moved[knight] = to;
                emit((from, to), moved, 1);
            }
        }
    }

    fn is_goal(&self, &[a, b, c, d]: &Knights) -> bool {
        (sorted([a, b]), sorted([c, d])) == ([12, 15], [0, 3])
    }

    fn shape(&self) -> Shape {
        Shape::new().equal_steps()
    }
}

/// The board, with these marks for the four knights.
fn marked(knights: Knights, marks: &[u8; 4]) -> [u8; 16] {
    let mut cells = [b'.'; 16];
    knights.iter().zip(marks).for_each(|(&cell, &mark)| cells[usize::from(cell)] = mark);
    cells
}

fn main() -> Result<(), Box<dyn Error>> {
    let every_way = Board::new(4, 4);
    let mirror = every_way.clone().keeping(b"b..b........w..w");
    let codes = [
        ("each knight has a name", Swap { code: &|knights| marked(knights, b"abcd") }),
        ("those of one colour are alike", Swap { code: &|knights| marked(knights, b"wwbb") }),
        (
            "and so are mirror images",
            Swap { code: &|knights| mirror.least(&marked(knights, b"wwbb")) },
        ),
    ];
    let mut last = (None, u64::MAX);
    for (name, puzzle) in &codes {
        let report = Bfs::new().solve(puzzle)?;
        let (moves, states) = (report.cost(), report.stats.expanded);
        println!("{name:<30} {} moves, after {states:>5} states", moves.unwrap_or(0));
        assert!(states < last.1 && last.0.is_none_or(|known| Some(known) == moves));
        last = (moves, states);
    }
    println!(
        "\nThe code only says which states are the same. The solution still lists real moves."
    );

    // Turned upside down, the start looks like the goal.
    let wrong = Swap { code: &|knights| every_way.least(&marked(knights, b"wwbb")) };
    assert!(Bfs::new().solve(&wrong)?.is_unsolvable());
    println!("\nWith all eight symmetries of the square, BFS wrongly finds no solution: the goal");
    println!("does not have them. The checker sees that:");
    let finding = &lab::check(&wrong, &Budget::new()).findings[0];
    println!("  {}: {}", finding.kind, finding.detail);

    println!(
        "\nTry it: turning the board over and exchanging the colours keeps the goal too. Use that."
    );
    Ok(())
}
