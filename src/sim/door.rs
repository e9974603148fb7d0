//! A ruin's doors stop bodies and dull sound. Anyone can swing one, and a creature forces it.
//! A Listener that is hunting breaks it for good.

use bevy::prelude::*;
use underhush_cave::ruins::OPENING;

use super::{Cave, CaveState, Keep, Populate, Striving, Terrain, TerrainChanged, Tick, Tuning};
use crate::protocol::{Door, Listener, Mood, Motion, Noise, Sound};

/// A creature this near to a door is leaning on it. One that only walks past is farther off.
const LEANING: f32 = 0.55;
/// A swing cannot be turned back, or two who reach for a door together would undo each other.
const SWING_SECONDS: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), hang.in_set(Populate::Afresh))
        .keep::<Door>("door")
        .register_required_components::<Door, Forced>()
        .register_required_components::<Door, Swinging>()
        .add_observer(swing)
        .add_systems(
            FixedUpdate,
            (
                (force, unhinge.run_if(on_message::<TerrainChanged>)).in_set(Tick::Creatures),
                list_shut.in_set(Tick::Tell),
            ),
        );
}

/// Opens a door, or shuts it, from where someone stands.
#[derive(EntityEvent)]
pub(super) struct SwingDoor {
    #[event_target]
    pub door: Entity,
    pub from: Vec3,
}

/// The seconds for which a creature has leant on a door.
#[derive(Component, Default)]
struct Forced(f32);

/// The game time at which a door comes to rest.
#[derive(Component, Default)]
struct Swinging(f32);

fn hang(cave: Res<Cave>, mut commands: Commands) {
    for door in cave.ruin().iter().flat_map(|ruin| &ruin.furnishing.doors) {
        commands.spawn((
            Door {
                doorway: door.doorway as u16,
                open: false,
            },
            Transform::from_translation(door.at).looking_to(door.opens.step().as_vec3(), Vec3::Y),
        ));
    }
}

/// The air just before a door, on the side of `from`. In the door itself, a sound would be dulled.
fn face(sill: &Transform, from: Vec3) -> Vec3 {
    let side = (from - sill.translation).dot(*sill.back()).signum();
    *sill * vec3(0.0, OPENING.y / 2.0, 0.5 * side)
}

fn swing(
    swing: On<SwingDoor>,
    time: Res<Time>,
    mut doors: Query<(&mut Door, &mut Swinging, &Transform)>,
    mut noises: MessageWriter<Noise>,
) -> Result {
    let (mut door, mut swinging, sill) = doors.get_mut(swing.door)?;
    if time.elapsed_secs() < swinging.0 {
        return Ok(());
    }
    swinging.0 = time.elapsed_secs() + SWING_SECONDS;
    door.open = !door.open;
    let sound = if door.open {
        Sound::DoorOpen
    } else {
        Sound::DoorShut
    };
    noises.write(Noise::at(face(sill, swing.from), sound));
    Ok(())
}

fn force(
    time: Res<Time>,
    tuning: Res<Tuning>,
    creatures: Query<(&Motion, &Striving, Option<&Listener>)>,
    mut doors: Query<(Entity, &mut Door, &mut Forced, &Transform)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    for (body, _, listener) in creatures.iter().filter(|(_, striving, _)| ***striving) {
        for (entity, mut door, mut forced, sill) in &mut doors {
            let is_leant_on = !door.open
                && sill.translation.distance(body.feet) < OPENING.x
                && Door::leaves(sill).distance(body.feet) < LEANING;
            if !is_leant_on {
                continue;
            }
            forced.0 += time.delta_secs();
            if forced.0 >= tuning.door.holds {
                (door.open, forced.0) = (true, 0.0);
                let is_hunting = listener.is_some_and(|listener| listener.mood == Mood::Hunting);
                let sound = if is_hunting {
                    commands.entity(entity).try_despawn();
                    Sound::DoorBurst
                } else {
                    Sound::DoorForced
                };
                noises.write(Noise::at(face(sill, body.feet), sound));
            }
        }
    }
}

/// A door falls when a jamb has been dug away.
fn unhinge(
    terrain: Res<Terrain>,
    doors: Query<(Entity, &Transform), With<Door>>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let jamb = vec3(OPENING.x / 2.0 + 0.3, OPENING.y / 2.0, 0.0);
    for (door, sill) in &doors {
        let jambs = [jamb, jamb.with_x(-jamb.x)];
        if jambs
            .iter()
            .any(|&jamb| !terrain.field.is_rock(*sill * jamb))
        {
            noises.write(Noise::at(*sill * jamb.with_x(0.0), Sound::DoorShut));
            commands.entity(door).try_despawn();
        }
    }
}

fn list_shut(
    doors: Query<(&Door, &Transform)>,
    swung: Query<(), Changed<Door>>,
    mut fallen: RemovedComponents<Door>,
    mut terrain: ResMut<Terrain>,
) {
    if fallen.read().count() > 0 || !swung.is_empty() {
        let shut = doors.iter().filter(|(door, _)| !door.open);
        terrain.doors = shut.map(|(_, sill)| Door::leaves(sill)).collect();
    }
}
