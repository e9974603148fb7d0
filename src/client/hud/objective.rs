//! The line in the corner that says what the crew is about.

use bevy::prelude::*;

use super::{plaque, rewrite, sheet};
use crate::{
    client::{
        Aim,
        screen::Screen,
        theme::{self, Theme, unit},
        words::wealth,
    },
    protocol::{
        Banked, Campaign, Carrying, Dead, Descent, Flood, Gaze, Lift, LiftPhase, Mainstay,
        Soundness, Stone,
    },
    sim::{LocalPlayer, Surface, Tutorial},
};

/// From farther than this, the way back to the camp is given.
const ABROAD: f32 = 45.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(Update, (below, at_camp));
}

#[derive(Component)]
struct Objective;

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    let corner = Node {
        top: unit(3),
        left: unit(2.6),
        ..default()
    };
    commands.spawn((
        sheet(),
        children![(Objective, theme.body("", theme::BONE), plaque(corner))],
    ));
}

fn at_camp(
    surface: If<Res<Surface>>,
    campaign: Res<Campaign>,
    aim: Res<Aim>,
    eye: Single<&Transform, With<LocalPlayer>>,
    text: Single<&mut Text, With<Objective>>,
) {
    const ARROWS: [char; 8] = ['↑', '↖', '←', '↙', '↓', '↘', '→', '↗'];

    let home = (surface.land.camp().fire.at - eye.translation).with_y(0.0);
    let eighths = (Gaze::along(home).yaw - aim.yaw) / std::f32::consts::FRAC_PI_4;
    let objective = match home.length() {
        ..ABROAD if campaign.is_won => "It is morning".into(),
        ..ABROAD => "Walk to the lift when you are ready to go down".into(),
        metres => {
            let arrow = ARROWS[eighths.round().rem_euclid(8.0) as usize % ARROWS.len()];
            format!(
                "{arrow} The camp is {:.0} m off",
                (metres / 10.0).round() * 10.0
            )
        }
    };
    let wealth = wealth(campaign.ore, campaign.relics);
    rewrite(text.into_inner(), &format!("{objective}  ·  {wealth}"));
}

fn below(
    descent: Single<Has<Flood>, (With<Descent>, Without<Tutorial>)>,
    lift: Single<&Lift>,
    player: Single<(Has<Carrying>, Has<Dead>), With<LocalPlayer>>,
    stones: Query<Has<Banked>, With<Stone>>,
    mainstays: Query<&Mainstay>,
    text: Single<&mut Text, With<Objective>>,
) {
    let is_nest = !mainstays.is_empty();
    let deeds = stones
        .iter()
        .chain(mainstays.iter().map(Mainstay::has_fallen));
    let (done, needed) = (
        deeds.filter(|&done| done).count(),
        stones.count() + mainstays.count(),
    );
    let is_thin = |mainstay: &Mainstay| mainstay.state == Soundness::Thin;
    let left = lift.left.ceil();
    let (carrying, dead) = *player;
    let objective = match lift.phase {
        _ if dead && is_nest => "You come back when a pillar falls, or the bell is rung".into(),
        _ if dead => "You come back when a stone is banked, or the bell is rung".into(),
        LiftPhase::Gathering => "The cage waits for the rest of the crew".into(),
        LiftPhase::Lowering if is_nest => "Bring the roof down on it".into(),
        LiftPhase::Lowering => format!("Bring up {needed} singing stones"),
        LiftPhase::Winding if is_nest && done == needed => format!("The cage goes up in {left} s"),
        LiftPhase::Winding => format!("The winch is loud. Stay alive for {left} s"),
        LiftPhase::Boarding => format!("Be in a cage in {left} s"),
        LiftPhase::Rising | LiftPhase::Home => "Going up".into(),
        LiftPhase::Waiting if is_nest && done == needed => {
            "Run for the cage, and pull the lever".into()
        }
        LiftPhase::Waiting if mainstays.iter().any(is_thin) => {
            "Lure it under the pillar that groans".into()
        }
        LiftPhase::Waiting if is_nest => {
            "Find a pillar that bears the roof, and dig it thin".into()
        }
        LiftPhase::Waiting if carrying => {
            "Carry the stone to a lift. Call, and its bell answers".into()
        }
        LiftPhase::Waiting if done == needed => "Pull the lever in either cage".into(),
        LiftPhase::Waiting if done == 0 => "Find a singing stone, sealed in the rock".into(),
        LiftPhase::Waiting if done + 1 == needed => {
            "The last stone lies far below, where someone bricked it up".into()
        }
        LiftPhase::Waiting => "The next stone lies far below. Call as you go".into(),
    };
    let pips = "◆ ".repeat(done) + &"◇ ".repeat(needed - done);
    let warning = if *descent {
        "\nThe water is rising"
    } else {
        ""
    };
    rewrite(text.into_inner(), &format!("{pips} {objective}{warning}"));
}
