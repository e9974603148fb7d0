//! Cracks in the floor, and the grass and moss that follow them.

use glam::{Quat, Vec2, Vec3, Vec4, vec3, vec4};

use super::mason::{Mason, below};
use crate::{
    Model,
    finish::shade,
    grain::{Dice, ramp},
    loft::{circle, loft},
};

/// Where a flag is missing the rock lies a little lower, so things are rooted this deep.
const ROOT: f32 = 0.04;
const SOIL: Vec4 = vec4(0.014, 0.012, 0.008, 1.0);
const BLADES: usize = 9;

/// A ragged seam of black soil, which stands just over the paving.
pub(super) fn crack(mason: &mut Mason, spline: &[Vec3]) {
    let to_own = mason.to_cave.inverse();
    let points: Vec<_> = spline
        .iter()
        .map(|&point| to_own.transform_point3(point))
        .collect();
    let mut width = 0.002;
    for (index, &[from, to]) in points.array_windows().enumerate() {
        let dice = &mut mason.dice;
        let across = (to - from).cross(Vec3::Y).normalize();
        let next = if index + 2 == points.len() {
            0.002
        } else {
            dice.size(0.007, 0.03)
        };
        let kink = from.midpoint(to) + across * dice.spread(0.04);
        let section = |(at, half): (Vec3, f32)| {
            let top = at + Vec3::Y * 0.02;
            vec![
                top + across * half,
                top - across * half,
                at - Vec3::Y * ROOT,
            ]
        };
        let seam = loft(
            [
                (from, width),
                (kink, dice.size(0.007, 0.03)),
                (to + (to - from) * 0.03, next),
            ]
            .map(section),
        );
        mason.put(below(kink), seam.painted(|_, _| SOIL));
        width = next;
    }
}

pub(super) fn grass(mason: &mut Mason) {
    let (size, dice) = (mason.size, &mut mason.dice);
    let tuft = (0..BLADES).map(|_| blade(dice, size)).collect();
    mason.put(below(Vec3::ZERO), tuft);
}

/// Two thin pyramids, base to base, bent where they meet.
fn blade(dice: &mut Dice, size: Vec3) -> Model {
    let out = Quat::from_rotation_y(dice.angle()) * Vec3::X;
    let (height, lean) = (
        size.y * dice.between(0.55, 1.0),
        size.x / 2.0 * dice.between(0.2, 1.0),
    );
    let root = out * dice.between(0.0, 0.07) + out.cross(Vec3::Y) * dice.spread(0.07);
    let (knee, across) = (
        root + out * lean * 0.25 + Vec3::Y * height * 0.55,
        Vec3::Y.cross(out) * (0.006 + height * 0.014),
    );
    let points = [
        root - Vec3::Y * ROOT,
        knee + across,
        knee + out * 0.005,
        knee - across,
        root + out * lean + Vec3::Y * height,
    ];
    let triangles = [
        [0, 1, 2],
        [0, 2, 3],
        [0, 3, 1],
        [4, 2, 1],
        [4, 3, 2],
        [4, 1, 3],
    ];
    let leaf =
        vec4(0.1, 0.19, 0.05, 0.6).lerp(vec4(0.3, 0.3, 0.12, 0.8), dice.between(0.0, 1.0).powi(2));
    Model::shaded(&points, &triangles)
        .faceted()
        .painted(|p, _| shade(leaf, 0.3 + 1.2 * ramp(0.0, height, p.y)))
}

/// A white, low, ragged dome with these radii and this height.
pub(super) fn cushion(dice: &mut Dice, size: Vec3) -> Model {
    const SIDES: u32 = 7;
    let turn = Vec2::from_angle(dice.angle());
    let outline = circle(SIDES as usize).map(|on| on.rotate(turn) * dice.between(0.65, 1.0));
    let mut points: Vec<_> = outline
        .map(|on| vec3(on.x * size.x, -ROOT / 2.0, on.y * size.z))
        .collect();
    points.push(Vec3::Y * size.y);
    let top: Vec<_> = (0..SIDES).map(|i| [SIDES, (i + 1) % SIDES, i]).collect();
    let underside: Vec<_> = (2..SIDES).map(|i| [0, i - 1, i]).collect();
    let mut dome = Model::shaded(&points, &top);
    dome.append(Model::shaded(&points[..SIDES as usize], &underside));
    dome
}

/// It is drawn as masonry, whose grain passes for its nap.
pub(super) fn moss(mason: &mut Mason) {
    let size = mason.size;
    for _ in 0..4 {
        let dice = &mut mason.dice;
        let (at, share) = (
            dice.direction().with_y(0.0) * size.x * 0.5,
            dice.between(0.25, 0.6),
        );
        let green =
            vec4(0.05, 0.08, 0.03, 1.0).lerp(vec4(0.12, 0.145, 0.055, 1.0), dice.between(0.0, 1.0));
        let clump = cushion(dice, (size * share).with_y(size.y * (0.45 + share)));
        mason.lay(
            &[below(Vec3::ZERO)],
            green,
            clump.placed(Quat::IDENTITY, at),
        );
    }
}
