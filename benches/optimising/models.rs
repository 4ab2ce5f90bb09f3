//! `regular` and `circuit`, against the models that can be stated without them.

use statewalk::Random;
use statewalk::constraint::first;
use statewalk::model::{Model, Variable};

use crate::nonogram::{Clue, nonogram};
use crate::support::{at_least, note, timed};

const SIDE: usize = 35;

fn clue(line: impl Iterator<Item = bool>) -> Clue {
    Vec::from_iter(line).split(|filled| !filled).map(<[_]>::len).filter(|&run| run > 0).collect()
}

/// Every way to finish a line with these runs.
fn fillings(line: &mut Vec<i64>, runs: &[usize], all: &mut Vec<Vec<i64>>) {
    let (before, needed) = (line.len(), runs.iter().map(|run| run + 1).sum::<usize>());
    let Some((&run, rest)) = runs.split_first() else {
        return all.push(line.iter().copied().chain([0; SIDE]).take(SIDE).collect());
    };
    for gap in 0..(SIDE + 2).saturating_sub(before + needed) {
        line.extend([vec![0; gap], vec![1; run], vec![0]].concat());
        fillings(line, rest, all);
        line.truncate(before);
    }
}

pub fn nonograms() {
    let mut random = Random::new(1);
    let picture = Vec::from_iter((0..SIDE * SIDE).map(|_| random.fraction() < 0.6));
    let lines = |cells: &[Variable]| -> Vec<Vec<Variable>> {
        let columns = (0..SIDE).map(|first| cells[first..].iter().step_by(SIDE).copied().collect());
        cells.chunks(SIDE).map(<[_]>::to_vec).chain(columns).collect()
    };
    let rows = Vec::from_iter(picture.chunks(SIDE).map(|row| clue(row.iter().copied())));
    let columns =
        Vec::from_iter((0..SIDE).map(|first| clue(picture[first..].iter().step_by(SIDE).copied())));
    let (ours, found) = timed(|| first(&nonogram(&rows, &columns).unwrap().0).is_some());
    let (by_tuples, also_found) = timed(|| {
        let mut model = Model::new();
        let cells = model.array("cell", SIDE * SIDE, 0..=1).unwrap();
        for (line, runs) in lines(&cells).iter().zip(rows.iter().chain(&columns)) {
            let mut tuples = Vec::new();
            fillings(&mut Vec::new(), runs, &mut tuples);
            model.allow(line, tuples).unwrap();
        }
        first(&model).is_some()
    });
    assert!(found && also_found);
    note("a nonogram of 35 × 35: milliseconds", 1e3 * ours);
    at_least("a nonogram of 35 × 35: times the speed of tuples", by_tuples / ours, 20.0);
}

pub fn knights_tour() {
    let jumps = |from: i64| {
        (0..64_i64).filter(move |to| ((from / 8 - to / 8) * (from % 8 - to % 8)).abs() == 2)
    };
    let (ours, found) = timed(|| {
        let mut model = Model::new();
        let next = Vec::from_iter(
            (0..64).map(|from| model.variable(format!("after{from}"), jumps(from)).unwrap()),
        );
        model.circuit(next).unwrap();
        first(&model).is_some()
    });
    assert!(found);
    note("a closed knight's tour of 8 × 8: milliseconds", 1e3 * ours);
    let (by_steps, _) = timed(|| {
        let mut model = Model::new();
        let cells = model.array("step", 64, 0..64).unwrap();
        model.all_different(cells.iter().copied()).unwrap();
        for step in 0..64 {
            let pairs = (0..64).flat_map(|from| jumps(from).map(move |to| [from, to]));
            model.allow([cells[step], cells[(step + 1) % 64]], pairs).unwrap();
        }
        // It may not finish, and the figure is then too low.
        model.optimise(&statewalk::Budget::new().time(std::time::Duration::from_secs(10)))
    });
    at_least(
        "a closed knight's tour: times the speed of a variable for each step",
        by_steps / ours,
        20.0,
    );
}
