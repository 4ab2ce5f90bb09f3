//! Maps, mazes and scenarios as people have them.

use proptest::prelude::*;
use serde_json::json;
use statewalk::problems::grid::{Legend, Map};

use crate::damage::damages;
use crate::desk::{Desk, json, run};
use crate::parsers::seeded;
use crate::saved_files::{MAP, Read, assert_alike, assert_fault, each_line, map, scenarios};

const SCENARIOS: &str = "0 a.map 3 2 0 0 2 0 4\n0 a.map 3 2 0 0 2 1 3.000\n";

fn with_legend(legend: &str, text: &str) -> Read<Map> {
    Map::with_legend(text, &legend.parse()?)
}

fn with_costs(text: &str) -> Read<Map> {
    Map::with_legend(text, &Legend::default().with_costs())
}

/// Asserts that a maze was read as these rows.
#[track_caller]
fn assert_rows(read: Read<Map>, rows: &str) {
    assert_eq!(read.unwrap().to_string(), rows.replace('/', "\n") + "\n");
}

#[test]
fn maps_and_mazes_read_alike_however_saved() {
    assert_alike(map, &[MAP, &MAP.to_uppercase(), "width\t3\nheight\t2\nmap\n.T.\n...\n"]);
    assert_alike(map, &["#####\n#S.G#\n#####\n", "#####\n#s g#\n#####\n"]);
}

#[test]
fn a_ragged_or_short_map_is_refused() {
    assert_fault(map(&MAP.replace(".@.", ".@")), 5, "ragged");
    assert_fault(map(&MAP.replace("height 2", "height 3")), 6, "has 2 rows, and its height is 3");
    assert_fault(map(&MAP.replace("height 2", "height 1")), 6, "has 2 rows, and its height is 1");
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
    assert_fault(scenarios("0 a.map 9 9 0 0 2 1 3"), 1, "map is 9 wide");
}

