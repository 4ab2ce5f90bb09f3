//! What becomes of each line and each name in a graph's file.

use serde_json::json;
use statewalk::problems::graph::{EdgeList, Graph};

use crate::desk::Desk;
use crate::graph_files::{assert_reads, edges, estimates, solve};
use crate::saved_files::assert_fault;

#[test]
fn a_row_with_other_separators_is_neither_a_title_nor_a_node() {
    for row in ["S G 1", "S;G;1", "S\tG\t1", "S G", "S G one", "\"S,G,1\"", "X;Y;1"] {
        assert_fault(edges(&format!("{row}\nS,A,20\nA,G,20\n")), 1, "other separators");
        assert_fault(edges(&format!("S,A,20\n{row}\nA,G,20\n")), 2, "other separators");
    }
    assert_fault(edges("S,A\nS G\nA,G\n"), 2, "other separators");
    assert_fault(edges("S,G,1\nfrom,to,cost\nS,A,20\n"), 1, "may be a title");
    assert_fault(edges("a 1 2 4\np sp 2 1\na 1 2 9\n"), 1, "above the problem line");
    for row in ["S 3", "New York 3", "S", "S;3"] {
        assert_fault(estimates(&format!("{row}\nG,0\nG,0\n")), 1, "may be a title");
    }
}

#[test]
fn a_quoted_name_may_follow_a_space() {
    assert_reads("\"A, B\", \"C, D\", 1\n", "\"A, B\",\"C, D\",1", "");
}

#[test]
fn titles_and_repeated_headers_are_skipped_with_a_remark() {
    for title in ["Romanian roads 2024", "A graph of 2 nodes", "\"Roads, old and new\",,"] {
        assert_reads(
            &format!("{title}\nA,B,1\n"),
            "A,B,1",
            "read 1 edge; skipped as a title: line 1",
        );
    }
    assert_reads(
        "Exported,2024\nFrom Arad, to Sibiu\nfrom,to,cost\nA,B,1\nFrom,To,Cost\nB,C,1\n",
        "A,B,1/B,C,1",
        "read 2 edges; skipped as a header: line 5; skipped as a title: lines 1, 2",
    );
    assert_reads("Rome\np sp 2 1\na 1 2 4\n", "1,2,4", "read 1 edge; skipped as a title: line 1");
    assert_reads("| from | to | cost |\n|---|---|--:|\n| A | B | 1 |\n", "A,B,1", "");
    assert_reads("```csv\nA,B,1\n```\n", "A,B,1", "");
    assert_reads(",,,\n,from,to,cost\n,A,B,1\n", "A,B,1", "");
    assert_fault(edges(",,,\n,A,B,1\n"), 2, "--columns");
    assert_fault(edges(",2,4\n,3,5\n"), 1, "`from` is missing");
    assert_reads(
        "Friends in 2024\nA,B\n",
        "A,B,1",
        "read 1 edge; each costs 1; skipped as a title: line 1",
    );
}

#[test]
fn a_comment_that_may_be_a_row_is_refused() {
    solve("from,to,cost\nS,#1,1\n#1,G,1\nS,G,10", "--from S --to G").refuses("line 3");
    solve("from,to,cost\nS,#1,1\n\"#1\",G,1\nS,G,10", "--from S --to G").has(json!({"cost": 2}));
    assert_fault(edges("S,# 1,1\n# 1,G,1\n"), 2, "may be a comment");
    assert_reads("#Roads,2024,1\nS,G,3\n", "S,G,3", "read 1 edge; skipped as a comment: line 1");
    assert_fault(edges("S,G,9\n#N/A,G,1\n"), 2, "may be a comment");
    assert_reads(
        "#S,G,1\n# S,G,2\nS,G,3\n",
        "S,G,3",
        "read 1 edge; skipped as a comment: lines 1, 2",
    );
    let desk = Desk::new().with("h", "S,2\n#1,1\n");
    desk.run("solve graph S,#1,1 --from S --to #1 --estimates h").refuses("h: line 2");
}

#[test]
fn a_first_pair_that_may_be_no_edge_is_refused() {
    assert_fault(edges("u,v\nv,w\n"), 1, "may be a header, or an edge");
    solve("u,v\nv,w\n", "--from v --to w --columns u,v").has(json!({"cost": 1}));
    solve("from,to\nu,v\nv,w\n", "--from u --to w").has(json!({"cost": 2}));
    solve("start,a\nstart,end\n", "--from start --to end").has(json!({"cost": 1}));
    assert_fault(edges("3 2\n1 3\n2 1\n"), 1, "3 nodes and 2 edges");
    solve("3 2\n1 3\n2 1\n", "--from 3 --to 1 --columns 1,2").has(json!({"cost": 2}));
    solve("1 2\n2 3\n3 4\n", "--from 1 --to 4").has(json!({"cost": 3}));
}

