//! A graph packed for search: each node's edges lie together, in the order given.

use std::sync::OnceLock;

use statewalk::{Cost, InputError};

use super::edges::{Names, Texts, Value};
use super::{Amount, EdgeList};

/// A graph's cost type: `u64`, which is exact and faster, or `f64`.
pub trait Weight: Cost {
    /// The amount as this type, if it holds it.
    fn of(amount: Amount) -> Result<Self, InputError>;
}

impl Weight for u64 {
    fn of(amount: Amount) -> Result<Self, InputError> {
        match amount.0 {
            Value::Whole(whole) => Ok(whole),
            Value::Real(_) => Err(InputError::new(format!(
                "{amount} is not a whole number, so the graph needs `f64` costs"
            ))),
        }
    }
}

impl Weight for f64 {
    fn of(amount: Amount) -> Result<Self, InputError> {
        Ok(match amount.0 {
            Value::Whole(whole) => whole as f64,
            Value::Real(real) => real,
        })
    }
}

#[derive(Clone, Copy, Debug)]
struct Link<C> {
    cost: C,
    to: u32,
    /// The edge's place in the list that it came from.
    origin: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Adjacency<C> {
    /// Where each node's links begin, up to the last node that has any.
    first: Vec<u32>,
    links: Vec<Link<C>>,
}

impl<C: Cost> Adjacency<C> {
    /// A counting sort by the node left, which is stable and linear.
    fn new(links: impl Iterator<Item = (u32, Link<C>)> + Clone) -> Self {
        let mut first =
            vec![0; links.clone().map(|(from, _)| from as usize + 3).max().unwrap_or(2)];
        links.clone().for_each(|(from, _)| first[from as usize + 2] += 1);
        (1..first.len()).for_each(|node| first[node] += first[node - 1]);
        let mut sorted =
            vec![Link { cost: C::ZERO, to: 0, origin: 0 }; first.pop().unwrap_or(0) as usize];
        for (from, link) in links {
            let next = &mut first[from as usize + 1];
            sorted[*next as usize] = link;
            *next += 1;
        }
        Self { first, links: sorted }
    }

    /// Each edge from a node: its number, its end and its cost.
    #[inline(always)]
    pub fn from(&self, node: u32) -> impl Iterator<Item = (u32, u32, C)> + Clone {
        let (begin, end) = self
            .first
            .get(node as usize..node as usize + 2)
            .map_or((0, 0), |range| (range[0], range[1]));
        (begin..end)
            .zip(&self.links[begin as usize..end as usize])
            .map(|(edge, link)| (edge, link.to, link.cost))
    }
}

/// A graph that any number of [`Route`](super::Route)s can share. Nodes are numbered from 0.
#[derive(Clone, Debug)]
pub struct Graph<C> {
    pub(super) forward: Adjacency<C>,
    /// Built when a search first goes backwards.
    backward: OnceLock<Adjacency<C>>,
    pub(super) has_equal_steps: bool,
    names: Names,
    labels: Texts,
    label_of: Vec<Option<u32>>,
}

impl<C: Weight> Graph<C> {
    /// Packs a list of edges.
    pub fn new(list: EdgeList) -> Result<Self, InputError> {
        let EdgeList { names, edges, labels, label_of, is_undirected } = list;
        edges.iter().try_for_each(|edge| C::of(edge.cost).map(drop))?;
        let links = (0..).zip(&edges).flat_map(|(origin, edge)| {
            let link = |to: u32| Link { cost: C::of(edge.cost).unwrap_or(C::ZERO), to, origin };
            let back = (is_undirected && edge.from != edge.to).then(|| (edge.to, link(edge.from)));
            std::iter::once((edge.from, link(edge.to))).chain(back)
        });
        let has_equal_steps = edges.iter().all(|edge| edge.cost == edges[0].cost);
        Ok(Self {
            forward: Adjacency::new(links),
            backward: OnceLock::new(),
            has_equal_steps,
            names,
            labels,
            label_of,
        })
    }

    /// How many nodes there are.
    pub fn nodes(&self) -> usize {
        self.names.len()
    }

    /// The number of the node with this name. The error suggests a near one.
    pub fn node(&self, name: &str) -> Result<u32, InputError> {
        self.names.node(name)
    }

    /// A node's name.
    pub fn name(&self, node: u32) -> String {
        self.names.name(node)
    }

    /// The edge's label, or else the name of the node that it enters.
    pub(super) fn describe_edge(&self, edge: u32) -> String {
        let Some(link) = self.forward.links.get(edge as usize) else { return String::new() };
        let label =
            self.label_of.get(link.origin as usize).and_then(|&label| self.labels.get(label?));
        label.map_or_else(|| self.name(link.to), str::to_owned)
    }

    pub(super) fn backward(&self) -> &Adjacency<C> {
        let reversed = |node: u32| {
            self.forward
                .from(node)
                .map(move |(origin, to, cost)| (to, Link { cost, to: node, origin }))
        };
        self.backward
            .get_or_init(|| Adjacency::new((0..self.forward.first.len() as u32).flat_map(reversed)))
    }
}
