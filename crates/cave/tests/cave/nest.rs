//! The nest, held to its rules by measuring, digging and walking the finished field.

mod collapse;
mod thinning;
mod walking;

use std::sync::LazyLock;

use glam::{IVec3, UVec3, Vec3, Vec3Swizzles};
use rayon::ThreadPoolBuilder;
use underhush_cave::{
    CELL, Change, Field, Grid, Material, SOLID,
    generate::{self, Cave, Layout, Pillar, Progress, Recipe, RecipeError, Stage},
    map,
    water::Waters,
};

/// `NESTS=100` tries that many seeds.
static NESTS: LazyLock<Vec<Cave>> = LazyLock::new(|| {
    let count = std::env::var("NESTS").map_or(4, |count| count.parse().unwrap());
    let nest = |seed: u32| make(&Recipe::nest(format!("nest-{seed}")));
    (0..count).map(nest).collect()
});

fn make(recipe: &Recipe) -> Cave {
    generate::cave(recipe, &Progress::default()).expect("the recipe holds a nest")
}

fn bearers(layout: &Layout) -> impl Iterator<Item = &Pillar> {
    layout.pillars.iter().filter(|pillar| pillar.bears)
}

/// Applies a whole collapse, and gives all that it changed.
fn fell(field: &mut Field, pillar: &Pillar) -> Change {
    let mut whole = Change::default();
    for edit in pillar.collapse().concat() {
        whole.merge(&field.apply(&edit));
    }
    whole
}

fn compass(count: u32) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let (sin, cos) = (index as f32 / count as f32 * std::f32::consts::TAU).sin_cos();
        Vec3::new(cos, 0.0, sin)
    })
}

fn open(field: &Field, from: Vec3, direction: Vec3) -> f32 {
    let hit = field.raycast(from, direction, 300.0);
    hit.expect("the nest is closed").distance
}

/// Which cells are rock, or which are air.
fn cells(field: &Field, rock: bool) -> Grid<bool> {
    let densities = field.densities(IVec3::ZERO, field.size());
    let phases = densities.as_slice().iter().map(|&it| (it >= SOLID) == rock);
    Grid::from_vec(field.size(), phases.collect())
}

/// Clears the cells that `steps` join to a point, and gives their cubic metres.
fn flood(cells: &mut Grid<bool>, start: Vec3, steps: &[IVec3]) -> f32 {
    let (mut edge, mut count) = (vec![(start / CELL).as_ivec3()], 0);
    while let Some(cell) = edge.pop() {
        if cells.get(cell) == Some(&true) {
            cells[cell.as_uvec3()] = false;
            count += 1;
            edge.extend(steps.iter().flat_map(|step| [cell + step, cell - step]));
        }
    }
    count as f32 * CELL.powi(3)
}

/// Prints the range of some measurements, which `--nocapture` shows, and gives it.
fn range(name: &str, values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    let widen = |(least, most): (f32, f32), value: f32| (least.min(value), most.max(value));
    let (least, most) = values.into_iter().fold((f32::MAX, f32::MIN), widen);
    println!("{name}: {least:.2} to {most:.2}");
    (least, most)
}

#[test]
fn a_high_landing_leads_down_to_a_great_dry_hall() {
    for Cave { field, layout, .. } in NESTS.iter() {
        assert!(layout.pockets.is_empty() && layout.ruin.is_none());
        assert_eq!(layout.waters, Waters::NONE);
        assert_eq!((layout.halls.len(), layout.passages.len()), (2, 2));
        let feet = layout.pillars.iter().map(|pillar| pillar.foot);
        for floor in feet.chain([layout.lair]) {
            assert!((4.0..6.0).contains(&(layout.lift.y - floor.y)));
        }
        let roof = open(field, layout.lair + Vec3::Y, Vec3::Y) + 1.0;
        assert!((14.0..17.0).contains(&roof), "the roof is {roof} m up");
        let sight = compass(90).map(|way| open(field, layout.lair + Vec3::Y * 5.0, way));
        let mut sight: Vec<_> = sight.collect();
        sight.sort_by(f32::total_cmp);
        assert!((25.0..30.0).contains(&sight[60]), "walls at {}", sight[60]);
    }
}

#[test]
fn the_lift_stands_on_a_flat_floor_under_a_clear_shaft() {
    for Cave { field, layout, .. } in NESTS.iter() {
        for side in compass(24) {
            let above = |radius: f32| layout.lift + side * radius + Vec3::Y;
            for radius in [0.0, 2.0, 4.0] {
                assert!((open(field, above(radius), Vec3::NEG_Y) - 1.0).abs() < 0.02);
                assert!(open(field, above(radius), Vec3::Y) > 1.5);
            }
            assert!(open(field, above(2.3), Vec3::Y) > layout.lift_top - layout.lift.y + 3.0);
        }
    }
}

