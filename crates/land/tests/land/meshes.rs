//! What is drawn: that it is closed, stands on the ground, and is the field's own surface.

use std::collections::{HashMap, HashSet};

use glam::{DVec3, IVec3, Vec2, Vec3, Vec3Swizzles, vec2};
use underhush_cave::{Edit, Material, mesh};
use underhush_land::{Store, Streamer, Tile};

use crate::world::*;

type Point = [u32; 3];

fn triangles(mesh: &mesh::ChunkMesh) -> impl Iterator<Item = [[f32; 3]; 3]> {
    let triangles = mesh.mesh.indices.as_chunks().0.iter();
    triangles.map(|corners| corners.map(|i| mesh.mesh.positions[i as usize]))
}

fn bits(p: [f32; 3]) -> Point {
    p.map(f32::to_bits)
}

fn place(point: Point) -> Vec3 {
    point.map(f32::from_bits).into()
}

/// The edges near `at` that are not run as often one way as the other, with positions bit-equal.
/// Only those on tiles' sides are counted: the mesher's own tests cover the rest.
fn open_edges(scene: &Scene, at: Vec2, radius: f32) -> usize {
    let mut runs: HashMap<[Point; 2], i32> = HashMap::new();
    for (piece, mesh) in &scene.0 {
        let (min, max) = (piece.tile.min(), piece.tile.min() + piece.tile.size());
        if at.clamp(min, max).distance(at) > radius {
            continue;
        }
        for [a, b, c] in triangles(mesh) {
            for [from, to] in [[a, b], [b, c], [c, a]] {
                let [p, q] = [from, to].map(|end| Vec3::from(end).xz());
                let on_side = (p.cmpeq(q) & (p.cmpeq(min) | p.cmpeq(max))).any();
                // A seam's tall quads meet its small ones in T-junctions, on upright lines.
                let is_underside = from[1].max(to[1]) == -48.0;
                if on_side && p != q && !is_underside && p.midpoint(q).distance(at) < radius {
                    let [from, to] = [from, to].map(bits);
                    *runs.entry([from.min(to), from.max(to)]).or_default() +=
                        if from < to { 1 } else { -1 };
                }
            }
        }
    }
    runs.values().filter(|&&runs| runs != 0).count()
}

fn without_seams(scene: &Scene) -> Scene {
    Scene(
        scene
            .surfaces()
            .map(|(&piece, mesh)| (piece, mesh.clone()))
            .collect(),
    )
}

/// Whether the first triangle on a line is seen from behind, as it is through a crack.
fn sees_a_back(triangles: &[[DVec3; 3]], from: DVec3, way: DVec3) -> bool {
    let hits = triangles.iter().filter_map(|&[a, b, c]| {
        let sides = [[a, b], [b, c], [c, a]].map(|[p, q]| (p - from).cross(q - from).dot(way));
        let normal = (b - a).cross(c - a);
        let distance = (a - from).dot(normal) / way.dot(normal);
        let is_within = sides.iter().all(|&it| it >= 0.0) || sides.iter().all(|&it| it <= 0.0);
        let is_back = way.dot(normal) > 0.0;
        // Two seams lie in one plane, and the one that faces the eye is drawn.
        (is_within && (0.0..2.0).contains(&distance))
            .then_some((distance + 1e-6 * f64::from(is_back), is_back))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0))
        .is_some_and(|(_, is_back)| is_back)
}

