//! Formats that are not read, known by their first lines so that the error can name them.

use super::dimacs::statements;
use super::numbers::is_digits;
use super::reading::{LINES_SAMPLED, Line, MARKS, Read, lines};

/// How each format goes on from one of its first lines, in lower case and without spaces.
const BEGINNINGS: [(&str, &str); 10] = [
    ("GraphML", "<graphml"),
    ("GEXF", "<gexf"),
    ("XML", "<?xml"),
    ("Matrix Market", "%%matrixmarket"),
    ("Graphviz DOT", "digraph{ graph{ strictgraph strictdigraph"),
    ("GML", "graph["),
    ("Pajek", "*vertices"),
    ("GDF", "nodedef>"),
    ("TSPLIB", "edge_weight_type"),
    ("JSON", "{\" [{ [["),
];

/// Fails if the text is in a well-known format other than a table or DIMACS shortest paths. Once
/// the columns are `chosen`, whatever could be a table is one.
pub(super) fn refuse(text: &str, are_chosen: bool, form: &str) -> Read<()> {
    let top: Vec<Line> = statements(text).take(LINES_SAMPLED).collect();
    let by_beginning = BEGINNINGS.iter().find_map(|&(name, beginnings)| {
        let begins = |&index: &usize| {
            let letters =
                top[index..].iter().flat_map(|it| it.text.split_whitespace()).flat_map(str::chars);
            let start = String::from_iter(letters.take(20)).to_lowercase();
            beginnings.split(' ').any(|beginning| start.starts_with(beginning))
        };
        Some((top[(0..top.len()).find(begins)?], name.to_owned()))
    });
    // networkx heads both its adjacency lists with a command line, the time and the graph's name.
    let stamp = lines(text).take(3).find(|line| line.text.starts_with("# GMT "));
    let listed = stamp.map(|line| (line, "an adjacency list of networkx".to_owned()));
    let by_shape = top.iter().find_map(|&line| Some((line, shape(line, &top)?)));
    by_beginning.or(listed).or(by_shape.filter(|_| !are_chosen)).map_or(Ok(()), |(line, name)| {
        Err(line.fault(format!("this is {name}, which is not read: save it as rows of {form}")))
    })
}

/// The format that the shape of one of the `top` lines gives away.
fn shape(line: Line, top: &[Line]) -> Option<String> {
    let words: Vec<&str> = line.text.split_whitespace().take(5).collect();
    let (is_first, next) = (line.number == top[0].number, top.get(1).map_or("", |next| next.text));
    let is_head = |word: &str| word.ends_with(':') && !word.contains(MARKS);
    let is_list = |line: &Line| line.text.split(' ').next().is_some_and(is_head);
    let name = match words[..] {
        ["p", kind, nodes, edges] if !is_digits(kind) && is_digits(nodes) && is_digits(edges) => {
            return Some(format!("DIMACS `p {kind}`"));
        }
        ["graph" | "digraph", _, "{", ..] => "Graphviz DOT",
        _ if !is_first => return None,
        ["a", from, to, _] if is_digits(from) && is_digits(to) => {
            "a DIMACS arc with no line `p sp NODES ARCS` above it"
        }
        [_, "->" | "-->" | "--" | "-" | "<->" | "→", _, ..] if !line.text.contains(MARKS) => {
            "a list of arrows"
        }
        _ if top.len() > 1 && top.iter().all(is_list) => "an adjacency list",
        _ if is_matrix(line.text, next) => "an adjacency matrix",
        _ => return None,
    };
    Some(name.to_owned())
}

/// Whether the corner is empty, and the first row has the name of the first column.
fn is_matrix(header: &str, row: &str) -> bool {
    let mut names = header.split(MARKS).map(|name| name.trim().trim_matches('"'));
    let first = row.split(MARKS).next().map(|name| name.trim().trim_matches('"'));
    names.next() == Some("") && first != Some("") && names.next() == first
}
