//! The ruin as it stands in the field.

use glam::{IVec3, Vec3};
use underhush_cave::{
    CELL, Edit, Field, Material, SOLID,
    generate::{Breach, Recipe},
    points,
    ruins::{Bounds, HollowKind, Solid, TILE, WALL},
};

use super::{SAMPLES, Sample, open, walls};

/// How far behind each face the field's surface lies.
const SKIN: f32 = 0.03;

fn ruins() -> impl Iterator<Item = (&'static Recipe, &'static Field, &'static Breach)> {
    Sample::standard().map(|Sample { recipe, cave, .. }| {
        let breach = cave.layout.ruin.as_ref().expect("it has a ruin");
        (recipe, &cave.field, breach)
    })
}

fn samples_in(bounds: Bounds, margin: f32) -> impl Iterator<Item = IVec3> {
    let (min, max) = ((bounds.min - margin) / CELL, (bounds.max + margin) / CELL);
    points(min.ceil().as_ivec3(), max.floor().as_ivec3())
}

fn holds(bounds: &Bounds, point: Vec3) -> bool {
    point.clamp(bounds.min, bounds.max) == point
}

/// The middle of the gate's sill on the wall's outer face, and the way in.
fn gate(breach: &Breach) -> (Vec3, Vec3) {
    let site = breach.ruin.plan.site;
    let outward = site.gate.1.step().as_vec3();
    (
        site.floor(site.gate.0) + outward * (TILE + WALL) / 2.0,
        -outward,
    )
}

#[test]
fn a_cave_of_the_default_size_has_a_ruin_with_its_last_stone_and_a_second_lift() {
    for Sample { recipe, cave, .. } in SAMPLES.iter() {
        let layout = &cave.layout;
        let is_large = recipe.size.cmpge(Recipe::DEFAULT_SIZE).all();
        assert_eq!(layout.ruin.is_some(), is_large, "in {recipe:?}");
        assert_eq!(layout.lifts().count(), 1 + usize::from(is_large));
        assert_eq!(layout.lifts().next().unwrap().floor, layout.lift);
        if let Some(Breach { ruin, lift, .. }) = &layout.ruin {
            let space = |floor| ruin.plan.space_at(floor + Vec3::Y);
            assert_eq!(space(layout.pockets[4].stand), Some(ruin.plan.shrine));
            assert_eq!(space(lift.floor), Some(ruin.plan.vault));
        }
    }
}

#[test]
fn the_site_is_air_where_it_is_planned_and_masonry_elsewhere() {
    let planned = Sample::standard().zip(ruins());
    for (sample, (recipe, field, breach)) in planned {
        let (plan, lift) = (&breach.ruin.plan, breach.lift.floor);
        let hollows: Vec<_> = plan.hollows().iter().map(|hollow| hollow.bounds).collect();
        let furniture = breach.ruin.furnishing.solids.iter();
        let furniture = furniture.map(|(Solid::Block(bounds) | Solid::Ramp(bounds, _))| *bounds);
        let ramps = plan.staircases.iter().map(|flight| flight.ramp(&plan.site));
        let solids: Vec<_> = furniture.chain(ramps).collect();
        for cell in samples_in(walls(breach), -CELL) {
            let point = cell.as_vec3() * CELL;
            let in_shaft = (point - lift).with_y(0.0).length() < 2.5 && point.y >= lift.y;
            let by_stone = point.distance(sample.cave.layout.pockets[4].centre) < 1.25;
            if in_shaft || by_stone || solids.iter().any(|solid| holds(solid, point)) {
                continue;
            }
            assert_eq!(
                (field.density(cell) < SOLID, field.material(cell)),
                (hollows.iter().any(|it| holds(it, point)), Material::Masonry),
                "at {point} in {recipe:?}"
            );
        }
    }
}

