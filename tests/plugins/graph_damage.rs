//! Damaging one line of a valid graph or estimates file never drops that line in silence.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use statewalk::problems::graph::{Amount, EdgeList};

use crate::desk::Desk;
use crate::parsers::seeded;

const NAMES: &[&str] = &["S", "A", "G", "1", "2", "Zürich", "start", "end"];
const SEPARATORS: &[&str] = &[",", ";", "\t", "|", " "];

#[derive(Clone, Debug)]
enum Damage {
    Insert(Index, &'static str),
    Delete(Index),
    Truncate(Index),
    Prefix(&'static str),
    Separate(&'static str),
}

fn damages() -> impl Strategy<Value = Damage> {
    let slips = || select(&[",", ";", "\t", "|", " ", "\"", "#", "?", "x", "-", "c "][..]);
    prop_oneof![
        (any::<Index>(), slips()).prop_map(|(at, slip)| Damage::Insert(at, slip)),
        any::<Index>().prop_map(Damage::Delete),
        any::<Index>().prop_map(Damage::Truncate),
        slips().prop_map(Damage::Prefix),
        select(&[",", ";", "\t", "|", " ", "", "-", ":"][..]).prop_map(Damage::Separate),
    ]
}

/// The lines as a file, with one of them damaged.
fn damaged(lines: &[String], line: usize, separator: &str, damage: &Damage) -> String {
    let text = &lines[line];
    let starts: Vec<usize> = text.char_indices().map(|(start, _)| start).collect();
    let mut changed = text.clone();
    match damage {
        Damage::Insert(at, slip) => changed.insert_str(*at.get(&starts), slip),
        Damage::Delete(at) => _ = changed.remove(*at.get(&starts)),
        Damage::Truncate(at) => changed.truncate(*at.get(&starts[1..])),
        Damage::Prefix(slip) => changed.insert_str(0, slip),
        Damage::Separate(other) => changed = text.replace(separator, other),
    }
    [&lines[..line], &[changed], &lines[line + 1..]].concat().join("\n")
}

fn names_line(remarks: &str, number: usize) -> bool {
    remarks.split([';', '\n']).any(|remark| remark.ends_with(&format!("line {number}")))
}

/// Unless the file is refused, the other rows are read as before, and the damaged one is read too
/// or is named in a remark.
fn assert_accounted(lines: &[String], first_row: usize, row: usize, text: &str) {
    let rows =
        |list: EdgeList| list.to_string().lines().skip(1).map(String::from).collect::<Vec<_>>();
    let mut clean = rows(lines.join("\n").parse().expect("the clean file is read"));
    assert_eq!(clean.len(), lines.len() - first_row);
    let Ok((list, remarks)) = EdgeList::read(text, None) else { return };
    let mut read = rows(list);
    if read.len() == clean.len() {
        read.remove(row);
    } else {
        assert!(names_line(&remarks.join("\n"), first_row + row + 1), "{text:?}: {remarks:?}");
    }
    clean.remove(row);
    assert_eq!(read, clean, "{text:?}: {remarks:?}");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_row_of_a_table_is_dropped_in_silence(
        edges in vec((select(NAMES), select(NAMES), 0..30_u32), 3..6),
        (header, form) in select(&[
            ("", "F,T,C"),
            ("", "F,T"),
            ("", "F,T,C,bus"),
            ("", "F,T,{'weight': C}"),
            ("from,to,cost", "F,T,C"),
            ("Source,Target", "F,T"),
            ("id,u,v,minutes", "7,F,T,C"),
            ("weight,type,to,from", "C,Directed,T,F"),
        ][..]),
        separator in select(SEPARATORS),
        row: Index,
        damage in damages(),
    ) {
        // As a first pair, these could be a header, or count the nodes and edges.
        let (from, to, _) = edges[0];
        prop_assume!(form != "F,T" || !matches!((from, to), ("start", "end") | ("end", "start") | ("1" | "2", "2")));
        let rows = edges.iter().map(|(from, to, cost)| {
            form.replace('F', from).replace('T', to).replace('C', &cost.to_string())
        });
        let lines = Some(header.to_owned()).filter(|header| !header.is_empty()).into_iter().chain(rows);
        let lines: Vec<String> = lines.map(|line| line.replace(',', separator)).collect();
        let (first_row, row) = (lines.len() - edges.len(), row.index(edges.len()));
        assert_accounted(&lines, first_row, row, &damaged(&lines, first_row + row, separator, &damage));
    }

    #[test]
    fn a_damaged_header_changes_no_edge_in_silence(
        header in select(&["from,to,cost", "to,from,cost", "weight,u,v", "from,to,cost,oneway"][..]),
        separator in select(SEPARATORS),
        damage in damages(),
    ) {
        let width = header.split(',').count();
        let rows = [["1", "2", "5", "0"], ["2", "3", "7", "1"]].map(|row| row[..width].join(separator));
        let lines = [&[header.replace(',', separator)], &rows[..]].concat();
        let (text, clean) = (damaged(&lines, 0, separator, &damage), EdgeList::read(&lines.join("\n"), None)?);
        if let Ok((list, remarks)) = EdgeList::read(&text, None) {
            let is_said = !remarks.is_empty() && remarks != clean.1;
            prop_assert!(is_said || list.to_string() == clean.0.to_string(), "{text:?}");
        }
    }

    #[test]
    fn no_dimacs_arc_is_dropped_in_silence(
        arcs in vec((1..=20_u32, 1..=20_u32, 0..30_u32), 2..6),
        row: Index,
        damage in damages(),
    ) {
        let rows = arcs.iter().map(|(from, to, cost)| format!("a {from} {to} {cost}"));
        let lines: Vec<String> = [format!("p sp 20 {}", arcs.len())].into_iter().chain(rows).collect();
        let row = row.index(arcs.len());
        assert_accounted(&lines, 1, row, &damaged(&lines, 1 + row, " ", &damage));
        if let Ok(list) = damaged(&lines, 0, " ", &damage).parse::<EdgeList>() {
            prop_assert_eq!(list.to_string(), lines.join("\n").parse::<EdgeList>()?.to_string());
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_estimate_is_dropped_in_silence(
        has_header: bool,
        separator in select(SEPARATORS),
        row in 0..3_usize,
        damage in damages(),
    ) {
        let graph = "Sibiu,A,1/A,7,1";
        let lines = ["node,h", "Sibiu,11", "A,22", "7,33"].map(|line| line.replace(',', separator));
        let (lines, line) = if has_header { (&lines[..], row + 1) } else { (&lines[1..], row) };
        let text = damaged(lines, line, separator, &damage);
        let read = graph.replace('/', "\n").parse::<EdgeList>()?.read_estimates(&text);
        if read.is_ok_and(|read| read.get(row).is_none_or(|&estimate| estimate == Amount::from(0))) {
            let ran = Desk::new().with("h", &text).run(&format!("solve graph {graph} --from A --to 7 --estimates h"));
            prop_assert!(names_line(&ran.err, line + 1), "{text:?}: {}", ran.err);
        }
    }
}
