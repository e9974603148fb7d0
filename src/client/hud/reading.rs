//! A card that shows a place's name on the way down, and a relic's text when it is lifted.

use bevy::prelude::*;
use underhush_mixer::{Bus, synth::Clip};
use underhush_story::{Entry, story};

use super::{PLAQUE_ALPHA, sheet};
use crate::{
    client::{
        audio::Emitter,
        input::{Control, Prompts},
        screen::Screen,
        theme::{self, Theme, unit},
    },
    protocol::{Campaign, Descent, Journal, Lift},
    sim::Tutorial,
};

/// A slow reader's, with an ear on the dark.
const CHARACTERS_A_SECOND: f32 = 13.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), (announce, open_journal))
        .add_systems(
            Update,
            (read_relic, put_away).run_if(in_state(Screen::Playing)),
        );
}

#[derive(Component, Deref, DerefMut)]
struct Card(Timer);

/// The journal as it was when it was last looked at.
#[derive(Resource)]
struct Read(Journal);

fn card(theme: &Theme, entry: &Entry, footnote: &str) -> impl Bundle + use<> {
    let seconds = 3.0 + entry.text.chars().count() as f32 / CHARACTERS_A_SECOND;
    let column = Node {
        position_type: PositionType::Absolute,
        top: unit(11),
        right: unit(2.6),
        width: unit(46),
        flex_direction: FlexDirection::Column,
        row_gap: unit(1),
        padding: UiRect::all(unit(2)),
        border_radius: BorderRadius::all(unit(1)),
        ..default()
    };
    (
        Card(Timer::from_seconds(seconds, TimerMode::Once)),
        sheet(),
        children![(
            column,
            BackgroundColor(Color::BLACK.with_alpha(PLAQUE_ALPHA)),
            children![
                theme.body(&entry.title, theme::EMBER),
                theme.aside(&entry.text, theme::BONE),
                theme.small(footnote, theme::ASH),
            ],
        )],
    )
}

fn open_journal(campaign: Res<Campaign>, mut commands: Commands) {
    commands.insert_resource(Read(campaign.journal));
}

fn announce(
    theme: Res<Theme>,
    descent: Single<&Descent, Without<Tutorial>>,
    lift: Single<&Lift>,
    mut commands: Commands,
) {
    if lift.is_shut() {
        let footnote = match descent.level() {
            Descent::NEST => "The nest".into(),
            depth => format!("Depth {depth} of {}", Descent::NEST - 1),
        };
        commands.spawn(card(&theme, story().depth(descent.level()), &footnote));
    }
}

fn read_relic(
    theme: Res<Theme>,
    prompts: Prompts,
    campaign: Res<Campaign>,
    cards: Query<Entity, With<Card>>,
    mut read: ResMut<Read>,
    mut commands: Commands,
) {
    let before = std::mem::replace(&mut read.0, campaign.journal).texts;
    let mut counts = (0..).zip(before.into_iter().zip(campaign.journal.texts));
    let newest = counts.find_map(|(depth, (then, now))| {
        (now > then).then(|| story().relics(depth).get(usize::from(now) - 1))?
    });
    if let Some(entry) = newest {
        cards
            .iter()
            .for_each(|card| commands.entity(card).despawn());
        let footnote = format!("{} Kept in the journal", prompts.key(Control::Journal));
        commands.spawn(card(&theme, entry, &footnote));
        commands.spawn(Emitter::new(Clip::PageTurn, -16.0).on(Bus::Interface));
    }
}

fn put_away(time: Res<Time>, mut cards: Query<(Entity, &mut Card)>, mut commands: Commands) {
    for (entity, mut card) in &mut cards {
        if card.tick(time.delta()).is_finished() {
            commands.entity(entity).try_despawn();
        }
    }
}
