//! A small graph as the reader took it, for the editor to draw.

use serde_json::{Value, json};
use statewalk::Problem;
use statewalk::problems::graph::{EdgeList, Graph, Route};

use crate::request::Statement;

const MOST_NODES: usize = 30;
const MOST_EDGES: usize = 200;

/// Each node's name, estimate and edges.
pub fn sketch(statement: &Statement) -> Option<Value> {
    let edges: EdgeList = statement.files.get("edges")?.parse().ok()?;
    let edges = if statement.option("undirected").is_some() { edges.undirected() } else { edges };
    let estimates = edges.read_estimates(statement.file("estimates")).unwrap_or_default();
    let graph = Graph::<f64>::new(edges).ok().filter(|graph| graph.nodes() <= MOST_NODES)?;
    let names = Vec::from_iter((0..graph.nodes() as u32).map(|node| graph.name(node)));
    let route = Route::new(graph, &[0], &[]).ok()?.with_estimates(&estimates).ok()?;
    let (mut nodes, mut count) = (Vec::new(), 0);
    for (node, name) in (0..).zip(names) {
        let mut edges = Vec::new();
        route.successors(&node, |_, to, cost| edges.push((to, cost)));
        count += edges.len();
        nodes.push(json!({ "name": name, "h": route.heuristic(&node), "edges": edges }));
    }
    (count <= MOST_EDGES).then(|| json!(nodes))
}
