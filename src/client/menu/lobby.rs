//! The lobby: the next descent's terms, and ways to bring friends in. In play it is the crew's page.

mod reach;

use bevy::{
    input_focus::AutoFocus,
    prelude::*,
    text::EditableText,
    ui_widgets::{Activate, observe},
};
use clap::ValueEnum;
use underhush_link::plain;

use super::{
    Menu,
    choice::{Step, Stepper, cycle, stepper},
    field::{field, typed},
    home::back,
    roster,
    shaft::level_row,
    title::LONGEST_SEED,
    widgets::{button, gap, leave, note, open, page},
};
use crate::{
    client::{
        chat,
        screen::Screen,
        theme::{self, Theme, rewrite, unit},
        words::level_name,
    },
    net::{Announcing, Hosting, SetOut, SteamLink},
    protocol::{Campaign, Difficulty, Lobby, Member, Ready, Request},
    sim::{OwnSeat, Surface, Suspended},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Lobby), spawn)
        .add_systems(OnEnter(Screen::Playing), welcome)
        .add_systems(
            Update,
            (keep_seed, show_terms, show_readiness, reach::show).run_if(in_state(Menu::Lobby)),
        );
}

/// With the seed that it was opened with, which may be longer than can be typed.
#[derive(Component)]
struct Seed(String);

#[derive(Component)]
struct Terms;

#[derive(Component)]
struct Hardness;

/// The button that readies a guest, or starts the host's descent.
#[derive(Component)]
struct Go;

/// On the lobby, once the person at this machine has been shown it or has gone down with it.
#[derive(Component)]
struct Welcomed;

fn welcome(
    lobby: Single<Entity, (With<Lobby>, Without<Welcomed>)>,
    camp: Option<Res<Surface>>,
    mut commands: Commands,
) {
    commands.entity(*lobby).insert(Welcomed);
    if camp.is_some() {
        commands.set_state(Menu::Lobby);
    }
}

fn spawn(
    theme: Res<Theme>,
    screen: Res<State<Screen>>,
    camp: Option<Res<Surface>>,
    lobby: Single<&Lobby>,
    hosting: Option<Res<Hosting>>,
    announcing: Option<Res<Announcing>>,
    steam: Option<Res<SteamLink>>,
    suspended: Option<Res<Suspended>>,
    mut commands: Commands,
) {
    let playing = *screen == Screen::Playing && camp.is_none();
    commands.spawn(page(Menu::Lobby)).with_children(|page| {
        page.spawn(theme.heading(if playing { "CREW" } else { "LOBBY" }, 6.0));
        page.spawn((
            Terms,
            theme.aside("", theme::ASH),
            Node {
                max_width: unit(68),
                ..default()
            },
        ));
        page.spawn(gap(2.0));
        if playing {
            page.spawn((button(&theme, "Back", back), AutoFocus));
        } else if suspended.is_some() {
            page.spawn((Go, button(&theme, "", set_out), AutoFocus));
            page.spawn(note(
                &theme,
                "The descent goes on where it was saved.",
                theme::ASH,
            ));
        } else if hosting.is_some() {
            page.spawn((Go, button(&theme, "", set_out), AutoFocus));
            page.spawn(level_row(&theme));
            page.spawn((
                Hardness,
                stepper(&theme, "Difficulty"),
                observe(step_difficulty),
            ));
            page.spawn(field(
                &theme,
                "Cave",
                &lobby.seed,
                LONGEST_SEED,
                Seed(lobby.seed.clone()),
            ));
        } else {
            page.spawn((Go, button(&theme, "", toggle_ready), AutoFocus));
        }
        if hosting.is_some() {
            page.spawn(button(&theme, "Copy an invitation", reach::copy_invitation));
        }
        if announcing.is_some() {
            page.spawn(button(
                &theme,
                "Ask the router to open the port",
                reach::ask_router,
            ));
        }
        if steam.is_some_and(|steam| steam.is_in_lobby()) {
            page.spawn(button(&theme, "Invite Steam friends", reach::invite));
        }
        if camp.is_some() {
            page.spawn(button(&theme, "Walk about the camp", back));
        } else if !playing {
            page.spawn(button(&theme, "Settings", open(Menu::Settings)));
            page.spawn(button(&theme, "Leave", leave));
        }
        page.spawn(gap(1.5));
        page.spawn((reach::Reach::default(), note(&theme, "", theme::ASH)));
        page.spawn(roster::panel());
        page.spawn(chat::entry(&theme, Menu::Lobby, ()));
    });
}

fn set_out(_: On<Activate>, mut commands: Commands) {
    commands.trigger(SetOut);
}

fn toggle_ready(
    _: On<Activate>,
    own: Res<OwnSeat>,
    members: Query<(&Member, &Ready)>,
    mut requests: MessageWriter<Request>,
) {
    for (_, ready) in members.iter().filter(|(member, _)| member.seat == **own) {
        requests.write(Request::Ready(!**ready));
    }
}

fn step_difficulty(step: On<Step>, mut lobby: Single<&mut Lobby>) {
    cycle(
        &mut lobby.difficulty,
        Difficulty::value_variants(),
        step.forward,
    );
}

fn keep_seed(field: Single<(&EditableText, &mut Seed)>, mut lobby: Single<&mut Lobby>) {
    let (text, mut before) = field.into_inner();
    if let Some(seed) = typed(text).filter(|seed| *seed != before.0.trim()) {
        lobby.seed.clone_from(&seed);
        before.0 = seed;
    }
}

fn show_terms(
    lobby: Single<&Lobby>,
    terms: Single<&mut Text, With<Terms>>,
    campaign: Res<Campaign>,
    mut steppers: Query<&mut Stepper, With<Hardness>>,
) {
    let difficulty = format!("{:?}", lobby.difficulty);
    let lock = if lobby.locked {
        ", with a password"
    } else {
        ""
    };
    let seed = plain(&lobby.seed, LONGEST_SEED);
    rewrite(
        terms.into_inner(),
        &format!(
            "{}. Cave {seed}, {difficulty}{lock}",
            level_name(campaign.bound_for)
        ),
    );
    for mut stepper in &mut steppers {
        stepper.set_if_neq(Stepper(difficulty.clone()));
    }
}

fn show_readiness(
    own: Res<OwnSeat>,
    lobby: Single<&Lobby>,
    go: Single<&Children, With<Go>>,
    members: Query<(&Member, &Ready)>,
    mut texts: Query<&mut Text>,
) -> Result {
    let unready = || {
        members
            .iter()
            .filter(|(_, ready)| !***ready)
            .map(|(member, _)| member.seat)
    };
    let label = match unready().filter(|seat| *seat != **own).count() {
        _ if lobby.host != Some(**own) && unready().any(|seat| seat == **own) => {
            "I am ready".into()
        }
        _ if lobby.host != Some(**own) => "I am not ready after all".into(),
        0 => "Descend".into(),
        others => format!("Descend anyway ({others} not ready)"),
    };
    rewrite(texts.get_mut(go[0])?, &label);
    Ok(())
}
