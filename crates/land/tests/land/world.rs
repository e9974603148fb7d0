//! A streamer with its field, and a scene that follows its updates as a renderer would.

use std::{collections::HashMap, sync::LazyLock, thread, time::Duration};

use glam::{Vec2, Vec3, Vec3Swizzles};
use underhush_cave::{Field, mesh::ChunkMesh};
use underhush_land::{Land, Piece, Store, Streamer, Update};

pub static LAND: LazyLock<Land> = LazyLock::new(|| Land::new("moss"));

/// The whole view from the camp, which several tests read.
pub static CAMP_VIEW: LazyLock<Scene> = LazyLock::new(|| {
    let mut world = World::new(Store::default());
    world.settle(&[], Some(fire()));
    world.scene
});

pub fn fire() -> Vec3 {
    LAND.camp().fire.at
}

pub fn on_ground(at: Vec2) -> Vec3 {
    Vec3::new(at.x, LAND.height(at), at.y)
}

/// The corner of four tiles of the finest two levels that is nearest to the fire, on the ground.
pub fn corner() -> Vec3 {
    on_ground((fire().xz() / 32.0).round() * 32.0)
}

/// `count` points that cover the unit square evenly, on no lattice.
pub fn scattered(count: usize) -> impl Iterator<Item = Vec2> {
    (1..=count).map(|i| (Vec2::new(0.754_877_7, 0.569_840_3) * i as f32).fract())
}

pub struct World {
    pub streamer: Streamer,
    pub field: Field,
    pub scene: Scene,
}

impl World {
    pub fn new(store: Store) -> Self {
        Self::of(&LAND, store, 2)
    }

    pub fn of(land: &Land, store: Store, threads: usize) -> Self {
        Self {
            streamer: Streamer::new(land, store, threads).unwrap(),
            field: Land::field(),
            scene: Scene::default(),
        }
    }

    pub fn around(player: Vec3) -> Self {
        let mut world = Self::new(Store::default());
        world.settle(&[player], None);
        world
    }

    pub fn settle(&mut self, players: &[Vec3], eye: Option<Vec3>) {
        let update = self.streamer.settle(&mut self.field, players, eye);
        self.scene.follow(update);
    }

    /// One frame. Says whether the scene changed.
    pub fn frame(&mut self, players: &[Vec3], eye: Option<Vec3>) -> bool {
        thread::sleep(Duration::from_millis(1));
        let update = self.streamer.update(&mut self.field, players, eye);
        let changed = !update.show.is_empty() || !update.hide.is_empty();
        self.scene.follow(update);
        changed
    }
}

#[derive(Default)]
pub struct Scene(pub HashMap<Piece, ChunkMesh>);

impl Scene {
    fn follow(&mut self, update: Update) {
        for piece in update.hide {
            assert!(
                self.0.remove(&piece).is_some(),
                "only what is shown is hidden"
            );
        }
        for (piece, mesh) in update.show {
            assert!(mesh.mesh.triangles() > 0, "no mesh is empty");
            assert!(
                self.0.insert(piece, mesh).is_none(),
                "nothing is shown twice"
            );
        }
    }

    pub fn surfaces(&self) -> impl Iterator<Item = (&Piece, &ChunkMesh)> {
        self.0.iter().filter(|(piece, _)| piece.seam.is_none())
    }
}
