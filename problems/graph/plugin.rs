//! Graphs by name.

use std::sync::Arc;

use statewalk::InputError;
use statewalk::job::{About, Input, Instance, Instances, Job, PathAbilities, Plugin};

use super::{Amount, EdgeList, Graph, Route, Weight, text};

/// The `graph` problem.
#[derive(Clone, Copy, Debug)]
pub struct GraphPlugin;

#[inline]
fn abilities<C: Weight>() -> PathAbilities<Route<C>> {
    PathAbilities::NONE.reversible().parallel()
}

impl Plugin for GraphPlugin {
    #[inline]
    fn about(&self) -> About {
        About::new("graph", "Find the cheapest route in a graph from a CSV or DIMACS file")
            .instance("Edges such as \"S,A,1/A,G,2\" (from,to and an optional cost and label, / between edges); with --file, CSV or DIMACS .gr")
            .heuristics(&["estimates"])
            .repeated_option("from", "NODE", "A start")
            .repeated_option("to", "NODE", "A goal")
            .option("columns", "FROM,TO[,COST[,LABEL[,BACK]]]", "The columns to use, by header name or by position from 1; with no cost, each edge costs 1. BACK is the cost of the way back")
            .option("estimates", "FILE", "CSV rows of node,h; 0 where unlisted")
            .flag("undirected", "Lets every edge be crossed both ways")
            .path(&abilities::<u64>())
    }

    #[inline]
    fn read(&self, input: &Input<'_>) -> Result<Instances, InputError> {
        if !input.has("from") || !input.has("to") {
            return Err(InputError::new("a route needs --from NODE and --to NODE"));
        }
        let is_one_line = input.file.is_none() && !input.text.contains('\n');
        let text = if is_one_line { &input.text.replace('/', "\n") } else { input.text };
        let (edges, remarks) = EdgeList::read(text, input.value("columns"))?;
        input.say_each(&remarks);
        let edges = if input.has("undirected") { edges.undirected() } else { edges };
        let estimates = input.read_file("estimates", |text| {
            let (estimates, remarks) = text::estimates::read(text, &edges.names)?;
            input.say_each(&remarks);
            Ok(estimates)
        })?;
        let is_whole =
            edges.is_whole() && estimates.iter().flatten().all(|estimate| estimate.is_whole());
        let instance = if is_whole { instance::<u64> } else { instance::<f64> };
        Ok(vec![Ok(instance(edges, estimates, input)?)])
    }
}

fn instance<C: Weight>(
    edges: EdgeList,
    estimates: Option<Vec<Amount>>,
    input: &Input<'_>,
) -> Result<Instance, InputError> {
    let graph = Arc::new(Graph::<C>::new(edges)?);
    let nodes = |option: &str| -> Result<Vec<u32>, _> {
        input.values(option).iter().map(|name| graph.node(name.trim())).collect()
    };
    let blind = Route::new(graph.clone(), &nodes("from")?, &nodes("to")?)?;
    let name =
        format!("{} to {}", input.values("from").join(" or "), input.values("to").join(" or "));
    blind.instance(name, estimates.as_deref())
}

impl<C: Weight> Route<C> {
    /// An instance of [`GraphPlugin`], with each node's estimate if there are any.
    pub fn instance(
        self,
        name: String,
        estimates: Option<&[Amount]>,
    ) -> Result<Instance, InputError> {
        let guided =
            estimates.map(|estimates| self.clone().with_estimates(estimates)).transpose()?;
        let usual_heuristic = if guided.is_some() { "estimates" } else { "none" };
        let instance = Instance::new(name, move |request| {
            let route = if request.heuristic == "none" { Some(&self) } else { guided.as_ref() };
            let route = route.ok_or_else(|| {
                InputError::new("the heuristic `estimates` needs --estimates FILE")
            })?;
            Ok(Job::path(route.clone()).with(&abilities()).job())
        });
        Ok(instance
            .heuristic(usual_heuristic)
            .quickest(&[("best-first", usual_heuristic), ("astar", usual_heuristic)]))
    }
}
