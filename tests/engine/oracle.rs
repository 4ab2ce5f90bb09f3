//! Answers by the plainest means, sharing no code with the engine.

use crate::graph::Graph;

/// Bellman-Ford: the cost from each node to a goal in at most `steps` steps.
pub fn distances(graph: &Graph<i64>, steps: usize) -> Vec<Option<i64>> {
    let mut known: Vec<_> =
        (0..graph.h.len()).map(|node| graph.goals.contains(&node).then_some(0)).collect();
    for _ in 0..steps.min(graph.h.len()) {
        let before = known.clone();
        for &(from, to, cost) in &graph.edges {
            known[from] = known[from].into_iter().chain(before[to].map(|rest| cost + rest)).min();
        }
    }
    known
}

/// The cost of the cheapest solution of at most `steps` steps.
pub fn cheapest(graph: &Graph<i64>, steps: usize) -> Option<i64> {
    let distances = distances(graph, steps);
    graph.starts.iter().filter_map(|&start| distances[start]).min()
}

/// A path's start and its edges.
pub type Route = (usize, Vec<usize>);

/// Every path that repeats no node and ends at its first goal, with its cost.
pub fn simple_paths(graph: &Graph<i64>) -> Vec<(i64, Route)> {
    let mut pending: Vec<_> = graph.starts.iter().map(|&start| (0, vec![start], vec![])).collect();
    let mut paths = Vec::new();
    while let Some((cost, nodes, edges)) = pending.pop() {
        let end = nodes[nodes.len() - 1];
        if graph.goals.contains(&end) {
            paths.push((cost, (nodes[0], edges)));
            continue;
        }
        for (edge, &(from, to, step)) in graph.edges.iter().enumerate() {
            if from == end && !nodes.contains(&to) {
                let longer = |list: &[usize], last| [list, &[last]].concat();
                pending.push((cost + step, longer(&nodes, to), longer(&edges, edge)));
            }
        }
    }
    // A start may be listed twice.
    paths.sort();
    paths.dedup();
    paths
}
