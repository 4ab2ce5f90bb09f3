//! Files as people save them: each gives the clean file's result, or a message that names the cause.

use std::fmt::Debug;

use statewalk::InputError;
use statewalk::problems::graph::{Amount, EdgeList};
use statewalk::problems::grid::{Map, Scenario, read_scenarios};
use statewalk::problems::sudoku::{Sudoku, read_sudokus};
use statewalk::problems::tiles::{Board, read_boards};

use crate::desk::Desk;
use crate::sudoku::PUZZLE;

type Read<T> = Result<T, InputError>;

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n";
const SCENARIOS: &str = "0 a.map 3 2 0 0 2 0 4\n0 a.map 3 2 0 0 2 1 3.000\n";
const EDGES: &str = "S,New York,1.5\nNew York,G,2\n";

pub fn boards(text: &str) -> Read<Vec<Board>> {
    read_boards(text).into_iter().map(|named| Ok(named?.1)).collect()
}

pub fn sudokus(text: &str) -> Read<Vec<Sudoku>> {
    read_sudokus(text).into_iter().map(|named| Ok(named?.1)).collect()
}

pub fn map(text: &str) -> Read<Map> {
    text.parse()
}

pub fn scenarios(text: &str) -> Read<Vec<Scenario>> {
    read_scenarios(text, &map(MAP)?).into_iter().collect()
}

pub fn edges(text: &str) -> Read<String> {
    Ok(text.parse::<EdgeList>()?.to_string())
}

