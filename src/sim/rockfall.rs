//! Rock that is cut loose falls, loudly, hurts what it lands on, and lies where it stops as a heap.

mod heap;

use bevy::prelude::*;
use bevy_rapier3d::prelude::{Collider, Velocity};

use super::{
    Keep, TerrainChanged, Tick, Tuning,
    flesh::{Flesh, Struck, Weapon},
    physics::{Girth, let_loose},
    player::Wound,
    tools::Tags,
};
use crate::protocol::{Boulder, Dead, Noise, Player, Sound};

/// Its hull is this share of its size, so that it drops clear of the socket that it came from.
const FIT: f32 = 0.85;
/// The sudden change of speed that is a crash, and the least time between two.
const CRASH: f32 = 1.5;
const SECONDS_BETWEEN_CRASHES: f32 = 0.4;
const STILL: f32 = 0.3;
const STILL_SECONDS: f32 = 0.6;
/// One that has not stopped by now is wedged, and shaking.
const LONGEST_SECONDS: f32 = 10.0;

pub(super) fn plugin(app: &mut App) {
    app.keep_as("boulder", |thing| thing.get().cloned(), loosen)
        .add_observer(heap::lay)
        .add_systems(FixedUpdate, (crush, tumble).chain().in_set(Tick::Stones))
        .add_systems(FixedUpdate, break_away.in_set(Tick::Verdict));
}

#[derive(Component, Default)]
struct Falling {
    /// A tick ago, which is what it struck with.
    velocity: Vec3,
    seconds: f32,
    still_for: f32,
    crashed_at: Option<f32>,
    /// It hurts each only once.
    victims: Vec<Entity>,
}

fn loosen(boulder: Boulder, thing: &mut EntityWorldMut) {
    let hull: Vec<_> = boulder.hull().iter().map(|point| point * FIT).collect();
    let girth = hull.iter().map(|point| point.length()).fold(0.0, f32::max);
    let shape = Collider::convex_hull(&hull).unwrap_or_else(|| Collider::ball(girth));
    let_loose(
        thing.insert((boulder, Falling::default(), Girth(girth))),
        shape,
    );
}

fn break_away(
    mut changes: MessageReader<TerrainChanged>,
    mut tags: ResMut<Tags>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    for fragment in changes.read().flat_map(|change| &change.fallen) {
        let (at, boulder) = (fragment.centre(), Boulder(fragment.clone()));
        noises.write(Noise::at(at, Sound::RockCrack));
        commands
            .spawn((tags.fresh(), Transform::from_translation(at)))
            .queue(|mut thing: EntityWorldMut| loosen(boulder, &mut thing));
    }
}

fn crush(
    tuning: Res<Tuning>,
    flesh: Flesh,
    mut boulders: Query<(&Boulder, &Transform, &mut Falling)>,
    players: Query<(Entity, &Transform), (With<Player>, Without<Dead>)>,
    mut commands: Commands,
) {
    let rules = &tuning.rockfall;
    for (boulder, pose, mut falling) in &mut boulders {
        let (along, speed) = falling.velocity.normalize_and_length();
        if speed < rules.harmless_speed {
            continue;
        }
        let (to_own, centre) = (pose.compute_affine().inverse(), boulder.centre());
        let mut strikes = |&(victim, at): &(Entity, Vec3)| {
            let is_hit = !falling.victims.contains(&victim)
                && boulder.holds(centre + to_own.transform_point3(at));
            falling.victims.extend(is_hit.then_some(victim));
            is_hit
        };
        let heads = players
            .iter()
            .map(|(player, eye)| (player, eye.translation));
        for (player, _) in heads.filter(&mut strikes) {
            commands.trigger(Wound {
                player,
                harm: rules.harm * speed * boulder.volume().cbrt(),
                cause: Dead::Crushed,
            });
        }
        for (creature, _) in flesh.all().filter(&mut strikes) {
            let by = Weapon::Rock;
            commands.trigger(Struck {
                creature,
                by,
                along,
            });
        }
    }
}

fn tumble(
    time: Res<Time>,
    mut boulders: Query<(Entity, &Transform, &Velocity, &mut Falling)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    for (boulder, pose, velocity, mut falling) in &mut boulders {
        let jolt = falling.velocity.distance(velocity.linear);
        falling.velocity = velocity.linear;
        falling.seconds += time.delta_secs();
        let is_still = velocity.linear.length().max(velocity.angular.length()) < STILL;
        falling.still_for = if is_still {
            falling.still_for + time.delta_secs()
        } else {
            0.0
        };

        let has_stopped = falling.still_for > STILL_SECONDS || falling.seconds > LONGEST_SECONDS;
        let is_rested = |then| falling.seconds > then + SECONDS_BETWEEN_CRASHES;
        if has_stopped || jolt > CRASH && falling.crashed_at.is_none_or(is_rested) {
            falling.crashed_at = Some(falling.seconds);
            noises.write(Noise::at(pose.translation, Sound::RockCrash));
        }
        if has_stopped {
            commands.trigger(heap::Crumble { boulder });
        }
    }
}