#[test]
fn three_pillars_bear_and_they_stand_far_apart() {
    for Cave { layout, .. } in NESTS.iter() {
        assert!((12..=14).contains(&layout.pillars.len()));
        let feet: Vec<_> = bearers(layout).map(|pillar| pillar.foot.xz()).collect();
        assert_eq!(feet.len(), 3);
        assert!((0..3).all(|index| feet[index].distance(feet[(index + 1) % 3]) > 18.0));
        let mut idle = layout.pillars.iter().filter(|pillar| !pillar.bears);
        assert!(idle.all(|pillar| pillar.collapse().is_empty()));
    }
}

#[test]
fn bearers_look_like_the_rest() {
    // The mean height of the capital over a ring, against the pillar's own height.
    let overhead = |field: &Field, pillar: &Pillar, radius: f32| {
        let eyes = compass(60).map(|side| pillar.foot + side * radius + Vec3::Y);
        eyes.map(|eye| open(field, eye, Vec3::Y)).sum::<f32>() / 60.0 - pillar.height
    };
    for Cave { field, layout, .. } in NESTS.iter() {
        for radius in [2.5, 3.5, 4.5] {
            let heights = layout.pillars.iter().map(|it| overhead(field, it, radius));
            let heights: Vec<_> = heights.collect();
            let is_usual = |height: &f32| (height - heights[0]).abs() < 0.12;
            assert!(heights.iter().all(is_usual), "{heights:?}");
        }
    }
}

#[test]
fn the_air_is_the_nest_and_a_sealed_aven_over_each_bearer() {
    for Cave { field, layout, .. } in NESTS.iter() {
        let mut air = cells(field, false);
        assert!(flood(&mut air, layout.lift + Vec3::Y, &IVec3::AXES) > 20_000.0);
        for pillar in bearers(layout) {
            let aven = pillar.foot + Vec3::Y * (pillar.height + 12.0);
            assert!(flood(&mut air, aven, &IVec3::AXES) > 1_500.0);
        }
        assert!(!air.as_slice().contains(&true), "no other air is sealed");
    }
}

#[test]
fn what_dresses_it_lies_on_the_rock() {
    for Cave { field, layout, .. } in NESTS.iter() {
        for &place in &layout.remains {
            for side in compass(8) {
                let drop = open(field, place + 0.9 * side + Vec3::Y * 0.5, Vec3::NEG_Y);
                assert!((drop - 0.5).abs() < 0.25, "remains at {place}: {drop}");
            }
        }
        assert!(layout.shrouds.len() >= 4);
        for &root in &layout.shrouds {
            assert!(field.is_rock(root + Vec3::Y * 0.1));
            assert!(open(field, root - Vec3::Y * 0.1, Vec3::NEG_Y) > 10.0);
        }
        assert!(layout.dressing.len() > 300 && layout.veins.len() >= 2);
        let is_ore = |&vein: &Vec3| field.material_at(vein) == Material::Ore;
        assert!(layout.veins.iter().all(is_ore));
    }
}

#[test]
fn the_map_marks_every_pillar_alike() {
    let Cave { field, layout, .. } = &NESTS[0];
    let picture = map::draw(field, layout);
    let color = |point: Vec3| {
        let pixel = picture.pixel_of(point).as_uvec2();
        &picture.rgba[4 * (pixel.y * picture.width + pixel.x) as usize..][..3]
    };
    let mut marks = layout.pillars.iter().map(|pillar| color(pillar.foot));
    assert!(marks.all(|mark| mark == [217, 153, 242]));
}

#[test]
fn one_seed_gives_one_nest_and_one_ruin_of_it_on_every_machine() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap().install(|| make(&Recipe::nest("pinned")))
    });
    assert_eq!(one.field.hash(), three.field.hash());
    assert_eq!(one.layout, three.layout);
    assert!(one.seconds.iter().map(|&(stage, _)| stage).eq(Stage::ALL));

    let sent = postcard::to_allocvec(&one.layout).unwrap();
    let (layout, mut field) = (postcard::from_bytes(&sent).unwrap(), three.field);
    bearers(&layout).for_each(|pillar| drop(fell(&mut field, pillar)));
    assert_eq!(
        [one.field.hash(), field.hash()],
        [
            "f9043806b5b3ebbfd1169549bb87f848c4361a945c9d1284a84ffdf6f7a9801a",
            "0307d9ab672bcefdc712c354cde9ed0f732b79d16f14db35d76c3f45abe9307b"
        ]
    );
}

#[test]
fn a_nest_needs_its_depth_and_room() {
    let recipe = |depth, size| Recipe {
        depth,
        size,
        ..Recipe::nest("limits")
    };
    let (depth, size) = (Recipe::MAX_DEPTH, Recipe::NEST_SIZE);
    assert_eq!(recipe(4, size).check(), Err(RecipeError::NestDepth(4)));
    for short in UVec3::AXES.map(|axis| size - axis) {
        let refusal = Err(RecipeError::NestSize(short));
        assert_eq!(recipe(depth, short).check(), refusal);
    }
    let Cave {
        mut field, layout, ..
    } = make(&recipe(depth, UVec3::new(301, 99, 215)));
    assert!(bearers(&layout).all(|pillar| fell(&mut field, pillar).fallen.len() >= 6));
}
