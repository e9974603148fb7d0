//! The view from over the player's shoulder. It snaps in ahead of rock, and eases out again.

use bevy::prelude::*;

use super::{Eye, head::Head};
use crate::sim::Terrain;

/// Where the eye goes, as the head has it.
const OVER: Vec3 = vec3(0.6, 0.2, 2.0);
/// Several times the depth of the near plane.
const CLEARANCE: f32 = 0.14;
/// From nearer than this, the helmet would fill the view.
const OUTSIDE_THE_HEAD: f32 = 0.6;

#[derive(Resource, Default)]
pub(in crate::client) struct Shoulder {
    pub is_wanted: bool,
    /// From the head to the [`Eye`], as the head has it.
    pub(super) offset: Vec3,
}

impl Shoulder {
    /// Whether the player's own body is drawn.
    pub fn is_out(&self) -> bool {
        self.offset.length() > OUTSIDE_THE_HEAD
    }

    pub fn head(&self, eye: &Transform) -> Transform {
        eye.with_translation(*eye * -self.offset)
    }
}

/// Follows whatever puts the eye in the head.
pub(super) fn draw_back(
    time: Res<Time<Real>>,
    terrain: Res<Terrain>,
    _: Single<(), With<Head>>,
    mut shoulder: ResMut<Shoulder>,
    mut eye: Single<&mut Transform, With<Eye>>,
) {
    let mut share = shoulder.offset.length() / OVER.length();
    share.smooth_nudge(&f32::from(shoulder.is_wanted), 7.0, time.delta_secs());
    if share < 1e-3 {
        shoulder.offset = Vec3::ZERO;
        return;
    }
    let head = eye.translation;
    let (back, full) = (eye.rotation * OVER).normalize_and_length();
    let doors = terrain
        .doors
        .iter()
        .filter_map(|door| door.cast(head, back, full));
    let room = doors
        .map(|metres| (metres - CLEARANCE).max(0.0) / full)
        .fold(terrain.field.sweep(head, **eye * OVER, CLEARANCE), f32::min);
    shoulder.offset = OVER * share.min(room);
    eye.translation = **eye * shoulder.offset;
}
