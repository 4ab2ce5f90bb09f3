//! Every mistake gets exit 2 and a message that names its cause.

use crate::process::{feed, run};

#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (line, cause) in cases {
        run(line).refuses(cause);
    }
}

#[test]
fn a_bad_board_is_explained() {
    assert_refused(&[
        (r#"solve eight-puzzle "1 2 3/4 4 6/7 8 _""#, "tile 4 is repeated, tile 5 is missing"),
        ("solve eight-puzzle 1 2 3 4 5 6 7 0", "8 tiles"),
        (r#"solve eight-puzzle "1 2 3/4 5/6 7 8 0""#, "row 2 has 2 tiles"),
        (r#"solve eight-puzzle "1 2/3 0""#, "3×3"),
        ("solve eight-puzzle 231584775", "packed code"),
        ("solve eight-puzzle 931584675", "packed code"),
        ("solve eight-puzzle 1 2 3 4 5 6 7 é 0", "`é` is not a tile"),
        ("solve eight-puzzle 1 2 3 4 5 6 7 99999999999999999999999 0", "99999999999999999999999"),
        ("solve eight-puzzle 123456780 --goal 113456780", "goal"),
        ("solve eight-puzzle", "give an instance"),
    ]);
}

#[test]
fn a_bad_number_of_queens_is_explained() {
    assert_refused(&[
        ("solve queens -1", "negative"),
        ("count queens -8", "negative"),
        ("count queens 8.5", "whole number"),
        ("solve queens 99999999999999999999999", "whole number"),
        ("solve queens 100000001", "100000000"),
        ("count queens 33", "limit is 32"),
        ("count queens 100", "limit is 32"),
        ("count queens 65 --method bitmask", "limit is 64"),
        ("solve queens 65 --strategy dfs", "limit is 64"),
        ("solve queens 8 --place 0,0 --place 3,3", "0,0 and 3,3 attack"),
        ("count queens 8 --place 8,0", "off the"),
        ("count queens 8 --place 3", "ROW,COL"),
    ]);
}

#[test]
fn a_mistyped_name_gets_a_suggestion() {
    assert_refused(&[
        ("solve queen 8", "`queens`"),
        ("solve queens 8 --strategy astra", "`astar`"),
        ("solve eight-puzzle 123456780 --heuristic manhatan", "`manhattan`"),
        ("count queens 8 --method bitmsk", "`bitmask`"),
        ("sovle queens 8", "solve"),
    ]);
}

#[test]
fn a_bad_value_names_its_option() {
    assert_refused(&[
        ("solve queens 8 --time-limit -1", "--time-limit"),
        ("solve queens 8 --max-cost nan", "--max-cost"),
        ("solve queens 8 --max-expanded 1.5", "--max-expanded"),
        ("solve queens 8 --format yaml", "--format"),
        ("solve queens 8 --strategy weighted-astar:0.5", "weight"),
        ("count queens 8 --threads 0", "--threads"),
        ("count queens 8 --shard 2/2", "counts from 0"),
        ("count queens 8 --shard 0/0", "no shard"),
    ]);
}

#[test]
fn an_option_that_cannot_be_honoured_is_never_ignored() {
    assert_refused(&[
        ("solve eight-puzzle 123456780 --strategy bfs --heuristic manhattan", "no heuristic"),
        ("solve eight-puzzle 123456780 --strategy astar --cycles path", "--cycles"),
        ("solve eight-puzzle 123456780 --strategy dfs --threads 2", "--threads"),
        ("solve eight-puzzle 123456780 --strategy dfs --all", "--all"),
        ("solve eight-puzzle 123456780 --strategy annealing", "local search"),
        ("solve queens 8 --strategy bidirectional", "predecessors"),
        ("solve queens 8 --strategy min-conflicts --max-depth 3", "--max-depth"),
        ("solve queens 8 --limit 2", "--all"),
        ("solve queens 8 --shard 0/2", "--file"),
        ("solve queens 8 --show --format json", "--show"),
        ("count eight-puzzle 123456780 --shard 0/2", "path problem"),
        ("count queens 8 --fundamental --place 0,0", "symmetry"),
        ("count queens 8 --fundamental --method generic", "--fundamental"),
        ("count queens 8 --place 0,0 --method array", "--place"),
    ]);
}

#[test]
fn a_file_that_holds_no_instance_is_explained() {
    run("solve queens --file no-such-file").refuses("no-such-file");
    for problem in ["queens", "eight-puzzle"] {
        let line = format!("solve {problem} --file -");
        feed(&line, "# nothing\n").refuses("standard input");
        feed(&line, [b'8', 0xe9]).refuses("UTF-8");
    }
}

#[test]
fn control_characters_in_a_file_do_not_reach_the_terminal() {
    for problem in ["queens", "eight-puzzle"] {
        let refused = feed(&format!("solve {problem} --file -"), "\x1b[2J\n").exits(2);
        assert!(!refused.err.contains('\x1b'), "{refused:?}");
    }
}
