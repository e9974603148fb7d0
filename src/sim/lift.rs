//! The lift lowers the crew, answers their calls with its bell, and takes them home.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use underhush_art::lift::{BELL, CABLE, LEVER};
use underhush_cave::generate::Lift as Shaft;

use super::{
    Cages, Cave, CaveState, Keep, Populate, Surface, Terrain, Tick, Tuning,
    descent::Crew,
    player::{Awake, Recall},
};
use crate::protocol::{Cage, Dead, Lift, LiftPhase, Motion, Noise, Player, Sound, Tolled};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(CaveState::Ready), spawn.in_set(Populate::Afresh))
        .keep::<Lift>("lift")
        .keep::<Cage>("cage")
        .keep::<Din>("din")
        .keep_as(
            "bell_rest",
            |lift| lift.get::<BellRest>().map(|rest| rest.remaining_secs()),
            |seconds, lift| _ = lift.insert(resting(seconds)),
        )
        .register_required_components::<Cage, Bell>()
        .add_observer(start_winch)
        .add_observer(toll)
        .add_systems(
            FixedUpdate,
            (gather, advance, travel, answer_calls, rest_bell)
                .chain()
                .in_set(Tick::Lift),
        );
}

/// Triggered when a player pulls the lever of the cage with this pose.
#[derive(Event)]
pub(super) struct LeverPulled(pub Transform);

/// Triggered when a player rings its bell.
#[derive(Event)]
pub(super) struct BellRung(pub Transform);

/// On the lift, where its din comes from: the cable of the cage that called for it.
#[derive(Component, Clone, Serialize, Deserialize)]
struct Din(Vec3);

/// Counts down to when it can be rung again.
#[derive(Component, Deref, DerefMut)]
struct BellRest(Timer);

/// Counts down to the bell's answer.
#[derive(Component, Default)]
struct Bell(Option<Timer>);

/// Where a cage stands when it is down.
pub(super) fn landing(shaft: Shaft) -> Transform {
    Transform::from_translation(shaft.floor + Vec3::Y * Cage::DECK)
        .looking_to(shaft.facing, Vec3::Y)
}

fn spawn(
    cave: Res<Cave>,
    tuning: Res<Tuning>,
    surface: Option<Res<Surface>>,
    mut commands: Commands,
) {
    commands.spawn(Lift {
        // At the camp it stands open.
        phase: surface.map_or(LiftPhase::Gathering, |_| LiftPhase::Waiting),
        left: tuning.lift.gathering,
    });
    for (number, shaft) in (0..).zip(cave.lifts()) {
        let head = landing(shaft).with_translation(shaft.floor.with_y(shaft.top));
        commands.spawn((Cage(number), head));
    }
}

fn start_winch(
    pulled: On<LeverPulled>,
    lift: Single<Entity, With<Lift>>,
    tuning: Res<Tuning>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let winding = Lift {
        phase: LiftPhase::Winding,
        left: tuning.lift.winding,
    };
    commands
        .entity(*lift)
        .insert((winding, Din(pulled.0 * CABLE)));
    noises.write(Noise::at(pulled.0 * LEVER, Sound::Lever));
}

fn toll(
    rung: On<BellRung>,
    tuning: Res<Tuning>,
    lift: Single<Entity, (With<Lift>, Without<Tolled>)>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    commands
        .entity(*lift)
        .insert(resting(tuning.lift.bell_rest));
    noises.write(Noise::at(rung.0 * BELL, Sound::Toll));
    commands.trigger(Recall(rung.0));
}

fn resting(seconds: f32) -> impl Bundle {
    (
        Tolled,
        BellRest(Timer::from_seconds(seconds, TimerMode::Once)),
    )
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
    lift: Single<(&mut Lift, Option<&Din>)>,
    cages: Cages,
    players: Query<&Motion, (With<Player>, Without<Dead>)>,
    mut noises: MessageWriter<Noise>,
) {
    use LiftPhase::*;

    let (mut lift, din) = lift.into_inner();
    if matches!(lift.phase, Gathering | Waiting | Home) {
        return;
    }
    let before = lift.left;
    lift.left -= time.delta_secs();
    if lift.phase == Winding && before.ceil() != lift.left.ceil() {
        noises.write_batch(din.map(|din| Noise::at(din.0, Sound::Winch)));
    }
    if lift.left > 0.0 {
        return;
    }
    let mut emit = |part: Vec3, sound| {
        noises.write_batch(cages.all().map(|(_, cage)| Noise::at(cage * part, sound)));
    };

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
        Boarding if players.iter().any(|body| cages.hold(body.feet)) => {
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
    lift: Single<&Lift, Changed<Lift>>,
    mut cages: Query<(&Cage, &mut Transform)>,
    mut players: Query<&mut Motion, With<Player>>,
) {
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
    for ((_, mut cage), shaft) in cages
        .iter_mut()
        .sort_by_key::<&Cage, _>(|cage| cage.0)
        .zip(cave.lifts())
    {
        let height = landing(shaft).translation.y.lerp(shaft.top, raised);
        for mut body in &mut players {
            if Cage::holds(&cage, body.feet) {
                body.feet.y += height - cage.translation.y;
            }
        }
        cage.translation.y = height;
    }
}

fn answer_calls(
    time: Res<Time>,
    tuning: Res<Tuning>,
    terrain: Res<Terrain>,
    mut cages: Query<(&mut Bell, &Transform)>,
    mut noises: MessageMutator<Noise>,
) {
    /// From this close a cage is in plain sight, and its bell would only drown the stones.
    const IN_SIGHT: f32 = 12.0;

    let calls = noises.read().filter(|noise| tuning.is_call(noise.sound));
    let calls: Vec<_> = calls.map(|call| call.at).collect();
    for (mut bell, cage) in &mut cages {
        let at = *cage * BELL;
        let is_answered = |&call: &Vec3| {
            let heard = terrain.acoustics.hear(call, at, tuning.lift.bell_carry);
            heard.is_some_and(|heard| heard.distance > IN_SIGHT)
        };
        if bell.0.is_none() && calls.iter().any(is_answered) {
            bell.0 = Some(Timer::from_seconds(tuning.lift.bell_delay, TimerMode::Once));
        }
        if bell
            .0
            .take_if(|timer| timer.tick(time.delta()).is_finished())
            .is_some()
        {
            noises.write(Noise::at(at, Sound::Bell));
        }
    }
}