#[test]
fn a_row_with_only_a_name_is_a_node() {
    for text in ["Z\nS,G,1\n", "S,G,1\nZ\n", "from,to,cost\nZ,,\nS,G,1\n", "S G\nZ\n"] {
        solve(text, "--from S --to Z").exits(1).complains("a node and no edge on line");
    }
    let nodes_first = format!("from,to,fare\n{}S,G,4\n", "Z,,\n".repeat(99));
    solve(&nodes_first, "--from S --to G").has(json!({"cost": 4}));
    solve("S,G\n\"New York\"\n", "--from S --to \"New York\"").exits(1);
    solve("S,G,1\nRio de Janeiro\n", "--from S --to \"Rio de Janeiro\"").exits(1);
}

#[test]
fn a_name_is_one_node_whether_composed_or_decomposed() {
    let spellings = ["Z\u{fc}rich", "Zu\u{308}rich"];
    let text = format!("S,{},1\n{},G,2\n", spellings[0], spellings[1]);
    solve(&text, "--from S --to G").has(json!({"cost": 3, "actions": [spellings[0], "G"]}));
    solve("S,New York,1\nNew\u{a0}York,G,2\n", "--from S --to G").has(json!({"cost": 3}));
    for name in spellings {
        let desk = Desk::new().with("in", &text).with("h", format!("{name},2\n"));
        desk.json(&format!("solve graph --file in --from {name} --to G --estimates h"))
            .has(json!({"cost": 2}));
    }
}

#[test]
fn names_of_every_length_stay_apart() {
    let names: Vec<String> =
        (0..40).flat_map(|length| ["a", "b"].map(|end| "\u{1}".repeat(length) + end)).collect();
    let mut list = EdgeList::new();
    names.windows(2).for_each(|pair| list.add(&pair[0], &pair[1], 1.into(), None).unwrap());
    assert_eq!(Graph::<u64>::new(list).unwrap().nodes(), names.len());
}

#[test]
fn names_that_look_alike_stay_apart_with_a_warning() {
    for [one, other] in [
        ["Arad", "ARAD"],
        ["a", "A"],
        ["2", "2.0"],
        ["7", "007"],
        ["2", "２"],
        ["A B", "A  B"],
        ["A", "A:"],
    ] {
        solve(&format!("S,{one},1\n{other},G,1\n"), "--from S --to G")
            .exits(1)
            .complains(&format!("warning: `{one}` and `{other}` are different nodes"));
    }
}

#[test]
fn points_that_may_group_thousands_get_a_warning() {
    let text = "S\tA\t1.200\nA\tG\t950\nS\tG\t1.500\n";
    solve(text, "--from S --to G").has(json!({"cost": 1.5})).complains(
        "warning: line 1: read as a fraction, but the point in `1.200` may group thousands",
    );
    solve(&text.replace("950", "9.5"), "--from S --to G").keeps_quiet();
    solve(&text.replace('\t', ","), "--from S --to G").keeps_quiet();
}

#[test]
fn a_format_that_is_not_read_is_named() {
    for (text, format) in [
        ("<?xml version=\"1.0\"?>\n<graphml xmlns=\"x\">\n<edge source=\"a\"/>", "GraphML"),
        ("<?xml version=\"1.0\"?>\n<gexf>\n", "GEXF"),
        ("// roads\ndigraph G {\n  a -> b [weight=3];\n}", "DOT"),
        ("strict graph {\n  1 -- 2\n}", "DOT"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 0.5", "Matrix Market"),
        ("c colouring\np edge 2 1\ne 1 2", "DIMACS `p edge`"),
        ("p max 2 1\nn 1 s\na 1 2 5", "DIMACS `p max`"),
        ("c roads\na 1 2 5\n", "DIMACS arc"),
        ("graph [\n  node [\n    id 1\n  ]\n]", "GML"),
        ("*Vertices 2\n*Arcs\n1 2 5", "Pajek"),
        ("{\"nodes\": [], \"links\": []}", "JSON"),
        ("[\n  [1, 2, 5]\n]", "JSON"),
        ("NAME: a\nEDGE_WEIGHT_TYPE: EUC_2D\n1 5 7", "TSPLIB"),
        ("1 -> 2\n2 -> 3", "arrows"),
        ("#/bin/x.py\n# GMT Tue Dec 29 2026\n# \n0 1 2\n1 2 3\n2 3 4\n3\n4", "adjacency list"),
        ("#x.py\n# GMT Tue Dec 29 2026\n# \n0 1\n1 {}\n1 0", "adjacency list"),
        ("1: 2 3\n2: 3 4", "adjacency list"),
        (",A,B\nA,0,1\nB,1,0", "adjacency matrix"),
    ] {
        let message = edges(text).unwrap_err().message;
        assert!(message.contains(format), "{text}: {message}");
    }
    assert_reads("graph digraph 1\np edge 2\n", "graph,digraph,1/p,edge,2", "");
}

#[test]
fn a_huge_line_is_passed_over_or_refused_in_a_few_words() {
    let commas = ",".repeat(1_000_000);
    assert_reads(&format!("{commas}\nS,G,1{commas}\n"), "S,G,1", "");
    assert_fault(edges(&format!("S,G,1\n{commas}x\n")), 2, "at most 1000 columns");
    let error = edges(&format!("S,G,1\nA,G,{}\n", "x".repeat(1_000_000))).unwrap_err();
    assert!(error.line == Some(2) && error.message.len() < 1000);
}
