//! A figure stands in for something that the rules move, and glides between its ticks.

use bevy::prelude::*;

use super::Staging;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start)
        .add_systems(FixedLast, sample)
        .add_systems(Update, glide.in_set(Staging::Figures));
}

/// On a figure, the entity that it shows.
#[derive(Component)]
#[relationship(relationship_target = Figure)]
#[require(Transform, Visibility, Poses)]
pub(in crate::client) struct FigureOf(pub Entity);

/// On an entity of the rules, the figure that shows it.
#[derive(Component, Deref)]
#[relationship_target(relationship = FigureOf, linked_spawn)]
pub(in crate::client) struct Figure(Entity);

#[derive(Component, Default)]
struct Poses {
    earlier: Transform,
    latest: Transform,
}

fn start(
    add: On<Add, FigureOf>,
    mut figures: Query<(&FigureOf, &mut Poses)>,
    subjects: Query<&Transform>,
) -> Result {
    let (subject, mut poses) = figures.get_mut(add.entity)?;
    let pose = *subjects.get(subject.0)?;
    *poses = Poses {
        earlier: pose,
        latest: pose,
    };
    Ok(())
}

fn sample(mut figures: Query<(&FigureOf, &mut Poses)>, subjects: Query<&Transform>) -> Result {
    for (subject, mut poses) in &mut figures {
        poses.earlier = poses.latest;
        poses.latest = *subjects.get(subject.0)?;
    }
    Ok(())
}

fn glide(time: Res<Time<Fixed>>, mut figures: Query<(&Poses, &mut Transform)>) {
    let t = time.overstep_fraction();
    for (Poses { earlier, latest }, mut transform) in &mut figures {
        transform.set_if_neq(Transform {
            translation: earlier.translation.lerp(latest.translation, t),
            rotation: earlier.rotation.slerp(latest.rotation, t),
            ..*latest
        });
    }
}
