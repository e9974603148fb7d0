//! The plan of a hall: galleries along the joints, with alcoves, rifts and notches in their walls.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    Landmark, SLACK,
    bore::{Bore, Station},
    site::{Claim, Site},
};
use crate::generate::{
    curves::{Disc, project, raised},
    lanes::{Lanes, Places},
    random::Dice,
};

/// How a hall is roofed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Vaulting {
    /// Tapering, with rifts in the roof and notches in the walls.
    Jointed,
    /// Round, with cupolas.
    Domed,
    /// Flat, on walls that stand nearly upright.
    Sheer,
}

impl Vaulting {
    fn gallery(self, from: Station, to: Station, taper: f32) -> Bore {
        match self {
            Self::Jointed => Bore::vault(from, to, taper),
            Self::Domed => Bore::dome(from, to),
            Self::Sheer => Bore::vault(from, to, 0.3 * taper),
        }
    }
}

/// The main gallery of a hall.
#[derive(Clone, Copy)]
pub struct Nave {
    pub axis: Vec2,
    pub half_length: f32,
    pub half_width: f32,
    pub height: f32,
}

impl Nave {
    pub fn new(site: &Site, landmark: Landmark, dice: &mut Dice) -> Self {
        let bulk = dice.between(0.0, 1.0);
        let lofty = landmark.is_lofty();
        let height = dice.between(if lofty { 9.0 } else { 5.5 }, 10.5) + 3.0 * bulk;
        // A narrow hall that was any lower would hold too little air to reverberate.
        let height = (height * site.geology.loft).max(5.0);
        let joint = *dice.pick(&site.joints) * dice.sign();
        Self {
            axis: dice.veer(joint, 0.15),
            half_length: dice.between(3.5, 6.0 + 4.0 * bulk) * site.scale,
            half_width: ((5.4 + 3.2 * bulk) * site.scale).max(2.4),
            height: (height * site.scale.sqrt()).max(3.6),
        }
    }
}

pub struct Room {
    /// The middle of the floor, where the routes through the hall meet.
    pub hub: Vec3,
    /// The floor's rise per metre.
    pub tilt: Vec2,
    pub nave: Nave,
    pub landmark: Landmark,
    /// The large forms, which the automaton reshapes.
    pub body: Vec<Bore>,
    /// Forms too narrow to outlast the automaton, which are cut again after it.
    pub cuts: Vec<Bore>,
    /// How freely the walls may stray from the plan, up to 1.
    pub freedom: f32,
    /// The floor that routes leave free, for the landmark or the lift.
    pub reserved: Disc,
}

impl Room {
    pub fn new(
        site: &Site,
        hub: Vec3,
        tilt: Vec2,
        nave: Nave,
        landmark: Landmark,
        dice: &mut Dice,
    ) -> Self {
        let stage = if landmark.is_overhead() {
            0.0
        } else {
            0.58 * nave.half_width
        };
        let mut room = Self {
            hub,
            tilt,
            nave: Nave {
                height: nave.height.min(site.headroom(hub.y)),
                ..nave
            },
            landmark,
            body: Vec::new(),
            cuts: Vec::new(),
            freedom: site.scale,
            reserved: Disc::new(
                hub.xz() - nave.axis * (nave.half_length + 0.3 * nave.half_width),
                stage,
            ),
        };
        room.open_galleries(site, dice);
        match site.geology.vaulting {
            Vaulting::Jointed => room.cut_walls(site, dice),
            Vaulting::Domed => room.raise_cupolas(site, dice),
            Vaulting::Sheer => {}
        }
        if landmark == Landmark::Aven {
            let height = room.nave.height + 12.0;
            let foot = room.station(site, room.aven(), 3.4 * site.scale.sqrt(), height);
            room.cuts.push(Bore::vault(foot, foot, 0.55));
        }
        room
    }

    pub fn floor(&self, at: Vec2) -> Vec3 {
        raised(at, self.hub.y + self.tilt.dot(at - self.hub.xz()))
    }

    /// The height of [`Self::floor`] at many points.
    #[inline(always)]
    pub fn floors<S: Simd>(&self, places: Places<S>) -> Lanes<S> {
        self.hub.y + places.along(self.hub.xz(), self.tilt)
    }

    pub fn radius(&self) -> f32 {
        self.nave.half_width + 0.6 * self.nave.half_length
    }

    pub fn height(&self) -> f32 {
        self.nave.height
    }

    pub fn bores(&self) -> impl Iterator<Item = &Bore> {
        self.body.iter().chain(&self.cuts)
    }

    pub fn claim(&self) -> Claim {
        let discs = self.bores().flat_map(Bore::discs);
        Claim::new(discs.map(|disc| disc.grown(SLACK * self.freedom)))
    }

    /// Whether a route may run from the hub to `end`.
    pub fn admits(&self, end: Vec2) -> bool {
        let Disc { centre, radius } = self.reserved;
        project(centre, self.hub.xz(), end).1 > radius && end.distance(centre) > 1.6 * radius
    }

