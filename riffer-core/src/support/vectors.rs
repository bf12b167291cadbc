//! Fills, filters and sorts vectors with little code to compile.
//!
//! The standard library compiles some twenty functions for each iterator that is collected, and more for each order of
//! a sort. With these instead, a user's first build is quicker.

use std::cmp::Ordering;

pub(crate) trait CollectVec: Iterator + Sized {
    /// `collect::<Vec<_>>()`.
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut items = Vec::new();
        for item in self {
            items.push(item);
        }
        items
    }
}

impl<I: Iterator> CollectVec for I {}

/// `sort_by`. Equal items keep their order.
pub(crate) fn sort_by<T>(items: &mut [T], compare: &dyn Fn(&T, &T) -> Ordering) {
    let mut places = sorted_places(items.len(), &|first, second| {
        compare(&items[first], &items[second])
    });
    for position in 0..items.len() {
        // Each swap puts one item in its place for good.
        while places[position] != position {
            let place = places[position];
            items.swap(position, place);
            places.swap(position, place);
        }
    }
}

/// Where each of `len` items belongs: `[2, 0, 1]` for `c`, `a`, `b`.
fn sorted_places(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = (0..len).collect_vec();
    order.sort_unstable_by(|&first, &second| compare(first, second).then(first.cmp(&second)));
    let mut places = vec![0; len];
    for place in 0..len {
        places[order[place]] = place;
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every list of up to six of the numbers 0 to 3, each with its position.
    fn short_lists() -> impl Iterator<Item = Vec<(u32, u32)>> {
        let list = |len: u32, digits: u32| {
            (0..len)
                .map(|position| (digits >> (2 * position) & 3, position))
                .collect()
        };
        (0..=6).flat_map(move |len| (0..4_u32.pow(len)).map(move |digits| list(len, digits)))
    }

    #[test]
    fn sorts_as_the_stable_sort_does() {
        for mut list in short_lists() {
            let mut expected = list.clone();
            expected.sort_by_key(|(number, _)| *number);
            sort_by(&mut list, &|first, second| first.0.cmp(&second.0));
            assert_eq!(list, expected);
        }
    }
}
