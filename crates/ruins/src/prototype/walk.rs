//! Whether a body can get from each of a room's sockets to every other, whichever groups are there.

use glam::{IVec3, Vec3, Vec3Swizzles};
use pathfinding::directed::bfs::bfs_reach;

use super::{
    LATTICE, Prototype, Socket, Tile, WALKWAY,
    fault::{Fault, Place},
};
use crate::{Bounds, OPENING, Side};

/// The most that a body climbs between two points of the lattice: enough for the steepest flight.
const STEP: f32 = 0.35;
/// Heights are kept in whole units of this, so that they can be compared.
const HEIGHT_UNIT: f32 = 0.01;

/// A solid that may be there.
struct Obstacle {
    bounds: Bounds,
    /// The way that it rises, if it is a flight.
    rises: Option<Side>,
    /// It is in every copy of the room, and made to be walked on.
    bears: bool,
}

impl Obstacle {
    /// Its height at the point of it that is nearest to `point`.
    fn top(&self, point: Vec3) -> f32 {
        let Bounds { min, max } = self.bounds;
        let Some(side) = self.rises else { return max.y };
        let along =
            ((point.clamp(min, max) - min.midpoint(max)) / (max - min)).dot(side.step().as_vec3());
        min.y + (max.y - min.y) * (0.5 + along)
    }

    fn is_under(&self, point: Vec3) -> bool {
        self.bears && point.clamp(self.bounds.min, self.bounds.max).xz() == point.xz()
    }
}

struct Ground {
    air: Bounds,
    obstacles: Vec<Obstacle>,
}

pub(super) fn check(room: &Prototype, sockets: &[(Socket, Place)]) -> Result<(), Fault> {
    let ground = Ground::of(room);
    let stand = |socket: Socket| node(socket.approach().foot());
    let stands = sockets.iter().map(|&(socket, _)| stand(socket));
    let start = stands.min_by_key(|node| node.y).unwrap_or_default();
    let reached: Vec<_> = bfs_reach(start, |&from| ground.steps(from)).collect();
    let reliquary = room.reliquary.map(|socket| (socket, Place::Reliquary));
    for &(socket, place) in sockets.iter().chain(&reliquary) {
        place.ensure(
            start.y == 0 && reached.contains(&stand(socket)),
            format!(
                "no way {WALKWAY} m wide leads from the room's floor to the {:?} side of cell {}",
                socket.side, socket.cell
            ),
        )?;
    }
    Ok(())
}

/// The square of the lattice that a point is over, and its height.
fn node(point: Vec3) -> IVec3 {
    let square = (point / LATTICE).floor();
    square.with_y((point.y / HEIGHT_UNIT).round()).as_ivec3()
}

impl Ground {
    fn of(room: &Prototype) -> Self {
        let is_trodden = |piece: &Tile| matches!(piece, Tile::Deck | Tile::Steps);
        let obstacles = room.solids().map(|(group, spot)| Obstacle {
            bounds: group.bounds(spot),
            rises: (group.pieces[0] == Tile::Steps).then_some(spot.facing()),
            bears: group.is_certain() && group.pieces.iter().all(is_trodden),
        });
        Self {
            air: Bounds {
                min: Vec3::ZERO,
                max: room.extent(),
            },
            obstacles: obstacles.collect(),
        }
    }

    fn steps(&self, from: IVec3) -> Vec<IVec3> {
        let onto = |side: &Side| {
            let square = (from + side.step()).as_vec3() + 0.5;
            let feet =
                self.footing((square * LATTICE).with_y(from.y as f32 * HEIGHT_UNIT), STEP)?;
            self.has_room(feet).then(|| node(feet))
        };
        Side::ALL.iter().filter_map(onto).collect()
    }

    /// The highest ground that is within `reach` above or below a point.
    fn footing(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        let under = self.obstacles.iter().filter(|solid| solid.is_under(point));
        let heights = under.map(|solid| solid.top(point)).chain([0.0]);
        let near = heights.filter(|height| (height - point.y).abs() <= reach);
        near.reduce(f32::max).map(|height| point.with_y(height))
    }

    /// Whether the whole width of a walkway has ground under it and air over it.
    fn has_room(&self, feet: Vec3) -> bool {
        let body = Bounds::standing(feet, Vec3::new(WALKWAY, OPENING.y, WALKWAY), Side::North);
        let is_passed = |solid: &Obstacle| {
            !solid.bounds.cuts(&body) || (solid.bears && solid.top(feet) <= feet.y + STEP)
        };
        let is_ground = |side: &Side| {
            self.footing(feet + side.step().as_vec3() * LATTICE, STEP)
                .is_some()
        };
        self.air.encloses(&body)
            && self.obstacles.iter().all(is_passed)
            && Side::ALL.iter().all(is_ground)
    }
}
