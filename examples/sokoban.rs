//! Sokoban: a state on the heap, dead ends, and instances of several lines.
//!
//!     cargo run --example sokoban -- solve --show '#######/#.@ $ #/#  $  #/#    .#/#######'

use std::collections::HashSet;
use std::process::ExitCode;
use std::str::FromStr;

use statewalk::cli::Puzzle;
use statewalk::{Picture, Problem, Shape, Show};

/// A row and a column.
type Cell = (i32, i32);

struct Sokoban {
    floor: HashSet<Cell>,
    targets: Vec<Cell>,
    size: Cell,
    start: Warehouse,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Warehouse {
    keeper: Cell,
    /// Sorted, since boxes are alike.
    boxes: Vec<Cell>,
}

impl Problem for Sokoban {
    type State = Warehouse;
    type Code = Warehouse;
    /// Where the keeper steps; a capital is a push.
    type Action = char;
    type Cost = u32;

    fn start(&self) -> Warehouse {
        self.start.clone()
    }

    fn encode(&self, state: &Warehouse) -> Warehouse {
        state.clone()
    }

    fn successors(&self, state: &Warehouse, mut emit: impl FnMut(char, Warehouse, u32)) {
        let is_free = |cell| self.floor.contains(&cell) && !state.boxes.contains(&cell);
        for (step, down, right) in [('u', -1, 0), ('l', 0, -1), ('r', 0, 1), ('d', 1, 0)] {
            let keeper = (state.keeper.0 + down, state.keeper.1 + right);
            let beyond = (keeper.0 + down, keeper.1 + right);
            if is_free(keeper) {
                emit(step, Warehouse { keeper, boxes: state.boxes.clone() }, 1);
            } else if let Ok(pushed) = state.boxes.binary_search(&keeper)
                && is_free(beyond)
            {
                let mut boxes = state.boxes.clone();
                boxes[pushed] = beyond;
                boxes.sort_unstable();
                emit(step.to_ascii_uppercase(), Warehouse { keeper, boxes }, 1);
            }
        }
    }

    fn is_goal(&self, state: &Warehouse) -> bool {
        state.boxes == self.targets
    }

    /// Each box's distance from its nearest target. A box in a corner never moves again.
    fn heuristic(&self, state: &Warehouse) -> Option<u32> {
        let pushes = |&(row, column): &Cell| {
            let is_open = |one, other| self.floor.contains(&one) && self.floor.contains(&other);
            let can_move = is_open((row - 1, column), (row + 1, column))
                || is_open((row, column - 1), (row, column + 1));
            let distance = |target: &Cell| row.abs_diff(target.0) + column.abs_diff(target.1);
            self.targets.iter().map(distance).min().filter(|&least| least == 0 || can_move)
        };
        state.boxes.iter().map(pushes).sum()
    }

    fn shape(&self) -> Shape {
        Shape::new().equal_steps()
    }

    fn heap_bytes(&self, state: &Warehouse) -> usize {
        size_of_val(&state.boxes[..])
    }
}

impl FromStr for Sokoban {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let cells: Vec<(Cell, char)> = (text.split(['\n', '/']).zip(0..))
            .flat_map(|(line, row)| (0..).map(move |column| (row, column)).zip(line.chars()))
            .collect();
        if let Some((_, mark)) = cells.iter().find(|(_, mark)| !"# .$*@+".contains(*mark)) {
            return Err(format!("{mark:?} is not one of `# .$*@+`"));
        }
        let marked = |marks: &str| -> Vec<Cell> {
            cells.iter().filter(|(_, mark)| marks.contains(*mark)).map(|&(cell, _)| cell).collect()
        };
        let (boxes, targets) = (marked("$*"), marked(".*+"));
        let [keeper] = marked("@+")[..] else { return Err("there must be one keeper".to_owned()) };
        if boxes.len() != targets.len() {
            return Err(format!("{} boxes cannot fill {} targets", boxes.len(), targets.len()));
        }
        let size = cells.iter().fold((0, 0), |(height, width), &((row, column), _)| {
            (height.max(row + 1), width.max(column + 1))
        });
        let floor = marked(" .$*@+").into_iter().collect();
        Ok(Self { floor, targets, size, start: Warehouse { keeper, boxes } })
    }
}

impl Show for Sokoban {
    fn show_state(&self, state: &Warehouse) -> String {
        let mark = |cell: Cell| {
            let off_and_on_target = match cell {
                _ if cell == state.keeper => ['@', '+'],
                _ if state.boxes.contains(&cell) => ['$', '*'],
                _ if self.floor.contains(&cell) => [' ', '.'],
                _ => ['#', '#'],
            };
            off_and_on_target[usize::from(self.targets.contains(&cell))]
        };
        let row = |row| (0..self.size.1).map(|column| mark((row, column))).collect();
        (0..self.size.0).map(row).collect::<Vec<String>>().join("/")
    }

    fn show_action(&self, step: &char) -> String {
        step.to_string()
    }

    fn picture(&self, state: &Warehouse) -> Picture {
        Picture::Text(self.show_state(state).replace('/', "\n"))
    }
}

fn main() -> ExitCode {
    Puzzle::new("sokoban", "Push every box onto a target", str::parse::<Sokoban>)
        .instance("Rows of # wall, @ keeper, $ box and . target; + and * stand on a target")
        .paragraphs(';')
        .parallel()
        .main()
}
