//! The surface: walking, digging, finds and the stall.

use std::path::Path;

use bevy::prelude::*;
use tempfile::TempDir;
use underhush::{
    protocol::*,
    save,
    sim::{Buy, Encamp, GoHome, Surface, Tuning},
};
use underhush_cave::Edit;
use underhush_land::Land;

use crate::{
    saves::{close, keep},
    solo::{Solo, small},
};

pub fn encamped(seed: &str, data: &Path) -> Solo {
    let mut solo = Solo::idle(save::plugin);
    keep(&mut solo.app, data);
    solo.go(Encamp(seed.into()));
    solo.play(0.3);
    solo
}

fn land(solo: &Solo) -> Land {
    solo.app.world().resource::<Surface>().land.clone()
}

/// On the ground, this far from the fire along the camp's own axes.
pub fn spot(land: &Land, right: f32, back: f32) -> Vec3 {
    let at = Surface::pose(land.camp().fire) * vec3(right, 0.0, back);
    at.with_y(land.height(at.xz()))
}

/// With real strokes. It gives a point that was rock, and is now air.
pub fn dig_a_hole(solo: &mut Solo) -> Vec3 {
    let land = land(solo);
    let (feet, hole) = (
        spot(&land, 0.0, -5.0),
        spot(&land, 0.0, -6.2) - Vec3::Y * 0.2,
    );
    solo.place::<Player>(feet);
    solo.play(0.3);
    assert!(solo.field().is_rock(hole));
    solo.look_at(hole);
    solo.intent.dig = true;
    solo.play(2.0);
    solo.intent.dig = false;
    solo.play(0.7);
    assert!(!solo.field().is_rock(hole));
    hole
}

#[test]
fn a_hole_is_there_after_a_long_way_off_a_descent_and_a_save() {
    let data = TempDir::new().unwrap();
    let mut solo = encamped("hole", data.path());
    let hole = dig_a_hole(&mut solo);

    let far = spot(&land(&solo), 9000.0, 9000.0);
    solo.place::<Player>(far + Vec3::Y);
    solo.play(3.0);
    let body = solo.body::<Player>();
    assert!(
        body.grounded() || body.swimming(),
        "there is land there too"
    );
    assert!(body.feet.xz().distance(far.xz()) < 20.0);
    solo.app.world_mut().trigger(GoHome(Seat(0)));
    solo.play(0.3);
    assert!(solo.body::<Player>().feet.distance(hole) < 15.0);
    assert!(!solo.field().is_rock(hole));

    solo.descend(small("below", Difficulty::Peaceful));
    assert_eq!(solo.ride_up(), Outcome::Retreated);
    close(&mut solo);
    let again = encamped("a seed that is not used", data.path());
    assert_eq!(again.campaign().land.as_deref(), Some("hole"));
    assert!(!again.field().is_rock(hole));
}

#[test]
fn what_stands_at_the_camp_stops_a_walker_and_keeps_its_ground() {
    let data = TempDir::new().unwrap();
    let mut solo = encamped("solid", data.path());
    let camp = *land(&solo).camp();
    solo.place::<Player>(camp.stall.at + camp.stall.facing * 3.0);
    solo.intent.steer.direction = -camp.stall.facing.xz();
    solo.play(2.0);
    assert!((solo.body::<Player>().feet - camp.stall.at).dot(camp.stall.facing) > 1.0);

    for place in [camp.fire, camp.lift, camp.stall, camp.tent] {
        solo.edit(Edit::hollow(place.at, 2.0));
        assert!(solo.field().is_rock(place.at - Vec3::Y * 0.3));
    }
}

#[test]
fn a_relic_on_the_land_is_taken_once_and_read() {
    let data = TempDir::new().unwrap();
    let mut solo = encamped("relics", data.path());
    let land = land(&solo);
    let relic = land.relics(land.camp().fire.at, 1000.0)[0];
    solo.place::<Player>(relic.at + Vec3::X * 0.5);
    solo.play(1.5);
    solo.look_at(relic.at + Vec3::Y * 0.15);
    solo.act(Act::Use, 2.5);
    let campaign = solo.campaign();
    assert_eq!((campaign.relics, campaign.journal.texts[0]), (1, 1));

    close(&mut solo);
    let mut again = encamped("relics", data.path());
    again.place::<Player>(relic.at + Vec3::X * 0.5);
    again.play(1.5);
    again.look_at(relic.at + Vec3::Y * 0.15);
    again.act(Act::Use, 0.5);
    assert_eq!(again.campaign().relics, 1);
}

#[test]
fn ore_buys_a_tool_once_and_only_bought_tools_go_down() {
    let data = TempDir::new().unwrap();
    let mut solo = encamped("stall", data.path());
    let price = Tuning::default().price(Tool::Rope).unwrap();
    let mut offer = |grams: u32, tool| {
        solo.change(|ore: &mut Ore| ore.0 += grams);
        solo.play(0.05);
        solo.app.world_mut().trigger(Buy(tool));
        (solo.campaign().ore, solo.campaign().tools.clone())
    };
    assert_eq!(
        offer(price.ore * 1000 - 1, Tool::Rope),
        (price.ore - 1, vec![])
    );
    assert_eq!(offer(1, Tool::Rope), (0, vec![Tool::Rope]));
    assert_eq!(offer(99_000, Tool::Rope), (99, vec![Tool::Rope]));
    assert_eq!(
        offer(0, Tool::Gun),
        (99, vec![Tool::Rope]),
        "it takes relics too"
    );
    assert_eq!(offer(0, Tool::Pick), (99, vec![Tool::Rope]));

    solo.app.insert_resource(Pack([Tool::Gun, Tool::Charge]));
    solo.descend(small("below", Difficulty::Peaceful));
    let tools: Vec<_> = solo.all::<Kit>()[0]
        .tools()
        .skip(Tool::ALWAYS.len())
        .collect();
    assert_eq!(tools, [Tool::Rope]);
}
