//! How the descent ended, and the way down again.

use bevy::{input_focus::AutoFocus, prelude::*, ui_widgets::Activate};

use super::{
    Menu,
    pause::terms,
    widgets::{button, gap, leave, page},
};
use crate::{
    client::{
        debrief::DebriefPanel,
        screen::Screen,
        theme::{self, Theme, unit},
    },
    protocol::{
        Banked, Campaign, Dead, Debrief, Descent, Helpless, Lobby, Loot, Mainstay, Motion, Ore,
        Outcome, Request, Stone, Tally,
    },
    sim::{Cages, Descend, LocalPlayer, MoveOn, Terrain, fresh_seed},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        linger.run_if(in_state(Screen::Ending).and_then(in_state(Menu::Closed))),
    )
    .add_systems(OnEnter(Menu::Ending), spawn);
}

/// A death is given a moment, and a button that was being hammered must not dismiss the page.
fn linger(
    time: Res<Time>,
    screen: Res<State<Screen>>,
    outcome: Single<&Outcome>,
    mut waited: Local<f32>,
    mut menu: ResMut<NextState<Menu>>,
) {
    *waited = if screen.is_changed() {
        0.0
    } else {
        *waited + time.delta_secs()
    };
    if *waited > if **outcome == Outcome::Lost { 2.5 } else { 0.5 } {
        menu.set(Menu::Ending);
    }
}

fn spawn(
    theme: Res<Theme>,
    descent: Single<(&Descent, &Outcome, &Tally, Option<&Debrief>)>,
    player: Single<(&Motion, Option<&Dead>, Has<Helpless>), With<LocalPlayer>>,
    campaign: Res<Campaign>,
    terrain: Res<Terrain>,
    cages: Cages,
    crew: Query<((&Loot, &Ore), &Transform), Without<Dead>>,
    lobby: Query<(), With<Lobby>>,
    stones: Query<Has<Banked>, With<Stone>>,
    mainstays: Query<&Mainstay>,
    mut commands: Commands,
) {
    let (descent, outcome, tally, debrief) = *descent;
    let (body, dead, is_down) = *player;
    let rode_up = dead.is_none() && cages.hold(body.feet);
    let (heading, epitaph) = match (outcome, dead) {
        (Outcome::Escaped, _) if descent.recipe.nest => (
            "QUIET",
            "The water takes the hall behind you. Nothing calls after the cage.",
        ),
        (Outcome::Escaped, _) if descent.sequel(*outcome).is_some() => (
            "DOWN",
            "The stones sing all together, and the cage stops. Far below, something sings back. The cable starts to pay out.",
        ),
        (Outcome::Escaped, _) if !rode_up => (
            "LEFT BELOW",
            "The crew has every stone. You hear them hum, going up.",
        ),
        (Outcome::Retreated, _) if !rode_up => ("LEFT BELOW", "The cage goes up without you."),
        (Outcome::Escaped, _) => (
            "ABOVE GROUND",
            "The stones hum all the way up. Far below, something hums back.",
        ),
        (Outcome::Retreated, _) => ("ALIVE", "You can still hear what you left down there."),
        (Outcome::Lost, Some(Dead::Fell)) => ("FALLEN", "The sound of it carried a long way."),
        (Outcome::Lost, Some(Dead::Smothered)) => {
            ("WALLED IN", "The knocking went on for some time.")
        }
        (Outcome::Lost, _)
            if terrain.waters.is_under(body.eye()) || dead == Some(&Dead::Drowned) =>
        {
            ("DROWNED", "The water goes on rising.")
        }
        (Outcome::Lost, Some(Dead::Crushed)) => ("BURIED", "It had hung there a long time."),
        (Outcome::Lost, _) if is_down || dead == Some(&Dead::Wounded) => {
            ("SPENT", "Nobody is left to lift you.")
        }
        (Outcome::Lost, _) => ("HEARD", "The Listener found you. The cave is quiet again."),
    };
    let seconds = tally.seconds as u32;
    let packs: Vec<_> = crew
        .iter()
        .filter(|(_, eye)| *outcome != Outcome::Lost && cages.hold(eye.translation))
        .map(|(pack, _)| pack)
        .collect();
    let record = format!(
        "{} {} of {}     Relics {}     Ore {} kg\nTime {}:{:02}     Pick strokes {}     Hunts {}\n{}",
        if descent.recipe.nest {
            "Pillars"
        } else {
            "Stones"
        },
        stones
            .iter()
            .chain(mainstays.iter().map(Mainstay::has_fallen))
            .filter(|&done| done)
            .count(),
        stones.count() + mainstays.count(),
        packs.iter().map(|(loot, _)| u32::from(loot.0)).sum::<u32>(),
        packs
            .iter()
            .map(|(_, ore)| ore.kilograms())
            .fold(0, u32::saturating_add),
        seconds / 60,
        seconds % 60,
        tally.digs,
        tally.hunts,
        terms(descent)
    );
    let begin = |descent: Descent| {
        move |_: On<Activate>, mut commands: Commands| {
            commands.trigger(Descend::alone(descent.clone()))
        }
    };
    let moving_on = match (descent.sequel(*outcome), outcome) {
        (Some(_), _) => Some("Go down"),
        (None, Outcome::Escaped) if descent.recipe.nest => Some("Ride up"),
        (None, _) => (campaign.land.is_some() || !lobby.is_empty()).then_some("Back to the camp"),
    };
    let onward = if campaign.bound_for > descent.level() {
        "Go deeper"
    } else {
        "Descend a new cave"
    };

    commands.spawn(page(Menu::Ending)).with_children(|page| {
        let beside = Node {
            position_type: PositionType::Absolute,
            right: vw(3),
            ..default()
        };
        page.spawn((
            beside,
            children![DebriefPanel(debrief.cloned().unwrap_or_default())],
        ));
        page.spawn(theme.heading(heading, 8.0));
        page.spawn((
            theme.aside(epitaph, theme::BONE),
            Node {
                max_width: unit(70),
                ..default()
            },
        ));
        page.spawn(gap(2.5));
        page.spawn((
            theme.small(&record, theme::ASH),
            Node {
                max_width: unit(70),
                ..default()
            },
        ));
        page.spawn(gap(5.0));
        if let Some(label) = moving_on {
            page.spawn((button(&theme, label, move_on), AutoFocus));
            page.spawn(button(
                &theme,
                if lobby.is_empty() {
                    "Save and leave"
                } else {
                    "Leave the crew"
                },
                leave,
            ));
        } else {
            page.spawn((
                button(&theme, onward, begin(campaign.descent(fresh_seed()))),
                AutoFocus,
            ));
            page.spawn(button(
                &theme,
                "Try this cave again",
                begin(descent.clone()),
            ));
            page.spawn(button(&theme, "Back to the title", leave));
        }
    });
}

fn move_on(
    press: On<Activate>,
    lobby: Query<(), With<Lobby>>,
    buttons: Query<&Children>,
    mut commands: Commands,
) -> Result {
    if lobby.is_empty() {
        commands.trigger(MoveOn);
    } else {
        commands.write_message(Request::Ready(true));
        commands
            .entity(buttons.get(press.entity)?[0])
            .insert(Text::new("Waiting for the others…"));
    }
    Ok(())
}
