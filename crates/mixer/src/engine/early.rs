//! The reflections that an ear fuses with the sound itself, placed together and not one by one.
//!
//! They are most of all arrivals, and nobody can tell just where each is from. So each joins the
//! nearest of the grid's directions, fixed in the world, and only those are turned with the head.

use super::{Mix, panner::Panner};
use crate::{
    dsp::SILENCE,
    output::{POINTS, directions},
};

/// A panner for each direction that sounded in the last block.
pub(super) struct Early([Option<Panner>; POINTS]);

impl Early {
    pub const NEW: Self = Self([None; POINTS]);

    /// Moves the mix's early reflections onto its directional bus.
    pub fn render(&mut self, mix: &mut Mix) {
        for (point, (panner, direction)) in self.0.iter_mut().zip(directions()).enumerate() {
            let direction = mix.to_head * direction;
            if let Some(sound) = mix.early[point] {
                let panner = panner.get_or_insert(Panner::NEW);
                panner.pan(&sound, direction, mix);
            } else if let Some(mut panner) = panner.take() {
                // The later ear has yet to hear the end.
                panner.pan(&SILENCE, direction, mix);
            }
        }
    }
}
