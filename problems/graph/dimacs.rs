//! The shortest-path format of the 9th DIMACS Challenge: `c` comments, `p sp NODES ARCS`, and
//! `a FROM TO COST`.

use statewalk::{InputError, numbered_lines};

use super::EdgeList;
use super::edges::Names;

/// The problem line must be among the first this many that are no comments.
const MOST_TITLE_LINES: usize = 20;

fn is_kind(word: Option<&str>, kind: &str) -> bool {
    word.is_some_and(|word| word.eq_ignore_ascii_case(kind))
}

fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_comment = |line: &str| {
        line.split_ascii_whitespace()
            .next()
            .is_none_or(|word| is_kind(Some(word), "c") || word.starts_with('#'))
    };
    numbered_lines(text).filter(move |(_, line)| !is_comment(line))
}

fn is_problem_line(line: &str) -> bool {
    let mut words = line.split_ascii_whitespace();
    is_kind(words.next(), "p") && is_kind(words.next(), "sp")
}

/// The graph, if the text has a problem line.
pub(super) fn read(text: &str) -> Option<Result<EdgeList, InputError>> {
    let mut lines = statements(text);
    let (number, problem) =
        lines.by_ref().take(MOST_TITLE_LINES).find(|(_, line)| is_problem_line(line))?;
    Some(read_arcs(problem, lines).map_err(|error| error.at(number)))
}

fn read_arcs<'a>(
    problem: &str,
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<EdgeList, InputError> {
    let sizes: Option<Vec<u64>> =
        problem.split_ascii_whitespace().skip(2).map(|word| word.parse().ok()).collect();
    let Some(&[nodes, arcs]) = sizes.as_deref() else {
        return Err(InputError::new("the problem line must be `p sp NODES ARCS`"));
    };
    EdgeList::check_size(nodes, arcs)?;
    // Nothing is allocated for what the header only promises.
    let mut list = EdgeList { names: Names::Numbers(nodes as u32), ..EdgeList::new() };
    for (number, line) in lines {
        let mut words = line.split_ascii_whitespace();
        let added = match [(); 5].map(|()| words.next()) {
            [kind, Some(from), Some(to), Some(cost), None] if is_kind(kind, "a") => {
                cost.parse().and_then(|cost| list.add(from, to, cost, None))
            }
            _ => Err(InputError::new("an arc is written `a FROM TO COST`")),
        };
        added.map_err(|error| error.at(number))?;
    }
    match list.edges.len() as u64 {
        found if found == arcs => Ok(list),
        found => Err(InputError::new(format!(
            "the problem line promises {arcs} arcs, and the file has {found}"
        ))),
    }
}
