//! Takes pictures of a real descent through the real renderer, with no window.

mod campsite;
mod encounters;
mod finale;
mod poses;
mod shores;
mod tour;
pub(super) mod vantage;

use std::{
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        render_resource::{PollType, TextureFormat},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
};

use image::RgbImage;
use serde::Serialize;
use underhush_cave::generate::Recipe;

use super::{
    Options, Quality,
    debrief::{DebriefPanel, Drawing},
    menu::{self, Menu},
    renderer::{self, Pipelines},
    scene::{Art, Culling, Laying, Meshing, Modelling, Presenter, Sprouting},
    theme,
};
use crate::{
    protocol::{Campaign, Debrief, Descent, Difficulty},
    sim::{self, Descend},
};

const SIZE: UVec2 = uvec2(1280, 720);
const TIMED_FRAMES: u32 = 2;
/// Far more frames than it takes for every pipeline to be asked for and compiled.
const MOST_FRAMES: u32 = 60;

/// The views that can be taken, in the order that a descent comes to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum View {
    Lift,
    Hall,
    Tunnel,
    Dig,
    Stone,
    Crew,
    Gate,
    Ruin,
    Stairs,
    Shrine,
    Vault,
    Roost,
    Husk,
    Listener,
    Hunt,
    Larder,
    Debrief,
    Ore,
    Limestone,
    Clay,
    Flooded,
    Water,
    Dive,
    Crystal,
    Basalt,
    Flood,
    Nest,
    Collapse,
    Camp,
    Vista,
    Stall,
    Journal,
    Ending,
}

/// Where a view is taken.
#[derive(Clone, Copy, PartialEq)]
enum Setting {
    /// The cave that was asked for.
    Asked,
    Depth(u8),
    Nest,
    Night,
    Dawn,
}

impl View {
    fn setting(self) -> Setting {
        match self {
            Self::Limestone | Self::Flood => Setting::Depth(1),
            Self::Clay => Setting::Depth(2),
            Self::Flooded | Self::Water | Self::Dive => Setting::Depth(3),
            Self::Crystal => Setting::Depth(4),
            Self::Basalt => Setting::Depth(5),
            Self::Nest | Self::Collapse => Setting::Nest,
            Self::Camp | Self::Vista | Self::Stall | Self::Journal => Setting::Night,
            Self::Ending => Setting::Dawn,
            _ => Setting::Asked,
        }
    }
}

pub(crate) struct Photo {
    pub picture: RgbImage,
    /// How long one frame of this view takes to draw.
    pub frame: Duration,
    /// In a ruin, what is drawn with and without culling by doors.
    pub drawn: Option<[Drawn; 2]>,
}

#[derive(Clone, Copy, Serialize)]
pub(crate) struct Drawn {
    meshes: usize,
    lights: usize,
}

pub(crate) struct Studio {
    app: App,
    film: Handle<Image>,
    recipe: Recipe,
    /// Where it is.
    setting: Option<Setting>,
    /// The debrief, while it is up.
    page: Option<Entity>,
}

impl Studio {
    pub fn open(mut options: Options, recipe: Recipe) -> Result<Self> {
        options.quality.get_or_insert(Quality::High);
        let mut app = renderer::off_screen(options)?;
        app.add_plugins((super::picture, menu::exhibits))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
        app.finish();
        app.cleanup();
        app.update();

        let world = app.world_mut();
        let film = world.add_asset(Image::new_target_texture(
            SIZE.x,
            SIZE.y,
            TextureFormat::Rgba8UnormSrgb,
            None,
        ));
        let presenter = world
            .query_filtered::<Entity, With<Presenter>>()
            .single(world)?;
        world
            .entity_mut(presenter)
            .insert(RenderTarget::from(film.clone()));

        let mut studio = Self {
            app,
            film,
            recipe,
            setting: None,
            page: None,
        };
        studio.set_drawing(false);
        studio.wait_until(World::contains_resource::<Art>);
        Ok(studio)
    }

    /// Goes to the place in which `view` is taken, unless it is there already.
    pub fn go_to(&mut self, view: View) -> Result<()> {
        if let Some(page) = self.page.take() {
            self.app.world_mut().despawn(page);
        }
        self.app.world_mut().commands().set_state(Menu::Closed);
        let setting = view.setting();
        if self.setting.replace(setting) == Some(setting) {
            return Ok(());
        }
        let seed = self.recipe.seed.clone();
        let recipe = match setting {
            Setting::Asked => self.recipe.clone(),
            Setting::Depth(depth) => Recipe::new(seed, depth),
            Setting::Nest => Recipe::nest(seed),
            Setting::Night | Setting::Dawn => {
                self.encamp(setting == Setting::Dawn);
                return Ok(());
            }
        };
        self.app.insert_resource(Campaign::default());
        self.app.world_mut().trigger(Descend::alone(Descent {
            recipe,
            difficulty: Difficulty::Normal,
        }));
        self.app.world_mut().flush();
        sim::await_cave(&mut self.app);
        self.land()
    }

