//! However late the meshes come, what is shown is a closed surface.

use std::{thread, time::Duration};

use bevy::{platform::collections::HashMap, prelude::*};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use underhush::{
    client::{Remeshed, remesh},
    protocol::Difficulty,
};
use underhush_cave::{
    Edit, Material,
    mesh::{self, Mesh},
};

use crate::solo::{Solo, small};

#[derive(Resource, Default)]
struct Shown {
    chunks: HashMap<IVec3, Mesh>,
    /// How many chunks each swap replaced.
    swaps: Vec<usize>,
}

fn show(mut remeshed: On<Remeshed>, mut shown: ResMut<Shown>) {
    shown.swaps.push(remeshed.0.len());
    shown
        .chunks
        .extend(remeshed.0.drain(..).map(|(at, chunk)| (at, chunk.mesh)));
    shown.chunks.retain(|_, mesh| mesh.triangles() > 0);

    let mut unpaired = HashMap::<_, i32>::new();
    for mesh in shown.chunks.values() {
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| mesh.positions[index as usize].map(f32::to_bits));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *unpaired.entry((from.min(to), from.max(to))).or_default() +=
                    if from < to { 1 } else { -1 };
            }
        }
    }
    assert!(
        unpaired.values().all(|count| *count == 0),
        "no hole shows between two swaps"
    );
}

fn watched(seed: &str) -> Solo {
    let watch = |app: &mut App| {
        app.init_resource::<Shown>().add_observer(show);
    };
    let mut solo = Solo::with(small(seed, Difficulty::Peaceful), (remesh, watch));
    catch_up(&mut solo);
    solo
}

fn catch_up(solo: &mut Solo) {
    solo.play(0.05);
    let wanted: HashMap<_, _> = mesh::field(solo.field())
        .into_iter()
        .map(|(at, chunk)| (at, chunk.mesh))
        .collect();
    for _ in 0..6000 {
        if solo.app.world().resource::<Shown>().chunks == wanted {
            return;
        }
        thread::sleep(Duration::from_millis(10));
        solo.play(0.01);
    }
    panic!("the meshes come to match the field");
}

#[test]
fn edits_that_outrun_the_mesher_open_no_holes() {
    let mut solo = watched("outrun");
    let mut random = Pcg32::seed_from_u64(2);
    let corner = vec3(48.0, 16.0, 48.0);
    for _ in 0..30 {
        let at = corner + Sphere::new(2.5).sample_interior(&mut random);
        solo.edit(if random.random_bool(0.7) {
            Edit::hollow(at, 1.2)
        } else {
            Edit::fill(at, 1.2, Material::Clay)
        });
        solo.play(0.01);
        thread::sleep(Duration::from_micros(random.random_range(0..1500)));
    }
    catch_up(&mut solo);
}

#[test]
fn only_touched_chunks_are_meshed_again() {
    let mut solo = watched("touched");
    solo.edit(Edit::hollow(vec3(8.0, 8.0, 8.0), 1.0));
    catch_up(&mut solo);
    solo.edit(Edit::hollow(vec3(16.0, 8.0, 8.0), 1.0));
    catch_up(&mut solo);
    assert_eq!(solo.app.world().resource::<Shown>().swaps[1..], [1, 2]);
}
