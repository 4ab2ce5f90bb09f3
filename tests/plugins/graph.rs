//! Explicit graphs from the command line.

use serde_json::json;

use crate::desk::{Desk, Ran, answers, json, run};

fn route(edges: &str, options: &str) -> Ran {
    json(&format!("solve graph {edges} --from S --to G {options}"))
}

#[test]
fn whole_costs_are_exact_and_fractions_are_kept() {
    route("S,A,9007199254740993/A,G,2", "").has(json!({"cost": 9_007_199_254_740_995_u64}));
    route("S,A,0.25/A,G,1/S,G,1.5", "").has(json!({"cost": 1.25, "actions": ["A", "G"]}));
    route("S,A,18446744073709551615/A,G,2", "").refuses("overflow");
}

#[test]
fn names_may_be_in_any_script() {
    let desk = Desk::new().with("in", "東京,Москва,1\nМосква,São Paulo,2\nSão Paulo,القاهرة,3\n");
    desk.json("solve graph --file in --from 東京 --to القاهرة")
        .has(json!({"actions": ["Москва", "São Paulo", "القاهرة"]}));
}

#[test]
fn the_cheaper_of_parallel_edges_gives_its_label() {
    for strategy in ["astar", "ucs", "ida-star", "bidirectional"] {
        let ran = route("S,G,9,walk/S,G,2,tram/S,G,5", &format!("--strategy {strategy}"));
        ran.has(json!({"cost": 2, "actions": ["tram"]}));
    }
}

#[test]
fn edges_go_one_way_unless_undirected() {
    route("G,A,1/A,S,2,bus", "").exits(1);
    route("G,A,1/A,S,2,bus", "--undirected").has(json!({"cost": 3, "actions": ["bus", "G"]}));
}

#[test]
fn a_route_takes_the_best_of_several_starts_and_goals() {
    for strategy in ["astar", "bidirectional"] {
        let solve = |goals| {
            json(&format!(
                "solve graph P,G,8/Q,A,1/A,G,2/P,H,2 --from P --from Q {goals} --strategy {strategy}"
            ))
        };
        solve("--to G").has(json!({"cost": 3, "actions": ["A", "G"]}));
        solve("--to G --to H").has(json!({"cost": 2, "end": "H"}));
        solve("--to G --to Q").has(json!({"cost": 0, "actions": []}));
    }
}

#[test]
fn successors_come_in_file_order() {
    route("A,G,1/Z,G,1/S,Z,1/S,A,1", "--strategy dfs").has(json!({"actions": ["Z", "G"]}));
    route("A,G,1/Z,G,1/S,A,1/S,Z,1", "--strategy dfs").has(json!({"actions": ["A", "G"]}));
}

#[test]
fn an_unknown_node_gets_a_suggestion() {
    run("solve graph Arad,Sibiu,1 --from arad --to Sibiu").refuses("did you mean `Arad`?");
    let desk = Desk::new().with("h.csv", "node,h\nSibui,1\n");
    let ran = desk.run("solve graph Arad,Sibiu,1 --from Arad --to Sibiu --estimates h.csv");
    ran.refuses("h.csv: line 2: unknown node `Sibui`; did you mean `Sibiu`?");
}

#[test]
fn bidirectional_search_looks_past_the_first_meeting() {
    route("S,M,4/M,G,4/S,G,7", "--strategy bidirectional").has(json!({"cost": 7}));
}

#[test]
fn inconsistent_estimates_still_give_the_optimum() {
    let ran = Desk::new()
        .with("h", "A,6")
        .json("solve graph S,A,1/S,B,4/A,B,1/B,G,5 --from S --to G --estimates h");
    ran.has(json!({"cost": 7, "heuristic": "estimates", "expanded": 4, "reopened": 1}));
    route("S,G,1", "--heuristic estimates").refuses("needs --estimates");
}

#[test]
fn check_names_the_node_that_is_overestimated() {
    let check = |estimates| {
        Desk::new()
            .with("h", estimates)
            .json("check graph S,A,1/A,G,1/S,G,5 --from S --to G --estimates h")
    };
    check("S,1.5\nA,1").exits(0).has(json!({"states": 3, "consistent": true}));
    let finding = &check("A,10").exits(1).records()[0]["findings"][0];
    assert_eq!([&finding["kind"], &finding["state"]], ["overestimate", "A"]);
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn arad_to_bucharest_is_418_and_greedily_450() {
    let desk = Desk::new()
        .with_data("in", "graph/romania-roads.csv")
        .with_data("h", "graph/romania-h.csv");
    let query = "graph --file in --undirected --from Arad --to Bucharest --estimates h";
    desk.json(&format!("solve {query}")).has(json!({"cost": 418, "optimal": true}));
    desk.json(&format!("solve {query} --strategy greedy")).has(json!({"cost": 450}));
    desk.json(&format!("check {query}")).has(json!({"states": 20, "consistent": true}));
}

#[test]
#[ignore = "needs STATEWALK_DATA"]
fn rome_has_its_known_distances() {
    let (desk, rows) =
        (Desk::new().with_data("in", "graph/rome99.gr"), answers("graph/rome99-distances.csv"));
    assert_eq!(rows.len(), 20);
    for row in rows {
        for strategy in ["ucs", "bidirectional"] {
            let line = format!(
                "solve graph --file in --from {} --to {} --strategy {strategy}",
                row[0], row[1]
            );
            desk.json(&line).has(json!({"cost": row[2]}));
        }
    }
}
