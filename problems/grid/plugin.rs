//! Grids by name.

use std::sync::{Arc, Once};

use statewalk::InputError;
use statewalk::job::{About, Input, Instance, Instances, Job, PathAbilities, Plugin};

use super::super::reading::Notes;
use super::reader::read_map;
use super::scenarios::read_scenarios_by_line;
use super::{Cell, Grid, Heuristic, Legend, Map, Moves, Scenario};

/// The `grid` problem.
#[derive(Clone, Copy, Debug)]
pub struct GridPlugin;

#[inline]
fn abilities() -> PathAbilities<Grid> {
    PathAbilities::NONE.reversible().parallel()
}

impl Plugin for GridPlugin {
    #[inline]
    fn about(&self) -> About {
        About::new("grid", "Find the shortest way across a Moving AI map or a text maze")
            .instance("A maze such as \"S.#/..G\" (# wall, S start, G goal, / between rows); with --file, a maze or a .map")
            .heuristics(&["manhattan", "octile"])
            .option("from", "X,Y", "The start: column and row, from 0 at the top left")
            .option("to", "X,Y", "The goal [default: the nearest that the maze marks]")
            .option("legend", "wall=%,start=P,goal=.", "A maze's characters. Each part is optional and may list several; any other character is open")
            .flag("costs", "A digit in a maze is the cost of entering its cell, and 0 is a wall")
            .option("scenarios", "FILE.scen", "Runs every query in a scenario file, and checks its length")
            .option("moves", "4|8", "The directions allowed [default: 8 for a map, 4 for a maze]")
            .path(&abilities())
    }

    #[inline]
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let map = Arc::new(map(input)?);
        let moves = match (input.value("moves"), &map.marks) {
            (Some("4"), _) | (None, Some(_)) => Moves::Four,
            (Some("8") | None, _) => Moves::Eight,
            (Some(other), _) => {
                return Err(InputError::new(format!("--moves is 4 or 8, not `{other}`")));
            }
        };
        let warned = Arc::new(Once::new());
        let instance = |from: Cell, goals: &[Cell]| {
            let name = match goals {
                [to] => format!("{from} to {to}"),
                _ => format!("{from} to the nearest of {} goals", goals.len()),
            };
            let grid = Grid::to_nearest(map.clone(), from, goals, moves)?;
            Ok(instance(grid, name, moves, warned.clone()))
        };

        let mut notes = Notes::default();
        let read = |text: &str| read_scenarios_by_line(text, &map, &mut notes);
        let Some(scenarios) = input.read_file("scenarios", read)? else {
            let from = ends(input, "from", "start", map.start().as_slice())?[0];
            return Ok(vec![Ok(instance(from, &ends(input, "to", "goal", map.goals())?)?)]);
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
        let count = scenarios.iter().filter(|(_, it)| it.is_ok()).count();
        input.say_each(&notes.remarks_on(count, "scenario"));
        let checked = |Scenario { from, to, length, tolerance }| match moves {
            // The published lengths are for eight moves.
            Moves::Eight => Ok(instance(from, &[to])?.expected_cost(length, tolerance)),
            Moves::Four => instance(from, &[to]),
        };
        let placed = |(line, scenario): (usize, Result<Scenario, InputError>)| {
            Ok(scenario.and_then(checked).map_err(|error| error.in_file(file))?.line(line))
        };
        Ok(scenarios.into_iter().map(placed).collect())
    }
}

fn map(input: &Input<'_>) -> Result<Map, InputError> {
    let legend: Legend = input.value("legend").map_or(Ok(Legend::default()), str::parse)?;
    let legend = if input.has("costs") { legend.with_costs() } else { legend };
    let mut notes = Notes::default();
    let map = match input.file {
        Some(_) => read_map(input.text, &legend, &mut notes),
        None => read_map(&typed_rows(input.text, &mut notes), &legend, &mut notes),
    }?;
    let read = format!("a map {} wide and {} high", map.width(), map.height());
    input.say_each(&notes.remarks(&read));
    Ok(map)
}

/// A typed maze on lines. One that writes its ground as dots may have spaces round its slashes.
fn typed_rows(text: &str, notes: &mut Notes) -> String {
    let lines = text.replace(" / ", "\n");
    if lines == text || lines.contains([' ', '/']) || !lines.contains('.') {
        return text.replace('/', "\n");
    }
    notes.add("the spaces beside each / are no cells");
    lines
}

/// The cell that an option gives, or else those that the maze marks. There is at least one.
fn ends(
    input: &Input<'_>,
    option: &str,
    part: &str,
    marked: &[Cell],
) -> Result<Vec<Cell>, InputError> {
    match input.value(option) {
        Some(text) => Ok(vec![text.parse()?]),
        None if marked.is_empty() => Err(InputError::new(format!(
            "give --{option} X,Y or --scenarios FILE, or mark a maze with S and G; \
             --legend {part}=… names another mark"
        ))),
        None => Ok(marked.to_vec()),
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
        Ok(Job::path(grid.clone().guided_by(heuristic)).with(&abilities()).job())
    });
    let usual = if moves == Moves::Four { "manhattan" } else { "octile" };
    instance.heuristic(usual).quickest(&[("best-first", usual), ("astar", usual)])
}
