//! The colours that tell one miner from another.

use glam::{Vec3, Vec4, vec3};

use super::skeleton::{BLANKET, HELMET, SCARF};
use crate::{
    grain::{mottle, ramp},
    rig::Figure,
};

/// How many players a crew can hold.
pub const SEATS: usize = 8;

/// Ochre, red, blue, green, ivory, violet, orange and turquoise.
const COLOURS: [[f32; 3]; SEATS] = [
    [0.62, 0.47, 0.04],
    [0.42, 0.03, 0.03],
    [0.05, 0.14, 0.55],
    [0.09, 0.3, 0.05],
    [0.68, 0.67, 0.62],
    [0.28, 0.08, 0.4],
    [0.68, 0.19, 0.03],
    [0.05, 0.43, 0.47],
];

/// What a dye fades to where it is worn and muddy.
const GRIME: Vec3 = vec3(0.085, 0.07, 0.055);

/// A seat's colour in linear RGB. Seats beyond the last start again from the first.
pub fn colour(seat: usize) -> [f32; 3] {
    COLOURS[seat % SEATS]
}

/// A copy of the undyed [`figure`](super::figure()), with its helmet, scarf and blanket in the
/// seat's colour.
pub fn dyed(figure: &Figure, seat: usize) -> Figure {
    let mut figure = figure.clone();
    let vertices = figure.model.positions.iter().zip(&figure.joints);
    for (paint, (&at, joints)) in figure.model.colors.iter_mut().zip(vertices) {
        if [HELMET, SCARF, BLANKET].contains(&joints[0].into()) {
            let worn = 0.45 + 0.4 * ramp(-0.2, 0.45, mottle(Vec3::from(at) * 16.0));
            let dye = Vec3::from(colour(seat)).lerp(GRIME, worn);
            *paint = (Vec4::from(*paint) * dye.extend(1.0)).into();
        }
    }
    figure
}
