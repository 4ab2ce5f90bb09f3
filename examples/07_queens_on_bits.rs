//! Lesson 7: keep only what the future depends on.
//!
//! To place a queen, the plain program scans the board for attackers. But all that the next row
//! needs to know is which of its squares are attacked, and that is three words of bits.

use std::error::Error;
use std::time::Instant;

use statewalk::constraint::{self, Count};
use statewalk::problems::queens::Queens;
use statewalk::problems::queens::plain::{count_on_array, count_on_masks};

const N: usize = 6;
const ALL: u64 = (1 << N) - 1;

/// The highest bit is on the left, as in a number, so `<< 1` slides a mask left.
fn draw(mask: u64, mark: char) -> String {
    (0..N).rev().map(|bit| if mask >> bit & 1 == 1 { mark } else { '.' }).collect()
}

fn timed(count: impl FnOnce() -> u64) -> (u64, std::time::Duration) {
    let began = Instant::now();
    (count(), began.elapsed())
}

fn main() -> Result<(), Box<dyn Error>> {
    let solution = constraint::first(&Queens::new(N)?).ok_or("no solution")?;
    println!("One solution for {N} queens, row by row. free = !(cols | ld | rd) & all\n");
    println!("row  {:N$}  {:N$}  {:N$}  {:N$}  queen", "cols", "ld", "rd", "free");
    let (mut cols, mut ld, mut rd) = (0, 0, 0);
    for (row, column) in solution.choices.iter().enumerate() {
        let (free, queen) = (!(cols | ld | rd) & ALL, 1 << column);
        let masks = [(cols, '|'), (ld, '/'), (rd, '\\'), (free, 'o'), (queen, 'Q')];
        println!("{row:3}  {}", masks.map(|(mask, mark)| draw(mask, mark)).join("  "));
        assert_ne!(queen & free, 0);
        // A column stays where it is. A diagonal moves one square aside with each row.
        (cols, ld, rd) = (cols | queen, (ld | queen) << 1, (rd | queen) >> 1);
    }
    assert_eq!(cols, ALL);

    let n = 10;
    println!("\nBoth programs walk the same tree to count the solutions for {n} queens:\n");
    let on_array = timed(|| count_on_array(&mut vec![vec![false; n]; n], 0));
    let on_masks = timed(|| count_on_masks((1 << n) - 1, 0, 0, 0));
    for (name, (solutions, time)) in [("a 2-D array", on_array), ("three masks", on_masks)] {
        println!("  {name}: {solutions} in {time:.1?}");
        assert_eq!(solutions, 724);
    }

    // `Queens` is the same three masks as a `ConstraintProblem`, which adds limits and threads.
    let tally = Count::new().solutions_of(&Queens::new(n)?)?;
    println!("  the library: {} in {:.1?}", tally.solutions, tally.elapsed);
    assert_eq!(tally.solutions, 724);

    println!(
        "\nTry it: the mirror image of a solution is a solution. Call `count_on_masks` for half"
    );
    println!("of the first row's squares, and double the sum. What must change for an odd n?");
    Ok(())
}
