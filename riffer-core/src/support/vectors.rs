//! Fills, filters and sorts vectors with little code to compile.
//!
//! The standard library compiles some twenty functions for each iterator that is collected, and more for each order of
//! a sort. With these instead, a user's first build is quicker.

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
