//! Lesson 4: a whole board fits in one number, and a move is arithmetic on it.
//!
//! A search copies, hashes and compares millions of states, so a small one pays many times over.

use std::error::Error;

use statewalk::problems::eight_puzzle::{EightPuzzle, Heuristic};
use statewalk::problems::tiles::{Board, Slide};
use statewalk::{BestFirst, EventKind, Problem, Search, Show};

fn main() -> Result<(), Box<dyn Error>> {
    let board: Board = "2 3 1/5 _ 8/4 6 7".parse()?;
    let puzzle = EightPuzzle::new(&board, &board.goal("last")?, Heuristic::Misplaced)?;
    let key = puzzle.start();
    println!("{}\n", puzzle.picture(&key));

    println!("The code is the tiles in reading order, and then the blank's position:");
    let mut code = 0;
    for &tile in board.tiles().iter().filter(|&&tile| tile != 0) {
        code = code * 10 + u32::from(tile);
        println!("  {code:<9}  tile {tile}");
    }
    let blank = board.tiles().iter().position(|&tile| tile == 0).ok_or("no blank")? as u32 + 1;
    code = code * 10 + blank;
    println!("  {code:<9}  the blank is in cell {blank} of 9");
    assert_eq!(code, puzzle.encode(&key));

    println!("\nA move of the blank changes few digits, so nothing is unpacked:");
    let mut codes = Vec::new();
    puzzle.successors(&key, |slide, next, _| {
        let next = puzzle.encode(&next);
        let how = match slide {
            Slide::Left => "subtract 1: the tiles keep their order",
            Slide::Right => "add 1",
            Slide::Up => "rotate 315 to 153, and subtract 3",
            Slide::Down => "rotate 846 to 684, and add 3",
        };
        println!("  {slide}  {code} -> {next}  {how}");
        codes.push(next);
    });
    assert_eq!(codes, [215_384_672, code - 1, code + 1, 231_568_478]);

    let misplaced = key / 1_000_000_000;
    println!("\nThe key puts the heuristic in front: {misplaced} misplaced tiles make it {key}.");
    assert_eq!(key, 8_231_584_675);
    println!(
        "Sorting keys sorts by the heuristic, so best-first search takes the least key waiting:"
    );
    let mut search = Search::new(BestFirst::new(), &puzzle);
    let mut waiting = std::collections::BTreeSet::new();
    for event in search.events().take(26) {
        let event = event?;
        match event.kind {
            EventKind::Start | EventKind::Generate => drop(waiting.insert(event.state)),
            EventKind::Expand => {
                let (eval, code) = (event.state / 1_000_000_000, puzzle.encode(&event.state));
                println!("  {eval} {code}  of {:2} waiting", waiting.len());
                assert_eq!(waiting.pop_first(), Some(event.state));
            }
            _ => {}
        }
    }

    println!(
        "\nTry it: the key is this problem's `State`, and the code its `Code`. Why keep both?"
    );
    println!("How many bits would a code for the 15-puzzle need, and would decimal digits do?");
    Ok(())
}
