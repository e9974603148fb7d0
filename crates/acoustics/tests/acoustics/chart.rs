//! The echo map.

use glam::Vec3;
use proptest::prelude::*;
use underhush_acoustics::Chart;
use underhush_cave::Field;

use crate::scenes::*;

/// The corners of each triangle that one sound puts on the map.
fn charted(field: &Field, source: Vec3, reach: f32) -> Vec<[Vec3; 3]> {
    let mut chart = Chart::default();
    let chunks = chart.sound(field, source, reach);
    let meshes = chunks.into_iter().map(|chunk| chart.walls(field, chunk));
    meshes
        .flat_map(|mesh| {
            let (triangles, _) = mesh.indices.as_chunks::<3>();
            let corner = |index: u32| Vec3::from(mesh.positions[index as usize]);
            let corners = triangles.iter().map(|triangle| triangle.map(corner));
            corners.collect::<Vec<_>>()
        })
        .collect()
}

#[test]
fn sound_goes_round_a_corner_and_not_through_a_wall() {
    let field = boxes(
        &[
            [[2.0, 2.0, 2.0], [20.0, 5.0, 5.0]],
            [[17.0, 2.0, 2.0], [20.0, 5.0, 16.0]],
            [[8.0, 2.0, 6.0], [12.0, 5.0, 9.0]],
        ],
        Finish::Smooth,
    );
    let mut chart = Chart::default();
    chart.sound(&field, at(10.0, 3.5, 3.5), 20.0);
    assert!(chart.holds(at(18.5, 3.5, 14.0)));
    assert!(
        !chart.holds(at(10.0, 3.5, 7.0)),
        "a sealed room stays secret"
    );
}

#[test]
fn nothing_beyond_its_reach_is_charted() {
    let field = boxes(&[[[2.0, 2.0, 2.0], [60.0, 5.0, 5.0]]], Finish::Smooth);
    let source = at(5.0, 3.5, 3.5);
    let corners = charted(&field, source, 20.0).concat();
    let distances = corners.iter().map(|corner| corner.distance(source));
    assert_within(0.05, distances.fold(0.0, f32::max), 20.0, "the farthest");
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_call_charts_the_whole_of_a_round_hall(
        radius in 3.0f32..9.0,
        centre in prop::array::uniform3(11.0f32..22.0),
    ) {
        let centre = Vec3::from(centre);
        let field = carve(Vec3::splat(32.0), Finish::Smooth, |p| p.distance(centre) - radius);
        let areas = charted(&field, centre, 10.0)
            .into_iter()
            .map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0);
        let sphere = 4.0 * std::f32::consts::PI * radius * radius;
        assert_within(0.02, areas.sum(), sphere, "the area");
    }
}
