//! Water, the flood, ore and falling rock, as a player meets them.

use bevy::prelude::*;
use underhush::protocol::*;
use underhush_cave::{CELL, Edit, Material, SOLID, points};

use crate::solo::{Solo, heard, small};

fn alone(seed: &str, depth: u8) -> Solo {
    let mut descent = small(seed, Difficulty::Normal);
    descent.recipe.depth = depth;
    let mut solo = Solo::new(descent);
    solo.clear::<Listener>();
    solo.clear::<Husk>();
    solo
}

fn health(solo: &mut Solo) -> f32 {
    *solo.all::<Health>()[0]
}

/// Hangs a ball of basalt over a hall's floor, by a neck that `cut` severs.
pub fn hanging_rock(floor: Vec3) -> (Vec<Edit>, Edit) {
    let up = |metres: f32| floor + Vec3::Y * metres;
    let room = [3.0, 4.5, 6.0].map(|metres| Edit::hollow(up(metres), 2.8));
    let neck = (0..40).map(|link| Edit::fill(up(5.5 + 0.5 * link as f32), 0.6, Material::Basalt));
    let ball = Edit::fill(up(4.5), 1.1, Material::Basalt);
    (
        room.into_iter().chain(neck).chain([ball]).collect(),
        Edit::hollow(up(6.6), 1.0),
    )
}

fn drop_rock(solo: &mut Solo, floor: Vec3) -> Vec<Noise> {
    let (hang, cut) = hanging_rock(floor);
    hang.into_iter().for_each(|edit| solo.edit(edit));
    solo.play(1.0);
    assert!(solo.field().is_rock(floor + Vec3::Y * 4.5) && solo.count::<Boulder>() == 0);
    solo.edit(cut);
    assert!(!solo.field().is_rock(floor + Vec3::Y * 4.5));
    assert_eq!(solo.count::<Boulder>(), 1);
    solo.until("it comes to rest", 12, |solo| solo.count::<Boulder>() == 0)
        .1
}

#[test]
fn rock_that_is_cut_loose_crashes_down_and_is_terrain_again() {
    let mut solo = alone("fall", 1);
    let floor = solo.layout().lair;
    let noises = drop_rock(&mut solo, floor);
    let crash = noises
        .iter()
        .find(|noise| noise.sound == Sound::RockCrash)
        .unwrap();
    assert!(crash.at.y < floor.y + 2.0, "{} over {floor}", crash.at);

    solo.play(0.1);
    let rest = noises
        .iter()
        .rfind(|noise| noise.sound == Sound::RockCrash)
        .unwrap();
    let heap = solo
        .field()
        .raycast(rest.at + Vec3::Y * 1.2, Vec3::NEG_Y, 4.0)
        .unwrap();
    assert_eq!(heap.material, Material::Basalt);
    assert_eq!(health(&mut solo), 1.0, "it fell on nobody");
}

#[test]
fn it_hurts_whoever_is_under_it_and_does_not_bury_them() {
    let mut solo = alone("fall", 1);
    let floor = solo.layout().lair;
    solo.place::<Player>(floor);
    let noises = drop_rock(&mut solo, floor);
    assert_eq!(heard(&noises, Sound::Cry), 1);
    assert!(health(&mut solo) < 0.6);
    solo.play(0.5);
    let body = solo.body::<Player>();
    assert!(body.feet.distance(floor) < 0.3 && !body.is_buried(solo.field()));
}

#[test]
fn a_vein_yields_ore_and_plain_rock_none() {
    let mut solo = alone("greed", 1);
    let (layout, undug) = (solo.layout(), solo.field().clone());
    let mut mine = |wall: Vec3| {
        let floor = solo.terrain().navigation.places_near(wall, 3.0).into_iter();
        let gap = |place: &Vec3| (place + Vec3::Y * 1.6).distance(wall);
        let stand = floor.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap();
        solo.place::<Player>(stand);
        solo.play(0.3);
        solo.look_at(wall);
        let noises: Vec<_> = (0..2).flat_map(|_| solo.wield(Tool::Pick, 0.7)).collect();
        (heard(&noises, Sound::Ore), solo.all::<Ore>()[0].0)
    };
    assert_eq!(mine(layout.pockets[0].centre), (0, 0));
    let (chinks, grams) = mine(layout.veins[0]);

    let vein = (layout.veins[0] / CELL).as_ivec3();
    let is_taken = |&cell: &IVec3| {
        undug.material(cell) == Material::Ore
            && undug.density(cell) >= SOLID
            && solo.field().density(cell) < SOLID
    };
    let cubic_metres = points(vein - 6, vein + 6).filter(is_taken).count() as f32 * CELL.powi(3);
    assert!(chinks > 0 && grams > 0);
    assert_eq!(grams as f32, cubic_metres * 12_000.0);
}

