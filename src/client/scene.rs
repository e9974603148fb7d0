//! Draws the world: a figure for everything that is replicated, lit by the player's lamp.

mod art;
mod camera;
mod debris;
mod dust;
mod figure;
mod head;
mod held;
mod lamp;
mod lift;
mod listener;
mod materials;
mod stone;
mod terrain;

use bevy::prelude::*;

pub use self::terrain::{Remeshed, remesh};
pub(super) use self::{
    art::Art,
    camera::{Eye, Presenter},
    figure::{Figure, FigureOf},
    terrain::Meshing,
};
use crate::sim::CaveState;

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (Staging::Figures, Staging::Eye, Staging::Details)
            .chain()
            .run_if(in_state(CaveState::Ready)),
    )
    .add_plugins((
        materials::plugin,
        art::plugin,
        camera::plugin,
        figure::plugin,
        head::plugin,
        held::plugin,
        lamp::plugin,
        lift::plugin,
        listener::plugin,
        stone::plugin,
        terrain::plugin,
        debris::plugin,
        dust::plugin,
    ));
}

/// The order in which a frame is posed.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Staging {
    Figures,
    Eye,
    Details,
}

/// While this is present, things out of sight are drawn too, so that their shaders are compiled.
#[derive(Resource, Default)]
pub(super) struct Warming;
