//! N-Queens by name.

use std::fmt::Display;

use statewalk::job::{About, ConstraintAbilities, CountRequest, Input, Instance, Instances};
use statewalk::job::{Method, Plugin, ShowLocal};
use statewalk::{InputError, Picture, numbered_lines};

use super::board::{Square, check_placed};
use super::plain::PlainCounter;
use super::text::{chessboard, spaced};
use super::{Kernel, LocalQueens, Placement, Queens, TunedCounter};

/// Backtracking is prompt up to this many open rows, and proves it when there is no solution.
const MOST_FOR_BACKTRACKING: usize = 24;
const MOST_DRAWN: usize = 200;

/// The `queens` problem.
#[derive(Clone, Copy, Debug)]
pub struct QueensPlugin;

/// The side of a board, and the queens that are fixed on it.
struct Start {
    n: usize,
    placed: Vec<Square>,
}

impl Start {
    fn queens(&self) -> Result<Queens, InputError> {
        Queens::new(self.n)?.with_placed(&self.placed)
    }
}

#[inline]
fn abilities() -> ConstraintAbilities<Start> {
    ConstraintAbilities::new(Start::queens)
        .local_search(|start| LocalQueens::new(start.n)?.with_placed(&start.placed))
        .counters(&["array", "bitmask", "portable", "avx2", "avx512"], counter)
}

impl Plugin for QueensPlugin {
    #[inline]
    fn about(&self) -> About {
        About::new("queens", "Put N queens on an N×N board so that none attacks another")
            .instance("The number of queens, N")
            .repeated_option("place", "ROW,COL", "Fixes a queen; rows and columns count from 0")
            .constraint(&abilities())
            .comments('#')
    }

    #[inline]
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        let placed =
            input.values("place").iter().map(|text| square(text)).collect::<Result<Vec<_>, _>>()?;
        let lines = numbered_lines(input.text)
            .map(|(number, line)| (number, line.split('#').next().unwrap_or(line).trim()));
        let read =
            |(number, line)| Ok(instance(line, &placed).map_err(|it| it.at(number))?.line(number));
        Ok(lines.filter(|(_, line)| !line.is_empty()).map(read).collect())
    }
}

fn square(text: &str) -> Result<Square, InputError> {
    let number = |text: &str| text.trim().parse().ok();
    let numbers = text.split_once(',').and_then(|(row, column)| number(row).zip(number(column)));
    let advice = "write --place ROW,COL, each counted from 0";
    numbers.ok_or_else(|| InputError::new(format!("`{text}` is not a square: {advice}")))
}

#[inline]
fn instance(text: &str, placed: &[Square]) -> Result<Instance, InputError> {
    statewalk::check_decoded(text)?;
    let n = text.parse::<usize>().map_err(|_| {
        let why = if text.starts_with('-') {
            "it cannot be negative".to_owned()
        } else {
            format!("give a whole number from 0 to {}", LocalQueens::MOST)
        };
        InputError::new(format!("`{text}` is not a number of queens: {why}"))
    })?;
    LocalQueens::new(n)?;
    let placed = check_placed(n, placed)?;
    let identity =
        placed.iter().fold(n.to_string(), |text, (row, column)| format!("{text} {row},{column}"));
    let is_small = n <= Queens::MOST && n - placed.len() <= MOST_FOR_BACKTRACKING;
    let instance = abilities().instance(n.to_string(), Start { n, placed });
    Ok(instance.identity(identity).strategy(if is_small { "dfs" } else { "min-conflicts" }))
}

fn counter(
    start @ &Start { n, ref placed }: &Start,
    request: &CountRequest<'_>,
) -> Result<Method, InputError> {
    let (method, is_fundamental) = (request.method.unwrap_or("auto"), request.is_fundamental);
    let kernel = match method {
        "array" | "bitmask" if is_fundamental || !placed.is_empty() => {
            return Err(InputError::new(format!(
                "the {method} counter cannot honour --fundamental or --place"
            )));
        }
        "array" => return Ok(("array", Box::new(PlainCounter::array(n)?))),
        "bitmask" => return Ok(("bitmask", Box::new(PlainCounter::bitmask(n)?))),
        "portable" => Kernel::Portable,
        "avx2" => Kernel::Avx2,
        "avx512" => Kernel::Avx512,
        _ => Kernel::auto(),
    };
    TunedCounter::check_size(n, kernel)?;
    let counter = TunedCounter::new(&start.queens()?, kernel)?;
    Ok((kernel.name(), Box::new(if is_fundamental { counter.fundamental()? } else { counter })))
}

impl ShowLocal for LocalQueens {
    fn show_assignment(&self, board: &Placement) -> String {
        spaced(board.columns())
    }

    fn show_choices(&self, board: &Placement) -> impl Iterator<Item = impl Display> {
        board.columns().iter()
    }

    fn picture_assignment(&self, board: &Placement) -> Picture {
        match board.columns() {
            columns if columns.len() <= MOST_DRAWN => {
                chessboard(columns.len(), |row| Some(columns[row] as usize))
            }
            _ => Picture::Text(format!("A board of more than {MOST_DRAWN} queens is not drawn.")),
        }
    }
}
