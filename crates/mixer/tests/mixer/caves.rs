//! Caves of known shape, and what is heard in them.

use glam::{Vec3, vec3};
use underhush_cave::{CELL, Grid};
use underhush_mixer::listen::{Listened, Scene, listen};

/// Metres a second.
pub const SOUND: f32 = 337.0;

/// A box of air, from its low corner to its high one.
pub type Chamber = [[f32; 3]; 2];

/// Rock with `chambers` cut from it. Those that overlap are joined.
pub fn carve(chambers: &[Chamber]) -> Grid<f32> {
    let far = chambers.iter().map(|[_, high]| Vec3::from(*high));
    let size = (far.fold(Vec3::ZERO, Vec3::max) / CELL + 3.0).as_uvec3();
    Grid::from_fn(size, |sample| {
        let at = sample.as_vec3() * CELL;
        let outside = |&[low, high]: &Chamber| (Vec3::from(low) - at).max(at - Vec3::from(high));
        let depths = chambers.iter().map(|one| outside(one).max_element());
        (0.5 + depths.fold(f32::MAX, f32::min) / (2.0 * CELL)).clamp(0.0, 1.0)
    })
}

/// A level passage, 3 m wide and high, whose middle runs through `corners` (x and z) at y = 3.
pub fn passage(corners: &[[f32; 2]]) -> Vec<Chamber> {
    let legs = corners.windows(2).map(|leg| {
        let [a, b] = [leg[0], leg[1]].map(|[x, z]| vec3(x, 3.0, z));
        [(a.min(b) - 1.5).into(), (a.max(b) + 1.5).into()]
    });
    legs.collect()
}

/// Two rooms with `thickness` metres of rock between them, from x = 10 on.
pub fn neighbours(thickness: f32) -> [Chamber; 2] {
    let beyond = 10.0 + thickness;
    [
        [[2.0, 2.0, 2.0], [10.0, 6.0, 10.0]],
        [[beyond, 2.0, 2.0], [20.0, 6.0, 10.0]],
    ]
}

/// A listener in limestone who faces -z, with +x on the right.
pub fn scene(source: Vec3, listener: Vec3) -> Scene {
    Scene {
        source,
        listener,
        facing: Vec3::NEG_Z,
        cell: CELL,
        absorption: None,
        scattering: None,
    }
}

#[track_caller]
pub fn click_in(rock: &Grid<f32>, scene: &Scene) -> Listened {
    listen(rock, scene, None).expect("the scene is a sound one")
}
