//! Tokens that slide along the arcs of a graph. It can be every kind of puzzle that has pieces, and
//! can be broken in each way that a user might.

use std::collections::HashMap;

use statewalk::derived::{Piece, Pieces};
use statewalk::{Problem, Random, Shape};

/// Each token's place.
pub type Places = Vec<usize>;
const GONE: usize = 999;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    /// Token 0 moves only while token 1 is on the board, and that is not context.
    NeedsAnother,
    /// A move is dearer once a token is forgotten.
    DearerAlone,
    PayerIsFirstOnTheBoard,
    LosesAToken,
    SharesASpot,
    ListsAFalseGoal,
    OmitsAGoal,
    ListsNoGoals,
    NeverTheSameTokenTwice,
}

#[derive(Clone, Debug)]
pub struct Tokens {
    pub spots: usize,
    pub twists: usize,
    /// From, to, cost and twist.
    pub arcs: Vec<(usize, usize, f64, usize)>,
    /// Tokens of a kind are alike, and a higher kind is dearer to move unless steps are equal.
    pub kinds: Vec<usize>,
    pub start: Places,
    /// With none, the goal is to bring token 0 to place 0.
    pub goals: Vec<Places>,
    pub shape: Shape,
    pub has_payers: bool,
    pub flaw: Option<Flaw>,
    pub reflection: Option<Reflection>,
}

pub type Reflection = fn(usize, usize) -> (usize, usize);

impl Tokens {
    /// Unlike tokens on a ring, each a step from home.
    pub fn ring(spots: usize, tokens: usize) -> Self {
        let arcs = (0..spots)
            .flat_map(|at| [1, 2, spots - 2, spots - 1].map(|by| (at, (at + by) % spots, 1.0, 0)));
        Self {
            spots,
            twists: 1,
            arcs: arcs.collect(),
            kinds: (0..tokens).collect(),
            start: (1..=tokens).collect(),
            goals: vec![(0..tokens).collect()],
            shape: Shape::new().equal_steps().undirected(),
            has_payers: true,
            flaw: None,
            reflection: None,
        }
    }

    pub fn random(seed: u64) -> Self {
        let mut random = Random::new(seed);
        let (spots, twists) = (4 + random.below(2), 1 + random.below(2));
        let kinds = [vec![0, 1, 2], vec![0, 1, 1], vec![0, 1, 2, 1], vec![0, 1, 1, 1]]
            [random.below(4)]
        .clone();
        let (spots, mut shape) = (spots + kinds.len() / 4, Shape::new());
        (shape.has_equal_steps, shape.is_undirected) = (random.below(3) == 0, random.below(2) == 0);
        let unit = [1.0, 0.1, 1000.0, 3.0][random.below(4)];
        let mut arcs = Vec::new();
        for _ in 0..2 * spots {
            let (from, to, twist) =
                (random.below(spots), random.below(spots), random.below(twists));
            let cost = unit
                * if shape.has_equal_steps {
                    1.0
                } else {
                    [0.0, 1.0, 2.0, 7.0, 97.0][random.below(5)]
                };
            arcs.push((from, to, cost, twist));
            arcs.extend(shape.is_undirected.then_some((to, from, cost, twists - twist)));
        }
        let (goals, has_payers) = (random.below(3), random.below(2) == 0);
        let mut places = || {
            let mut order: Vec<usize> = (0..spots).collect();
            random.shuffle(&mut order);
            order[..kinds.len()].iter().map(|spot| spot * twists + random.below(twists)).collect()
        };
        let (start, goals) = (places(), (0..goals).map(|_| places()).collect());
        Self {
            spots,
            twists,
            arcs,
            kinds,
            start,
            goals,
            shape,
            has_payers,
            flaw: None,
            reflection: None,
        }
    }

    pub fn flawed(self, flaw: Flaw) -> Self {
        Self { flaw: Some(flaw), ..self }
    }

    fn has(&self, flaw: Flaw) -> bool {
        self.flaw == Some(flaw)
    }

