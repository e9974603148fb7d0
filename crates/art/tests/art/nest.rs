//! What lies and hangs in the nest.

use glam::Vec3Swizzles;
use underhush_art::nest;

use crate::shells::{assert_sound, bounds, points};

#[test]
fn remains_are_sound_and_lie_low_on_the_floor() {
    for variant in 0..40 {
        let model = nest::remains(variant);
        assert_sound("remains", &model);
        assert!(model.triangles() <= 5_000, "{}", model.triangles());
        assert!(points(&model).all(|p| p.xz().length() < 1.2));
        let (min, max) = bounds(&model);
        assert!((-0.1..0.02).contains(&min.y) && max.y < 0.35, "{min} {max}");
    }
    assert_ne!(nest::remains(0).positions, nest::remains(1).positions);
}

#[test]
fn shrouds_are_sound_and_hang_clear_of_heads() {
    for variant in 0..40 {
        let model = nest::shroud(variant);
        assert_sound("shroud", &model);
        assert!(model.triangles() <= 4_000, "{}", model.triangles());
        assert!(points(&model).all(|p| p.xz().length() < 1.5));
        let (min, max) = bounds(&model);
        assert!((-8.01..-4.99).contains(&min.y) && max.y > 0.99);
    }
}
