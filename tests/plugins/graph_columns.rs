//! Which of a table's columns give a graph's nodes, costs, labels and directions.

use serde_json::json;

use crate::desk::Desk;
use crate::graph_files::{assert_reads, edges, estimates, solve};
use crate::saved_files::assert_fault;

#[test]
fn a_column_that_numbers_the_rows_is_not_the_cost() {
    solve("id,source,target,minutes\n1,A,C,60\n2,A,B,5\n3,B,C,5", "--from A --to C")
        .has(json!({"cost": 10, "actions": ["B", "C"]}))
        .complains("read 3 edges; cost from `minutes`; ignored `id`\n");
    solve("u,v,key,travel_time\n1,2,0,10.5\n2,3,0,20.25\n1,3,0,100", "--from 1 --to 3")
        .has(json!({"cost": 30.75}));
    solve("id,node1,node2,length\n1,1,2,5\n2,2,3,5\n3,1,3,20", "--from 1 --to 3")
        .has(json!({"cost": 10}));
    assert_reads(",u,v,km\n0,1,2,5\n", "1,2,5", "read 1 edge; ignored column 1");
}

#[test]
fn only_an_exact_name_counts() {
    solve("from,to,weight_limit,length\nA,C,3,90\nA,B,40,5\nB,C,40,5", "--from A --to C")
        .has(json!({"cost": 10}))
        .complains("ignored `weight_limit`");
    assert_reads(
        "start_time,src,dst,length_m,lanes\n7,A,B,5,2\n",
        "A,B,5",
        "read 1 edge; ignored `start_time`, `lanes`",
    );
}

#[test]
fn weight_is_the_cost_unless_a_column_is_called_cost() {
    assert_reads("A B {'length': 2, 'weight': 3}\n", "A,B,3", "read 1 edge; ignored `length`");
    assert_reads("u,v,weight,cost,id\nA,B,3,4,1\n", "A,B,4", "read 1 edge; ignored `weight`, `id`");
}

#[test]
fn a_column_with_an_unknown_name_is_no_label() {
    assert_reads("from,to,cost,owner\nA,B,1,a@b.c\n", "A,B,1", "read 1 edge; ignored `owner`");
    assert_reads("from,to,cost,line\nA,B,1,U6\n", "A,B,1,U6", "");
}

#[test]
fn a_column_that_only_sounds_like_a_way_back_makes_no_edge() {
    for name in ["return_timestamp", "back_timezone", "revenue", "reverse_lengthy", "return_date"] {
        let text = format!("from,to,cost,{name}\nA,B,1,1700000000");
        for columns in ["", "--columns from,to,cost", "--columns 1,2,3"] {
            solve(&text, &format!("--from B --to A {columns}"))
                .has(json!({"status": "unsolvable"}));
        }
    }
    let text = "from,to,cost,return_cost\nA,B,1,4";
    solve(text, "--from B --to A --columns from,to,cost").exits(1);
    solve(text, "--from B --to A --columns from,to,cost,,return_cost").has(json!({"cost": 4}));
}

#[test]
fn the_plain_form_gets_no_remark() {
    for text in ["S,G,1", "Source;Target;Weight\nS;G;1", "# roads\nfrom,to,cost,label\nS,G,1,bus"] {
        solve(text, "--from S --to G").has(json!({"cost": 1})).keeps_quiet();
    }
}

#[test]
fn columns_with_two_readings_are_refused_with_the_option_that_chooses() {
    for (text, cause) in [
        ("from,to,minutes,fare\nA,B,5,2", "may be `minutes` or `fare`"),
        ("from,to,distance,time\nA,B,5,2", "may be `distance` or `time`"),
        ("from,to,weight_limit,lanes\nA,B,5,2", "may be `weight_limit` or `lanes`"),
        ("from,to,year\nA,B,1999", "`cost` may be `year`"),
        ("city_to,city_from,km\nB,A,5", "where the nodes are"),
        ("city_to,city_from\nB,A", "where the nodes are"),
        ("dst_id,src_id\n2,1", "where the nodes are"),
        ("DstIP,SrcIP\nB,A", "where the nodes are"),
        ("Target Node,Source Node\nB,A", "where the nodes are"),
        ("# to_stop from_stop km\nB A 1", "where the nodes are"),
        ("# from_stop to_stop timestamp\nA B 1700000000", "where the nodes are"),
        ("A B 1 200", "may be `1` or `200`"),
        ("from,to,cost,return_cost\nA,B,5,9", "`return_cost` may be the cost of the way back"),
        ("from,to,cost,return_time\nA,B,5,9", "`return_time` may be the cost of the way back"),
        ("u,v,length,reverse_cost\nA,B,5,9", "`reverse_cost` may be the cost of the way back"),
        ("0 1 2\n1 2 3\n2 3 4\n3\n4", "or an adjacency list"),
        ("source,from_node,to_node,km\nOSM,A,B,5", "may be `source` or `from_node`"),
        ("road,a,b,km\nM1,A,B,5", "where the nodes are"),
        ("1 1 2 5\n2 2 3 5", "may be `2` or `5`"),
        ("A,B,0,10.5\nB,C,0,2.5", "may be `0` or `10.5`"),
        ("1,A,B,5\n2,B,C,5", "`B` is not a number"),
        ("von,nach,preis\nA,B,5", "`preis` is not a number"),
        ("A B {'length': 3, 'time': 2}", "may be `length` or `time`"),
    ] {
        assert_fault(edges(text), 1, cause);
        assert_fault(edges(text), 1, "--columns");
    }
}

