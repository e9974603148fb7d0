//! Walking the nest with the game's own navigation.

use glam::Vec3;
use underhush_cave::{
    Field,
    generate::{Cave, Layout},
    navigation::Navigation,
};

use super::{NESTS, bearers, compass, fell, range};
use crate::{course::cage, walker::Walker};

/// Goes from the lift to each place and back, and gives the seconds of the longest way back.
fn tour(field: &Field, layout: &Layout) -> f32 {
    let mut walker = Walker::new(field.clone(), layout.lift);
    let mut navigation = Navigation::new(field);
    walker
        .obstacles
        .extend(cage(layout.lift, layout.lift_facing));
    navigation.set_obstacles(field, &walker.obstacles);

    let rounds = layout.pillars.iter().map(|pillar| {
        let round = compass(6).map(|side| pillar.foot + side * (pillar.radius + 1.3));
        round.collect::<Vec<_>>()
    });
    let tubes = (layout.passages.iter()).map(|it| it.floor.iter().copied().step_by(4).collect());
    let halls = layout.halls.iter().map(|hall| hall.floor);
    let sights = layout.remains.iter().copied().chain(halls).collect();
    let mut longest = 0.0_f32;
    for places in rounds.chain(tubes).chain([sights]) {
        let mut go = |goal: Vec3| {
            let start = walker.seconds;
            assert_eq!(walker.travel(&navigation, goal, false), Ok(0), "to {goal}");
            walker.seconds - start
        };
        for place in places {
            go(place);
        }
        longest = longest.max(go(layout.lift));
    }
    assert!(walker.hardest_landing < 6.0, "no way leads over a drop");
    longest
}

#[test]
fn every_pillar_tube_and_alcove_is_walked_to_and_back_from_before_and_after_the_collapses() {
    let tours = NESTS.iter().flat_map(|Cave { field, layout, .. }| {
        let mut ruined = field.clone();
        bearers(layout).for_each(|pillar| drop(fell(&mut ruined, pillar)));
        [tour(field, layout), tour(&ruined, layout)]
    });
    assert!(range("the longest walk to the lift, s", tours).1 < 30.0);
}
