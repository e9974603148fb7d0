//! Grass, which stands wherever the land's own colour is that of turf.

use glam::{Quat, Vec3};
use underhush_cave::{CELL, Material, mesh::ChunkMesh};

use crate::{
    Model,
    grain::{Dice, grain, ramp},
};

const BLADES: usize = 7;
/// The least upward part of the normal of ground that it grows on.
const STEEPEST: f32 = 0.8;

/// The tufts on a mesh of the land. Unlike other models its blades are open sheets, with two sides.
///
/// A tuft depends only on where it stands, so digging beside it leaves it as it was.
pub fn turf(ground: &ChunkMesh) -> Model {
    let mut turf = Model::default();
    let surface = ground.mesh.positions.iter().zip(&ground.mesh.normals);
    for ((&at, &normal), (&[red, green, blue, cut], &material)) in
        surface.zip(ground.colors.iter().zip(&ground.materials))
    {
        let (at, normal) = (Vec3::from(at), Vec3::from(normal));
        let is_green = green > 0.9 * red && blue < 0.55 * green;
        if material != Material::Clay || !is_green || cut > 0.0 || normal.y < STEEPEST {
            continue;
        }
        let [x, y, z] = (at / CELL).round().as_ivec3().as_uvec3().to_array();
        let mut dice = Dice::new(x.wrapping_mul(73_856_093) ^ y ^ z.wrapping_mul(83_492_791));
        let lushness = ramp(-0.5, 0.6, grain(at * 0.22));
        if dice.between(0.0, 1.0) < 0.25 + 0.7 * lushness {
            let colour = Vec3::new(red, green, blue);
            for _ in 0..BLADES {
                blade(
                    &mut turf,
                    at,
                    normal,
                    colour,
                    0.14 + 0.3 * lushness,
                    &mut dice,
                );
            }
        }
    }
    turf
}

/// It is lit as the ground under it is, so that a sward has no dark side.
fn blade(turf: &mut Model, at: Vec3, normal: Vec3, colour: Vec3, tallest: f32, dice: &mut Dice) {
    let out = Quat::from_rotation_y(dice.angle()) * Vec3::X;
    let root = at + (out * dice.between(0.0, 0.3)).reject_from_normalized(normal) - Vec3::Y * 0.02;
    let height = tallest * dice.between(0.45, 1.0);
    let across = Quat::from_rotation_y(dice.angle()) * Vec3::X * 0.011;
    let tip = root + (Vec3::Y + out * dice.between(0.1, 0.7)) * height;
    let straw = colour.lerp(Vec3::new(0.3, 0.27, 0.12), dice.between(0.0, 0.8));

    let first = turf.positions.len() as u32;
    for (point, colour) in [
        (root + across, colour * 0.5),
        (root - across, colour * 0.5),
        (tip, straw * 1.2),
    ] {
        turf.positions.push(point.into());
        turf.normals.push((normal + out * 0.5).normalize().into());
        turf.colors.push(colour.extend(1.0).into());
    }
    turf.indices.extend([0, 1, 2, 0, 2, 1].map(|i| first + i));
}
