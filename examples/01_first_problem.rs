//! Lesson 1: a problem is a start, some moves and a goal. The search is not yours to write.
//!
//! You have a 3-litre jug, a 5-litre jug and a tap. Measure 4 litres.

use statewalk::{Bfs, Outcome, Problem, SearchError, Strategy};

struct Jugs {
    small: u32,
    large: u32,
    wanted: u32,
}

/// The litres in the small jug and in the large one.
type Litres = (u32, u32);

impl Problem for Jugs {
    type State = Litres;
    /// What makes two states the same. Here it is the whole state; lesson 4 packs one.
    type Code = Litres;
    type Action = &'static str;
    type Cost = u32;

    fn start(&self) -> Litres {
        (0, 0)
    }

    fn encode(&self, litres: &Litres) -> Litres {
        *litres
    }

    /// A move that changes nothing does no harm: the search drops states that it has seen.
    fn successors(
        &self,
        &(small, large): &Litres,
        mut emit: impl FnMut(&'static str, Litres, u32),
    ) {
        let (to_large, to_small) = (small.min(self.large - large), large.min(self.small - small));
        emit("fill the small jug", (self.small, large), 1);
        emit("fill the large jug", (small, self.large), 1);
        emit("empty the small jug", (0, large), 1);
        emit("empty the large jug", (small, 0), 1);
        emit("pour small into large", (small - to_large, large + to_large), 1);
        emit("pour large into small", (small + to_small, large - to_small), 1);
    }

    fn is_goal(&self, &(small, large): &Litres) -> bool {
        small == self.wanted || large == self.wanted
    }
}

fn main() -> Result<(), SearchError> {
    let report = Bfs::new().solve(&Jugs { small: 3, large: 5, wanted: 4 })?;
    let solution = report.solution().expect("4 litres can be measured");
    println!("To measure 4 litres with jugs of 3 and 5:\n\n{:22}  small  large", "");
    for (action, (small, large)) in solution.actions.iter().zip(&solution.states[1..]) {
        println!("{action:22}  {small:5}  {large:5}");
    }
    println!(
        "\nThat is {} steps, found by expanding {} states.",
        solution.cost, report.stats.expanded
    );
    assert_eq!(solution.cost, 6);

    // Having no solution is an answer too, and not an error.
    let report = Bfs::new().solve(&Jugs { small: 2, large: 6, wanted: 3 })?;
    let Outcome::Unsolvable { proof, .. } = report.outcome else {
        panic!("even jugs hold even litres")
    };
    println!("\nFor 3 litres with jugs of 2 and 6, {proof}.");

    println!(
        "\nTry it: charge each move the litres that it shifts, and search with `UniformCost`."
    );
    println!("Does the plan with the fewest steps also shift the least water?");
    Ok(())
}
