//! A leather work glove and its canvas sleeve, made to fit a grip.

use glam::{Quat, Vec2, Vec3, vec3, vec4};

use crate::{
    Model,
    finish::{brass, canvas, leather, shade},
    grain::{grain, ramp},
    loft::{circle, fractions, lathe, loft},
    sculpt::{Mould, Sculpt, Shape},
};

/// A right hand in some grip.
pub(super) struct Hand {
    pub wrist: Vec3,
    /// Toward the elbow, and away from the palm.
    pub forearm: Vec3,
    pub back: Vec3,
    /// From the index to the little finger: the knuckle, two joints and the tip.
    pub fingers: [[Vec3; 4]; 4],
    pub thumb: [Vec3; 4],
}

impl Hand {
    pub fn model(&self, triangles: usize) -> Model {
        let arm = Quat::from_rotation_arc(Vec3::Y, self.forearm);
        Model::from_iter([
            self.glove(triangles),
            sleeve().placed(arm, self.wrist),
            button().placed(arm, self.wrist),
        ])
    }

    fn glove(&self, triangles: usize) -> Model {
        let mut glove = Sculpt::new((), |p| 0.0006 * grain(p * 75.0) + 0.0003 * grain(p * 170.0));
        let cuff = self.wrist + self.forearm * 0.06;
        glove.add(
            0.01,
            Shape::cord(&[self.wrist.extend(0.027), cuff.extend(0.033)]),
        );
        let middle = self.fingers[1][0].midpoint(self.fingers[2][0]);
        for [knuckle, ..] in self.fingers {
            let heel = self.wrist + (knuckle - middle) * 0.35;
            glove.add(
                0.012,
                Shape::cord(&[heel.extend(0.018), knuckle.extend(0.0125)]),
            );
        }
        let [ball, knuckle, ..] = self.thumb;
        glove.add(
            0.016,
            Shape::cord(&[ball.extend(0.021), knuckle.extend(0.014)]),
        );
        glove.add(
            0.014,
            Shape::cord(&[knuckle.extend(0.009), self.fingers[0][0].extend(0.009)]),
        );
        for digit in self
            .fingers
            .iter()
            .map(|finger| &finger[..])
            .chain([&self.thumb[1..]])
        {
            stitch_digit(&mut glove, digit);
        }
        // A strap round the wrist.
        let strap = Quat::from_rotation_arc(Vec3::Y, self.forearm);
        glove.add(
            0.001,
            Shape::turned_egg(
                self.wrist + self.forearm * 0.008,
                vec3(0.034, 0.013, 0.034),
                strap,
            ),
        );
        // Three raised seams down the back.
        for pair in self.fingers.windows(2) {
            let gap = pair[0][0].midpoint(pair[1][0]);
            let start = (self.wrist + (gap - middle) * 0.5).lerp(gap, 0.3) + self.back * 0.019;
            let seam = [start, gap.lerp(start, 0.15) + self.back * 0.013];
            glove.add(0.002, Shape::cord(&seam.map(|p| p.extend(0.0022))));
        }

        let points = self
            .fingers
            .iter()
            .flatten()
            .chain(&self.thumb)
            .chain([&cuff]);
        let (min, max) = points.fold((cuff, cuff), |(min, max), &p| (min.min(p), max.max(p)));
        let margin = Mould::OVERLAP;
        let mould = Mould {
            min: min - margin,
            max: max + margin,
            cell: 0.0026,
            triangles,
        };
        glove.cast(mould).painted(|p, normal| {
            let near = |joint: &Vec3| ramp(0.022, 0.01, joint.distance(p));
            let rubbed = self
                .fingers
                .iter()
                .flatten()
                .chain(&self.thumb[1..])
                .map(near)
                .fold(0.0, f32::max);
            leather(p, normal).lerp(
                vec4(0.14, 0.11, 0.075, 0.85),
                rubbed * ramp(-0.4, 0.5, grain(p * 130.0)) * 0.7,
            )
        })
    }
}

/// A padded finger, whose leather bunches at each joint.
fn stitch_digit(glove: &mut Sculpt, joints: &[Vec3]) {
    for (i, bone) in joints.windows(2).enumerate() {
        let radius = 0.0122 - 0.0007 * i as f32;
        glove.add(
            0.002,
            Shape::cord(&[bone[0].extend(radius), bone[1].extend(radius - 0.001)]),
        );
        let along = (bone[1] - bone[0]).normalize();
        let turn = Quat::from_rotation_arc(Vec3::Y, along);
        let fold = vec3(radius + 0.0008, 0.004, radius + 0.0008);
        glove.add(
            0.001,
            Shape::turned_egg(bone[0] + along * 0.007, fold, turn),
        );
    }
}

/// Runs up +y from the wrist: a buttoned cuff, then cloth rucked into slanting folds.
fn sleeve() -> Model {
    let cuff = [
        [0.04, 0.026],
        [0.028, 0.034],
        [0.027, 0.039],
        [0.032, 0.041],
        [0.066, 0.043],
        [0.072, 0.042],
        [0.074, 0.038],
    ];
    let cloth =
        fractions(34).map(|t| [0.079 + 0.5 * t * (0.45 + 0.55 * t), 0.044 + 0.02 * t.sqrt()]);
    let fold = |p: Vec3| {
        let creases = grain(vec3(p.x * 14.0, (p.y + 0.45 * p.x) * 34.0, p.z * 14.0)).abs();
        (0.35 - creases) * ramp(0.06, 0.11, p.y)
    };
    let ring = |[y, radius]: [f32; 2]| {
        let point = |on: Vec2| {
            let outward = vec3(on.x, 0.0, on.y);
            let p = outward * radius + Vec3::Y * y;
            p + outward * (0.011 * fold(p) + 0.0015 * grain(p * 45.0))
        };
        circle(26).map(point).collect()
    };
    loft(cuff.into_iter().chain(cloth).map(ring)).painted(|p, normal| {
        let tucked = ramp(0.034, 0.042, p.with_y(0.0).length());
        shade(
            canvas(p, normal),
            (1.0 + 1.1 * fold(p)).max(0.3) * (0.25 + 0.75 * tucked),
        )
    })
}

fn button() -> Model {
    let profile = [
        [0.003, 0.0],
        [0.007, 0.004],
        [0.007, 0.006],
        [0.004, 0.0075],
    ];
    let outward = vec3(-0.6, 0.0, -0.8);
    lathe(&profile, 10).painted(brass).placed(
        Quat::from_rotation_arc(Vec3::Y, outward),
        outward * 0.039 + Vec3::Y * 0.05,
    )
}
