//! Local updates against a rebuild.

use glam::Vec3;
use proptest::prelude::*;
use underhush_cave::{Edit, Material};

use crate::scenes::*;

const ROOMS: [Space; 3] = [
    [[0., 0., 0.], [9., 6., 22.]],
    [[10.5, 0., 0.], [20., 6., 8.]],
    [[14., 2., 13.], [22., 9., 22.]],
];

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn updates_equal_a_rebuild(
        edits in prop::collection::vec(
            ([-1.0_f32..24.0, -1.0_f32..10.0, -1.0_f32..24.0], 0.3_f32..3.0, any::<bool>()),
            25,
        ),
        finish in prop::sample::select(&FINISHES[..]),
    ) {
        let mut field = boxes(&ROOMS, finish);
        let mut updated = acoustics(&field);
        for (centre, radius, fills) in edits {
            let change = field.apply(&match fills {
                true => Edit::fill(centre.into(), radius, Material::Clay),
                false => Edit::hollow(centre.into(), radius),
            });
            updated.update(&field, &change);
            prop_assert!(updated == acoustics(&field), "they differ after {change:?}");
        }
    }
}

#[test]
fn a_snapshot_keeps_the_old_cave() {
    let mut field = boxes(&ROOMS, Finish::Smooth);
    let (source, ear) = (at(4., 2., 4.), at(16., 2., 4.));
    let mut live = acoustics(&field);
    let snapshot = live.clone();
    let change = field.apply(&Edit::hollow(Vec3::new(10., 2., 4.), 1.5));
    live.update(&field, &change);
    assert_eq!(live.air_path(source, ear), Some(12.0));
    assert_eq!(snapshot.air_path(source, ear), None);
}
