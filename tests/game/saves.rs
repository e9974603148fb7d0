//! A descent is saved, and opens again as it was.

mod server;

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;
use tempfile::TempDir;
use underhush::{
    protocol::*,
    save::{self, Saves},
    sim::{self, Descend, OwnSeat, Suspended},
};
use underhush_cave::{Edit, generate::Recipe};

use crate::solo::{Solo, small};

pub fn keep(app: &mut App, data: &Path) {
    app.insert_resource(Saves::within(data));
    save::open(app.world_mut(), &"test".parse().unwrap()).unwrap();
}

pub fn begin(descent: Descent, data: &Path) -> Solo {
    let mut solo = Solo::with(descent, save::plugin);
    keep(&mut solo.app, data);
    solo
}

/// As Continue does. No time has passed.
pub fn reopen(data: &Path) -> Solo {
    let mut app = sim::headless(save::plugin);
    keep(app.init_resource::<OwnSeat>(), data);
    let next = app.world().resource::<Campaign>().descent("next".into());
    app.world_mut().trigger(Descend::alone(next));
    sim::await_cave(&mut app);
    Solo {
        app,
        intent: default(),
    }
}

pub fn close(solo: &mut Solo) {
    save::close(solo.app.world_mut()).unwrap();
}

/// Where each thing with this component is, in no particular order.
fn places<C: Component>(solo: &mut Solo) -> Vec<[i32; 3]> {
    let world = solo.app.world_mut();
    let mut poses = world.query_filtered::<&Transform, With<C>>();
    let centimetres = |pose: &Transform| (pose.translation * 100.0).as_ivec3().to_array();
    let mut places: Vec<_> = poses.iter(world).map(centimetres).collect();
    places.sort_unstable();
    places
}

fn census(solo: &mut Solo) -> [Vec<[i32; 3]>; 10] {
    [
        places::<Sealed>(solo),
        places::<Stone>(solo),
        places::<Listener>(solo),
        places::<Husk>(solo),
        places::<Roost>(solo),
        places::<Door>(solo),
        places::<Relic>(solo),
        places::<Thrown>(solo),
        places::<Mark>(solo),
        places::<Cage>(solo),
    ]
}

/// With something of every kind in it, and a stone in hand.
fn well_under_way(data: &Path) -> Solo {
    let descent = Descent {
        recipe: Recipe::new("saved", 1),
        difficulty: Difficulty::Normal,
    };
    let mut solo = crate::camp::encamped("saved", data);
    crate::camp::dig_a_hole(&mut solo);
    solo.app
        .world_mut()
        .resource_mut::<Campaign>()
        .tools
        .push(Tool::Rope);
    solo.descend(descent);
    let pocket = solo.layout().pockets[1];
    solo.place::<Player>(pocket.stand);
    solo.play(0.3);
    solo.look_at(pocket.stand - Vec3::Y + Vec3::X * 0.1);
    solo.wield(Tool::Chalk, 1.0);
    solo.wield(Tool::Flare, 1.0);
    solo.look_at(pocket.centre);
    solo.wield(Tool::Pick, 1.0);
    solo.change(|health: &mut Health| **health = 0.5);
    solo.take_stone(0);
    solo.play(2.0);
    solo
}

#[test]
fn a_descent_reopens_cell_for_cell_with_all_that_is_in_it() {
    let data = TempDir::new().unwrap();
    let mut before = well_under_way(data.path());
    close(&mut before);
    let mut after = reopen(data.path());

    assert_eq!(after.field().hash(), before.field().hash());
    assert!(after.layout() == before.layout());
    assert_eq!(census(&mut after), census(&mut before));
    assert!(census(&mut after).iter().all(|kind| !kind.is_empty()));
    assert_eq!(after.body::<Player>().feet, before.body::<Player>().feet);
    assert_eq!(after.count::<Carrying>(), 1);
    assert!(after.all::<Kit>() == before.all::<Kit>());
    assert_eq!(*after.all::<Health>()[0], *before.all::<Health>()[0]);
    assert_eq!(*after.all::<Clay>()[0], 0.5);
    assert_eq!(
        after.all::<Tally>()[0].seconds,
        before.all::<Tally>()[0].seconds
    );
    assert!(
        fs::metadata(data.path().join("saves/test.save"))
            .unwrap()
            .len()
            < 10_000_000
    );

    after.play(0.1);
    assert_ne!(
        after.all::<Listener>()[0].mood,
        Mood::Dormant,
        "the stone has woken it"
    );
    after.until("the flare burns out", 60, |solo| {
        solo.count::<Thrown>() == 0
    });
}

