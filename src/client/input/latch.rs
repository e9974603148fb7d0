//! Creeping and running, for players who would sooner press once than hold.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_enhanced_input::prelude::*;

use super::{Control, Push, Underground, Walk};
use crate::client::Settings;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Latched>()
        .add_observer(|_: On<Add, Underground>, mut latched: ResMut<Latched>| latched.0 = None)
        .add_observer(flip)
        .add_systems(Update, (|held: Held| held.walk()).pipe(stop_running));
}

/// Only one at a time, since nobody creeps and runs.
#[derive(Resource, Default)]
struct Latched(Option<Control>);

/// The controls that are in effect just now.
#[derive(SystemParam)]
pub(in crate::client) struct Held<'w, 's> {
    settings: Res<'w, Settings>,
    latched: Res<'w, Latched>,
    buttons: Query<'w, 's, (&'static Control, &'static Action<Push>)>,
    stick: Single<'w, 's, &'static Action<Walk>>,
}

impl Held<'_, '_> {
    pub fn is(&self, wanted: Control) -> bool {
        if self.settings.toggles(wanted) {
            return self.latched.0 == Some(wanted);
        }
        let mut buttons = self.buttons.iter();
        buttons.any(|(control, push)| *control == wanted && **push)
    }

    /// To the right, and ahead.
    pub fn walk(&self) -> Vec2 {
        let [ahead, left, back, right] = Control::WALK.map(|way| f32::from(self.is(way)));
        (***self.stick + vec2(right - left, ahead - back)).clamp_length_max(1.0)
    }
}

fn flip(
    push: On<Start<Push>>,
    settings: Res<Settings>,
    controls: Query<&Control>,
    mut latched: ResMut<Latched>,
) {
    match controls.get(push.action) {
        Ok(&control) if settings.toggles(control) => {
            latched.0 = (latched.0 != Some(control)).then_some(control);
        }
        Ok(Control::Creep | Control::Run) => latched.0 = None,
        _ => {}
    }
}

/// A run that is set off again by accident is a loud mistake.
fn stop_running(In(walk): In<Vec2>, mut latched: ResMut<Latched>, mut before: Local<Vec2>) {
    if std::mem::replace(&mut *before, walk) != walk && walk == Vec2::ZERO {
        latched.0.take_if(|control| *control == Control::Run);
    }
}
