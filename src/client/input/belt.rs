//! Which tool is in hand: by its number, by the wheel, or by stepping to the next.

use bevy::prelude::*;
use bevy_enhanced_input::prelude::*;

use super::{Control, Push, Underground};
use crate::{
    client::{Options, Settings, inspection::CAMERA_KEYS},
    protocol::{Kit, Tool},
    sim::LocalPlayer,
};

const KEYS: [KeyCode; 6] = [
    KeyCode::Digit1,
    KeyCode::Digit2,
    KeyCode::Digit3,
    KeyCode::Digit4,
    KeyCode::Digit5,
    KeyCode::Digit6,
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chosen>()
        .add_observer(bind)
        .add_observer(press)
        .add_observer(scroll);
}

#[derive(Resource, Default, Deref)]
pub(super) struct Chosen(Tool);

impl Chosen {
    fn step(&mut self, kit: &Kit, forward: bool) {
        let tools: Vec<_> = kit.tools().collect();
        if let Some(at) = tools.iter().position(|&tool| tool == self.0) {
            self.0 = tools[(at + if forward { 1 } else { tools.len() - 1 }) % tools.len()];
        }
    }
}

/// On an action, the place on the belt that it picks.
#[derive(Component)]
struct Slot(usize);

#[derive(InputAction)]
#[action_output(Vec2)]
struct Scroll;

fn bind(add: On<Add, Underground>, mut chosen: ResMut<Chosen>, mut commands: Commands) {
    *chosen = default();
    let of = || ActionOf::<Underground>::new(add.entity);
    for (place, key) in KEYS.into_iter().enumerate() {
        commands.spawn((of(), Slot(place), Action::<Push>::new(), bindings![key]));
    }
    commands.spawn((
        of(),
        Action::<Scroll>::new(),
        bindings![Binding::mouse_wheel()],
    ));
}

fn press(
    push: On<Start<Push>>,
    options: Res<Options>,
    settings: Res<Settings>,
    kit: Single<&Kit, With<LocalPlayer>>,
    actions: Query<AnyOf<(&Slot, &Control)>>,
    mut chosen: ResMut<Chosen>,
) -> Result {
    let is_free = |key: KeyCode| {
        !(settings.keys.uses(key.into()) || options.debug && CAMERA_KEYS.contains(&key))
    };
    match actions.get(push.action)? {
        (Some(slot), _) if is_free(KEYS[slot.0]) => {
            chosen.0 = kit.tools().nth(slot.0).unwrap_or(chosen.0)
        }
        (_, Some(Control::NextTool)) => chosen.step(&kit, true),
        _ => {}
    }
    Ok(())
}

fn scroll(
    scroll: On<Start<Scroll>>,
    kit: Single<&Kit, With<LocalPlayer>>,
    mut chosen: ResMut<Chosen>,
) {
    if scroll.value.y != 0.0 {
        chosen.step(&kit, scroll.value.y < 0.0);
    }
}