#[test]
fn a_hunt_goes_on_and_gives_its_warning_again() {
    let data = TempDir::new().unwrap();
    let mut before = begin(small("hunted", Difficulty::Normal), data.path());
    before.app.world_mut().trigger(sim::Rouse);
    let lair = before.layout().lair;
    let near = before.floor_near(lair, 7.0);
    before.place::<Player>(near);
    before.until("it hunts", 20, |solo| {
        solo.act(Act::Call, 0.01);
        solo.all::<Listener>()[0].mood == Mood::Hunting
    });
    before.play(1.8);
    close(&mut before);

    let mut after = reopen(data.path());
    let noises = after.play(2.0);
    assert_eq!(crate::solo::heard(&noises, Sound::ListenerShriek), 1);
    assert_eq!(after.all::<Tally>()[0].catches, 0);
    after.until("it catches them", 20, |solo| solo.count::<Helpless>() == 1);
}

#[test]
fn a_won_descent_leaves_the_next_depth_and_what_rode_up() {
    let data = TempDir::new().unwrap();
    let mut solo = begin(small("won", Difficulty::Peaceful), data.path());
    solo.change(|ore: &mut Ore| ore.0 = 7_900);
    let lift = solo.layout().lift;
    for pocket in [0, 4] {
        solo.take_stone(pocket);
        solo.place::<Player>(lift + Vec3::Y * 0.1);
        solo.play(0.3);
    }
    solo.change(|lift: &mut Lift| (lift.phase, lift.left) = (LiftPhase::Boarding, 0.0));
    solo.until("they are home", 20, |solo| solo.count::<Outcome>() == 1);
    close(&mut solo);

    let mut app = sim::headless(save::plugin);
    keep(&mut app, data.path());
    let campaign = app.world().resource::<Campaign>();
    assert_eq!((campaign.depth, campaign.ore), (2, 7));
    assert_eq!(campaign.difficulty, Difficulty::Peaceful);
    assert!(!app.world().contains_resource::<Suspended>());
}

#[test]
fn a_save_that_is_closed_before_its_descent_has_resumed_keeps_that_descent() {
    let data = TempDir::new().unwrap();
    let mut before = begin(small("lobby", Difficulty::Peaceful), data.path());
    before.edit(Edit::hollow(before.layout().lair, 2.0));
    close(&mut before);
    for sets_out in [false, true] {
        let mut app = sim::headless(save::plugin);
        keep(&mut app, data.path());
        app.update();
        if sets_out {
            app.world_mut()
                .trigger(Descend::alone(small("other", Difficulty::Normal)));
            app.world_mut().flush();
        }
        save::close(app.world_mut()).unwrap();
    }
    assert_eq!(reopen(data.path()).field().hash(), before.field().hash());
}

fn sample(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/game/samples/format-{version}.save"))
}

/// The hash is of the cave as it was saved, whatever the generator now makes of its seed.
#[test]
fn the_sample_of_format_1_opens_whole_and_plays_on() {
    let data = TempDir::new().unwrap();
    fs::create_dir(data.path().join("saves")).unwrap();
    fs::copy(sample(1), data.path().join("saves/test.save")).unwrap();
    let mut solo = reopen(data.path());

    let hash = fs::read_to_string(sample(1).with_extension("hash")).unwrap();
    assert_eq!(solo.field().hash(), hash.trim());
    assert!(census(&mut solo).iter().all(|kind| !kind.is_empty()));
    assert_eq!(solo.count::<Carrying>(), 1);
    assert_eq!(solo.campaign().tools, [Tool::Rope]);
    assert!(solo.app.world().resource::<sim::Diggings>().chunks().len() > 0);
    let lift = solo.layout().lift;
    solo.place::<Player>(lift + Vec3::Y * 0.1);
    solo.play(0.5);
    assert_eq!(solo.count::<Banked>(), 1);
}

#[test]
#[ignore = "it writes the sample of a new format version, which is then kept for good"]
fn write_a_sample() {
    let data = TempDir::new().unwrap();
    let mut solo = well_under_way(data.path());
    close(&mut solo);
    let sample = sample(underhush_save::VERSION);
    fs::copy(data.path().join("saves/test.save"), &sample).unwrap();
    fs::write(sample.with_extension("hash"), solo.field().hash() + "\n").unwrap();
    assert_eq!(reopen(data.path()).field().hash(), solo.field().hash());
}
