//! How much reflected sound reaches an ear, by how far off the source is.
//!
//! In a room that is `16π(1 - α) / Sα`, whatever the distance. In a cave, `S` is taken as all the
//! wall that is no farther from the ear than the source is, plus a margin. A step toward the source
//! can only shrink that, so a sound grows steadily on the way to it, through halls and passages alike.

use std::f32::consts::PI;

use super::probe::Probe;
use crate::{
    bands::{AIR_DB, Spectrum, left_after, reflection_db},
    graph::{Graph, Lining},
    search::Search,
};

/// Wall is totalled in shells this thick.
const SHELL: f32 = 2.0;
/// Wall counts in full up to the first of these metres beyond the source, and fades by the second.
const MARGIN: [f32; 2] = [6.0, 22.0];
/// Beyond the width of a room, sound that walls guide along a way meets one this often, in metres.
const GUIDED_FLIGHT: f32 = 5.0;
const ROOM_WIDTH: f32 = 10.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Reverberance {
    probe: Probe,
    shells: Vec<Lining>,
}

impl Reverberance {
    pub fn new(graph: &Graph, search: &Search, probe: Probe) -> Self {
        let mut shells = Vec::new();
        for visit in search.visits() {
            let shell = (visit.distance / SHELL) as usize;
            shells.resize(shells.len().max(shell + 1), Lining::default());
            shells[shell].add(graph.node(visit.node).lining, 1.0);
        }
        Self { probe, shells }
    }

    /// The energy of all reflections of a source that is `length` metres away, before any loss to
    /// rock, bends or the air on the way.
    pub fn energy(&self, length: f32) -> Spectrum {
        let mut walls = Lining::default();
        for (index, &shell) in self.shells.iter().enumerate() {
            let beyond = (index as f32 + 0.5) * SHELL - length;
            let share = (MARGIN[1] - beyond) / (MARGIN[1] - MARGIN[0]);
            walls.add(shell, share.clamp(0.0, 1.0));
        }
        // A large room has walls beyond the margin.
        let Probe { room, absorption } = self.probe;
        let unseen = (4.0 * room.volume / room.mean_free_path - walls.area).max(0.0);
        let area = (walls.area + unseen).max(1.0);
        let absorption = ((walls.absorbing + absorption * unseen) / area).min(Spectrum::ONE);
        let kept = (1.0 - absorption) * left_after(AIR_DB * room.mean_free_path);
        let in_a_room = 16.0 * PI / area * kept / (1.0 - kept);
        let bounces = (length - ROOM_WIDTH).max(0.0) / GUIDED_FLIGHT;
        in_a_room * left_after(reflection_db(absorption) * bounces)
    }
}
