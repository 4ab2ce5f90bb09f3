//! Grids on the command line.

use std::sync::{Arc, Once};

use statewalk::InputError;
use statewalk::cli::{About, Input, Instance, Instances, Job, Plugin};

use super::{Cell, Grid, Heuristic, Map, Moves, Scenario, read_scenarios};

/// The `grid` problem.
#[derive(Clone, Copy, Debug)]
pub struct GridPlugin;

impl Plugin for GridPlugin {
    fn about(&self) -> About {
        About::new("grid", "Find the shortest way across a Moving AI map or a text maze")
            .instance("A maze such as \"S.#/..G\" (# wall, S start, G goal, / between rows); with --file, a maze or a .map")
            .heuristics(&["manhattan", "octile"])
            .option("from", "X,Y", "The start: column and row, from 0 at the top left")
            .option("to", "X,Y", "The goal")
            .option("scenarios", "FILE.scen", "Runs every query in a scenario file, and checks its length")
            .option("moves", "4|8", "The directions allowed [default: 8 for a map, 4 for a maze]")
            .reversible()
    }

    #[inline]
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let map: Arc<Map> = Arc::new(if input.file.is_some() {
            input.text.parse()
        } else {
            input.text.replace('/', "\n").parse()
        }?);
        let moves = match (input.value("moves"), map.marks) {
            (Some("4"), _) | (None, Some(_)) => Moves::Four,
            (Some("8") | None, _) => Moves::Eight,
            (Some(other), _) => {
                return Err(InputError::new(format!("--moves is 4 or 8, not `{other}`")));
            }
        };
        let warned = Arc::new(Once::new());
        let instance = |from: Cell, to: Cell| {
            Ok(instance(
                Grid::new(map.clone(), from, to, moves)?,
                format!("{from} to {to}"),
                moves,
                warned.clone(),
            ))
        };

        let Some(scenarios) =
            input.read_file("scenarios", |text| Ok(read_scenarios(text, &map)))?
        else {
            let end = |option: &str, marked: Option<Cell>| match input.value(option) {
                Some(text) => text.parse(),
                None => marked.ok_or_else(|| {
                    InputError::new(format!(
                        "give --{option} X,Y or --scenarios FILE, or mark a maze with S and G"
                    ))
                }),
            };
            return Ok(vec![Ok(instance(end("from", map.start())?, end("to", map.goal())?)?)]);
        };
        let file = input.value("scenarios").unwrap_or_default();
        if input.has("from") || input.has("to") {
            return Err(InputError::new(
                "--scenarios gives the starts and the goals, so it cannot go with --from or --to",
            ));
        }
        if scenarios.is_empty() {
            return Err(InputError::new("there is no scenario in it").in_file(file));
        }
        let checked = |Scenario { from, to, length, tolerance }: Scenario| {
            // The published lengths are for eight moves.
            instance(from, to).map(|instance| {
                if moves == Moves::Eight {
                    instance.expected_cost(length, tolerance)
                } else {
                    instance
                }
            })
        };
        Ok(scenarios
            .into_iter()
            .map(|scenario| scenario.and_then(checked).map_err(|error| error.in_file(file)))
            .collect())
    }
}

#[inline]
fn instance(grid: Grid, name: String, moves: Moves, warned: Arc<Once>) -> Instance {
    let instance = Instance::new(name, move |request| {
        let heuristic = match request.heuristic {
            "manhattan" => Heuristic::Manhattan,
            "octile" => Heuristic::Octile,
            _ => Heuristic::None,
        };
        if (heuristic, moves) == (Heuristic::Manhattan, Moves::Eight) {
            warned.call_once(|| request.say("warning: with eight moves, manhattan overestimates, so its paths may not be optimal; octile does not"));
        }
        Ok(Job::path(grid.clone().guided_by(heuristic)).reversible().parallel().job())
    });
    instance.heuristic(if moves == Moves::Four { "manhattan" } else { "octile" })
}
