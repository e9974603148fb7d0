//! A flight of steps over a wedge of rock, whose slope runs through the inner corner of each.

use glam::{Vec3, vec3};

use super::{
    hewn::corners,
    mason::{FOOTING, Mason},
    solids::{COURSE, PROUD, core},
    stone::{GREY, PALE},
};

const RISER: f32 = 0.19;
/// The field rounds off the crease between a slope and a wall, and a kerb has to hide that.
const KERB_WIDTH: f32 = 0.28;
const KERB_HEIGHT: f32 = 0.4;

pub(super) fn steps(mason: &mut Mason) {
    let size = mason.size;
    let (half, slope) = (size / 2.0, size.y / size.z);
    let ground = |z: f32| (z + half.z) * slope;
    let under = |mason: &Mason, point: Vec3| {
        let point = core(mason, point);
        point.with_y(point.y.min(ground(point.z) - 1.5 * FOOTING))
    };
    let tread = half.x - KERB_WIDTH + 0.03;
    for (number, [front, back]) in mason
        .spans([-half.z, half.z], RISER / slope, 0.0, 0)
        .into_iter()
        .enumerate()
    {
        for [left, right] in mason.spans([-tread, tread], 1.3, 0.25, number) {
            let min = vec3(
                left,
                (ground(back) - COURSE - RISER).max(-0.05),
                front - 0.02,
            );
            let max = vec3(right, ground(back), back + 0.01);
            mason.lay_box(
                under(mason, max.with_x(left.midpoint(right))),
                GREY.lerp(PALE, 0.4),
                min,
                max,
            );
        }
    }
    for [left, right] in [
        [-half.x - 0.06, KERB_WIDTH - half.x],
        [half.x - KERB_WIDTH, half.x + 0.06],
    ] {
        for [near, far] in mason.spans([-half.z, half.z + 0.02], 1.1, 0.15, 0) {
            let level = corners(
                vec3(left, -COURSE - 0.1, near),
                vec3(right, KERB_HEIGHT, far),
            );
            let sloped =
                level.map(|corner| corner.with_y((corner.y + ground(corner.z)).max(-0.05)));
            mason.lay_block(under(mason, sloped[2].midpoint(sloped[7])), GREY, sloped);
        }
    }
    for (number, [low, high]) in mason
        .spans([0.0, size.y - COURSE], COURSE, 0.0, 0)
        .into_iter()
        .enumerate()
    {
        for [near, far] in mason.spans(
            [high / slope - half.z + 0.05, half.z + PROUD],
            1.3,
            0.15,
            number,
        ) {
            let (min, max) = (
                vec3(-half.x - PROUD, low, near),
                vec3(half.x + PROUD, high, far),
            );
            mason.lay_box(under(mason, min.midpoint(max)), PALE, min, max);
        }
    }
}
