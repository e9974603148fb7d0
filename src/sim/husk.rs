//! Husks lie where they died until a noise raises them. They are slow, but a fight is loud.

use bevy::prelude::*;
use rand::{SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg32;
use underhush_cave::{
    navigation::Pilot,
    ruins::Ruin,
    walk::{self, Body, Steer},
};

use super::{
    Cave, CaveState, Fixtures, Keep, Populate, Striving, Terrain, Tick, Tuning,
    descent::luck,
    flesh::{Struck, Weapon},
    is_host,
    player::{Stride, Wound},
    tools::Tags,
};
use crate::protocol::{Dead, Descent, Free, Husk, HuskSound, Motion, Noise, Player, Sound};

/// None lies nearer than this to the lift, or to the first stone.
const SANCTUARY: f32 = 30.0;
const CHEST: Vec3 = vec3(0.0, 1.0, 0.0);
const SECONDS_BETWEEN_ROUTES: f32 = 1.0;
const FOLLOW_THROUGH_SECONDS: f32 = 0.8;
/// It stands this long where a sound was, before it sinks down again.
const PATIENCE: f32 = 8.0;
const KNOCK_BACK: f32 = 4.5;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(suffer.run_if(is_host))
        .add_systems(OnEnter(CaveState::Ready), spawn.in_set(Populate::Afresh))
        .keep::<Husk>("husk")
        .keep_as(
            "wounds",
            |husk| husk.get::<Remnant>().map(|remnant| remnant.wounds),
            |wounds, husk| {
                _ = husk.insert(Remnant {
                    wounds,
                    ..default()
                })
            },
        )
        .add_systems(
            FixedUpdate,
            (hear, fight, shamble).chain().in_set(Tick::Creatures),
        );
}

#[derive(Component, Default)]
#[require(Stride, Striving)]
struct Remnant {
    pilot: Option<Pilot>,
    /// Seconds since it began what it is doing, or last set out.
    seconds: f32,
    wounds: u8,
}

fn begin(state: Husk, husk: &mut Husk, remnant: &mut Remnant) {
    *husk = state;
    remnant.seconds = 0.0;
}

fn spawn(
    cave: Res<Cave>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    descent: Single<&Descent>,
    mut tags: ResMut<Tags>,
    mut commands: Commands,
) {
    if tuning.menace(descent.difficulty).is_none() || descent.recipe.nest {
        return;
    }
    let mut random = Pcg32::seed_from_u64(luck(&descent, "husks"));
    let is_far = |floor: &Vec3| {
        floor
            .distance(cave.lift)
            .min(floor.distance(cave.pockets[0].centre))
            > SANCTUARY
    };
    let spots: Vec<_> = cave
        .passages
        .iter()
        .filter_map(|passage| passage.floor.choose(&mut random).copied().filter(is_far))
        .collect();
    let in_cave: Vec<_> = spots
        .sample(&mut random, tuning.husk.in_cave)
        .copied()
        .collect();
    let rooms: Vec<_> = cave.ruin().into_iter().flat_map(haunted_floors).collect();
    let in_ruin = rooms.sample(&mut random, tuning.husk.in_ruin).copied();
    for spot in in_cave.into_iter().chain(in_ruin) {
        let feet = terrain.navigation.nearest(spot).unwrap_or(spot);
        let pose = Transform::from_translation(feet).with_rotation(Quat::from_rotation_y(spot.x));
        commands.spawn((
            Husk::Slumped,
            Remnant::default(),
            tags.fresh(),
            Motion(Body::at(feet)),
            pose,
        ));
    }
}

/// The way in and the way out are left clear.
fn haunted_floors(Ruin { plan, furnishing }: &Ruin) -> impl Iterator<Item = Vec3> {
    let rooms = (0..plan.rooms.len()).filter(|room| ![plan.entrance, plan.vault].contains(room));
    rooms.map(|room| furnishing.floors[room])
}

fn hear(
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    mut husks: Query<(&mut Husk, &mut Remnant, &Motion)>,
    mut noises: MessageMutator<Noise>,
) {
    let made: Vec<Noise> = noises
        .read()
        .map(|noise| *noise)
        .filter(|noise| !matches!(noise.sound, Sound::Husk(_)))
        .collect();
    for (mut husk, mut remnant, body) in &mut husks {
        let is_heard = |noise: &&Noise| {
            let carry =
                (tuning.loudness(noise.sound).carry * tuning.husk.hearing).min(tuning.husk.earshot);
            carry > 0.0
                && terrain
                    .overhear(noise.at, body.feet + CHEST, carry)
                    .is_some()
        };
        // Its pilot must be left to find that it is lost.
        let is_stalled = remnant.pilot.is_some() && body.velocity.length() < 0.5;
        let listens = *husk == Husk::Slumped
            || *husk == Husk::Shambling && remnant.seconds > SECONDS_BETWEEN_ROUTES && !is_stalled;
        let Some(noise) = made.iter().filter(|_| listens).find(is_heard) else {
            continue;
        };
        if *husk == Husk::Slumped {
            noises.write(Noise::at(body.feet + CHEST, Sound::Husk(HuskSound::Moan)));
        }
        remnant.pilot = terrain
            .navigation
            .route(body.feet, noise.at)
            .map(Pilot::new);
        begin(Husk::Shambling, &mut husk, &mut remnant);
    }
}