/// Casts rays from the air across each border between levels, and counts those that get inside.
fn leaks(scene: &Scene, with_seams: bool) -> usize {
    let mut leaks = 0;
    for piece in scene.0.keys() {
        let Some(side) = piece.seam else { continue };
        let (tile, side) = (piece.tile, side.as_vec2());
        let cell = tile.size() / 32.0;
        let at = tile.min() + (Vec2::ONE + side + 0.37 * side.perp()) * tile.size() / 2.0;
        let is_near =
            |tile: Tile| at.clamp(tile.min(), tile.min() + tile.size()).distance(at) < cell;
        let near = scene
            .0
            .iter()
            .filter(|(it, _)| is_near(it.tile) && (with_seams || it.seam.is_none()));
        let near: Vec<_> = near
            .flat_map(|(_, mesh)| triangles(mesh))
            .filter(|corners| Vec3::from(corners[0]).xz().distance(at) < 4.0 * cell)
            .map(|corners| corners.map(|p| Vec3::from(p).as_dvec3()))
            .collect();
        // Just above the highest surface on this side, so that the ray starts in the air.
        let start = (at - side * 0.01).as_dvec2();
        let heights = near.iter().filter_map(|&[a, b, c]| {
            let shares =
                [[b, c], [c, a], [a, b]].map(|[p, q]| (q.xz() - start).perp_dot(p.xz() - start));
            let area: f64 = shares.iter().sum();
            (area > 0.0 && shares.iter().all(|&it| it >= 0.0))
                .then(|| DVec3::from(shares).dot(DVec3::new(a.y, b.y, c.y)) / area)
        });
        let from = DVec3::new(start.x, heights.fold(f64::MIN, f64::max) + 0.02, start.y);
        for rise in [0.0, 0.3, 1.0] {
            let way = Vec3::new(side.x, rise, side.y) * cell;
            leaks += usize::from(sees_a_back(&near, from, way.as_dvec3()));
        }
    }
    leaks
}

#[test]
fn the_view_is_covered_once_by_a_few_hundred_meshes_of_every_level() {
    let tiles: Vec<_> = CAMP_VIEW.surfaces().map(|(piece, _)| piece.tile).collect();
    assert_covered(&tiles, fire());
    assert!(CAMP_VIEW.0.len() < 400, "{} meshes", CAMP_VIEW.0.len());
    let levels: HashSet<_> = tiles.iter().map(|tile| tile.level).collect();
    assert_eq!(levels, (0..=4).collect());
}

fn assert_covered(tiles: &[Tile], eye: Vec3) {
    for share in scattered(300) {
        let at = eye.xz() + Vec2::from_angle(share.x * 7.0) * share.y.powi(2) * Streamer::VIEW;
        let holds = |tile: &&Tile| ((at - tile.min()) / tile.size()).floor() == Vec2::ZERO;
        assert_eq!(tiles.iter().filter(holds).count(), 1, "at {at}");
    }
}

#[test]
fn seams_between_levels_leave_no_open_edge() {
    assert_eq!(open_edges(&CAMP_VIEW, fire().xz(), Streamer::VIEW), 0);
    let bare = without_seams(&CAMP_VIEW);
    assert!(
        open_edges(&bare, fire().xz(), 100.0) > 100,
        "the count must be able to fail"
    );
}

#[test]
fn no_ray_gets_in_between_levels() {
    assert_eq!(leaks(&CAMP_VIEW, true), 0);
    assert!(
        leaks(&CAMP_VIEW, false) > 10,
        "the rays must be able to find a crack"
    );
}

/// Shells of the surface that are joined to no edge of their level, and enclose rock and not air.
fn floating(scene: &Scene, level: u8) -> Vec<Vec3> {
    let tiles: Vec<_> = scene
        .surfaces()
        .filter(|(it, _)| it.tile.level == level)
        .collect();
    let mut numbers: HashMap<Point, usize> = HashMap::new();
    let mut faces = Vec::new();
    for (_, mesh) in &tiles {
        let own = mesh.mesh.positions.iter().map(|&p| {
            let next = numbers.len();
            *numbers.entry(bits(p)).or_insert(next)
        });
        let own: Vec<_> = own.collect();
        let corners = mesh.mesh.indices.as_chunks::<3>().0.iter();
        faces.extend(corners.map(|it| it.map(|i| own[i as usize])));
    }
    let mut points = vec![DVec3::ZERO; numbers.len()];
    for (point, number) in numbers {
        points[number] = place(point).as_dvec3();
    }
    let mut parents: Vec<_> = (0..points.len()).collect();
    fn root(parents: &mut [usize], mut i: usize) -> usize {
        while parents[i] != i {
            parents[i] = parents[parents[i]];
            i = parents[i];
        }
        i
    }
    for &[a, b, c] in &faces {
        let [a, b, c] = [a, b, c].map(|i| root(&mut parents, i));
        (parents[b], parents[c]) = (a, a);
    }
    // A closed shell's area vectors sum to nothing, and its volume is positive round rock.
    let mut shells: HashMap<usize, (DVec3, f64)> = HashMap::new();
    for face in faces {
        let shell = root(&mut parents, face[0]);
        let [a, b, c] = face.map(|i| points[i] - points[shell]);
        let (area, volume) = shells.entry(shell).or_default();
        *area += (b - a).cross(c - a);
        *volume += a.cross(b).dot(c);
    }
    let islands = shells
        .iter()
        .filter(|(_, (area, volume))| area.length() < 1e-6 && *volume > 0.0);
    islands.map(|(&shell, _)| points[shell].as_vec3()).collect()
}

