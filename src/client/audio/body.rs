//! The player's own breath and heart.

use bevy::prelude::*;
use underhush_mixer::synth::Clip;

use super::Emitter;
use crate::{
    client::hud::Captioned,
    protocol::{Dead, Health, Helpless, Mood, Motion},
    sim::{LocalPlayer, Subject},
};

const CALMING_PER_SECOND: f32 = 0.06;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|add: On<Add, LocalPlayer>, mut commands: Commands| {
        commands.entity(add.entity).insert(Nerves::default());
    })
    .add_systems(Update, (take_fright, breathe_and_beat).chain());
}

#[derive(Component, Default)]
struct Nerves {
    /// From 0 to 1.
    fear: f32,
    next_breath: f32,
    next_beat: f32,
}

// Fear comes only from what was heard, so it never betrays a Listener that nobody has noticed.
fn take_fright(mut captions: MessageReader<Captioned>, mut nerves: Single<&mut Nerves>) {
    for caption in captions.read() {
        let fright = match caption.subject {
            Subject::Listener(Mood::Hunting) => 1.0,
            subject if subject.is_the_listener() => caption.strength.powi(2),
            Subject::Husk => 0.6 * caption.strength,
            _ => 0.0,
        };
        nerves.fear = nerves.fear.max(fright);
    }
}

fn breathe_and_beat(
    time: Res<Time>,
    player: Single<(&mut Nerves, &Motion, &Health, Has<Helpless>), Without<Dead>>,
    mut commands: Commands,
) {
    let (mut nerves, body, health, helpless) = player.into_inner();
    let now = time.elapsed_secs();
    nerves.fear = (nerves.fear - CALMING_PER_SECOND * time.delta_secs()).max(0.0);

    let strain = nerves
        .fear
        .max(1.0 - **health)
        .max(0.7 * f32::from(helpless));
    if strain > 0.3 && now >= nerves.next_beat {
        nerves.next_beat = now + 1.05_f32.lerp(0.42, strain);
        commands.spawn(Emitter::new(
            Clip::Heartbeat,
            (-26.0_f32).lerp(-10.0, strain),
        ));
    }
    if now >= nerves.next_breath {
        let (clip, db, seconds) = match body.stamina {
            ..0.45 => (Clip::BreathHard, -22.0, 0.85),
            ..0.9 => (Clip::Breath, -28.0, 2.1),
            _ => return,
        };
        nerves.next_breath = now + seconds;
        commands.spawn(Emitter::new(clip, db));
    }
}
