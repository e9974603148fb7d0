//! Draws the world: a figure for everything that is replicated, lit by the player's lamp.

mod art;
mod billows;
mod boulder;
mod camera;
mod camp;
mod chart;
mod crew;
mod daylight;
mod debris;
mod dust;
mod figure;
mod gear;
mod grade;
mod head;
mod held;
mod husk;
mod lamp;
mod land;
mod lift;
mod listener;
mod marks;
mod materials;
mod nest;
mod roost;
mod ruin;
mod shoulder;
mod skin;
mod sky;
mod stone;
mod terrain;
mod thrown;
mod water;
mod wielded;

use bevy::prelude::*;

pub use self::terrain::{Remeshed, remesh};
pub(super) use self::{
    art::Art,
    camera::{Canvas, Eye, Presenter},
    chart::{CHART_LAYER, Charted},
    figure::{Figure, FigureOf},
    grade::exposure_gain,
    land::Sprouting,
    materials::materials_held,
    nest::Modelling,
    ruin::{Culling, Laying, Torch},
    shoulder::Shoulder,
    terrain::Meshing,
};
use crate::{
    protocol::{Cage, Stone},
    sim::{CaveState, LocalPlayer},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        staging,
        crew::plugin,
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
    ))
    .add_plugins(billows::plugin)
    .add_plugins((
        boulder::plugin,
        camp::plugin,
        chart::plugin,
        daylight::plugin,
        grade::plugin,
        land::plugin,
        nest::plugin,
        sky::plugin,
        husk::plugin,
        marks::plugin,
        roost::plugin,
        ruin::plugin,
        thrown::plugin,
        water::plugin,
        wielded::plugin,
    ));
}

/// With no window, sound still needs an eye to be heard at and figures to come from.
pub(super) fn unseen(app: &mut App) {
    fn stand_in<C: Component>(add: On<Add, C>, mut commands: Commands) {
        commands.spawn(FigureOf(add.entity));
    }
    fn follow(
        player: Single<&Transform, With<LocalPlayer>>,
        mut eye: Single<&mut Transform, (With<Eye>, Without<LocalPlayer>)>,
    ) {
        **eye = **player;
    }

    app.add_plugins((staging, figure::plugin))
        .add_observer(stand_in::<Cage>)
        .add_observer(stand_in::<Stone>)
        .add_systems(Update, follow.in_set(Staging::Eye))
        .world_mut()
        .spawn((Eye, Transform::IDENTITY));
}

fn staging(app: &mut App) {
    app.init_resource::<Shoulder>().configure_sets(
        Update,
        (Staging::Figures, Staging::Eye, Staging::Details)
            .chain()
            .run_if(in_state(CaveState::Ready)),
    );
}

fn shown(is: bool) -> Visibility {
    if is {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    }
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
