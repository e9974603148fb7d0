//! A plan in metres: its air, its ramps, and the points of its rooms.

use glam::{IVec3, Vec3};
use underhush_ruins::{Bounds, HollowKind, OPENING, Plan, STOREY, TILE, WALL};

use crate::samples;

fn plans() -> impl Iterator<Item = Plan> {
    let catalogue = samples::catalogue();
    (0..40).map(move |seed| Plan::draw(samples::site(seed), &catalogue, seed))
}

/// Along each axis. It is negative where they overlap.
fn gap(a: Bounds, b: Bounds) -> Vec3 {
    a.min.max(b.min) - a.max.min(b.max)
}

/// The cut at the head of a staircase, which its ramp all but fills.
fn is_notch(bounds: Bounds) -> bool {
    bounds.max.y - bounds.min.y < OPENING.y
}

fn holds(bounds: Bounds, point: Vec3) -> bool {
    point.clamp(bounds.min, bounds.max) == point
}

#[test]
fn hollows_never_overlap_and_a_whole_wall_parts_two_spaces() {
    for plan in plans() {
        let hollows = plan.hollows();
        for (index, a) in hollows.iter().enumerate() {
            for b in &hollows[..index] {
                let gap = gap(a.bounds, b.bounds).max_element();
                let is_walled =
                    a.space != b.space && ![a.kind, b.kind].contains(&HollowKind::Doorway);
                let is_buried = is_notch(a.bounds) || is_notch(b.bounds);
                let least = if is_walled && !is_buried { WALL } else { 0.0 };
                assert!(gap >= least, "{a:?} is too near {b:?}");
            }
        }
    }
}

#[test]
fn every_hollow_is_reached_through_openings_as_large_as_a_doorway() {
    for plan in plans() {
        let mut left: Vec<_> = plan.hollows().iter().map(|it| it.bounds).collect();
        let mut reached = vec![left.remove(0)];
        while let Some(here) = reached.pop() {
            reached.extend(left.extract_if(.., |there| {
                let shared = -gap(here, *there);
                let is_tall = shared.y >= OPENING.y || is_notch(*there);
                shared.min_element() >= 0.0 && shared.x.max(shared.z) >= OPENING.x && is_tall
            }));
        }
        assert_eq!(left, []);
    }
}

#[test]
fn a_ramp_runs_from_floor_to_floor_with_headroom_all_the_way() {
    for plan in plans() {
        let hollows = plan.hollows();
        let is_air = |point| hollows.iter().any(|it| holds(it.bounds, point));
        for flight in &plan.staircases {
            let run = flight.climbs.step().as_vec3() * TILE;
            let [lower, upper] = flight.landings().map(|cell| plan.site.floor(cell));
            let (foot, head) = (lower + run / 2.0, upper - run / 2.0);
            let ramp = flight.ramp(&plan.site);
            assert!(holds(ramp, foot) && holds(ramp, head));
            let size = ramp.max - ramp.min;
            assert_eq!((size.y, size.x.max(size.z)), (STOREY, 2.0 * TILE));
            for step in 0..=70 {
                let tread = foot.lerp(head, step as f32 / 70.0);
                for height in [0.01, 0.3, 1.0, 2.0, OPENING.y] {
                    assert!(is_air(tread + Vec3::Y * height), "{flight:?} is blocked");
                }
            }
        }
    }
}

#[test]
fn a_point_in_a_hollow_is_in_its_space() {
    for plan in plans() {
        let hollows = plan.hollows().into_iter();
        for hollow in hollows.filter(|it| it.kind != HollowKind::Doorway) {
            let middle = hollow.bounds.min.midpoint(hollow.bounds.max);
            assert_eq!(plan.space_at(middle), Some(hollow.space));
        }
        assert_eq!(plan.space_at(plan.site.origin - 0.1), None);
    }
}

#[test]
fn a_prototypes_points_turn_with_its_cells() {
    let catalogue = samples::catalogue();
    for plan in plans() {
        for room in &plan.rooms {
            for &socket in &catalogue.prototypes[room.prototype].sockets {
                let floor = plan.site.floor(socket.cell) - plan.site.origin;
                let toward = |step: IVec3| step.as_vec3() * TILE / 2.0;
                let sill = room.point(&plan.site, floor + toward(socket.side.step()));
                let placed = room.socket(socket);
                assert_eq!(
                    sill,
                    plan.site.floor(placed.cell) + toward(placed.side.step())
                );
            }
        }
    }
}
