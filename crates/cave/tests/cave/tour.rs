//! Walking through generated ruins.

use glam::Vec3;
use underhush_cave::{
    generate::{Cave, Progress, Recipe, cave},
    navigation::Navigation,
    ruins::{Catalogue, TILE},
    walk::Body,
};

use crate::{course::cage, walker::Walker};

/// Goes from the lift to every place in the ruin, and from each back to its gate. Gives each walk
/// that failed, or on which the pilot was lost.
fn tour(Cave { field, layout, .. }: Cave) -> Vec<String> {
    let breach = layout.ruin.as_ref().expect("the cave has a ruin");
    let (plan, floors) = (&breach.ruin.plan, &breach.ruin.furnishing.floors);
    let prototypes = &Catalogue::built_in().unwrap().prototypes;
    let name = |room: usize| &prototypes[plan.rooms[room].prototype].name;
    let rooms = (floors.iter().enumerate()).map(|(room, &floor)| (name(room).clone(), floor));
    let doorways = plan.doorways.iter().map(|way| {
        let sill = plan.site.floor(way.cell) + way.side.step().as_vec3() * TILE / 2.0;
        (format!("a doorway of {}", name(way.room)), sill)
    });
    let ends = [
        ("the shrine's wall".into(), layout.pockets[4].stand),
        ("the second lift".into(), breach.lift.floor),
    ];

    let mut walker = Walker::new(field, layout.lift);
    let mut navigation = Navigation::new(&walker.field);
    let cages = layout
        .lifts()
        .flat_map(|lift| cage(lift.floor, lift.facing));
    walker.obstacles = cages.collect();
    navigation.set_obstacles(&walker.field, &walker.obstacles);
    let there_and_back = |start: &Walker, goal: Vec3| {
        let mut walker = start.clone();
        let lost = walker.travel(&navigation, goal, false)?;
        match lost + walker.travel(&navigation, start.body.feet, false)? {
            0 => Ok(()),
            times => Err(format!("lost {times} times")),
        }
    };
    let at_gate = Walker {
        body: Body::at(breach.forecourt),
        ..walker.clone()
    };
    let places = rooms.chain(doorways).chain(ends);
    let walks = places.map(|(name, goal)| (name, there_and_back(&at_gate, goal)));
    let approach = ("the gate".into(), there_and_back(&walker, breach.forecourt));
    let failures = walks.chain([approach]);
    (failures.filter_map(|(name, walk)| Some(format!("{name}: {}", walk.err()?)))).collect()
}

/// `TOURS=30` tries that many ruins.
#[test]
fn every_room_doorway_and_lift_of_a_ruin_is_walked_to_and_back_from() {
    let caves = std::env::var("TOURS").map_or(3, |count| count.parse().unwrap());
    let failures = (0..caves).flat_map(|seed: u32| {
        let cave = cave(
            &Recipe::new(format!("tour-{seed}"), 1),
            &Progress::default(),
        );
        let failures = tour(cave.unwrap()).into_iter();
        failures.map(move |failure| format!("seed {seed}, {failure}"))
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{failures:#?}");
}
