//! A ring round the crosshair shows where each telling sound comes from, and how strongly.

use bevy::prelude::*;

use super::{PLAQUE_ALPHA, plaque, rewrite, sheet};
use crate::{
    client::{
        Aim,
        audio::Hearing,
        screen::Screen,
        settings::Settings,
        theme::{self, Theme, unit},
    },
    protocol::{Audible, Gaze, Mood},
    sim::{Caption, OwnSeat, Subject, Tuning},
};

/// In units.
const RING_RADIUS: f32 = 15.0;
const LABEL_RADIUS: Vec2 = vec2(29.0, 21.0);
const LABEL_SIZE: Vec2 = vec2(34.0, 7.5);
const SECONDS: f32 = 3.5;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Captioned>()
        .add_systems(OnEnter(Screen::Playing), |mut commands: Commands| {
            commands.spawn((Ring, sheet()));
        })
        .add_systems(
            Update,
            (listen.run_if(resource_exists::<Hearing>), mark, place)
                .chain()
                .run_if(in_state(Screen::Playing)),
        );
}

/// Something that the local player has just heard.
#[derive(Message, Deref)]
pub(in crate::client) struct Captioned(pub Caption);

#[derive(Component)]
struct Ring;

#[derive(Component)]
struct Mark {
    caption: Caption,
    age: f32,
}

fn listen(
    tuning: Res<Tuning>,
    ear: Res<Hearing>,
    own: Res<OwnSeat>,
    mut audible: MessageReader<Audible>,
    mut captioned: MessageWriter<Captioned>,
) {
    captioned.write_batch(
        audible
            .read()
            .filter(|noise| noise.by != Some(**own))
            .filter_map(|noise| Caption::of(noise, &ear, &tuning))
            .map(Captioned),
    );
}

fn mark(
    theme: Res<Theme>,
    ring: Single<Entity, With<Ring>>,
    mut marks: Query<&mut Mark>,
    mut captioned: MessageReader<Captioned>,
    mut commands: Commands,
) {
    let mut fresh: Vec<Caption> = Vec::new();
    for &Captioned(caption) in captioned.read() {
        let same_source = |other: Subject| {
            other == caption.subject || other.is_the_listener() && caption.subject.is_the_listener()
        };
        if let Some(mut mark) = marks
            .iter_mut()
            .find(|mark| same_source(mark.caption.subject))
        {
            // Its voice says more than its feet do, so the words for that are left to be read.
            let reading = if matches!(mark.caption.subject, Subject::Whisper(_)) {
                3.0
            } else {
                1.0
            };
            let keep_words = caption.subject == Subject::Footfalls && mark.age < reading;
            let subject = if keep_words {
                mark.caption.subject
            } else {
                caption.subject
            };
            mark.caption = Caption { subject, ..caption };
            mark.age = if keep_words { mark.age } else { 0.0 };
        } else if !fresh.iter().any(|other| same_source(other.subject)) {
            fresh.push(caption);
        }
    }

    for caption in fresh {
        let (_, color) = describe(caption.subject);
        let arc = (
            Node {
                width: unit(2.0 * RING_RADIUS),
                height: unit(2.0 * RING_RADIUS),
                border_radius: BorderRadius::MAX,
                position_type: PositionType::Absolute,
                ..default()
            },
            Pickable::IGNORE,
        );
        commands.spawn((
            Mark { caption, age: 0.0 },
            ChildOf(*ring),
            Node {
                justify_content: JustifyContent::Center,
                align_items: AlignItems::Center,
                ..theme::whole_screen()
            },
            Pickable::IGNORE,
            children![arc, (theme.aside("", color), plaque(default()))],
        ));
    }
}