#[test]
fn the_last_stone_starts_a_flood_that_fills_halls_and_diggings_alike() {
    let mut solo = alone("flood", 1);
    let layout = solo.layout();
    solo.take_stone(0);
    solo.act(Act::Use, 0.1);
    assert_eq!(solo.count::<Flood>(), 0);
    solo.take_stone(4);
    assert_eq!(solo.count::<Flood>(), 1);

    let floors: Vec<_> = layout
        .halls
        .iter()
        .map(|hall| hall.floor + Vec3::Y * 0.1)
        .collect();
    let wet = |solo: &Solo| {
        floors
            .iter()
            .filter(|&&at| at.y < solo.terrain().waters.table)
            .count()
    };
    assert_eq!(wet(&solo), 0);
    let pit = layout.lift + layout.lift_facing * 3.5 - Vec3::Y;
    solo.edit(Edit::hollow(pit, 1.4));
    solo.change(|flood: &mut Flood| flood.seconds = 650.0);
    solo.play(0.1);
    assert_eq!(wet(&solo), floors.len() - 1, "all but the lift's hall");
    assert!(solo.terrain().waters.is_under(pit));
}

#[test]
fn a_long_stay_starts_it_too_except_in_a_peaceful_cave() {
    for (difficulty, floods) in [(Difficulty::Wary, 1), (Difficulty::Peaceful, 0)] {
        let mut solo = Solo::new(small("flood", difficulty));
        solo.change(|tally: &mut Tally| tally.seconds = 14.0 * 60.0 - 1.0);
        solo.play(0.5);
        assert_eq!(solo.count::<Flood>(), 0);
        solo.play(1.0);
        assert_eq!(solo.count::<Flood>(), floods);
    }
}

#[test]
fn a_swimmer_floats_and_a_diver_runs_out_of_breath() {
    let mut solo = alone("breath", 1);
    let floor = solo.layout().lair;
    for metres in [2.5, 4.0, 5.5] {
        solo.edit(Edit::hollow(floor + Vec3::Y * metres, 2.5));
    }
    solo.change(|tally: &mut Tally| tally.seconds = 14.0 * 60.0);
    solo.play(0.1);
    while solo.terrain().waters.table < floor.y + 3.0 {
        solo.change(|flood: &mut Flood| flood.seconds += 2.0);
        solo.play(0.01);
    }
    solo.place::<Player>(floor);
    solo.play(8.0);
    assert!(solo.body::<Player>().swimming());
    assert_eq!(solo.all::<Lungs>(), [Lungs::FULL]);

    solo.intent.steer.crouch = true;
    let (seconds, _) = solo.until("they start to drown", 40, |solo| health(solo) < 1.0);
    assert!((25.0..29.0).contains(&seconds), "{seconds} s");
    (solo.intent.steer.crouch, solo.intent.steer.jump) = (false, true);
    let (_, noises) = solo.until("they breathe", 15, |solo| {
        solo.all::<Lungs>() == [Lungs::FULL]
    });
    assert_eq!(heard(&noises, Sound::Surface), 1);
}

#[test]
fn a_pool_drains_through_a_hole_in_its_bed() {
    let mut solo = alone("sump", 3);
    let pool = solo.terrain().waters.pools[0];
    let middle = pool.min.midpoint(pool.max);
    let just_under = middle.with_y(pool.max.y - 0.05);
    assert!(solo.terrain().waters.is_under(just_under));
    solo.edit(Edit::hollow(middle.with_y(pool.min.y), 1.5));
    solo.play(0.05);
    assert!(!solo.terrain().waters.is_under(just_under));
}
