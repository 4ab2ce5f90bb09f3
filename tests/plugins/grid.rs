//! Maps, mazes and scenarios from the command line.

use std::f64::consts::SQRT_2;

use serde_json::json;

use crate::desk::{Desk, Ran, data, json, run};

const MAZE: &str = "S.#..../.##.##./....#G.";

fn on_map(rows: &str) -> Desk {
    let rows: Vec<&str> = rows.split('/').collect();
    let (height, width) = (rows.len(), rows[0].len());
    Desk::new().with(
        "map",
        format!("type octile\nheight {height}\nwidth {width}\nmap\n{}\n", rows.join("\n")),
    )
}

fn cross(rows: &str, to: &str) -> Ran {
    on_map(rows).json(&format!("solve grid --file map --from 0,0 --to {to}"))
}

fn cost(ran: &Ran) -> f64 {
    ran.records()[0]["cost"].as_f64().unwrap()
}

#[test]
fn terrain_is_as_moving_ai_defines_it() {
    cross(".GS.", "3,0").has(json!({"actions": ["e", "e", "e"], "end": "3,0"}));
    for blocked in [".@.", ".O.", ".T.", ".W.", "WW."] {
        cross(blocked, "2,0").exits(1);
    }
    cross("WWW", "2,0").exits(0);
}

#[test]
fn a_diagonal_costs_root_two_and_cuts_no_corner() {
    assert!((cost(&cross("../..", "1,1").has(json!({"actions": ["se"]}))) - SQRT_2).abs() < 1e-6);
    cross(".@/..", "1,1").has(json!({"actions": ["s", "e"]}));
    cross("../T.", "1,1").has(json!({"actions": ["e", "s"]}));
    cross(".@/@.", "1,1").exits(1);
}

#[test]
fn no_step_wraps_round_an_edge() {
    cross(".@./.@./.@.", "2,0").exits(1);
}

#[test]
fn a_maze_has_four_moves_unless_told() {
    json("solve grid S../.../..G").has(json!({"cost": 4, "heuristic": "manhattan"}));
    json("solve grid S../.../..G --moves 8")
        .has(json!({"actions": ["se", "se"], "heuristic": "octile"}));
    json("solve grid S../.../..G --to 0,1").has(json!({"actions": ["s"]}));
    run("solve grid S.G --moves 6").refuses("4 or 8");
}

#[test]
fn ties_on_an_open_grid_go_straight_to_the_goal() {
    let open = vec![".".repeat(20); 20].join("/");
    json(&format!("solve grid {open} --from 0,0 --to 19,19"))
        .has(json!({"cost": 38, "expanded": 38}));
}

#[test]
fn an_open_3x3_has_six_cheapest_paths() {
    let all = json("solve grid S../.../..G --all").exits(0);
    assert_eq!(all.column("cost"), json!(vec![4; 6]));
    let paths: std::collections::HashSet<_> =
        all.records().iter().map(|it| it["actions"].to_string()).collect();
    assert_eq!(paths.len(), 6);
}

#[test]
fn show_draws_the_path_and_what_was_expanded() {
    run(&format!("solve grid {MAZE} --show")).prints("S+#****\n*##*##*\n****#G*\n");
}

#[test]
fn bidirectional_search_agrees_with_astar() {
    for moves in [4, 8] {
        let solve = |strategy| {
            cost(&json(&format!("solve grid {MAZE}/....... --moves {moves} --strategy {strategy}")))
        };
        assert_eq!(solve("bidirectional"), solve("astar"));
    }
    json(&format!("solve grid {MAZE} --strategy bidirectional"))
        .has(json!({"cost": 13, "end": "5,2"}));
}

#[test]
fn check_confirms_each_heuristic_but_manhattan_with_diagonals() {
    let check = |options| json(&format!("check grid {MAZE}/....... {options}"));
    for options in ["", "--moves 8", "--heuristic octile"] {
        check(options).exits(0).has(json!({"states": 22, "consistent": true, "findings": []}));
    }
    check("--moves 8 --heuristic manhattan").exits(1).has(json!({"admissible": false}));
}

#[test]
fn an_end_in_a_wall_or_off_the_map_is_refused() {
    run("solve grid S#G --from 1,0").refuses("the start 1,0 is inside a wall");
    run("solve grid S#G --to 3,0").refuses("the goal 3,0 is off the map");
    run("solve grid S..").refuses("give --to");
    run("solve grid S.S/..G").refuses("a second S");
}

#[test]
fn a_mismatch_with_a_scenarios_length_is_reported() {
    let solve = |length| {
        let desk = on_map(".../...")
            .with("scen", format!("version 1\n0\tmap\t3\t2\t0\t0\t2\t1\t{length}\n"));
        desk.json("solve grid --file map --scenarios scen")
    };
    solve("2.41421356").keeps_quiet().exits(0);
    solve("2.41").keeps_quiet().exits(0);
    solve("2").complains("mismatch on 0,0 to 2,1");
    solve("3").complains("the published length is 3");
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn every_scenario_has_its_published_length() {
    for (name, count) in [("arena", 160), ("den312d", 290), ("maze512-32-9", 299)] {
        let scenarios = data(&format!("grid/{name}.map.scen"));
        let desk =
            Desk::new().with_data("map", &format!("grid/{name}.map")).with("scen", &scenarios);
        let records =
            desk.json("solve grid --file map --scenarios scen").exits(0).keeps_quiet().records();
        assert_eq!(records.len(), count);
        for (line, record) in scenarios.lines().skip(1).zip(records) {
            let length: f64 = line.split_whitespace().last().unwrap().parse().unwrap();
            assert!(
                (record["cost"].as_f64().unwrap() - length).abs() <= 1e-4,
                "{line}: {}",
                record["cost"]
            );
        }
    }
}
