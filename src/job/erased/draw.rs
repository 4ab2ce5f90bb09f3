//! What `--show` prints: a path on its map, or each step's picture.

use std::ops::RangeInclusive;

use crate::{Picture, Show, SolutionOf};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;

/// A map is drawn even with no solution, since it shows what was expanded.
pub(super) fn solution<P: Show>(
    problem: &P,
    map: Option<MarkedMap>,
    solution: Option<&SolutionOf<P>>,
) -> Option<String> {
    let states = solution.map_or(&[][..], |path| &path.states);
    if let Some(map) = map {
        return Some(map.with_path(states.len(), &|index| problem.picture(&states[index])));
    }
    let actions = &solution?.actions;
    let picture =
        |step: usize| problem.picture_reached(&states[step], &|| actions[..step].to_vec());
    Some(steps(0..=actions.len(), &picture, &|step| problem.show_action(&actions[step - 1])))
}

pub(super) struct MarkedMap(Vec<Vec<char>>);

impl MarkedMap {
    pub fn new(rows: Vec<String>) -> Self {
        Self(rows.iter().map(|row| row.chars().collect()).collect())
    }

    pub fn mark(&mut self, place: Picture, mark: char) {
        if let Picture::Point(x, y) = place
            && let Some(cell) = self.0.get_mut(y).and_then(|row| row.get_mut(x))
        {
            *cell = mark;
        }
    }

    fn with_path(mut self, states: usize, place: &dyn Fn(usize) -> Picture) -> String {
        (0..states).for_each(|index| self.mark(place(index), '*'));
        if let Some(last) = states.checked_sub(1) {
            self.mark(place(0), 'S');
            self.mark(place(last), 'G');
        }
        let rows: String = self.0.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        rows + "S start, G goal, * path, + expanded, # wall"
    }
}

/// A caption and a picture for each of these steps.
pub(super) fn steps(
    shown: RangeInclusive<usize>,
    picture: &dyn Fn(usize) -> Picture,
    action: &dyn Fn(usize) -> String,
) -> String {
    let panel = |step| match step {
        0 => format!("start\n{}", picture(step)),
        _ => {
            let before = (step > *shown.start()).then(|| picture(step - 1));
            format!("{step}. {}\n{}", action(step), since(before, picture(step)))
        }
    };
    side_by_side(&shown.clone().map(panel).collect::<Vec<_>>())
}

/// Facts are many and few change, so only the changes are given.
fn since(before: Option<Picture>, now: Picture) -> String {
    let Some(before @ Picture::Facts(_)) = &before else { return now.to_string() };
    let signed = |sign: char, one: &Picture, other: &Picture| {
        one.facts_beyond(Some(other)).into_iter().map(move |(_, fact)| format!("{sign}{fact}"))
    };
    Vec::from_iter(signed('+', &now, before).chain(signed('-', before, &now))).join("\n")
}

/// Lays panels out in rows that fit the page.
fn side_by_side(panels: &[String]) -> String {
    let lines = panels.iter().flat_map(|panel| panel.lines());
    let width = lines.map(|line| line.chars().count()).max().unwrap_or(0) + GAP;
    let mut rows = Vec::new();
    for row in panels.chunks(((PAGE_WIDTH + GAP) / width).max(1)) {
        let height = row.iter().map(|panel| panel.lines().count()).max().unwrap_or(0);
        let mut lines = vec![String::new(); height];
        for panel in row {
            for (line, part) in lines.iter_mut().zip(panel.lines().chain(std::iter::repeat(""))) {
                line.extend(part.chars().chain(std::iter::repeat(' ')).take(width));
            }
        }
        rows.push(lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"));
    }
    rows.join("\n\n")
}
