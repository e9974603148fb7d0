//! Steady sounds that follow their source: the lift, its winch, a carried stone and a flare.

use bevy::{ecs::system::SystemParam, prelude::*};
use underhush_art::lift::CABLE;
use underhush_mixer::synth::Clip;

use super::Emitter;
use crate::{
    client::scene::{Figure, Staging},
    protocol::{Cage, CarriedBy, Lift, LiftPhase, Sound, Stone, Thrown},
    sim::Tuning,
};

const RUNNING_DB: f32 = -9.0;
const FLARE_DB: f32 = -20.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (run_lift, hum, fizz).in_set(Staging::Details));
}

/// On a figure, the loop that it is playing.
#[derive(Component)]
struct Drone {
    clip: Clip,
    emitter: Entity,
}

#[derive(SystemParam)]
struct Drones<'w, 's> {
    playing: Query<'w, 's, &'static Drone>,
    commands: Commands<'w, 's>,
}

impl Drones<'_, '_> {
    fn set(&mut self, figure: Entity, at: Vec3, wanted: Option<Emitter>) {
        let playing = self.playing.get(figure).ok();
        if playing.map(|drone| drone.clip) == wanted.map(|emitter| emitter.clip) {
            return;
        }
        if let Some(drone) = playing {
            self.commands.entity(drone.emitter).despawn();
            self.commands.entity(figure).remove::<Drone>();
        }
        if let Some(wanted) = wanted {
            let emitter = self
                .commands
                .spawn((wanted, Transform::from_translation(at), ChildOf(figure)))
                .id();
            self.commands.entity(figure).insert(Drone {
                clip: wanted.clip,
                emitter,
            });
        }
    }
}

fn run_lift(
    tuning: Res<Tuning>,
    lift: Single<&Lift>,
    cages: Query<&Figure, With<Cage>>,
    mut drones: Drones,
) {
    let wanted = match lift.phase {
        LiftPhase::Lowering | LiftPhase::Rising => Some(Emitter::new(Clip::LiftRun, RUNNING_DB)),
        LiftPhase::Winding => Some(Emitter::new(Clip::Winch, tuning.level_db(Sound::Winch))),
        LiftPhase::Gathering | LiftPhase::Waiting | LiftPhase::Boarding | LiftPhase::Home => None,
    };
    for figure in &cages {
        drones.set(**figure, CABLE, wanted);
    }
}

fn hum(
    tuning: Res<Tuning>,
    stones: Query<(&Figure, Has<CarriedBy>), With<Stone>>,
    mut drones: Drones,
) {
    let hum = Emitter::new(Clip::StoneHum, tuning.level_db(Sound::Hum));
    for (figure, carried) in &stones {
        drones.set(**figure, Vec3::ZERO, carried.then_some(hum));
    }
}

fn fizz(things: Query<(&Thrown, &Figure), Added<Figure>>, mut drones: Drones) {
    for (_, figure) in things.iter().filter(|(thing, _)| **thing == Thrown::Flare) {
        drones.set(
            **figure,
            Vec3::ZERO,
            Some(Emitter::new(Clip::FlareBurn, FLARE_DB)),
        );
    }
}
