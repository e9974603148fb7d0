//! Starts Bevy's renderer, says why if it cannot, and tells when its shaders are ready.

use std::{
    fs,
    panic::{self, AssertUnwindSafe},
};

use anyhow::{Context, Result, anyhow, bail};
use bevy::{
    app::PluginGroupBuilder,
    asset::io::AssetSourceBuilder,
    camera::RenderTarget,
    log::{BoxedLayer, DEFAULT_FILTER, Level, LogPlugin, tracing_subscriber::fmt},
    prelude::*,
    render::{
        MainWorld, RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{CachedPipelineState, PipelineCache, PollType, TextureFormat},
        renderer::RenderDevice,
    },
    shader::ShaderCacheError,
    window::ExitCondition,
    winit::WinitPlugin,
};
use tracing_appender::rolling::{RollingFileAppender, Rotation};

use super::{Options, scene::Presenter};
use crate::net::QUIET_ABOUT_PEERS;

/// The asset source for files in the player's data folder.
pub(super) const DATA: &str = "data";

/// How the pipelines that have been asked for so far are coming along.
#[derive(Resource, Default)]
pub(super) struct Pipelines {
    /// Frames since one was last waiting. New ones are asked for a frame or two after their cause.
    pub idle_frames: u32,
    pub count: usize,
    pub error: Option<String>,
}

pub(super) fn with_window(options: Options) -> Result<App> {
    start(
        options,
        DefaultPlugins.set(WindowPlugin {
            primary_window: Some(Window {
                title: "Underhush".into(),
                name: Some("underhush".into()),
                ..default()
            }),
            ..default()
        }),
    )
}

/// Each update of this app draws one whole frame.
pub(super) fn off_screen(options: Options) -> Result<App> {
    start(
        options,
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: None,
                exit_condition: ExitCondition::DontExit,
                ..default()
            })
            .set(RenderPlugin {
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .disable::<WinitPlugin>()
            .disable::<PipelinedRenderingPlugin>()
            .disable::<GilrsPlugin>(),
    )
}

/// Finishes an [`off_screen`] app, and returns the picture that takes the place of its window.
pub(super) fn load_film(app: &mut App, size: UVec2) -> Result<Handle<Image>> {
    app.finish();
    app.cleanup();
    app.update();
    let world = app.world_mut();
    let film = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
    let film = world.add_asset(film);
    let presenter = world
        .query_filtered::<Entity, With<Presenter>>()
        .single(world)?;
    world
        .entity_mut(presenter)
        .insert(RenderTarget::from(film.clone()));
    Ok(film)
}

/// Draws one frame of an [`off_screen`] app, and waits until the device has finished it.
pub(super) fn draw(app: &mut App) -> Result<()> {
    app.update();
    let world = app.world();
    world
        .resource::<RenderDevice>()
        .poll(PollType::wait_indefinitely())
        .context("the graphics device was lost")?;
    if let Some(error) = &world.resource::<Pipelines>().error {
        bail!("a shader does not compile: {error}");
    }
    if app.should_exit().is_some_and(|exit| exit.is_error()) {
        bail!("the renderer stopped on the error that is logged above");
    }
    Ok(())
}

/// It must come before the asset plugin.
pub(super) fn use_data_folder(app: &mut App, options: Options) {
    let data = AssetSourceBuilder::platform_default(&options.data_dir.to_string_lossy(), None);
    app.register_asset_source(DATA, data)
        .insert_resource(options);
}

fn start(options: Options, plugins: PluginGroupBuilder) -> Result<App> {
    let mut app = App::new();
    use_data_folder(&mut app, options);

    let plugins = plugins.set(LogPlugin {
        level: Level::WARN,
        // The drivers that wgpu tries and rejects are no concern of a player's.
        filter: format!("{DEFAULT_FILTER}wgpu_hal=off,{QUIET_ABOUT_PEERS}"),
        custom_layer: log_to_file,
        ..default()
    });
    panic_as_error(|| {
        app.add_plugins(plugins);
    })
    .map_err(|cause| explain(&cause))?;

    app.init_resource::<Pipelines>()
        .get_sub_app_mut(RenderApp)
        .ok_or_else(|| anyhow!("no renderer: every graphics backend is switched off"))?
        .add_systems(ExtractSchedule, report_pipelines);
    Ok(app)
}

/// Keeps a week of logs in the data folder, if that can be written to.
fn log_to_file(app: &mut App) -> Option<BoxedLayer> {
    let folder = app.world().resource::<Options>().logs();
    fs::create_dir_all(&folder).ok()?;
    let files = RollingFileAppender::builder()
        .rotation(Rotation::DAILY)
        .filename_suffix("log")
        .max_log_files(7);
    Some(Box::new(
        fmt::layer()
            .with_ansi(false)
            .with_writer(files.build(folder).ok()?),
    ))
}

/// Bevy reports a missing display or graphics driver only by panicking.
fn panic_as_error(build: impl FnOnce()) -> Result<(), String> {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(AssertUnwindSafe(build));
    panic::set_hook(usual);
    outcome.map_err(|payload| match payload.downcast::<String>() {
        Ok(text) => *text,
        Err(payload) => payload
            .downcast_ref::<&str>()
            .map_or_else(default, ToString::to_string),
    })
}

fn explain(cause: &str) -> anyhow::Error {
    if cause.contains("Unable to find a GPU") {
        anyhow!(
            "no renderer: found no Vulkan, Metal or DirectX 12 device; install a graphics driver"
        )
    } else if cause.contains("event loop") {
        anyhow!("cannot open a window: no display answered; check DISPLAY or WAYLAND_DISPLAY")
    } else {
        anyhow!("cannot start the renderer: {cause}")
    }
}

fn report_pipelines(cache: Res<PipelineCache>, mut main_world: ResMut<MainWorld>) {
    let mut pipelines = main_world.resource_mut::<Pipelines>();
    let waiting = cache.waiting_pipelines().next().is_some();
    pipelines.idle_frames = if waiting {
        0
    } else {
        pipelines.idle_frames + 1
    };
    pipelines.count = cache.pipelines().count();
    pipelines.error = cache
        .pipelines()
        .find_map(|pipeline| match &pipeline.state {
            CachedPipelineState::Err(
                error @ (ShaderCacheError::ProcessShaderError(_)
                | ShaderCacheError::CreateShaderModule(_)),
            ) => Some(error.to_string()),
            _ => None,
        });
}
