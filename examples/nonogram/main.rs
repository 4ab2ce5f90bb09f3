//! A nonogram: fill cells so that each row and each column has the runs that its clue gives.

mod model;

use statewalk::constraint::Solutions;
use statewalk::model::ModelError;

use model::{Clue, nonogram};

const ROWS: &str = "1/2/3/4/5/1/10/8/6";
const COLUMNS: &str = "1/2/3/3/9/4 3/3 3/2 3/1 2/1";

fn clues(text: &str) -> Vec<Clue> {
    text.split('/').map(|clue| clue.split(' ').flat_map(str::parse).collect()).collect()
}

fn main() -> Result<(), ModelError> {
    let (rows, columns) = (clues(ROWS), clues(COLUMNS));
    let (model, cells) = nonogram(&rows, &columns)?;
    let mut pictures = 0;
    for solution in Solutions::new(&model) {
        for row in cells.chunks(columns.len()) {
            let draw = |&cell| if solution.state[cell] == 1 { "██" } else { " ." };
            println!("{}", row.iter().map(draw).collect::<String>());
        }
        pictures += 1;
    }
    println!("pictures that fit the clues: {pictures}");
    Ok(())
}
