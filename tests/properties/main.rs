//! Seeded property tests. `RIFFER_ROUNDS` multiplies the number of rounds for a longer run.

mod adapter;
mod cursor;
mod dynamic;
mod first_pass;
mod generate;
mod own_schemas;
mod patterns;
mod previews;
mod python;
mod replies;
mod schemas;
#[path = "../support/tools.rs"]
mod tools;
mod typed;

/// SplitMix64.
pub struct Rng(u64);

impl Rng {
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.next_u64() % limit as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}

/// A generator for each round, seeded with the round's number.
pub fn rounds(count: u64) -> impl Iterator<Item = Rng> {
    let factor =
        std::env::var("RIFFER_ROUNDS").map_or(1, |factor| factor.parse().expect("a number"));
    (0..count * factor).map(Rng)
}
