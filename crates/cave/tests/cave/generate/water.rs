//! Pools, lakes, sumps and waterfalls, against the finished rock.

use glam::{IVec3, Vec3, Vec3Swizzles};
use underhush_cave::{
    CELL,
    generate::{Cave, Passage, PassageKind, Pocket, Stratum},
    points,
    water::Pool,
};

use super::{SAMPLES, Sample, floors::CROUCHED, is_in_ruin, open};

pub fn sumps(cave: &Cave) -> impl Iterator<Item = &Passage> {
    let passages = cave.layout.passages.iter();
    passages.filter(|passage| passage.kind == PassageKind::Sump)
}

/// How far a point is under a pool's surface.
fn depth(cave: &Cave, point: Vec3) -> f32 {
    let mut pools = cave.layout.waters.pools.iter();
    let pool = pools.find(|pool| point.clamp(pool.min, pool.max) == point);
    pool.map_or(0.0, |pool| pool.max.y - point.y)
}

/// Points all through a pool's box about `spacing` apart, and whether each is on a side or the bottom.
fn lattice(pool: &Pool, spacing: f32) -> impl Iterator<Item = (Vec3, bool)> {
    let last = ((pool.max - pool.min) / spacing).ceil().as_ivec3();
    points(IVec3::ZERO, last).map(move |at| {
        let point = pool.min + (pool.max - pool.min) * at.as_vec3() / last.as_vec3();
        (
            point,
            at.min_element() == 0 || at.x == last.x || at.z == last.z,
        )
    })
}

/// The points of a pool's bed, one under each column of cells that is wet at the surface.
fn bed<'a>(cave: &'a Cave, pool: &'a Pool) -> impl Iterator<Item = Vec3> + 'a {
    let surface = lattice(pool, CELL).map(|(point, _)| point);
    let wet = surface.filter(|&at| at.y > pool.max.y - 1e-3 && !cave.field.is_rock(at));
    wet.map(|at| at - Vec3::Y * open(&cave.field, at, Vec3::NEG_Y))
}

#[test]
fn the_sides_and_bottom_of_every_pool_are_rock_and_no_two_overlap() {
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        let waters = &cave.layout.waters;
        assert_eq!(waters.table, f32::NEG_INFINITY);
        for (index, pool) in waters.pools.iter().enumerate() {
            for (point, _) in lattice(pool, 0.17).filter(|&(_, is_rim)| is_rim) {
                assert!(
                    cave.field.is_rock(point),
                    "{pool:?} leaks at {point} in {recipe:?}"
                );
            }
            assert!(
                bed(cave, pool).count() > 0,
                "{pool:?} is empty in {recipe:?}"
            );
            for other in &waters.pools[..index] {
                let apart = pool.min.cmpgt(other.max).any() || other.min.cmpgt(pool.max).any();
                assert!(apart, "{pool:?} meets {other:?} in {recipe:?}");
            }
        }
    }
}

#[test]
fn lifts_stones_the_lair_and_the_ruin_are_dry() {
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        let layout = &cave.layout;
        let aprons = super::compass(16).map(|side| layout.lift + side * 4.0);
        let pockets = layout.pockets.iter();
        let pockets = pockets.flat_map(|it| [it.stand, it.centre - Vec3::Y * Pocket::RADIUS]);
        let forecourt = layout.ruin.iter().map(|breach| breach.forecourt);
        for place in aprons
            .chain(pockets)
            .chain(forecourt)
            .chain([layout.lift, layout.lair])
        {
            assert_eq!(depth(cave, place), 0.0, "at {place} in {recipe:?}");
        }
        for pool in &layout.waters.pools {
            assert!(
                !lattice(pool, 1.0).any(|(at, _)| is_in_ruin(cave, at)),
                "in {recipe:?}"
            );
        }
    }
}

