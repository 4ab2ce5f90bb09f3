//! Lesson 8: when memory runs out, trade it for time; then buy the time back with knowledge.
//!
//! The 15-puzzle has ten trillion boards. A* keeps each one that it sees. IDA* keeps only its path,
//! and searches depth first again and again, each time with a higher limit on g + h.

use std::error::Error;

use statewalk::problems::tiles::pdb::{Builder, Partition, PatternTiles};
use statewalk::problems::tiles::{Board, Heuristic, Packed16, Tiles};
use statewalk::{AStar, Budget, IdaStar, Problem, Random, ReportOf, Search, SearchError};
use statewalk::{StopReason, Strategy};

const MEMORY: usize = 8 << 20;

fn attempt<P: Problem<Cost = u32>>(
    title: &str,
    strategy: impl Strategy<P>,
    puzzle: &P,
) -> Result<ReportOf<P>, SearchError> {
    let report = Search::new(strategy, puzzle).run(&Budget::new().memory(MEMORY))?;
    let (estimate, stats) = (puzzle.heuristic(&puzzle.start()).unwrap_or(0), report.stats);
    let moves = report.cost().map_or("-".to_owned(), |cost| cost.to_string());
    println!("{title:24} {estimate:3} {moves:>6} {:10} {:9}", stats.expanded, stats.bytes);
    Ok(report)
}

fn main() -> Result<(), Box<dyn Error>> {
    let goal = Board::solved(4, 4)?;
    let board = goal.scrambled(60, &mut Random::new(3));
    println!("{}\n\nEach search may use {MEMORY} bytes.\n", board.picture());
    println!("{:24} {:>3} {:>6} {:>10} {:>9}", "", "h", "moves", "expanded", "bytes");

    let manhattan = Tiles::<Packed16>::new(&board, &goal, Heuristic::Manhattan)?;
    let astar = attempt("A*, Manhattan", AStar::new(), &manhattan)?;
    let ida_star = attempt("IDA*, Manhattan", IdaStar::new(), &manhattan)?;

    // A pattern database holds the fewest moves that bring a few tiles home, from every placement
    // of them. Each counts only its own tiles' moves, so the three can be added.
    let patterns: [&[u8]; 3] = [&[1, 2, 5, 6, 9], &[3, 4, 7, 8, 12], &[10, 11, 13, 14, 15]];
    let partition = Partition::new(&goal, &patterns)?;
    let guided = PatternTiles::<Packed16>::new(&board, Builder::new().build(&partition)?)?;
    let with_patterns = attempt("IDA*, pattern databases", IdaStar::new(), &guided)?;

    let bound = astar.lower_bound.ok_or("no bound")?;
    println!("\nA* fills its memory, having proved only that at least {bound} moves are needed.");
    assert_eq!(astar.stop_reason(), Some(StopReason::Memory));
    println!("IDA* needs a few kilobytes, and pays by expanding states many times over.");
    assert!(ida_star.optimal && ida_star.stats.bytes < 10_000);
    let saving = ida_star.stats.expanded / with_patterns.stats.expanded;
    println!(
        "The databases know how tiles obstruct each other. They take {} bytes,",
        partition.bytes()
    );
    println!("serve every board with this goal, and here divide the work by {saving}.");
    assert!(with_patterns.cost() == ida_star.cost() && saving >= 10);

    println!("\nTry it: use five patterns of three tiles, and then patterns of tiles that lie far");
    println!("apart. Which matters more, their size or their shape? What would lone tiles give?");
    Ok(())
}
