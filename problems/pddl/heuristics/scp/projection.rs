//! The task as it looks to a few variables, the *pattern*: the product of their graphs, less the states
//! that hold a mutex. Operators that look alike share a *label*.

use hashbrown::HashMap;

use super::super::super::lists::Lists;
use super::super::queue::Queue;
use super::graphs::Graphs;

/// The distance of a state from which no goal can be reached. Others saturate just below it.
pub const DEAD_END: u32 = u32::MAX;
const MOST_ARCS: usize = 1 << 19;

/// Operators, each with its label.
type Labelled = Vec<(u32, u32)>;

pub struct Projection {
    /// Each variable, and what its value is multiplied by in the number of a state.
    pub pattern: Vec<(u32, u32)>,
    /// The operators that change a variable.
    pub operators: Labelled,
    /// For each label, whether it can leave a state as it is.
    has_loop: Vec<bool>,
    /// For each state, the others that lead to it, each with the label.
    sources: Lists<(u32, u32)>,
    goals: Vec<u32>,
}

impl Projection {
    /// `None` if it is too large. It adds the steps that it takes to `work`.
    pub fn new(graphs: &Graphs<'_>, variables: &[u32], work: &mut usize) -> Option<Self> {
        let (labels, operators) = labels(graphs, variables)?;
        let (pattern, is_goal) = states(graphs, variables);
        *work += 6 * operators.len() + 2 * is_goal.len() * variables.len() + 200;
        let (mut arcs, mut has_loop, mut product) = (Vec::new(), Vec::new(), Vec::new());
        for (label, mut key) in (0..).zip(labels) {
            product.clear();
            product.push((0, 0));
            for &(variable, stride) in &pattern {
                let kinds = &graphs.kinds[variable as usize];
                let (own, before) = (&kinds[(key % u64::from(kinds.len())) as u32], product.len());
                key /= u64::from(kinds.len());
                if arcs.len() + before * own.len() > MOST_ARCS {
                    *work += arcs.len();
                    return None;
                }
                for &(from, to) in own {
                    product.extend_from_within(..before);
                    let first = product.len() - before;
                    product[first..]
                        .iter_mut()
                        .for_each(|it| *it = (it.0 + from * stride, it.1 + to * stride));
                }
                product.drain(..before);
            }
            *work += 10 + product.len();
            product.retain(|&(from, to)| {
                is_goal[from as usize].is_some() && is_goal[to as usize].is_some()
            });
            has_loop.push(product.iter().any(|(from, to)| from == to));
            arcs.extend(
                product
                    .iter()
                    .filter(|(from, to)| from != to)
                    .map(|&(from, to)| (to, (from, label))),
            );
        }
        let goals = (0..).zip(&is_goal).filter(|it| *it.1 == Some(true)).map(|it| it.0).collect();
        let sources = Lists::grouped(is_goal.len(), arcs.iter().copied());
        Some(Self { pattern, operators, has_loop, sources, goals })
    }

    /// About the steps that one pass over it takes.
    pub fn size(&self) -> usize {
        self.sources.items().len() + 2 * self.sources.len() as usize + self.operators.len()
    }

    /// Each state's distance to a goal if the operators have these costs, by Dijkstra's algorithm.
    pub fn distances(&self, costs: &[u32], queue: &mut Queue) -> Vec<u32> {
        let mut of_labels = vec![u32::MAX; self.has_loop.len()];
        for &(operator, label) in &self.operators {
            of_labels[label as usize] = of_labels[label as usize].min(costs[operator as usize]);
        }
        let mut distances = vec![DEAD_END; self.sources.len() as usize];
        for &goal in &self.goals {
            distances[goal as usize] = 0;
            queue.push(0, goal);
        }
        while let Some((distance, state)) = queue.pop() {
            if distance > distances[state as usize] {
                continue;
            }
            for &(source, label) in &self.sources[state] {
                let offer = distance.saturating_add(of_labels[label as usize]).min(DEAD_END - 1);
                if offer < distances[source as usize] {
                    distances[source as usize] = offer;
                    queue.push(offer, source);
                }
            }
        }
        distances
    }

