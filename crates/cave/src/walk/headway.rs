//! Tells when a walker is getting nowhere.

use glam::Vec3;

/// How long someone has been trying to walk since they last got anywhere.
#[derive(Clone, Copy, Debug, Default)]
pub struct Headway {
    from: Vec3,
    stalled: f32,
}

impl Headway {
    /// Counts `seconds_trying`, after starting afresh if the feet have come more than `metres`.
    pub fn note(&mut self, feet: Vec3, metres: f32, seconds_trying: f32) {
        if feet.distance(self.from) > metres {
            (self.from, self.stalled) = (feet, 0.0);
        }
        self.stalled += seconds_trying;
    }

    pub fn seconds_stalled(&self) -> f32 {
        self.stalled
    }

    /// Starts the count again, from the same place.
    pub fn forgive(&mut self) {
        self.stalled = 0.0;
    }
}
