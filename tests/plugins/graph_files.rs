//! Graphs and estimates as people save them.

use proptest::collection::vec;
use proptest::prelude::*;
use statewalk::numbered_lines;
use statewalk::problems::graph::{Amount, EdgeList};

use crate::desk::{Desk, Ran};
use crate::parsers::{seeded, texts};
use crate::saved_files::{Read, assert_alike, assert_fault};

const EDGES: &str = "S,New York,1.5\nNew York,G,2\n";

pub fn edges(text: &str) -> Read<String> {
    Ok(text.parse::<EdgeList>()?.to_string())
}

/// Asserts that a file has the edges of `plain`, in which `/` divides rows, and these remarks.
#[track_caller]
pub fn assert_reads(text: &str, plain: &str, remarks: &str) {
    let (list, said) = EdgeList::read(text, None).unwrap();
    let plain = format!("from,to,cost,label\n{}", plain.replace('/', "\n"));
    assert_eq!((list.to_string(), said.join("\n")), (edges(&plain).unwrap(), remarks.to_owned()));
}

/// Solves a graph that is saved in a file.
pub fn solve(text: &str, options: &str) -> Ran {
    Desk::new().with("in", text).json(&format!("solve graph --file in {options}"))
}

pub fn estimates(text: &str) -> Read<Vec<Amount>> {
    EDGES.parse::<EdgeList>()?.read_estimates(text)
}

#[test]
fn edges_and_estimates_read_alike_however_saved() {
    assert_alike(
        edges,
        &[
            EDGES,
            &format!("from,to,cost\n{EDGES}"),
            &format!("Roads,,\n,,\nFROM,To,Cost (km)\n{EDGES}"),
            &format!("u,v,w\n{EDGES}"),
            &EDGES.replace(',', ";"),
            &EDGES.replace(',', "\t"),
            &EDGES.replace(',', ", "),
            &EDGES.replace("New York", "\"New York\""),
            "from to cost\nS \"New York\" 1.5\n\"New York\" G 2\n",
            "weight,target,source\n1.5,New York,S\n2,G,New York\n",
        ],
    );
    assert_alike(
        edges,
        &[
            "1,2,4\n2,3,5\n",
            "c roads\np sp 3 2\na 1 2 4\na 2 3 5\n",
            "P SP 3 2\nA\t1\t2\t4\nA\t2\t3\t5\n",
        ],
    );
    assert_alike(
        estimates,
        &[
            "S,3\nNew York,1.5\n",
            "Node;H\n\"New York\";1.5\nS;3\n",
            "h\tnode\n3\tS\n1.5\tNew York\n",
        ],
    );
}

#[test]
fn a_number_that_may_be_read_two_ways_is_refused() {
    assert_fault(edges("S;A;1\nA;G;1,5\n"), 2, "decimal comma");
    assert_fault(edges("S,A,1\nA,G,1,5\n"), 2, "decimal comma");
    assert_fault(edges("from,to,cost\nA,G,1,5\n"), 2, "decimal comma");
    assert_fault(estimates("S,1,5\n"), 1, "decimal comma");
    assert_fault(edges("S;A;1\nA;G;1.200\n"), 2, "write 1200 or 1.2000");
    assert_eq!(edges("S;A;1.200\nA;G;0.5\n").unwrap(), edges("S,A,1.200\nA,G,0.5\n").unwrap());
}

#[test]
fn no_edge_is_lost_in_silence() {
    assert_eq!(edges("S,A,1\n# see,\"the notes\nA,G,1\n"), edges("S,A,1\nA,G,1\n"));
    assert_fault(edges("from,to,cost,label,note\nS,A,1,x,\"steep\nA,G,1,y,flat\n"), 2, "quote");
    // With spaces and no header, a title cannot be told from a mistyped edge.
    assert_fault(edges("S A one\nA G 1\n"), 1, "`one` is not a number");
    assert_fault(edges("S;A;1\nA,B,1\nB,G,1\n"), 1, "other separators");
    assert_fault(edges("p sp 3 3\na 1 2 4\na 2 3 5\n"), 1, "promises 3 arcs");
    assert_fault(edges("p sp 2 1\na 1 3 4\n"), 2, "the nodes are 1 to 2");
}

#[test]
fn a_bad_cost_anywhere_is_an_error_with_its_file_and_line() {
    for (cost, cause) in
        [("-1", "-1 is negative"), ("NaN", "NaN is not a finite"), ("far", "`far` is not a number")]
    {
        let desk = Desk::new().with("in.csv", format!("S,G,1\r\n\r\nX,Y,{cost}\r\n"));
        desk.run("solve graph --file in.csv --from S --to G")
            .refuses(&format!("in.csv: line 3: {cause}"));
    }
}

#[test]
fn a_name_that_is_not_utf_8_is_refused_on_its_line() {
    let desk = Desk::new().with("in.csv", b"S,S\xe3o Paulo,1\n");
    desk.run("solve graph --file in.csv --from S --to S")
        .refuses("in.csv: line 1")
        .complains("UTF-8");
}

#[test]
fn a_huge_header_is_refused_at_once() {
    assert_fault(edges("p sp 1000000000 1\na 1 2 1\n"), 1, "too many");
    assert_fault(edges("p sp 2 1000000000\na 1 2 1\n"), 1, "too many");
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_text_is_read_or_refused_on_one_of_its_lines(text in texts()) {
        let lines = 1..=numbered_lines(&text).count().max(1);
        for fault in [edges(&text).err(), estimates(&text).err()].into_iter().flatten() {
            prop_assert!(fault.line.is_some_and(|line| lines.contains(&line)), "{fault}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn estimates_read_back(eighths in vec(0..4000_u32, 3)) {
        let amounts = eighths.iter().map(|&count| Amount::try_from(f64::from(count) / 8.0));
        let amounts = amounts.collect::<Result<Vec<_>, _>>()?;
        let text = format!("S,{}\nNew York,{}\nG,{}\n", amounts[0], amounts[1], amounts[2]);
        prop_assert_eq!(estimates(&text), Ok(amounts));
    }

    #[test]
    fn edges_read_back(rows in vec((vec("[a-c1é#,;|\"]([a ,;\t\"]{0,3}[b1東])?", 3), 0..4000_u32, any::<bool>()), 1..6)) {
        let mut list = EdgeList::new();
        for (names, eighths, has_label) in &rows {
            let cost = (f64::from(*eighths) / 8.0).try_into()?;
            list.add(&names[0], &names[1], cost, has_label.then_some(&names[2]))?;
        }
        prop_assert_eq!(edges(&list.to_string()), Ok(list.to_string()));
    }
}
