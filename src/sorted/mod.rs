//! Sorting and sorted containers whose machine code all types share.
//!
//! The standard library compiles its sort again for each call, and its B-tree for each type, at
//! about 7 kB a copy. A hundred copies were a fifth of the library. These compare through a function
//! pointer, which is slower, so the inner loops of the generators keep to the standard ones.

mod index;
mod map;
mod set;

use std::cmp::Ordering;

pub(crate) use map::Map;
pub(crate) use set::Set;

/// Stable sorts.
pub(crate) trait SharedSort<T> {
    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn shared_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.shared_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    fn shared_sort(&mut self)
    where
        T: Ord,
    {
        self.shared_sort_by(T::cmp);
    }
}

impl<T> SharedSort<T> for [T] {
    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if self.len() > 1 {
            let order = order(self.len(), &|a, b| compare(&self[a], &self[b]));
            arrange(order, &mut |a, b| self.swap(a, b));
        }
    }
}

/// The numbers below `count`, sorted.
#[inline(never)]
fn order(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// Swaps items until each position holds the one that `order` names for it.
#[inline(never)]
fn arrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..order.len() {
        let mut position = first;
        while order[position] != first {
            let source = std::mem::replace(&mut order[position], position);
            swap(position, source);
            position = source;
        }
        order[position] = position;
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::random::{Random, Stream};

    #[test]
    fn they_agree_with_the_standard_library() {
        let mut random = Random::new(1, Stream::Map);
        for count in [0, 1, 2, 3, 50, 5000] {
            let pairs: Vec<_> = (0..count).map(|number| (random.index(count), number)).collect();
            let (mut ours, mut theirs) = (pairs.clone(), pairs.clone());
            ours.shared_sort_by_key(|pair| pair.0);
            theirs.sort_by_key(|pair| pair.0);
            assert_eq!(ours, theirs);

            let (mut ours, theirs) = (Map::from_iter(pairs.clone()), BTreeMap::from_iter(pairs));
            assert!(ours.iter().eq(&theirs));
            assert!(ours.values_mut().map(|value| &*value).eq(theirs.values()));
            assert!((0..=count).all(|key| ours.get(&key) == theirs.get(&key)));
            assert!(ours.into_iter().eq(theirs));
        }
    }
}
