//! Random streams. Each is derived from the game's seed and a purpose, so none disturbs another.

use rand::SeedableRng;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A portable, serialisable stream of random numbers.
pub type Stream = rand::rngs::Xoshiro256PlusPlus;

/// Folds `part` into `seed`, giving an unrelated seed.
pub fn mix(seed: u64, part: u64) -> u64 {
    xxh3_64_with_seed(&part.to_le_bytes(), seed)
}

/// The seed of everything that `purpose` names.
pub fn derive(seed: u64, purpose: &str) -> u64 {
    xxh3_64_with_seed(purpose.as_bytes(), seed)
}

pub fn stream(seed: u64, purpose: &str) -> Stream {
    Stream::seed_from_u64(derive(seed, purpose))
}

/// An actor's or item's own stream.
pub fn stream_of(seed: u64, id: u32) -> Stream {
    Stream::seed_from_u64(mix(seed, id.into()))
}
