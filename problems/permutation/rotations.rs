//! Which moves turn the whole puzzle, and the grips that they lead to.

use hashbrown::HashSet;
use statewalk::InputError;

use super::mapping::Mapping;
use super::turns::{Move, Moves, PRIMES};

const MOST_GRIPS: usize = 256;

/// For each move, whether it is a rotation: it has the name of one, carries some of the pieces that
/// the other moves turn, and maps each of those moves onto a move.
pub(super) fn find(Moves(moves): &Moves) -> Vec<bool> {
    let known: HashSet<&Mapping> = moves.iter().flat_map(|each| &each.powers).collect();
    let mut is_rotation: Vec<bool> = moves.iter().map(has_name_of_rotation).collect();
    // One that fails is an ordinary move, which the rest must then map too.
    loop {
        let ordinary = moves.iter().zip(&is_rotation).filter(|(each, is)| !each.is_alias && !**is);
        let ordinary: Vec<&Mapping> = ordinary.map(|(each, _)| each.mapping()).collect();
        let holds = |rotation: &Mapping| {
            let inverse = rotation.inverse();
            ordinary.iter().any(|turn| turn.overlaps(rotation))
                && ordinary.iter().all(|turn| known.contains(&inverse.then(turn).then(rotation)))
        };
        let still = moves.iter().zip(&is_rotation).map(|(each, &is)| is && holds(each.mapping()));
        let still: Vec<bool> = still.collect();
        if still == is_rotation {
            return still;
        }
        is_rotation = still;
    }
}

/// `x`, `y`, `z`, or capitals followed by `v`; or the half turn or the inverse of one.
fn has_name_of_rotation(known: &Move) -> bool {
    let is_axis = |axis: &str| {
        !axis.is_empty() && axis.chars().all(|letter| letter.is_ascii_uppercase() || letter == '_')
    };
    let name = known.name.strip_suffix(PRIMES).unwrap_or(&known.name);
    let name = name.strip_suffix('2').unwrap_or(name);
    matches!(name, "x" | "y" | "z") || name.strip_suffix('v').is_some_and(is_axis)
}

/// Every product of these rotations.
pub(super) fn grips(rotations: &[&Mapping], points: usize) -> Result<Vec<Mapping>, InputError> {
    let (mut grips, mut expanded) = (vec![Mapping::identity(points)], 0);
    while let Some(grip) = grips.get(expanded).cloned() {
        for next in rotations.iter().map(|rotation| grip.then(rotation)) {
            grips.extend(Some(next).filter(|next| !grips.contains(next)));
        }
        if grips.len() > MOST_GRIPS {
            return Err(InputError::new(format!("`AnyGrip` allows at most {MOST_GRIPS} grips")));
        }
        expanded += 1;
    }
    if grips.len() == 1 {
        return Err(InputError::new("`AnyGrip` needs a rotation that maps the moves onto moves"));
    }
    Ok(grips)
}
