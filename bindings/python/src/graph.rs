//! A native graph, from Python's edges.

use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};
use statewalk::job::Instance;
use statewalk::lab::Number;
use statewalk::problems::graph::{self, Amount, EdgeList, Route, Weight};
use statewalk::{InputError, Problem as _, Reversible};

use crate::faults::{exception, quoted};
use crate::numbers::{self, Subject};
use crate::problem::Problem;

type Object<'py> = Bound<'py, PyAny>;

/// `None` if it is infinite.
fn amount(value: &Object<'_>, subject: Subject<'_>) -> PyResult<Option<Amount>> {
    let convert = |number| match number {
        Number::Whole(whole) => Ok(Amount::from(whole)),
        real => Amount::try_from(real.to_f64()).map_err(exception),
    };
    numbers::cost(value, subject)?.map(convert).transpose()
}

/// Its nodes are numbered in the order given.
#[pyclass(frozen)]
pub struct Graph {
    edges: EdgeList,
    /// Whole costs stay exact, unless a query has a fractional estimate.
    whole: Option<Arc<graph::Graph<u64>>>,
    real: OnceLock<Result<Arc<graph::Graph<f64>>, InputError>>,
    /// The node that each name stands for.
    nodes: Py<PyDict>,
}

#[pymethods]
impl Graph {
    /// Each edge is the numbers of its ends, its cost and its label.
    #[new]
    fn new(nodes: Vec<Object<'_>>, given: &Object<'_>, is_undirected: bool) -> PyResult<Self> {
        let (py, mut edges) = (given.py(), EdgeList::new());
        for (number, node) in (0..).zip(&nodes) {
            // Unlike nodes may look alike, as 1 and "1" do.
            let mut name = node.str()?.to_string();
            while edges.add_node(&name).map_err(exception)? != number {
                name += &format!(" #{number}");
            }
        }
        for edge in given.try_iter()? {
            let (from, to, cost, label): (u32, u32, Object<'_>, Option<String>) =
                edge?.extract()?;
            let end = |node: u32| nodes.get(node as usize).map(quoted).unwrap_or_default();
            if let Some(cost) =
                amount(&cost, &|| format!("the cost from {} to {}", end(from), end(to)))?
            {
                edges.connect(from, to, cost, label.as_deref()).map_err(exception)?;
            }
        }
        let edges = if is_undirected { edges.undirected() } else { edges };
        let by_name = PyDict::new(py);
        (0..)
            .zip(&nodes)
            .try_for_each(|(number, node)| by_name.set_item(edges.name(number), node))?;
        let whole = py.detach(|| graph::Graph::new(edges.clone()).ok().map(Arc::new));
        Ok(Self { edges, whole, real: OnceLock::new(), nodes: by_name.unbind() })
    }

    fn route(
        &self,
        py: Python<'_>,
        name: String,
        ends: (Vec<u32>, Vec<u32>),
        estimates: Option<Vec<Object<'_>>>,
    ) -> PyResult<Problem> {
        // The engine's graph has no dead ends, and 0 is safe anywhere.
        let estimate = |(node, value): (u32, Object<'_>)| -> PyResult<Amount> {
            let subject = || format!("the estimate for {}", self.edges.name(node));
            let finite = numbers::estimate(&value, &subject)?.map(|_| amount(&value, &subject));
            Ok(finite.transpose()?.flatten().unwrap_or(0.into()))
        };
        let estimates =
            estimates.map(|all| (0..).zip(all).map(estimate).collect::<PyResult<Vec<_>>>());
        let estimates = estimates.transpose()?;
        let instance = match &self.whole {
            Some(whole) if estimates.iter().flatten().all(|it| it.is_whole()) => {
                instance(whole.clone(), name, &ends, estimates)
            }
            _ => self.real().and_then(|real| instance(real, name, &ends, estimates)),
        };
        Ok(Problem::bundled("graph", instance.map_err(exception)?, Some(self.nodes.clone_ref(py))))
    }

    /// The other end and the cost of each edge that leaves a node, or enters it.
    fn edges_at<'py>(
        &self,
        py: Python<'py>,
        node: u32,
        enters: bool,
    ) -> PyResult<Vec<(u32, Object<'py>)>> {
        let edges = match &self.whole {
            Some(whole) => edges_at(whole.clone(), node, enters, Number::Whole),
            None => self.real().and_then(|real| edges_at(real, node, enters, Number::Real)),
        };
        let edges = edges.map_err(exception)?.into_iter();
        Ok(edges.map(|(other, cost)| (other, numbers::to_python(py, cost))).collect())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.nodes)
    }
}

impl Graph {
    fn real(&self) -> Result<Arc<graph::Graph<f64>>, InputError> {
        self.real.get_or_init(|| graph::Graph::new(self.edges.clone()).map(Arc::new)).clone()
    }
}

fn instance<C: Weight>(
    graph: Arc<graph::Graph<C>>,
    name: String,
    (starts, goals): &(Vec<u32>, Vec<u32>),
    estimates: Option<Vec<Amount>>,
) -> Result<Instance, InputError> {
    Route::new(graph, starts, goals)?.instance(name, estimates.as_deref())
}

fn edges_at<C: Weight>(
    graph: Arc<graph::Graph<C>>,
    node: u32,
    enters: bool,
    number: fn(C) -> Number,
) -> Result<Vec<(u32, Number)>, InputError> {
    let (route, mut edges) = (Route::new(graph, &[node], &[])?, Vec::new());
    match enters {
        true => route.predecessors(&node, |other, cost| edges.push((other, number(cost)))),
        false => route.successors(&node, |_, other, cost| edges.push((other, number(cost)))),
    }
    Ok(edges)
}
