//! Lesson 9: when only the end matters, forget the path.
//!
//! Local search puts every queen down at once, attacks and all, and then moves one at a time. It
//! keeps a single board, so size is no obstacle; but it can stick, and it never proves anything.

use statewalk::constraint::local::{Annealing, HillClimbing, LocalStrategy, MinConflicts};
use statewalk::problems::queens::LocalQueens;
use statewalk::{Budget, InputError, StopReason};

const TRIALS: u64 = 500;

/// Prints and returns the percentage of random starts from which a strategy solves 8 queens.
fn success(name: &str, strategy: impl LocalStrategy<LocalQueens>) -> Result<u64, InputError> {
    let queens = LocalQueens::new(8)?;
    let (mut solved, mut steps) = (0, 0);
    for seed in 0..TRIALS {
        let report = strategy.solve(&queens, seed, &Budget::new());
        solved += u64::from(report.is_solved());
        steps += report.stats.expanded;
    }
    let percentage = 100 * solved / TRIALS;
    println!("  {name:46} {percentage:4}% {:11}", steps / TRIALS);
    Ok(percentage)
}

fn main() -> Result<(), InputError> {
    println!("{:48}solved  mean steps", format!("8 queens, from {TRIALS} random starts:"));
    let climb = HillClimbing::new().sideways(0).restarts(0);
    let plain = success("make the best move, while one helps", climb)?;
    let sideways = success("also allow 100 moves that change nothing", climb.sideways(100))?;
    let restarting = success("instead, start again whenever stuck", climb.restarts(1000))?;
    success("anneal: allow worse moves, ever more rarely", Annealing::new().restarts(0))?;
    println!(
        "\nPlain hill climbing mostly sticks. Crossing plateaus or starting again cures that."
    );
    assert!(plain < 20 && sideways > 90 && restarting == 100);

    println!("\nMin-conflicts starts from a greedy board, and moves only queens under attack:");
    for n in [100, 1_000, 10_000, 100_000] {
        let report = MinConflicts::new().solve(&LocalQueens::new(n)?, 1, &Budget::new());
        println!("  {n:7} queens: {:5} repairs", report.stats.expanded);
        assert!(report.is_solved());
    }

    let report = MinConflicts::new().solve(&LocalQueens::new(3)?, 1, &Budget::new());
    println!(
        "\n3 queens have no solution, but it can only give up, after {} restarts.",
        report.restarts
    );
    assert_eq!(report.stop_reason, Some(StopReason::Discarded));

    println!("\nTry it: if one climb succeeds with chance p, restarting should take 1/p climbs.");
    println!("Average `report.restarts` to see. Why are 6 queens harder than 8?");
    Ok(())
}
