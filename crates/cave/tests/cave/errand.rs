//! A whole descent's walking and digging, in generated caves.

use glam::Vec3;
use underhush_cave::{
    generate::{Cave, Layout, Pocket, Progress, Recipe, cave},
    navigation::Navigation,
    walk::{Body, Pace},
};

use crate::{
    course::cage,
    walker::{REACH, Walker},
};

/// Fast, and slow to turn.
const LISTENER: Pace = Pace {
    walk: 2.4,
    sprint: 6.0,
    crouch: 1.9,
    swim: 0.0,
    acceleration: 11.0,
    sprint_seconds: f32::INFINITY,
};
/// How far a bot takes a sealed stone to hang above the floor.
const CHEST: f32 = 1.2;
/// The game calls a bot stuck after ten seconds.
const PATIENCE: f32 = 5.0;
/// The fastest landing that does a player no harm.
const SAFE_LANDING: f32 = 9.5;

/// Digs from where the walker stands until the stone could be taken.
fn open(walker: &mut Walker, navigation: &mut Navigation, pocket: &Pocket) -> Result<(), String> {
    let stone = pocket.centre;
    walker.tunnel(navigation, stone - Vec3::Y * CHEST, |walker| {
        let eye = walker.body.eye();
        eye.distance(stone) < REACH && walker.field.sees(eye, stone)
    })
}

/// Brings every stone to the cage. The way back is not dug, since a stone takes both hands.
fn fetch_stones(
    player: &mut Walker,
    navigation: &mut Navigation,
    layout: &Layout,
) -> Result<u32, String> {
    let mut detours = 0;
    for pocket in &layout.pockets {
        detours += player.travel(navigation, pocket.stand, false)?;
        open(player, navigation, pocket)?;
        detours += player.travel(navigation, layout.lift, false)?;
    }
    Ok(detours)
}

/// Charges from the lair to every hall and into the cage, and walks home from each.
fn prowl(listener: &mut Walker, navigation: &Navigation, layout: &Layout) -> Result<u32, String> {
    let halls = layout.halls.iter().map(|hall| hall.floor);
    let mut detours = 0;
    for sight in halls.chain([layout.lift]) {
        detours += listener.travel(navigation, sight, true)?;
        detours += listener.travel(navigation, layout.lair, false)?;
    }
    Ok(detours)
}

fn run_errands(Cave { field, layout, .. }: Cave) -> Result<(), String> {
    let mut player = Walker::new(field, layout.lift);
    let mut navigation = Navigation::new(&player.field);
    let cages = layout
        .lifts()
        .flat_map(|lift| cage(lift.floor, lift.facing));
    player.obstacles = cages.collect();
    navigation.set_obstacles(&player.field, &player.obstacles);
    let detours = fetch_stones(&mut player, &mut navigation, &layout)?;
    let mut listener = Walker {
        body: Body::at(layout.lair),
        pace: LISTENER,
        ..player.clone()
    };
    let skids = prowl(&mut listener, &navigation, &layout)?;
    let (stall, landing) = (listener.longest_stall, player.hardest_landing);
    println!(
        "stones in {:.0} s, detours {detours} + {skids}, stall {stall:.1} s, landing {landing:.1} m/s",
        player.seconds
    );
    let sound = stall < PATIENCE && landing < SAFE_LANDING;
    sound
        .then_some(())
        .ok_or("a stall or a hard landing".into())
}

/// `ERRANDS=64` tries that many caves.
#[test]
fn every_stone_is_fetched_and_every_hall_prowled() {
    let caves = std::env::var("ERRANDS").map_or(5, |count| count.parse().unwrap());
    let failures = (0..caves).filter_map(|seed: u32| {
        let depth = (seed * 2 % u32::from(Recipe::MAX_DEPTH)) as u8 + 1;
        print!("seed {seed}, depth {depth}: ");
        let cave = cave(&Recipe::new(seed.to_string(), depth), &Progress::default()).unwrap();
        let failure = run_errands(cave).err()?;
        Some(format!("seed {seed}, depth {depth}: {failure}"))
    });
    assert_eq!(failures.collect::<Vec<_>>(), [""; 0]);
}
