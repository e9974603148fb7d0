//! A rope takes a body up a wall that is too high to climb.

use glam::{Vec2, Vec3};
use underhush_cave::walk::{Rope, Steer};

use crate::{
    course::{MIDDLE, ledge},
    walker::{TICK, Walker},
};

#[test]
fn a_rope_leads_onto_a_high_ledge() {
    const HEIGHT: f32 = 7.0;

    let rope = Rope {
        top: MIDDLE + Vec3::new(1.5, HEIGHT + 0.4, 0.0),
        length: HEIGHT + 0.4,
    };
    let steer = Steer {
        direction: Vec2::X,
        jump: true,
        ..Steer::default()
    };
    for hung in [false, true] {
        let mut walker = Walker::new(ledge(HEIGHT), MIDDLE);
        for tick in 0..(7.0 / TICK) as u32 {
            // For the last second they let go of the rope, and walk on.
            let steer = Steer {
                jump: (tick as f32) * TICK < 6.0,
                ..steer
            };
            if hung {
                rope.haul(&mut walker.body, steer, TICK);
            }
            walker.tick(steer);
        }
        assert_eq!(
            walker.offset().y > HEIGHT - 0.1 && walker.offset().x > 2.5,
            hung,
            "{}",
            walker.offset()
        );
    }
}
