//! The stall: the crew buys each tool once, and everyone packs two of those that it has.

use bevy::{
    input_focus::{AutoFocus, InputFocus},
    prelude::*,
    ui_widgets::{Activate, observe},
};
use underhush_mixer::{Bus, synth::Clip};

use super::{
    Menu,
    home::back,
    widgets::{button, focusable_row, gap, note, page, prose},
};
use crate::{
    client::{
        Settings,
        audio::Emitter,
        theme::{self, Theme, rewrite},
        words::{tool_name, tool_text, wealth},
    },
    protocol::{Campaign, Pack, Request, Tool},
    sim::{Price, Tuning},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Stall), spawn).add_systems(
        Update,
        (show_wares, describe, count_purse).run_if(in_state(Menu::Stall)),
    );
}

#[derive(Component)]
struct Ware(Tool);

#[derive(Component)]
struct Purse;

#[derive(Component)]
struct Description;

fn spawn(theme: Res<Theme>, tuning: Res<Tuning>, mut commands: Commands) {
    let mut tools = Tool::OPTIONAL;
    tools.sort_by_key(|&tool| tuning.price(tool).map(|price| price.ore));
    commands.spawn(page(Menu::Stall)).with_children(|page| {
        page.spawn(theme.heading("THE STALL", 6.0));
        page.spawn((Purse, theme.aside("", theme::EMBER)));
        page.spawn(gap(2.0));
        for tool in tools {
            page.spawn((
                Ware(tool),
                focusable_row(),
                observe(choose),
                children![
                    theme.body(tool_name(tool), theme::BONE),
                    theme.small("", theme::ASH)
                ],
            ))
            .insert_if(AutoFocus, || tool == tools[0]);
        }
        page.spawn(button(&theme, "Back", back));
        page.spawn(gap(1.5));
        // Of one height, so that the rows stay under the pointer.
        page.spawn(gap(20.0))
            .with_child((Description, prose(&theme, "")));
        let terms = "A tool is bought once, for the whole crew. Each of you can take two down.";
        page.spawn(note(&theme, terms, theme::ASH));
    });
}

fn choose(
    press: On<Activate>,
    wares: Query<&Ware>,
    campaign: Res<Campaign>,
    tuning: Res<Tuning>,
    pack: Res<Pack>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) -> Result {
    let &Ware(tool) = wares.get(press.entity)?;
    if !campaign.owns(tool) {
        if !tuning
            .price(tool)
            .is_some_and(|price| price.is_met_by(&campaign))
        {
            return Ok(());
        }
        commands.write_message(Request::Buy(tool));
        commands.spawn(Emitter::new(Clip::StallBuy, -10.0).on(Bus::Interface));
    }
    // It takes the place of whichever was chosen longer ago.
    let packed = campaign.outfit(*pack);
    let others = [pack.0[1], pack.0[0]].into_iter().chain(packed.clone());
    let kept = others
        .filter(|other| packed.contains(other))
        .find(|&other| other != tool);
    let spare = Tool::OPTIONAL.into_iter().find(|&other| other != tool);
    (settings.first_tool, settings.second_tool) = (kept.or(spare).unwrap_or(tool), tool);
    Ok(())
}

fn show_wares(
    campaign: Res<Campaign>,
    tuning: Res<Tuning>,
    pack: Res<Pack>,
    wares: Query<(&Ware, &Children)>,
    mut texts: Query<(&mut Text, &mut TextColor)>,
) -> Result {
    let packed = campaign.outfit(*pack);
    for (&Ware(tool), parts) in &wares {
        let (words, color) = match tuning.price(tool).filter(|_| !campaign.owns(tool)) {
            None if packed.contains(&tool) => ("✓ in your pack".into(), theme::ICE),
            None => ("bought".into(), theme::BONE),
            Some(price @ Price { ore, relics }) if price.is_met_by(&campaign) => {
                (format!("buy for {}", wealth(ore, relics)), theme::EMBER)
            }
            Some(Price { ore, relics }) => (format!("needs {}", wealth(ore, relics)), theme::ASH),
        };
        let (text, mut shown) = texts.get_mut(parts[1])?;
        rewrite(text, &words);
        shown.set_if_neq(TextColor(color));
    }
    Ok(())
}

fn describe(
    focus: Res<InputFocus>,
    wares: Query<&Ware>,
    text: Single<&mut Text, With<Description>>,
) {
    let ware = focus.get().and_then(|row| wares.get(row).ok());
    rewrite(text.into_inner(), ware.map_or("", |ware| tool_text(ware.0)));
}

fn count_purse(campaign: Res<Campaign>, text: Single<&mut Text, With<Purse>>) {
    let wealth = wealth(campaign.ore, campaign.relics);
    rewrite(text.into_inner(), &format!("The crew has {wealth}."));
}
