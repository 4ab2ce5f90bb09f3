//! The model: a variable for each cell, and an automaton for each row and each column.

use statewalk::model::{Model, ModelError, Variable};

/// The lengths of a line's runs of filled cells, in order.
pub type Clue = Vec<usize>;

/// The model, and its cells row by row.
pub fn nonogram(rows: &[Clue], columns: &[Clue]) -> Result<(Model, Vec<Variable>), ModelError> {
    let mut model = Model::new();
    let cells = model.array("cell", rows.len() * columns.len(), 0..=1)?;
    for (row, clue) in cells.chunks(columns.len()).zip(rows) {
        require(&mut model, row, clue)?;
    }
    for (first, clue) in columns.iter().enumerate() {
        let column: Vec<Variable> = cells[first..].iter().step_by(columns.len()).copied().collect();
        require(&mut model, &column, clue)?;
    }
    Ok((model, cells))
}

/// The clue 2 1 is the pattern 0 1 1 0 1 0, in which each 0 may repeat. A state is a place in that pattern.
fn require(model: &mut Model, line: &[Variable], clue: &Clue) -> Result<(), ModelError> {
    let runs = clue.iter().flat_map(|&run| std::iter::repeat_n(1, run).chain([0]));
    let pattern: Vec<i64> = [0].into_iter().chain(runs).collect();
    let steps = (1..pattern.len()).map(|place| (place - 1, pattern[place], place));
    let repeats =
        (0..pattern.len()).filter(|&place| pattern[place] == 0).map(|place| (place, 0, place));
    model.regular(line, steps.chain(repeats), pattern.len().saturating_sub(2)..pattern.len())
}
