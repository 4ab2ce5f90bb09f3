//! Pictures kept small: a board, or a set of facts, is stored as what differs from its parent's.

use super::{Id, Trace, allocated};
use crate::Picture;

/// At every this many levels a board stands alone, so that rebuilding one never climbs far.
const LEVELS_BETWEEN_WHOLE_BOARDS: usize = 32;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "reports", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only the page draws a point"))]
pub(super) enum StoredPicture {
    Text(String),
    Node(String),
    Point(usize, usize),
    Board(Changes),
    Chessboard(Changes),
    Pieces(Changes),
    Facts(Box<FactChanges>),
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "reports", derive(serde::Serialize))]
#[cfg_attr(not(feature = "reports"), expect(dead_code, reason = "only the page draws facts"))]
pub(super) struct FactChanges {
    /// The titles of the sets, unless the changes are to the parent's facts.
    titles: Option<Vec<String>>,
    /// Each fact comes with the number of its set.
    added: Vec<(usize, String)>,
    removed: Vec<(usize, String)>,
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "reports", derive(serde::Serialize))]
pub(super) struct Changes {
    /// Columns, then rows.
    pub size: (usize, usize),
    /// Whether the changes are to an empty board, not to the parent's.
    whole: bool,
    /// Each changed cell's place in reading order, and its label.
    cells: Vec<(usize, String)>,
}

fn size(rows: &[Vec<String>]) -> (usize, usize) {
    (rows.iter().map(Vec::len).max().unwrap_or(0), rows.len())
}

fn cell(rows: &[Vec<String>], x: usize, y: usize) -> &str {
    rows.get(y).and_then(|row| row.get(x)).map_or("", String::as_str)
}

fn titles(sets: &[(String, Vec<String>)]) -> Vec<String> {
    sets.iter().map(|(title, _)| title.clone()).collect()
}

fn labels_bytes(labels: &Vec<(usize, String)>) -> usize {
    let texts = labels.iter().map(|(_, label)| allocated(label.capacity()));
    allocated(labels.capacity() * size_of::<(usize, String)>()) + texts.sum::<usize>()
}

impl StoredPicture {
    /// One that stands alone, with its text.
    pub fn named(name: String, picture: Picture) -> (String, Self) {
        (name, Self::new(picture, None, 0))
    }

    pub fn new(picture: Picture, parent: Option<&Picture>, depth: usize) -> Self {
        let parent = parent.filter(|_| !depth.is_multiple_of(LEVELS_BETWEEN_WHOLE_BOARDS));
        let changes = |rows: Vec<Vec<String>>| {
            let (width, height) = size(&rows);
            let base: &[Vec<String>] =
                match parent {
                    Some(
                        Picture::Board(base) | Picture::Chessboard(base) | Picture::Pieces(base),
                    ) if size(base) == (width, height) => base,
                    _ => &[],
                };
            let cells = (0..height)
                .flat_map(|y| (0..width).map(move |x| (x, y)))
                .filter(|&(x, y)| cell(&rows, x, y) != cell(base, x, y))
                .map(|(x, y)| (y * width + x, cell(&rows, x, y).to_owned()));
            Changes { size: (width, height), whole: base.is_empty(), cells: cells.collect() }
        };
        match picture {
            Picture::Text(text) => Self::Text(text),
            Picture::Node(name) => Self::Node(name),
            Picture::Point(x, y) => Self::Point(x, y),
            Picture::Board(rows) => Self::Board(changes(rows)),
            Picture::Chessboard(rows) => Self::Chessboard(changes(rows)),
            Picture::Pieces(rows) => Self::Pieces(changes(rows)),
            Picture::Facts(ref sets) => {
                let own = titles(sets);
                let base =
                    parent.filter(|it| matches!(it, Picture::Facts(it) if titles(it) == own));
                Self::Facts(Box::new(FactChanges {
                    titles: base.is_none().then_some(own),
                    added: picture.facts_beyond(base),
                    removed: base.map(|it| it.facts_beyond(Some(&picture))).unwrap_or_default(),
                }))
            }
        }
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Text(text) | Self::Node(text) => allocated(text.capacity()),
            Self::Point(..) => 0,
            Self::Board(it) | Self::Chessboard(it) | Self::Pieces(it) => labels_bytes(&it.cells),
            Self::Facts(facts) => {
                allocated(size_of::<FactChanges>())
                    + labels_bytes(&facts.added)
                    + labels_bytes(&facts.removed)
            }
        }
    }

    pub fn changes(&self) -> Option<&Changes> {
        match self {
            Self::Board(changes) | Self::Chessboard(changes) => Some(changes),
            _ => None,
        }
    }
}

impl Trace {
    /// A node's board, if it has one of at most this many cells.
    pub(super) fn board(&self, id: Id, most_cells: usize) -> Option<Picture> {
        let (width, height) = self.node(id).picture.changes()?.size;
        if !(1..=most_cells).contains(&(width * height)) {
            return None;
        }
        let mut cells = vec![None; width * height];
        for changes in self.ancestry(id).map_while(|id| self.node(id).picture.changes()) {
            for (place, label) in &changes.cells {
                cells[*place].get_or_insert(label);
            }
            if changes.whole {
                break;
            }
        }
        let label = |cell: &Option<&String>| cell.cloned().unwrap_or_default();
        Some(Picture::Board(
            cells.chunks(width).map(|row| row.iter().map(label).collect()).collect(),
        ))
    }
}
