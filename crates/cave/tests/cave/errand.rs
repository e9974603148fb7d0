//! A whole descent's walking and digging, in generated caves.

use glam::Vec3;
use underhush_cave::{
    generate::{Cave, Pocket, Progress, Recipe, cave},
    navigation::Navigation,
    walk::Pace,
};

use crate::course::{Walker, cage};

/// Fast, and slow to turn, like the Listener.
pub const CHARGER: Pace = Pace {
    walk: 2.0,
    sprint: 6.0,
    crouch: 1.5,
    acceleration: 7.0,
    sprint_seconds: f32::INFINITY,
};

/// Digs from a pocket's `stand` until a stone on its floor could be picked up.
fn open(walker: &mut Walker, navigation: &mut Navigation, pocket: &Pocket) -> Result<(), String> {
    let floor = walker.field.raycast(pocket.centre, Vec3::NEG_Y, 2.0);
    let floor = floor.ok_or("a pocket has no floor")?.point;
    let stone = floor + Vec3::Y * 0.1;
    walker.tunnel(navigation, floor, |walker| {
        let eye = walker.body.eye();
        eye.distance(stone) < 2.0 && walker.field.sees(eye, stone)
    })
}

/// Fetches every stone to the cage, visits every hall, and has a charger do the rounds too.
/// Gives the number of times that the player lost the way.
pub fn run_errands(Cave { field, layout, .. }: Cave) -> Result<u32, String> {
    let mut walker = Walker::new(field, layout.lift);
    let mut navigation = Navigation::new(&walker.field);
    walker.obstacles = cage(layout.lift, layout.lift_facing);
    navigation.set_obstacles(&walker.field, &walker.obstacles);
    let mut detours = 0;
    for pocket in &layout.pockets {
        detours += walker.travel(&navigation, pocket.stand, false)?;
        open(&mut walker, &mut navigation, pocket)?;
        detours += walker.travel(&navigation, layout.lift, false)?;
    }
    let mut charger = Walker {
        pace: CHARGER,
        ..walker.clone()
    };
    let halls = layout.halls.iter().map(|hall| hall.floor);
    for sight in halls.chain([layout.lair]) {
        detours += walker.travel(&navigation, sight, true)?;
        detours += walker.travel(&navigation, layout.lift, false)?;
        let charge = charger.travel(&navigation, sight, true);
        charge.map_err(|why| format!("the charger: {why}"))?;
    }
    Ok(detours)
}

#[test]
fn every_stone_is_fetched_and_every_hall_visited() {
    for (seed, depth) in [("errand", 1), ("long way round", 3), ("last light", 5)] {
        let cave = cave(&Recipe::new(seed, depth), &Progress::default()).unwrap();
        assert_eq!(run_errands(cave), Ok(0), "seed {seed}");
    }
}