fn describe(subject: Subject) -> (String, Color) {
    let (words, color) = match subject {
        Subject::Whisper(line) => {
            let words = line.whisper().map_or("", |whisper| &whisper.words);
            return (format!("a whisper: “{words}”"), theme::BLOOD);
        }
        Subject::Fury => ("a howl: it is coming back", theme::BLOOD),
        Subject::Wounded => ("it screams", theme::BLOOD),
        Subject::Crystal => ("crystal rings", theme::ICE),
        Subject::Pillar { bears: true } => ("high and tight: it bears the roof", theme::ICE),
        Subject::Pillar { bears: false } => ("dull: it bears nothing", theme::ASH),
        Subject::Groan => ("a pillar groans", theme::EMBER),
        Subject::Stone(_) => ("a stone sings", theme::ICE),
        Subject::Bell => ("the lift's bell", theme::EMBER),
        Subject::Footfalls => ("bare feet", theme::BLOOD),
        Subject::Ping => ("a sharp click: freeze", theme::BLOOD),
        Subject::Burrowing => ("rock breaking", theme::BLOOD),
        Subject::Door => ("a door is forced", theme::BLOOD),
        Subject::Husk => ("dragging boots", theme::EMBER),
        Subject::Roost => ("wings", theme::EMBER),
        Subject::Plea => ("a cry for help", theme::BONE),
        Subject::EchoKnock => ("a hollow knock", theme::BONE),
        Subject::Rockfall => ("falling rock", theme::EMBER),
        Subject::Fuse => ("ticking", theme::EMBER),
        Subject::Listener(Mood::Dormant) => ("slow breathing", theme::BLOOD),
        Subject::Listener(Mood::Listening) => ("chittering", theme::BLOOD),
        Subject::Listener(Mood::Searching) => ("muttering", theme::BLOOD),
        Subject::Listener(Mood::Hunting) => ("it hunts", theme::BLOOD),
        Subject::Listener(Mood::Withdrawing) => ("a moan", theme::BLOOD),
    };
    (words.into(), color)
}

fn place(
    time: Res<Time>,
    aim: Res<Aim>,
    settings: Res<Settings>,
    mut marks: Query<(Entity, &mut Mark, &Children)>,
    mut arcs: Query<(&mut Node, &mut UiTransform, &mut BorderColor), Without<Text>>,
    mut labels: Query<(
        &mut Text,
        &mut TextColor,
        &mut TextShadow,
        &mut BackgroundColor,
        &mut UiTransform,
    )>,
    mut commands: Commands,
) -> Result {
    let scale = f32::from(settings.text_size) / 100.0;
    let radius = RING_RADIUS + (LABEL_RADIUS - RING_RADIUS) * scale;
    let mut taken = Vec::new();
    for (entity, mut mark, parts) in &mut marks {
        mark.age += time.delta_secs();
        if mark.age > SECONDS {
            commands.entity(entity).despawn();
        }
        let Caption {
            subject,
            direction,
            strength,
        } = mark.caption;
        let (words, color) = describe(subject);
        let color = color.with_alpha((SECONDS - mark.age).clamp(0.0, 1.0) * 0.9);
        let clockwise = Rot2::radians(aim.yaw - Gaze::along(direction).yaw);

        let (mut node, mut turn, mut border) = arcs.get_mut(parts[0])?;
        node.border = UiRect::top(unit(0.25 + 1.3 * strength));
        turn.rotation = clockwise;
        *border = BorderColor::all(if settings.sound_ring {
            color
        } else {
            Color::NONE
        });

        let (text, mut text_color, mut shadow, mut backing, mut offset) =
            labels.get_mut(parts[1])?;
        // A stone is far louder than anything else at the same distance.
        let head_start = if matches!(subject, Subject::Stone(_) | Subject::Plea) {
            0.13
        } else {
            0.0
        };
        let loudness = match strength - head_start {
            ..0.4 => "faint",
            ..0.62 => "clear",
            ..0.72 => "loud",
            _ => "very near",
        };
        let height = match direction.y {
            ..-0.4 => ", below",
            0.4.. => ", above",
            _ => "",
        };
        let caption = match settings.captions {
            true => format!("{words}\n{loudness}{height}"),
            false => String::new(),
        };
        rewrite(text, &caption);
        text_color.0 = color;
        shadow.color.set_alpha(color.alpha());
        backing.0 = Color::BLACK.with_alpha(PLAQUE_ALPHA * color.alpha());
        let at = clear_of(&taken, clockwise * Vec2::NEG_Y * radius, LABEL_SIZE * scale);
        taken.push(at);
        offset.translation = Val2::new(unit(at.x), unit(at.y));
    }
    Ok(())
}

/// Labels of sounds from one direction are stacked, away from the crosshair.
fn clear_of(taken: &[Vec2], mut at: Vec2, size: Vec2) -> Vec2 {
    let step = size.y.copysign(at.y);
    while taken
        .iter()
        .any(|other| (at - *other).abs().cmplt(size).all())
    {
        at.y += step;
    }
    at
}
