//! Edge lists and tables of estimates.

use std::str::FromStr;

use statewalk::InputError;

use super::table::Layout;
use super::{Amount, EdgeList, dimacs};

const EDGES: Layout<4> = Layout {
    names: [
        &["from", "source", "src", "origin", "start", "tail", "u"],
        &["to", "target", "dst", "dest", "destination", "end", "head", "v"],
        &["cost", "weight", "distance", "dist", "length", "time", "km", "miles", "w"],
        &["label", "action", "name"],
    ],
    number: 2,
};

const ESTIMATES: Layout<2> = Layout {
    names: [
        &["node", "state", "vertex", "city", "name"],
        &["h", "estimate", "heuristic", "value", "distance", "cost"],
    ],
    number: 1,
};

/// Reads DIMACS `.gr` text, or else CSV rows of `from,to,cost` with an optional `label`.
impl FromStr for EdgeList {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if let Some(list) = dimacs::read(text) {
            return list;
        }
        let mut list = Self::new();
        EDGES.read(text, |[from, to, cost, label]| {
            list.add(from, to, cost.parse()?, Some(label).filter(|label| !label.is_empty()))
        })?;
        if list.edges.is_empty() {
            return Err(InputError::new(
                "there are no edges here: write a row from,to,cost for each",
            )
            .at(1));
        }
        Ok(list)
    }
}

impl EdgeList {
    /// Reads CSV rows of `node,h`, for [`Route::with_estimates`](super::Route::with_estimates).
    pub fn read_estimates(&self, text: &str) -> Result<Vec<Amount>, InputError> {
        let mut estimates: Vec<Option<Amount>> = Vec::new();
        ESTIMATES.read(text, |[name, estimate]| {
            let (estimate, node) = (estimate.parse()?, self.names.node(name)? as usize);
            estimates.resize(estimates.len().max(node + 1), None);
            match estimates[node].replace(estimate) {
                Some(earlier) if earlier != estimate => Err(InputError::new(format!(
                    "`{name}` has two estimates, {earlier} and {estimate}"
                ))),
                _ => Ok(()),
            }
        })?;
        if estimates.is_empty() {
            return Err(InputError::new(
                "there are no estimates here: write a row node,h for each",
            )
            .at(1));
        }
        Ok(estimates.into_iter().map(|estimate| estimate.unwrap_or(0.into())).collect())
    }
}