#[test]
fn columns_are_chosen_by_name_or_position() {
    let text = "Fahrplan\nnr;nach;von;Preis;Zeit;Linie\n1;B;A;2;30;rot\n2;C;B;3;40;blau\n";
    for (columns, cost, actions) in [
        ("von,nach,preis", 5, ["B", "C"]),
        ("3,2,5,6", 70, ["rot", "blau"]),
        ("von,2,Zeit", 70, ["B", "C"]),
        ("von,nach", 2, ["B", "C"]),
        ("von,nach,,Linie", 2, ["rot", "blau"]),
    ] {
        solve(text, &format!("--from A --to C --columns {columns}"))
            .has(json!({"cost": cost, "actions": actions}));
    }
    solve("1 1 2 5\n2 2 3 5", "--from 1 --to 3 --columns 2,3,4").has(json!({"cost": 10}));
    solve("from to km\n1 A B 5", "--from A --to B --columns 2,3,4").has(json!({"cost": 5}));
    solve("A B {'length': 3, 'time': 2}", "--from A --to B --columns 1,2,time")
        .has(json!({"cost": 2}));
}

#[test]
fn a_faulty_choice_of_columns_is_refused() {
    for (columns, cause) in [
        ("from,to,minuts", "did you mean `minutes`?"),
        ("1,2,4", "no column 4"),
        ("0,1", "no column 0"),
        ("from,1", "twice"),
        ("from", "FROM,TO[,COST[,LABEL[,BACK]]]"),
    ] {
        solve("from,to,minutes\nA,B,5", &format!("--from A --to B --columns {columns}"))
            .refuses(cause);
    }
    solve("p sp 2 1\na 1 2 5", "--from 1 --to 2 --columns 2,3,4").refuses("DIMACS");
    solve("A,B,five\nB,C,5", "--from B --to C --columns 1,2,3").refuses("line 1");
}

#[test]
fn with_no_cost_column_each_edge_costs_one() {
    let snap =
        "# Directed graph: Wiki.txt\n# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n7\t8\n8\t9\n";
    for text in [snap, "7 8\n8 9\n", "from,to\n7,8\n8,9\n"] {
        assert_reads(text, "7,8,1/8,9,1", "read 2 edges; each costs 1");
    }
    assert_reads("Gate 1,Gate 2\n", "Gate 1,Gate 2,1", "read 1 edge; each costs 1");
    solve("Source,Target\na,b\nb,c\n", "--from a --to c").has(json!({"cost": 2}));
    solve("Source,Target,Id,Label\na,b,7,\nb,c,8,knows\n", "--from a --to c")
        .has(json!({"cost": 2, "actions": ["b", "knows"]}))
        .complains("ignored `Id`");
    // A cost that is missing or badly written does not turn into 1.
    assert_fault(edges("S,A\nA,G,5\n"), 1, "`cost` is missing");
    assert_fault(edges(&format!("{}A,G,5\n", "S,A\n".repeat(99))), 100, "too many fields");
    assert_fault(edges("from,to,fare\nS,A,$5\n"), 2, "`$5` is not a number");
    assert_fault(edges("from,to,travel_time\nS,A,long\n"), 2, "--columns");
}

#[test]
fn networkx_dictionaries_give_the_cost() {
    assert_reads("A B {'weight': 3}\nB C {'weight': np.float64(0.5)}\n", "A,B,3/B,C,0.5", "");
    assert_reads("A B {}\nB C {}\n", "A,B,1/B,C,1", "read 2 edges; each costs 1");
    assert_reads(
        "A,B,{'via': ['x', \"y's, 'weight': 9\"], 'weight': 3, 'label': 'bus'}\nB,C,{}\n",
        "A,B,3,bus/B,C,1",
        "read 2 edges; ignored `via`; a cost of 1 for lack of one on line 2",
    );
    let late = format!("{}S G {{'weight': 7}}\n", "A B {}\n".repeat(99));
    solve(&late, "--from S --to G").has(json!({"cost": 7}));
    assert_fault(edges("A B {'weight': 3}\nB C 4\n"), 2, "{'weight': COST}");
}

