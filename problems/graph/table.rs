//! Tables as spreadsheets and people save them: any common separator, a title, an optional header.

use csv::{ReaderBuilder, StringRecord, Trim};
use statewalk::{InputError, numbered_lines};

/// In order of preference. A comma comes late, since it may be a decimal one.
const SEPARATORS: [u8; 5] = *b"\t;,| ";
/// The separator and the header are looked for in this many rows.
const ROWS_SAMPLED: usize = 50;

/// A kind of table. Its columns are in their usual order.
pub(super) struct Layout<const COLUMNS: usize> {
    /// The names by which a header may call each column, the usual one first.
    pub names: [&'static [&'static str]; COLUMNS],
    /// The column that holds a number. It is the last that every row must have.
    pub number: usize,
}

struct Rows<'a> {
    text: &'a str,
    reader: csv::Reader<&'a [u8]>,
    record: StringRecord,
    separator: u8,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, separator: u8) -> Self {
        let reader = ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .trim(Trim::None)
            .from_reader(text.as_bytes());
        Self { text, reader, record: StringRecord::new(), separator }
    }

    /// The text from the current row on.
    fn rest(&self) -> &'a str {
        let start = self.record.position().map_or(0, |position| position.byte() as usize);
        self.text.get(start..).unwrap_or_default().trim_start_matches(['\r', '\n'])
    }

    /// Moves to the next row that is neither empty nor a comment.
    fn advance(&mut self) -> bool {
        while self.reader.read_record(&mut self.record).unwrap_or(false) {
            let is_comment = self.rest().trim_start_matches(' ').starts_with('#');
            if self.spans_lines() || (!is_comment && self.fields().any(|field| !field.is_empty())) {
                return true;
            }
        }
        false
    }

    /// An open quote swallows the rows below it, even from a comment, a title or an unused column.
    fn spans_lines(&self) -> bool {
        self.record.as_slice().contains(['\n', '\r'])
    }

    /// A space before an opening quote hides it from the CSV reader, so such quotes come off here.
    fn fields(&self) -> impl Iterator<Item = &str> {
        let fields = self.record.iter().filter(|field| self.separator != b' ' || !field.is_empty());
        fields.map(|field| {
            match field.trim().strip_prefix('"').and_then(|inner| inner.strip_suffix('"')) {
                Some(inner) if field.starts_with(' ') => inner,
                _ => field.trim(),
            }
        })
    }

    fn locate(&self, error: InputError) -> InputError {
        let before = &self.text[..self.text.len() - self.rest().len()];
        error.at(numbered_lines(&format!("{before}.")).count())
    }
}

fn looks_numeric(field: &str) -> bool {
    field.replace('−', "-").replace(',', "").parse::<f64>().is_ok()
}

/// Whether a number's point may group thousands, as in `1.200`.
fn may_group_thousands(number: &str) -> bool {
    number.split_once('.').is_some_and(|(high, low)| {
        high.len() <= 3
            && low.len() == 3
            && !high.starts_with('0')
            && [high, low].into_iter().all(is_digits)
    })
}

fn is_digits(field: &str) -> bool {
    !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit())
}

impl<const COLUMNS: usize> Layout<COLUMNS> {
    /// The separator that gives the most rows with a number after enough fields.
    fn separator(&self, text: &str) -> u8 {
        let score = |&separator: &u8| {
            let mut rows = Rows::new(text, separator);
            let mut fits = || {
                rows.advance().then(|| {
                    let fields: Vec<&str> = rows.fields().collect();
                    let hides_another = separator == b' '
                        && fields.iter().any(|field| field.ends_with([',', ';', '|']));
                    fields.len() > self.number
                        && !hides_another
                        && (fields.iter().any(|field| looks_numeric(field))
                            || self.header(&fields).is_some())
                })
            };
            std::iter::from_fn(&mut fits).take(ROWS_SAMPLED).filter(|&fits| fits).count()
        };
        SEPARATORS
            .into_iter()
            .rev()
            .max_by_key(score)
            .filter(|separator| score(separator) > 0)
            .unwrap_or(b',')
    }

