//! The journal: what the crew has read, heard and carried. The row in focus is the open page.

use bevy::{
    input_focus::{AutoFocus, InputFocus},
    prelude::*,
};
use underhush_mixer::{Bus, synth::Clip};
use underhush_story::story;

use super::{
    Menu,
    home::back,
    widgets::{button, focusable_row, gap, page},
};
use crate::{
    client::{
        audio::Emitter,
        theme::{self, Theme, unit},
        words::tool_name,
    },
    protocol::{Campaign, Descent, Line, Tool},
};

/// Dim enough to be read in the dark without dazzling, and browner toward the edges.
const PAPER: [Color; 2] = [Color::srgb(0.76, 0.72, 0.6), Color::srgb(0.68, 0.62, 0.49)];
const INK: Color = Color::srgb(0.09, 0.07, 0.05);
const RED_INK: Color = Color::srgb(0.34, 0.07, 0.04);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Menu::Journal), spawn)
        .add_systems(Update, turn.run_if(in_state(Menu::Journal)));
}

#[derive(Component, Clone, Copy, PartialEq)]
enum Chapter {
    /// The surface is 0.
    Place(u8),
    Whispers,
    Kit,
    Stall,
}

/// With the chapter that it shows.
#[derive(Component)]
struct Leaf(Option<Chapter>);

impl Chapter {
    fn title(self) -> &'static str {
        match self {
            Self::Place(0) => "The Plateau",
            Self::Place(depth) => &story().depth(depth).title,
            Self::Whispers => "What it whispers",
            Self::Kit => "What you carry",
            Self::Stall => "What the stall has",
        }
    }

    /// The headings and texts that the crew has, and how many there are in all.
    fn entries(self, campaign: &Campaign) -> (Vec<(String, String)>, usize) {
        let copy = |entry: &underhush_story::Entry| (entry.title.clone(), entry.text.clone());
        let is_sold = |name: &str| Tool::OPTIONAL.map(tool_name).contains(&name);
        match self {
            Self::Place(depth) => {
                let (all, read) = (
                    story().relics(depth),
                    campaign.journal.texts[usize::from(depth)],
                );
                (all.iter().take(read.into()).map(copy).collect(), all.len())
            }
            Self::Whispers => {
                let heard_at = |level| {
                    let heard =
                        Line::all_at(level).filter(|&line| campaign.journal.has_heard(line));
                    let quoted = heard
                        .filter_map(Line::whisper)
                        .map(|said| format!("“{}”", said.words));
                    let words = quoted.collect::<Vec<_>>().join("    ");
                    (!words.is_empty()).then(|| (story().depth(level).title.clone(), words))
                };
                (
                    (1..=Descent::NEST).filter_map(heard_at).collect(),
                    Descent::NEST.into(),
                )
            }
            Self::Kit | Self::Stall => {
                let tools = story().tools().iter();
                let tools = tools.filter(|tool| is_sold(&tool.title) == (self == Self::Stall));
                let entries: Vec<_> = tools.map(copy).collect();
                let count = entries.len();
                (entries, count)
            }
        }
    }
}

fn spawn(
    theme: Res<Theme>,
    campaign: Res<Campaign>,
    descent: Option<Single<&Descent>>,
    mut commands: Commands,
) {
    let here = Chapter::Place(descent.map_or(0, |descent| descent.recipe.depth));
    let places = (0..=campaign.depth.min(Descent::NEST - 1)).map(Chapter::Place);
    let leaf = Node {
        position_type: PositionType::Absolute,
        left: vw(7),
        margin: UiRect::left(unit(56)),
        width: unit(100),
        min_height: unit(72),
        padding: UiRect::axes(unit(4.5), unit(3)),
        border_radius: BorderRadius::right(unit(1.5)),
        flex_direction: FlexDirection::Column,
        ..default()
    };
    commands.spawn(page(Menu::Journal)).with_children(|page| {
        page.spawn(theme.heading("JOURNAL", 6.0));
        page.spawn(gap(2.0));
        for chapter in places.chain([Chapter::Whispers, Chapter::Kit, Chapter::Stall]) {
            let count = match (chapter, chapter.entries(&campaign)) {
                (Chapter::Place(_), (found, all)) => format!("{} of {all}", found.len()),
                _ => String::new(),
            };
            let label = theme.body(chapter.title(), theme::BONE);
            page.spawn((
                chapter,
                focusable_row(),
                children![label, theme.small(&count, theme::ASH)],
            ))
            .insert_if(AutoFocus, || chapter == here);
        }
        page.spawn(gap(1.0));
        page.spawn(button(&theme, "Close", back));
        let paper = RadialGradient::new(
            UiPosition::CENTER,
            RadialGradientShape::FarthestCorner,
            PAPER.map(ColorStop::auto).to_vec(),
        );
        page.spawn((Leaf(None), leaf, BackgroundGradient::from(paper)));
    });
}

fn turn(
    theme: Res<Theme>,
    campaign: Res<Campaign>,
    focus: Res<InputFocus>,
    chapters: Query<&Chapter>,
    leaf: Single<(Entity, &mut Leaf)>,
    mut commands: Commands,
) {
    let (entity, mut leaf) = leaf.into_inner();
    let wanted = focus.get().and_then(|row| chapters.get(row).ok().copied());
    let Some(chapter) = wanted.filter(|_| leaf.0 != wanted) else {
        return;
    };
    leaf.0 = wanted;
    commands.spawn(Emitter::new(Clip::PageTurn, -16.0).on(Bus::Interface));
    let (entries, _) = chapter.entries(&campaign);
    commands
        .entity(entity)
        .despawn_children()
        .with_children(|leaf| {
            for (title, text) in &entries {
                write(leaf, RED_INK, |ink| theme.body(title, ink));
                // Paragraphs are run close, so that a chapter fits its page.
                let text = text.replace("\n\n", "\n");
                write(leaf, INK, |ink| theme.aside(&text, ink));
                leaf.spawn(gap(2.0));
            }
            if entries.is_empty() {
                let lack = match chapter {
                    Chapter::Whispers => "You have not been near enough to make out any words.",
                    Chapter::Place(0) => "Relics lie under arches, and at the bottom of sinkholes.",
                    _ => "Relics lie in the ruin. Each that you lift is copied here.",
                };
                write(leaf, INK, |ink| theme.aside(lack, ink));
            }
        });
}

/// With a second stroke in place of a shadow, since dark strokes on a light ground come out thin.
fn write<T: Bundle>(leaf: &mut ChildSpawnerCommands, ink: Color, text: impl FnOnce(Color) -> T) {
    leaf.spawn(text(ink)).insert(TextShadow {
        offset: Vec2::new(0.4, 0.0),
        color: ink,
    });
}
