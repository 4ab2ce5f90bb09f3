//! A graph as it was given: named nodes, and edges in order.

use std::fmt;
use std::str::FromStr;

use statewalk::InputError;

use super::names::{Labels, Names};

/// A cost or an estimate: finite, and 0 or more. Parse one, or convert a `u64`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount(pub(super) Value);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Value {
    Whole(u64),
    Real(f64),
}

impl Amount {
    /// Whether a `u64` holds it exactly.
    pub fn is_whole(self) -> bool {
        matches!(self.0, Value::Whole(_))
    }
}

impl From<u64> for Amount {
    fn from(whole: u64) -> Self {
        Self(Value::Whole(whole))
    }
}

impl TryFrom<f64> for Amount {
    type Error = InputError;

    fn try_from(real: f64) -> Result<Self, InputError> {
        if real < 0.0 {
            return Err(InputError::new(format!(
                "{real} is negative, and costs and estimates cannot be"
            )));
        } else if !real.is_finite() {
            return Err(InputError::new(format!("{real} is not a finite number")));
        }
        let is_whole = real.fract() == 0.0 && real < (1_u64 << f64::MANTISSA_DIGITS) as f64;
        Ok(Self(if is_whole { Value::Whole(real as u64) } else { Value::Real(real) }))
    }
}

impl FromStr for Amount {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if let Ok(whole) = text.parse::<u64>() {
            return Ok(whole.into());
        }
        match text.parse::<f64>().or_else(|_| text.replace('−', "-").parse()) {
            Ok(real) => real.try_into(),
            Err(_) if text.replace([',', '.'], "").parse::<f64>().is_ok() && text.contains(',') => {
                Err(InputError::new(format!(
                    "`{text}` has a decimal comma or a thousands separator: write plain digits, with a point for a fraction"
                )))
            }
            Err(_) => Err(InputError::new(format!("`{text}` is not a number"))),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Value::Whole(whole) => whole.fmt(formatter),
            Value::Real(real) => write!(formatter, "{real:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: u32,
    pub to: u32,
    pub cost: Amount,
}

/// Directed edges in the order given. Parse one from CSV or DIMACS text.
#[derive(Clone, Debug, Default)]
pub struct EdgeList {
    pub(super) names: Names,
    pub(super) edges: Vec<Edge>,
    pub(super) labels: Labels,
    /// Whether an edge's way back is listed beside it, up to the last edge for which it is.
    pub(super) is_paired: Vec<bool>,
    pub(super) is_undirected: bool,
}

impl EdgeList {
    /// The most nodes. The DIMACS road map of the USA has 24 million.
    const MOST_NODES: u64 = 200_000_000;
    /// The most edges. That map has 58 million.
    const MOST_EDGES: u64 = 500_000_000;

    /// No edges yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an edge, and its nodes if they are new. Parallel edges are all kept.
    pub fn add(
        &mut self,
        from: &str,
        to: &str,
        cost: Amount,
        label: Option<&str>,
    ) -> Result<(), InputError> {
        let (from, to) = (self.add_node(from)?, self.add_node(to)?);
        self.connect(from, to, cost, label)
    }

    /// The number of the node with this name, which is added if it is new. Numbers count from 0.
    pub fn add_node(&mut self, name: &str) -> Result<u32, InputError> {
        self.names.add(name)
    }

    /// A node's name, as it is kept.
    pub fn name(&self, node: u32) -> String {
        self.names.name(node)
    }

    /// [`add`](Self::add), for nodes that have their numbers.
    pub fn connect(
        &mut self,
        from: u32,
        to: u32,
        cost: Amount,
        label: Option<&str>,
    ) -> Result<(), InputError> {
        if from.max(to) as usize >= self.names.len() {
            return Err(InputError::new(format!("there is no node number {}", from.max(to))));
        }
        let label = label.map(|label| self.labels.texts.number(label));
        self.push(from, to, cost, label)
    }

    /// Adds an edge whose nodes and label are numbered already.
    #[inline]
    pub(super) fn push(
        &mut self,
        from: u32,
        to: u32,
        cost: Amount,
        label: Option<u32>,
    ) -> Result<(), InputError> {
        Self::check_size(self.names.len() as u64, self.edges.len() as u64 + 1)?;
        self.labels.set(self.edges.len(), label);
        self.edges.push(Edge { from, to, cost });
        Ok(())
    }

    /// Notes that the last two edges are the two ways of one, so that neither is doubled again.
    pub(super) fn pair_last_two(&mut self) {
        self.is_paired.resize(self.edges.len() - 2, false);
        self.is_paired.extend([true; 2]);
    }

    pub(super) fn check_size(nodes: u64, edges: u64) -> Result<(), InputError> {
        if nodes <= Self::MOST_NODES && edges <= Self::MOST_EDGES {
            return Ok(());
        }
        let limits = format!("the limits are {} and {}", Self::MOST_NODES, Self::MOST_EDGES);
        Err(InputError::new(format!("{nodes} nodes and {edges} edges are too many: {limits}")))
    }

    /// Lets every edge be crossed both ways.
    #[must_use]
    pub fn undirected(self) -> Self {
        Self { is_undirected: true, ..self }
    }

    /// Whether every cost is a whole number, so that a [`Graph<u64>`](super::Graph) can hold it.
    pub fn is_whole(&self) -> bool {
        self.edges.iter().all(|edge| edge.cost.is_whole())
    }
}

/// The edges as CSV, which reads back.
impl fmt::Display for EdgeList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
        writeln!(formatter, "from,to,cost,label")?;
        self.edges.iter().enumerate().try_for_each(|(index, &Edge { from, to, cost })| {
            let [from, to] = [from, to].map(|node| quoted(&self.names.name(node)));
            let label = self.labels.text(index).map(quoted).unwrap_or_default();
            writeln!(formatter, "{from},{to},{cost},{label}")
        })
    }
}
