//! A graph packed for search: each node's edges lie together, in the order given.

use std::sync::OnceLock;

use statewalk::{Cost, InputError};

use super::edges::Value;
use super::names::{Labels, Names};
use super::{Amount, EdgeList};
use statewalk::search::prefetch;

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
    /// Where the links of `to` begin. It fills what would be padding.
    onward: u32,
}

/// An edge: the node that it leaves, the one that it enters, and its cost.
type Arrow<C> = (u32, u32, C);

#[derive(Clone, Debug)]
pub(super) struct Adjacency<C> {
    /// Where each node's links begin, up to the last node that has any.
    first: Vec<u32>,
    links: Vec<Link<C>>,
}

impl<C: Cost> Adjacency<C> {
    /// A counting sort by the node left, which is stable and linear. `placed` is told the number
    /// that each edge gets, with the tag that came with the edge.
    fn new<T>(
        edges: impl Iterator<Item = (Arrow<C>, T)> + Clone,
        mut placed: impl FnMut(usize, T),
    ) -> Self {
        let tails = edges.clone().map(|((from, ..), _)| from as usize);
        let mut first = vec![0; tails.clone().max().map_or(2, |last| last + 3)];
        tails.for_each(|from| first[from + 2] += 1);
        (1..first.len()).for_each(|node| first[node] += first[node - 1]);
        let mut links =
            vec![Link { cost: C::ZERO, to: 0, onward: 0 }; first.pop().unwrap_or(0) as usize];
        for ((from, to, cost), tag) in edges {
            let next = &mut first[from as usize + 1];
            links[*next as usize] = Link { cost, to, onward: 0 };
            placed(*next as usize, tag);
            *next += 1;
        }
        for link in &mut links {
            link.onward = first.get(link.to as usize).copied().unwrap_or(0);
        }
        Self { first, links }
    }

    /// Each edge from a node: its number, its end and its cost.
    #[inline(always)]
    pub fn from(&self, node: u32) -> impl Iterator<Item = (u32, u32, C)> + Clone {
        let links = match self.first.get(node as usize..node as usize + 2) {
            Some(range) => &self.links[range[0] as usize..range[1] as usize],
            None => &[],
        };
        let all = &self.links[..];
        links.iter().map(move |link| {
            // A search will soon want the next node's edges, which on a large map are far away.
            prefetch(all, link.onward as usize);
            prefetch(all, link.onward as usize + 2);
            let edge =
                (std::ptr::from_ref(link).addr() - all.as_ptr().addr()) / size_of::<Link<C>>();
            (edge as u32, link.to, link.cost)
        })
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
    labels: Labels,
}

impl<C: Weight> Graph<C> {
    /// Packs a list of edges.
    pub fn new(list: EdgeList) -> Result<Self, InputError> {
        let EdgeList { names, edges, mut labels, is_paired, is_undirected } = list;
        edges.iter().try_for_each(|edge| C::of(edge.cost).map(drop))?;
        let arrows = edges.iter().enumerate().flat_map(|(row, edge)| {
            let cost = C::of(edge.cost).unwrap_or(C::ZERO);
            let lacks_way_back = is_undirected && is_paired.get(row) != Some(&true);
            let back = (lacks_way_back && edge.from != edge.to).then_some((edge.to, edge.from));
            let ways = std::iter::once((edge.from, edge.to)).chain(back);
            ways.map(move |(from, to)| ((from, to, cost), row))
        });
        // Packing gives the edges other numbers, and their labels must follow.
        let by_row = std::mem::take(&mut labels.numbers);
        let label_of = |row: usize| by_row.get(row).copied().flatten();
        let forward = Adjacency::new(arrows, |edge, row| labels.set(edge, label_of(row)));
        let has_equal_steps = edges.iter().all(|edge| edge.cost == edges[0].cost);
        Ok(Self { forward, backward: OnceLock::new(), has_equal_steps, names, labels })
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
        self.labels.text(edge as usize).map_or_else(|| self.name(link.to), str::to_owned)
    }

    pub(super) fn backward(&self) -> &Adjacency<C> {
        let reversed =
            |node: u32| self.forward.from(node).map(move |(_, to, cost)| ((to, node, cost), ()));
        let nodes = 0..self.forward.first.len() as u32;
        self.backward.get_or_init(|| Adjacency::new(nodes.flat_map(reversed), |_, ()| {}))
    }
}
