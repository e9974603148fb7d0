//! What the local player holds: the pick, or a stone in both hands.

use bevy::{
    light::{NotShadowCaster, NotShadowReceiver},
    prelude::*,
};

use super::{
    Art, Eye, Shoulder, Staging, camera::field_of_view, head::Head, materials::Prop, shown, stone,
    wielded::Wielded,
};
use crate::{
    client::{Settings, inspection::Flying, menu::Menu},
    protocol::{Blow, Carrying, Dead, Helpless, InHand, Stone, Swing, Tool},
    sim::{CaveState, LocalPlayer, Tuning},
};

/// Held things are drawn this many times smaller and nearer, so that they never enter a wall.
const SHRINK: f32 = 5.0;
/// What is held lies outside the beam, and would otherwise be too dark to make out.
const OUT_OF_THE_BEAM: f32 = 6.5;
/// A stone fills much of the view, and must not dazzle.
const HELD_CLARITY: f32 = 0.04;
/// The tangent of half the height of the view that the poses suit.
const POSED_FOR: f32 = 0.67;
const STONE_AT: Vec3 = vec3(0.0, -0.37, -0.8);

/// A grip's place before the eye, and its turn about x, y and z in degrees.
pub(super) type Pose = (Vec3, Vec3);
const REST: Pose = (vec3(0.52, -0.45, -0.78), vec3(-26.0, 14.0, -6.0));
const STOWED: Pose = (vec3(0.4, -1.1, -0.4), vec3(-60.0, 10.0, 0.0));
const RAISED: Pose = (vec3(0.52, -0.24, -0.6), vec3(22.0, 10.0, -12.0));
const STRUCK: Pose = (vec3(0.24, -0.42, -0.7), vec3(-46.0, 10.0, 8.0));

pub(super) fn plugin(app: &mut App) {
    app.add_observer(spawn)
        .add_observer(show_stone)
        .add_systems(Update, (sway, swing, cradle).in_set(Staging::Details));
}

#[derive(Component)]
struct Arms;

#[derive(Component)]
struct Pick;

#[derive(Component)]
struct Cradle;

#[derive(Component)]
struct CradledStone;

fn spawn(
    _: On<Add, LocalPlayer>,
    art: Res<Art>,
    eye: Single<Entity, With<Eye>>,
    mut props: ResMut<Assets<Prop>>,
    mut commands: Commands,
) {
    let near = Prop {
        true_scale: SHRINK,
        gain: OUT_OF_THE_BEAM,
        ..default()
    };
    let glowing = props.add(Prop {
        gain: 1.0,
        clarity: HELD_CLARITY,
        ..near
    });
    let plain = props.add(near);
    let part = |mesh: &Handle<Mesh>, material: &Handle<Prop>| {
        (
            Mesh3d(mesh.clone()),
            MeshMaterial3d(material.clone()),
            NotShadowCaster,
            NotShadowReceiver,
        )
    };
    commands.spawn((
        Arms,
        ChildOf(*eye),
        Transform::from_scale(Vec3::splat(SHRINK.recip())),
        Visibility::default(),
        DespawnOnExit(CaveState::Ready),
        children![
            (
                Pick,
                posed(REST),
                part(&art.pick, &plain),
                children![part(&art.pick_arm, &plain)]
            ),
            (
                Wielded::default(),
                part(&art.pick_arm, &plain),
                children![part(&art.chips[0], &plain)]
            ),
            (
                Cradle,
                Transform::from_translation(STONE_AT - Vec3::Y),
                part(&art.carrying_arms, &plain),
                children![(CradledStone, part(&art.stones[0], &glowing))],
            ),
        ],
    ));
}

pub(super) fn posed((at, degrees): Pose) -> Transform {
    let turn = degrees.map(f32::to_radians);
    Transform::from_translation(at).with_rotation(Quat::from_euler(
        EulerRot::YXZ,
        turn.y,
        turn.x,
        turn.z,
    ))
}

fn between(from: Pose, to: Pose, t: f32) -> Pose {
    (from.0.lerp(to.0, t), from.1.lerp(to.1, t))
}

