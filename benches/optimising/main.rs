//! Dominance, rewards and the anytime beam against the `rpid` crate, and two constraints against tuples.
//!
//! Parts: `nonogram` and `knight`; with `STATEWALK_DATA`, `tours` and `knapsacks`.

mod knapsack;
mod models;
#[path = "../../examples/nonogram/model.rs"]
mod nonogram;
mod peer;
#[path = "../../examples/tours/rules.rs"]
mod rules;
#[path = "../support/mod.rs"]
mod support;
#[path = "../../examples/tours/text.rs"]
mod text;

use knapsack::Knapsack;
use peer::Peer;
use rules::Tours;
use statewalk::rewards::Maximise;
use statewalk::{AStar, AnytimeBeam, Budget, Dominance, Strategy, WithDominance};
use support::{
    at_least, at_most, data, in_fresh_process, named, note, peak_megabytes, race, wanted,
};

/// Those on which A* expands over 30,000 nodes.
const TOURS: [&str; 7] = [
    "n40w100.001.txt",
    "n60w80.001.txt",
    "n100w60.001.txt",
    "n20w200.001.txt",
    "n40w140.001.txt",
    "rbg021.5.tw",
    "rbg021.6.tw",
];
const KNAPSACKS: [&str; 4] =
    ["knapPI_1_1000_1000_1", "knapPI_2_1000_1000_1", "knapPI_3_200_1000_1", "knapPI_3_1000_1000_1"];

fn read(file: &str) -> Option<Tours> {
    Some(data(&format!("tours/{file}"))?.parse().unwrap())
}

fn cost<'a>(strategy: impl Strategy<WithDominance<&'a Tours>>, tours: &'a Tours) -> Option<i32> {
    strategy.solve(&tours.with_dominance()).unwrap().cost().map(|cost| cost as i32)
}

fn tours() {
    let mut products = [1.0; 4];
    for file in TOURS {
        let Some(tours) = &read(file) else { return };
        let [astar, its_astar, beam, its_beam, on_two] = race(
            3,
            [
                &mut || cost(AStar::new(), tours),
                &mut || Peer(tours).astar(),
                &mut || cost(AnytimeBeam::new(), tours),
                &mut || Peer(tours).beam(),
                &mut || cost(AnytimeBeam::new().threads(2), tours),
            ],
        );
        let [ours, theirs] =
            ["ours", "peer"].map(|who| in_fresh_process(&format!("peak-{who}-{file}")));
        let ratios = [its_astar / astar, ours / theirs, its_beam / beam, beam / on_two];
        println!("{file}: A* {astar:.3} s, the beam {beam:.3} s; {ratios:.2?}");
        products.iter_mut().zip(ratios).for_each(|(product, ratio)| *product *= ratio);
    }
    let [astar, memory, beam, threads] =
        products.map(|product| product.powf(1.0 / TOURS.len() as f64));
    at_least("tours, A*: times rpid's speed", astar, 1.8);
    at_most("tours, A*: share of rpid's memory", memory, 0.75);
    at_least("tours, the anytime beam: times rpid's speed", beam, 1.8);
    at_least("tours, the anytime beam: two threads against one", threads, 1.5);
}

fn knapsacks() {
    for file in KNAPSACKS {
        let Some(text) = data(&format!("knapsack/{file}")) else { return };
        let loads = Maximise::new(Knapsack::read(&text));
        let loads = loads.with_dominance(|load| load.item, |load, other| load.room >= other.room);
        let [astar, its_astar, beam, its_beam] = race(
            5,
            [
                &mut || loads.solve(AStar::new(), &Budget::new()).unwrap().value,
                &mut || Peer(&loads.rewards).astar(),
                &mut || loads.solve(AnytimeBeam::new(), &Budget::new()).unwrap().value,
                &mut || Peer(&loads.rewards).beam(),
            ],
        );
        note(&format!("{file}, A*: milliseconds"), 1e3 * astar);
        at_least(&format!("{file}, A*: times rpid's speed"), its_astar / astar, 1.0);
        at_least(&format!("{file}, the anytime beam: times rpid's speed"), its_beam / beam, 1.0);
    }
}

fn main() {
    for (file, who) in TOURS.into_iter().flat_map(|file| [(file, "ours"), (file, "peer")]) {
        if let Some(tours) = named(&format!("peak-{who}-{file}")).then(|| read(file)).flatten() {
            std::hint::black_box(if who == "ours" {
                cost(AStar::new(), &tours)
            } else {
                Peer(&tours).astar()
            });
            println!("{}", peak_megabytes());
        }
    }
    let parts: [(&str, fn()); 4] = [
        ("tours", tours),
        ("knapsacks", knapsacks),
        ("nonogram", models::nonograms),
        ("knight", models::knights_tour),
    ];
    parts.into_iter().filter(|(name, _)| wanted(name)).for_each(|(_, part)| part());
}
