//! The shortest-path format of the 9th DIMACS Challenge: `c` comments, `p sp NODES ARCS`, and
//! `a FROM TO COST`.

use super::super::EdgeList;
use super::super::names::Names;
use super::reading::{LINES_SAMPLED, Line, Notes, Read, is_title, lines};

/// The lines that are neither empty nor comments.
pub(super) fn statements(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_comment = |word: &str| matches!(word, "c" | "C") || word.starts_with('#');
    lines(text).filter(move |line| !words(*line)[0].is_none_or(is_comment))
}

/// The first words, one more than any statement has.
fn words(line: Line<'_>) -> [Option<&str>; 5] {
    let mut words = line.text.split_ascii_whitespace();
    [(); 5].map(|()| words.next())
}

pub(super) fn problem_line(text: &str) -> Option<Line<'_>> {
    let is_problem = |line: &Line| matches!(words(*line), [Some("p" | "P"), Some("sp" | "SP"), ..]);
    statements(text).take(LINES_SAMPLED).find(is_problem)
}

pub(super) fn read(text: &str, problem: Line, notes: &mut Notes) -> Read<(usize, EdgeList)> {
    let [_, _, Some(nodes), Some(arcs), None] = words(problem).map(|word| word?.parse().ok())
    else {
        return Err(problem.fault("the problem line must be `p sp NODES ARCS`"));
    };
    EdgeList::check_size(nodes, arcs).map_err(|error| error.at(problem.number))?;
    // Nothing is allocated for what the header only promises.
    let mut list = EdgeList { names: Names::Numbers(nodes as u32), ..EdgeList::new() };
    for line in statements(text).filter(|line| line.number != problem.number) {
        let is_above = line.number < problem.number;
        match words(line) {
            [Some("a" | "A"), Some(from), Some(to), Some(cost), None] if !is_above => {
                let added = cost.parse().and_then(|cost| list.add(from, to, cost, None));
                added.map_err(|error| error.at(line.number))?;
            }
            _ if !is_above => return Err(line.fault("an arc is written `a FROM TO COST`")),
            _ if is_title(line.text) => notes.add_line("skipped as a title:", line.number),
            _ => return Err(line.fault("this is no title, and stands above the problem line")),
        }
    }
    match list.edges.len() {
        found if found as u64 == arcs => Ok((found, list)),
        found => Err(problem.fault(format!("this promises {arcs} arcs, and the file has {found}"))),
    }
}
