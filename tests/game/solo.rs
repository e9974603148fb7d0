//! A descent with one player and no window, played by hand.

use bevy::prelude::*;
use underhush::{
    protocol::{
        Act, Audible, Campaign, Carrying, Descent, Difficulty, Gaze, Intent, Lift, LiftPhase,
        Motion, Noise, Outcome, Player, Sound, TICK_HZ, Tool,
    },
    sim::{self, Cave, Descend, OwnSeat, Reshape, Terrain},
};
use underhush_cave::{
    Edit, Field,
    generate::{Layout, Recipe},
    walk::Body,
};

/// A cave that is quick to make.
pub fn small(seed: &str, difficulty: Difficulty) -> Descent {
    let recipe = Recipe {
        size: uvec3(224, 80, 224),
        ..Recipe::new(seed, 1)
    };
    Descent { recipe, difficulty }
}

pub struct Solo {
    pub app: App,
    /// The controls that the player holds.
    pub intent: Intent,
}

impl Solo {
    /// The player stands in the cage, which has just landed.
    pub fn new(descent: Descent) -> Self {
        Self::with(descent, ())
    }

    pub fn with<M>(descent: Descent, plugins: impl bevy::app::Plugins<M>) -> Self {
        let mut solo = Self::idle(plugins);
        solo.descend(descent);
        solo
    }

    /// Nowhere yet.
    pub fn idle<M>(plugins: impl bevy::app::Plugins<M>) -> Self {
        let mut app = sim::headless(plugins);
        app.init_resource::<OwnSeat>();
        Self {
            app,
            intent: default(),
        }
    }

    pub fn descend(&mut self, descent: Descent) {
        self.go(Descend::alone(descent));
        self.land();
    }

    /// Triggers a move to another place, and waits until that is ready.
    pub fn go<'a>(&mut self, whither: impl Event<Trigger<'a>: Default>) {
        self.app.world_mut().trigger(whither);
        self.app.world_mut().flush();
        sim::await_cave(&mut self.app);
    }

    pub fn land(&mut self) {
        self.play(0.05);
        self.change(|lift: &mut Lift| lift.left = 0.0);
        self.play(0.2);
    }

    /// Skips the winch.
    pub fn ride_up(&mut self) -> Outcome {
        self.place::<Player>(self.layout().lift + Vec3::Y * 0.1);
        self.play(0.3);
        self.change(|lift: &mut Lift| (lift.phase, lift.left) = (LiftPhase::Boarding, 0.0));
        self.until("they are home", 20, |solo| solo.count::<Outcome>() == 1);
        self.all::<Outcome>()[0]
    }

    pub fn campaign(&self) -> &Campaign {
        self.app.world().resource()
    }

    /// Lets time pass, and returns every noise that was made.
    pub fn play(&mut self, seconds: f64) -> Vec<Noise> {
        let mut noises = Vec::new();
        for _ in 0..(seconds * TICK_HZ).ceil() as u32 {
            self.app.world_mut().write_message(self.intent);
            self.app.update();
            let mut audible = self.app.world_mut().resource_mut::<Messages<Audible>>();
            noises.extend(audible.drain().map(|audible| *audible));
        }
        noises
    }

    /// Presses a control, and then plays on.
    pub fn act(&mut self, act: Act, seconds: f64) -> Vec<Noise> {
        self.app.world_mut().write_message(act);
        self.play(seconds)
    }

    /// Plays until something is so, and returns the seconds that it took and the noises made.
    pub fn until(
        &mut self,
        what: &str,
        most_seconds: u32,
        mut done: impl FnMut(&mut Self) -> bool,
    ) -> (f32, Vec<Noise>) {
        let mut noises = Vec::new();
        for tenths in 0..most_seconds * 10 {
            if done(self) {
                return (tenths as f32 / 10.0, noises);
            }
            noises.extend(self.play(0.099));
        }
        panic!("it did not come to pass in {most_seconds} s that {what}");
    }

    /// Takes a tool in hand and presses its button once, and then plays on.
    pub fn wield(&mut self, tool: Tool, seconds: f64) -> Vec<Noise> {
        (self.intent.tool, self.intent.dig) = (tool, true);
        let mut noises = self.play(0.05);
        self.intent.dig = false;
        noises.extend(self.play(seconds));
        noises
    }

    /// Removes every entity with this component.
    pub fn clear<C: Component>(&mut self) {
        let world = self.app.world_mut();
        for entity in world
            .query_filtered::<Entity, With<C>>()
            .iter(world)
            .collect::<Vec<_>>()
        {
            world.despawn(entity);
        }
    }

    /// Floor about `metres` from `feet`, in plain sight of it.
    pub fn floor_near(&self, feet: Vec3, metres: f32) -> Vec3 {
        let places = self
            .terrain()
            .navigation
            .places_near(feet, metres)
            .into_iter();
        let is_plain = |place: &Vec3| {
            [0.5, 1.0, 1.6]
                .iter()
                .all(|&up| self.field().sees(feet + Vec3::Y * up, place + Vec3::Y * up))
        };
        places
            .filter(is_plain)
            .max_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)))
            .unwrap()
    }

    pub fn edit(&mut self, edit: Edit) {
        self.app.world_mut().write_message(Reshape(edit));
        self.play(0.01);
    }

    pub fn look_at(&mut self, point: Vec3) {
        self.intent.gaze = Gaze::along(point - self.body::<Player>().eye());
        self.play(0.05);
    }

    pub fn place<Who: Component>(&mut self, feet: Vec3) {
        let world = self.app.world_mut();
        let mut bodies = world.query_filtered::<&mut Motion, With<Who>>();
        **bodies.single_mut(world).unwrap() = Body::at(feet);
    }

    pub fn body<Who: Component>(&mut self) -> Body {
        let world = self.app.world_mut();
        **world
            .query_filtered::<&Motion, With<Who>>()
            .single(world)
            .unwrap()
    }

    /// Every component of a type.
    pub fn all<C: Component + Copy>(&mut self) -> Vec<C> {
        let world = self.app.world_mut();
        world.query::<&C>().iter(world).copied().collect()
    }

    pub fn count<C: Component>(&mut self) -> usize {
        let world = self.app.world_mut();
        world.query::<&C>().iter(world).count()
    }

    pub fn change<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
        change: impl Fn(&mut C),
    ) {
        let world = self.app.world_mut();
        change(&mut world.query::<&mut C>().single_mut(world).unwrap());
    }

    pub fn layout(&self) -> Layout {
        Layout::clone(self.app.world().resource::<Cave>())
    }

    pub fn terrain(&self) -> &Terrain {
        self.app.world().resource()
    }

    pub fn field(&self) -> &Field {
        &self.terrain().field
    }

    /// Opens a pocket with no noise, and takes its stone.
    pub fn take_stone(&mut self, pocket: usize) {
        let pocket = self.layout().pockets[pocket];
        self.edit(Edit::hollow(pocket.centre, 2.0));
        self.play(0.05);
        let outward = (pocket.stand - pocket.centre).with_y(0.0).normalize();
        self.place::<Player>(pocket.centre + outward * 0.8 - Vec3::Y * 1.4);
        self.play(1.0);
        self.look_at(pocket.centre);
        self.act(Act::Use, 0.1);
        assert_eq!(
            self.count::<Carrying>(),
            1,
            "an uncovered stone can be taken"
        );
    }
}

pub fn heard(noises: &[Noise], sound: Sound) -> usize {
    noises.iter().filter(|noise| noise.sound == sound).count()
}
