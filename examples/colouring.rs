//! Map colouring: a constraint problem with an option of its own, and local search.
//!
//!     cargo run --example colouring -- count WA-NT WA-SA NT-SA NT-Q SA-Q SA-NSW SA-V Q-NSW NSW-V T

use std::fmt::Display;
use std::num::NonZeroU8;
use std::process::ExitCode;
use std::str::FromStr;

use statewalk::cli::{Puzzle, ShowLocal};
use statewalk::constraint::local::LocalProblem;
use statewalk::{ConstraintProblem, Random, Shape, ShowChoices};

struct Map {
    regions: Vec<String>,
    neighbours: Vec<Vec<usize>>,
    colours: u8,
}

/// A region and its colour.
type Paint = (usize, u8);

impl Map {
    /// How many of the region's coloured neighbours have this colour.
    fn clashes(&self, coloured: &[u8], (region, colour): Paint) -> usize {
        self.neighbours[region]
            .iter()
            .filter(|&&other| coloured.get(other) == Some(&colour))
            .count()
    }

    fn labels(&self, coloured: &[u8]) -> Vec<String> {
        coloured.iter().copied().enumerate().map(|paint| self.show_choice(&paint)).collect()
    }
}

/// Backtracking colours the regions in order, and never allows a clash.
impl ConstraintProblem for Map {
    type State = Vec<u8>;
    type Choice = Paint;

    fn start(&self) -> Vec<u8> {
        Vec::new()
    }

    fn choices(&self, coloured: &Vec<u8>, mut emit: impl FnMut(Paint, Vec<u8>)) {
        for colour in 1..=self.colours {
            let paint = (coloured.len(), colour);
            if self.clashes(coloured, paint) == 0 {
                emit(paint, [coloured, &[colour][..]].concat());
            }
        }
    }

    fn remaining(&self, coloured: &Vec<u8>) -> u32 {
        (self.regions.len() - coloured.len()) as u32
    }

    fn shape(&self) -> Shape {
        Shape::new().tree().equal_steps()
    }

    fn heap_bytes(&self, coloured: &Vec<u8>) -> usize {
        coloured.capacity()
    }
}

/// Local search colours every region at once, and then repairs the clashes.
impl LocalProblem for Map {
    type State = Vec<u8>;
    type Move = Paint;

    fn random_state(&self, random: &mut Random) -> Vec<u8> {
        self.regions.iter().map(|_| 1 + random.below(self.colours.into()) as u8).collect()
    }

    fn conflicts(&self, coloured: &Vec<u8>) -> u64 {
        let paints = coloured.iter().copied().enumerate();
        paints.map(|paint| self.clashes(coloured, paint) as u64).sum::<u64>() / 2
    }

    fn moves(&self, coloured: &Vec<u8>) -> impl Iterator<Item = Paint> {
        (0..coloured.len())
            .flat_map(|region| (1..=self.colours).map(move |colour| (region, colour)))
            .filter(|&(region, colour)| coloured[region] != colour)
    }

    fn change(&self, coloured: &Vec<u8>, &(region, colour): &Paint) -> i64 {
        let clashes = |colour| self.clashes(coloured, (region, colour)) as i64;
        clashes(colour) - clashes(coloured[region])
    }

    fn apply(&self, coloured: &mut Vec<u8>, (region, colour): Paint) {
        coloured[region] = colour;
    }
}

impl FromStr for Map {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut map = Self { regions: Vec::new(), neighbours: Vec::new(), colours: 3 };
        for word in text.split_whitespace() {
            let mut number = |name: &str| {
                map.regions.iter().position(|known| known == name).unwrap_or_else(|| {
                    map.regions.push(name.to_owned());
                    map.neighbours.push(Vec::new());
                    map.regions.len() - 1
                })
            };
            match word.split('-').map(&mut number).collect::<Vec<_>>()[..] {
                [_island] => {}
                [one, other] if one != other && word.split('-').all(|name| !name.is_empty()) => {
                    map.neighbours[one].push(other);
                    map.neighbours[other].push(one);
                }
                _ => return Err(format!("`{word}` is not a border between two regions")),
            }
        }
        Ok(map)
    }
}

impl ShowChoices for Map {
    fn show_state(&self, coloured: &Vec<u8>, _: &[Paint]) -> String {
        self.labels(coloured).join(" ")
    }

    fn show_choice(&self, &(region, colour): &Paint) -> String {
        format!("{}={colour}", self.regions[region])
    }
}

impl ShowLocal for Map {
    fn show_assignment(&self, coloured: &Vec<u8>) -> String {
        self.labels(coloured).join(" ")
    }

    fn show_choices(&self, coloured: &Vec<u8>) -> impl Iterator<Item = impl Display> {
        self.labels(coloured).into_iter()
    }
}

fn main() -> ExitCode {
    Puzzle::constraint("colouring", "Colour a map so that neighbours differ", str::parse::<Map>)
        .instance("Borders such as `WA-NT WA-SA`; a name alone is an island")
        .option("colours", "N", "How many colours [default: 3]", |map, colours: NonZeroU8| {
            map.colours = colours.get();
            Ok(())
        })
        .local_search()
        .main()
}
