//! Splits an experiment among machines.
//!
//! An experiment numbers its runs from 0, in an order that depends only on its arguments, and shard K of N
//! takes every Nth run. Dealing them out like cards gives each shard its share of the slow ones.
//!
//! A part is a CSV file of its runs, in order, each with its number. It holds results and never totals. To
//! merge parts, take the rows in order of number, insist on each number exactly once, and pass them to the
//! same code that writes and sums up an unsplit experiment. Then the result is the same to the byte.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Counts from 0.
    index: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, count: 1 };

    /// How many of an experiment's runs are its own.
    pub fn share(self, runs: u64) -> u64 {
        runs.saturating_sub(self.index).div_ceil(self.count)
    }

    /// The numbers of its own runs, rising.
    pub fn runs(self, runs: u64) -> impl Iterator<Item = u64> + Clone + Send {
        (0..self.share(runs)).map(move |nth| self.index + nth * self.count)
    }
}

/// `K/N`, where K is from 1 to N.
impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        let numbers =
            text.split_once('/').and_then(|(k, n)| k.trim().parse().ok().zip(n.trim().parse().ok()));
        match numbers {
            Some((k, count)) if (1..=count).contains(&k) => Ok(Shard { index: k - 1, count }),
            _ => Err("write it as K/N, with K from 1 to N, such as 2/8"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index + 1, self.count)
    }
}
