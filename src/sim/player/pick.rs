//! The pick digs, knocks and fights, and the clay that it yields can be placed again.

use bevy::prelude::*;
use underhush_cave::{Edit, Hit};

use crate::{
    protocol::{
        Act, Blow, Carrying, Clay, Dead, Free, Ground, Motion, Noise, Order, Player, Sound, Stance,
        Swing, Tally, Tool,
    },
    sim::{
        Fixtures, Reshape, Tuning,
        flesh::{Flesh, Struck, Weapon},
    },
};

type HandsFree = (Without<Carrying>, Free);

pub(super) fn start_swings(
    players: Query<(Entity, &Player, &Order, &Transform, Option<&Swing>), HandsFree>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    for (entity, player, command, eye, swing) in &players {
        let digs = command.intent().dig && command.intent().tool == Tool::Pick;
        // A knock cuts a stroke short, or someone who is digging could hardly ever ask for one.
        let blow = if command.asks(Act::Knock) && swing.is_none_or(|swing| swing.blow == Blow::Dig)
        {
            Blow::Knock
        } else if digs && swing.is_none() {
            noises.write(Noise::at(*eye * vec3(0.3, 0.0, -0.5), Sound::Whoosh).by(player.seat));
            Blow::Dig
        } else {
            continue;
        };
        commands.entity(entity).insert(Swing {
            blow,
            progress: 0.0,
        });
    }
}

pub(super) fn land_blows(
    time: Res<Time>,
    tuning: Res<Tuning>,
    fixtures: Fixtures,
    flesh: Flesh,
    mut tally: Single<&mut Tally>,
    mut players: Query<(Entity, &Player, &Transform, &Motion, &mut Swing, &mut Clay), With<Order>>,
    mut edits: MessageWriter<Reshape>,
    mut noises: MessageWriter<Noise>,
    mut commands: Commands,
) {
    let rules = &tuning.player;
    for (entity, player, eye, body, mut swing, mut clay) in &mut players {
        let winding_up = swing.progress < Swing::IMPACT;
        swing.progress += time.delta_secs() / rules.swing_seconds;
        if swing.progress >= 1.0 {
            commands.entity(entity).remove::<Swing>();
        }
        if !winding_up || swing.progress < Swing::IMPACT {
            continue;
        }

        let aimed = aim(eye, rules.reach, &fixtures);
        let clear = match aimed {
            Aim::Rock(Hit { point, .. }) | Aim::Iron(point) => point.distance(eye.translation),
            Aim::Air => rules.reach,
        };
        let ray = Ray3d::new(eye.translation, eye.forward());
        if let Some(creature) = flesh
            .along(ray, clear.min(rules.melee_reach))
            .filter(|_| swing.blow == Blow::Dig)
        {
            commands.trigger(Struck {
                creature,
                by: Weapon::Pick,
                along: *ray.direction,
            });
            continue;
        }
        let (at, sound) = match (swing.blow, aimed) {
            (_, Aim::Iron(at)) => (at, Sound::Pick(Ground::Iron)),
            (Blow::Dig, Aim::Rock(hit)) => {
                edits.write(Reshape(Edit::stroke(&hit, *eye.forward())));
                tally.digs += 1;
                **clay = (**clay + rules.clay_per_stroke).min(rules.most_clay);
                (just_off(&hit), Sound::Pick(Ground::Rock(hit.material)))
            }
            (Blow::Dig, Aim::Air) => continue,
            (Blow::Knock, Aim::Rock(hit)) => (just_off(&hit), Sound::Knock),
            // There is always the floor to knock on.
            (Blow::Knock, Aim::Air) => (body.feet + Vec3::Y * 0.3, Sound::Knock),
        };
        noises.write(Noise::at(at, sound).by(player.seat));
    }
}

pub(super) fn place_clay(
    tuning: Res<Tuning>,
    fixtures: Fixtures,
    mut players: Query<(&Player, &Order, &Transform, &mut Clay), HandsFree>,
    heads: Query<(&Transform, Option<&Motion>), (With<Stance>, Without<Dead>)>,
    mut edits: MessageWriter<Reshape>,
    mut noises: MessageWriter<Noise>,
) {
    for (player, command, eye, mut clay) in &mut players {
        if !command.asks(Act::PlaceClay) || command.intent().tool != Tool::Pick || **clay < 1.0 {
            continue;
        }
        let Aim::Rock(hit) = aim(eye, tuning.player.reach, &fixtures) else {
            continue;
        };
        let lump = Edit::clay(&hit);
        // Clay under the feet lifts them, which is how steps are built. Clay over a head buries it.
        let smothers = |(seen, body): (&Transform, Option<&Motion>)| {
            let head = body.map_or(seen.translation, |body| body.eye());
            head.distance(lump.centre()) < lump.radius() + 0.3
        };
        if heads.iter().any(smothers) {
            continue;
        }
        edits.write(Reshape(lump));
        **clay -= 1.0;
        noises.write(Noise::at(eye.translation.midpoint(hit.point), Sound::Clay).by(player.seat));
    }
}

enum Aim {
    Rock(Hit),
    Iron(Vec3),
    Air,
}

fn aim(eye: &Transform, reach: f32, fixtures: &Fixtures) -> Aim {
    let ray = Ray3d::new(eye.translation, eye.forward());
    let rock = fixtures
        .terrain
        .field
        .raycast(ray.origin, *ray.direction, reach);
    let clear = rock.as_ref().map_or(reach, |hit| hit.distance);
    match fixtures.cast(ray, clear) {
        Some(distance) => Aim::Iron(ray.get_point(distance)),
        None => rock.map_or(Aim::Air, Aim::Rock),
    }
}

/// A blow sounds from the air on the digger's side of the wall.
fn just_off(hit: &Hit) -> Vec3 {
    hit.point + hit.normal * 0.15
}
