//! The rules alone in an app, for bots and tests to step by hand.

use std::{thread, time::Duration};

use bevy::{
    ecs::schedule::SingleThreadedExecutor, prelude::*, state::app::StatesPlugin,
    time::TimeUpdateStrategy, transform::systems::StaticTransformOptimizations,
};

use super::CaveState;

/// An app with the rules and `extra`, in which each update is exactly one tick.
pub fn headless<M>(extra: impl bevy::app::Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, super::plugin))
        // The rules have no hierarchy to propagate, but rapier reads this.
        .insert_resource(StaticTransformOptimizations::Disabled)
        .add_plugins(extra)
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app.finish();
    app.cleanup();
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.update();
    app
}

/// Updates a headless app until its cave is ready. No game time passes, however long that takes.
pub fn await_cave(app: &mut App) {
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
    app.update();
    while *app.world().resource::<State<CaveState>>() != CaveState::Ready {
        thread::sleep(Duration::from_millis(5));
        app.update();
    }
    app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
}
