//! Keeps a field filled round the players, and the land drawn round an eye.

mod footing;
mod jobs;
mod revision;
mod update;
mod view;

use std::{thread, time::Duration};

use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::ThreadPoolBuildError;
use underhush_cave::{Change, Edit, Field};

use crate::{Land, Store};
use footing::Footing;
use jobs::Workers;
pub use update::{Piece, Update};
use view::View;

/// Streams one land into one field, which must come from [`Land::field`].
pub struct Streamer {
    workers: Workers,
    store: Store,
    footing: Footing,
    view: View,
}

impl Streamer {
    /// Metres round each player that the field is filled to. Beyond them it is rock.
    pub const NEAR: f32 = 48.0;
    /// Metres round the eye that are drawn. More is, by whole tiles.
    pub const VIEW: f32 = 500.0;

    /// Starts `threads` workers, or one if that is 0, and one more that redraws what is edited.
    ///
    /// # Errors
    /// If the system refuses a thread.
    pub fn new(land: &Land, store: Store, threads: usize) -> Result<Self, ThreadPoolBuildError> {
        Ok(Self {
            workers: Workers::new(land, threads.max(1))?,
            store,
            footing: Footing::default(),
            view: View::default(),
        })
    }

    /// Takes in finished work and gives out more, without waiting. With no `eye` nothing is meshed.
    /// Positions that are not within [`Land::REACH`] are passed over.
    pub fn update(&mut self, field: &mut Field, players: &[Vec3], eye: Option<Vec3>) -> Update {
        let mut update = Update::default();
        self.advance(field, players, eye, &mut update);
        update
    }

    /// Updates until [settled](Self::is_settled), and gives the sum of those updates.
    pub fn settle(&mut self, field: &mut Field, players: &[Vec3], eye: Option<Vec3>) -> Update {
        let mut update = Update::default();
        loop {
            self.advance(field, players, eye, &mut update);
            if self.is_settled() {
                return update;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// Whether all that the last update wanted is loaded and drawn, and every edit made and shown.
    pub fn is_settled(&self) -> bool {
        self.footing.is_settled() && self.view.is_settled()
    }

    /// Whether the field holds the land for a few metres round `point`, so that a body can move there.
    pub fn is_ready(&self, point: Vec3) -> bool {
        in_plan(point).is_some_and(|at| self.footing.is_ready(at))
    }

    /// Makes an edit, stores it and has it redrawn: use this in place of `Field::apply`. One that the
    /// land does not [allow](Land::allows) changes nothing.
    ///
    /// Where the land is not loaded it gives `None`. That land is then fetched, and the edit made in
    /// its turn by a later update.
    pub fn apply(&mut self, field: &mut Field, edit: &Edit) -> Option<Change> {
        if !Land::allows(edit) {
            return Some(Change::default());
        }
        self.footing.admit(edit).then(|| self.make(field, edit))
    }

    /// Every edit that has been made, whether or not its land is loaded.
    pub fn store(&self) -> &Store {
        &self.store
    }

    /// The edits that wait for their land, in order. They are not in the store yet.
    pub fn waiting(&self) -> impl Iterator<Item = &Edit> {
        self.footing.waiting()
    }

    fn advance(
        &mut self,
        field: &mut Field,
        players: &[Vec3],
        eye: Option<Vec3>,
        update: &mut Update,
    ) {
        self.footing.take_in(field);
        for edit in self.footing.due() {
            update.changes.push(self.make(field, &edit));
        }
        let players: Vec<_> = players.iter().copied().filter_map(in_plan).collect();
        self.footing
            .follow(field, &players, &self.workers, &self.store);
        self.view
            .follow(eye.and_then(in_plan), &self.workers, &self.store, update);
    }

    fn make(&mut self, field: &mut Field, edit: &Edit) -> Change {
        let before = field.clone();
        let change = field.apply(edit);
        if !change.chunks.is_empty() {
            self.store.record(&change, &before, field);
            self.view.touch([change.min, change.max]);
        }
        change
    }
}

fn in_plan(point: Vec3) -> Option<Vec2> {
    let is_near = point.xz().abs().cmple(Vec2::splat(Land::REACH)).all();
    is_near.then_some(point.xz())
}
