//! The settings: a page that leads to the others, and the plain ones among them.

mod binding;
pub(super) mod lines;
mod voice;

use bevy::{
    input_focus::{AutoFocus, InputFocus},
    prelude::*,
    state::state::PreviousState,
};
use underhush_link::plain;

use self::lines::Line;
use super::{
    Menu,
    choice::choice,
    home::back,
    widgets::{button, gap, note, open, page},
};
use crate::client::{
    Settings,
    theme::{self, Theme, rewrite, unit},
};

/// The pages that a page leads on to.
type Links = &'static [(&'static str, Menu, &'static str)];

const TOPICS: Links = &[
    (
        "Picture",
        Menu::Picture,
        "Quality, the window and brightness.",
    ),
    ("Sound", Menu::Sound, "Volumes, and what you listen on."),
    (
        "Voice",
        Menu::Voice,
        "Your microphone, and other players' voices.",
    ),
    (
        "Controls",
        Menu::Controls,
        "Looking, holding, and which button does what.",
    ),
    (
        "Accessibility",
        Menu::Access,
        "Captions, text size and motion.",
    ),
];
const CHECK_BRIGHTNESS: Links = &[("Check the brightness", Menu::Brightness, "")];
const CHECK_HEADPHONES: Links = &[("Check your headphones", Menu::Headphones, "")];
const REBIND: Links = &[
    ("Keys and mouse", Menu::Keys, ""),
    ("Gamepad", Menu::Buttons, ""),
];

pub(super) fn plugin(app: &mut App) {
    let pages: [(_, _, &'static [Line], Links); 5] = [
        (Menu::Settings, "SETTINGS", &[], TOPICS),
        (Menu::Picture, "PICTURE", lines::PICTURE, CHECK_BRIGHTNESS),
        (Menu::Sound, "SOUND", lines::SOUND, CHECK_HEADPHONES),
        (Menu::Controls, "CONTROLS", lines::CONTROLS, REBIND),
        (Menu::Access, "ACCESSIBILITY", lines::ACCESS, &[]),
    ];
    for (menu, heading, lines, links) in pages {
        let sheet = Sheet {
            menu,
            heading,
            lines,
            links,
        };
        app.add_systems(OnEnter(menu), spawn.with_input(sheet));
    }
    app.add_plugins((binding::plugin, voice::plugin))
        .add_systems(Update, (explain, name_speaker, size_sample));
}

struct Sheet {
    menu: Menu,
    heading: &'static str,
    lines: &'static [Line],
    links: Links,
}

/// On a row, what is said of it while it has the focus.
#[derive(Component)]
struct Hint(&'static str);

#[derive(Component)]
struct Explanation;

#[derive(Component)]
struct SpeakerName;

/// A caption, as large as one would be in play.
#[derive(Component)]
struct Sample;

fn spawn(
    InMut(sheet): InMut<Sheet>,
    theme: Res<Theme>,
    before: Option<Res<PreviousState<Menu>>>,
    mut commands: Commands,
) {
    let came_from = |link: Menu| before.as_ref().is_some_and(|before| ***before == link);
    let back_from = sheet.links.iter().position(|link| came_from(link.1));
    let focused = back_from.map_or(0, |link| sheet.lines.len() + link);
    commands.spawn(page(sheet.menu)).with_children(|page| {
        page.spawn(theme.heading(sheet.heading, 6.0));
        page.spawn(gap(2.0));
        for (row, &(label, setting, hint)) in sheet.lines.iter().enumerate() {
            page.spawn((choice(&theme, label, setting), Hint(hint)))
                .insert_if(AutoFocus, || row == focused);
        }
        for (row, &(label, menu, hint)) in (sheet.lines.len()..).zip(sheet.links) {
            page.spawn((button(&theme, label, open(menu)), Hint(hint)))
                .insert_if(AutoFocus, || row == focused);
        }
        page.spawn(button(&theme, "Back", back));
        page.spawn(gap(1.0));
        // Of one height, so that the rows stay under the pointer.
        page.spawn(gap(8.0))
            .with_child((Explanation, note(&theme, "", theme::ASH)));
        let beside = Node {
            position_type: PositionType::Absolute,
            left: percent(56),
            max_width: percent(40),
            padding: UiRect::axes(unit(1.4), unit(0.4)),
            ..default()
        };
        match sheet.menu {
            Menu::Sound => _ = page.spawn((SpeakerName, theme.small("", theme::ASH), beside)),
            Menu::Access => {
                let words = theme.aside("For example:\n\na stone sings\nfaint, below", theme::ICE);
                page.spawn((Sample, words, TextLayout::justify(Justify::Center), beside));
            }
            _ => {}
        }
    });
}

fn explain(
    focus: Res<InputFocus>,
    hints: Query<&Hint>,
    text: Single<&mut Text, With<Explanation>>,
) {
    let hint = focus.get().and_then(|row| hints.get(row).ok());
    rewrite(text.into_inner(), hint.map_or("", |hint| hint.0));
}

/// Its row has room only for the start of a name.
fn name_speaker(settings: Res<Settings>, text: Single<&mut Text, With<SpeakerName>>) {
    let name = settings.speaker.as_deref().map(|name| plain(name, 120));
    let words = name.map(|name| format!("Playing on {name}, whenever it is there."));
    rewrite(text.into_inner(), &words.unwrap_or_default());
}

fn size_sample(settings: Res<Settings>, font: Single<&mut TextFont, With<Sample>>) {
    let size = FontSize::Rem(theme::ASIDE * f32::from(settings.text_size) / 100.0);
    let font = font.into_inner();
    font.map_unchanged(|font| &mut font.font_size)
        .set_if_neq(size);
}
