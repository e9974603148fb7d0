//! A small, safe cave with one stone, in which each lesson ends when it has been done.

mod phantom;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use underhush_cave::generate::Recipe;

use super::{
    Cave, Tick,
    descent::{Crew, Trips},
};
use crate::protocol::{
    Banked, Descent, Difficulty, Gait, Lamp, Lift, Motion, Noise, Player, Sealed, Seat, Sound,
    Stone,
};

/// Its first hall has one way out, and the stone is round the first bend of that.
const SEED: &str = "lesson";
const SIZE: UVec3 = uvec3(224, 80, 224);

const WALKED_METRES: f32 = 5.0;
/// This near to where the stone's wall is thinnest, it has been found.
const FOUND_WITHIN: f32 = 2.5;
const CREPT_METRES: f32 = 7.0;
const FROZEN_SECONDS: f32 = 4.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(phantom::plugin)
        .add_observer(teach)
        .add_observer(start_in_the_dark)
        .add_systems(FixedUpdate, assess.in_set(Tick::Verdict));
}

/// Triggered to start the tutorial in place of any descent.
#[derive(Event)]
pub struct Teach;

/// On the [`Descent`] entity.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Tutorial {
    pub lesson: Lesson,
    /// From 0 to 1, in a lesson that takes a while.
    pub progress: f32,
    /// A noise has just undone that progress.
    pub was_heard: bool,
}

/// In the order that they are taught.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lesson {
    #[default]
    Lamp,
    Walk,
    Call,
    Listen,
    Dig,
    Creep,
    Freeze,
    Carry,
    Leave,
    Done,
}

fn teach(_: On<Teach>, mut trips: ResMut<Trips>, mut commands: Commands) {
    let descent = Descent {
        recipe: Recipe {
            size: SIZE,
            ..Recipe::new(SEED, 1)
        },
        difficulty: Difficulty::Peaceful,
    };
    let crew = Crew {
        expected: 1,
        aboard: vec![Seat::default()],
    };
    commands.spawn((
        descent,
        trips.fresh(),
        crew,
        Tutorial::default(),
        Replicated,
    ));
}

fn start_in_the_dark(add: On<Add, Player>, _: Single<&Tutorial>, mut commands: Commands) {
    commands.entity(add.entity).insert(Lamp { lit: false });
}

fn assess(
    time: Res<Time>,
    cave: Res<Cave>,
    mut tutorial: Single<&mut Tutorial>,
    lift: Single<&Lift>,
    pupil: Single<(&Motion, &Lamp), With<Player>>,
    stone: Single<(Has<Sealed>, Has<Banked>), With<Stone>>,
    mut noises: MessageReader<Noise>,
) {
    let ((body, lamp), (is_sealed, is_banked)) = (*pupil, *stone);
    let sounds: Vec<_> = noises.read().map(|noise| noise.sound).collect();
    let heard = |test: fn(&Sound) -> bool| sounds.iter().any(test);
    let speed = body.velocity.xz().length();

    let (gain, is_slip) = match tutorial.lesson {
        Lesson::Walk => (speed / WALKED_METRES * f32::from(!lift.is_shut()), false),
        Lesson::Creep => (
            speed / CREPT_METRES * f32::from(body.crouched()),
            heard(is_careless),
        ),
        Lesson::Freeze => (1.0 / FROZEN_SECONDS, speed > 0.2 || heard(is_careless)),
        _ => (0.0, false),
    };
    tutorial.progress = f32::from(!is_slip) * (tutorial.progress + gain * time.delta_secs());
    tutorial.was_heard = is_slip || tutorial.was_heard && tutorial.progress < 0.15;

    // Whoever runs ahead is not sent back for what they have skipped.
    let is_full = tutorial.progress >= 1.0;
    let is_at_the_wall = body.feet.distance(cave.pockets[0].stand) < FOUND_WITHIN;
    let next = match tutorial.lesson {
        _ if heard(|sound| *sound == Sound::Lever) => Lesson::Done,
        lesson if is_banked && lesson < Lesson::Leave => Lesson::Leave,
        lesson if !is_sealed && lesson < Lesson::Creep => Lesson::Creep,
        Lesson::Lamp if lamp.lit => Lesson::Walk,
        Lesson::Walk if is_full => Lesson::Call,
        Lesson::Call if heard(|sound| matches!(sound, Sound::Answer(_))) => Lesson::Listen,
        Lesson::Listen if is_at_the_wall => Lesson::Dig,
        Lesson::Creep if is_full => Lesson::Freeze,
        Lesson::Freeze if is_full => Lesson::Carry,
        _ => return,
    };
    **tutorial = Tutorial {
        lesson: next,
        ..default()
    };
}

fn is_careless(sound: &Sound) -> bool {
    matches!(
        sound,
        Sound::Step(Gait::Walk | Gait::Sprint, _)
            | Sound::Wade(Gait::Walk | Gait::Sprint)
            | Sound::Land
            | Sound::Call
            | Sound::Knock
            | Sound::Pick(_)
    )
}
