//! Stones are carried, ring when jolted, and are banked in the lift.

mod answer;

use bevy::prelude::*;
use bevy_rapier3d::prelude::{Collider, Velocity};
use underhush_art::lift::RACK;
use underhush_cave::Field;

use super::{
    Cages, Cave, CaveState, Keep, Populate, Terrain, Tick, Tuning, Tutorial,
    descent::Crew,
    is_host,
    physics::{Loose, loose_body},
    player::{Bearers, Recall},
};
use crate::protocol::{Banked, CarriedBy, Carrying, Heavy, Noise, Player, Sealed, Sound, Stone};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), spawn.in_set(Populate::Afresh))
        .keep::<Stone>("stone")
        .keep::<Sealed>("sealed")
        .keep::<Heavy>("heavy")
        .keep::<Banked>("banked")
        .register_required_components::<Stone, Voice>()
        .register_required_components::<Stone, answer::Reply>()
        .add_systems(
            OnEnter(CaveState::Ready),
            let_fall
                .after(Populate::Restore)
                .before(Populate::Board)
                .run_if(is_host),
        )
        .add_observer(drop_when_leaving.run_if(is_host))
        .add_observer(take)
        .add_observer(release)
        .add_systems(
            FixedUpdate,
            (
                spawn.run_if(someone_boarded),
                follow_carriers,
                falter,
                ring,
                bank,
                ride,
                answer::answer,
            )
                .chain()
                .in_set(Tick::Stones),
        );
}

/// Puts a stone in a player's hands.
#[derive(EntityEvent)]
pub(super) struct Take {
    #[event_target]
    pub stone: Entity,
    pub player: Entity,
}

/// Lets go of a carried stone.
#[derive(EntityEvent)]
pub(super) struct Release {
    #[event_target]
    pub stone: Entity,
    pub velocity: Vec3,
}

impl Release {
    pub fn dropped(carrying: &Carrying) -> Self {
        Self {
            stone: carrying.stone(),
            velocity: Vec3::ZERO,
        }
    }
}

/// The game time of its next hum, in seconds.
#[derive(Component, Default)]
struct Voice {
    hums_at: f32,
}

/// A loose stone's velocity a tick ago.
#[derive(Component)]
struct Momentum(Vec3);

/// The pocket of the stone that takes two, which only the largest crews need.
const HEAVY: u8 = 3;

/// Every set holds the first stone and the farthest.
fn pockets_for(crew: usize) -> &'static [u8] {
    match crew {
        0 => &[],
        1 => &[0, 4],
        2..=4 => &[0, 2, 4],
        _ => &[0, 1, 2, 3, 4],
    }
}

fn someone_boarded(boarded: Query<(), Added<Player>>) -> bool {
    !boarded.is_empty()
}

/// The set grows with the crew, until work on it has begun.
fn spawn(
    cave: Res<Cave>,
    crew: Single<(&Crew, Has<Tutorial>)>,
    players: Query<(), With<Player>>,
    stones: Query<(&Stone, Has<Sealed>)>,
    mut commands: Commands,
) {
    if stones.iter().any(|(_, sealed)| !sealed) {
        return;
    }
    let is_missing = |pocket: &&u8| stones.iter().all(|(stone, _)| stone.pocket != **pocket);
    let needed = match *crew {
        (_, true) => &[0],
        (crew, false) => pockets_for(crew.expected.max(players.count())),
    };
    for &pocket in needed.iter().filter(is_missing) {
        let Some(hollow) = cave.pockets.get(usize::from(pocket)) else {
            continue;
        };
        commands
            .spawn((
                Stone { pocket },
                Sealed,
                Transform::from_translation(hollow.centre),
            ))
            .insert_if(Heavy, || pocket == HEAVY);
    }
}

/// A save has no stone in anyone's hands. Its carrier takes it up again on boarding.
fn let_fall(
    stones: Query<Entity, (With<Stone>, Without<Sealed>, Without<Banked>)>,
    mut commands: Commands,
) {
    for stone in &stones {
        commands.trigger(Release {
            stone,
            velocity: Vec3::ZERO,
        });
    }
}

fn take(
    take: On<Take>,
    stones: Query<&Transform>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) -> Result {
    hand_over(&mut commands.entity(take.stone), take.player);
    noises.write(Noise::at(stones.get(take.stone)?.translation, Sound::Take));
    Ok(())
}

