//! Canonical codes, against published counts of classes; and undirected problems.

use std::collections::HashSet;

use statewalk::lab::{self, Fault};
use statewalk::symmetry::{Board, relabelled, sorted};
use statewalk::{Auto, Bfs, Bidirectional, Budget, Distances, Problem, Strategy, Undirected};

use crate::graph::{Graph, Place};
use crate::oracle::distances;

#[path = "../../examples/klotski/rules.rs"]
mod klotski;

#[test]
fn boards_fall_into_as_many_classes_as_burnside_says() {
    // OEIS A054247 and A225910.
    for (rows, columns, classes) in
        [(1, 1, 2), (1, 5, 20), (2, 2, 6), (2, 3, 24), (3, 3, 102), (3, 4, 1120), (4, 4, 8548)]
    {
        let (board, cells) = (Board::new(rows, columns), rows * columns);
        let listed = |bits: u64| Vec::from_iter((0..cells).map(|cell| bits >> cell & 1));
        let of_bits: HashSet<_> = (0..1 << cells).map(|bits| board.least_bits(bits)).collect();
        let of_lists: HashSet<_> = (0..1 << cells).map(|bits| board.least(&listed(bits))).collect();
        assert_eq!((of_bits.len(), of_lists.len()), (classes, classes), "{rows} × {columns}");
    }
}

#[test]
fn what_lies_outside_the_board_is_kept() {
    let board = Board::new(2, 2);
    assert_eq!(board.least(&[1, 0, 0, 0, 7]), [0, 0, 0, 1, 7]);
    assert_eq!(board.least_bits(1 << 63 | 0b1000), 1 << 63 | 1);
    assert_eq!(board.least(&[1, 0, 0]), [1, 0, 0]);
    assert_eq!((Board::new(9, 9).least_bits(256), Board::new(0, 0).least_bits(5)), (256, 5));
}

#[test]
fn interchangeable_parts_and_labels_give_multisets_and_partitions() {
    let words = || (0..256_u32).map(|word| [0, 2, 4, 6].map(|shift| (word >> shift & 3) as u8));
    assert_eq!(words().map(sorted).collect::<HashSet<_>>().len(), 35);
    assert_eq!(words().map(|word| relabelled(word, 0)).collect::<HashSet<_>>().len(), 15);
    let every_label: [u8; 256] = std::array::from_fn(|label| !label as u8);
    assert!(relabelled(every_label, 0).is_sorted());
}

#[test]
fn klotski_takes_81_moves() {
    let report = Auto::new().solve(&klotski::Klotski::new()).unwrap();
    assert_eq!((report.cost(), report.optimal), (Some(81), true));
}

#[test]
fn an_undirected_problem_is_searched_backwards_by_its_own_moves() {
    let ways = [(0, 1, 4), (1, 2, 1), (0, 2, 7), (2, 3, 2), (1, 3, 9)];
    let both = ways.into_iter().flat_map(|(from, to, cost)| [(from, to, cost), (to, from, cost)]);
    let (graph, goal) = (Graph::new(4, both.collect()), Place { node: 3, mirrored: false });
    let undirected = Undirected::new(&graph, [goal]);
    graph.replay_to_goal(Bidirectional::new().solve(&undirected).unwrap().solution().unwrap());
    let table = Distances::to_goals(undirected, &Budget::new()).unwrap();
    let found = Vec::from_iter((0..4).map(|node| table.get(&Place { node, ..goal })));
    assert_eq!(found, distances(&graph, usize::MAX));

    let one_way = Undirected::new(Graph::new(4, ways.to_vec()), [goal]);
    assert_eq!(lab::check(&one_way, &Budget::new()).findings[0].kind, Fault::FalseShape);
}

#[test]
fn a_goal_that_lacks_the_symmetry_is_found_though_no_state_that_is_searched_leads_to_it() {
    /// From −3 to 3, as if both sides were alike. The goal is at the end of the side that is tried second.
    struct Line;

    impl Problem for Line {
        type State = i8;
        type Code = i8;
        type Action = i8;
        type Cost = u32;

        fn start(&self) -> i8 {
            0
        }
        fn encode(&self, place: &i8) -> i8 {
            place.abs()
        }
        fn successors(&self, place: &i8, mut emit: impl FnMut(i8, i8, u32)) {
            let steps = [1, -1].into_iter().filter(|step| (place + step).abs() <= 3);
            steps.for_each(|step| emit(step, place + step, 1));
        }
        fn is_goal(&self, place: &i8) -> bool {
            *place == -3
        }
    }

    assert!(Bfs::new().solve(&Line).unwrap().is_unsolvable());
    let finding = &lab::check(&Line, &Budget::new()).findings[0];
    assert_eq!((finding.kind, finding.state, finding.other), (Fault::CodeCollision, 3, Some(-3)));
}
