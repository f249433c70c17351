/// A union-find, in which the lowest member stands for each set.
#[derive(Debug, Default)]
pub struct Sets {
    /// Each member itself, or an earlier one of its set.
    parents: Vec<u32>,
}

impl Sets {
    pub fn new(count: usize) -> Sets {
        Sets { parents: (0..count as u32).collect() }
    }

    /// Adds members, each by itself, until there are this many.
    #[inline]
    pub fn grow(&mut self, count: usize) {
        self.parents.extend(self.parents.len() as u32..count as u32);
    }

    /// An earlier member of the same set, unless this is the first.
    #[inline]
    pub fn earlier(&self, member: usize) -> Option<usize> {
        Some(self.parents[member] as usize).filter(|&parent| parent != member)
    }

    #[inline]
    pub fn first(&mut self, mut member: usize) -> usize {
        while let Some(parent) = self.earlier(member) {
            self.parents[member] = self.parents[parent];
            member = self.parents[member] as usize;
        }
        member
    }

    /// Says whether they were apart.
    #[inline]
    pub fn join(&mut self, [a, b]: [usize; 2]) -> bool {
        let (a, b) = (self.first(a), self.first(b));
        self.parents[a.max(b)] = a.min(b) as u32;
        a != b
    }
}
