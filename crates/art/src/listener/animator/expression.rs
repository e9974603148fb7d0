//! What the head, jaw and ears do in each mood and action.

use super::{Action, Moment, Mood};
use crate::grain::ramp;

pub(super) struct Expression {
    /// Radians that the jaw hangs open, and that it chatters by.
    pub gape: f32,
    pub chatter: f32,
    /// 0 with the ears laid back and 1 with them spread.
    pub ears: f32,
    /// The most that the head rolls, in radians, and the mean seconds that it holds a tilt.
    pub tilt: f32,
    pub hold: f32,
    /// How much it turns toward what it heard.
    pub interest: f32,
}

impl Expression {
    pub fn of(now: &Moment) -> Self {
        let [gape, chatter, ears, tilt, hold, interest] = match now.cue.action {
            Action::Burrowing => [0.5, 0.15, 0.0, 0.35, 0.4, 0.0],
            Action::Clicking => {
                // The jaw sags open, and snaps shut on the beat. The ears jump at the echo.
                let beat = (now.acted / Action::CLICK_SECONDS).fract();
                let gape = 0.65 * ramp(0.25, 0.9, beat);
                [gape, 0.0, 1.25 - 0.45 * beat, 0.4, 0.75, 0.4]
            }
            Action::Staggered => [1.15, 0.2, 0.0, 0.4, 0.2, 0.0],
            Action::Striking if now.acted < Action::REARING => [0.5, 0.0, 1.15, 0.2, 1.0, 0.5],
            Action::Striking => [1.35, 0.1, 0.85, 0.35, 1.0, 0.5],
            Action::Dragging => [0.4, 0.05, 0.3, 0.5, 1.2, 0.0],
            Action::None | Action::Climbing { .. } => match now.cue.mood {
                Mood::Dormant => [0.08, 0.0, 0.0, 0.12, 5.0, 0.0],
                Mood::Listening => [0.2, 0.0, 1.0, 0.75, 1.9, 1.0],
                Mood::Searching => [0.24, 0.16, 0.72, 0.95, 0.7, 1.0],
                Mood::Hunting => [1.0, 0.12, 0.42, 0.3, 0.35, 1.0],
                Mood::Withdrawing => [0.45, 0.03, 0.08, 0.3, 2.0, 0.0],
            },
        };
        Self {
            gape,
            chatter,
            ears,
            tilt,
            hold,
            interest,
        }
    }
}