    /// Covers the cave with the debrief of a descent in it.
    pub fn pin_up(&mut self, debrief: Debrief) {
        let page = Node {
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            ..theme::whole_screen()
        };
        let world = self.app.world_mut();
        let page = world.spawn((
            page,
            theme::Layer::Menu.z(),
            BackgroundColor(Color::BLACK.with_alpha(0.9)),
            children![DebriefPanel(debrief)],
        ));
        self.page = Some(page.id());
        world.flush();
        self.wait_until(is_without::<Drawing>);
    }

    pub fn shoot(&mut self, view: View) -> Result<Photo> {
        self.pose(view)?;
        self.app
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
        self.app.update();
        self.wait_until(|world| {
            !world.resource::<Meshing>().is_busy()
                && is_without::<Laying>(world)
                && is_without::<Sprouting>(world)
                && is_without::<Modelling>(world)
        });

        self.set_drawing(true);
        self.app.world_mut().resource_mut::<Pipelines>().idle_frames = 0;
        self.draw_until(|world| (world.resource::<Pipelines>().idle_frames >= 4).then_some(()))?;
        let start = Instant::now();
        for _ in 0..TIMED_FRAMES {
            self.draw()?;
        }
        let frame = start.elapsed() / TIMED_FRAMES;

        let (sender, receiver) = mpsc::channel();
        self.app
            .world_mut()
            .spawn(Screenshot::image(self.film.clone()))
            .observe(
                move |shot: On<ScreenshotCaptured>| -> bevy::prelude::Result {
                    Ok(sender.send(shot.image.clone())?)
                },
            );
        let image = self.draw_until(|_| receiver.try_recv().ok())?;
        let is_indoors = matches!(view, View::Ruin | View::Stairs | View::Shrine | View::Vault);
        let drawn = is_indoors.then(|| self.compare_culling()).transpose()?;
        self.set_drawing(false);
        Ok(Photo {
            picture: image.try_into_dynamic()?.into_rgb8(),
            frame,
            drawn,
        })
    }

    fn compare_culling(&mut self) -> Result<[Drawn; 2]> {
        let count = |world: &mut World| Drawn {
            meshes: count_drawn::<Mesh3d>(world),
            lights: count_drawn::<PointLight>(world),
        };
        let culled = count(self.app.world_mut());
        self.app.insert_resource(Culling(false));
        self.draw()?;
        self.app.insert_resource(Culling(true));
        Ok([culled, count(self.app.world_mut())])
    }

    fn set_drawing(&mut self, drawing: bool) {
        let world = self.app.world_mut();
        for mut camera in world.query::<&mut Camera>().iter_mut(world) {
            camera.is_active = drawing;
        }
    }

    fn wait_until(&mut self, done: impl Fn(&World) -> bool) {
        while !done(self.app.world()) {
            thread::sleep(Duration::from_millis(5));
            self.app.update();
        }
    }

    fn draw_until<T>(&mut self, done: impl Fn(&World) -> Option<T>) -> Result<T> {
        for _ in 0..MOST_FRAMES {
            self.draw()?;
            if let Some(result) = done(self.app.world()) {
                return Ok(result);
            }
        }
        bail!("the renderer did not settle in {MOST_FRAMES} frames")
    }

    fn draw(&mut self) -> Result<()> {
        self.app.update();
        let world = self.app.world();
        world
            .resource::<RenderDevice>()
            .poll(PollType::wait_indefinitely())
            .context("the graphics device was lost")?;
        if let Some(error) = &world.resource::<Pipelines>().error {
            bail!("a shader does not compile: {error}");
        }
        if self.app.should_exit().is_some() {
            bail!("the renderer stopped on the error that is logged above");
        }
        Ok(())
    }
}

fn is_without<C: Component>(world: &World) -> bool {
    let any = |mut holders: QueryState<&C>| holders.iter(world).next().is_some();
    !world.try_query().is_some_and(any)
}

fn count_drawn<C: Component>(world: &mut World) -> usize {
    let mut things = world.query_filtered::<&ViewVisibility, With<C>>();
    things.iter(world).filter(|seen| seen.get()).count()
}
