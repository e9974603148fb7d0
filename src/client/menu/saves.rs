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

const PER_PAGE: usize = 7;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bookmark>()
        .add_systems(OnEnter(Menu::Saves), spawn)
        .add_systems(OnEnter(Menu::Title), |mut commands: Commands| {
            commands.remove_resource::<Chosen>();
            commands.insert_resource(Bookmark::default());
        });
}

/// The save that the lobby about to be opened goes on with.
#[derive(Resource, Deref)]
pub(super) struct Chosen(Name);

/// The page of the list that was last turned to, from 0.
#[derive(Resource, Default)]
struct Bookmark(Option<usize>);

fn spawn(theme: Res<Theme>, saves: Res<Saves>, bookmark: Res<Bookmark>, mut commands: Commands) {
    let pages = saves.count().div_ceil(PER_PAGE);
    // The last page goes when its only save is deleted.
    let shown = bookmark.0.unwrap_or(0).min(pages.saturating_sub(1));
    let remark = match pages {
        0 => "No saves yet. Every game that you play, host or join is saved here as you go.",
        1 => "The newest is first.",
        _ => &format!("The newest is first. Page {} of {pages}.", shown + 1),
    };
    let is_leafing = pages > 1 && bookmark.0.is_some();
    commands.spawn(page(Menu::Saves)).with_children(|page| {
        page.spawn(theme.heading("SAVES", 6.0));
        page.spawn(theme.aside(remark, theme::ASH));
        page.spawn(gap(2.0));
        for entry in saves.at_places(shown * PER_PAGE..(shown + 1) * PER_PAGE) {
            page.spawn(line(&theme, &entry));
        }
        page.spawn(gap(2.0));
        if pages > 1 {
            let next = (shown + 1) % pages;
            let label = if next == 0 { "Newest" } else { "Older" };
            page.spawn(button(&theme, label, turn_to(next)))
                .insert_if(AutoFocus, || is_leafing);
        }
        page.spawn(button(&theme, "Back", back))
            .insert_if(AutoFocus, || !is_leafing);
    });
}

fn turn_to(page: usize) -> impl Fn(On<Activate>, ResMut<Bookmark>, ResMut<NextState<Menu>>) {
    move |_, mut bookmark, mut menu| {
        bookmark.0 = Some(page);
        menu.set(Menu::Saves);
    }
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
                    theme.typed_name(&name().to_string()),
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
