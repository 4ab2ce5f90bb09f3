//! A graph as it was given: named nodes, and edges in order.

use std::fmt;
use std::str::FromStr;

use statewalk::InputError;

use super::names::{Names, Texts};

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
        match real {
            ..0.0 => Err(InputError::new(format!(
                "{real} is negative, and costs and estimates cannot be"
            ))),
            _ if !real.is_finite() => {
                Err(InputError::new(format!("{real} is not a finite number")))
            }
            _ if real.fract() == 0.0 && real < (1_u64 << f64::MANTISSA_DIGITS) as f64 => {
                Ok((real as u64).into())
            }
            _ => Ok(Self(Value::Real(real))),
        }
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
#[derive(Clone, Debug)]
pub struct EdgeList {
    pub(super) names: Names,
    pub(super) edges: Vec<Edge>,
    pub(super) labels: Texts,
    /// Each edge's label, up to the last edge that has one.
    pub(super) label_of: Vec<Option<u32>>,
    /// Whether an edge's way back is listed beside it, up to the last edge for which it is.
    pub(super) is_paired: Vec<bool>,
    pub(super) is_undirected: bool,
}

impl EdgeList {
    /// The most nodes. The DIMACS road map of the USA has 24 million.
    const MOST_NODES: usize = 200_000_000;
    /// The most edges. That map has 58 million.
    const MOST_EDGES: usize = 500_000_000;

    /// No edges yet.
    pub fn new() -> Self {
        Self {
            names: Names::Given(Texts::default()),
            edges: Vec::new(),
            labels: Texts::default(),
            label_of: Vec::new(),
            is_paired: Vec::new(),
            is_undirected: false,
        }
    }

    /// Adds an edge, and its nodes if they are new. Parallel edges are all kept.
    pub fn add(
        &mut self,
        from: &str,
        to: &str,
        cost: Amount,
        label: Option<&str>,
    ) -> Result<(), InputError> {
        let (from, to) = (self.names.add(from)?, self.names.add(to)?);
        let label = label.map(|label| self.labels.number(label));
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
        if label.is_some() {
            self.label_of.resize(self.edges.len(), None);
            self.label_of.push(label);
        }
        self.edges.push(Edge { from, to, cost });
        Ok(())
    }

    /// Notes that the last two edges are the two ways of one, so that neither is doubled again.
    pub(super) fn pair_last_two(&mut self) {
        self.is_paired.resize(self.edges.len() - 2, false);
        self.is_paired.extend([true; 2]);
    }

    pub(super) fn check_size(nodes: u64, edges: u64) -> Result<(), InputError> {
        if nodes <= Self::MOST_NODES as u64 && edges <= Self::MOST_EDGES as u64 {
            return Ok(());
        }
        Err(InputError::new(format!(
            "{nodes} nodes and {edges} edges are too many: the limits are {} and {}",
            Self::MOST_NODES,
            Self::MOST_EDGES
        )))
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

impl Default for EdgeList {
    fn default() -> Self {
        Self::new()
    }
}

/// The edges as CSV, which reads back.
impl fmt::Display for EdgeList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
        writeln!(formatter, "from,to,cost,label")?;
        self.edges.iter().enumerate().try_for_each(|(index, edge)| {
            let label = self
                .label_of
                .get(index)
                .and_then(|&label| self.labels.get(label?))
                .map(quoted)
                .unwrap_or_default();
            writeln!(
                formatter,
                "{},{},{},{label}",
                quoted(&self.names.name(edge.from)),
                quoted(&self.names.name(edge.to)),
                edge.cost
            )
        })
    }
}
