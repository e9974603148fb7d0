//! The limits within which a body from a peer is safe to step. NaN is within none of them.

use glam::{Vec3, Vec3Swizzles};

use super::{
    Body, Hull, LEDGE_HEIGHT,
    body::{Flight, Footing},
    mantle::Climb,
    motion::{COYOTE_SECONDS, TERMINAL_SPEED},
    posture::RISE_SPEED,
};

/// Metres from the origin along any axis.
const FARTHEST: f32 = 100_000.0;
/// Room for rounding.
const SLACK: f32 = 1.05;
/// The eye sways most when it retreats from a roof, and fastest when the body escapes from rock.
const MOST_SWAY: f32 = 2.0;
const MOST_SWAY_SPEED: f32 = 1000.0;
/// The hands' reach, and the way from there to sure footing.
const LONGEST_CLIMB: f32 = 3.0;

impl Body {
    /// Whether one from a peer is safe to step and to ask about: every field is finite and near the
    /// range that stepping keeps it in, and the feet are within 100 km of the origin on each axis.
    pub fn is_sane(&self) -> bool {
        let footing = match self.footing {
            Footing::Ground { normal } => (SLACK.recip()..=SLACK).contains(&normal.length()),
            Footing::Air(flight) => is_flight(flight),
            Footing::Mantling(climb) => is_climb(climb),
            Footing::Swimming { stroke } => (0.0..=1.0).contains(&stroke),
        };
        footing
            && is_place(self.feet)
            && is_height(self.height)
            && self.velocity.length() <= TERMINAL_SPEED * SLACK
            && (0.0..=1.0).contains(&self.stamina)
            && (0.0..=RISE_SPEED).contains(&self.rise_speed)
            && self.sway.abs() <= MOST_SWAY
            && self.sway_speed.abs() <= MOST_SWAY_SPEED
    }
}

fn is_place(point: Vec3) -> bool {
    point.abs().cmple(Vec3::splat(FARTHEST)).all()
}

fn is_height(height: f32) -> bool {
    (Hull::CROUCHED.height..=Hull::STANDING.height * SLACK).contains(&height)
}

fn is_flight(flight: Flight) -> bool {
    // The sums run for as long as a flight lasts, and are only ever compared.
    (0.0..=COYOTE_SECONDS).contains(&flight.grace)
        && (0.0..=f32::MAX).contains(&flight.wedged)
        && flight.gained.is_finite()
        && flight.rebound.is_finite()
}

fn is_climb(climb: Climb) -> bool {
    let way = climb.to - climb.from;
    is_place(climb.from)
        && is_height(climb.height)
        && way.xz().length() <= LONGEST_CLIMB
        && (-Hull::STEP..=LEDGE_HEIGHT * SLACK).contains(&way.y)
        && (0.0..=1.0).contains(&climb.progress)
}
