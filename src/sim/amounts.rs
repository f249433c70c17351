//! A level's named numbers for each cell, such as scent or grass.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::defs::{Text, is_same_text};

/// Up to this many are searched from end to end.
const FEW: usize = 8;

/// Sorted by name. A copy of the level shares each until one side writes to it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Amounts(Vec<(Text, Arc<[f64]>)>);

impl Amounts {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Text, &[f64])> + Clone {
        self.0.iter().map(|(name, cells)| (name, &**cells))
    }

    #[inline(always)]
    pub fn get(&self, name: &str) -> Option<&[f64]> {
        self.find(name).map(|at| &*self.0[at].1)
    }

    #[inline]
    pub fn get_mut(&mut self, name: &str) -> Option<&mut [f64]> {
        self.find(name).map(|at| Arc::make_mut(&mut self.0[at].1))
    }

    /// Adds one that is not there yet, with 0 in each cell.
    pub fn add(&mut self, name: &str, cells: usize) -> &mut [f64] {
        let at = self.0.partition_point(|(other, _)| **other < *name);
        self.0.insert(at, (name.into(), std::iter::repeat_n(0.0, cells).collect()));
        Arc::make_mut(&mut self.0[at].1)
    }

    #[inline(always)]
    fn find(&self, name: &str) -> Option<usize> {
        if self.0.len() <= FEW {
            return self.0.iter().position(|(other, _)| is_same_text(other.as_bytes(), name.as_bytes()));
        }
        self.0.binary_search_by(|(other, _)| (**other).cmp(name)).ok()
    }
}

impl From<BTreeMap<Text, Vec<f64>>> for Amounts {
    fn from(amounts: BTreeMap<Text, Vec<f64>>) -> Amounts {
        Amounts(amounts.into_iter().map(|(name, cells)| (name, cells.into())).collect())
    }
}

impl From<&Amounts> for BTreeMap<Text, Vec<f64>> {
    fn from(amounts: &Amounts) -> Self {
        amounts.iter().map(|(name, cells)| (name.clone(), cells.to_vec())).collect()
    }
}