    /// Where each column is, if these fields are a header.
    fn header(&self, fields: &[&str]) -> Option<[Option<usize>; COLUMNS]> {
        let first_word = |field: &str| {
            field.split(['(', '[', ' ', '_']).next().unwrap_or_default().to_ascii_lowercase()
        };
        let named = self.names.map(|names| {
            names.iter().find_map(|name| fields.iter().position(|field| first_word(field) == *name))
        });
        let is_header = fields.len() > self.number
            && !fields.iter().any(|field| looks_numeric(field))
            && (named[self.number].is_some() || named[..self.number].iter().all(Option::is_some));
        // Needed columns with unknown names take the places that are left, in order.
        let mut unnamed = (0..fields.len())
            .filter(|&place| !named.contains(&Some(place)) && !fields[place].is_empty());
        let is_extra = fields.len() > COLUMNS;
        is_header.then(|| {
            std::array::from_fn(|column| {
                named[column]
                    .or_else(|| unnamed.next().filter(|_| column <= self.number || !is_extra))
            })
        })
    }

    /// Calls `each` with every row's fields, in the usual order. One that is absent is empty.
    pub fn read(
        &self,
        text: &str,
        mut each: impl FnMut([&str; COLUMNS]) -> Result<(), InputError>,
    ) -> Result<(), InputError> {
        let text = text.trim_start_matches('\u{feff}');
        let mut rows = Rows::new(text, self.separator(text));
        // Whatever stands above a header is a title, but a header cannot follow data.
        let (mut header, mut sample) = (None, Rows::new(text, rows.separator));
        for above in 1..=ROWS_SAMPLED {
            let fields: Vec<&str> =
                if sample.advance() { sample.fields().collect() } else { break };
            if let Some(places) = self.header(&fields) {
                header = Some((places, fields.len()));
                (0..above).for_each(|_| _ = rows.advance());
            }
            if header.is_some()
                || (rows.separator != b' '
                    && self.number > 1
                    && fields.get(self.number).is_some_and(|field| looks_numeric(field)))
            {
                break;
            }
        }
        let (places, width) = header.unwrap_or((std::array::from_fn(Some), COLUMNS));
        let mut has_data = header.is_some();
        // Spreadsheets write semicolons where a point groups thousands. Any other point settles it.
        let (mut doubt, mut is_point_decimal) = (None, rows.separator != b';');
        while rows.advance() {
            let (mut row, mut filled) = ([""; COLUMNS], 0);
            for (place, field) in rows.fields().enumerate().filter(|(_, field)| !field.is_empty()) {
                filled = place + 1;
                places
                    .iter()
                    .position(|&wanted| wanted == Some(place))
                    .into_iter()
                    .for_each(|column| row[column] = field);
            }
            if rows.spans_lines() {
                let error = InputError::new("a quote opens here and is not closed on this line");
                return Err(rows.locate(error));
            }
            has_data |= filled > 1 || self.is_row_in_one_field(row[0]);
            if has_data {
                self.check(&row, filled > width, header.is_some(), rows.separator)
                    .and_then(|()| each(row))
                    .map_err(|error| rows.locate(error))?;
            }
            let number = row[self.number];
            if !is_point_decimal && number.contains('.') {
                is_point_decimal = !may_group_thousands(number);
                doubt.get_or_insert_with(|| {
                    rows.locate(InputError::new(format!(
                        "between semicolons, the point in `{number}` may group thousands: write {} or {number}0",
                        number.replace('.', "")
                    )))
                });
            }
        }
        doubt.filter(|_| !is_point_decimal).map_or(Ok(()), Err)
    }

    /// Whether a lone field is a row typed with another separator, and so no title.
    fn is_row_in_one_field(&self, field: &str) -> bool {
        let number = field.split(['\t', ';', ',', '|']).nth(self.number);
        self.number > 1 && number.is_some_and(|number| looks_numeric(number.trim()))
    }

    fn check(
        &self,
        row: &[&str; COLUMNS],
        is_too_long: bool,
        has_header: bool,
        separator: u8,
    ) -> Result<(), InputError> {
        let form = || self.names.map(|names| names[0]).join(",");
        let message = if let Some(column) =
            row[..=self.number].iter().position(|field| field.is_empty())
        {
            format!("`{}` is missing: a row is {}", self.names[column][0], form())
        } else if is_too_long {
            "the row has too many fields: write a decimal comma as a point, and put a name that holds the separator in quotes".to_owned()
        } else if !has_header
            && separator == b','
            && row[self.number..].iter().filter(|field| is_digits(field)).count() > 1
        {
            let both = row[self.number..].join(",");
            format!(
                "`{both}` may have a decimal comma: write it with a point, or if it is two fields, add the header {}",
                form()
            )
        } else {
            return Ok(());
        };
        Err(InputError::new(message))
    }
}
