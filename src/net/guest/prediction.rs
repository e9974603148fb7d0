//! A guest obeys its own commands at once, and does them over again if the host disagrees.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use underhush_cave::walk::Body;

use super::{
    Hearing,
    playback::{self, Confirmed},
};
use crate::{
    protocol::{
        Cage, Carrying, Clay, Helpless, Lamp, Motion, Order, Orders, Predicted, TICK_HZ, Trip,
    },
    sim::{Cages, CaveState, LocalPlayer, Obey, Steering, Stride, Tuning, Turn, Walking},
};

/// Each command is sent until it is confirmed, unless this many newer ones crowd it out.
const MOST_SENT: usize = 40;
const MOST_KEPT: usize = 5 * TICK_HZ as usize;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Corrected>()
        .add_systems(Obey, record.after(Turn::Foreseeable))
        .add_systems(PostUpdate, send.before(ClientSystems::Send))
        .add_systems(
            PreUpdate,
            (take_control, reconcile)
                .chain()
                .after(playback::collect)
                .in_set(Hearing::Cave)
                .run_if(in_state(CaveState::Ready)),
        );
}

/// The host's word has moved the local player by this much.
#[derive(Message, Clone, Copy, Deref)]
pub struct Corrected(Vec3);

/// On the descent.
#[derive(Component, Default)]
pub(super) struct Prediction {
    /// How many commands are settled, and where the last of them was thought to lead.
    settled: u32,
    expected: Option<Predicted>,
    /// The commands since, each with where it led.
    open: VecDeque<(Order, Predicted)>,
    unsent: bool,
}

impl Prediction {
    pub fn commands_given(&self) -> u32 {
        self.settled + self.open.len() as u32
    }

    fn settle(&mut self, count: usize) {
        self.settled += count as u32;
        if let Some((_, led_to)) = self.open.drain(..count).next_back() {
            self.expected = Some(led_to);
        }
    }
}

pub(super) fn record(
    cages: Cages,
    player: Single<(&Order, &Motion, &Clay, &Lamp), With<LocalPlayer>>,
    mut prediction: Single<&mut Prediction>,
) {
    let (&command, body, clay, lamp) = *player;
    prediction.open.push_back((
        command,
        Predicted::of(body, clay, lamp, &cages.nearest(body.feet)),
    ));
    prediction.unsent = true;
    if prediction.open.len() > MOST_KEPT {
        prediction.settle(1);
    }
}

fn send(descent: Single<(&Trip, &mut Prediction)>, mut orders: MessageWriter<Orders>) {
    let (&trip, mut prediction) = descent.into_inner();
    if std::mem::take(&mut prediction.unsent) {
        let skipped = prediction.open.len().saturating_sub(MOST_SENT);
        orders.write(Orders {
            trip,
            first: prediction.settled + skipped as u32,
            commands: prediction
                .open
                .range(skipped..)
                .map(|(command, _)| *command)
                .collect(),
        });
    }
}

fn take_control(
    cages: Cages,
    player: Single<Entity, (With<LocalPlayer>, Without<Motion>)>,
    mut prediction: Single<&mut Prediction>,
    mut confirmed: MessageReader<Confirmed>,
    mut commands: Commands,
) {
    if let Some(state) = confirmed.read().last().map(|receipt| receipt.state) {
        prediction.expected = Some(state);
        commands.entity(*player).insert((
            Motion(state.body_by(&cages.nearest(state.body.feet))),
            Clay(state.clay),
            Stride::default(),
            Steering::default(),
        ));
    }
}

fn reconcile(
    tuning: Res<Tuning>,
    walking: Walking,
    player: Single<
        (
            &mut Motion,
            &mut Clay,
            &mut Lamp,
            Option<&Helpless>,
            Has<Carrying>,
        ),
        With<LocalPlayer>,
    >,
    mut prediction: Single<&mut Prediction>,
    mut confirmed: MessageReader<Confirmed>,
    mut corrections: MessageWriter<Corrected>,
) {
    let Some(receipt) = confirmed.read().last() else {
        return;
    };
    if !(prediction.settled..=prediction.commands_given()).contains(&receipt.commands) {
        return;
    }
    let newly = receipt.commands - prediction.settled;
    prediction.settle(newly as usize);
    let truth = receipt.state;
    let Some(expected) = prediction.expected.replace(truth) else {
        return;
    };

    let (mut motion, mut clay, mut lamp, helpless, is_laden) = player.into_inner();
    let mend = |clay: &mut f32, lit: &mut bool| {
        *clay = (*clay + truth.clay - expected.clay).clamp(0.0, tuning.player.most_clay);
        *lit ^= truth.lamp_lit != expected.lamp_lit;
    };
    mend(&mut clay, &mut lamp.lit);
    for (_, led_to) in &mut prediction.open {
        mend(&mut led_to.clay, &mut led_to.lamp_lit);
    }

    // A replay walks on rock that has since been dug, so it is done only when there is cause.
    let cage = &walking.cage_near(truth.body.feet);
    let mut body = truth.body_by(cage);
    if agree(&body, &expected.body_by(cage)) {
        return;
    }
    for (command, led_to) in &mut prediction.open {
        walking.step(&mut body, *command, helpless, is_laden);
        (led_to.body, led_to.deck) = (body, Cage::deck_under(cage, body.feet));
    }
    corrections.write(Corrected(body.feet - motion.feet));
    **motion = body;
}

/// To within the rounding that riding the lift, or another processor, brings.
fn agree(a: &Body, b: &Body) -> bool {
    a.feet.distance(b.feet) < 0.001
        && a.velocity.distance(b.velocity) < 0.01
        && (a.stamina - b.stamina).abs() < 0.001
}
