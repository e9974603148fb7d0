//! The one form in each hall that makes it memorable.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Mason;
use crate::{
    Material::Flowstone,
    generate::{
        curves::raised,
        forms::{Form, Shape},
        plan::{Landmark, Room},
    },
};

const FIFTH_OF_A_TURN: Vec2 = Vec2::new(0.309_017, 0.951_056_5);

impl Mason<'_> {
    /// Adds a hall's landmark, and returns its middle.
    pub(super) fn landmark(&mut self, room: &Room) -> Vec3 {
        let (foot, space) = self.stage(room);
        let (roof, radius) = (self.volume.roof(foot), space.clamp(1.2, 3.0));
        let spire = |girths, foot, radius, height| {
            Form::new(Shape::Spire(girths), Flowstone, foot, radius, height)
        };
        let bedrock = self.geology.bedrock;
        let broad = (space + 0.8).clamp(1.5, 6.0);
        let form = match room.landmark {
            Landmark::Column => spire([1.0, 0.42, 0.85], foot, radius, roof + 1.0),
            Landmark::Stalagmite => {
                let tip = foot + Vec3::Y * (0.74 * roof + 1.0);
                self.forms
                    .push(spire([0.2, 0.5, 1.0], tip, 0.6 * radius, 0.26 * roof));
                spire([1.0, 0.46, 0.16], foot, 0.85 * radius, 0.6 * roof)
            }
            Landmark::Terraces => {
                let radius = (space + 0.8).clamp(1.0, 6.5);
                self.forms
                    .push(spire([1.0, 0.5, 0.9], foot, 0.28 * radius, roof + 1.0));
                Form::new(Shape::Terraces, Flowstone, foot, radius, 0.33 * radius)
            }
            Landmark::Breakdown => {
                let radius = (space + 0.5).clamp(1.0, 6.0);
                let height = (0.55 * radius).min(0.4 * roof);
                let slope = |at: Vec2| height * (1.0 - at.distance(foot.xz()) / radius).max(0.0);
                self.rockfall(foot.xz(), radius, (0.9 * radius * radius) as usize, slope);
                Form::new(Shape::Heap, bedrock, foot, radius, height)
            }
            Landmark::Mudslide => Form::new(Shape::Mudslide, bedrock, foot, broad, roof + 1.0),
            Landmark::Hourglass => Form::new(Shape::Hourglass, bedrock, foot, radius, roof + 1.0),
            Landmark::Causeway => {
                let height = (0.5 * broad).min(0.4 * roof);
                Form::new(Shape::Columns(1), bedrock, foot, broad, height)
            }
            Landmark::Organ => Form::new(Shape::Columns(2), bedrock, foot, broad, roof + 3.0),
            Landmark::Hoodoos => return self.hoodoos(foot, broad),
            Landmark::Cluster => return self.cluster(foot, roof),
            Landmark::Beams => return self.beams(room),
            Landmark::Bridge => return self.bridge(room),
            Landmark::Aven => {
                let floor = self.volume.floor(room.aven());
                self.rockfall(floor.xz(), 3.5, 8, |_| 0.0);
                if self.geology.trim.drips > 0.0 {
                    self.drips.push(floor + Vec3::Y * 1.5);
                }
                return floor + Vec3::Y * room.height();
            }
        };
        if form.material == Flowstone {
            self.drips.push(foot + Vec3::Y * 0.6 * roof);
        }
        let middle = form.middle();
        self.forms.push(form);
        middle
    }

    /// The tallest stands at `foot`, and the rest in a ring within `radius`.
    fn hoodoos(&mut self, foot: Vec3, radius: f32) -> Vec3 {
        let height = self.hoodoo(foot, 0.75);
        let mut heading = self.dice.heading();
        for _ in 0..5 {
            heading = self.dice.veer(FIFTH_OF_A_TURN.rotate(heading), 0.2);
            let at = foot.xz() + heading * radius.clamp(3.0, 4.0) * self.dice.between(0.9, 1.15);
            if self.volume.aside(at) > 0.9 {
                let share = self.dice.between(0.35, 0.65);
                self.hoodoo(self.volume.floor(at), share);
            }
        }
        foot + Vec3::Y * height / 2.0
    }

    fn cluster(&mut self, foot: Vec3, roof: f32) -> Vec3 {
        let mut heading = self.dice.heading();
        let upright = raised(0.15 * heading, 1.0).normalize();
        self.point(foot, upright, 0.85 * roof, 1.1);
        for _ in 0..8 {
            heading = self.dice.veer(FIFTH_OF_A_TURN.rotate(heading), 0.5);
            let aim = raised(heading, self.dice.between(0.6, 1.5)).normalize();
            let length = self.dice.between(0.5, 0.8) * roof;
            let girth = self.dice.between(0.6, 0.85);
            self.point(foot + raised(0.6 * heading, 0.0), aim, length, girth);
        }
        foot + Vec3::Y * 0.35 * roof
    }

    fn beams(&mut self, room: &Room) -> Vec3 {
        const TRIES: usize = 60;
        let (middle, before) = (room.hub + Vec3::Y * 0.55 * room.height(), self.forms.len());
        let along = raised(room.nave.axis, 0.0) * room.nave.half_length;
        let mut crossing = None;
        for _ in 0..TRIES {
            let through =
                middle - along * self.dice.between(-0.3, 1.0) + 2.4 * self.dice.direction();
            let heading = self.dice.veer(room.nave.axis.perp(), 0.8) * self.dice.sign();
            let aim = raised(heading, self.dice.between(0.3, 0.9)).normalize();
            let girth = self.dice.between(0.75, 1.15);
            if self.forms.len() < before + 4 && self.beam(through, aim, girth) {
                crossing.get_or_insert(through);
            }
        }
        crossing.unwrap_or(middle)
    }

    /// Spans the nave from wall to wall.
    fn bridge(&mut self, room: &Room) -> Vec3 {
        let across = self.dice.veer(room.nave.axis.perp(), 0.3);
        let deck = (0.58 * room.height()).max(4.2);
        let middle = room.hub - raised(room.nave.axis, 0.0) * 0.5 * room.nave.half_length;
        let crown = middle + Vec3::Y * (deck - 0.6);
        let [from, to] = [across, -across].map(|side| self.volume.wall(crown, raised(side, 0.0)));
        let (foot, reach) = (
            from.midpoint(to).with_y(middle.y),
            from.distance(to) / 2.0 + 1.5,
        );
        self.forms.push(Form::new(
            Shape::Bridge(across),
            self.geology.bedrock,
            foot,
            reach,
            deck,
        ));
        foot.with_y(crown.y)
    }

    /// The point of a hall's floor with the most space around it, and that space in metres.
    fn stage(&mut self, room: &Room) -> (Vec3, f32) {
        let spots = (0..300).map(|_| room.hub.xz() + self.dice.scatter(1.3 * room.radius()));
        let spots: Vec<_> = spots
            .filter(|&at| room.inset(at) > 0.0)
            .chain([room.hub.xz()])
            .collect();
        let measure = |at: Vec2| {
            let floor = self.volume.floor(at);
            let open = self
                .volume
                .air(floor + Vec3::Y * (0.4 * room.height()).max(2.0));
            (
                floor,
                self.volume
                    .aside(at)
                    .min(2.2 * open)
                    .min(room.inset(at) + 1.5),
            )
        };
        let best = spots
            .into_iter()
            .map(measure)
            .max_by(|a, b| a.1.total_cmp(&b.1));
        best.expect("the hub is always among the spots")
    }
}
