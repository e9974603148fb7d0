//! The 256 cases of marching cubes, derived from one rule.
//!
//! On each face of the cube, every run of adjoining air corners is cut off by a segment of its
//! own. So on an ambiguous face the two rock corners join, and air never leaks along a diagonal.
//! The rule reads nothing but the face, so the cubes on its two sides agree and no hole opens.
//! The segments link up into loops, and each loop is filled with triangles.
//!
//! A corner's number is `x << 2 | y << 1 | z`, and bit `corner` of a case is set for air. An edge's
//! number is four times its axis, plus its other two coordinates packed in the same way.

use glam::IVec3;

/// The surface in one cube.
pub struct Case {
    /// For each edge, whether the surface crosses it.
    pub crossed: [bool; 12],
    /// Three edges for each of up to five triangles, counter-clockwise seen from the air.
    pub edges: Vec<usize>,
}

impl Case {
    pub fn derive(air: usize) -> Self {
        let mut next = segments(air);
        let crossed = next.map(|next| next.is_some());
        let mut edges = Vec::new();
        while let Some(mut edge) = next.iter().position(Option::is_some) {
            let mut ring = Vec::new();
            while let Some(following) = next[edge].take() {
                ring.push(edge);
                edge = following;
            }
            let filling = fill(&ring).expect("every loop can be filled clear of the faces");
            edges.extend(filling.edges);
        }
        Self { crossed, edges }
    }
}

/// For each crossed edge, the edge that comes next on its loop.
fn segments(air: usize) -> [Option<usize>; 12] {
    let is_air = |corner: usize| air >> corner & 1 == 1;
    let mut next = [None; 12];
    for face in faces() {
        let corner = |i: usize| face[i % 4];
        for start in (0..4).filter(|&i| !is_air(corner(i)) && is_air(corner(i + 1))) {
            let run = (start + 1..).take_while(|&i| is_air(corner(i))).count();
            let leaves = edge(corner(start + run), corner(start + run + 1));
            next[leaves] = Some(edge(corner(start), corner(start + 1)));
        }
    }
    next
}

/// The corners of each face, counter-clockwise seen from outside the cube.
fn faces() -> impl Iterator<Item = [usize; 4]> {
    [[4, 2, 1], [2, 1, 4], [1, 4, 2]]
        .into_iter()
        .flat_map(|[out, u, v]| [[0, v, u | v, u], [out, out | u, out | u | v, out | v]])
}

fn edge(one: usize, other: usize) -> usize {
    let low = one & other;
    match one ^ other {
        4 => low,
        2 => 4 + (low >> 1 | low & 1),
        _ => 8 + (low >> 1),
    }
}

/// The middle of an edge, in a cube that spans -1 to 1.
fn middle(edge: usize) -> IVec3 {
    let [u, v] = [edge >> 1, edge].map(|bit| (bit & 1) as i32 * 2 - 1);
    [[0, u, v], [u, 0, v], [u, v, 0]][edge / 4].into()
}

#[derive(Default)]
struct Filling {
    edges: Vec<usize>,
    /// The sum of the squared lengths of its diagonals.
    cost: i32,
}

/// The triangles with the shortest diagonals that fill a loop. A diagonal may not lie in a face of
/// the cube: the next cube might draw the same one, and four triangles would share it.
fn fill(ring: &[usize]) -> Option<Filling> {
    let [first, _, .., last] = *ring else {
        return Some(Filling::default());
    };
    let part = |part: &[usize]| {
        let mut filling = fill(part)?;
        if let [from, _, .., to] = *part {
            let (from, to) = (middle(from), middle(to));
            if (from * to).max_element() == 1 {
                return None;
            }
            filling.cost += from.distance_squared(to);
        }
        Some(filling)
    };
    (1..ring.len() - 1)
        .filter_map(|apex| {
            let (before, after) = (part(&ring[..=apex])?, part(&ring[apex..])?);
            Some(Filling {
                edges: [&[first, ring[apex], last], &*before.edges, &after.edges].concat(),
                cost: before.cost + after.cost,
            })
        })
        .min_by_key(|filling| filling.cost)
}
