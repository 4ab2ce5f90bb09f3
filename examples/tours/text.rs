//! A file holds the number of places, a row of travel times from each, and a row with each one's window.

use std::str::FromStr;

use statewalk::Show;

use super::rules::{MOST_PLACES, Tours, Trip, places};

/// No sum of times can then overflow.
const LONGEST_TIME: u32 = u32::MAX / 2 / MOST_PLACES as u32;

impl FromStr for Tours {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with('#'));
        let rows = lines
            .map(|(number, line)| (number, words(line)))
            .filter(|(_, words)| !words.is_empty());
        // Whatever comes before the number of places is a title.
        let mut rows = rows.skip_while(|(_, words)| words[0].parse::<f64>().is_err());
        let mut row = |length: usize, what: &str| match rows.next() {
            None => Err(format!("the text ends before {what}")),
            Some((line, words)) if words.len() != length => Err(format!(
                "line {line}: {what} should have {length} numbers, not {}",
                words.len()
            )),
            Some((line, words)) => {
                words.iter().map(|word| time(word, line)).collect::<Result<Vec<u32>, _>>()
            }
        };
        let count = row(1, "the number of places")?[0] as usize;
        if !(2..=MOST_PLACES).contains(&count) {
            return Err(format!("a tour has from 2 to {MOST_PLACES} places, not {count}"));
        }
        let travel =
            (0..count).map(|_| row(count, "a row of travel times")).collect::<Result<_, _>>()?;
        let windows = (0..count)
            .map(|_| row(2, "a window").map(|it| (it[0], it[1])))
            .collect::<Result<_, _>>()?;
        match rows.next() {
            None => Ok(Self::new(travel, windows)),
            Some((line, _)) => Err(format!("line {line}: there is more after the last window")),
        }
    }
}

fn words(line: &str) -> Vec<&str> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;|\"".contains(letter);
    line.split(is_gap).filter(|word| !word.is_empty()).collect()
}

fn time(word: &str, line: usize) -> Result<u32, String> {
    let is_time =
        |number: &f64| number.fract() == 0.0 && (0.0..=LONGEST_TIME.into()).contains(number);
    let refusal =
        || format!("line {line}: `{word}` is not a whole number from 0 to {LONGEST_TIME}");
    word.parse().ok().filter(is_time).map(|number| number as u32).ok_or_else(refusal)
}

impl Show for Tours {
    fn show_state(&self, trip: &Trip) -> String {
        let left = Vec::from_iter(places(trip.unvisited).map(|place| place.to_string()));
        let left =
            if left.is_empty() { String::new() } else { format!(", with {} left", left.join(" ")) };
        format!("at {} at time {}{left}", trip.place, trip.time)
    }

    fn show_action(&self, place: &u8) -> String {
        place.to_string()
    }
}
