//! Sitting with tied wrists.

use glam::{EulerRot, Quat, Vec3, vec3};

use super::floor::{look, seat, wrist};
use crate::{
    crew::{animator::Moment, form::Form, skeleton::CHEST},
    rig::Side,
};

/// The shoulders wrench, the wrists saw against the cord, and the heels scrape.
pub(super) fn pose(now: &Moment, lie: Quat, struggle: f32, form: &mut Form) {
    let rhythm = |times: f32| now.carriage.rhythm(times) * struggle;
    let (wrench, heave) = (0.7 * rhythm(83.0) + 0.3 * rhythm(191.0), rhythm(59.0));
    seat(
        now.ground,
        lie,
        [0.42 + 0.18 * rhythm(97.0), 0.5 - 0.16 * rhythm(71.0)],
        form,
    );
    let slump = 0.5 - 0.4 * struggle + 0.33 * heave + 0.02 * now.carriage.rhythm(20.0);
    for (turn, share) in form.turns[1..=CHEST].iter_mut().zip([0.4, 1.0]) {
        *turn = lie
            * Quat::from_euler(
                EulerRot::YXZ,
                0.5 * wrench * share,
                -slump * share,
                0.2 * wrench,
            );
    }
    let chest = form.spine()[CHEST];
    look(
        now,
        chest.rotation * Quat::from_rotation_x(-0.35),
        0.7 - 0.4 * struggle,
        form,
    );
    form.gape = 0.12 * struggle;

    let lift = 0.3 * struggle + 0.35 * rhythm(131.0);
    let hands = chest.rotation * Quat::from_rotation_x(0.62 + lift);
    let between = chest.translation + hands * vec3(0.05 * rhythm(233.0), -0.13, -0.35);
    for side in Side::BOTH {
        let at = between + hands * side.of(Vec3::X) * 0.036;
        let hand = wrist(side, at, hands, [vec3(0.0, 0.2, -1.0), side.of(Vec3::X)]);
        form.put_hand(
            side,
            hand,
            chest.rotation * side.of(vec3(0.35 + 0.5 * struggle, -1.0, 0.2)),
        );
    }
    form.grips = [0.8 + 0.3 * struggle; 2];
}