#[test]
fn a_header_in_a_comment_names_the_columns() {
    assert_reads("# id source target weight\n1 7 8 5\n", "7,8,5", "read 1 edge; ignored `id`");
    assert_reads(
        "# source target timestamp\n7 8 1082040961\n",
        "7,8,1",
        "read 1 edge; each costs 1; ignored `timestamp`",
    );
    assert_reads("# from_stop to_stop km\nA B 5\n", "A,B,5", "");
    assert_reads(
        "# Roads from Arad to Iasi, one a line\nA,B\n",
        "A,B,1",
        "read 1 edge; each costs 1",
    );
    assert_reads("UK,VN\n", "UK,VN,1", "read 1 edge; each costs 1");
    assert_reads("#to,from,cost\nB,A,5\n", "A,B,5", "");
    assert_reads("#,from,to,cost\n1,A,B,5\n", "A,B,5", "read 1 edge; ignored column 1");
    assert_reads("# from,to,cost\nA,B,5\nB,C,1,bus\n", "A,B,5/B,C,1,bus", "");
}

#[test]
fn a_direction_column_is_honoured() {
    solve("Source,Target,Type,Weight\na,b,Undirected,1", "--from b --to a")
        .has(json!({"cost": 1, "actions": ["a"]}))
        .complains("direction from `Type`");
    for (name, [both, forward]) in [
        ("Type", ["Undirected", "Directed"]),
        ("oneway", ["False", "True"]),
        ("one_way", ["", "yes"]),
        ("bidirectional", ["1", "0"]),
        ("direction", ["both", "forward"]),
    ] {
        let text = format!("from,to,{name},cost\nA,B,{both},2\nB,C,{forward},3\n");
        assert_reads(&text, "A,B,2/B,A,2/B,C,3", &format!("read 2 edges; direction from `{name}`"));
        assert_fault(edges(&format!("{text}C,D,maybe,1\n")), 4, "`maybe` is no direction");
    }
    assert_reads("u,v,w,oneway\nA,B,2,-1\n", "B,A,2", "read 1 edge; direction from `oneway`");
    assert_reads("u,v,w,type\nA,B,2,ferry\n", "A,B,2,ferry", "");
}

#[test]
fn a_direction_far_below_the_header_is_honoured() {
    let text = format!("Source,Target,Type\n{}a,b,Undirected\n", "x,y,\n".repeat(99));
    solve(&text, "--from b --to a").has(json!({"cost": 1}));
}

#[test]
fn a_two_way_street_that_is_listed_both_ways_is_not_doubled() {
    assert_reads(
        "u,v,oneway,length\nA,B,False,2.5\nA,B,False,7\nB,A,False,2.5\nB,A,False,3\n",
        "A,B,2.5/B,A,2.5/A,B,7/B,A,7/B,A,3/A,B,3",
        "read 4 edges; direction from `oneway`; the way back of an earlier row on line 4",
    );
}

#[test]
fn a_comment_may_declare_the_graph_undirected() {
    for top in
        ["# Undirected graph: amazon.txt\n# FromNodeId\tToNodeId", "% sym unweighted\n% 1 2 2"]
    {
        solve(&format!("{top}\n1\t2\n"), "--from 2 --to 1").has(json!({"cost": 1}));
    }
    solve("% asym unweighted\n1\t2\n", "--from 2 --to 1").exits(1);
}

#[test]
fn a_reverse_cost_is_honoured_and_a_negative_one_closes_that_way() {
    assert_reads(
        "id,source,target,cost,reverse_cost\n1,A,B,1,4\n2,B,C,2,-1\n3,C,D,-1,3\n4,D,E,5,\n",
        "A,B,1/B,A,4/B,C,2/D,C,3/D,E,5",
        "read 4 edges; cost of the way back from `reverse_cost`; ignored `id`",
    );
    let both = "source,target,cost,reverse_cost,cost_s,reverse_cost_s\nA,B,1,2,30,40\n";
    solve(both, "--from B --to A").has(json!({"cost": 2}));
    solve(both, "--from B --to A --columns source,target,cost_s").has(json!({"cost": 40}));
}

#[test]
fn undirected_adds_only_the_ways_back_that_the_file_lacks() {
    let text = "from,to,cost,reverse_cost\nA,B,1,4\nB,C,2,-1\n";
    solve(text, "--from C --to A --undirected --all").has(json!({"cost": 6}));
}

#[test]
fn estimates_find_their_columns_or_are_refused() {
    for text in ["id,node,x,y,h\n1,S,0,5,3\n", "City,SLD\nS,3\n", "# h node\n3 S\n"] {
        assert_eq!(estimates(text), estimates("S,3\n"), "{text}");
    }
    assert_fault(estimates("node,x,y\nS,1,2\n"), 1, "`h` may be `x` or `y`");
    Desk::new()
        .with("h", "id,city,sld\n9,S,1\n")
        .json("solve graph S,G,1 --from S --to G --estimates h")
        .complains("read 1 estimate; ignored `id`");
}
