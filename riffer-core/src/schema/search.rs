//! A depth-first search, which orders definitions that refer to one another and finds their loops.
//!
//! It keeps a stack of its own, since a chain of references may be too long for recursion.

use std::collections::HashSet;

/// What a depth-first search finds.
#[derive(Default)]
pub(crate) struct Search {
    /// Each node after those that it leads to, apart from the `loops`.
    pub(crate) order: Vec<usize>,
    /// The edges that close a loop. Without them there is none.
    pub(crate) loops: HashSet<(usize, usize)>,
}

impl Search {
    /// The nodes at which a loop closes.
    pub(crate) fn recursive(&self) -> HashSet<usize> {
        self.loops.iter().map(|&(_, to)| to).collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unseen,
    Open,
    Done,
}

/// Searches from each of `starts` in turn. `[[1], [0, 2], []]` from 0 gives the order 2, 1, 0 and the loop (1, 0).
pub(crate) fn search(edges: &[Vec<usize>], starts: impl IntoIterator<Item = usize>) -> Search {
    let mut found = Search::default();
    let mut states = vec![State::Unseen; edges.len()];
    for start in starts {
        if states[start] != State::Unseen {
            continue;
        }
        let mut open = vec![(start, edges[start].iter())];
        while let Some((node, rest)) = open.last_mut() {
            states[*node] = State::Open;
            match rest.next().map(|&next| (next, states[next])) {
                Some((next, State::Unseen)) => open.push((next, edges[next].iter())),
                Some((next, State::Open)) => _ = found.loops.insert((*node, next)),
                Some((_, State::Done)) => {}
                None => {
                    states[*node] = State::Done;
                    found.order.push(*node);
                    open.pop();
                }
            }
        }
    }
    found
}