#[test]
fn spaces_within_the_width_are_open_ground() {
    json(r#"solve grid "S#G/   ""#).has(json!({"cost": 4})).complains("a line of spaces is a row");
    json(r#"solve grid "S#G /.#  /....""#).has(json!({"cost": 6})).keeps_quiet();
    assert_rows(map("   \nS#G\n.#.\n"), ".../S#G/.#.");
    assert_fault(map("S#G\n  "), 2, "ragged");
    assert_rows(map("S G"), "S.G");
    assert_rows(map("Width and walls\nS\u{a0}G"), "S.G");
}

#[test]
fn an_empty_line_that_could_be_a_trimmed_row_is_refused() {
    assert_fault(map("#S#\n\n#G#"), 2, "could be a row of open ground");
    assert_rows(map("#S.\n\n#G."), "#S./#G.");
}

#[test]
fn a_margin_of_spaces_never_leads_round_a_wall() {
    assert_rows(map("  S.\n  ##\n  G.\n"), "S./##/G.");
    assert_rows(map("S. \n## \nG. \n"), "S./##/G.");
    assert_fault(map("  S  #\n  ####\n  G  #"), 1, "every row begins with a space");
    assert_fault(map("#  S \n#### \n#  G "), 1, "every row ends with a space");
    json(r#"solve grid "S.# / ..G""#).has(json!({"cost": 3})).complains("3 wide and 2 high");
}

#[test]
fn only_a_solid_wall_may_be_longer_than_the_other_rows() {
    assert_rows(map("####\n#SG#\n#####"), "####/#SG#/####");
    assert_fault(map("####\n#S G#\n####"), 2, "ragged");
    assert_fault(map("#####\n#S #\n#G  "), 1, "ragged");
}

#[test]
fn separators_are_no_cells() {
    json(r#"solve grid "S . ./# # #/G . .""#).exits(1).complains("spaces separate its cells");
    assert_alike(
        map,
        &[
            "S..\n###\nG..\n",
            "S . .\n# # #\nG . .\n",
            "S,.,.\n#,#,#\nG,.,.\n",
            "S;.;.;\n#;#;#;\n;;;\nG;.;.;\n",
            "S\t.\t.\n#\t#\t#\nG\t.\t.\n",
            "maze = [\n  ['S', '.', '.'],\n  ['#', '#', '#'],\n  ['G', '.', '.'],\n]\n",
            &"[['S','.','.'],['#','#','#'],['G','.','.']]\n".replace('\'', "\""),
            "3 3\nS..\n###\nG..\n",
        ],
    );
    assert_rows(map("S,,\n#,#,\nG,,#"), "S../##./G.#");
    assert_rows(map("# # # #\nS     #\n# #   #\nG     #"), "####/S..#/##.#/G..#");
    assert_fault(map("S . .\n### #\nG . ."), 2, "`###` is not one cell");
    assert_fault(map("S #\n# G"), 1, "could separate cells");
}

#[test]
fn a_legend_reads_other_alphabets() {
    assert_rows(with_legend("wall=%,start=P,goal=.", "%%%%%\n%P G.\n%.o%%"), "#####/#S..G/#G.##");
    assert_rows(with_legend("goal=E", "Level one\n#S G\n# a remark\n#E.#"), "#S../#G.#");
    assert_rows(with_legend("WALL=█+, goal=E", "█+█\nS#E"), "###/S.G");
    assert_rows(with_legend("goal=E", "Sabc\n#deE"), "S.../#..G");
    for matrix in ["010\n001", "0 1 0\n0 0 1", "2 3\n0,1,0\n0,0,1", "[[0, 1, 0], [0, 0, 1]]"] {
        assert_rows(with_legend("wall=1", matrix), ".#./..#");
    }
    assert_rows(with_legend("wall=1", "```\n# Saved: 2023-04-20\n0,1\n0,0\n```"), ".#/..");
    assert_fault(with_legend("goal=E", "Maze 1\n#S..E#"), 1, "a row or a remark");
    assert_fault(with_legend("wall=1", "0 0\n0 1 0\n0 0 1"), 1, "ragged");
    assert_fault(with_legend("wall=@", MAP), 2, "takes no --legend");
    json("solve grid Po. --legend start=P,goal=.")
        .has(json!({"cost": 2}))
        .complains("`o` for open");
}

#[test]
fn what_programs_write_round_a_matrix_is_no_ground() {
    for matrix in [r#"[["0","1","0"],["0","0","1"]]"#, "[[0. 1. 0.]\n [0. 0. 1.]]"] {
        assert_rows(with_legend("wall=1", matrix), ".#./..#");
    }
    for header in ["0,1,2\n0,1,0", ",0,1,2\n0,0,1,0"] {
        assert_fault(with_legend("wall=1", header), 1, "may number the columns");
    }
    for titled in ["Level\nS.1.G\n..1..", "a,b,c\n0,1,0\n0,0,0"] {
        assert_fault(with_legend("wall=1", titled), 1, "a row or a remark");
    }
}

#[test]
fn a_faulty_legend_is_refused() {
    run("solve grid SG --legend wal=%").refuses("did you mean `wall`");
    run("solve grid SG --legend wall=#,%").refuses("`%` is not part of a legend");
    run("solve grid SG --legend wall=x,goal=x").refuses("two meanings");
}

#[test]
fn an_unknown_character_is_refused_with_the_option_that_reads_it() {
    for (maze, option) in [
        ("%%%%\n%P.%", "--legend wall=%"),
        ("XXXX\nXS.E", "--legend wall=X"),
        ("S.E", "--legend goal=E"),
        ("P.G", "--legend start=P"),
        ("0101\n0000", "--legend wall=1"),
        ("1199\nS..G", "--costs"),
    ] {
        assert_fault(map(maze), 1, option);
    }
}

#[test]
fn costs_are_single_digits() {
    for maze in ["S90\n12G", "S 9 0\n1 2 G", "S,9.0,0.0\n1.0,2.0,G", "Level 10\nS90\n.2G"] {
        assert_rows(with_costs(maze), "S9#/12G");
    }
    assert_fault(with_costs("1 10 2\n11 1 1"), 1, "`10` is not one cell");
}

#[test]
fn a_scenario_that_is_cut_short_is_not_skipped_as_a_title() {
    for first in ["0", "0 a.map", "0 a.map 3"] {
        assert_fault(scenarios(&format!("{first}\n{SCENARIOS}")), 1, "9 fields");
    }
    let desk = Desk::new().with("map", MAP).with("scen", format!("Homework\n{SCENARIOS}"));
    desk.json("solve grid --file map --scenarios scen")
        .complains("read 2 scenarios; skipped line 1");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_damaged_row_of_a_maze_is_never_dropped(
        rows in "([.#]{5}\n){3,4}",
        form in 0..7_usize,
        damage in damages(),
    ) {
        prop_assume!(rows.contains("..") && rows.contains("##"));
        let height = rows.lines().count();
        let apart = |separator: &str| -> String {
            let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(separator);
            rows.lines().map(|it| row(it) + "\n").collect()
        };
        let (text, legend) = match form {
            0 => (rows.clone(), Legend::default()),
            1 => (format!("#####\n{}", each_line(&rows[6..], |row| row[..4].replace('.', " ") + "#")), Legend::default()),
            2 => (apart(" "), Legend::default()),
            3 => (apart(","), Legend::default()),
            4 => (rows.replace('.', "0").replace('#', "1"), "wall=1".parse()?),
            5 => (rows.replace('.', "3"), Legend::default().with_costs()),
            _ => (format!("height {height}\nwidth 5\nmap\n{}", rows.replace('#', "@")), Legend::default()),
        };
        if let Some(damaged) = damage.apply(&text) && let Ok(read) = Map::with_legend(&damaged, &legend) {
            if form == 1 && read.height() < height {
                // A wall, spaces and a word look like a comment, so the command says that it skipped them.
                Desk::new().with("in", damaged).run("solve grid --file in").complains("skipped line");
            } else {
                prop_assert_eq!(read.height(), height, "{}", damaged);
            }
        }
    }

    #[test]
    fn a_damaged_scenario_is_never_dropped(damage in damages()) {
        if let Some(damaged) = damage.apply(SCENARIOS) && let Ok(read) = scenarios(&damaged) {
            prop_assert_eq!(read.len(), 2, "{}", damaged);
        }
    }
}
