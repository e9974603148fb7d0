//! Bodies that are sent to another machine and stepped again there.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush_cave::walk::{Body, Pace, Steer, step};

use crate::{
    course::{MIDDLE, cage, rough_hall},
    walker::TICK,
};

/// Random controls for each tick, held for a while.
pub fn flailing(seed: u64) -> impl Iterator<Item = Steer> {
    let mut random = Pcg32::seed_from_u64(seed);
    let hold = move || {
        let steer = Steer {
            direction: Vec2::from_angle(random.random_range(0.0..6.3))
                * f32::from(random.random_bool(0.9)),
            sprint: random.random(),
            crouch: random.random_bool(0.2),
            jump: random.random_bool(0.4),
            pitch: 0.0,
        };
        std::iter::repeat_n(steer, random.random_range(3..60))
    };
    std::iter::repeat_with(hold).flatten()
}

pub fn bits(body: &Body) -> Vec<u8> {
    postcard::to_allocvec(body).unwrap()
}

#[test]
fn a_body_sent_at_any_tick_replays_bit_for_bit() {
    const REWIND: usize = 12;

    let mut sizes = BTreeSet::new();
    for seed in 0..4 {
        let boxes = cage(MIDDLE, Vec3::X);
        let (hall, copy) = (rough_hall(seed), rough_hall(seed));
        let mut body = Body::at(MIDDLE);
        let tick = |steer| {
            let before = bits(&body);
            let stepped = step(&mut body, steer, &Pace::default(), &hall, &boxes, TICK);
            (before, steer, stepped, bits(&body))
        };
        let history: Vec<_> = flailing(seed).take(1500).map(tick).collect();
        for ticks in history.windows(REWIND) {
            let mut body: Body = postcard::from_bytes(&ticks[0].0).unwrap();
            sizes.insert((ticks[0].0.len(), body.mantling()));
            for (_, steer, stepped, after) in ticks {
                let again = step(&mut body, *steer, &Pace::default(), &copy, &boxes, TICK);
                assert_eq!((again, &bits(&body)), (*stepped, after), "seed {seed}");
            }
        }
    }
    let ground_air_and_climb = [(60, false), (64, false), (80, true)];
    assert_eq!(sizes, ground_air_and_climb.into());
}