#[test]
fn each_stratum_has_its_own_amount_of_water() {
    for Sample { recipe, cave, .. } in Sample::standard() {
        let waters = &cave.layout.waters;
        let (pools, deepest, dives, falls) = match cave.layout.stratum {
            Stratum::Limestone => (1..=3, 0.3..=0.6, 0..=0, 0..=0),
            Stratum::Clay => (1..=2, 0.2..=0.6, 0..=0, 0..=0),
            Stratum::Flooded => (6..=14, 2.0..=3.3, 1..=3, 3..=6),
            Stratum::Crystal => (1..=2, 0.4..=0.9, 0..=0, 0..=0),
            Stratum::Basalt => (0..=0, 0.0..=0.0, 0..=0, 0..=0),
        };
        let beds = waters.pools.iter().flat_map(|pool| bed(cave, pool));
        let most = beds.map(|at| depth(cave, at)).fold(0.0, f32::max);
        assert!(
            pools.contains(&waters.pools.len()),
            "{waters:?} in {recipe:?}"
        );
        assert!(deepest.contains(&most), "{most} m deep in {recipe:?}");
        assert!(dives.contains(&sumps(cave).count()), "sumps in {recipe:?}");
        assert!(
            falls.contains(&waters.cascades.len()),
            "falls in {recipe:?}"
        );
    }
}

#[test]
fn nobody_has_to_swim_and_only_the_flooded_stratum_wets_the_way() {
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        let layout = &cave.layout;
        let most = if layout.stratum == Stratum::Flooded {
            0.6
        } else {
            0.0
        };
        for passage in layout
            .passages
            .iter()
            .filter(|it| it.kind != PassageKind::Sump)
        {
            let mouths = [passage.floor[0], *passage.floor.last().unwrap()];
            let across = passage
                .halls
                .into_iter()
                .zip(mouths)
                .flat_map(|(hall, mouth)| {
                    (0..20)
                        .map(move |step| layout.halls[hall].floor.lerp(mouth, step as f32 / 20.0))
                });
            for at in across.chain(passage.floor.iter().copied()) {
                let floor =
                    at + Vec3::Y * (0.7 - open(&cave.field, at + Vec3::Y * 0.7, Vec3::NEG_Y));
                assert!(depth(cave, floor) <= most, "{floor} is deep in {recipe:?}");
            }
        }
    }
}

#[test]
fn most_of_every_bed_can_be_walked_out_of() {
    for Sample {
        recipe,
        cave,
        floors,
    } in Sample::standard()
    {
        let walks = floors.walks(cave.layout.lift, CROUCHED);
        for pool in &cave.layout.waters.pools {
            // The rest is the feet of walls and boulders, where a body does not fit.
            let bed: Vec<_> = bed(cave, pool).collect();
            let walked = bed.iter().filter(|&&at| walks.from(at).is_some()).count();
            assert!(
                walked * 2 > bed.len(),
                "{walked} of {} in {pool:?} in {recipe:?}",
                bed.len()
            );
        }
    }
}

#[test]
fn a_sump_is_one_short_dive_with_a_bed_that_can_be_walked() {
    for Sample {
        recipe,
        cave,
        floors,
    } in SAMPLES.iter()
    {
        for sump in sumps(cave) {
            let walks = floors.walks(cave.layout.lift, CROUCHED);
            let mut dive = 0.0;
            for step in sump.floor.windows(2) {
                assert!(walks.from(step[0]).is_some(), "{} in {recipe:?}", step[0]);
                let waist = step[0] + Vec3::Y;
                let roof = waist + Vec3::Y * open(&cave.field, waist, Vec3::Y);
                if depth(cave, roof) > 0.0 {
                    dive += step[0].xz().distance(step[1].xz());
                }
            }
            assert!(
                (1.5..8.5).contains(&dive),
                "a dive of {dive} m in {recipe:?}"
            );
        }
    }
}

#[test]
fn a_cascade_falls_through_open_air_from_the_roof_to_a_lake() {
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        for fall in &cave.layout.waters.cascades {
            let clear = open(&cave.field, fall.foot, Vec3::Y);
            assert!(
                (clear - fall.height).abs() < 0.05 && clear > 4.0,
                "{fall:?} in {recipe:?}"
            );
            let under = depth(cave, fall.foot - Vec3::Y * 0.1);
            assert!((under - 0.1).abs() < 0.01, "{fall:?} in {recipe:?}");
            assert!(
                fall.foot.distance(cave.layout.lift) > 12.0,
                "{fall:?} in {recipe:?}"
            );
        }
    }
}
