//! The rock that is set aside for the ruin, and the hall before its gate.

use std::ops::Range;

use glam::{IVec3, UVec3, Vec2, Vec3, Vec3Swizzles};
use underhush_ruins::{self as ruins, Bounds, Side, TILE, WALL};

use super::{
    Lift,
    bore::{Bore, Station},
    landmark::Landmark,
    room::{Nave, Room},
    site::{Claim, LOWEST, Site},
};
use crate::{
    CELL,
    generate::{
        Recipe,
        curves::{Disc, raised},
        random::Dice,
    },
    points,
};

/// The ruin's tiles, storeys and tiles.
const CELLS: IVec3 = IVec3::new(15, 3, 15);
/// The storey that the cave breaks in at, so that stairs lead both up and down from it.
const GATE_STOREY: i32 = 1;
/// A shorter walk would pass too little of the ruin, and few layouts have a longer one.
const TO_SHRINE: Range<f32> = 35.0..62.0;

pub struct Gate {
    pub site: ruins::Site,
    /// The outer faces of the ruin's walls, lowest floor and highest roof.
    pub walls: Bounds,
    pub claim: Claim,
    /// The middle of the gate's sill, on the outer face of the wall.
    pub sill: Vec3,
    pub inward: Vec2,
    /// The hall that it opens from.
    pub hall: usize,
    /// How many metres from it the shrine should be.
    pub to_shrine: Range<f32>,
}

impl Gate {
    /// The height and half-width of the wall that the cave bares.
    pub const BARED: (f32, f32) = (4.5, 3.5);

    /// Whether a field of this size has a ruin.
    pub fn belongs_in(size: UVec3) -> bool {
        size.cmpge(Recipe::DEFAULT_SIZE).all()
    }

    /// A level hall about `hub`, and a porch from it to a ruin that lies roughly toward `heading`.
    pub fn with_hall(
        site: &Site,
        hall: usize,
        hub: Vec3,
        heading: Vec2,
        nave: Nave,
        landmark: Landmark,
        dice: &mut Dice,
    ) -> (Self, Room) {
        /// Rock between the rest of the hall and the ruin's wall.
        const COVER: f32 = 1.0;
        let heading = dice.veer(heading, 1.0);
        let ahead = |side: &Side| side.step().xz().as_vec2().dot(heading);
        let entry = Side::ALL
            .into_iter()
            .max_by(|a, b| ahead(a).total_cmp(&ahead(b)));
        let entry = entry.expect("there are four sides");
        let inward = entry.step().xz().as_vec2();

        // The ruin's faces are sharp only if they lie on the field's samples.
        let hub = (hub / CELL).round() * CELL;
        let axis = inward.perp() * dice.sign();
        let mut room = Room::new(site, hub, Vec2::ZERO, Nave { axis, ..nave }, landmark, dice);
        let reach = |disc: &Disc| (disc.centre - hub.xz()).dot(inward) + disc.radius;
        let reach = room.claim().discs.iter().map(reach).fold(0.0, f32::max);
        let sill = hub + raised(inward, 0.0) * ((reach + COVER) / CELL).ceil() * CELL;
        let (height, half_width) = Self::BARED;
        let mouth = Station::new(hub, half_width + 1.0, nave.height.min(height + 3.0));
        let end = Station::new(sill, half_width, height);
        room.body.push(Bore::vault(mouth, end, 0.1));

        let site = site_behind(sill, entry, dice);
        let walls = walls(&site);
        let gate = Self {
            site,
            walls,
            claim: claim(walls),
            sill,
            inward,
            hall,
            to_shrine: TO_SHRINE,
        };
        (gate, room)
    }

    /// The point of the floor that is `metres` before the gate.
    pub fn before(&self, metres: f32) -> Vec3 {
        self.sill - raised(self.inward, 0.0) * metres
    }

    /// Whether it lies well below the first lift, which also leaves room for the second one's
    /// shaft, and yet has rock under its lowest storey.
    pub fn lies_deep(&self, lift: &Lift) -> bool {
        const LEAST_DROP: f32 = 10.0;
        lift.floor.y - self.sill.y >= LEAST_DROP && self.site.origin.y >= LOWEST
    }

    /// Asks for a walk to the shrine within `walks` too, unless that leaves too little choice.
    pub fn narrow(&mut self, walks: Range<f32>) -> Option<()> {
        /// A narrower range would take too many layouts to meet.
        const LEAST_CHOICE: f32 = 15.0;
        let Range { start, end } = self.to_shrine;
        self.to_shrine = start.max(walks.start)..end.min(walks.end);
        (self.to_shrine.end - self.to_shrine.start > LEAST_CHOICE).then_some(())
    }
}

fn walls(site: &ruins::Site) -> Bounds {
    let air = site.hollow(IVec3::ZERO, site.cells - 1);
    Bounds {
        min: air.min - WALL,
        max: air.max + WALL,
    }
}

fn claim(Bounds { min, max }: Bounds) -> Claim {
    const ACROSS: i32 = 9;
    let spacing = (max - min).xz() / ACROSS as f32;
    let places = points(IVec3::ZERO, IVec3::new(ACROSS - 1, 0, ACROSS - 1));
    let centres = places.map(|place| min.xz() + (place.xz().as_vec2() + 0.5) * spacing);
    Claim::new(centres.map(|centre| Disc::new(centre, spacing.length() / 2.0)))
}

/// A site that is entered at `sill`, going toward `entry`, anywhere along its rim but the corners.
fn site_behind(sill: Vec3, entry: Side, dice: &mut Dice) -> ruins::Site {
    const CORNER: usize = 3;
    let (step, along) = (entry.step(), entry.turned(1).step().abs());
    let place = dice.count(CORNER..CELLS.dot(along) as usize - CORNER) as i32;
    let cell = (-step).max(IVec3::ZERO) * (CELLS - 1) + along * place + IVec3::Y * GATE_STOREY;
    let unmoved = ruins::Site {
        origin: Vec3::ZERO,
        cells: CELLS,
        gate: (cell, entry.opposite()),
    };
    ruins::Site {
        origin: sill + step.as_vec3() * (WALL + TILE) / 2.0 - unmoved.floor(cell),
        ..unmoved
    }
}
