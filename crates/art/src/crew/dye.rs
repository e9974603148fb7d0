//! The colours that tell one miner from another.

use super::skeleton::{BLANKET, HELMET, SCARF};
use crate::rig::Figure;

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

/// A seat's colour in linear RGB. Seats beyond the last start again from the first.
pub fn colour(seat: usize) -> [f32; 3] {
    COLOURS[seat % SEATS]
}

/// A copy of the undyed [`figure`](super::figure()), with its helmet, scarf and blanket in the
/// seat's colour.
pub fn dyed(figure: &Figure, seat: usize) -> Figure {
    let mut figure = figure.clone();
    for (paint, joints) in figure.model.colors.iter_mut().zip(&figure.joints) {
        if [HELMET, SCARF, BLANKET].contains(&joints[0].into()) {
            for (channel, dye) in paint.iter_mut().zip(colour(seat)) {
                *channel *= dye;
            }
        }
    }
    figure
}
