//! A table's numbers, whose points may group thousands: `1.200` is 1200 in much of the world.

use statewalk::InputError;

use super::super::Amount;
use super::reading::{Notes, Read};

pub(super) fn is_digits(field: &str) -> bool {
    !field.is_empty() && field.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether this is meant as a number, even if it is not one that a cost can be.
pub(super) fn looks_numeric(field: &str) -> bool {
    let unsigned = field.trim_start_matches(['-', '−', '+']);
    unsigned.parse::<f64>().is_ok() || is_digits(&unsigned.replace([',', '.'], ""))
}

pub(super) struct Numbers {
    separator: char,
    is_point_decimal: bool,
    /// The first number with a point, and its line.
    first_with_point: Option<(String, usize)>,
}

impl Numbers {
    pub fn new(separator: char) -> Self {
        // Where points group thousands, commas mark fractions and so do not separate fields.
        Self { separator, is_point_decimal: separator == ',', first_with_point: None }
    }

    pub fn parse(&mut self, number: &str, line: usize) -> Read<Amount> {
        if let Some((high, low)) = number.split_once('.').filter(|_| !self.is_point_decimal) {
            let is_group = high.len() <= 3 && !high.starts_with('0') && is_digits(high);
            self.is_point_decimal = !(is_group && low.len() == 3 && is_digits(low));
            self.first_with_point.get_or_insert_with(|| (number.to_owned(), line));
        }
        number.parse()
    }

    /// If no number showed the point to be decimal: an error between semicolons, which are what
    /// spreadsheets write in those countries, and otherwise a warning.
    pub fn check(self, notes: &mut Notes) -> Read<()> {
        let Some((number, line)) = self.first_with_point.filter(|_| !self.is_point_decimal) else {
            return Ok(());
        };
        let whole = number.replace('.', "");
        let doubt =
            format!("the point in `{number}` may group thousands: write {whole} or {number}0");
        if self.separator == ';' {
            return Err(InputError::new(format!("between semicolons, {doubt}")).at(line));
        }
        notes.warnings.push(format!("line {line}: read as a fraction, but {doubt}"));
        Ok(())
    }
}
