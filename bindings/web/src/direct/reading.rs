//! From a statement to its problem, by the command's readers.

use statewalk::job::Request;
use statewalk::problems::grid::{Grid, Legend, Map, Moves};
use statewalk::problems::pddl::{Strips, Task};
use statewalk::problems::sudoku::{SizedSudoku, Sudoku};
use statewalk::problems::tiles::{Board, Heuristic, Packed16, Tiles};
use statewalk::{AsProblem, InputError};

use super::rules::{Rules, forward, reversible};
use super::written::Written;
use crate::request::Statement;

type Read = Result<Box<dyn Rules>, InputError>;

pub fn rules(statement: &Statement, request: &Request<'_>) -> Read {
    match statement.problem.as_str() {
        "tiles" => Ok(reversible(tiles(statement, "none")?)),
        "grid" => grid(statement),
        "sudoku" => statement.parse("sudoku", sudoku),
        "pddl" => pddl(statement, request),
        "rules" => Ok(forward(Written)),
        other => Err(InputError::new(format!("{other} takes no heuristic in JavaScript"))),
    }
}

pub fn tiles(statement: &Statement, heuristic: &str) -> Result<Tiles<Packed16>, InputError> {
    let start: Board = statement.parse("board", str::parse)?;
    let heuristic = match heuristic {
        "misplaced" => Heuristic::Misplaced,
        "manhattan" => Heuristic::Manhattan,
        "linear-conflict" => Heuristic::LinearConflict,
        _ => Heuristic::None,
    };
    Tiles::new(&start, &start.goal(statement.option("goal").unwrap_or("last"))?, heuristic)
}

fn grid(statement: &Statement) -> Read {
    let legend = statement.option("costs").map(|_| Legend::default().with_costs());
    let map =
        statement.parse("maze", |text| Map::with_legend(text, &legend.unwrap_or_default()))?;
    let moves = if statement.option("moves") == Some("8") { Moves::Eight } else { Moves::Four };
    let ends = map.start().zip(map.goals().first().copied());
    let (start, goal) = ends.ok_or_else(|| InputError::new("a maze needs S and G"))?;
    Ok(reversible(Grid::new(map, start, goal, moves)?))
}

/// The usual size has rules of its own.
fn sudoku(text: &str) -> Read {
    let sized: SizedSudoku = text.parse()?;
    match text.parse::<Sudoku>() {
        Ok(usual) => Ok(forward(AsProblem(usual))),
        Err(_) => Ok(forward(AsProblem(sized.cover()?))),
    }
}

fn pddl(statement: &Statement, request: &Request<'_>) -> Read {
    let task = Task::new(statement.file("domain"), statement.file("problem"))?;
    let stopped = |reason| InputError::new(format!("grounding was stopped: {reason}"));
    Ok(forward(Strips::within(&task, request.cancel, request.memory).map_err(stopped)?))
}
