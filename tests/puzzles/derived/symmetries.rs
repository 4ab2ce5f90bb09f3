//! Look-ups by symmetry: stated ones, false ones, and those that follow from a `.tws` file's moves.

use statewalk::derived::{Builder, DeriveError, Pieces, check};
use statewalk::lab::Fault;
use statewalk::{Budget, Problem};

use super::tokens::{Reflection, Tokens};

/// The goal has five tokens in a row on a ring of nine, and this mirrors it in the middle one.
const MIRROR: Reflection = |token, place| (4 - token, (13 - place) % 9);

fn ring(reflection: Option<Reflection>, has_payers: bool) -> Tokens {
    Tokens { reflection, has_payers, ..Tokens::ring(9, 5) }
}

#[test]
fn a_symmetry_raises_estimates_and_none_too_far() {
    for has_payers in [false, true] {
        let (plain, mirrored) = (ring(None, has_payers), ring(Some(MIRROR), has_payers));
        assert_eq!(check(&mirrored, &Budget::new()).unwrap(), []);
        let patterns: &[&[usize]] = if has_payers { &[&[0, 1, 2], &[3]] } else { &[&[0, 1]] };
        let [before, after] = [&plain, &mirrored]
            .map(|it| Builder::new().patterns(patterns).build(it, &Budget::new()).unwrap());
        assert!(after.to_string().ends_with("by symmetry"), "{after}");
        assert_eq!(before.bytes(), after.bytes());
        for (state, truth) in plain.true_distances() {
            let image = Vec::from_iter((0..5).map(|token| MIRROR(4 - token, state[4 - token]).1));
            let [own, of_image] = [&state, &image].map(|it| before.estimate(&plain, it).unwrap());
            assert_eq!(after.estimate(&mirrored, &state), Some(own.max(of_image)));
            assert!(Some(own.max(of_image)) <= truth);
        }
    }
}

#[test]
fn a_false_symmetry_is_found_and_stops_a_build() {
    let flaws: [(Reflection, &str); 7] = [
        (|token, place| (token, (place + 1) % 9), "which are no goal"),
        (|token, place| (token, [0, 1, 2, 3, 4, 6, 5, 7, 8][place]), "has no move as cheap"),
        (
            |token, place| (token, if token == 0 && place == 1 { 2 } else { place }),
            "which cannot be",
        ),
        (|token, place| (token, place + 1), "lie in place 9"),
        (|_, place| (0, place), "as it does an earlier one"),
        (|token, place| (token + 1, place), "does not exist"),
        (|token, place| ((token + place) % 5, place), "different pieces"),
    ];
    for (reflection, detail) in flaws {
        let puzzle = ring(Some(reflection), true);
        let findings = check(&puzzle, &Budget::new()).unwrap();
        assert_eq!((findings.len(), findings[0].kind), (1, Fault::FalseSymmetry));
        assert!(findings[0].detail.contains(detail), "{findings:?}");
        let Err(DeriveError::Unsound { fault: Fault::FalseSymmetry, detail }) =
            Builder::new().build(&puzzle, &Budget::new())
        else {
            panic!("{detail} was not refused");
        };
        assert!(detail.contains("the state is the one with its pieces in places ["), "{detail}");
    }
}

#[test]
fn wrappers_keep_the_pieces() {
    let puzzle = ring(Some(MIRROR), true);
    let wrapped = Box::new((&puzzle).with_heuristic(|_| Some(0.0)));
    assert_eq!((wrapped.symmetries(), wrapped.reflect(0, 0, 0)), (1, (4, 4)));
    assert_eq!((wrapped.payer(&puzzle.start(), &3), wrapped.rules()), (Some(3), puzzle.rules()));
}

#[cfg(feature = "problems")]
mod of_definitions {
    use statewalk::Distances;
    use statewalk::problems::permutation::{Definition, Metric, Permutation};

    use super::*;

    fn solved(name: &str, moves: &[&str], metric: Metric) -> Permutation {
        Permutation::new(&Definition::bundled(name, moves, metric).unwrap(), "solved").unwrap()
    }

    #[test]
    fn they_are_those_of_the_solid_that_keep_the_moves() {
        for (name, moves, metric, symmetries) in [
            ("3x3x3", &[][..], Metric::Half, 48),
            ("3x3x3", &[], Metric::Quarter, 48),
            ("3x3x3", &["U", "R"], Metric::Half, 4),
            ("3x3x3", &["U", "R2"], Metric::Half, 2),
            ("2x2x2", &["U", "R", "F"], Metric::Half, 6),
        ] {
            let puzzle = solved(name, moves, metric);
            assert_eq!(1 + puzzle.symmetries(), symmetries, "{name} by {moves:?}");
        }
    }

    #[test]
    fn they_pass_the_check_and_never_overestimate() {
        let puzzle = solved("2x2x2", &["U", "R"], Metric::Quarter);
        assert_eq!(check(&puzzle, &Budget::new()).unwrap(), []);
        let tables = Builder::new().patterns(&[&[0, 1, 2]]).build(&puzzle, &Budget::new()).unwrap();
        assert!(tables.to_string().ends_with("by symmetry"), "{tables}");
        let truths = Distances::to_goals(&puzzle, &Budget::new()).unwrap();
        assert_eq!(truths.len(), 29_160);
        for (state, truth) in truths.iter() {
            assert!(tables.estimate(&puzzle, &state).unwrap() <= truth, "{state:?}");
        }
    }
}
