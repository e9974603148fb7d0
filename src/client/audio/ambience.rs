//! The cave's own sounds: draught, drips, trickles, and rock settling far off. And the camp's.

use std::ops::Range;

use bevy::prelude::*;
use rand::RngExt;
use underhush_cave::generate::Stratum;
use underhush_mixer::{Bus, synth::Clip};

use super::{Emitter, Hearing};
use crate::{
    client::{
        scene::{Eye, Staging},
        screen::Screen,
    },
    protocol::{Campaign, Outcome},
    sim::{Cave, CaveState, Surface, Terrain},
};

/// The draught is faint in a crawl, and fuller in a hall of `GREAT_HALL` cubic metres.
const WIND_DB: Range<f32> = -47.0..-42.0;
const GREAT_HALL: f32 = 4000.0;
const TRICKLE_DB: f32 = -30.0;
const DRIP_DB: Range<f32> = -22.0..-12.0;
const SECONDS_BETWEEN_DRIPS: Range<f32> = 0.6..3.5;
const OPEN_AIR_DB: f32 = -26.0;
const FIRE_DB: f32 = -10.0;
const GROAN_DB: f32 = -6.0;
const SECONDS_BETWEEN_GROANS: Range<f32> = 45.0..110.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(CaveState::Ready),
        (spawn.run_if(not(resource_exists::<Surface>)), encamp),
    )
    .add_systems(OnEnter(Screen::Title), title)
    .add_observer(celebrate)
    .add_systems(
        Update,
        (
            blow.run_if(resource_exists_and_changed::<Hearing>),
            (drip, groan).run_if(not(resource_exists::<Surface>)),
        )
            .in_set(Staging::Details),
    );
}

/// The steady sounds that a stone's answer must be heard over: each clip, its level, and for one
/// that is placed, how near a walker comes to it.
pub fn ambience_at_its_loudest() -> [(Clip, f32, Option<f32>); 2] {
    [
        (Clip::Wind, WIND_DB.end, None),
        (Clip::Water, TRICKLE_DB, Some(4.0)),
    ]
}

#[derive(Component)]
struct Wind;

fn bed(stratum: Stratum) -> Clip {
    match stratum {
        Stratum::Limestone => Clip::Wind,
        Stratum::Clay => Clip::BedClay,
        Stratum::Flooded => Clip::BedFlooded,
        Stratum::Crystal => Clip::BedCrystal,
        Stratum::Basalt => Clip::BedBasalt,
    }
}

fn spawn(cave: Res<Cave>, terrain: Res<Terrain>, mut commands: Commands) {
    commands.spawn((
        Wind,
        Emitter::new(bed(cave.stratum), WIND_DB.start),
        DespawnOnExit(CaveState::Ready),
    ));
    // Water in only some halls helps to tell them apart.
    for hall in cave.halls.iter().skip(1).step_by(2) {
        let above = hall.floor + Vec3::Y;
        let toward = (hall.landmark - above).with_y(0.0).normalize_or(Vec3::X);
        let metres = terrain
            .field
            .raycast(above, toward, hall.radius)
            .map_or(hall.radius, |hit| hit.distance);
        commands.spawn((
            Emitter::new(Clip::Water, TRICKLE_DB),
            Transform::from_translation(above + toward * (metres - 0.5)),
            DespawnOnExit(CaveState::Ready),
        ));
    }
}

fn encamp(surface: If<Res<Surface>>, campaign: Res<Campaign>, mut commands: Commands) {
    let air = if campaign.is_won {
        Clip::BedDawn
    } else {
        Clip::BedNight
    };
    commands.spawn((
        Emitter::new(air, OPEN_AIR_DB),
        DespawnOnExit(CaveState::Ready),
    ));
    commands.spawn((
        Emitter::new(Clip::CampFire, FIRE_DB),
        Transform::from_translation(surface.land.camp().fire.at + Vec3::Y * 0.5),
        DespawnOnExit(CaveState::Ready),
    ));
}

fn title(mut commands: Commands) {
    commands.spawn((
        Emitter::new(Clip::TitleDrone, -16.0).on(Bus::Music),
        DespawnOnExit(Screen::Title),
    ));
}

fn celebrate(add: On<Add, Outcome>, outcomes: Query<&Outcome>, mut commands: Commands) {
    if outcomes.get(add.entity) == Ok(&Outcome::Escaped) {
        commands.spawn((
            Emitter::new(Clip::Escape, -8.0).on(Bus::Music),
            DespawnOnExit(CaveState::Ready),
        ));
    }
}

fn blow(ear: Res<Hearing>, mut wind: Single<&mut Emitter, With<Wind>>) {
    let size = (ear.room().volume / GREAT_HALL).sqrt().min(1.0);
    wind.db
        .smooth_nudge(&WIND_DB.start.lerp(WIND_DB.end, size), 1.0, 0.1);
}

/// A point in the air, as far as `metres` from `from` in a random direction.
fn somewhere(terrain: &Terrain, from: Vec3, metres: f32) -> Vec3 {
    let direction =
        (Sphere::new(1.0).sample_boundary(&mut rand::rng()) * vec3(1.0, 0.25, 1.0)).normalize();
    let clear = terrain
        .field
        .raycast(from, direction, metres)
        .map_or(metres, |hit| hit.distance * 0.9);
    from + direction * clear
}

fn drip(
    time: Res<Time>,
    terrain: Res<Terrain>,
    eye: Single<&Transform, With<Eye>>,
    mut next_at: Local<f32>,
    mut commands: Commands,
) {
    if time.elapsed_secs() < *next_at {
        return;
    }
    let mut random = rand::rng();
    *next_at = time.elapsed_secs() + random.random_range(SECONDS_BETWEEN_DRIPS);
    let above = somewhere(&terrain, eye.translation, 18.0);
    if let Some(floor) = terrain
        .field
        .raycast(above, Vec3::NEG_Y, 20.0)
        .filter(|floor| floor.point.distance(eye.translation) > 3.0)
    {
        commands.spawn((
            Emitter::new(Clip::Drip, random.random_range(DRIP_DB)),
            Transform::from_translation(floor.point + floor.normal * 0.2),
            DespawnOnExit(CaveState::Ready),
        ));
    }
}

fn groan(
    time: Res<Time>,
    terrain: Res<Terrain>,
    eye: Single<&Transform, With<Eye>>,
    mut next_at: Local<Option<f32>>,
    mut commands: Commands,
) {
    let due = next_at.get_or_insert_with(|| {
        time.elapsed_secs() + rand::rng().random_range(SECONDS_BETWEEN_GROANS)
    });
    if time.elapsed_secs() < *due {
        return;
    }
    let at = somewhere(&terrain, eye.translation, 40.0);
    // It tries again each frame until it finds somewhere far enough off.
    if at.distance(eye.translation) > 12.0 {
        *next_at = None;
        commands.spawn((
            Emitter::new(Clip::Groan, GROAN_DB),
            Transform::from_translation(at),
            DespawnOnExit(CaveState::Ready),
        ));
    }
}
