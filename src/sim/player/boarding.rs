//! Players arrive in the cage, or come back to where they left off.

use std::f32::consts::TAU;

use bevy::{ecs::query::QueryData, prelude::*};
use underhush_cave::walk::Body;

use super::{Due, Mauled, Overpower, Steering, Stride, Wound, health::Shaken, voice::Breath};
use crate::{
    protocol::{Clay, Dead, Health, Helpless, Kit, Loot, Motion, Pack, Player, Seat},
    sim::{Cages, CaveState, Tuning, descent::Crew, is_host, lift},
};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Due, Breath>()
        .add_observer(board)
        .add_observer(recognise)
        .add_systems(
            OnEnter(CaveState::Ready),
            board_locals.after(lift::spawn).run_if(is_host),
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

/// What someone who drops out finds again when they come back.
#[derive(Clone, Copy)]
pub(crate) struct Keepsake {
    /// `None` in the cage, which may have moved by then.
    body: Option<Body>,
    health: Health,
    clay: Clay,
    kit: Kit,
    loot: Loot,
    mauled: bool,
    helpless: Option<Helpless>,
    dead: Option<Dead>,
}

#[derive(QueryData)]
pub(crate) struct Belongings {
    body: &'static Motion,
    health: &'static Health,
    clay: &'static Clay,
    kit: &'static Kit,
    loot: &'static Loot,
    mauled: Has<Mauled>,
    helpless: Option<&'static Helpless>,
    dead: Option<&'static Dead>,
}

impl BelongingsItem<'_, '_> {
    pub fn keepsake(&self, cages: &Cages) -> Keepsake {
        Keepsake {
            body: Some(**self.body).filter(|body| !cages.hold(body.feet)),
            health: *self.health,
            clay: *self.clay,
            kit: *self.kit,
            loot: *self.loot,
            mauled: self.mauled,
            helpless: self.helpless.copied(),
            dead: self.dead.copied(),
        }
    }
}

/// A rested body in a seat's own place on the deck.
pub(super) fn in_cage(cage: &Transform, seat: Seat) -> Body {
    const HUDDLE: f32 = 0.9;
    /// Three eighths of a turn, so that even the first few stand well apart.
    const STEP: f32 = TAU * 3.0 / Seat::COUNT as f32;

    let around = Quat::from_rotation_y(STEP * f32::from(seat.0));
    Body::at(*cage * (around * Vec3::Z * HUDDLE))
}

fn board_locals(crew: Single<&Crew>, pack: Res<Pack>, mut commands: Commands) {
    for &seat in &crew.aboard {
        commands.spawn(Steering::default()).trigger(|player| Board {
            player,
            seat,
            pack: *pack,
            keepsake: None,
        });
    }
}

fn board(board: On<Board>, tuning: Res<Tuning>, cages: Cages, mut commands: Commands) {
    let cage = cages.first();
    let kept_body = board.keepsake.and_then(|kept| kept.body);
    let body = kept_body.unwrap_or_else(|| in_cage(&cage, board.seat));
    let mut player = commands.entity(board.player);
    player.insert((
        Player { seat: board.seat },
        Motion(body),
        Stride::default(),
        Kit::new(board.pack, |tool| tuning.tools.uses(tool)),
        cage.with_translation(body.eye()),
    ));
    if let Some(kept) = board.keepsake {
        player
            .insert((kept.health, kept.clay, kept.kit, kept.loot))
            .insert_if(Mauled, || kept.mauled);
        match kept.dead {
            Some(dead) => player.insert(dead),
            None => player.insert(Shaken::default()),
        };
        // Leaving is no way out of a plight.
        let player = board.player;
        match kept.helpless {
            Some(Helpless::Down) => commands.trigger(Wound {
                player,
                harm: 1.0,
                cause: Dead::Wounded,
            }),
            Some(how @ Helpless::Bound) => commands.trigger(Overpower { player, how }),
            Some(Helpless::Dragged) | None => {}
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
