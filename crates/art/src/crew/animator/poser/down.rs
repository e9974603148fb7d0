//! Lying hurt, curled on the left side and propped on that elbow.

use glam::{EulerRot, Quat, Vec3, vec3};

use super::floor::{ankle, look, wrist};
use crate::{
    crew::{animator::Moment, form::Form},
    grain::ramp,
    rig::{Side, motion::align},
};

/// The head hangs and the right hand holds the ribs, until both are lifted in a plea.
pub(super) fn pose(now: &Moment, lie: Quat, form: &mut Form) {
    let floor = |at: Vec3| now.ground.above(lie, at);
    let (pant, plea) = (
        now.carriage.rhythm(36.0),
        ramp(0.1, 0.8, now.carriage.rhythm(12.0)),
    );
    form.pelvis = floor(vec3(0.25, 0.18, 0.12));
    let slope = (floor(vec3(-0.25, 0.18, 0.0)).y - form.pelvis.y) / 0.5;
    for (turn, rise) in form
        .turns
        .iter_mut()
        .zip([0.3, 0.6, 0.85 + 0.07 * pant + 0.2 * plea])
    {
        let (up, front) = (
            vec3(-1.0, rise + slope, -0.7 * rise),
            vec3(0.0, 0.4 * plea - 0.6, -1.0),
        );
        *turn = lie * align([Vec3::Y, Vec3::NEG_Z], [up, front]);
    }
    let hung = lie * Quat::from_euler(EulerRot::YXZ, 0.0, -0.85, 0.6);
    look(now, hung, 0.3 + 0.6 * plea, form);
    form.gape = 0.08 + 0.04 * pant;

    let flat = [vec3(0.5, 0.0, -1.0), Vec3::Y];
    let propped = wrist(Side::Left, floor(vec3(-0.16, 0.05, -0.34)), lie, flat);
    form.put_hand(Side::Left, propped, lie * vec3(-0.5, -1.0, 0.6));
    let ribs = form.pelvis + lie * vec3(-0.05, 0.05, -0.23);
    let clutching = wrist(Side::Right, ribs, lie, [vec3(-0.3, -1.0, 0.3), Vec3::NEG_Z]);
    let raised = form.shoulder(Side::Right) + lie * vec3(0.05, 0.12 + 0.015 * pant, -0.48);
    let reaching = wrist(Side::Right, raised, lie, [vec3(0.0, 0.6, -1.0), Vec3::Y]);
    form.put_hand(
        Side::Right,
        clutching.mix(reaching, plea),
        lie * vec3(1.0, 0.2, 0.0),
    );
    form.grips = [-0.6 * plea, -0.1];

    for (side, at) in Side::BOTH
        .into_iter()
        .zip([vec3(0.75, 0.1, -0.08), vec3(1.0, 0.07, 0.2)])
    {
        let foot = ankle(
            side,
            floor(at),
            lie,
            [vec3(0.7, 0.0, -1.0), vec3(-1.0, 0.3, -0.3)],
        );
        form.put_foot(side, foot, lie * vec3(0.0, 0.05, -1.0));
    }
}
