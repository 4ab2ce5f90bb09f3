//! Many short lists in one flat array.

use std::ops::Index;

/// Lists numbered from 0.
#[derive(Clone, Debug)]
pub(super) struct Lists<T> {
    /// Where each list begins, and where the last ends.
    bounds: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { bounds: vec![0], items: Vec::new() }
    }
}

impl<T> Lists<T> {
    /// Appends a list, and returns its number.
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) -> u32 {
        self.items.extend(list);
        self.bounds.push(self.items.len() as u32);
        self.len() - 1
    }

    pub fn len(&self) -> u32 {
        self.bounds.len() as u32 - 1
    }

    /// The items of all the lists.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.len()).map(|number| &self[number])
    }
}

impl<T: Copy + Default> Lists<T> {
    /// So many lists, from each item with the number of its list. It is a counting sort.
    pub fn grouped(lists: usize, pairs: impl Iterator<Item = (u32, T)> + Clone) -> Self {
        let mut bounds = vec![0; lists + 2];
        pairs.clone().for_each(|(list, _)| bounds[list as usize + 2] += 1);
        (2..bounds.len()).for_each(|list| bounds[list] += bounds[list - 1]);
        let mut items = vec![T::default(); bounds.pop().unwrap_or(0) as usize];
        pairs.for_each(|(list, item)| {
            let next = &mut bounds[list as usize + 1];
            (items[*next as usize], *next) = (item, *next + 1);
        });
        Self { bounds, items }
    }
}

impl Lists<u32> {
    /// For each item below `items`, the numbers of the lists that hold it.
    pub fn inverted(&self, items: usize) -> Self {
        let pairs = (0..)
            .zip(self.iter())
            .flat_map(|(number, list)| list.iter().map(move |&item| (item, number)));
        Self::grouped(items, pairs)
    }
}

impl<T, L: IntoIterator<Item = T>> FromIterator<L> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = L>>(lists: I) -> Self {
        let mut all = Self::default();
        for list in lists {
            all.push(list);
        }
        all
    }
}

impl<T> Index<u32> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, number: u32) -> &[T] {
        let bounds = &self.bounds[number as usize..number as usize + 2];
        &self.items[bounds[0] as usize..bounds[1] as usize]
    }
}
