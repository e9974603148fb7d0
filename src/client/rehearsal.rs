//! Plays the whole game off screen, to time its frames and to count what each descent leaves behind.

use std::time::Duration;

use anyhow::Result;
use bevy::prelude::*;
use bevy_kira_audio::AudioSource;
use serde::Serialize;

use super::{
    Opening, Options, game, renderer,
    scene::materials_held,
    screen::Screen,
    timing::{FrameReport, Timings},
};
use crate::{
    protocol::{Descent, Outcome},
    sim::{Descend, IsUnderway, MoveOn},
};

#[derive(Serialize)]
pub(crate) struct Rehearsal {
    #[serde(flatten)]
    frames: FrameReport,
    /// As play begins in each.
    descents: Vec<Census>,
}

#[derive(Serialize)]
struct Census {
    entities: u32,
    /// Meshes, images, materials and sounds.
    assets: usize,
    resident_mb: Option<usize>,
}

/// Plays `descent` that many `times`, each for `duration` at most, with a debrief and the camp between.
pub(crate) fn rehearse(
    options: Options,
    descent: Descent,
    size: UVec2,
    duration: Duration,
    times: u32,
    extra: impl Plugin,
) -> Result<Rehearsal> {
    let mut app = renderer::off_screen(options)?;
    app.insert_resource(Opening::Descent(descent.clone()))
        .add_plugins((game, extra));
    renderer::load_film(&mut app, size)?;
    let clock = |world: &World| world.resource::<Time<Fixed>>().elapsed();
    let mut descents = Vec::new();
    for time in 0..times {
        if time > 0 {
            app.world_mut().run_system_cached::<(), _, _>(retreat)?;
            draw_until(&mut app, shows(Screen::Ending))?;
            app.world_mut().trigger(MoveOn);
            load(&mut app)?;
            app.world_mut().trigger(Descend::alone(descent.clone()));
        }
        load(&mut app)?;
        descents.push(Census::of(app.world()));
        let end = clock(app.world()) + duration;
        draw_until(&mut app, |world| {
            clock(world) >= end || shows(Screen::Ending)(world)
        })?;
    }
    Ok(Rehearsal {
        frames: app.world().resource::<Timings>().report(),
        descents,
    })
}

fn retreat(underway: Query<Entity, IsUnderway>, mut commands: Commands) {
    for descent in &underway {
        commands.entity(descent).insert(Outcome::Retreated);
    }
}

fn load(app: &mut App) -> Result<()> {
    draw_until(app, shows(Screen::Loading))?;
    draw_until(app, shows(Screen::Playing))
}

fn shows(screen: Screen) -> impl Fn(&World) -> bool {
    move |world| *world.resource::<State<Screen>>() == screen
}

fn draw_until(app: &mut App, is_done: impl Fn(&World) -> bool) -> Result<()> {
    while !is_done(app.world()) && app.should_exit().is_none() {
        renderer::draw(app)?;
    }
    Ok(())
}

impl Census {
    fn of(world: &World) -> Self {
        Self {
            entities: world.entities().count_spawned(),
            assets: world.resource::<Assets<Mesh>>().len()
                + world.resource::<Assets<Image>>().len()
                + world.resource::<Assets<AudioSource>>().len()
                + materials_held(world),
            resident_mb: memory_stats::memory_stats().map(|used| used.physical_mem / 1_000_000),
        }
    }
}
