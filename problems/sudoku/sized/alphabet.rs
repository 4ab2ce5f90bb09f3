//! The ways to write a grid's values.

use statewalk::Picture;

/// A cell as it was written, in upper case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Empty,
    Number(u8),
    Letter(u8),
}

impl Mark {
    /// Data frames write whole numbers with a point.
    pub fn of(cell: &str) -> Option<Self> {
        const EMPTY: [&str; 9] = [".", "_", "*", "-", "?", "·", "..", "__", "--"];
        let cell = cell.strip_suffix(".0").unwrap_or(cell);
        match *cell.as_bytes() {
            [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9'] => cell.parse().ok().map(Self::Number),
            [it] if it.is_ascii_alphabetic() => Some(Self::Letter(it.to_ascii_uppercase())),
            _ => EMPTY.contains(&cell).then_some(Self::Empty),
        }
    }

    /// `0` and `X` are values only in some alphabets.
    pub fn may_be_empty(self) -> bool {
        matches!(self, Self::Empty | Self::Number(0) | Self::Letter(b'X'))
    }

    /// The least side of a grid in which it can be a value.
    pub fn rank(self) -> usize {
        usize::from(match self {
            Self::Empty => 0,
            Self::Number(number) => number,
            Self::Letter(letter) => letter - b'A' + 1,
        })
    }
}

/// The marks of the values 1, 2, 3 and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alphabet {
    /// This number, and those after it.
    Numbers(u8),
    /// The digits from this one, then `A` for ten.
    DigitsThenLetters(u8),
    Letters,
}

impl Alphabet {
    pub const USUAL: Self = Self::Numbers(1);

    /// The first that has the most of these marks. `0` is a value only in a large grid that has
    /// another mark for its empty cells, and a 9×9 grid is in digits.
    pub fn of(side: usize, marks: &[Mark]) -> Self {
        let has_zero = side > 9 && marks.contains(&Mark::Empty) && marks.contains(&Mark::Number(0));
        let from = |first| [Self::Numbers(first), Self::DigitsThenLetters(first)];
        let all =
            (u8::from(!has_zero)..=1).flat_map(from).chain([Self::Letters]).filter(|_| side != 9);
        all.min_by_key(|alphabet| alphabet.count_unknown(side, marks)).unwrap_or(Self::USUAL)
    }

    pub fn count_unknown(self, side: usize, marks: &[Mark]) -> usize {
        marks.iter().filter(|&&mark| self.value(mark, side).is_none()).count()
    }

    /// A mark's value, with 0 for an empty cell. `None` if it is not one of the first `side` marks.
    pub fn value(self, mark: Mark, side: usize) -> Option<u8> {
        let value = (1..=side as u8).find(|&value| self.mark(value) == mark);
        value.or(mark.may_be_empty().then_some(0))
    }

    fn mark(self, value: u8) -> Mark {
        match self {
            Self::DigitsThenLetters(first) if first + value > 10 => {
                Mark::Letter(b'A' + first + value - 11)
            }
            Self::Numbers(first) | Self::DigitsThenLetters(first) => {
                Mark::Number(first + value - 1)
            }
            Self::Letters => Mark::Letter(b'A' + value - 1),
        }
    }

    pub fn spell(self, value: u8) -> String {
        if value == 0 { Mark::Empty } else { self.mark(value) }.to_string()
    }

    /// The characters that a cell takes: two for numbers past 9, and otherwise one.
    pub fn width(self, side: usize) -> usize {
        self.spell(side as u8).len()
    }

    /// A grid, with lines between its boxes of this height.
    pub fn drawn(self, cells: &[u8], height: usize) -> Picture {
        let side = cells.len().isqrt();
        let width = self.width(side);
        let cell = |&value: &u8| format!("{:>width$}", self.spell(value));
        let in_box = |cells: &[u8]| cells.iter().map(cell).collect::<Vec<_>>().join(" ");
        let row =
            |cells: &[u8]| cells.chunks(side / height).map(in_box).collect::<Vec<_>>().join(" | ");
        let band = |cells: &[u8]| cells.chunks(side).map(row).collect::<Vec<_>>().join("\n");
        let rule = vec!["-".repeat(side / height * (width + 1) - 1); height].join("-+-");
        let bands: Vec<_> = cells.chunks(side * height).map(band).collect();
        Picture::Text(bands.join(&format!("\n{rule}\n")))
    }
}

impl std::fmt::Display for Mark {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Empty => formatter.pad("."),
            Self::Number(number) => number.fmt(formatter),
            Self::Letter(letter) => char::from(letter).fmt(formatter),
        }
    }
}
