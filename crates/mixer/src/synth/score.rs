//! The pieces of music, performed once and kept as bars of samples.

mod band;
mod calm;
mod dawn;
mod hall;
mod hunted;
mod instruments;
mod notation;
mod uneasy;

use std::{ops::Range, sync::Arc};

use self::{
    band::Band,
    hall::Hall,
    notation::{Sheet, read},
};
use super::{RATE, dice::Dice};

/// Frames in a bar. The pieces differ in metre but share this, so one clock serves them all.
pub(crate) const BAR: usize = 86_400;

/// The bars after its own into which a bar's notes and their reverberation may ring.
const RING_BARS: usize = 3;

/// Frames in which the notes of a piece that has been left die away.
const ENDING: usize = BAR / 3;

/// A frame in 16 bits, which halves the score's memory.
pub(crate) type Sample = [i16; 2];

fn pack(frame: [f32; 2]) -> Sample {
    frame.map(|ear| (ear * f32::from(i16::MAX)).round() as i16)
}

pub(crate) fn unpack(sample: Sample) -> [f32; 2] {
    sample.map(|ear| f32::from(ear) / f32::from(i16::MAX))
}

/// A piece of music.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// A lullaby, for exploring.
    Calm,
    /// For a hunt that the player knows of.
    Hunted,
    /// The lullaby gone wrong, for after an escape.
    Uneasy,
    /// The lullaby in the major, for the ending.
    Dawn,
}

impl Piece {
    /// Every piece, in the order of declaration.
    pub const ALL: [Self; 4] = [Self::Calm, Self::Hunted, Self::Uneasy, Self::Dawn];

    fn sheet(self) -> Sheet {
        match self {
            Self::Calm => calm::SHEET,
            Self::Hunted => hunted::SHEET,
            Self::Uneasy => uneasy::SHEET,
            Self::Dawn => dawn::SHEET,
        }
    }
}

/// Every [`Piece`], ready for [`Music`](crate::Music) to play. Clones share their samples.
#[derive(Clone)]
pub struct Score(Arc<[Track; Piece::ALL.len()]>);

impl Score {
    /// The length of a bar of any piece. Bar lines are counted from when the mixer started.
    pub(crate) const BAR_SECONDS: f64 = BAR as f64 / RATE as f64;

    /// Synthesises the pieces, the same every time. It is slow, so call it off the main thread.
    pub fn compose() -> Self {
        Self(Arc::new(
            Piece::ALL.map(|piece| Track::record(&piece.sheet())),
        ))
    }

    /// The bars of `piece` that repeat, counted from zero at the start of its intro.
    pub fn loop_bars(&self, piece: Piece) -> Range<usize> {
        let track = self.track(piece);
        track.loop_start..track.bars.len()
    }

    pub(crate) fn track(&self, piece: Piece) -> &Track {
        &self.0[piece as usize]
    }
}

pub(crate) struct Bar {
    pub sound: Box<[Sample]>,
    /// What follows if the piece stops here: the notes so far dying away, and no new ones.
    pub ending: Box<[Sample]>,
}

pub(crate) struct Track {
    bars: Vec<Bar>,
    loop_start: usize,
}

impl Track {
    /// The intro rings into the body's first bars, and the body's end must ring into them instead
    /// when it comes round. So those bars are recorded twice, and the loop starts after them.
    fn record(sheet: &Sheet) -> Self {
        let mut written = read(sheet.intro);
        let loop_start = written.len() + RING_BARS;
        let again = written.len()..loop_start;
        written.extend(read(sheet.body));

        let mut tape = vec![[0.0; 2]; (1 + RING_BARS) * BAR];
        let hall = Hall::new(tape.len(), sheet.hall_db);
        let mut band = Band::default();
        let record_bar = |number: usize| {
            let dry = band.perform(&written[number], &mut Dice::new(sheet.title, number as u32));
            hall.play(&dry, &mut tape);
            let dying = tape[BAR..][..ENDING].iter().enumerate().map(|(i, frame)| {
                let gain = (1.0 - i as f32 / ENDING as f32).powi(3);
                pack(frame.map(|ear| gain * ear))
            });
            let bar = Bar {
                ending: dying.collect(),
                sound: tape.drain(..BAR).map(pack).collect(),
            };
            tape.resize(tape.len() + BAR, [0.0; 2]);
            bar
        };
        let bars = (0..written.len()).chain(again).map(record_bar).collect();
        Self { bars, loop_start }
    }

    pub fn bar(&self, number: usize) -> &Bar {
        &self.bars[number]
    }

    /// The number of the bar that follows bar `number`.
    pub fn after(&self, number: usize) -> usize {
        if number + 1 < self.bars.len() {
            number + 1
        } else {
            self.loop_start
        }
    }
}
