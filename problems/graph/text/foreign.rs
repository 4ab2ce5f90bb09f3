//! Formats that are not read, known by their first lines so that the error can name them.

use super::dimacs::statements;
use super::numbers::is_digits;
use super::reading::{LINES_SAMPLED, Line, MARKS, Read, lines};

/// How a line of each format begins, in lower case and without spaces.
const BEGINNINGS: [(&str, &[&str]); 9] = [
    ("GraphML", &["<graphml"]),
    ("GEXF", &["<gexf"]),
    ("Matrix Market", &["%%matrixmarket"]),
    ("Graphviz DOT", &["digraph{", "graph{", "strictgraph", "strictdigraph"]),
    ("GML", &["graph["]),
    ("Pajek", &["*vertices"]),
    ("GDF", &["nodedef>"]),
    ("TSPLIB", &["edge_weight_type"]),
    ("JSON", &["{\"", "[{", "[["]),
];

/// Fails if the text is in a well-known format other than a table or DIMACS shortest paths. Once
/// the columns are `chosen`, whatever could be a table is one.
pub(super) fn refuse(text: &str, are_chosen: bool, form: &str) -> Read<()> {
    let top: Vec<Line> = statements(text).take(LINES_SAMPLED).collect();
    let by_beginning = |&line| {
        let Line { text, .. } = line;
        let letters = text.chars().filter(|letter| !letter.is_whitespace()).take(20);
        let start = String::from_iter(letters).to_lowercase();
        let mut formats = BEGINNINGS.iter();
        let (name, _) = formats.find(|(_, all)| all.iter().any(|it| start.starts_with(it)))?;
        Some((line, (*name).to_owned()))
    };
    // networkx heads both its adjacency lists with a command line, the time and the graph's name.
    let stamp = lines(text).take(3).find(|line| line.text.starts_with("# GMT "));
    let listed = stamp.map(|line| (line, "an adjacency list of networkx".to_owned()));
    let by_shape = top.iter().find_map(|&line| Some((line, shape(line, &top)?)));
    match top.iter().find_map(by_beginning).or(listed).or(by_shape.filter(|_| !are_chosen)) {
        Some((line, name)) => {
            Err(line.fault(format!("this is {name}, which is not read: save it as rows of {form}")))
        }
        None => Ok(()),
    }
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
        ["graph" | "digraph", "{", ..] | ["graph" | "digraph", _, "{", ..] => "Graphviz DOT",
        _ if !is_first => return None,
        ["a", from, to, _] if is_digits(from) && is_digits(to) => {
            "a DIMACS arc with no line `p sp NODES ARCS` above it"
        }
        ["<?xml", ..] => "XML",
        ["graph"] if next.trim() == "[" => "GML",
        ["{" | "["] => "JSON",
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
