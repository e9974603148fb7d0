//! Water that falls into a lake from a hole in the roof.

use glam::{Vec3, Vec3Swizzles};

use crate::{
    Field,
    generate::{
        curves::{Disc, soft_min},
        plan::{Plan, Room},
        random::Dice,
        volume::{RAMP, Volume},
    },
    water::Cascade,
};

/// How far the hole goes up into the roof.
const CHIMNEY: f32 = 2.2;
/// A fall keeps this far from another, and from a stone whose answer it would drown.
const APART: f32 = 8.0;

pub struct Spout {
    /// On the roof as it was.
    lip: Vec3,
    radius: f32,
}

/// Opens spouts over each of `lakes` in turn, which are halls and their waters' levels.
pub fn open(
    volume: &mut Volume,
    plan: &Plan,
    lakes: &[(&Room, f32)],
    dice: &mut Dice,
) -> Vec<Spout> {
    const TRIES: usize = 60;
    let most = plan.site.geology.wetness.cascades;
    let mut spouts = Vec::<Spout>::new();
    for &(room, level) in lakes.iter().cycle().take(2 * most) {
        let found = (0..TRIES).find_map(|_| {
            let floor = volume.floor(room.hub.xz() + dice.scatter(room.radius()));
            let (surface, radius) = (floor.with_y(level), dice.between(0.35, 0.7));
            let roof = volume.roof(surface);
            let is_open = |up: usize| volume.air(surface + Vec3::Y * up as f32) > radius;
            let falls = spouts.iter().map(|spout| spout.lip.xz());
            let mut others = falls.chain(plan.niches.iter().map(|niche| niche.stand));
            let suits = floor.y < level - 0.7
                && roof > 4.0
                && roof + CHIMNEY < plan.site.headroom(level)
                && (0..roof as usize - 1).all(is_open)
                && volume.aside(floor.xz()) > radius
                && others.all(|other| other.distance(floor.xz()) > APART);
            let lip = surface + Vec3::Y * roof;
            suits.then_some(Spout { lip, radius })
        });
        let is_wanted = spouts.len() < most;
        spouts.extend(found.filter(|_| is_wanted));
    }
    let bounds = |spout: &Spout| Disc::new(spout.lip.xz(), spout.radius + 2.0 * RAMP);
    volume.stamp(&spouts, bounds, |Spout { lip, radius }, column| {
        let inside = radius + 0.35 - column.at.distance(lip.xz());
        let chimney = column.between(lip.y - 2.0..lip.y + CHIMNEY + RAMP);
        column.change(chimney, |p, cell| {
            cell.air = cell.air.max(soft_min(inside, lip.y + CHIMNEY - p.y, 0.5));
        });
    });
    spouts
}

impl Spout {
    /// The fall from the top of the hole to the `surface` over the point of the floor under it.
    pub fn cascade(&self, field: &Field, surface: impl Fn(Vec3) -> Vec3) -> Option<Cascade> {
        const SIGHT: f32 = 40.0;
        let foot = surface(field.raycast(self.lip, Vec3::NEG_Y, SIGHT)?.point);
        Some(Cascade {
            foot,
            height: field.raycast(self.lip, Vec3::Y, SIGHT)?.point.y - foot.y,
            radius: self.radius,
        })
    }
}
