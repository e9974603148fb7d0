//! Takes pictures of a real descent through the real renderer, with no window.

mod campsite;
mod direction;
mod encounters;
mod finale;
mod larder;
mod pages;
mod poses;
mod proof;
mod shores;
mod tour;
pub(super) mod vantage;
mod views;

use std::{
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
    time::TimeUpdateStrategy,
};

use image::RgbImage;
use serde::Serialize;
use underhush_cave::generate::Recipe;

use self::views::Setting;
pub(crate) use self::views::View;
use super::{
    Options, Profile, Quality,
    audio::Volumes,
    debrief::Drawing,
    menu,
    renderer::{self, Pipelines},
    scene::{Art, Culling, Laying, Meshing, Modelling, Sprouting},
    screen::Screen,
};
use crate::{
    protocol::{Campaign, Descent, Difficulty},
    save::Saves,
    sim::{self, Descend, Teach},
};

const TIMED_FRAMES: u32 = 2;
/// Far more frames than it takes for every pipeline to be asked for and compiled.
const MOST_FRAMES: u32 = 60;

pub(crate) struct Photo {
    pub picture: RgbImage,
    /// How long one frame of this view takes to draw.
    pub frame: Duration,
    /// In a ruin, what is drawn with and without culling by doors.
    pub drawn: Option<[Drawn; 2]>,
    /// Text that is cut off, or overlaps other text.
    pub misprints: Vec<String>,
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
    size: UVec2,
    /// Whether the player keeps low, and so dives in water.
    is_crouched: bool,
}

impl Studio {
    pub fn open(mut options: Options, recipe: Recipe, size: UVec2) -> Result<Self> {
        options.quality.get_or_insert(Quality::High);
        let saves = Saves::within(&options.data_dir);
        let mut app = renderer::off_screen(options)?;
        app.add_plugins((super::picture, menu::pages))
            .init_state::<Screen>()
            .init_resource::<Profile>()
            .init_resource::<Volumes>()
            .insert_resource(saves)
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
        let film = renderer::load_film(&mut app, size)?;
        let mut studio = Self {
            app,
            film,
            recipe,
            setting: None,
            size,
            is_crouched: false,
        };
        studio.set_drawing(false);
        studio.wait_until(World::contains_resource::<Art>);
        Ok(studio)
    }

    /// Goes to the place in which `view` is taken, unless it is there already.
    pub fn go_to(&mut self, view: View) -> Result<()> {
        self.clear_the_screen();
        let setting = view.setting();
        if self.setting.replace(setting) == Some(setting) {
            return Ok(());
        }
        let seed = self.recipe.seed.clone();
        let recipe = match setting {
            Setting::Asked => self.recipe.clone(),
            Setting::Depth(depth) => Recipe::new(seed, depth),
            Setting::Nest => Recipe::nest(seed),
            Setting::Tutorial => return self.set_out(Teach),
            Setting::Night | Setting::Dawn => {
                self.encamp(setting == Setting::Dawn);
                return Ok(());
            }
        };
        self.set_out(Descend::alone(Descent {
            recipe,
            difficulty: Difficulty::Normal,
        }))
    }

    fn set_out<'a>(&mut self, whither: impl Event<Trigger<'a>: Default>) -> Result<()> {
        self.app.insert_resource(Campaign::default());
        self.app.world_mut().trigger(whither);
        self.app.world_mut().flush();
        sim::await_cave(&mut self.app);
        self.land()
    }

    pub fn shoot(&mut self, view: View) -> Result<Photo> {
        self.pose(view)?;
        if view.leaves_a_mess() {
            self.setting = None;
        }
        self.app
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(0));
        self.app.update();
        self.wait_until(|world| {
            !world.resource::<Meshing>().is_busy()
                && is_without::<Laying>(world)
                && is_without::<Sprouting>(world)
                && is_without::<Modelling>(world)
                && is_without::<Drawing>(world)
        });

        self.set_drawing(true);
        self.app.world_mut().resource_mut::<Pipelines>().idle_frames = 0;
        self.draw_until(|world| (world.resource::<Pipelines>().idle_frames >= 4).then_some(()))?;
        let start = Instant::now();
        for _ in 0..TIMED_FRAMES {
            renderer::draw(&mut self.app)?;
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
            misprints: proof::misprints(self.app.world_mut(), self.size),
        })
    }

    fn compare_culling(&mut self) -> Result<[Drawn; 2]> {
        let count = |world: &mut World| Drawn {
            meshes: count_drawn::<Mesh3d>(world),
            lights: count_drawn::<PointLight>(world),
        };
        let culled = count(self.app.world_mut());
        self.app.insert_resource(Culling(false));
        renderer::draw(&mut self.app)?;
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
            renderer::draw(&mut self.app)?;
            if let Some(result) = done(self.app.world()) {
                return Ok(result);
            }
        }
        bail!("the renderer did not settle in {MOST_FRAMES} frames")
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
