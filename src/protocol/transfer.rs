//! How a guest's freshly generated cave is brought to the host's dug one.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_cave::transfer::{Fingerprint, Parcel};
use underhush_land::EditedChunk;

use super::{Checked, Sane, Trip};

pub(super) fn plugin(app: &mut App) {
    app.add_client_message::<CaveMade>(Channel::Ordered)
        .add_host_message::<Delivery>(Channel::Ordered);
}

/// The cave that a guest has made from the recipe.
#[derive(Message, Serialize, Deserialize)]
pub(crate) struct CaveMade {
    pub trip: Trip,
    /// `None` at the camp, whose land has no end.
    pub fingerprint: Option<Fingerprint>,
}

/// One part of the host's answer.
#[derive(Message, Clone, Serialize, Deserialize)]
pub(crate) struct Delivery {
    pub trip: Trip,
    pub part: Part,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Part {
    /// A chunk that was dug, or that the guest made differently.
    Chunk(Parcel),
    /// The chunks give the cave as it was after `edits` edits, which had this `digest`.
    End { edits: u32, digest: u64 },
    /// A chunk of the land that has been dug or built on.
    Patch(EditedChunk),
    /// The patches give the land as it was after `edits` edits.
    Patched { edits: u32 },
}

impl Sane for Delivery {
    // A parcel's size is checked as it is decoded, and its contents as it is unpacked.
    fn is_sane(&self) -> bool {
        match self.part {
            Part::Chunk(_) | Part::Patch(_) => true,
            Part::End { edits, .. } | Part::Patched { edits } => edits < u32::MAX / 2,
        }
    }
}
