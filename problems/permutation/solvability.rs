//! Whether a position can be solved, decided without a search.

use statewalk::{CancelToken, StopReason};

use super::Definition;
use super::group::Group;
use super::mapping::Mapping;
use super::position::{Position, points};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Solvable {
    Yes,
    No,
    Unknown,
}

/// A position is one mapping away from a goal, as far as its pieces can be told apart. `None` if
/// the token is cancelled first.
pub(super) fn decide(
    definition: &Definition,
    position: &Position,
    goal: &Position,
    memory: usize,
    cancel: &CancelToken,
) -> Option<Solvable> {
    /// A group this small is little beside the program itself, whatever the limit.
    const SMALL_BYTES: usize = 1 << 20;
    let (sets, solved) = (&definition.sets, &goal.0);
    let (mut has_alike, mut ignores_twists) = (vec![false; sets.len()], vec![false; sets.len()]);
    solved.windows(2).for_each(|pair| has_alike[pair[0].set] |= pair[0].is_like(&pair[1]));
    solved.iter().for_each(|piece| ignores_twists[piece.set] |= piece.ignores_twist);

    // What a mapping does to the sets without alike pieces, and to the twists that all matter.
    let visible = |mapping: &Mapping| {
        let mut visible = Mapping::identity(points(sets));
        for (index, set) in sets.iter().enumerate().filter(|&(index, _)| !has_alike[index]) {
            for point in set.point(0, 0)..set.point(set.spots, 0) {
                let (spot, twist) = set.spot_and_twist(mapping.of(point));
                let twist = if ignores_twists[index] { set.spot_and_twist(point).1 } else { twist };
                visible.0[point] = set.point(spot, twist) as u16;
            }
        }
        visible
    };
    let mut scramble = Mapping::identity(points(sets));
    for (home, piece) in solved.iter().zip(&position.0) {
        let set = &sets[home.set];
        let (from, to) = (set.spot_and_twist(home.point), set.spot_and_twist(piece.point));
        (0..set.twists).for_each(|more| {
            scramble.0[set.point(from.0, from.1 + more)] = set.point(to.0, to.1 + more) as u16
        });
    }
    if definition.group.get().is_none() {
        let generators: Vec<Mapping> = definition.generators().map(visible).collect();
        // A search does not count the group, and a run may pass its limit by a quarter.
        _ = match Group::new(&generators, sets, SMALL_BYTES.max(memory / 4), cancel) {
            Err(StopReason::Memory) => definition.group.set(None),
            group => definition.group.set(Some(group.ok()?)),
        };
    }
    let Some(group) = definition.group.get()? else { return Some(Solvable::Unknown) };
    Some(match group.contains(visible(&scramble)) {
        false => Solvable::No,
        true if has_alike.contains(&true) || ignores_twists.contains(&true) => Solvable::Unknown,
        true => Solvable::Yes,
    })
}
