//! Thins a closed mesh by collapsing the edges that matter least to its shape.

use glam::{DMat4, Vec3};

/// The price of a long edge against a change of shape. Paint and skinning need vertices even
/// where the shape does not.
const EVENNESS: f64 = 0.003;
/// The least cosine between a triangle's facing before and after a collapse.
const LEAST_AGREEMENT: f32 = 0.35;

/// At most about `budget` triangles over a subset of `points`, still closed.
pub(super) fn thin(
    points: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    budget: usize,
) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let mut count = triangles.len();
    let mut surface = Surface::new(points, &triangles);
    while count > budget {
        let collapsed = surface.collapse_cheapest((count - budget).div_ceil(2));
        if collapsed == 0 {
            break;
        }
        count -= 2 * collapsed;
    }
    surface.compact()
}

struct Surface {
    points: Vec<Vec3>,
    /// For each vertex, the other two corners of each of its triangles, in winding order.
    fans: Vec<Vec<[u32; 2]>>,
    /// For each vertex, the squared distance to the planes it stands for, as a quadratic form.
    quadrics: Vec<DMat4>,
}

impl Surface {
    fn new(points: Vec<Vec3>, triangles: &[[u32; 3]]) -> Self {
        let mut fans: Vec<_> = points.iter().map(|_| Vec::with_capacity(8)).collect();
        let mut quadrics = vec![DMat4::ZERO; points.len()];
        for &[a, b, c] in triangles {
            let [p, q, r] = [a, b, c].map(|i| points[i as usize].as_dvec3());
            let (normal, area) = (q - p).cross(r - p).normalize_and_length();
            let plane = normal.extend(-normal.dot(p));
            let [x, y, z, w] = plane.to_array().map(|term| plane * term * area);
            for [corner, next, last] in [[a, b, c], [b, c, a], [c, a, b]] {
                fans[corner as usize].push([next, last]);
                quadrics[corner as usize] += DMat4::from_cols(x, y, z, w);
            }
        }
        Self {
            points,
            fans,
            quadrics,
        }
    }

    fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.fans[vertex].iter().map(|&[next, _]| next as usize)
    }

    fn cost(&self, from: usize, to: usize) -> f32 {
        let target = self.points[to].as_dvec3().extend(1.0);
        let length = f64::from(self.points[from].distance_squared(self.points[to]));
        (target.dot(self.quadrics[from] * target) + EVENNESS * length * length) as f32
    }

    /// Collapses up to `most` edges that share no vertex, and says how many.
    fn collapse_cheapest(&mut self, most: usize) -> usize {
        let cheapest = |from| {
            let offers = self
                .neighbours(from)
                .map(|to| (self.cost(from, to), from, to));
            offers.min_by(|a, b| a.0.total_cmp(&b.0))
        };
        let mut offers: Vec<_> = (0..self.points.len()).filter_map(cheapest).collect();
        offers.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut touched = vec![false; self.points.len()];
        let mut collapsed = 0;
        for &(_, from, to) in &offers[..offers.len() / 2] {
            if collapsed < most && !touched[from] && !touched[to] && self.may_collapse(from, to) {
                self.collapse(from, to);
                (touched[from], touched[to]) = (true, true);
                collapsed += 1;
            }
        }
        collapsed
    }

    /// Whether the surface would stay a manifold with no triangle turned over.
    fn may_collapse(&self, from: usize, to: usize) -> bool {
        let shared = |&vertex: &usize| self.neighbours(to).any(|other| other == vertex);
        let keeps_facing = |edge: &[u32; 2]| {
            let [b, c] = edge.map(|i| self.points[i as usize]);
            let [before, after] = [from, to].map(|i| (b - self.points[i]).cross(c - b));
            edge.contains(&(to as u32))
                || before.dot(after) > LEAST_AGREEMENT * before.length() * after.length()
        };
        self.fans[from].len() + self.fans[to].len() > 6
            && self.neighbours(from).filter(shared).count() == 2
            && self.fans[from].iter().all(keeps_facing)
    }

    fn collapse(&mut self, from: usize, to: usize) {
        let (old, new) = (from as u32, to as u32);
        self.fans[to].retain(|edge| !edge.contains(&old));
        for edge in std::mem::take(&mut self.fans[from]) {
            let fan = &mut self.fans[edge[0] as usize];
            fan.retain(|other| !(other.contains(&old) && other.contains(&new)));
            let corners = fan.as_flattened_mut().iter_mut();
            corners.filter(|i| **i == old).for_each(|i| *i = new);
            if !edge.contains(&new) {
                self.fans[to].push(edge);
            }
        }
        self.quadrics[to] = self.quadrics[to] + self.quadrics[from];
    }

    /// Whether a vertex is gone, or is on a stray bubble that has shrunk to a tetrahedron.
    fn is_speck(&self, vertex: usize) -> bool {
        self.neighbours(vertex)
            .all(|other| self.fans[other].len() == 3)
    }

    fn compact(self) -> (Vec<Vec3>, Vec<[u32; 3]>) {
        let (mut points, mut triangles) = (Vec::new(), Vec::new());
        let mut renumbered = vec![0; self.points.len()];
        for (vertex, fan) in self.fans.iter().enumerate() {
            if self.is_speck(vertex) {
                continue;
            }
            renumbered[vertex] = points.len() as u32;
            points.push(self.points[vertex]);
            // Each triangle is written once, by the last of its corners.
            let finished = fan.iter().filter(|&&[b, c]| (b.max(c) as usize) < vertex);
            let number =
                |&[b, c]: &[u32; 2]| [vertex, b as usize, c as usize].map(|i| renumbered[i]);
            triangles.extend(finished.map(number));
        }
        (points, triangles)
    }
}
