//! A depth-first search, which orders definitions that refer to one another and finds their loops.
//!
//! It keeps a stack of its own, since a chain of references may be too long for recursion.

use std::collections::HashSet;
use std::ops::Range;

/// What a depth-first search finds.
pub(super) struct Search {
    /// Each node after those that it leads to, apart from the `loops`.
    pub(super) order: Vec<usize>,
    /// The edges that close a loop. Without them there is none.
    pub(super) loops: HashSet<(usize, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unseen,
    Open,
    Done,
}

/// Searches from each of `starts` in turn. `[[1], [0, 2], []]` from 0 gives the order 2, 1, 0 and the loop (1, 0).
pub(super) fn search(edges: &[Vec<usize>], starts: Range<usize>) -> Search {
    let mut found = Search {
        order: Vec::new(),
        loops: HashSet::new(),
    };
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
