//! Which column holds what: as a header names them exactly, or as the user chooses.

use statewalk::InputError;

use super::reading::{Read, refuse};

/// The names that a header may give a column, in groups. An earlier group beats a later one.
pub(super) type Role = &'static [&'static str];

const FROM: Role =
    &["from", "source src origin start tail u node1 city1 fromnode fromnodeid fromid sourceid"];
const TO: Role =
    &["to", "target dst dest destination end head v node2 city2 tonode tonodeid toid targetid"];
pub(super) const COST: Role = &[
    "cost",
    "weight",
    "distance dist length time km miles w",
    "minutes seconds hours duration traveltime price fare value",
];
const LABEL: Role = &["label", "action", "name"];
/// These are labels too where they are the fourth of four columns.
const MEANS: Role = &["mode type line road route street via"];
/// Columns that number or date the rows, and so are no costs.
const BOOKKEEPING: Role = &["id key index row no nr fid gid osmid edgeid unnamed0 timestamp "];
const UNITS: &str = "m km mi miles meters metres ft ms s sec min minutes h hours eur usd gbp";

/// A kind of table. A plain row is its nodes, its number and its label, in that order.
pub(super) struct Layout {
    pub nodes: &'static [Role],
    pub number: Role,
    /// What the user can do if the columns are in doubt.
    pub remedy: &'static str,
}

pub(super) const EDGES: Layout = Layout {
    nodes: &[FROM, TO],
    number: COST,
    remedy: "choose the columns with --columns FROM,TO[,COST[,LABEL[,BACK]]], by name or position",
};

pub(super) const ESTIMATES: Layout = Layout {
    nodes: &[&["node", "state vertex city name"]],
    number: &["h", "estimate heuristic value distance cost", "sld"],
    remedy: "give the two columns that count the header `node` and `h`",
};

/// A name in lower case, without spaces, punctuation, a unit in brackets or a comment.
pub(super) fn key(name: &str) -> String {
    let letters = name.chars().take_while(|letter| !"([#".contains(*letter));
    letters.filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The first group of a role that has this name. A number's name may end in a unit, as `length_m`.
pub(super) fn group(name: &str, role: Role) -> Option<usize> {
    let find = |key: &str| role.iter().position(|names| names.split(' ').any(|it| it == key));
    let (key, is_number) = (key(name), [COST, ESTIMATES.number].contains(&role));
    let with_unit = || UNITS.split(' ').find_map(|unit| find(key.strip_suffix(unit)?));
    find(&key).or_else(|| Some(with_unit().filter(|_| is_number)?.max(2)))
}

/// Whether a short name has a word of a role in it, as `dst_ip` and `DstIP` have.
pub(super) fn hints_at(name: &str, role: Role) -> bool {
    let words = name.split(['_', '-', '.', ' ']);
    let first = name.match_indices(char::is_uppercase).find(|it| it.0 > 1).map(|it| &name[..it.0]);
    words.clone().count() <= 3 && words.chain(first).any(|word| group(word, role).is_some())
}

/// A column's name, which may be empty, and its first few values that are not.
#[derive(Default)]
pub(super) struct Column {
    pub name: String,
    pub values: Vec<String>,
}

/// What a message calls some columns.
pub(super) fn titles(columns: &[Column], places: &[usize], joint: &str) -> String {
    let title = |&place: &usize| match columns.get(place) {
        Some(column) if !column.name.is_empty() => format!("`{:.60}`", column.name),
        _ => format!("column {}", place + 1),
    };
    Vec::from_iter(places.iter().map(title)).join(joint)
}

pub(super) struct Row<'a> {
    pub line: usize,
    pub fields: Vec<&'a str>,
}

impl<'a> Row<'a> {
    /// A field, which is empty if there is no such column or the row ends before it.
    pub fn get(&self, place: impl Into<Option<usize>>) -> &'a str {
        place.into().and_then(|place| self.fields.get(place)).map_or("", |field| field)
    }
}

/// Where a row's parts are, counted from 0.
#[derive(Default)]
pub(super) struct Places {
    pub nodes: Vec<usize>,
    pub number: Option<usize>,
    pub label: Option<usize>,
    /// The cost of the way back.
    pub back: Option<usize>,
    pub direction: Option<usize>,
}

impl Places {
    pub fn all(&self) -> impl Iterator<Item = usize> {
        let others = [self.number, self.label, self.back, self.direction];
        self.nodes.iter().copied().chain(others.into_iter().flatten())
    }