    /// How far inside the outline of the body a point is.
    pub fn inset(&self, at: Vec2) -> f32 {
        let insets = self.body.iter().map(|bore| bore.section(at).inset());
        insets.fold(f32::MIN, f32::max)
    }

    /// [`Self::inset`] for many points.
    #[inline(always)]
    pub fn insets<S: Simd>(&self, places: Places<S>) -> Lanes<S> {
        let mut most = Lanes::splat(places.z.simd, f32::MIN);
        for bore in &self.body {
            most = most.max(bore.sections(places).inset());
        }
        most
    }

    /// Where a line from the hub meets the wall.
    pub fn wall(&self, heading: Vec2) -> Vec3 {
        let mut at = self.hub.xz();
        while self.inset(at) > 0.1 {
            at += heading * self.inset(at);
        }
        self.floor(at)
    }

    fn station(&self, site: &Site, at: Vec2, half_width: f32, height: f32) -> Station {
        let floor = self.floor(at);
        Station::new(floor, half_width, height.min(site.headroom(floor.y)))
    }

    /// A point of the nave's axis, from -1 at one end to 1 at the other.
    fn along(&self, share: f32) -> Vec2 {
        self.hub.xz() + self.nave.axis * self.nave.half_length * share
    }

    fn open_galleries(&mut self, site: &Site, dice: &mut Dice) {
        let Nave {
            axis,
            half_width,
            height,
            ..
        } = self.nave;
        let vaulting = site.geology.vaulting;
        let head = self.station(site, self.along(-1.0), half_width, height);
        let (narrower, lower) = (dice.between(0.65, 0.95), dice.between(0.65, 1.0));
        let tail = self.station(site, self.along(1.0), half_width * narrower, height * lower);
        self.body
            .push(vaulting.gallery(head, tail, dice.between(0.25, 0.65)));

        let crossing = self.along(dice.spread(1.0));
        let across = dice.veer(axis.perp(), 0.45) * half_width;
        let [from, to] = [dice.between(0.9, 1.55), -dice.between(0.2, 1.0)].map(|reach| {
            let width = half_width * dice.between(0.4, 0.6);
            let height = (height * dice.between(0.45, 0.8)).max(3.0);
            self.station(site, crossing + across * reach, width, height)
        });
        self.body
            .push(vaulting.gallery(from, to, dice.between(0.1, 0.5)));

        let nave = self.body[0];
        for _ in 0..dice.count(3..6) {
            let (root, heading) = (self.along(dice.spread(1.0)), dice.heading());
            let wall = nave.section(root).inset();
            let width = dice.between(2.0, 3.4) * site.scale;
            let reach = wall + dice.between(0.0, 3.5) * site.scale;
            let height = dice.between(2.6, 4.2);
            let mouth = self.station(site, root + heading * wall * 0.6, width * 1.3, height * 1.4);
            let back = self.station(site, root + heading * reach, width * 0.8, height);
            self.body.push(vaulting.gallery(mouth, back, 0.3));
        }
    }

    fn cut_walls(&mut self, site: &Site, dice: &mut Dice) {
        let height = self.nave.height;
        // Rifts run along a joint through the roof, and close to a crack in the wall.
        for _ in 0..dice.count(1..3) {
            let joint = *dice.pick(&site.joints) * dice.sign();
            let heading = dice.veer(joint, 0.25);
            let end = self.wall(heading).xz() + heading * 2.5 * site.scale;
            let start = self.wall(-heading).xz().lerp(self.hub.xz(), 0.3);
            let top = height + dice.between(1.5, 4.0) * site.scale;
            let from = self.station(site, start, 1.9 * site.scale, top);
            let to = self.station(site, end, 1.1 * site.scale, top * 0.85);
            self.cuts.push(Bore::vault(from, to, 0.55));
        }
        // Notches mark old water levels: at the floor they undercut a wall, and higher up they
        // leave a shelf.
        for notch in 0..dice.count(3..6) {
            let heading = dice.heading();
            let level = match notch % 2 {
                0 => -0.3,
                _ => dice.between(0.25, 0.5) * height,
            };
            let [from, to] = [heading, dice.veer(heading, 1.1)].map(|heading| {
                let at = self.wall(heading).xz() - heading * 1.2 * site.scale;
                let half_width = dice.between(2.6, 3.8) * site.scale;
                Station::new(
                    self.floor(at) + Vec3::Y * level,
                    half_width,
                    dice.between(1.5, 2.1),
                )
            });
            self.cuts.push(Bore::lens(from, to));
        }
    }

    fn raise_cupolas(&mut self, site: &Site, dice: &mut Dice) {
        for _ in 0..dice.count(3..6) {
            let at = self.along(dice.spread(1.0)) + dice.scatter(0.55 * self.nave.half_width);
            let half_width = dice.between(2.2, 3.4) * site.scale;
            let height = self.nave.height * dice.between(0.95, 1.25);
            let foot = self.station(site, at, half_width, height);
            self.cuts.push(Bore::dome(foot, foot));
        }
    }

    /// Where the roof opens, if the landmark is an aven.
    pub fn aven(&self) -> Vec2 {
        self.along(1.0)
    }
}
