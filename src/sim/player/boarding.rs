//! Players arrive in the cage or by the fire, or come back to where they left off.

use std::f32::consts::TAU;

use bevy::prelude::*;
use underhush_cave::walk::Body;

use super::{Absent, Due, Steering, Stride, keepsake::Keepsake, voice::Breath};
use crate::{
    protocol::{Banked, Campaign, CarriedBy, Kit, Motion, Pack, Player, Seat, Stone},
    sim::{Cages, CaveState, Populate, Surface, Tuning, descent::Crew, stone::hand_over},
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Due, Breath>()
        .add_observer(board)
        .add_observer(recognise)
        .add_systems(
            OnEnter(CaveState::Ready),
            board_locals.in_set(Populate::Board),
        );
}

/// The seat of the person at this machine. A dedicated server has none.
#[derive(Resource, Clone, Copy, Default, Deref)]
pub struct OwnSeat(pub Seat);

/// The [`Player`] in the [`OwnSeat`].
#[derive(Component)]
pub struct LocalPlayer;

/// Makes an entity on the host into a player.
#[derive(EntityEvent)]
pub(crate) struct Board {
    #[event_target]
    pub player: Entity,
    pub seat: Seat,
    pub pack: Pack,
    pub keepsake: Option<Keepsake>,
}

/// A rested body in a seat's own place on the deck.
pub(super) fn in_cage(cage: &Transform, seat: Seat) -> Body {
    const HUDDLE: f32 = 0.9;
    /// Three eighths of a turn, so that even the first few stand well apart.
    const STEP: f32 = TAU * 3.0 / Seat::COUNT as f32;

    let around = Quat::from_rotation_y(STEP * f32::from(seat.0));
    Body::at(*cage * (around * Vec3::Z * HUDDLE))
}

fn board_locals(descent: Single<(&Crew, &mut Absent)>, pack: Res<Pack>, mut commands: Commands) {
    let (crew, mut absent) = descent.into_inner();
    for &seat in &crew.aboard {
        commands.spawn(Steering::default()).trigger(|player| Board {
            player,
            seat,
            pack: *pack,
            keepsake: absent.take(None),
        });
    }
}

fn board(
    board: On<Board>,
    tuning: Res<Tuning>,
    campaign: Res<Campaign>,
    surface: Option<Res<Surface>>,
    cages: Cages,
    loose_stones: Query<(Entity, &Stone, &Transform), (Without<CarriedBy>, Without<Banked>)>,
    mut commands: Commands,
) {
    // The stall's tools are handed out at the lift.
    let (facing, arrival, extras) = match surface {
        Some(surface) => {
            let place = surface.place_of(board.seat);
            (place, Body::at(place.translation), Vec::new())
        }
        None => {
            let cage = cages.first();
            (
                cage,
                in_cage(&cage, board.seat),
                campaign.outfit(board.pack),
            )
        }
    };
    let kept_body = board.keepsake.and_then(|kept| kept.body);
    let body = kept_body.map_or(arrival, |kept| *kept);
    commands.entity(board.player).insert((
        Player { seat: board.seat },
        Motion(body),
        Stride::default(),
        Kit::new(extras, |tool| tuning.tools.uses(tool)),
        facing.with_translation(body.eye()),
    ));
    if let Some(kept) = board.keepsake {
        kept.give_back(board.player, &mut commands);
        let is_at_hand = |(_, stone, place): &(_, &Stone, &Transform)| {
            kept.stone == Some(**stone)
                && place.translation.distance(body.eye()) < tuning.player.reach
        };
        if let Some((stone, ..)) = loose_stones.iter().find(is_at_hand) {
            hand_over(&mut commands.entity(stone), board.player);
        }
    }
}

fn recognise(
    add: On<Add, Player>,
    own: Option<Res<OwnSeat>>,
    players: Query<&Player>,
    mut commands: Commands,
) -> Result {
    let seat = players.get(add.entity)?.seat;
    if own.is_some_and(|own| **own == seat) {
        commands.entity(add.entity).insert(LocalPlayer);
    }
    Ok(())
}
