//! What the tutorial asks for next.

use bevy::prelude::*;
use underhush_mixer::{Bus, synth::Clip};

use super::{PLAQUE_ALPHA, rewrite, sheet};
use crate::{
    client::{
        audio::Emitter,
        input::{Control, Device, Prompts},
        menu::Menu,
        screen::Screen,
        theme::{self, Theme, unit},
    },
    sim::{Lesson, Tutorial},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        OnEnter(Screen::Playing),
        spawn.run_if(any_with_component::<Tutorial>),
    )
    .add_systems(Update, (show, mark_off).chain());
}

/// With the lesson that it shows.
#[derive(Component, Default)]
struct Slate(Lesson);

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    let slate = Node {
        position_type: PositionType::Absolute,
        top: unit(3),
        left: unit(2.6),
        width: unit(54),
        flex_direction: FlexDirection::Column,
        row_gap: unit(0.8),
        padding: UiRect::all(unit(2)),
        border_radius: BorderRadius::all(unit(1)),
        ..default()
    };
    let bar = Node {
        height: unit(0.45),
        ..default()
    };
    commands.spawn((
        sheet(),
        children![(
            Slate::default(),
            slate,
            BackgroundColor(Color::BLACK.with_alpha(PLAQUE_ALPHA)),
            children![
                theme.body("", theme::EMBER),
                theme.aside("", theme::BONE),
                (bar, BackgroundColor(theme::EMBER)),
                theme.small("", theme::ASH),
            ],
        )],
    ));
}

fn words(tutorial: &Tutorial, prompts: &Prompts) -> (String, String) {
    let key = |control| prompts.key(control);
    let look = match *prompts.device {
        Device::Keyboard => "the mouse",
        Device::Gamepad => "the right stick",
    };
    let (task, why) = match tutorial.lesson {
        Lesson::Lamp => (
            format!("{} Light your lamp", key(Control::Lamp)),
            format!("Look about with {look} while the cage goes down."),
        ),
        Lesson::Walk => (
            format!("[{}] Walk out of the cage", prompts.walk()),
            "Every step makes a sound. The bars at the bottom left show how far it carries.".into(),
        ),
        Lesson::Call => (
            format!("{} Call, and listen", key(Control::Call)),
            "A singing stone is sealed somewhere in the rock. Nothing marks it, but it answers.".into(),
        ),
        Lesson::Listen => (
            "Walk toward the answer".into(),
            format!(
                "It comes round corners, so stop and ask again. A knock {} is quieter than a call {}.",
                key(Control::Knock),
                key(Control::Call),
            ),
        ),
        Lesson::Dig => (
            format!("Hold {} to dig", key(Control::Dig)),
            format!(
                "Knock {}, and face the wall that sings. The song brightens as the rock thins. Then take the stone {}.",
                key(Control::Knock),
                key(Control::Use),
            ),
        ),
        Lesson::Creep => (
            format!("{} and creep away", prompts.engage(Control::Creep)),
            match tutorial.was_heard {
                true => "It heard that. Start again, and keep low.",
                false => "Something has heard you digging. A step carries 8 m, and a creeping one only 2.",
            }
            .into(),
        ),
        Lesson::Freeze => (
            "Stand dead still".into(),
            "It is blind, but the echo of its click gives away anything that moves.".into(),
        ),
        Lesson::Carry => (
            "Carry the stone to the cage".into(),
            format!(
                "It has gone. The cage's bell answers a call {}, and the echo map {} shows all that your sounds have reached.",
                key(Control::Call),
                key(Control::Map),
            ),
        ),
        Lesson::Leave | Lesson::Done => (
            format!("{} Pull the lever", key(Control::Use)),
            "It is inside the cage, and it starts the winch.".into(),
        ),
    };
    (task, why)
}

fn show(
    prompts: Prompts,
    tutorial: Single<&Tutorial>,
    parts: Single<&Children, With<Slate>>,
    mut texts: Query<&mut Text>,
    mut nodes: Query<&mut Node>,
) -> Result {
    let (task, why) = words(&tutorial, &prompts);
    let count = format!(
        "{} of {}     [{}] to leave",
        tutorial.lesson.min(Lesson::Leave) as u8 + 1,
        Lesson::Done as u8,
        prompts.menu(),
    );
    for (part, words) in [(0, task), (1, why), (3, count)] {
        rewrite(texts.get_mut(parts[part])?, &words);
    }
    (nodes.get_mut(parts[2])?)
        .map_unchanged(|bar| &mut bar.width)
        .set_if_neq(percent(100.0 * tutorial.progress));
    Ok(())
}

fn mark_off(tutorial: Single<&Tutorial>, mut slate: Single<&mut Slate>, mut commands: Commands) {
    if std::mem::replace(&mut slate.0, tutorial.lesson) == tutorial.lesson {
        return;
    }
    commands.spawn(Emitter::new(Clip::MenuChoose, -16.0).on(Bus::Interface));
    if tutorial.lesson == Lesson::Done {
        commands.set_state(Menu::Taught);
    }
}