pub fn estimates(text: &str) -> Read<Vec<Amount>> {
    EDGES.parse::<EdgeList>()?.read_estimates(text)
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

/// The puzzle on nine lines.
fn sudoku_rows(separator: &str, empty: &str) -> String {
    let cells: Vec<String> =
        PUZZLE.chars().map(|cell| cell.to_string().replace('0', empty)).collect();
    cells.chunks(9).map(|row| row.join(separator) + "\n").collect()
}

/// Each form, however it is saved, reads as the first does.
#[track_caller]
fn assert_alike<T: PartialEq + Debug>(read: fn(&str) -> Read<T>, forms: &[&str]) {
    let clean = read(forms[0]).unwrap();
    assert_ne!(Ok(&clean), read("").as_ref());
    for form in forms {
        for saved in [
            (*form).to_owned(),
            form.trim_end_matches('\n').to_owned(),
            form.replace('\n', "\r\n"),
            form.replace('\n', "\r"),
            format!("\u{feff}{form}"),
            each_line(form, |line| format!("{line}  ")),
            format!("\n{}\n", form.replace('\n', "\n\n")),
            format!("# made by hand\n{}# the end\n", form.replacen('\n', "\n# a remark\n", 1)),
            format!("Homework for Monday\n\n{form}"),
        ] {
            assert_eq!(read(&saved).as_ref(), Ok(&clean), "{saved:?}");
        }
    }
}

#[track_caller]
fn assert_fault<T: Debug>(read: Read<T>, line: usize, cause: &str) {
    let error = read.unwrap_err();
    assert!(error.line == Some(line) && error.message.contains(cause), "{error}");
}

#[test]
fn boards_read_alike_however_saved() {
    assert_eq!(boards("3\n0 1 3\n4 2 5\n7 8 6\n").unwrap()[0].tiles(), [0, 1, 3, 4, 2, 5, 7, 8, 6]);
    assert_alike(
        boards,
        &[
            "3\n0 1 3\n4 2 5\n7 8 6\n",
            "_ 1 3\n4 2 5\n7 8 6\n",
            "013\n425\n786\n",
            "0;1;3\n4;2;5\n7;8;6\n",
            "0\t1\t3\n4\t2\t5\n7\t8\t6\n",
            "0.0,1.0,3.0\n4.0,2.0,5.0\n7.0,8.0,6.0\n",
            "3x3\n0,1,3,# top\n4,2,5,\n7,8,6,\n",
        ],
    );
    assert_alike(
        boards,
        &[
            "123456708\n013425786\n",
            "1 1 2 3 4 5 6 7 0 8\n2 0 1 3 4 2 5 7 8 6\n",
            "NAME,Board\n\"very easy\",1 2 3/4 5 6/7 _ 8\n\"level 2\",\"x 1 3 4 2 5 7 8 6\"\n",
            "id,1,2,3,4,5,6,7,8,9\na,1,2,3,4,5,6,7,0,8\nb,0,1,3,4,2,5,7,8,6\n",
        ],
    );
}

#[test]
fn a_mistyped_first_board_is_not_skipped_as_a_title() {
    for first in ["1234567O8", "O 1 2 3 4 5 6 7 8", "easy,#N/A,2,3,4,5,6,7,0,8"] {
        assert_eq!(boards(&format!("{first}\n123456708\n")).unwrap_err().line, Some(1), "{first}");
    }
    assert_fault(boards("1 2 3 4 S 6 7 0 8"), 1, "`S` is not a tile");
    assert_fault(boards("3\n1 2 3\n4 5\n7 8 0"), 3, "the row has 2 tiles");
}

#[test]
fn sudokus_read_alike_however_saved() {
    let padded = each_line(&sudoku_rows(",", ""), |line| format!("{line},"));
    assert_alike(
        sudokus,
        &[
            &format!("{PUZZLE}\n"),
            &format!("Name,PUZZLE\n\"the first\",{PUZZLE}\n"),
            &sudoku_rows("", "."),
            &sudoku_rows(" ", "0"),
            &sudoku_rows(",", ""),
            &sudoku_rows(";", ""),
            &sudoku_rows("\t", ""),
            &padded,
        ],
    );
}

#[test]
fn a_faulty_sudoku_row_is_blamed_on_its_own_line() {
    let rows = sudoku_rows(",", "");
    assert_fault(sudokus(&rows.replace(",9,8,", ",NaN,8,")), 3, "`N` is not a cell");
    assert_fault(sudokus(&rows.replace(",,6,\n", ",,6,#N/A\n")), 3, "`#` is not a cell");
    assert_fault(sudokus(&rows.replace(",9,8,", ",9,,8,")), 3, "this one has 10");
}

#[test]
fn maps_and_mazes_read_alike_however_saved() {
    assert_alike(map, &[MAP, &MAP.to_uppercase(), "width\t3\nheight\t2\nmap\n.T.\n...\n"]);
    assert_alike(map, &["#####\n#S.G#\n#####\n", "#####\n#s g#\n#####\n"]);
}

#[test]
fn a_ragged_or_short_map_is_refused() {
    assert_fault(map(&MAP.replace(".@.", ".@")), 5, "ragged");
    assert_fault(map(&MAP.replace("height 2", "height 3")), 6, "ends after 2 rows");
    assert_fault(map(&MAP.replace("height 2", "height 1")), 6, "more rows");
    assert_fault(map("S..\n..\n..G"), 2, "ragged");
    assert_fault(map("S..\n....\n..G"), 2, "ragged");
}

#[test]
fn scenarios_read_alike_however_saved() {
    let with = |separator| SCENARIOS.replace(' ', separator);
    assert_alike(
        scenarios,
        &[
            SCENARIOS,
            &format!("Version 1\n{}", with("\t")),
            &with(";"),
            &SCENARIOS.replace("a.map", "\"my a.map\""),
            &format!("Bucket,Map,Width,Height,X1,Y1,X2,Y2,Length\n{}", with(",")),
        ],
    );
}

#[test]
fn a_faulty_scenario_is_refused_even_in_the_first_row() {
    assert_fault(scenarios(&format!("version 1\n0 a.map 3 2 0\n{SCENARIOS}")), 2, "9 fields");
    assert_fault(scenarios("0;a.map;3;2;0;0;2;1;3,5"), 1, "decimal comma");
    assert_fault(scenarios("0 a.map 3 2 1 0 2 1 3"), 1, "inside a wall");
    assert_fault(scenarios("0 a.map 9 9 0 0 2 1 3"), 1, "for a map 9 wide");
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
    assert_fault(edges("S,A,1\n# see,\"the notes\nA,G,1\n"), 2, "quote");
    assert_fault(edges("from,to,cost,label,note\nS,A,1,x,\"steep\nA,G,1,y,flat\n"), 2, "quote");
    // With spaces and no header, a title cannot be told from a mistyped edge.
    assert_fault(edges("S A one\nA G 1\n"), 1, "`one` is not a number");
    assert_fault(edges("S;A;1\nA,B,1\nB,G,1\n"), 1, "missing");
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
fn a_bad_instance_is_reported_with_its_line_and_the_rest_run() {
    for (problem, good) in [("tiles", "123456708"), ("sudoku", PUZZLE)] {
        let desk =
            Desk::new().with("in.txt", format!("{good}\n{}\n{good}\n", good.replace('5', "6")));
        let ran = desk.json(&format!("solve {problem} --file in.txt")).exits(2);
        assert_eq!(ran.complains("in.txt: line 2: ").records().len(), 2);
    }
}

#[test]
fn a_file_that_is_not_utf_8_is_refused_by_name() {
    let desk = Desk::new().with("in.csv", b"S,S\xe3o Paulo,1\n");
    desk.run("solve graph --file in.csv --from S --to S").refuses("in.csv").complains("UTF-8");
}

#[test]
fn a_huge_header_is_refused_at_once() {
    assert_fault(
        map("type octile\nheight 40000\nwidth 40000\nmap\n.\n"),
        3,
        "at most 268435456 cells",
    );
    assert_fault(map("height 18446744073709551615\nwidth 2\nmap\n"), 2, "each side");
    assert_fault(edges("p sp 1000000000 1\na 1 2 1\n"), 1, "too many");
    assert_fault(edges("p sp 2 1000000000\na 1 2 1\n"), 1, "too many");
    assert_fault(boards("1000000000\n1 2\n3 0\n"), 1, "a size from 2 to 16");
}
