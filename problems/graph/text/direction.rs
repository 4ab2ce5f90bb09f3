//! Which ways an edge can be crossed, where the file says so.

use statewalk::InputError;

use super::columns::{COST, Column, EDGES, Places, Row, group, key, titles};
use super::header::{comment, filled_lines};
use super::reading::{Read, refuse};

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Forward,
    Backward,
    Both,
}

/// The values of a column, with commas between them, for each way that they mean.
type Meanings = &'static [(Way, &'static str)];

const WORDS: Meanings = &[
    (Way::Forward, "directed,forward,oneway,one-way,one way,ft,->,"),
    (Way::Backward, "backward,reverse,tf,<-"),
    (Way::Both, "undirected,both,mutual,bidirectional,twoway,two-way,two way,<->"),
];
const WORDS_FOR_BACK: [&str; 5] = ["reverse", "return", "backward", "back", "rev"];
const YES: &str = "yes,true,y,1,1.0";
const NO: &str = "no,false,n,0,0.0,";

fn way(value: &str, meanings: Meanings) -> Option<Way> {
    let has_value = |values: &str| values.split(',').any(|known| known.eq_ignore_ascii_case(value));
    meanings.iter().find(|(_, values)| has_value(values)).map(|&(way, _)| way)
}

/// What a column's values mean, if it tells the direction.
fn meanings(column: &Column) -> Option<Meanings> {
    match key(&column.name).as_str() {
        "oneway" | "isoneway" | "directed" | "isdirected" => {
            Some(&[(Way::Forward, YES), (Way::Both, NO), (Way::Backward, "-1")])
        }
        "twoway" | "bothways" | "undirected" | "bidirectional" | "bidir" => {
            Some(&[(Way::Both, YES), (Way::Forward, NO)])
        }
        // These may as well hold `ferry` or `north`.
        "type" | "edgetype" | "direction" | "dir" => {
            let has_way = column.values.iter().any(|value| way(value, WORDS).is_some());
            (has_way || column.values.is_empty()).then_some(WORDS)
        }
        _ => None,
    }
}

/// The columns that tell the direction, and so are neither costs nor labels.
pub(super) fn columns_of_direction(columns: &[Column]) -> Vec<usize> {
    (0..columns.len()).filter(|&place| meanings(&columns[place]).is_some()).collect()
}

/// All that a table says about direction.
pub(super) struct Directions {
    meanings: Meanings,
    pub is_undirected: bool,
}

impl Directions {
    /// Also finds the table's columns for the direction and for the cost of the way back.
    pub fn new(text: &str, columns: &[Column], places: &mut Places, is_chosen: bool) -> Read<Self> {
        let mut free = places.spare(columns);
        let without = |word: &str, place: usize| {
            let key = key(&columns[place].name).replace("rcost", "reversecost");
            key.strip_prefix(word).or(key.strip_suffix(word)).map(str::to_owned)
        };
        let cost = places.number.and_then(|place| Some(key(&columns.get(place)?.name)));
        let is_reverse = |&place: &usize| cost.is_some() && without("reverse", place) == cost;
        places.back = places.back.or(free.iter().copied().find(is_reverse));
        // `return_fare` may be for a round trip, and `reverse_cost` beside `length` in another unit.
        let is_doubtful = |place: &usize| {
            let names = WORDS_FOR_BACK.iter().filter_map(|word| without(word, *place));
            !is_chosen && names.flat_map(|it| group(&it, COST)).count() > 0
        };
        if let (Some(place), None) = (free.iter().copied().find(is_doubtful), places.back) {
            let title = titles(columns, &[place], "");
            return Err(EDGES.doubt(&format!("{title} may be the cost of the way back, or not")));
        }
        free.retain(|&place| meanings(&columns[place]).is_some());
        if free.len() > 1 && places.back.is_none() {
            let all = titles(columns, &free, " and ");
            return refuse(format!("{all} each give the direction: rename one"));
        }
        places.direction = free.first().copied().filter(|_| free.len() == 1);
        let is_undirected = places.direction.or(places.back).is_none() && says_undirected(text);
        let meanings = places.direction.and_then(|at| meanings(&columns[at])).unwrap_or(WORDS);
        Ok(Self { meanings, is_undirected })
    }

    /// A row's cost forward and its cost back, for each way that is open.
    pub fn costs<'a>(&self, row: &Row<'a>, places: &Places) -> Read<[Option<&'a str>; 2]> {
        let filled = |place: Option<usize>| Some(row.get(place)).filter(|cost| !cost.is_empty());
        let (cost, back, value) =
            (filled(places.number).or(Some("1")), filled(places.back), row.get(places.direction));
        let way = match places.direction {
            Some(_) => way(value, self.meanings).or(way(value, WORDS)),
            None if back.is_some() || self.is_undirected => Some(Way::Both),
            None => Some(Way::Forward),
        };
        let remedy = "write directed, undirected or reverse, or make it the label with --columns";
        let way =
            way.ok_or_else(|| InputError::new(format!("`{value}` is no direction: {remedy}")))?;
        // Beside a reverse cost, a negative cost closes that way, as in pgRouting.
        let is_open =
            |it: &&str| places.back.is_none() || !it.parse().is_ok_and(|it: f64| it < 0.0);
        let costs =
            [cost.filter(|_| way != Way::Backward), back.or(cost).filter(|_| way != Way::Forward)];
        Ok(costs.map(|cost| cost.filter(is_open)))
    }
}

/// Whether the comments at the top say that the graph is undirected, as SNAP's and KONECT's do.
fn says_undirected(text: &str) -> bool {
    filled_lines(text).map_while(comment).any(|comment| {
        let heading = comment.split([':', '(']).next().unwrap_or_default().trim();
        heading.eq_ignore_ascii_case("undirected graph") || heading.starts_with("sym ")
    })
}
