//! Keys, mouse and gamepad become the intents and acts that the host is sent.

mod belt;
mod controls;
mod keymap;
mod latch;
mod names;
pub(super) mod prompts;
mod talk;
mod taps;

use bevy::prelude::*;
use bevy_enhanced_input::prelude::*;
use underhush_cave::walk::Steer;

pub(super) use self::{
    controls::Control,
    keymap::Keymap,
    latch::Held,
    names::{Key, Pad},
    prompts::{Device, Prompts},
};
use super::{
    Aim, hud::MapView, inspection::Flying, menu::Menu, scene::Shoulder, screen::Screen,
    settings::Settings,
};
use crate::{
    protocol::{Intent, Lobby},
    sim::{Hands, LocalPlayer, Surface, Target},
};

const RADIANS_PER_COUNT: f32 = 0.0022;
const STICK_RADIANS_PER_SECOND: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        EnhancedInputPlugin,
        belt::plugin,
        keymap::plugin,
        latch::plugin,
        talk::plugin,
        taps::plugin,
    ))
    .add_input_context::<Underground>()
    .sync_context_to_state::<Underground, Menu>()
    .add_systems(OnEnter(Screen::Playing), bind)
    .add_observer(look)
    .add_observer(act.run_if(not(resource_exists::<Flying>)))
    .add_systems(Update, send_intent);
}

/// The input context of a descent.
#[derive(Component)]
struct Underground;

/// By stick. Keys are a [`Control`] each.
#[derive(InputAction)]
#[action_output(Vec2)]
struct Walk;

#[derive(InputAction)]
#[action_output(Vec2)]
struct Look;

/// Any button. The [`Control`] beside it says which.
#[derive(InputAction)]
#[action_output(bool)]
struct Push;

fn bind(mut commands: Commands) {
    let buttons = Control::all()
        .filter(|&control| control != Control::Talk)
        .map(|control| {
            (
                control,
                Action::<Push>::new(),
                // The click that closes a menu must not swing the pick.
                ActionSettings {
                    require_reset: !Control::WALK.contains(&control),
                    ..default()
                },
            )
        });
    let walk = (
        Action::<Walk>::new(),
        DeadZone::default(),
        Bindings::spawn(Axial::left_stick()),
    );
    let look = (
        Action::<Look>::new(),
        Bindings::spawn((
            Spawn((Binding::mouse_motion(), Scale::splat(-RADIANS_PER_COUNT))),
            Axial::right_stick().with((
                DeadZone::default(),
                Scale::splat(STICK_RADIANS_PER_SECOND),
                DeltaScale::default(),
                Negate::x(),
            )),
        )),
    );
    commands.spawn((
        Underground,
        ActiveInStates::<Underground, _>::single(Menu::Closed),
        Actions::<Underground>::spawn((Spawn(walk), Spawn(look), SpawnIter(buttons))),
        DespawnOnExit(Screen::Playing),
    ));
}

fn look(look: On<Fire<Look>>, settings: Res<Settings>, mut aim: ResMut<Aim>) {
    let sense = vec2(1.0, if settings.invert_y { -1.0 } else { 1.0 });
    **aim = aim.turned(look.value * sense * f32::from(settings.sensitivity) / 100.0);
}

fn act(
    push: On<Start<Push>>,
    controls: Query<&Control>,
    camp: Option<Res<Surface>>,
    lobby: Query<(), With<Lobby>>,
    mut map: ResMut<MapView>,
    mut shoulder: ResMut<Shoulder>,
    mut commands: Commands,
) {
    let Ok(control) = controls.get(push.action) else {
        return;
    };
    if let Some(act) = control.act() {
        commands.write_message(act);
    }
    match control {
        Control::Use if camp.is_some() => commands.run_system_cached(open_page),
        Control::Map if camp.is_none() => *map = map.next(),
        Control::View => shoulder.is_wanted ^= true,
        Control::Journal => commands.set_state(Menu::Journal),
        Control::Chat if !lobby.is_empty() => commands.set_state(Menu::Chat),
        _ => {}
    }
}

/// What is used at the camp is a page of this machine's own.
fn open_page(
    hands: Hands,
    eye: Single<&Transform, With<LocalPlayer>>,
    lobby: Query<(), With<Lobby>>,
    mut menu: ResMut<NextState<Menu>>,
) {
    match hands.target(&eye) {
        Some(Target::Stall) => menu.set(Menu::Stall),
        Some(Target::LiftHead) if lobby.is_empty() => menu.set(Menu::Shaft),
        Some(Target::LiftHead) => menu.set(Menu::Lobby),
        _ => {}
    }
}

fn send_intent(
    time: Res<Time>,
    aim: Res<Aim>,
    chosen: Res<belt::Chosen>,
    held: Held,
    flying: Option<Res<Flying>>,
    mut intents: MessageWriter<Intent>,
) {
    // Nothing reads them while time stands still.
    if time.delta().is_zero() {
        return;
    }
    let still = Intent {
        gaze: **aim,
        tool: **chosen,
        ..default()
    };
    if flying.is_some() {
        intents.write(still);
        return;
    }
    let walk = held.walk();
    intents.write(Intent {
        steer: Steer {
            direction: (Quat::from_rotation_y(aim.yaw) * vec3(walk.x, 0.0, -walk.y)).xz(),
            sprint: held.is(Control::Run),
            crouch: held.is(Control::Creep),
            jump: held.is(Control::Jump),
            pitch: aim.pitch,
        },
        dig: held.is(Control::Dig),
        aim: held.is(Control::Clay),
        ..still
    });
}
