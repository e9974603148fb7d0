//! Tells someone who is down, caught or an echo what is happening, and what they can do.

use bevy::prelude::*;

use super::{plaque, rewrite, sheet};
use crate::{
    client::{
        Aim,
        input::{Control, Prompts},
        screen::Screen,
        theme::{self, Theme, unit},
    },
    protocol::{Countdown, Dead, Gaze, Helpless, Motion, Player, Slack, StaleAir, Strain},
    sim::{LocalPlayer, Terrain, way_out},
};

/// In units.
const GAUGE_WIDTH: f32 = 44.0;
const PALLOR: Color = Color::srgba(0.25, 0.42, 0.55, 0.16);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(
            Update,
            (tell, gauge, face_the_way_out, pale).run_if(in_state(Screen::Playing)),
        );
}

#[derive(Component)]
struct Words;

#[derive(Component)]
struct Gauge;

#[derive(Component)]
struct Needle;

/// Over all that an echo sees.
#[derive(Component)]
struct Veil;

fn span(from: f32, to: f32) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: percent(100.0 * from / Strain::MOST),
        width: percent(100.0 * (to - from) / Strain::MOST),
        height: percent(100),
        ..default()
    }
}

fn spawn(theme: Res<Theme>, mut commands: Commands) {
    let track = Node {
        position_type: PositionType::Absolute,
        // Clear of the captions, which ring the crosshair.
        bottom: unit(20),
        width: unit(GAUGE_WIDTH),
        height: unit(2.2),
        ..default()
    };
    let gauge = (
        Gauge,
        track,
        Visibility::Hidden,
        BackgroundColor(Color::BLACK.with_alpha(0.8)),
        children![
            (Needle, span(0.0, 0.0), BackgroundColor(theme::BONE)),
            (
                span(*Strain::TELLING.start(), *Strain::TELLING.end()),
                Outline::new(unit(0.3), px(0), theme::EMBER)
            ),
        ],
    );
    let words = (
        Words,
        theme.body("", theme::BONE),
        plaque(Node {
            bottom: unit(9),
            ..default()
        }),
    );
    commands.spawn((
        sheet(),
        children![
            (Veil, theme::whole_screen(), Pickable::IGNORE),
            words,
            gauge
        ],
    ));
}

fn tell(
    prompts: Prompts,
    crew: Query<(), With<Player>>,
    player: Single<
        (
            Option<&Helpless>,
            Has<Dead>,
            Has<StaleAir>,
            Option<&Countdown>,
            Option<&Slack>,
        ),
        With<LocalPlayer>,
    >,
    text: Single<&mut Text, With<Words>>,
) {
    let (helpless, is_echo, is_stale, countdown, slack) = *player;
    let key = |control| prompts.key(control);
    let [call, knock] = [Control::Call, Control::Knock].map(key);
    let seconds = countdown.map_or(0, |left| **left);
    let air = countdown.map_or("There is air.".into(), |_| format!("Air for {seconds} s."));
    let words = match (helpless, slack) {
        (Some(Helpless::Down), _) if crew.count() == 1 => format!("You are down. {seconds} s"),
        (Some(Helpless::Down), _) => format!(
            "You are down, for {seconds} s more\n{call} Call, so that a friend can lift you"
        ),
        (Some(Helpless::Dragged), _) => "It has you".into(),
        (Some(Helpless::Bound), None) => format!(
            "Walled in, with your hands bound. {air}\n{call} Call, or shout, so that they can find you"
        ),
        (Some(Helpless::Bound), Some(&Slack(slack))) => {
            let knots = "● ".repeat(Slack::FREE.saturating_sub(slack).into())
                + &"○ ".repeat(slack.min(Slack::FREE).into());
            format!(
                "{knots} {air}\nHold {} to heave, and let go in the box. Then dig straight ahead",
                key(Control::Dig)
            )
        }
        (None, _) if is_echo && seconds > 0 => {
            format!("You are an echo. You can knock again in {seconds} s")
        }
        (None, _) if is_echo => {
            format!("You are an echo. {knock} Knock, to guide the crew or to lure it")
        }
        (None, _) if is_stale => "The air is going. Dig out".into(),
        (None, _) => String::new(),
    };
    rewrite(text.into_inner(), &words);
}

fn gauge(
    player: Single<(&Strain, Has<Slack>), With<LocalPlayer>>,
    mut gauge: Single<&mut Visibility, With<Gauge>>,
    mut needle: Single<&mut Node, With<Needle>>,
) {
    let (strain, can_struggle) = *player;
    gauge.set_if_neq(if can_struggle {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
    needle.set_if_neq(span(0.0, **strain));
}

/// From inside a larder every wall looks the same, and all but one are solid rock.
fn face_the_way_out(
    terrain: Res<Terrain>,
    player: Single<(&Motion, &Slack), (With<LocalPlayer>, Changed<Slack>)>,
    mut aim: ResMut<Aim>,
) {
    let (body, slack) = *player;
    if let Some(exit) = way_out(&terrain.field, body.feet).filter(|_| slack.0 > 0) {
        **aim = Gaze::along(exit - body.eye());
    }
}

fn pale(
    is_echo: Single<Has<Dead>, With<LocalPlayer>>,
    mut veil: Single<&mut BackgroundColor, With<Veil>>,
) {
    veil.set_if_neq(BackgroundColor(if *is_echo { PALLOR } else { Color::NONE }));
}
