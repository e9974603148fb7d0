//! The Listener's body at rest, and skinning as a renderer does it.

use std::sync::LazyLock;

use glam::Vec3;
use underhush_art::listener::{Figure, Joint, figure};

use crate::shells::{assert_sound, bounds, points};

pub static FIGURE: LazyLock<Figure> = LazyLock::new(figure);

/// Every vertex, moved by linear blend skinning.
pub fn skinned(figure: &Figure, pose: &[Joint]) -> Vec<Vec3> {
    let carry = |p: Vec3, joint: usize| {
        pose[joint].translation + pose[joint].rotation * (p - figure.rest[joint].translation)
    };
    let bindings = figure.joints.iter().zip(&figure.weights);
    points(&figure.model)
        .zip(bindings)
        .map(|(p, (joints, weights))| {
            (0..4)
                .map(|i| carry(p, joints[i].into()) * weights[i])
                .sum()
        })
        .collect()
}

#[test]
fn the_body_is_sound_and_within_its_budget() {
    assert_sound("the Listener", &FIGURE.model);
    assert!(FIGURE.model.triangles() <= 60_000);
}

#[test]
fn it_stands_2_6_metres_tall_with_overlong_arms() {
    let (min, max) = bounds(&FIGURE.model);
    let on_the_middle_line = points(&FIGURE.model).filter(|p| p.x.abs() < 0.03);
    let crown = on_the_middle_line.map(|p| p.y).fold(0.0, f32::max);
    assert!(
        min.y.abs() < 0.01 && (crown - 2.6).abs() < 0.02,
        "{min} to {crown}"
    );
    // A person's arms span about their height.
    assert!(max.x - min.x > 1.3 * crown);
}

#[test]
fn weights_sum_to_one_and_use_every_joint() {
    let figure = &*FIGURE;
    assert_eq!(figure.weights.len(), figure.model.positions.len());
    assert_eq!(figure.joints.len(), figure.model.positions.len());
    let mut pull = vec![0.0; figure.rest.len()];
    for (joints, weights) in figure.joints.iter().zip(&figure.weights) {
        assert!(weights.iter().all(|&weight| weight >= 0.0));
        assert!((weights.iter().sum::<f32>() - 1.0).abs() < 1e-5);
        (0..4).for_each(|i| pull[usize::from(joints[i])] += weights[i]);
    }
    assert!(pull.iter().all(|&total| total > 5.0), "{pull:?}");
}