    /// Each operator's *saturated* cost: the least under which these distances stay true. It is negative
    /// for one that only ever leads away from the goal, and very much so for one that is on no plan.
    pub fn saturated_costs(&self, distances: &[u32]) -> impl Iterator<Item = (u32, i64)> {
        let least = |&has_loop: &bool| if has_loop { 0 } else { -i64::from(u32::MAX) };
        let mut of_labels = Vec::from_iter(self.has_loop.iter().map(least));
        for (sources, &distance) in
            self.sources.iter().zip(distances).filter(|it| *it.1 != DEAD_END)
        {
            for &(source, label) in sources {
                let fall = i64::from(distances[source as usize]) - i64::from(distance);
                of_labels[label as usize] = of_labels[label as usize].max(fall);
            }
        }
        self.operators.iter().map(move |&(operator, label)| (operator, of_labels[label as usize]))
    }

    /// Takes from the costs what these distances need.
    pub fn saturate(&self, distances: &[u32], costs: &mut [u32]) {
        for (operator, needed) in self.saturated_costs(distances) {
            let cost = &mut costs[operator as usize];
            *cost = u32::try_from(i64::from(*cost) - needed).unwrap_or(u32::MAX);
        }
    }
}

/// Each label's kinds for the variables, as the digits of a number, and each operator with its label.
fn labels(graphs: &Graphs<'_>, variables: &[u32]) -> Option<(Vec<u64>, Labelled)> {
    let (mut weights, mut next) = (vec![0; graphs.kinds.len()], 1_u64);
    for &variable in variables {
        weights[variable as usize] = next;
        next = next.checked_mul(graphs.kinds[variable as usize].len().into())?;
    }
    let mut changers =
        Vec::from_iter(variables.iter().flat_map(|&it| &graphs.changers[it]).copied());
    changers.sort();
    changers.dedup();
    let (mut numbers, mut keys) = (HashMap::new(), Vec::new());
    let labelled = |operator: u32| {
        let digits = graphs.uses[operator]
            .iter()
            .map(|&(variable, kind)| weights[variable as usize] * u64::from(kind));
        let number = numbers.entry(digits.sum()).or_insert_with_key(|&key: &u64| {
            keys.push(key);
            keys.len() as u32 - 1
        });
        (operator, *number)
    };
    let operators = changers.into_iter().map(labelled).collect();
    Some((keys, operators))
}

/// The pattern with its strides, and for each state whether it is a goal, or `None` if it holds a mutex.
fn states(graphs: &Graphs<'_>, variables: &[u32]) -> (Vec<(u32, u32)>, Vec<Option<bool>>) {
    let (layout, mutexes) = (&graphs.tables.layout, &graphs.tables.mutexes);
    let (mut pattern, mut states) = (Vec::<(u32, u32)>::new(), vec![Some(true)]);
    for &number in variables {
        let (variable, mut wider) = (&layout.variables[number as usize], Vec::new());
        for value in 0..variable.values() {
            let is_goal = graphs.goal[number as usize].is_none_or(|goal| goal as usize == value);
            wider.extend(states.iter().map(|state| state.map(|was_goal| was_goal && is_goal)));
            let Some((&fact, mutexes)) = variable.facts.get(value).zip(mutexes.as_ref()) else {
                continue;
            };
            for &(other, stride) in &pattern {
                let (other, stride) = (&layout.variables[other as usize], stride as usize);
                for (value, _) in
                    other.facts.iter().enumerate().filter(|it| !mutexes.allow(fact, *it.1))
                {
                    let first = wider.len() - states.len();
                    wider[first..]
                        .chunks_mut(stride)
                        .skip(value)
                        .step_by(other.values())
                        .for_each(|it| it.fill(None));
                }
            }
        }
        pattern.push((number, states.len() as u32));
        states = wider;
    }
    (pattern, states)
}
