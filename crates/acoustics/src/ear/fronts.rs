//! Noticing where two fronts of a search meet, having gone round rock on both sides.

use std::ops::Range;

use crate::search::Search;

/// Tells when the settled neighbours of a node fall into groups that are not linked to each other.
#[derive(Default)]
pub(super) struct Fronts {
    /// For each visit in the order of settling, those that it found settled across open links.
    behind: Vec<usize>,
    /// Each visit's part of that.
    spans: Vec<Range<usize>>,
    /// Where the part of the visit now being settled starts.
    start: usize,
    /// A bit of its own for each neighbour of that visit, and 0 for all other visits.
    bits: Vec<u64>,
    groups: Vec<u64>,
}

impl Fronts {
    /// Notes a settled neighbour of the visit that is being settled.
    pub fn touch(&mut self, neighbour: usize) {
        self.behind.push(neighbour);
    }

    /// The nearest visit of each group around `visit`, apart from the group that it was reached by.
    pub fn meeting(&mut self, search: &Search, visit: usize) -> Vec<usize> {
        let visits = search.visits();
        self.spans.resize(visits.len(), 0..0);
        self.bits.resize(visits.len(), 0);
        self.behind.truncate(self.start + u64::BITS as usize);
        self.spans[visit] = self.start..self.behind.len();
        self.start = self.behind.len();

        let around = &self.behind[self.spans[visit].clone()];
        for (place, &neighbour) in around.iter().enumerate() {
            self.bits[neighbour] = 1 << place;
        }
        self.groups.clear();
        for &neighbour in around {
            let linked = self.behind[self.spans[neighbour].clone()].iter();
            let mut group = linked.fold(self.bits[neighbour], |group, &to| group | self.bits[to]);
            self.groups.retain(|&other| {
                let apart = other & group == 0;
                group |= if apart { 0 } else { other };
                apart
            });
            self.groups.push(group);
        }
        let home = self.bits[visits[visit].parent];
        let nearest = |&group: &u64| {
            let members = around.iter().filter(|&&at| self.bits[at] & group != 0);
            members.min_by(|&&a, &&b| visits[a].distance.total_cmp(&visits[b].distance))
        };
        let others = self.groups.iter().filter(|&group| group & home == 0);
        let met = others.filter_map(nearest).copied().collect();
        for &neighbour in around {
            self.bits[neighbour] = 0;
        }
        met
    }
}
