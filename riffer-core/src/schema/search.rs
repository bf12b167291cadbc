//! A depth-first search, which orders definitions that refer to one another and finds their loops.
//!
//! It keeps a stack of its own, since a chain of references may be too long for recursion.

use std::collections::BTreeSet;

/// What a depth-first search finds.
#[derive(Default)]
pub(crate) struct Search<N> {
    /// Each node after those that it leads to, apart from the `loops`.
    pub(crate) order: Vec<N>,
    /// The edges that close a loop. Without them there is none.
    pub(crate) loops: BTreeSet<(N, N)>,
    /// The nodes at which a loop closes.
    pub(crate) recursive: BTreeSet<N>,
}

/// Searches from each of `starts` in turn. With the edges 0 → 1, 1 → 0 and 1 → 2, a search from 0 gives the order
/// 2, 1, 0 and the loop (1, 0).
pub(crate) fn search<N: Clone + Default + Ord>(
    starts: Vec<N>,
    edges: impl Fn(&N) -> Vec<N>,
) -> Search<N> {
    let mut found = Search::default();
    let mut seen = BTreeSet::new();
    let mut open = BTreeSet::new();
    let mut path: Vec<N> = Vec::new();
    // The edges that are left of `starts`, and of each node on the path.
    let mut rest = vec![starts.into_iter()];
    while let Some(targets) = rest.last_mut() {
        match targets.next() {
            Some(next) if seen.insert(next.clone()) => {
                rest.push(edges(&next).into_iter());
                open.insert(next.clone());
                path.push(next);
            }
            Some(next) if open.contains(&next) => {
                found.recursive.insert(next.clone());
                found.loops.extend(path.last().cloned().zip(Some(next)));
            }
            Some(_) => {}
            None => {
                rest.pop();
                found
                    .order
                    .extend(path.pop().and_then(|node| open.take(&node)));
            }
        }
    }
    found
}
