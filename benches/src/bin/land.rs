//! Sprints round a 5 km circle from the camp, and times what streaming costs the main thread.

use std::{
    collections::HashMap,
    f32::consts::TAU,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use glam::{Vec2, Vec3, Vec3Swizzles};
use underhush_benches::measure::{percentiles, resident_megabytes, thread_time};
use underhush_cave::{Edit, Field, mesh::ChunkMesh, walk::Pace};
use underhush_land::{Land, Piece, Store, Streamer};

const METRES: f32 = 5000.0;
const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
const REPORTS: usize = 10;
const STROKES: usize = 20;

struct Walk {
    streamer: Streamer,
    field: Field,
    shown: HashMap<Piece, ChunkMesh>,
    /// Frames in which the ground was not there to stand on.
    stalls: usize,
    most_uploaded: usize,
}

fn main() -> Result<()> {
    let start = Instant::now();
    let land = Land::new("moss");
    println!("Land and camp in {:.2?}.", start.elapsed());
    let fire = land.camp().fire.at;
    let mut walk = Walk {
        streamer: Streamer::new(&land, Store::default(), 1)?,
        field: Land::field(),
        shown: HashMap::new(),
        stalls: 0,
        most_uploaded: 0,
    };
    let first = walk.streamer.settle(&mut walk.field, &[fire], Some(fire));
    walk.shown.extend(first.show);
    println!(
        "The whole view, on one worker, in {:.2?}.\n",
        start.elapsed()
    );

    let mut strokes = Vec::new();
    for _ in 0..STROKES {
        let hit = walk.field.raycast(fire + Vec3::Y, Vec3::NEG_Y, 20.0);
        let edit = Edit::stroke(&hit.context("the camp has no ground")?, Vec3::NEG_Y);
        strokes.push(time(|| drop(walk.streamer.apply(&mut walk.field, &edit))));
        walk.frame(fire);
    }
    let dug = depth(&walk.field, fire)?;

    println!(
        "{:>8}{:>12}{:>12}{:>12}{:>8}{:>11}",
        "metres", "process MB", "field MB", "meshes MB", "meshes", "triangles"
    );
    let leg = (METRES / Pace::default().sprint / FRAME.as_secs_f32()) as usize / REPORTS;
    let (mut frames, mut busy) = (Vec::new(), Vec::new());
    for frame in 0..=leg * REPORTS {
        let share = frame as f32 / (leg * REPORTS) as f32;
        let at = fire.xz() + (Vec2::from_angle(TAU * share) - Vec2::X) * METRES / TAU;
        let was_settled = walk.streamer.is_settled();
        let cost = walk.frame(Vec3::new(at.x, land.height(at), at.y));
        frames.push(cost);
        busy.extend((!was_settled).then_some(cost));
        if frame % leg == 0 {
            walk.report(share * METRES);
        }
    }

    println!(
        "\n{:<34}{:>10}{:>10}{:>10}",
        "main thread, ms", "median", "99th", "most"
    );
    spread(&format!("{} frames", frames.len()), &frames);
    spread(&format!("{} with work", busy.len()), &busy);
    spread(&format!("{STROKES} strokes"), &strokes);
    println!("\nFrames without ground: {}.", walk.stalls);
    println!("Most triangles shown in one frame: {}.", walk.most_uploaded);
    let found = depth(&walk.field, fire)?;
    println!("The hole was {dug:.3} m deep, and is {found:.3} m on return.");
    ensure!(dug > 1.0 && found == dug, "the hole is not as it was left");
    Ok(())
}

impl Walk {
    fn frame(&mut self, at: Vec3) -> [Duration; 2] {
        let mut uploaded = 0;
        let cost = time(|| {
            let update = self.streamer.update(&mut self.field, &[at], Some(at));
            for piece in update.hide {
                self.shown.remove(&piece);
            }
            uploaded = update.show.iter().map(|(_, it)| it.mesh.triangles()).sum();
            self.shown.extend(update.show);
        });
        self.most_uploaded = self.most_uploaded.max(uploaded);
        self.stalls += usize::from(!self.streamer.is_ready(at));
        // The workers get just the time that they would in play. While they are idle, none is spent.
        if !self.streamer.is_settled() {
            thread::sleep(FRAME.saturating_sub(cost[0]));
        }
        cost
    }

    fn report(&self, metres: f32) {
        let bytes = |ChunkMesh {
                         mesh,
                         materials,
                         colors,
                     }: &ChunkMesh| {
            2 * size_of_val(&*mesh.positions)
                + size_of_val(&*mesh.indices)
                + size_of_val(&**colors)
                + materials.len()
        };
        let meshes = self.shown.values();
        let triangles: usize = meshes.clone().map(|it| it.mesh.triangles()).sum();
        let [field, meshes] =
            [self.field.bytes(), meshes.map(bytes).sum()].map(|it| it as f64 / 1e6);
        let (process, count) = (resident_megabytes().unwrap_or(f64::NAN), self.shown.len());
        println!(
            "{metres:>8.0}{process:>12.1}{field:>12.1}{meshes:>12.1}{count:>8}{triangles:>11}"
        );
    }
}

fn depth(field: &Field, ground: Vec3) -> Result<f32> {
    let floor = field.raycast(ground + Vec3::Y, Vec3::NEG_Y, 20.0);
    Ok(ground.y - floor.context("the hole has no floor")?.point.y)
}

/// By the wall clock, and by this thread's own, which stops while others have the processor.
fn time(work: impl FnOnce()) -> [Duration; 2] {
    let (spent, start) = (thread_time(), Instant::now());
    work();
    [start.elapsed(), thread_time() - spent]
}

fn spread(name: &str, costs: &[[Duration; 2]]) {
    for (i, clock) in ["wall", "CPU"].into_iter().enumerate() {
        let times = costs.iter().map(|it| it[i].as_secs_f64() * 1e3).collect();
        let [median, slow, most] = percentiles(times, [50, 99, 100]);
        println!("{name:<28}{clock:<6}{median:>10.3}{slow:>10.3}{most:>10.3}");
    }
}
