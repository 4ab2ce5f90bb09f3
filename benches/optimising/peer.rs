//! The same rules, bound and dominance, given to the `rpid` crate.

use std::cmp::Ordering;

use rpid::prelude::{Bound, CabsParameters, Dominance, Dp, OptimizationMode, SearchParameters};
use rpid::solvers::{Search, create_astar, create_cabs};
use statewalk::Problem;
use statewalk::rewards::Rewards;

use crate::knapsack::{Knapsack, Load};
use crate::rules::{Tours, Trip};

pub struct Peer<'a, T>(pub &'a T);

impl Dp for Peer<'_, Tours> {
    type State = Trip;
    type CostType = i32;
    type Label = u8;

    fn get_target(&self) -> Trip {
        self.0.start()
    }

    fn get_successors(&self, trip: &Trip) -> impl IntoIterator<Item = (Trip, i32, u8)> {
        let mut children = Vec::with_capacity(16);
        self.0.successors(trip, |place, next, cost| children.push((next, cost as i32, place)));
        children
    }

    fn get_base_cost(&self, trip: &Trip) -> Option<i32> {
        self.0.is_goal(trip).then_some(0)
    }
}

impl Dominance for Peer<'_, Tours> {
    type State = Trip;
    type Key = (u128, u8);

    fn get_key(&self, trip: &Trip) -> (u128, u8) {
        (trip.unvisited, trip.place)
    }

    fn compare(&self, trip: &Trip, other: &Trip) -> Option<Ordering> {
        Some(other.time.cmp(&trip.time))
    }
}

impl Bound for Peer<'_, Tours> {
    type State = Trip;
    type CostType = i32;

    fn get_dual_bound(&self, trip: &Trip) -> Option<i32> {
        self.0.heuristic(trip).map(|h| h as i32)
    }
}

impl Dp for Peer<'_, Knapsack> {
    type State = Load;
    type CostType = i32;
    type Label = bool;

    fn get_target(&self) -> Load {
        self.0.start()
    }

    fn get_successors(&self, load: &Load) -> impl IntoIterator<Item = (Load, i32, bool)> {
        let mut children = smallvec::SmallVec::<[_; 2]>::new();
        self.0.moves(load, |takes, next, gain| children.push((next, gain, takes)));
        children
    }

    fn get_base_cost(&self, load: &Load) -> Option<i32> {
        self.0.may_stop(load).then_some(0)
    }

    fn get_optimization_mode(&self) -> OptimizationMode {
        OptimizationMode::Maximization
    }
}

impl Dominance for Peer<'_, Knapsack> {
    type State = Load;
    type Key = u32;

    fn get_key(&self, load: &Load) -> u32 {
        load.item
    }

    fn compare(&self, load: &Load, other: &Load) -> Option<Ordering> {
        Some(load.room.cmp(&other.room))
    }
}

impl Bound for Peer<'_, Knapsack> {
    type State = Load;
    type CostType = i32;

    fn get_dual_bound(&self, load: &Load) -> Option<i32> {
        self.0.bound(load)
    }
}

impl<T, S> Peer<'_, T>
where
    Self: Dp<State = S, CostType = i32, Label: Default + Copy>
        + Dominance<State = S>
        + Bound<State = S, CostType = i32>,
{
    pub fn astar(self) -> Option<i32> {
        create_astar(self, SearchParameters { quiet: true, ..Default::default() }).search().cost
    }

    pub fn beam(self) -> Option<i32> {
        let quiet = SearchParameters { quiet: true, ..Default::default() };
        create_cabs(self, quiet, CabsParameters::default()).search().cost
    }
}
