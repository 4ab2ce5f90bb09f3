//! Reading edges and estimates from text. A line that could be a row is read or refused.

mod columns;
mod dimacs;
mod direction;
mod edges;
pub(super) mod estimates;
mod foreign;
mod header;
mod networkx;
mod numbers;
mod other_lines;
mod table;

use std::str::FromStr;

use statewalk::InputError;

use super::super::reading::{self, Notes, refuse};
use super::{Amount, EdgeList};

/// [`EdgeList::read`], with no choice of columns and without its remarks.
impl FromStr for EdgeList {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Ok(Self::read(text, None)?.0)
    }
}

impl EdgeList {
    /// Reads DIMACS `.gr` text, or else rows of `from,to` with an optional cost and label.
    ///
    /// `columns` is `FROM,TO[,COST[,LABEL[,BACK]]]`, each a name in the header or a position from 1.
    /// With the edges come lines to show to the user: what was chosen or skipped, and any warnings.
    ///
    /// ```
    /// use statewalk::problems::graph::EdgeList;
    ///
    /// let text = "from,to,minutes,fare\nS,G,5,2";
    /// assert!(EdgeList::read(text, None).is_err());
    /// let (_, remarks) = EdgeList::read(text, Some("from,to,fare"))?;
    /// assert_eq!(remarks, ["read 1 edge; cost from `fare`; ignored `minutes`"]);
    /// # Ok::<(), statewalk::InputError>(())
    /// ```
    pub fn read(text: &str, columns: Option<&str>) -> Result<(Self, Vec<String>), InputError> {
        let mut notes = Notes::default();
        let (count, list) = match dimacs::problem_line(text) {
            Some(_) if columns.is_some() => {
                return refuse("this is DIMACS, which has no --columns");
            }
            Some(problem) => dimacs::read(text, problem, &mut notes)?,
            None => {
                foreign::refuse(text, columns.is_some(), "from,to,cost")?;
                edges::read(text, columns, &mut notes)?
            }
        };
        Ok((list, notes.remarks_on(count, "edge")))
    }

    /// Reads CSV rows of `node,h`, for [`Route::with_estimates`](super::Route::with_estimates).
    pub fn read_estimates(&self, text: &str) -> Result<Vec<Amount>, InputError> {
        Ok(estimates::read(text, &self.names)?.0)
    }
}
