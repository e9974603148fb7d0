//! The list of saves, each of which can be played, hosted or deleted.

use std::time::SystemTime;

use bevy::{input_focus::AutoFocus, prelude::*, ui_widgets::Activate};
use underhush_save::{Entry, Name};

use super::{
    Menu,
    home::back,
    widgets::{button, chip, gap, page},
};
use crate::{
    client::{
        notice::Notice,
        theme::{self, Theme, unit},
        words::level_name,
    },
    protocol::Campaign,
    save::{self, Saves, Summary},
    sim::{Descend, Encamp, Suspended, fresh_seed},
};

const MOST_SHOWN: usize = 7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Saves), spawn).add_systems(
        OnEnter(Menu::Title),
        |mut commands: Commands| {
            commands.remove_resource::<Chosen>();
        },
    );
}

/// The save that the lobby about to be opened goes on with.
#[derive(Resource, Deref)]
pub(super) struct Chosen(Name);

fn spawn(theme: Res<Theme>, saves: Res<Saves>, mut commands: Commands) {
    let newest = saves.newest(MOST_SHOWN);
    let remark = match newest.len() {
        0 => "No saves yet. Every game that you play, host or join is saved here as you go.",
        MOST_SHOWN => "The newest seven. Delete one to see an older.",
        _ => "The newest is first.",
    };
    commands.spawn(page(Menu::Saves)).with_children(|page| {
        page.spawn(theme.heading("SAVES", 6.0));
        page.spawn(theme.aside(remark, theme::ASH));
        page.spawn(gap(2.0));
        for entry in &newest {
            page.spawn(line(&theme, entry));
        }
        page.spawn(gap(2.0));
        page.spawn((button(&theme, "Back", back), AutoFocus));
    });
}

fn line(theme: &Theme, entry: &Entry<Summary>) -> impl Bundle + use<> {
    let name = || entry.name.clone();
    let words = Node {
        width: unit(66),
        flex_direction: FlexDirection::Column,
        ..default()
    };
    let color = if entry.summary.is_ok() {
        theme::ASH
    } else {
        theme::BLOOD
    };
    (
        Node {
            align_items: AlignItems::Center,
            column_gap: unit(1.5),
            padding: UiRect::axes(unit(2.15), unit(0.5)),
            ..default()
        },
        children![
            (
                words,
                children![
                    theme.body(&name().to_string(), theme::BONE),
                    theme.small(&describe(entry), color),
                ]
            ),
            chip(theme, "Play", play(name())),
            chip(theme, "Host", host(name())),
            chip(theme, "Delete", delete(name())),
        ],
    )
}

pub(super) fn describe(entry: &Entry<Summary>) -> String {
    let Summary { campaign, descent } = match &entry.summary {
        Ok(summary) => summary,
        Err(cause) => return format!("Cannot be read: {cause}"),
    };
    let place = match descent {
        Some(descent) => level_name(descent.level()),
        None if campaign.is_won => "Morning, at the camp".into(),
        None => format!("Next: {}", level_name(campaign.bound_for)),
    };
    format!(
        "{place}  ·  {:?}  ·  {}",
        campaign.difficulty,
        age(entry.written)
    )
}

fn age(written: SystemTime) -> String {
    match written.elapsed().unwrap_or_default().as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// Says whether it opened, and tells the player if not.
pub(super) fn take_up(world: &mut World, name: &Name) -> bool {
    let refusal = save::open(world, name).err();
    let notice = refusal.map(|refusal| world.write_message(Notice::new(refusal.to_string())));
    notice.is_none()
}

pub(super) fn play(name: Name) -> impl Fn(On<Activate>, Commands) {
    move |_, mut commands| {
        let name = name.clone();
        commands.queue(move |world: &mut World| {
            if take_up(world, &name) {
                let campaign = world.resource::<Campaign>();
                if campaign.land.is_some() && !world.contains_resource::<Suspended>() {
                    world.trigger(Encamp(fresh_seed()));
                } else {
                    let next = campaign.descent(fresh_seed());
                    world.trigger(Descend::alone(next));
                }
            } else {
                world.resource_mut::<NextState<Menu>>().set(Menu::Saves);
            }
        });
    }
}

fn host(name: Name) -> impl Fn(On<Activate>, ResMut<NextState<Menu>>, Commands) {
    move |_, mut menu, mut commands| {
        commands.insert_resource(Chosen(name.clone()));
        menu.set(Menu::Host);
    }
}

/// On a button that has been pressed once.
#[derive(Component)]
struct Armed;

fn delete(
    name: Name,
) -> impl Fn(
    On<Activate>,
    Res<Saves>,
    Query<(&Children, Has<Armed>)>,
    ResMut<NextState<Menu>>,
    Commands,
) -> Result {
    move |press, saves, buttons, mut menu, mut commands| {
        let (label, is_armed) = buttons.get(press.entity)?;
        if !is_armed {
            commands.entity(press.entity).insert(Armed);
            commands
                .entity(label[0])
                .insert((Text::new("For good?"), TextColor(theme::BLOOD)));
            return Ok(());
        }
        if let Err(cause) = saves.delete(&name) {
            commands.write_message(Notice::new(format!("\"{name}\" was not deleted: {cause}")));
        }
        menu.set(Menu::Saves);
        Ok(())
    }
}
