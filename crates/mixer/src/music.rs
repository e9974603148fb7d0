//! The game's side of the music: says which piece is wanted, and leaves the timing to the clock.

use std::sync::Arc;

use crossbeam_utils::atomic::AtomicCell;

use crate::{Mixer, Piece, Score, dsp::bounded};

/// What the game has asked of the music. The audio thread reads it without a lock.
pub(crate) struct Request {
    pub score: Score,
    pub piece: AtomicCell<Option<Piece>>,
    pub ducked: AtomicCell<bool>,
    pub volume: AtomicCell<f32>,
}

const _: () = assert!(AtomicCell::<Option<Piece>>::is_lock_free());

/// Plays a [`Score`] on [`Bus::Music`](crate::Bus::Music). Every method may be called each frame.
///
/// Dropping it ends the music on the next bar line.
pub struct Music(Arc<Request>);

impl Music {
    /// Starts with no piece wanted. It takes over from any earlier `Music` of the same mixer.
    pub fn new(mixer: &mut Mixer, score: Score) -> Self {
        let request = Arc::new(Request {
            score,
            piece: AtomicCell::new(None),
            ducked: AtomicCell::new(false),
            volume: AtomicCell::new(1.0),
        });
        mixer.set_music(request.clone());
        Self(request)
    }

    /// Asks for a piece, or for silence. Only what is wanted when the bar ends counts.
    ///
    /// A piece starts from its intro, unless it is the one that is playing.
    pub fn want(&mut self, piece: Option<Piece>) {
        self.0.piece.store(piece);
    }

    /// Makes the music fall away at once, or come slowly back. It keeps its place.
    pub fn duck(&mut self, ducked: bool) {
        self.0.ducked.store(ducked);
    }

    /// Glides to `amplitude`, from 0 to 4. It starts at 1.
    pub fn set_volume(&mut self, amplitude: f32) {
        self.0.volume.store(bounded(amplitude, 0.0, 4.0));
    }
}

impl Drop for Music {
    fn drop(&mut self) {
        self.want(None);
    }
}
