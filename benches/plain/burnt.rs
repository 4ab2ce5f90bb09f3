//! Burnt pancakes, whose top one pays for each flip.

use statewalk::derived::{Piece, Pieces};
use statewalk::{Problem, Random, Shape};

/// Burnt pancakes from the top down: twice the size, and one more if the burnt side is up.
pub struct Burnt<const N: usize> {
    start: [u8; N],
}

impl<const N: usize> Burnt<N> {
    pub fn new(seed: u64) -> Self {
        let (mut random, mut sizes) = (Random::new(seed), Vec::from_iter(0..N as u8));
        let mut next = || 2 * sizes.swap_remove(random.below(sizes.len())) + random.below(2) as u8;
        Self { start: std::array::from_fn(|_| next()) }
    }

    pub fn sorted() -> Self {
        Self { start: std::array::from_fn(|place| 2 * place as u8) }
    }

    /// Each flip mends at most one pair of neighbours that do not belong together.
    pub fn gaps(stack: &[u8; N]) -> u32 {
        let below = stack[1..].iter().copied().chain([2 * N as u8]);
        let belongs = |upper: u8, lower: u8| {
            if upper & 1 == 0 { upper + 2 == lower } else { lower + 2 == upper }
        };
        stack.iter().zip(below).filter(|&(&upper, lower)| !belongs(upper, lower)).count() as u32
    }
}

impl<const N: usize> Problem for Burnt<N> {
    type State = [u8; N];
    type Code = [u8; N];
    type Action = u8;
    type Cost = u32;

    fn start(&self) -> [u8; N] {
        self.start
    }

    fn encode(&self, stack: &[u8; N]) -> [u8; N] {
        *stack
    }

    fn successors(&self, stack: &[u8; N], mut emit: impl FnMut(u8, [u8; N], u32)) {
        for top in 1..=N {
            let mut flipped = *stack;
            flipped[..top].reverse();
            flipped[..top].iter_mut().for_each(|pancake| *pancake ^= 1);
            emit(top as u8, flipped, 1);
        }
    }

    fn is_goal(&self, stack: &[u8; N]) -> bool {
        *stack == Self::sorted().start
    }

    fn undoes(&self, last: &u8, next: &u8) -> bool {
        last == next
    }

    fn shape(&self) -> Shape {
        Shape::new().equal_steps().undirected()
    }
}

impl<const N: usize> Pieces for Burnt<N> {
    fn pieces(&self) -> Vec<Piece> {
        vec![Piece::new(N).twists(2).in_set(0); N]
    }

    fn locate(&self, stack: &[u8; N], mut put: impl FnMut(usize, usize)) {
        for (spot, &pancake) in stack.iter().enumerate() {
            put(usize::from(pancake / 2), 2 * spot + usize::from(pancake % 2));
        }
    }

    fn arrange(&self, placed: &[(usize, usize)]) -> [u8; N] {
        let mut stack = [u8::MAX; N];
        placed.iter().for_each(|&(size, place)| stack[place / 2] = (2 * size + place % 2) as u8);
        stack
    }

    fn goal_states(&self) -> Vec<[u8; N]> {
        vec![Self::sorted().start]
    }

    fn rules(&self) -> String {
        String::new()
    }

    fn payer(&self, stack: &[u8; N], _: &u8) -> Option<usize> {
        Some(usize::from(stack[0] / 2))
    }
}
