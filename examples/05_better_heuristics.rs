//! Lesson 5: a better heuristic finds the same answer with far less work.
//!
//! A tile that is out of place needs at least one move: that is "misplaced". In fact it needs a move
//! for each row and column that it is away from home: that is "Manhattan". Neither is ever too high,
//! and the second is never below the first.

use std::error::Error;

use statewalk::problems::eight_puzzle::{EightPuzzle, Heuristic};
use statewalk::problems::tiles::Board;
use statewalk::{AStar, Problem, Strategy};

/// Boards, and the fewest moves that solve them.
const BOARDS: [(&str, u32); 4] = [
    ("4 1 3/7 2 6/_ 5 8", 6),
    ("8 1 3/4 _ 2/7 6 5", 14),
    ("2 3 1/5 _ 8/4 6 7", 22),
    ("8 6 7/2 5 4/3 _ 1", 31),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("A* on the 8-puzzle: the estimate h at the start, and the states expanded.\n");
    println!("{:17} {:>6} {:>14} {:>14} {:>14}", "", "", "none", "misplaced", "Manhattan");
    println!("{:17} {:>6}{}", "board", "moves", "     h   states".repeat(3));
    for (text, fewest_moves) in BOARDS {
        let board: Board = text.parse()?;
        print!("{text} {fewest_moves:6}");
        let mut expanded = Vec::new();
        for heuristic in [Heuristic::None, Heuristic::Misplaced, Heuristic::Manhattan] {
            let puzzle = EightPuzzle::new(&board, &board.goal("last")?, heuristic)?;
            let estimate = puzzle.heuristic(&puzzle.start()).ok_or("a dead end")?;
            let report = AStar::new().solve(&puzzle)?;
            print!(" {estimate:5} {:8}", report.stats.expanded);
            assert_eq!(report.cost(), Some(fewest_moves));
            expanded.push(report.stats.expanded);
        }
        println!();
        assert!(expanded[0] > expanded[1] && expanded[1] >= expanded[2]);
    }

    println!("\nAll three find the fewest moves. A* must expand every state whose g + h is below");
    println!("the optimum, so each unit that h gains takes whole layers out of the search.");

    println!(
        "\nTry it: `WeightedAStar::new(2.0)` doubles h. On the last board, how much work does"
    );
    println!("that save, and how many moves does it add?");
    Ok(())
}
