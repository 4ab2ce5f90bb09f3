//! The symmetries of a puzzle, found from its moves alone.
//!
//! A symmetry renames the steps, as turning a cube in the hand makes `R` into `F`. The image of the
//! position that some steps lead to from the goal is then the position that the renamed steps lead to.
//! That is well defined if each piece has a partner that goes by the renamed steps wherever it goes.

use super::layout::{FORGOTTEN, Layout};

/// Renamings are sought only among this many steps, and only for so long.
const MOST_STEPS: usize = 128;
const MOST_TRIES: usize = 200_000;
const MOST_SYMMETRIES: usize = 128;

/// For each piece: the piece that it becomes, and the place that each of its places becomes.
pub(super) type Symmetry = Vec<(usize, [u8; 256])>;

/// Those that keep the set of goals, and can be applied to the start.
pub(super) fn find(layout: &Layout, goals: &[&[u8]], start: &[u8]) -> Vec<Symmetry> {
    let steps = layout.tables.len() / layout.runs.len().max(1);
    let (Some(goal), ..=MOST_STEPS) = (goals.first(), steps) else { return Vec::new() };
    let signatures = (0..steps * steps).map(|pair| signature(layout, pair / steps, pair % steps));
    let mut search =
        Renamings { steps, signatures: signatures.collect(), tries: 0, found: Vec::new() };
    search.extend(&mut Vec::new());
    let keeps_goals = |symmetry: &Symmetry| {
        let is_goal = |image: Vec<u8>| goals.contains(&&image[..]);
        goals.iter().all(|goal| image(layout, symmetry, goal).is_some_and(is_goal))
    };
    let renamings = search.found.iter().filter(|renaming| !renaming.is_sorted());
    let symmetries = renamings.filter_map(|renaming| symmetry(layout, renaming, goal));
    symmetries.filter(keeps_goals).filter(|it| image(layout, it, start).is_some()).collect()
}

/// A number for the lengths of the cycles of two steps made in turn, which no renaming changes.
fn signature(layout: &Layout, first: usize, second: usize) -> u64 {
    let mut sum = 0_u64;
    for run in 0..layout.runs.len() {
        let (tables, mut is_seen) =
            ([first, second].map(|step| layout.table(step, run)), [false; 256]);
        for mut place in (0..FORGOTTEN).take_while(|&it| tables[0][usize::from(it)] != FORGOTTEN) {
            let mut length = 0_u64;
            while !std::mem::replace(&mut is_seen[usize::from(place)], true) {
                (place, length) =
                    (tables[1][usize::from(tables[0][usize::from(place)])], length + 1);
            }
            sum = sum.wrapping_add(
                length.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(length as u32),
            );
        }
    }
    sum
}

/// Backtracking for the renamings that keep every pair's signature.
struct Renamings {
    steps: usize,
    signatures: Vec<u64>,
    tries: usize,
    found: Vec<Vec<usize>>,
}

impl Renamings {
    fn extend(&mut self, renaming: &mut Vec<usize>) {
        let (steps, step) = (self.steps, renaming.len());
        if step == steps {
            return self.found.push(renaming.clone());
        }
        for name in 0..steps {
            self.tries += 1;
            if self.tries > MOST_TRIES || self.found.len() > MOST_SYMMETRIES {
                return;
            }
            let is_free = !renaming.contains(&name);
            renaming.push(name);
            let is_kept = |(other, its_name): (usize, &usize)| {
                self.signatures[step * steps + other] == self.signatures[name * steps + its_name]
            };
            if is_free && renaming.iter().enumerate().all(is_kept) {
                self.extend(renaming);
            }
            renaming.pop();
        }
    }
}

/// Gives each piece a partner.
fn symmetry(layout: &Layout, renaming: &[usize], goal: &[u8]) -> Option<Symmetry> {
    let mut symmetry = Symmetry::new();
    for piece in 0..layout.len() {
        let mut free = (0..layout.len()).filter(|&it| symmetry.iter().all(|taken| taken.0 != it));
        let follows = |partner| Some((partner, places(layout, renaming, [piece, partner], goal)?));
        let found = free.find_map(follows)?;
        symmetry.push(found);
    }
    // Alike pieces may be listed in any order, so they must have alike partners, and one map.
    let kind = |piece: usize| layout.alike.iter().find(|kind| kind.contains(&piece));
    let is_whole = |kind_of: &std::ops::Range<usize>| {
        let (first, map) = &symmetry[kind_of.start];
        let is_same =
            |(partner, own): &(usize, [u8; 256])| kind(*partner) == kind(*first) && own == map;
        kind(*first).is_some_and(|it| it.len() == kind_of.len())
            && symmetry[kind_of.clone()].iter().all(is_same)
    };
    layout.alike.iter().all(is_whole).then_some(symmetry)
}

/// Where the partner is for each place of a piece, if it is always in the same one.
fn places(layout: &Layout, renaming: &[usize], pair: [usize; 2], goal: &[u8]) -> Option<[u8; 256]> {
    let [run, partner_run] = pair.map(|piece| layout.runs.partition_point(|run| run.end <= piece));
    let (mut map, mut waiting) = ([FORGOTTEN; 256], vec![usize::from(goal[pair[0]])]);
    map[waiting[0]] = goal[pair[1]];
    while let Some(place) = waiting.pop() {
        for (step, &name) in renaming.iter().enumerate() {
            let next = usize::from(layout.table(step, run)[place]);
            let partner = layout.table(name, partner_run)[usize::from(map[place])];
            match std::mem::replace(&mut map[next], partner) {
                FORGOTTEN => waiting.push(next),
                known if known != partner => return None,
                _ => {}
            }
        }
    }
    Some(map)
}

/// A position's image. One that cannot be solved may have none.
fn image(layout: &Layout, symmetry: &Symmetry, bytes: &[u8]) -> Option<Vec<u8>> {
    let mut image = vec![FORGOTTEN; bytes.len()];
    for ((partner, map), &place) in symmetry.iter().zip(bytes) {
        image[*partner] = map[usize::from(place)];
    }
    layout.alike.iter().for_each(|kind| image[kind.clone()].sort_unstable());
    layout.is_arrangement(&image).then_some(image)
}