fn show_stone(
    add: On<Add, Carrying>,
    art: Res<Art>,
    carriers: Query<&Carrying, With<LocalPlayer>>,
    stones: Query<&Stone>,
    cradled: Single<(&mut Mesh3d, &MeshMaterial3d<Prop>), With<CradledStone>>,
    mut props: ResMut<Assets<Prop>>,
) {
    let (mut mesh, material) = cradled.into_inner();
    if let Ok(stone) = carriers
        .get(add.entity)
        .and_then(|carrying| stones.get(carrying.stone()))
        && let Some(mut prop) = props.get_mut(material)
    {
        mesh.0 = art.stones[usize::from(stone.pocket)].clone();
        prop.glow = stone::glow(*stone);
    }
}

fn sway(
    settings: Res<Settings>,
    shoulder: Res<Shoulder>,
    flying: Option<Res<Flying>>,
    head: Single<&Head>,
    arms: Single<(&mut Transform, &mut Visibility), With<Arms>>,
) {
    let (mut arms, mut visibility) = arms.into_inner();
    visibility.set_if_neq(shown(!shoulder.is_out() && flying.is_none()));
    // They take up as much of the view however wide it is.
    let spread = (field_of_view(&settings) / 2.0).tan() / POSED_FOR;
    arms.scale = vec3(spread, spread, 1.0) / SHRINK;
    let swing = vec3(head.stride.sin(), -0.6 * (2.0 * head.stride).cos(), 0.0);
    arms.translation = swing * head.sway * 0.014 / SHRINK;
}

fn swing(
    time: Res<Time>,
    fixed: Res<Time<Fixed>>,
    tuning: Res<Tuning>,
    menu: Res<State<Menu>>,
    player: Single<
        (
            Option<&Swing>,
            &InHand,
            Has<Carrying>,
            Has<Dead>,
            Has<Helpless>,
        ),
        With<LocalPlayer>,
    >,
    mut pick: Single<&mut Transform, With<Pick>>,
) {
    /// The part of a swing that is spent drawing back.
    const WIND_UP: f32 = 0.26;

    let (swing, hand, carrying, dead, helpless) = *player;
    let Some(swing) = swing.filter(|_| !carrying) else {
        let is_reading = !menu.shows_hud();
        let is_ready = hand.tool == Tool::Pick && !(carrying || dead || helpless || is_reading);
        let to = posed(if is_ready { REST } else { STOWED });
        pick.translation
            .smooth_nudge(&to.translation, 12.0, time.delta_secs());
        pick.rotation
            .smooth_nudge(&to.rotation, 12.0, time.delta_secs());
        return;
    };
    let t = swing.progress + fixed.overstep().as_secs_f32() / tuning.player.swing_seconds;
    let part = |from, to, ease: EaseFunction| ease.sample_clamped(f32::inverse_lerp(from, to, t));
    let pose = if t < WIND_UP {
        between(REST, RAISED, part(0.0, WIND_UP, EaseFunction::SineOut))
    } else if t < Swing::IMPACT {
        between(
            RAISED,
            STRUCK,
            part(WIND_UP, Swing::IMPACT, EaseFunction::QuadraticIn),
        )
    } else {
        between(
            STRUCK,
            REST,
            part(Swing::IMPACT, 1.0, EaseFunction::SmoothStep),
        )
    };
    **pick = posed(between(
        REST,
        pose,
        if swing.blow == Blow::Knock { 0.45 } else { 1.0 },
    ));
}

fn cradle(
    time: Res<Time>,
    carrying: Single<Has<Carrying>, With<LocalPlayer>>,
    cradle: Single<(&mut Transform, &mut Visibility), With<Cradle>>,
) {
    let (mut transform, mut visibility) = cradle.into_inner();
    let to = if *carrying {
        STONE_AT
    } else {
        STONE_AT - Vec3::Y * 0.6
    };
    transform
        .translation
        .smooth_nudge(&to, 10.0, time.delta_secs());
    visibility.set_if_neq(if *carrying {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    });
}