#[test]
fn the_surface_lies_just_behind_each_face_and_stair() {
    for (recipe, field, Breach { ruin, .. }) in ruins() {
        let check = |from: Vec3, direction: Vec3, nominal: f32| {
            let behind = open(field, from, direction) - nominal;
            assert!(
                (behind - SKIN).abs() < 0.015,
                "it is {behind} m behind from {from} in {recipe:?}"
            );
        };
        for hollow in ruin.plan.hollows() {
            let Bounds { min, max } = hollow.bounds;
            if hollow.kind == HollowKind::Doorway {
                let aside = (max - min).with_y(0.0).max_position();
                for axis in [1, aside] {
                    for sign in [1.0, -1.0] {
                        let half = (max - min)[axis] / 2.0;
                        check(min.midpoint(max), Vec3::AXES[axis] * sign, half);
                    }
                }
            }
        }
        for flight in &ruin.plan.staircases {
            let Bounds { min, max } = flight.ramp(&ruin.plan.site);
            let rise = (max - min) * (flight.climbs.step().as_vec3() + Vec3::Y);
            for share in [-0.4, -0.2, 0.0, 0.2, 0.4] {
                check(min.midpoint(max) + rise * share + Vec3::Y, Vec3::NEG_Y, 1.0);
            }
        }
    }
}

#[test]
fn the_cave_bares_the_wall_at_the_gate_and_nowhere_else() {
    for (recipe, field, breach) in ruins() {
        let (sill, inward) = gate(breach);
        let along = inward.cross(Vec3::Y);
        assert!(breach.forecourt.distance(sill - inward * 3.0) < 0.01);
        for (aside, up) in [(-3.0, 0.5), (3.0, 0.5), (-2.5, 4.0), (2.5, 4.0), (0.0, 4.0)] {
            let eye = sill - inward * 2.0 + along * aside + Vec3::Y * up;
            let wall = field.raycast(eye, inward, 9.0).expect("there is a wall");
            assert!(
                wall.material == Material::Masonry && (wall.distance - 2.0).abs() < 0.06,
                "{wall:?} is the ruin's wall in {recipe:?}"
            );
            let drop = open(field, eye, Vec3::NEG_Y) - up;
            assert!(
                drop.abs() < 0.05,
                "the floor is off by {drop} m in {recipe:?}"
            );
        }
        let outside = samples_in(walls(breach), CELL).filter(|&cell| field.density(cell) < SOLID);
        for point in outside.map(|cell| cell.as_vec3() * CELL) {
            let in_shaft = (point - breach.lift.floor).with_y(0.0).length() < 2.5;
            assert!(
                holds(&walls(breach), point) || in_shaft || point.distance(sill) < 8.0,
                "the wall is bare at {point} in {recipe:?}"
            );
        }
    }
}

#[test]
fn nothing_of_the_cave_dresses_the_ruin() {
    for (sample, (recipe, _, breach)) in Sample::standard().zip(ruins()) {
        for piece in &sample.cave.layout.dressing {
            let space = breach.ruin.plan.space_at(piece.root);
            assert_eq!(space, None, "{piece:?} in {recipe:?}");
        }
    }
}

#[test]
fn a_space_is_pierced_by_a_hole_and_not_by_a_dent() {
    for (recipe, field, breach) in ruins() {
        let plan = &breach.ruin.plan;
        let pierced = |field: &Field| -> Vec<usize> {
            let spaces = 0..plan.spaces.len();
            spaces.filter(|&it| breach.is_pierced(field, it)).collect()
        };
        assert_eq!(pierced(field), [0; 0], "as built in {recipe:?}");
        let dug = |centre: Vec3, radius: f32| {
            let mut field = field.clone();
            field.apply(&Edit::hollow(centre, radius));
            pierced(&field)
        };
        for way in &plan.doorways {
            let [ahead, aside] = [0, 1].map(|turn| way.side.turned(turn).step().as_vec3());
            let jamb = plan.site.floor(way.cell) + ahead * TILE / 2.0 + aside * 1.5 + Vec3::Y;
            let found = dug(jamb, 0.4);
            let mut sides = way.beyond.into_iter().chain([way.room]);
            assert!(sides.all(|it| found.contains(&it)), "{way:?} in {recipe:?}");
        }
        let floor = breach.lift.floor;
        assert_eq!(dug(floor, 0.7), [0; 0], "a dent in {recipe:?}");
        assert!(dug(floor, 1.2).contains(&plan.vault), "a pit in {recipe:?}");
    }
}
