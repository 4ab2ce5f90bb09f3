//! What `--show` prints: a path on its map, or each step's picture.

use crate::{Picture, Show, SolutionOf};

const PAGE_WIDTH: usize = 80;
const GAP: usize = 3;

pub(super) struct Drawing<'a, P> {
    problem: &'a P,
    map: Option<Vec<Vec<char>>>,
}

impl<'a, P: Show> Drawing<'a, P> {
    pub fn new(problem: &'a P) -> Self {
        Self {
            problem,
            map: problem.map().map(|rows| rows.iter().map(|row| row.chars().collect()).collect()),
        }
    }

    pub fn has_map(&self) -> bool {
        self.map.is_some()
    }

    pub fn mark_expanded(&mut self, state: &P::State) {
        self.mark(state, '+');
    }

    fn mark(&mut self, state: &P::State, mark: char) {
        if let Picture::Point(x, y) = self.problem.picture(state)
            && let Some(cell) = self.map.as_mut().and_then(|map| map.get_mut(y)?.get_mut(x))
        {
            *cell = mark;
        }
    }

    pub fn finish(mut self, solution: Option<&SolutionOf<P>>) -> Option<String> {
        if !self.has_map() {
            return solution.map(|solution| side_by_side(self.steps(solution)));
        }
        if let Some(solution) = solution {
            solution.states.iter().for_each(|state| self.mark(state, '*'));
            self.mark(solution.start(), 'S');
            self.mark(solution.end(), 'G');
        }
        let rows: String = self.map?.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
        Some(rows + "S start, G goal, * path, + expanded, # wall")
    }

    /// A caption and a picture for each state that the solution kept.
    fn steps(&self, solution: &SolutionOf<P>) -> impl Iterator<Item = String> {
        let unkept = solution.actions.len() + 1 - solution.states.len();
        (unkept..).zip(&solution.states).map(|(step, state): (usize, _)| {
            let picture =
                self.problem.picture_reached(state, &|| solution.actions[..step].to_vec());
            match step.checked_sub(1) {
                None => format!("start\n{picture}"),
                Some(last) => format!(
                    "{step}. {}\n{picture}",
                    self.problem.show_action(&solution.actions[last])
                ),
            }
        })
    }
}

/// Lays panels out in rows that fit the page.
fn side_by_side(panels: impl Iterator<Item = String>) -> String {
    let panels: Vec<String> = panels.collect();
    let width = panels
        .iter()
        .flat_map(|panel| panel.lines())
        .map(|line| line.chars().count())
        .max()
        .unwrap_or(0)
        + GAP;
    let mut rows = Vec::new();
    for row in panels.chunks(((PAGE_WIDTH + GAP) / width).max(1)) {
        let mut lines =
            vec![String::new(); row.iter().map(|panel| panel.lines().count()).max().unwrap_or(0)];
        for panel in row {
            for (line, part) in lines.iter_mut().zip(panel.lines().chain(std::iter::repeat(""))) {
                line.extend(part.chars().chain(std::iter::repeat(' ')).take(width));
            }
        }
        rows.push(lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n"));
    }
    rows.join("\n\n")
}