#[test]
fn no_rock_floats_at_any_level() {
    let mut world = World::new(Store::default());
    // Among the towers, pinnacles and arches behind the camp.
    world.settle(&[], Some(fire() - 90.0 * LAND.camp().fire.facing));
    for scene in [&*CAMP_VIEW, &world.scene] {
        for level in 0..=4 {
            assert_eq!(floating(scene, level), [], "level {level}");
        }
    }
}

#[test]
fn edits_and_walking_never_open_a_hole_in_any_frame() {
    let at = corner();
    let mut world = World::new(Store::default());
    world.settle(&[at], Some(at));
    let mut frames = 0;
    while frames < 60 || !world.streamer.is_settled() {
        let eye = at + Vec3::X * frames.min(60) as f32;
        if frames < 60 && frames % 4 == 0 {
            let centre = at + Vec3::new(0.0, -0.05, 0.3) * frames as f32;
            world
                .streamer
                .apply(&mut world.field, &Edit::hollow(centre, 2.0));
        }
        if world.frame(&[at], Some(eye)) {
            assert_eq!(open_edges(&world.scene, at.xz(), 24.0), 0, "frame {frames}");
            let tiles: Vec<_> = world
                .scene
                .surfaces()
                .map(|(piece, _)| piece.tile)
                .collect();
            assert_covered(&tiles, at);
        }
        frames += 1;
    }

    // A ball in the air: near, it is drawn just as the field has it, and far off it is left out.
    let ball = Edit::fill(at + Vec3::Y * 9.0, 2.5, Material::Clay);
    world.streamer.apply(&mut world.field, &ball);
    world.settle(&[at], Some(at + Vec3::X * 60.0));
    assert_eq!(floating(&world.scene, 1), []);
    world.settle(&[at], Some(at));
    assert_eq!(
        floating(&world.scene, 0).len(),
        1,
        "the search must be able to find one"
    );
    for step in [
        vec2(-8.0, -8.0),
        vec2(8.0, -8.0),
        vec2(-8.0, 8.0),
        vec2(8.0, 8.0),
    ] {
        assert_drawn_as_in_the_field(&world, ((at.xz() + step) / 16.0).floor());
    }

    world.settle(&[at], None);
    assert!(world.scene.0.is_empty(), "with no eye nothing is shown");
}

fn assert_drawn_as_in_the_field(world: &World, stack: Vec2) {
    let at = stack.as_ivec2();
    let faces = |mesh: &mesh::ChunkMesh| triangles(mesh).map(|it| it.map(bits)).collect::<Vec<_>>();
    let chunks = (-2..15).map(|y| mesh::chunk(&world.field, IVec3::new(at.x, y, at.y), 1));
    let expected: HashSet<_> = chunks.flat_map(|mesh| faces(&mesh)).collect();
    let mut surfaces = world.scene.surfaces();
    let (_, drawn) = surfaces
        .find(|(it, _)| it.tile == Tile { level: 0, at })
        .unwrap();
    assert!(expected == faces(drawn).into_iter().collect(), "stack {at}");
}
