//! Lesson 15: a state that is no better than another, and cost no less to reach, need not be searched.
//!
//! A walker passes 60 tolls with 900 coins. At each she pays the toll, or loses time on the way round. How
//! little time can she lose? The rules stay the same throughout; only what we say of the states changes.

use std::error::Error;

use statewalk::{
    AnytimeBeam, Budget, FnProblem, Random, Strategy, UniformCost, WithDominance, lab,
};

/// The next toll, and the coins that are left.
type Walker = (usize, usize);

fn main() -> Result<(), Box<dyn Error>> {
    let mut random = Random::new(1);
    // Each with its price, and the minutes of the way round.
    let tolls: Vec<(usize, usize)> =
        (0..60).map(|_| (10 + random.below(50), 1 + random.below(30))).collect();
    let moves = |&(next, coins): &Walker| {
        let Some(&(price, minutes)) = tolls.get(next) else { return Vec::new() };
        let pay = coins.checked_sub(price).map(|left| ("pay", (next + 1, left), 0));
        pay.into_iter().chain([("go round", (next + 1, coins), minutes)]).collect()
    };
    let walk = FnProblem::new((0, 900), moves, |walker: &Walker| walker.0 == tolls.len());

    let plain = UniformCost::new().solve(&walk)?;
    let minutes = plain.cost().unwrap_or(0);
    println!("Uniform cost finds {minutes} minutes, after {} states.", plain.stats.expanded);

    // At one toll, more coins are never worse.
    let richer = WithDominance::new(&walk, |walker| walker.0, |walker, other| walker.1 >= other.1);
    let pruned = UniformCost::new().solve(&richer)?;
    assert!(pruned.optimal && pruned.cost() == plain.cost());
    assert!(3 * pruned.stats.expanded < plain.stats.expanded);
    println!("With that dominance it takes {}, and still has a proof.", pruned.stats.expanded);
    println!(
        "It dropped {} walkers who were both poorer and later than another.",
        pruned.stats.dominated
    );

    let beam = AnytimeBeam::new().solve(&richer)?;
    let found: Vec<usize> = beam.improvements.iter().map(|improvement| improvement.1).collect();
    assert!(beam.optimal && found.last() == Some(&minutes));
    println!("\nThe anytime beam has an answer at once, and improves it: {found:?}.");

    let poorer = WithDominance::new(&walk, |walker| walker.0, |walker, other| walker.1 <= other.1);
    let wrong = UniformCost::new().solve(&poorer)?.cost().unwrap_or(0);
    assert!(wrong > minutes);
    println!(
        "\nA dominance is a promise. Written the wrong way round, it gives {wrong}. The checker sees that:"
    );
    let finding = &lab::check(&poorer, &Budget::new()).findings[0];
    println!(
        "  {} at {:?}, against {:?}:",
        finding.kind,
        finding.state,
        finding.other.unwrap_or_default()
    );
    println!("  {}", finding.detail);

    println!("\nTry it: give the walker a heuristic, and search with `AStar`. Which buys more?");
    Ok(())
}
