//! Flares burn, pebbles clatter, decoys rattle, and charges tick and go off.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{Collider, Velocity};
use serde::{Deserialize, Serialize};
use underhush_cave::Edit;

use super::{Tags, Wield};
use crate::{
    protocol::{Dead, Kit, Motion, Noise, Player, Sound, Tag, Thrown, Tool},
    sim::{
        Keep, Reshape, Terrain, Tick, Tuning,
        flesh::{Flesh, Struck, Weapon},
        physics::{let_loose, loose_body},
        player::Wound,
    },
};

const RADIUS: f32 = 0.05;
/// The sudden change of speed that means a pebble has landed.
const CLATTER: f32 = 2.0;
/// One that never lands is given up after this many seconds.
const PEBBLE_SECONDS: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.keep::<Age>("age")
        .keep_as(
            "thrown",
            |thing| thing.get::<Thrown>().copied(),
            |thrown, thing| let_loose(thing.insert(thrown), Collider::ball(RADIUS)),
        )
        .add_observer(throw)
        .add_observer(explode)
        .add_systems(FixedUpdate, (clatter, burn).in_set(Tick::Stones));
}

/// Seconds since it was thrown.
#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Age(f32);

/// A pebble's velocity a tick ago, until it has landed.
#[derive(Component)]
struct Flying(Vec3);

#[derive(Event)]
struct Blast(Vec3);

fn throw(
    wield: On<Wield>,
    tuning: Res<Tuning>,
    mut tags: ResMut<Tags>,
    mut players: Query<(&mut Kit, &Motion)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) -> Result {
    let (thing, speed, sound) = match wield.tool {
        Tool::Flare => (Thrown::Flare, 1.0, Sound::Flare),
        Tool::Pebble => (Thrown::Pebble, 1.4, Sound::Whoosh),
        Tool::Charge => (Thrown::Charge, 0.5, Sound::Tick),
        Tool::Decoy => (Thrown::Decoy, 0.8, Sound::DecoyWind),
        _ => return Ok(()),
    };
    let (mut kit, body) = players.get_mut(wield.player)?;
    kit.spend(wield.tool);
    let eye = wield.eye;
    let from = eye * vec3(0.08, -0.08, -0.08);
    let velocity = Velocity {
        linear: body.velocity
            + (*eye.forward() + Vec3::Y * 0.15) * speed * tuning.tools.throw_speed,
        angular: eye.left() * 9.0,
    };
    commands
        .spawn((
            thing,
            tags.fresh(),
            Age::default(),
            eye.with_translation(from),
            loose_body(Collider::ball(RADIUS), from, velocity),
        ))
        .insert_if(Flying(velocity.linear), || thing == Thrown::Pebble);
    noises.write(Noise::at(from, sound));
    Ok(())
}

fn clatter(
    mut pebbles: Query<(Entity, &Tag, &Transform, &Velocity, &mut Flying)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    for (pebble, &tag, place, velocity, mut before) in &mut pebbles {
        if std::mem::replace(&mut before.0, velocity.linear).distance(velocity.linear) > CLATTER {
            noises.write(Noise::at(place.translation, Sound::Pebble(tag)));
            commands.entity(pebble).remove::<Flying>();
        }
    }
}

fn burn(
    time: Res<Time>,
    tuning: Res<Tuning>,
    mut things: Query<(Entity, &Thrown, &Tag, &Transform, &mut Age)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let rules = &tuning.tools;
    for (entity, thing, &tag, place, mut age) in &mut things {
        let before = age.0;
        age.0 += time.delta_secs();
        let (life, pulse) = match thing {
            Thrown::Flare => (rules.flare_seconds, None),
            Thrown::Pebble => (PEBBLE_SECONDS, None),
            Thrown::Charge => (rules.fuse, Some(Sound::Tick)),
            Thrown::Decoy => (
                rules.decoy_delay + rules.decoy_seconds,
                (age.0 >= rules.decoy_delay).then_some(Sound::Decoy(tag)),
            ),
        };
        if age.0 >= life {
            commands.entity(entity).despawn();
            if *thing == Thrown::Charge {
                commands.trigger(Blast(place.translation));
            }
        } else if before.floor() != age.0.floor() {
            noises.write_batch(
                pulse.map(|sound| Noise::at(place.translation + Vec3::Y * RADIUS, sound)),
            );
        }
    }
}

fn explode(
    blast: On<Blast>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    flesh: Flesh,
    players: Query<(Entity, &Transform), (With<Player>, Without<Dead>)>,
    mut edits: MessageWriter<Reshape>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let (rules, at) = (&tuning.tools, blast.0 + Vec3::Y * 0.2);
    let force = |point: Vec3| {
        let is_exposed = point.distance(at) < rules.crater || terrain.field.sees(at, point);
        Some(1.0 - point.distance(at) / rules.blast_radius)
            .filter(|&force| force > 0.0 && is_exposed)
    };
    for (player, eye) in &players {
        if let Some(force) = force(eye.translation) {
            commands.trigger(Wound {
                player,
                harm: rules.blast_harm * force,
                cause: Dead::Wounded,
            });
        }
    }
    for (creature, middle) in flesh.all().filter(|&(_, middle)| force(middle).is_some()) {
        commands.trigger(Struck {
            creature,
            by: Weapon::Blast,
            along: (middle - at).normalize_or_zero(),
        });
    }
    edits.write(Reshape(Edit::hollow(
        at + Vec3::Y * rules.crater / 3.0,
        rules.crater,
    )));
    noises.write(Noise::at(at, Sound::Blast));
}