pub(super) fn hand_over(stone: &mut EntityCommands, player: Entity) {
    stone
        .remove::<(Sealed, Loose, Momentum)>()
        .insert(CarriedBy(player));
}

fn release(release: On<Release>, stones: Query<&Transform>, mut commands: Commands) {
    // When a cave is discarded, a stone may go before its carrier does.
    let Ok(stone) = stones.get(release.stone) else {
        return;
    };
    commands
        .entity(release.stone)
        .remove::<CarriedBy>()
        .insert((
            loose_body(
                Collider::ball(Stone::RADIUS),
                stone.translation,
                Velocity::linear(release.velocity),
            ),
            Momentum(release.velocity),
        ));
}

fn drop_when_leaving(
    left: On<Despawn, Player>,
    carriers: Query<&Carrying>,
    mut commands: Commands,
) {
    if let Ok(carrying) = carriers.get(left.entity) {
        commands.trigger(Release::dropped(carrying));
    }
}

/// Where a carrier holds a stone: before the chest, but never in a wall.
fn held_at(eye: &Transform, field: &Field) -> Vec3 {
    const HOLD: Vec3 = vec3(0.0, -0.3, -0.5);

    let (toward, length) = (eye.rotation * HOLD).normalize_and_length();
    let room = field
        .raycast(eye.translation, toward, length + Stone::RADIUS)
        .map_or(length, |hit| hit.distance - Stone::RADIUS);
    eye.translation + toward * room.max(0.0)
}

fn follow_carriers(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    mut stones: Query<(&CarriedBy, &mut Transform, &mut Voice), Without<Player>>,
    players: Query<&Transform, With<Player>>,
    mut noises: MessageWriter<Noise>,
) -> Result {
    for (carrier, mut stone, mut voice) in &mut stones {
        let eye = players.get(carrier.0)?;
        *stone = eye.with_translation(held_at(eye, &terrain.field));
        if time.elapsed_secs() >= voice.hums_at {
            voice.hums_at = time.elapsed_secs() + tuning.stone.hum_seconds;
            noises.write(Noise::at(stone.translation, Sound::Hum));
        }
    }
    Ok(())
}

fn falter(
    tuning: Res<Tuning>,
    bearers: Bearers,
    heavy: Query<(), With<Heavy>>,
    carriers: Query<(&Carrying, &Transform)>,
    mut commands: Commands,
) {
    for (carrying, eye) in &carriers {
        if heavy.contains(carrying.stone())
            && !bearers.suffice(eye.translation, tuning.stone.help_to_carry)
        {
            commands.trigger(Release::dropped(carrying));
        }
    }
}

fn ring(
    tuning: Res<Tuning>,
    mut stones: Query<(&Transform, &Velocity, &mut Momentum)>,
    mut noises: MessageWriter<Noise>,
) {
    for (stone, velocity, mut momentum) in &mut stones {
        if velocity.linear.distance(momentum.0) > tuning.stone.jolt_speed {
            noises.write(Noise::at(stone.translation, Sound::Ring));
        }
        momentum.0 = velocity.linear;
    }
}

fn bank(
    cages: Cages,
    stones: Query<(Entity, &Transform, Option<&CarriedBy>), (With<Stone>, Without<Banked>)>,
    players: Query<&Transform, With<Player>>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    for (entity, stone, carrier) in &stones {
        // Holding it against the bars from outside is not enough.
        let bearer = carrier.and_then(|carrier| players.get(carrier.0).ok());
        if cages.hold(bearer.unwrap_or(stone).translation) {
            commands
                .entity(entity)
                .remove::<(CarriedBy, Loose, Momentum)>()
                .insert(Banked);
            noises.write(Noise::at(stone.translation, Sound::Bank));
            commands.trigger(Recall(cages.nearest(stone.translation)));
        }
    }
}

fn ride(cages: Cages, mut stones: Query<(&Stone, &mut Transform), With<Banked>>) {
    for (stone, mut transform) in &mut stones {
        let slot = RACK[usize::from(stone.pocket)];
        let cage = cages.nearest(transform.translation);
        transform.set_if_neq(cage * Transform::from_translation(slot));
    }
}
