//! What each fact costs if nothing is deleted: Dijkstra's algorithm, where an operator waits for
//! all its preconditions as an edge waits for its one tail.

use super::super::ground::Fact;
use super::queue::Queue;
use super::relaxation::{NONE, Progress, Relaxation};

/// The cost of a fact that has not been reached. Other costs saturate just below it.
const UNREACHED: u32 = u32::MAX;

/// What a precondition costs, given its facts' costs.
#[derive(Clone, Copy)]
pub enum Pricing {
    Dearest,
    /// Each is added to the operator's own cost as it is reached.
    Sum,
}

#[derive(Default)]
pub struct Exploration {
    pub costs: Vec<u32>,
    /// For each fact, the operator by which it was reached most cheaply.
    pub achievers: Vec<u32>,
    pub operators: Vec<Progress>,
    queue: Queue,
    /// How many operators have been brought up to date since it began.
    pub updates: usize,
}

impl Exploration {
    /// Forgets the last exploration, and makes these facts free.
    pub fn begin(
        &mut self,
        task: &Relaxation,
        operators: &[Progress],
        facts: impl Iterator<Item = Fact>,
    ) {
        self.queue.clear();
        self.updates = 0;
        self.costs.clear();
        self.costs.resize(task.facts(), UNREACHED);
        self.achievers.resize(task.facts(), NONE);
        operators.clone_into(&mut self.operators);
        facts.chain([task.always]).for_each(|fact| self.offer(fact, 0, NONE));
    }

    /// Reaches facts, the cheapest first, until there are no more or, unless it `is_whole`, until the goal
    /// has its cost. Returns that.
    #[inline(always)]
    pub fn run(&mut self, task: &Relaxation, is_whole: bool, pricing: Pricing) -> Option<u32> {
        // The goal has one achiever, so its first cost is final.
        while (is_whole || self.costs[task.goal as usize] == UNREACHED)
            && let Some((cost, fact)) = self.next_fact()
        {
            for &operator in &task.consumers[fact] {
                let progress = &mut self.operators[operator as usize];
                progress.unmet -= 1;
                let unpaid = match pricing {
                    Pricing::Dearest => cost,
                    Pricing::Sum => {
                        progress.cost = progress.cost.saturating_add(cost);
                        0
                    }
                };
                if progress.unmet == 0 {
                    progress.supporter = fact;
                    self.apply(task, operator, unpaid);
                }
            }
        }
        Some(self.costs[task.goal as usize]).filter(|&cost| cost != UNREACHED)
    }

    /// Brings a finished exploration by maxima up to date, after these operators have become cheaper.
    /// Costs only fall, so beyond them only an operator whose supporter fell can change.
    pub fn update_maxima(&mut self, task: &Relaxation, cheapened: &[u32]) {
        cheapened.iter().for_each(|&operator| self.reapply(task, operator));
        while let Some((_, fact)) = self.next_fact() {
            for &operator in &task.consumers[fact] {
                if self.operators[operator as usize].supporter == fact {
                    self.reapply(task, operator);
                }
            }
        }
    }

    /// Chooses an operator's supporter again, and offers its effects.
    #[inline(always)]
    fn reapply(&mut self, task: &Relaxation, operator: u32) {
        self.updates += 1;
        let priced = |&fact: &Fact| u64::from(self.costs[fact as usize]) << 32 | u64::from(fact);
        let dearest = task.preconditions[operator].iter().map(priced).fold(0, u64::max);
        self.operators[operator as usize].supporter = dearest as Fact;
        self.apply(task, operator, (dearest >> 32) as u32);
    }

    /// The cheapest fact whose cost has fallen since it was last taken.
    #[inline(always)]
    fn next_fact(&mut self) -> Option<(u32, Fact)> {
        loop {
            let (cost, fact) = self.queue.pop()?;
            if cost == self.costs[fact as usize] {
                return Some((cost, fact));
            }
        }
    }

    /// Offers an operator's effects, given what its precondition costs.
    #[inline(always)]
    fn apply(&mut self, task: &Relaxation, operator: u32, price: u32) {
        let cost = price.saturating_add(self.operators[operator as usize].cost).min(UNREACHED - 1);
        task.adds[operator].iter().for_each(|&fact| self.offer(fact, cost, operator));
    }

    #[inline(always)]
    fn offer(&mut self, fact: Fact, cost: u32, achiever: u32) {
        if cost < self.costs[fact as usize] {
            (self.costs[fact as usize], self.achievers[fact as usize]) = (cost, achiever);
            self.queue.push(cost, fact);
        }
    }
}
