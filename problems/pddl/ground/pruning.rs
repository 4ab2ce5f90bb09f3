//! What can be left out of a [`Propositional`] task.

use std::mem::replace;

use super::super::lists::Lists;
use super::propositional::{Effect, Fact, Facts, Part, Propositional};

impl Propositional {
    /// For each fact, whether it can be made true if nothing is deleted.
    fn achievable(&self) -> Vec<bool> {
        let parts = Vec::from_iter(self.parts());
        let consumers = self.holders(&parts, Part::needs);
        let mut unmet = Vec::from_iter(parts.iter().map(|part| part.needs().count()));
        let free = parts.iter().filter(|part| part.needs().next().is_none());
        let mut open = Vec::from_iter(free.flat_map(|part| part.adds).chain(&self.init).copied());
        let mut can_hold = vec![false; self.facts.len()];
        while let Some(fact) = open.pop() {
            if !replace(&mut can_hold[fact as usize], true) {
                for &part in &consumers[fact] {
                    unmet[part as usize] -= 1;
                    if unmet[part as usize] == 0 {
                        open.extend(parts[part as usize].adds);
                    }
                }
            }
        }
        can_hold
    }

    /// For each fact, the parts for which `facts` gives it.
    fn holders<'a, I: Iterator<Item = Fact>>(
        &self,
        parts: &[Part<'a>],
        facts: impl Fn(Part<'a>) -> I,
    ) -> Lists<u32> {
        parts.iter().copied().map(facts).collect::<Lists<Fact>>().inverted(self.facts.len())
    }

    /// Keeps the parts whose preconditions and conditions pass a test. Returns whether all did.
    pub fn keep_parts(&mut self, can_hold: impl Fn(&[Fact], &[Fact]) -> bool) -> bool {
        let before = self.parts().count();
        self.operators.retain_mut(|operator| {
            operator.effects.retain(|effect| can_hold(&operator.precondition, &effect.condition));
            can_hold(&operator.precondition, &[])
        });
        self.rules.retain(|rule| can_hold(&[], &rule.effect.condition));
        self.parts().count() == before
    }

    /// Leaves out the facts that never change, except goals that never hold. Returns one of those.
    pub fn drop_static_facts(&mut self) -> Option<(u32, bool)> {
        let can_hold = self.achievable();
        self.keep_parts(|these, those| {
            these.iter().chain(those).all(|&fact| can_hold[fact as usize])
        });
        let (is_initial, is_goal) = (self.marks([&self.init[..]]), self.marks([&self.goal[..]]));
        let is_deleted = self.marks(self.parts().map(|part| part.deletes));
        let impossible = self.goal.iter().find(|&&fact| !can_hold[fact as usize]);
        let impossible = impossible.map(|&fact| self.facts[fact as usize]);
        self.keep_facts(|fact| match is_initial[fact] {
            true => is_deleted[fact],
            false => can_hold[fact] || is_goal[fact],
        });
        impossible
    }

    /// Keeps the goal's facts, whatever adds a kept fact, and what that needs. Where a fact can do harm,
    /// by setting off an effect or by denying a negated derived fact, whatever deletes one is kept too.
    pub fn drop_irrelevant(&mut self) {
        let can_harm = self.conditional_effects().next().is_some()
            || self.rules.iter().any(|rule| !rule.effect.deletes.is_empty());
        let parts = Vec::from_iter(self.parts());
        let changers = self.holders(&parts, |part| {
            part.adds.iter().chain(if can_harm { part.deletes } else { &[] }).copied()
        });
        let (mut is_relevant, mut open) = (self.marks([&self.goal[..]]), self.goal.to_vec());
        let mut is_of_use = vec![false; self.operators.len()];
        while let Some(fact) = open.pop() {
            for part in changers[fact].iter().map(|&part| parts[part as usize]) {
                part.operator.inspect(|&operator| is_of_use[operator as usize] = true);
                open.extend(
                    part.needs()
                        .filter(|&needed| !replace(&mut is_relevant[needed as usize], true)),
                );
            }
        }
        let mut is_of_use = is_of_use.into_iter();
        self.operators.retain(|_| is_of_use.next() == Some(true));
        self.keep_facts(|fact| is_relevant[fact]);
    }

    /// Numbers the kept facts afresh, in the same order.
    fn keep_facts(&mut self, is_kept: impl Fn(usize) -> bool) {
        let mut numbers = vec![None; self.facts.len()];
        let kept = (0..self.facts.len()).filter(|&fact| is_kept(fact));
        (0..).zip(kept.clone()).for_each(|(new, old)| numbers[old] = Some(new));
        self.facts = kept.map(|fact| self.facts[fact]).collect();
        let renumber = |list: &mut Facts| {
            list.retain(|fact| numbers[*fact as usize].map(|new| *fact = new).is_some());
        };
        let changes_any = |Effect { condition, adds, deletes }: &mut Effect| {
            [condition, &mut *adds, &mut *deletes].into_iter().for_each(renumber);
            !(adds.is_empty() && deletes.is_empty())
        };
        for operator in &mut self.operators {
            [&mut operator.precondition, &mut operator.adds, &mut operator.deletes]
                .into_iter()
                .for_each(renumber);
            operator.effects.retain_mut(changes_any);
        }
        self.rules.retain_mut(|rule| changes_any(&mut rule.effect));
        [&mut self.init, &mut self.goal].into_iter().for_each(renumber);
    }
}