fn fight(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    mut husks: Query<(&mut Husk, &mut Remnant, &mut Transform)>,
    mut players: Query<(Entity, &mut Motion), (With<Player>, Free)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let rules = &tuning.husk;
    for (mut husk, mut remnant, mut pose) in &mut husks {
        remnant.seconds += time.delta_secs();
        let chest = pose.translation + CHEST;
        let prey = players.iter_mut().find(|(_, prey)| {
            chest.distance(prey.feet + CHEST) < rules.reach && terrain.sees(chest, prey.eye())
        });
        let (state, sound) = match (*husk, prey) {
            (Husk::Shambling, Some((_, prey))) => {
                let toward = (prey.feet - pose.translation).with_y(0.0);
                pose.look_to(toward, Vec3::Y);
                (Husk::WindingUp, Some(HuskSound::WindUp))
            }
            (Husk::Shambling, None) if remnant.pilot.is_none() && remnant.seconds > PATIENCE => {
                (Husk::Slumped, None)
            }
            (Husk::WindingUp, prey) if remnant.seconds >= rules.wind_up => {
                if let Some((player, mut prey)) = prey {
                    prey.velocity += pose.forward() * KNOCK_BACK;
                    commands.trigger(Wound {
                        player,
                        harm: rules.harm,
                        cause: Dead::Wounded,
                    });
                }
                (Husk::Striking, Some(HuskSound::Strike))
            }
            (Husk::Striking, _) if remnant.seconds >= FOLLOW_THROUGH_SECONDS => {
                (Husk::Shambling, None)
            }
            (Husk::Staggered, _) if remnant.seconds >= rules.stagger => {
                (Husk::Shambling, Some(HuskSound::Moan))
            }
            _ => continue,
        };
        begin(state, &mut husk, &mut remnant);
        noises.write_batch(sound.map(|sound| Noise::at(chest, Sound::Husk(sound))));
    }
}

fn shamble(
    time: Res<Time>,
    tuning: Res<Tuning>,
    fixtures: Fixtures,
    mut husks: Query<(
        &Husk,
        &mut Remnant,
        &mut Motion,
        &mut Transform,
        &mut Stride,
        &mut Striving,
    )>,
    mut noises: MessageWriter<Noise>,
) {
    let (field, seconds) = (&fixtures.terrain.field, time.delta_secs());
    for (husk, mut remnant, mut body, mut pose, mut stride, mut striving) in &mut husks {
        if remnant
            .pilot
            .take_if(|pilot| pilot.arrived() || pilot.lost())
            .is_some()
        {
            remnant.seconds = remnant.seconds.min(SECONDS_BETWEEN_ROUTES);
        }
        let pilot = remnant.pilot.as_mut().filter(|_| *husk == Husk::Shambling);
        striving.0 = pilot.is_some();
        let steer = pilot.map_or_else(Steer::default, |pilot| pilot.steer(&body, field, seconds));
        if !striving.0 && body.velocity == Vec3::ZERO && field.is_rock(body.feet - Vec3::Y * 0.2) {
            continue;
        }
        let obstacles = fixtures.around(body.feet);
        walk::step(
            &mut body,
            steer,
            &tuning.husk.pace,
            field,
            &obstacles,
            seconds,
        );
        pose.translation = body.feet;
        if let Ok(heading) = Dir3::new(vec3(steer.direction.x, 0.0, steer.direction.y)) {
            let facing = pose.looking_to(heading, Vec3::Y).rotation;
            pose.rotation.smooth_nudge(&facing, 4.0, seconds);
        }
        if stride.falls(&body, seconds) {
            noises.write(Noise::at(
                body.feet + Vec3::Y * 0.3,
                Sound::Husk(HuskSound::Step),
            ));
        }
    }
}

fn suffer(
    struck: On<Struck>,
    tuning: Res<Tuning>,
    mut husks: Query<(&mut Husk, &mut Remnant, &mut Motion)>,
    mut noises: MessageWriter<Noise>,
) {
    let Ok((mut husk, mut remnant, mut body)) = husks.get_mut(struck.creature) else {
        return;
    };
    remnant.wounds = remnant.wounds.saturating_add(1);
    let (state, sound) = match struck.by {
        Weapon::Pick if remnant.wounds < tuning.husk.blows => (Husk::Staggered, HuskSound::Hit),
        _ => (Husk::Dead, HuskSound::Fall),
    };
    begin(state, &mut husk, &mut remnant);
    body.velocity = struck.along.with_y(0.0) * KNOCK_BACK;
    noises.write(Noise::at(body.feet + CHEST, Sound::Husk(sound)));
}
