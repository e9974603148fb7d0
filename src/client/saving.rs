//! Every game that is played or hosted here is saved, under the name of its camp or first cave.

use bevy::prelude::*;
use bevy_replicon::prelude::*;

use super::{Options, notice::Notice};
use crate::{
    protocol::{Camp, Descent, Trip},
    save::{self, SaveFault, Saves},
    sim::Tutorial,
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(save::plugin)
        .add_systems(
            PreStartup,
            |options: Res<Options>, mut commands: Commands| {
                commands.insert_resource(Saves::within(&options.data_dir));
            },
        )
        .add_systems(Update, (begin, tell_faults))
        .add_systems(Last, close.run_if(on_message::<AppExit>));
}

fn begin(
    trip: Single<
        AnyOf<(&Camp, &Descent)>,
        (
            Added<Trip>,
            With<Replicated>,
            Without<Remote>,
            Without<Tutorial>,
        ),
    >,
    saves: Res<Saves>,
    mut commands: Commands,
) {
    let (camp, descent) = *trip;
    let seed = camp
        .map(|camp| &camp.seed)
        .or(descent.map(|descent| &descent.recipe.seed));
    let name = saves.unused(seed.map_or("", String::as_str));
    commands.queue(move |world: &mut World| {
        if save::kept(world).is_none()
            && let Err(refusal) = save::open(world, &name)
        {
            world.write_message(Notice::new(format!(
                "This game is not being saved: {refusal}"
            )));
        }
    });
}

fn tell_faults(mut faults: MessageReader<SaveFault>, mut notices: MessageWriter<Notice>) {
    notices.write_batch(faults.read().map(|fault| Notice::new(fault.to_string())));
}

fn close(world: &mut World) -> Result {
    Ok(save::close(world)?)
}
