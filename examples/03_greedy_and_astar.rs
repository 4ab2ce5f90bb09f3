//! Lesson 3: when steps have costs, look both back and ahead.
//!
//! `g` is the distance driven so far, and `h` the straight line to Bucharest. The map is the west
//! of the one in Russell and Norvig's textbook.

use statewalk::{AStar, BestFirst, Budget, EventKind, FnProblem, Problem, Search, SearchError};
use statewalk::{Strategy, UniformCost};

type Town = &'static str;

const ROADS: [(Town, Town, u32); 16] = [
    ("Arad", "Zerind", 75),
    ("Arad", "Sibiu", 140),
    ("Arad", "Timisoara", 118),
    ("Bucharest", "Pitesti", 101),
    ("Bucharest", "Fagaras", 211),
    ("Craiova", "Drobeta", 120),
    ("Craiova", "Rimnicu Vilcea", 146),
    ("Craiova", "Pitesti", 138),
    ("Drobeta", "Mehadia", 75),
    ("Fagaras", "Sibiu", 99),
    ("Lugoj", "Timisoara", 111),
    ("Lugoj", "Mehadia", 70),
    ("Oradea", "Zerind", 71),
    ("Oradea", "Sibiu", 151),
    ("Pitesti", "Rimnicu Vilcea", 97),
    ("Rimnicu Vilcea", "Sibiu", 80),
];

fn roads_from(&town: &Town) -> impl Iterator<Item = ((), Town, u32)> + use<> {
    let both_ways = ROADS.into_iter().flat_map(|(a, b, length)| [(a, b, length), (b, a, length)]);
    both_ways.filter(move |&(from, ..)| from == town).map(|(_, to, length)| ((), to, length))
}

fn straight_line(&town: &Town) -> Option<u32> {
    Some(match town {
        "Arad" => 366,
        "Craiova" => 160,
        "Drobeta" => 242,
        "Fagaras" => 176,
        "Lugoj" => 244,
        "Mehadia" => 241,
        "Oradea" => 380,
        "Pitesti" => 100,
        "Rimnicu Vilcea" => 193,
        "Sibiu" => 253,
        "Timisoara" => 329,
        "Zerind" => 374,
        _ => 0,
    })
}

/// Prints each town as it is expanded, and returns the route's length and the expansions.
fn drive<P: Problem<State = Town, Cost = u32>>(
    strategy: impl Strategy<P>,
    title: &str,
    map: &P,
) -> Result<(u32, u64), SearchError> {
    println!("{title:37}    g     h   g + h");
    let report = Search::new(strategy, map).observe(&Budget::new(), |event| {
        if let (EventKind::Expand, Some(h)) = (event.kind, event.h) {
            println!("  {:35} {:4}  {h:4}   {:5}", event.state, event.g, event.g + h);
        }
    })?;
    let route = report.solution().expect("the towns are connected");
    println!("  {} km: {}\n", route.cost, route.states.join(", "));
    Ok((route.cost, report.stats.expanded))
}

fn main() -> Result<(), SearchError> {
    let map = FnProblem::new("Arad", roads_from, |&town| town == "Bucharest");
    let map = map.with_heuristic(straight_line);
    let uniform = drive(UniformCost::new(), "Uniform cost takes the least g", &map)?;
    let greedy = drive(BestFirst::new(), "Greedy search takes the least h", &map)?;
    let astar = drive(AStar::new(), "A* takes the least g + h", &map)?;

    println!("Uniform cost finds the shortest route, but spreads in every direction.");
    assert_eq!(uniform, (418, 12));
    println!("Greedy search goes straight for the goal, and drives 32 km too far.");
    assert_eq!(greedy, (450, 3));
    println!("A* finds the shortest route with 5 expansions instead of 12.");
    assert_eq!(astar, (418, 5));

    println!(
        "\nTry it: A* sees Bucharest from Fagaras, at 450 km, and still goes on. Why must it?"
    );
    println!("How high can Pitesti's estimate go before A* settles for that route?");
    Ok(())
}