    /// Every state that the start leads to, and its distance to a goal, by the `pathfinding` crate.
    pub fn true_distances(&self) -> Vec<(Places, Option<f64>)> {
        let mut into: HashMap<Option<Places>, Vec<(Option<Places>, u64)>> = HashMap::new();
        let next = |state: &Places| {
            let mut all = Vec::new();
            self.successors(state, |_, next, cost| {
                into.entry(Some(next.clone()))
                    .or_default()
                    .push((Some(state.clone()), (cost * 10.0).round() as u64));
                all.push(next);
            });
            all
        };
        let states: Vec<Places> = pathfinding::prelude::bfs_reach(self.start(), next).collect();
        into.insert(
            None,
            states
                .iter()
                .filter(|state| self.is_goal(state))
                .map(|goal| (Some(goal.clone()), 0))
                .collect(),
        );
        let known = pathfinding::prelude::dijkstra_all(&None, |state| {
            into.get(state).cloned().unwrap_or_default()
        });
        states
            .into_iter()
            .map(|state| {
                (state.clone(), known.get(&Some(state)).map(|found| found.1 as f64 / 10.0))
            })
            .collect()
    }
}

impl Problem for Tokens {
    type State = Places;
    type Code = Vec<(usize, usize)>;
    /// The token.
    type Action = usize;
    type Cost = f64;

    fn start(&self) -> Places {
        self.start.clone()
    }

    fn encode(&self, places: &Places) -> Self::Code {
        let mut code: Self::Code = self.kinds.iter().copied().zip(places.iter().copied()).collect();
        code.sort_unstable();
        code
    }

    fn successors(&self, places: &Places, mut emit: impl FnMut(usize, Places, f64)) {
        let spot = |place: usize| if place == GONE { GONE } else { place / self.twists };
        for (token, &place) in places.iter().enumerate() {
            let is_held = self.has(Flaw::NeedsAnother) && token == 0 && places[1] == GONE;
            let surcharge = f64::from(self.has(Flaw::DearerAlone) && places.contains(&GONE));
            let weight =
                if self.shape.has_equal_steps { 1.0 } else { 1.0 + self.kinds[token] as f64 };
            for &(from, to, cost, twist) in &self.arcs {
                if from == spot(place) && !is_held && places.iter().all(|&other| spot(other) != to)
                {
                    let mut next = places.clone();
                    next[token] = to * self.twists + (place + twist) % self.twists;
                    emit(token, next, weight * cost + surcharge);
                }
            }
        }
    }

    fn is_goal(&self, places: &Places) -> bool {
        let is_listed = self.goals.iter().any(|goal| self.encode(goal) == self.encode(places));
        is_listed || (self.goals.is_empty() && places[0] == 0)
    }

    fn is_redundant(&self, last: &usize, next: &usize) -> bool {
        self.has(Flaw::NeverTheSameTokenTwice) && last == next
    }

    fn shape(&self) -> Shape {
        self.shape
    }
}

impl Pieces for Tokens {
    fn pieces(&self) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = self
            .kinds
            .iter()
            .map(|&kind| Piece::new(self.spots).twists(self.twists).in_set(7).alike(kind))
            .collect();
        if self.goals.is_empty() {
            pieces[0] = pieces[0].context();
        }
        pieces
    }

    fn locate(&self, places: &Places, mut put: impl FnMut(usize, usize)) {
        for (token, &place) in places.iter().enumerate().skip(self.has(Flaw::LosesAToken).into()) {
            put(token, if self.has(Flaw::SharesASpot) { place.max(1) } else { place });
        }
    }

    fn arrange(&self, placed: &[(usize, usize)]) -> Places {
        let mut places = vec![GONE; self.kinds.len()];
        placed.iter().for_each(|&(token, place)| places[token] = place);
        places
    }

    fn goal_states(&self) -> Vec<Places> {
        match self.flaw {
            Some(Flaw::ListsAFalseGoal) => vec![self.goals[0].clone(), self.start()],
            Some(Flaw::OmitsAGoal) => self.goals[..1].to_vec(),
            Some(Flaw::ListsNoGoals) => Vec::new(),
            _ => self.goals.clone(),
        }
    }

    fn rules(&self) -> String {
        format!("{:?}", self.arcs)
    }

    fn symmetries(&self) -> usize {
        self.reflection.iter().len()
    }

    fn reflect(&self, _: usize, token: usize, place: usize) -> (usize, usize) {
        self.reflection.unwrap()(token, place)
    }

    fn payer(&self, places: &Places, &token: &usize) -> Option<usize> {
        match self.has(Flaw::PayerIsFirstOnTheBoard) {
            true => places.iter().position(|&place| place != GONE),
            false => self.has_payers.then_some(token),
        }
    }
}
