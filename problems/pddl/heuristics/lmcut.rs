//! LM-cut (Helmert and Domshlak 2009, "Landmarks, critical paths and abstractions: what's the
//! difference anyway?"): a sum over *landmarks*, sets of operators of which every plan needs one.
//!
//! Find hmax. Grow the *goal zone* back from the goal: for each free operator that adds a fact of
//! the zone, take in its dearest precondition. Every plan must enter the zone, and no free operator
//! does, so those that do, the *cut*, are a landmark. Count the cheapest one's cost, take that much
//! off each so that nothing is counted twice, and repeat until the goal is free. The sum is at
//! least hmax, and never overestimates.
//!
//! The paper keeps in the cut only operators that can be reached without crossing the zone. Leaving
//! that out is sound, and saves a pass over the task. That, and breaking ties so that the zone stays
//! small, follow Lauer and Fickert 2020, "Beating LM-cut with LM-cut".
//!
//! An action's conditional effects are paid for together, so a cut makes them all cheaper (Keyder, Hoffmann
//! and Haslum 2012). The sum can then fall below hmax, and the greater of the two is taken.

use std::cmp::Reverse;
use std::mem::replace;

use super::super::ground::Fact;
use super::exploration::{Exploration, Pricing};
use super::relaxation::{NONE, Relaxation};

#[derive(Default)]
pub struct Cut {
    operators: Vec<u32>,
    is_in_cut: Vec<bool>,
    zone: Vec<Fact>,
    is_in_zone: Vec<bool>,
    /// For each fact, whether an earlier cut has made one of its achievers free.
    is_freed: Vec<bool>,
}

pub fn estimate(task: &Relaxation, hmax: &mut Exploration, cut: &mut Cut) -> Option<u32> {
    let first = hmax.run(task, true, Pricing::Dearest)?;
    cut.begin(task);
    let mut sum = 0_u32;
    while hmax.costs[task.goal as usize] > 0 {
        cut.find(task, hmax);
        if task.has_siblings {
            cut.add_siblings(task, hmax);
        }
        let costs = cut.operators.iter().map(|&operator| hmax.operators[operator as usize].cost);
        let least = costs.min()?;
        sum = sum.saturating_add(least);
        for &operator in &cut.operators {
            let cost = &mut hmax.operators[operator as usize].cost;
            *cost -= least;
            if *cost == 0 {
                task.adds[operator].iter().for_each(|&fact| cut.is_freed[fact as usize] = true);
            }
        }
        hmax.update_maxima(task, &cut.operators);
    }
    Some(sum.max(first))
}

impl Cut {
    fn begin(&mut self, task: &Relaxation) {
        self.is_in_cut.resize(task.unexplored.len(), false);
        self.is_in_zone.resize(task.facts(), false);
        self.is_freed.clear();
        self.is_freed.resize(task.facts(), false);
    }

    fn add_siblings(&mut self, task: &Relaxation, hmax: &Exploration) {
        let mut cut = std::mem::take(&mut self.operators);
        cut.sort_unstable();
        cut.dedup_by_key(|operator| task.owners[*operator as usize]);
        let siblings = cut.into_iter().flat_map(|operator| task.siblings(operator));
        self.operators.extend(siblings.filter(|&it| hmax.operators[it as usize].supporter != NONE));
    }

    fn find(&mut self, task: &Relaxation, hmax: &Exploration) {
        let Self { operators, is_in_cut, zone, is_in_zone, is_freed } = self;
        let is_outside = |operator: u32, is_in_zone: &[bool]| {
            task.preconditions[operator].iter().all(|&fact| !is_in_zone[fact as usize])
        };
        // The dearest, and of those the one that is likely to bring the fewest operators with it.
        let preference = |&&fact: &&Fact| {
            (
                Reverse(hmax.costs[fact as usize]),
                is_freed[fact as usize],
                task.achievers[fact].len(),
            )
        };
        operators.clear();
        zone.push(task.goal);
        let mut next = 0;
        while let Some(&fact) = zone.get(next) {
            next += 1;
            for &operator in &task.achievers[fact] {
                let progress = hmax.operators[operator as usize];
                if progress.supporter == NONE {
                    continue;
                }
                if progress.cost > 0 {
                    if !replace(&mut is_in_cut[operator as usize], true) {
                        operators.push(operator);
                    }
                } else if is_outside(operator, is_in_zone)
                    && let Some(&needed) =
                        task.preconditions[operator].iter().min_by_key(preference)
                {
                    is_in_zone[needed as usize] = true;
                    zone.push(needed);
                }
            }
        }
        operators.retain(|&operator| {
            is_in_cut[operator as usize] = false;
            is_outside(operator, is_in_zone)
        });
        zone.drain(..).for_each(|fact| is_in_zone[fact as usize] = false);
    }
}