    pub fn spare(&self, columns: &[Column]) -> Vec<usize> {
        (0..columns.len()).filter(|&place| self.all().all(|used| used != place)).collect()
    }

    /// The places that `--columns` gives.
    pub fn chosen(choice: &[&str], columns: &[Column]) -> Read<Self> {
        let mut places = Vec::new();
        for &item in choice {
            let is_named = |&at: &usize| columns[at].name.to_lowercase() == item.to_lowercase();
            let named: Vec<usize> = (0..columns.len()).filter(is_named).collect();
            let place = match (item.parse::<usize>(), &named[..]) {
                _ if item.is_empty() => None,
                (Ok(position), _) if (1..=columns.len()).contains(&position) => Some(position - 1),
                (Ok(_), _) => return refuse(format!("--columns finds no column {item}")),
                (_, &[place]) => Some(place),
                (_, []) => {
                    let names = columns.iter().map(|it| &it.name).filter(|name| !name.is_empty());
                    return Err(InputError::unknown("column", item, names));
                }
                _ => return refuse(format!("--columns finds `{item}` twice: give its position")),
            };
            if place.is_some() && places.contains(&place) {
                return refuse("--columns gives the same column twice");
            }
            places.push(place);
        }
        places.resize(places.len().max(5), None);
        match places[..] {
            [Some(from), Some(to), number, label, back] => {
                Ok(Self { nodes: vec![from, to], number, label, back, direction: None })
            }
            _ => refuse("--columns takes FROM,TO[,COST[,LABEL[,BACK]]]"),
        }
    }
}

impl Layout {
    /// Whether a row may leave out its number, or all but its first node.
    pub fn is_of_edges(&self) -> bool {
        self.nodes.len() > 1
    }

    pub fn doubt(&self, cause: &str) -> InputError {
        InputError::new(format!("{cause}: {}", self.remedy))
    }

    /// The places of a table with no header.
    pub fn plain(&self, width: usize) -> Places {
        let number = Some(self.nodes.len()).filter(|&place| place < width || !self.is_of_edges());
        let label = number.map(|place| place + 1).filter(|_| self.is_of_edges());
        Places { nodes: (0..self.nodes.len()).collect(), number, label, ..Places::default() }
    }

    /// The places that a header gives. The `reserved` columns have another use.
    pub fn by_header(&self, columns: &[Column], reserved: &[usize]) -> Read<Places> {
        let free = || (0..columns.len()).filter(|place| !reserved.contains(place));
        let group_of = |place: usize, role: Role| group(&columns[place].name, role);
        let doubt = |role: Role, places: &[usize]| {
            self.doubt(&format!("`{}` may be {}", role[0], titles(columns, places, " or ")))
        };
        let find = |role: Role| {
            let best = free().filter_map(|place| group_of(place, role)).min();
            let named =
                Vec::from_iter(free().filter(|&it| best.is_some() && group_of(it, role) == best));
            if named.len() > 1 { Err(doubt(role, &named)) } else { Ok(named.first().copied()) }
        };
        // Of just a node and its estimate, one name is enough.
        let is_pair = !self.is_of_edges() && columns.len() == 2;
        let other = |role: Role| find(role).ok()?.filter(|_| is_pair).map(|place| 1 - place);
        let node = |&role: &Role| {
            let place = find(role)?.or_else(|| other(self.number));
            place.ok_or_else(|| self.doubt("the header does not say where the nodes are"))
        };
        let nodes: Vec<usize> = self.nodes.iter().map(node).collect::<Result<_, _>>()?;
        let number = find(self.number)?.or_else(|| other(self.nodes[0]));
        let fourth = free().find(|&it| columns.len() == 4 && group_of(it, MEANS).is_some());
        let label = if self.is_of_edges() { find(LABEL)?.or(fourth) } else { None };
        let places = Places { nodes, number, label, ..Places::default() };

        // `$5` or `0:30` under an unknown name must not turn into a cost of 1.
        let has_digit = |&at: &usize| columns[at].values.concat().contains(char::is_numeric);
        let mut spare = places.spare(columns);
        spare.retain(|at| {
            has_digit(at) && !reserved.contains(at) && group_of(*at, BOOKKEEPING).is_none()
        });
        match &spare[..] {
            spare if number.is_some() || (spare.is_empty() && self.is_of_edges()) => Ok(places),
            [] => Err(self.doubt("no column holds `h`")),
            spare => Err(doubt(self.number, spare)),
        }
    }
}
