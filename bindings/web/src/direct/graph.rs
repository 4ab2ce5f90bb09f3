//! A route whose estimates may be in doubt.

use statewalk::job::{Job, PathAbilities, Request};
use statewalk::problems::graph::{Amount, EdgeList, Graph, Route, Weight};
use statewalk::{InputError, Problem};

use crate::request::Statement;

pub fn job(
    statement: &Statement,
    request: &Request<'_>,
    can_overestimate: bool,
) -> Result<Job, InputError> {
    let (edges, remarks) = statement.parse("edges", |text| EdgeList::read(text, None))?;
    remarks.iter().for_each(|remark| request.say(remark));
    let edges = if statement.option("undirected").is_some() { edges.undirected() } else { edges };
    let estimates = match statement.option("estimates") {
        Some(file) => statement.parse(file, |text| edges.read_estimates(text))?,
        None => Vec::new(),
    };
    let is_whole = edges.is_whole() && estimates.iter().all(|estimate| estimate.is_whole());
    let used = if request.heuristic == "none" { &[] } else { &estimates[..] };
    (if is_whole { route::<u64> } else { route::<f64> })(statement, edges, used, can_overestimate)
}

fn route<C: Weight>(
    statement: &Statement,
    edges: EdgeList,
    estimates: &[Amount],
    can_overestimate: bool,
) -> Result<Job, InputError> {
    let graph = Graph::<C>::new(edges)?;
    let node = |option: &str| graph.node(statement.option(option).unwrap_or_default().trim());
    let (from, to) = (node("from")?, node("to")?);
    let route = Route::new(graph, &[from], &[to])?.with_estimates(estimates)?;
    let guided = route.clone().with_heuristic(move |node: &u32| route.heuristic(node));
    let guided = if can_overestimate { guided.may_overestimate() } else { guided };
    Ok(Job::informed(guided).with(&PathAbilities::NONE.reversible()).job())
}
