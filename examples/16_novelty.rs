//! Lesson 16: where the heuristic misleads, try what has not been seen before.
//!
//! The way out is just east of the start, but it is locked, and its key is at the far west end of the corridor.
//! On the wall are 14 light switches that do nothing. The heuristic is the distance to the way out.

use std::error::Error;

use statewalk::{Advice, BestFirst, Lazy, Novelty, Problem, Strategy};

const EXIT: u8 = 12;
const SWITCHES: usize = 14;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Scene {
    place: u8,
    has_key: bool,
    lights: u16,
}

struct Corridor;

impl Problem for Corridor {
    type State = Scene;
    type Code = Scene;
    type Action = &'static str;
    type Cost = u32;

    fn start(&self) -> Scene {
        Scene { place: EXIT - 1, has_key: false, lights: 0 }
    }

    fn encode(&self, scene: &Scene) -> Scene {
        *scene
    }

    fn is_goal(&self, scene: &Scene) -> bool {
        scene.place == EXIT
    }

    fn successors(&self, &scene: &Scene, mut emit: impl FnMut(&'static str, Scene, u32)) {
        for switch in 0..SWITCHES {
            emit("flip a switch", Scene { lights: scene.lights ^ 1 << switch, ..scene }, 1);
        }
        match scene.place {
            0 => emit("take the key", Scene { has_key: true, ..scene }, 1),
            place => emit("west", Scene { place: place - 1, ..scene }, 1),
        }
        if scene.place + 1 < EXIT + u8::from(scene.has_key) {
            emit("east", Scene { place: scene.place + 1, ..scene }, 1);
        }
    }

    fn heuristic(&self, scene: &Scene) -> Option<u32> {
        Some((EXIT - scene.place).into())
    }
}

impl Advice for Corridor {
    /// Each small fact of a scene has a number of its own.
    fn features(&self, scene: &Scene, mut name: impl FnMut(usize)) {
        name(scene.place.into());
        name(100 + usize::from(scene.has_key));
        (0..SWITCHES).filter(|it| scene.lights >> it & 1 == 1).for_each(|it| name(200 + it));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let greedy = BestFirst::new().solve(&Corridor)?.stats.evaluated;
    assert!(greedy > 10 << SWITCHES);
    println!("Greedy search evaluates {greedy} scenes.");
    println!("It tries every pattern of lights before each step away from the door.");

    let lazy = Lazy::new().solve(&Corridor)?.stats.evaluated;
    assert!(lazy > 10 << SWITCHES);
    println!("Lazy search trusts the same heuristic, and evaluates {lazy}.");

    let report = Novelty::new().advised().solve(&Corridor)?;
    let novel = report.stats.evaluated;
    assert!(report.solution().is_some() && 10 * novel < greedy);
    println!("\nA scene is novel if it is the first with some fact, or some pair of facts.");
    println!("Patterns of lights soon stop being novel. A new place, or the key, still is.");
    println!("With every other turn for the most novel scene, the search evaluates {novel}.");

    assert!(!report.optimal);
    println!("It promises nothing of the cost, which here is {}.", report.cost().unwrap_or(0));

    println!(
        "\nTry it: add a switch, then take the lights out of `features`. How does each count change?"
    );
    Ok(())
}
