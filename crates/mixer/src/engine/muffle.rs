//! What the world sounds like with the head under water.

use glam::Vec4;
use underhush_acoustics::Room;

use crate::dsp::{BLOCK, Biquads, Glide, Shape, Stereo};

const CUTOFF_HZ: f32 = 650.0;
/// Blocks that going under or coming up takes: 85 ms.
const DUCK_BLOCKS: u32 = 32;
/// The share of each band's decay time that is left under water.
const DECAY: [f32; 3] = [0.8, 0.5, 0.3];

/// Fades to a fixed filter, since one that is retuned block by block buzzes.
pub(super) struct Muffle {
    /// The first two lanes are the ears.
    filter: Biquads,
    share: Glide<f32>,
}

impl Muffle {
    pub fn new() -> Self {
        Self {
            filter: Biquads::new([Shape::low_pass(CUTOFF_HZ); 4]),
            share: Glide::at(0.0),
        }
    }

    /// Gets there at once, for when nothing is sounding.
    pub fn start(&mut self, under_water: bool) {
        self.share = Glide::at(under_water.into());
    }

    pub fn aim(&mut self, under_water: bool) {
        self.share.aim(under_water.into(), DUCK_BLOCKS);
    }

    /// The room as the reverb should have it, which glides there by itself.
    pub fn dulled(&self, mut room: Room) -> Room {
        if self.share.target() > 0.0 {
            room.rt60 = [0, 1, 2].map(|band| room.rt60[band] * DECAY[band]);
        }
        room
    }

    /// Adds `world` to `output`, as much muffled as the head is under.
    pub fn render(&mut self, world: &Stereo, output: &mut Stereo) {
        let share = self.share.advance();
        for i in 0..BLOCK {
            let clear = Vec4::new(world[0][i], world[1][i], 0.0, 0.0);
            let heard = clear + (self.filter.filter(clear) - clear) * share.at(i);
            output[0][i] += heard.x;
            output[1][i] += heard.y;
        }
        self.filter.settle();
    }
}
