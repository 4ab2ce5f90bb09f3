//! Pisinger's knapsacks, with Dantzig's bound.

use statewalk::Shape;
use statewalk::rewards::Rewards;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Load {
    pub item: u32,
    pub room: i32,
}

pub struct Knapsack {
    capacity: i32,
    /// Each item's worth and weight, the most worth for its weight first.
    items: Vec<(i32, i32)>,
    /// The same for all the items before each.
    sums: Vec<(i32, i32)>,
}

impl Knapsack {
    pub fn read(text: &str) -> Self {
        let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let mut items = Vec::from_iter(
            numbers[2..].chunks(2).take(numbers[0] as usize).map(|it| (it[0], it[1])),
        );
        items.sort_by(|one, other| (other.0 * one.1).cmp(&(one.0 * other.1)));
        let mut sums = vec![(0, 0)];
        for (index, (worth, weight)) in items.iter().enumerate() {
            sums.push((sums[index].0 + worth, sums[index].1 + weight));
        }
        Self { capacity: numbers[1], items, sums }
    }
}

impl Rewards for Knapsack {
    type State = Load;
    type Code = Load;
    type Action = bool;
    type Gain = i32;

    fn start(&self) -> Load {
        Load { item: 0, room: self.capacity }
    }

    fn encode(&self, load: &Load) -> Load {
        *load
    }

    fn moves(&self, &Load { item, room }: &Load, mut emit: impl FnMut(bool, Load, i32)) {
        let Some(&(worth, weight)) = self.items.get(item as usize) else { return };
        if weight <= room {
            emit(true, Load { item: item + 1, room: room - weight }, worth);
        }
        emit(false, Load { item: item + 1, room }, 0);
    }

    fn may_stop(&self, load: &Load) -> bool {
        load.item as usize == self.items.len()
    }

    /// The next items while they fit, and a part of one more.
    fn bound(&self, load: &Load) -> Option<i32> {
        let before = self.sums[load.item as usize];
        let last = self.sums.partition_point(|sum| sum.1 <= before.1 + load.room) - 1;
        let room = before.1 + load.room - self.sums[last].1;
        let part = self.items.get(last).map_or(0, |(worth, weight)| room * worth / weight);
        Some(self.sums[last].0 - before.0 + part)
    }

    fn shape(&self) -> Shape {
        Shape::new().layered()
    }
}
