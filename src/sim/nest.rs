//! The last fight: three pillars are found by knocking, dug thin, and brought down on the Listener.

mod collapse;

use bevy::prelude::*;
use underhush_cave::generate::Pillar;

pub(super) use self::collapse::{Collapse, Toppling};
use super::{Cave, CaveState, Keep, Populate, Terrain, TerrainChanged, Tick, Tuning};
use crate::protocol::{Deed, Descent, Listener, Mainstay, Mood, Noise, Sound, Soundness};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(collapse::plugin)
        .keep::<Mainstay>("mainstay")
        .register_required_components::<Mainstay, Strained>()
        .add_systems(OnEnter(CaveState::Ready), raise.in_set(Populate::Afresh))
        .add_systems(
            FixedUpdate,
            (
                (answer, groan, give_way).chain().in_set(Tick::Stones),
                weaken
                    .run_if(on_message::<TerrainChanged>)
                    .in_set(Tick::Verdict),
            )
                .run_if(any_with_component::<Mainstay>),
        );
}

/// The seconds for which a mainstay has been thin.
#[derive(Component, Default)]
struct Strained(f32);

impl Cave {
    pub(crate) fn pillar(&self, mainstay: &Mainstay) -> Option<&Pillar> {
        self.pillars.get(usize::from(mainstay.pillar))
    }
}

fn raise(cave: Res<Cave>, mut commands: Commands) {
    for (number, pillar) in (0..).zip(&cave.pillars).filter(|(_, pillar)| pillar.bears) {
        let mainstay = Mainstay {
            pillar: number,
            state: Soundness::Whole,
        };
        commands.spawn((mainstay, Transform::from_translation(pillar.foot)));
    }
}

fn answer(cave: Res<Cave>, mut noises: MessageMutator<Noise>) {
    /// A knock sounds from the air this far off the rock that it struck.
    const OFF: f32 = 0.2;

    let knocks = noises.read().filter(|noise| noise.sound == Sound::Knock);
    let answers: Vec<_> = knocks
        .filter_map(|knock| {
            let struck = cave.pillars.iter().find(|pillar| {
                let axis = pillar.foot.with_y(knock.at.y);
                pillar.holds(knock.at.move_towards(axis, OFF))
            });
            struck.map(|&Pillar { bears, .. }| Noise::at(knock.at, Sound::Pillar { bears }))
        })
        .collect();
    noises.write_batch(answers);
}

fn weaken(cave: Res<Cave>, terrain: Res<Terrain>, mut mainstays: Query<&mut Mainstay>) {
    for mut mainstay in &mut mainstays {
        let is_thin = |pillar: &Pillar| pillar.left(&terrain.field) <= Pillar::THIN;
        if mainstay.state == Soundness::Whole && cave.pillar(&mainstay).is_some_and(is_thin) {
            mainstay.state = Soundness::Thin;
        }
    }
}

fn groan(
    time: Res<Time>,
    cave: Res<Cave>,
    tuning: Res<Tuning>,
    mut mainstays: Query<(&Mainstay, &mut Strained)>,
    mut noises: MessageWriter<Noise>,
) {
    for (mainstay, mut strained) in &mut mainstays {
        let thin = cave.pillar(mainstay);
        let Some(pillar) = thin.filter(|_| mainstay.state == Soundness::Thin) else {
            continue;
        };
        if strained.0 % tuning.nest.groan_seconds < time.delta_secs() {
            noises.write(Noise::at(beside(pillar), Sound::PillarGroan));
        }
        strained.0 += time.delta_secs();
    }
}

/// In the air, over a head and under the capital.
fn beside(pillar: &Pillar) -> Vec3 {
    pillar.foot + vec3(pillar.radius + 0.7, 2.5, 0.0)
}

fn give_way(
    tuning: Res<Tuning>,
    descent: Single<&Descent>,
    listeners: Query<(&Listener, &Transform)>,
    toppling: Query<(), With<Toppling>>,
    mainstays: Query<(Entity, &Mainstay, &Strained, &Transform)>,
    mut commands: Commands,
) {
    let is_under = |foot: &Transform| {
        listeners.iter().any(|(listener, feet)| {
            let gap = feet.translation.xz().distance(foot.translation.xz());
            gap < tuning.nest.lured_within
                && listener.mood != Mood::Dormant
                && listener.deed != Deed::Dragging
        })
    };
    // Where there is nothing to lure, it only leaves time to stand clear.
    let is_peaceful = tuning.menace(descent.difficulty).is_none();
    let due = mainstays.iter().find(|(_, mainstay, strained, foot)| {
        mainstay.state == Soundness::Thin
            && (is_under(foot) || is_peaceful && strained.0 > tuning.nest.groan_seconds)
    });
    if let Some((mainstay, ..)) = due.filter(|_| toppling.is_empty()) {
        commands.trigger(Collapse { mainstay });
    }
}
