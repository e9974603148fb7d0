//! The props, the lift and the cave's dressing.

use glam::{Vec3, vec3};
use proptest::{prelude::*, test_runner::RngSeed};
use underhush_art::{lift, props};
use underhush_cave::{
    Material,
    generate::{Dressing, DressingKind},
};

use crate::shells::{assert_sound, bounds, points};

#[test]
fn tools_and_the_lift_are_sound_and_within_their_budgets() {
    for (name, model, budget) in [
        ("pick", props::pick(), 6_000),
        ("pick arm", props::pick_arm(), 8_000),
        ("carrying arms", props::carrying_arms(), 12_000),
        ("bolt gun", props::bolt_gun(), 9_000),
        ("bolt gun arm", props::bolt_gun_arm(), 8_000),
        ("bolt", props::bolt(), 700),
        ("flare", props::flare(), 2_500),
        ("pebble", props::pebble(3), 500),
        ("chalk", props::chalk(), 400),
        ("charge", props::charge(), 6_500),
        ("decoy", props::decoy(), 6_000),
        ("decoy key", props::decoy_key(), 600),
        ("geophone", props::geophone(), 6_000),
        ("piton", props::piton(), 4_500),
        ("rope", props::rope(20.0), 12_000),
        ("bonds", props::bonds(), 1_000),
        ("cage", lift::cage(), 40_000),
        ("gate", lift::gate(), 6_000),
        ("lever", lift::lever(), 1_000),
        ("bell", lift::bell(), 2_000),
        ("cable", lift::cable(40.0), 5_000),
    ] {
        assert_sound(name, &model);
        assert!(model.triangles() <= budget, "{name}: {}", model.triangles());
    }
}

#[test]
fn stones_differ_glow_in_part_and_fit_the_rack() {
    let stones = [0, 1, 2, 3, 4].map(props::stone);
    let pitch = lift::RACK[0].distance(lift::RACK[1]);
    for (index, stone) in stones.iter().enumerate() {
        assert_sound(&format!("stone {index}"), stone);
        assert!(points(stone).all(|p| p.length() < pitch / 2.0));
        assert!(
            stones[..index]
                .iter()
                .all(|other| other.positions != stone.positions)
        );
        let glowing = stone.colors.iter().filter(|color| color[3] > 0.5).count();
        let share = glowing as f32 / stone.colors.len() as f32;
        assert!((0.05..0.5).contains(&share), "stone {index}: {share}");
    }
}

#[test]
fn the_cage_leaves_room_to_stand_and_only_the_gate_bars_the_way_in() {
    let in_the_way = |p: Vec3| p.x.abs() < 0.9 && (0.1..2.1).contains(&p.y) && p.z < 0.9;
    assert!(!points(&lift::cage()).any(in_the_way));
    assert!(points(&lift::gate()).any(in_the_way));
}

#[test]
fn a_cable_is_as_long_as_asked() {
    for length in [1.0, 40.0, 300.0] {
        assert!((bounds(&lift::cable(length)).1.y - length).abs() < 1e-3);
    }
}

#[test]
fn a_rope_hangs_as_far_as_asked_within_reason() {
    for (asked, given) in [
        (3.0, 3.0),
        (40.0, 40.0),
        (1e9, 100.0),
        (-1.0, 0.5),
        (f32::NAN, 0.5),
    ] {
        let (min, max) = bounds(&props::rope(asked));
        assert!(
            max.y.abs() < 0.01 && (min.y + given).abs() < 0.01,
            "{asked}"
        );
    }
}

#[test]
fn the_muzzle_and_the_flares_tip_are_at_the_ends_of_their_models() {
    assert!((bounds(&props::bolt_gun()).0.z - props::MUZZLE.z).abs() < 0.025);
    assert!((bounds(&props::flare()).1.y - props::FLARE_TIP.y).abs() < 0.005);
}

fn piece() -> impl Strategy<Value = Dressing> {
    use DressingKind::*;
    let kind = proptest::sample::select(vec![
        Stalactite, Stalagmite, Rubble, Crystals, LavaDrip, Stumps,
    ]);
    let lean = || -0.7f32..0.7;
    (kind, lean(), lean(), 0.2f32..4.0, any::<u32>()).prop_map(|(kind, x, z, size, variant)| {
        let (up, length, radius) = match kind {
            Stalactite | LavaDrip => (-1.0, size, 0.04 + 0.1 * size),
            Stalagmite => (1.0, size, 0.06 + 0.15 * size),
            Stumps => (1.0, 0.4 + 0.4 * size, 0.5 + 0.1 * size),
            Rubble => (1.0, 0.1 + 0.1 * size, 0.1 + 0.1 * size),
            Crystals => (x.signum(), 0.15 + 0.1 * size, 0.08 + 0.05 * size),
        };
        let (root, normal) = (vec3(31.0, 12.0, 54.0), vec3(x, up, z).normalize());
        Dressing {
            kind,
            material: Material::ALL[variant as usize % Material::ALL.len()],
            root,
            normal,
            length,
            radius,
            variant,
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(400)
    })]

    #[test]
    fn dressing_is_sound_light_and_rooted_in_the_rock(piece in piece()) {
        let model = props::dressing(&piece);
        assert_sound("dressing", &model);
        prop_assert!(model.triangles() <= 500);
        prop_assert!(points(&model).any(|p| (p - piece.root).dot(piece.normal) < 0.0));
        let (min, max) = bounds(&model);
        let reach = match piece.kind {
            DressingKind::Stalactite | DressingKind::LavaDrip => piece.root.y - min.y,
            DressingKind::Stalagmite | DressingKind::Stumps => max.y - piece.root.y,
            DressingKind::Rubble | DressingKind::Crystals => return Ok(()),
        };
        prop_assert!((reach / piece.length - 1.0).abs() < 0.05, "it reaches {reach}");
    }

    #[test]
    fn chips_are_sound_and_about_one_in_radius(variant: u32) {
        let chip = props::chip(variant);
        assert_sound("chip", &chip);
        let radius = points(&chip).map(Vec3::length).fold(0.0, f32::max);
        prop_assert!((0.7..1.3).contains(&radius), "{radius}");
    }
}
