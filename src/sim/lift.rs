//! The lift lowers the crew, answers their calls with its bell, and takes them home.

use bevy::prelude::*;
use underhush_art::lift::{BELL, CABLE, LEVER};
use underhush_cave::generate::Layout;

use super::{
    Cave, CaveState, Terrain, Tick, Tuning,
    descent::Crew,
    is_host,
    player::{Awake, Recall},
};
use crate::protocol::{Dead, Lift, LiftPhase, Motion, Noise, Player, Sound, Tolled};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), spawn.run_if(is_host))
        .add_observer(start_winch)
        .add_observer(toll)
        .add_systems(
            FixedUpdate,
            (gather, advance, travel, answer_calls, rest_bell)
                .chain()
                .in_set(Tick::Lift),
        );
}

/// Triggered when a player pulls the lever.
#[derive(Event)]
pub(super) struct LeverPulled;

/// Triggered when a player rings the bell.
#[derive(Event)]
pub(super) struct BellRung;

/// Counts down to when it can be rung again.
#[derive(Component, Deref, DerefMut)]
struct BellRest(Timer);

/// Counts down to the bell's answer.
#[derive(Component, Default)]
struct Bell(Option<Timer>);

/// Where the cage stands when it is down.
pub(super) fn landing(layout: &Layout) -> Transform {
    Transform::from_translation(layout.lift + Vec3::Y * Lift::DECK)
        .looking_to(layout.lift_facing, Vec3::Y)
}

/// Where the cage hangs at the top of the shaft.
fn head(layout: &Layout) -> Transform {
    landing(layout).with_translation(layout.lift.with_y(layout.lift_top))
}

pub(super) fn spawn(cave: Res<Cave>, tuning: Res<Tuning>, mut commands: Commands) {
    commands.spawn((
        Lift {
            phase: LiftPhase::Gathering,
            left: tuning.lift.gathering,
        },
        Bell::default(),
        head(&cave),
    ));
}

fn start_winch(
    _: On<LeverPulled>,
    lift: Single<(&mut Lift, &Transform)>,
    tuning: Res<Tuning>,
    mut noises: MessageWriter<Noise>,
) {
    let (mut lift, cage) = lift.into_inner();
    *lift = Lift {
        phase: LiftPhase::Winding,
        left: tuning.lift.winding,
    };
    noises.write(Noise::at(*cage * LEVER, Sound::Lever));
}

fn toll(
    _: On<BellRung>,
    tuning: Res<Tuning>,
    lift: Single<(Entity, &Transform), (With<Lift>, Without<Tolled>)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let (lift, cage) = *lift;
    commands.entity(lift).insert((
        Tolled,
        BellRest(Timer::from_seconds(tuning.lift.bell_rest, TimerMode::Once)),
    ));
    noises.write(Noise::at(*cage * BELL, Sound::Toll));
    commands.trigger(Recall);
}

fn rest_bell(time: Res<Time>, lift: Single<(Entity, &mut BellRest)>, mut commands: Commands) {
    let (lift, mut rest) = lift.into_inner();
    if rest.tick(time.delta()).is_finished() {
        commands.entity(lift).remove::<(Tolled, BellRest)>();
    }
}

fn gather(
    time: Res<Time>,
    tuning: Res<Tuning>,
    crew: Single<&Crew>,
    awake: Query<(), With<Awake>>,
    mut lift: Single<&mut Lift>,
) {
    if lift.phase != LiftPhase::Gathering {
        return;
    }
    // It never goes down empty for want of a crew, and waits only so long for the rest of one.
    if !awake.is_empty() {
        lift.left -= time.delta_secs();
    }
    if awake.count() >= crew.expected || lift.left <= 0.0 {
        **lift = Lift {
            phase: LiftPhase::Lowering,
            left: tuning.lift.lowering,
        };
    }
}

fn advance(
    time: Res<Time>,
    tuning: Res<Tuning>,
    lift: Single<(&mut Lift, &Transform)>,
    players: Query<&Motion, (With<Player>, Without<Dead>)>,
    mut noises: MessageWriter<Noise>,
) {
    use LiftPhase::*;

    let (mut lift, cage) = lift.into_inner();
    if matches!(lift.phase, Gathering | Waiting | Home) {
        return;
    }
    let before = lift.left;
    lift.left -= time.delta_secs();
    let mut emit = |part: Vec3, sound| {
        noises.write(Noise::at(*cage * part, sound));
    };
    if lift.phase == Winding && before.ceil() != lift.left.ceil() {
        emit(CABLE, Sound::Winch);
    }
    if lift.left > 0.0 {
        return;
    }

    let (phase, left) = match lift.phase {
        Lowering => {
            emit(Vec3::Y, Sound::LiftStop);
            emit(Vec3::Y - Vec3::Z, Sound::Gate);
            (Waiting, 0.0)
        }
        Winding => {
            emit(BELL, Sound::Bell);
            (Boarding, tuning.lift.boarding)
        }
        Boarding if players.iter().any(|body| Lift::holds(cage, body.feet)) => {
            emit(Vec3::Y - Vec3::Z, Sound::Gate);
            (Rising, tuning.lift.rising)
        }
        // An empty cage stays, so that nobody is stranded for good.
        Boarding => {
            emit(LEVER, Sound::Lever);
            (Waiting, 0.0)
        }
        Rising | Gathering | Waiting | Home => (Home, 0.0),
    };
    *lift = Lift { phase, left };
}

fn travel(
    cave: Res<Cave>,
    tuning: Res<Tuning>,
    lift: Single<(&Lift, &mut Transform), Changed<Lift>>,
    mut players: Query<&mut Motion, With<Player>>,
) {
    let (lift, mut cage) = lift.into_inner();
    let raised = match lift.phase {
        LiftPhase::Lowering => {
            EaseFunction::SineIn.sample_clamped(lift.left / tuning.lift.lowering)
        }
        LiftPhase::Rising => {
            EaseFunction::SineIn.sample_clamped(1.0 - lift.left / tuning.lift.rising)
        }
        LiftPhase::Gathering | LiftPhase::Home => 1.0,
        _ => 0.0,
    };
    let height = landing(&cave).translation.y.lerp(cave.lift_top, raised);
    for mut body in &mut players {
        if Lift::holds(&cage, body.feet) {
            body.feet.y += height - cage.translation.y;
        }
    }
    cage.translation.y = height;
}

fn answer_calls(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    lift: Single<(&mut Bell, &Transform)>,
    mut noises: MessageMutator<Noise>,
) {
    /// From this close the lift is in plain sight, and its bell would only drown the stones.
    const IN_SIGHT: f32 = 12.0;

    let (mut bell, cage) = lift.into_inner();
    let at = *cage * BELL;
    for call in noises.read().filter(|noise| tuning.is_call(noise.sound)) {
        let heard = terrain.acoustics.hear(call.at, at, tuning.lift.bell_carry);
        if bell.0.is_none() && heard.is_some_and(|heard| heard.distance > IN_SIGHT) {
            bell.0 = Some(Timer::from_seconds(tuning.lift.bell_delay, TimerMode::Once));
        }
    }
    if bell
        .0
        .take_if(|timer| timer.tick(time.delta()).is_finished())
        .is_some()
    {
        noises.write(Noise::at(at, Sound::Bell));
    }
}
