//! The lift's shaft, and the hall at its foot.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    bore::{Bore, Station},
    landmark::Landmark,
    room::{Nave, Room},
    site::Site,
};
use crate::generate::{
    curves::{Disc, raised},
    random::Dice,
};

#[derive(Clone, Copy)]
pub struct Lift {
    pub floor: Vec3,
    /// The height of the cage's floor at the top of the shaft.
    pub top: f32,
    pub facing: Vec2,
}

impl Lift {
    /// The radius of the floor that is kept clear.
    pub const APRON: f32 = 4.4;
    /// The radius of the floor that is dead level.
    pub const FLAT: f32 = Self::APRON + 0.4;
    /// The radius of the shaft that is kept clear.
    pub const SHAFT: f32 = 2.45;
    /// The height that is kept clear above `top`.
    pub const OVERHEAD: f32 = 4.4;

    /// How near its middle a route through the hall may pass.
    const BERTH: f32 = 2.95;

    /// A lift near one side of the site and facing away from it, at the back of its hall.
    pub fn with_hall(site: &Site, landmark: Landmark, dice: &mut Dice) -> (Self, Room) {
        let facing = *dice.pick(&[Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y]);
        let top = site.headroom(0.0) + 1.0 - Self::OVERHEAD;
        let level = top - (0.56 * top).min(15.0);
        let nave = Nave {
            axis: facing,
            half_length: (dice.between(4.5, 6.5) * site.scale).max(3.0),
            half_width: (dice.between(7.0, 8.2) * site.scale).max(3.6),
            height: dice.between(7.0, 9.0) * site.scale.sqrt() * site.geology.loft,
        };
        let half = site.extent.xz() / 2.0;
        let leeway =
            (half - (nave.half_width + nave.half_length) - 9.0 * site.scale - 0.5).max(Vec2::ZERO);
        let at = half + (facing.perp() * dice.spread(0.7) - facing) * leeway;
        let hub = raised(at, level);
        let mut room = Room::new(site, hub, Vec2::ZERO, nave, landmark, dice);

        let floor = hub - raised(facing, 0.0) * nave.half_length;
        let apron = Station::new(floor, Self::APRON + 0.2, 4.0);
        let shaft = Station::new(
            floor,
            Self::SHAFT + 0.6 * site.scale,
            top + Self::OVERHEAD - level,
        );
        room.reserved = Disc::new(floor.xz(), Self::BERTH);
        room.body.push(Bore::vault(apron, apron, 0.1));
        room.cuts.push(Bore::vault(shaft, shaft, 0.0));
        (Self { floor, top, facing }, room)
    }

    /// The distance in plan from the lift's middle.
    pub fn distance(&self, at: Vec2) -> f32 {
        self.floor.xz().distance(at)
    }
}
