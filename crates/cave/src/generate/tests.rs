//! Every level of vector instructions against fixed hashes, and against one point at a time.

use fearless_simd::{dispatch, prelude::*};
use glam::{IVec2, IVec3, UVec3};

use super::{
    Noise, Progress, Recipe, Streams, cave_with,
    curves::{self, raised},
    geology::Geology,
    honeycomb::Honeycomb,
    lanes::{self, LANES, Lanes, Places, Points},
    plan::Plan,
    random::Dice,
};
use crate::{
    Field, Grid, Material,
    automaton::tests::{levels, on_threads},
};

fn dice() -> Dice {
    Streams::new(&Recipe::new("lanes", 1)).open("test", 0)
}

fn hold_to_hash(recipe: &Recipe, hash: &str) {
    let mut layouts = Vec::new();
    for level in levels() {
        for threads in [1, 3] {
            let cave = on_threads(threads, || cave_with(level, recipe, &Progress::default()));
            let cave = cave.unwrap();
            assert_eq!(
                &cave.field.hash()[..hash.len()],
                hash,
                "{recipe:?}, {level:?}, {threads} threads"
            );
            layouts.push(cave.layout);
        }
    }
    assert!(
        layouts.iter().all(|layout| *layout == layouts[0]),
        "{recipe:?} has one layout"
    );
}

#[test]
fn every_level_makes_the_same_cave_in_every_stratum() {
    let shapes = [([64, 32, 64], 3), ([131, 67, 99], 0), ([200, 90, 171], 9)];
    let hashes = [
        ["d058855ef0453bfb", "07c96633281317db", "f54eb2feaabe5587"],
        ["3dfcfaea6b9b372f", "f4dd08db8462a28e", "be112f7771f279b8"],
        ["f52f813871adce26", "0e5f72da0476111d", "7062cb09ab0c83d7"],
        ["54180ad5e717570e", "bbf7821075012c59", "6eb81fec91be3e9a"],
        ["8342bbab0a2c2b16", "83d82dab5b825fe7", "c346ca0fe4037e77"],
    ];
    for (depth, hashes) in (1..).zip(hashes) {
        for (number, ((size, cycles), hash)) in shapes.into_iter().zip(hashes).enumerate() {
            let recipe = Recipe {
                size: size.into(),
                cycles,
                ..Recipe::new(format!("t{depth}{number}"), depth)
            };
            hold_to_hash(&recipe, hash);
        }
    }
}

#[test]
fn every_level_makes_the_same_ruin_and_the_same_nest() {
    hold_to_hash(&Recipe::new("s1", 1), "3153f3946a11229b");
    hold_to_hash(&Recipe::nest("moss"), "5049c389ff55c640");
}

#[test]
fn lanes_round_as_single_points_do() {
    let dice = &mut dice();
    let noise = Noise::rolling(dice);
    for level in levels() {
        for _ in 0..300 {
            dispatch!(level, simd => compare_arithmetic(simd, &noise, dice));
        }
    }
}

#[inline(always)]
fn compare_arithmetic<S: Simd>(simd: S, noise: &Noise, dice: &mut Dice) {
    let (at, size) = (dice.scatter(300.0), dice.between(1.2, 20.0));
    let [y, a, b, c] = [80.0, 3.0, 3.0, 3.0].map(|reach| [(); LANES].map(|()| dice.spread(reach)));
    let [ys, firsts, seconds, thirds] = [y, a, b, c].map(|all| Lanes::load_array(simd, all));
    let honeycomb = Honeycomb::around(at);
    let together = [
        noise.along(Points { at, y: ys }, size),
        lanes::ease(2.0, -1.0, firsts),
        lanes::soft_min(firsts, seconds, size),
        lanes::soft_max(firsts, seconds, 0.5),
        lanes::fraction(firsts),
        honeycomb.air_along([firsts, seconds, thirds]),
    ];
    for lane in 0..LANES {
        let alone = [
            noise.at(raised(at, y[lane]), size),
            curves::ease(2.0, -1.0, a[lane]),
            curves::soft_min(a[lane], b[lane], size),
            curves::soft_max(a[lane], b[lane], 0.5),
            a[lane].rem_euclid(1.0),
            honeycomb.air([a[lane], b[lane], c[lane]]),
        ];
        assert_eq!(together.map(|all| all[lane]), alone, "{:?}", simd.level());
    }
}

#[test]
fn a_bore_is_as_far_from_lanes_as_from_single_points() {
    let dice = &mut dice();
    for depth in 1..=Recipe::MAX_DEPTH {
        let recipe = Recipe::new("bores", depth);
        let (geology, streams) = (Geology::of(recipe.stratum()), Streams::new(&recipe));
        for bore in Plan::draw(UVec3::new(160, 64, 144), geology, &streams).bores() {
            let at = bore.bounds().centre + dice.scatter(8.0);
            let zs = [(); LANES].map(|()| at.y + dice.spread(4.0));
            let sections = zs.map(|z| bore.section(at.with_y(z)));
            for level in levels() {
                for y in [(); LANES].map(|()| dice.between(0.0, 32.0)) {
                    let together = dispatch!(level, simd => {
                        let z = Lanes::load_array(simd, zs);
                        bore.sections(Places { x: at.x, z }).air(y).to_array()
                    });
                    let alone = sections.each_ref().map(|section| section.air(y));
                    assert_eq!(together, alone, "{level:?}");
                }
            }
        }
    }
}

#[test]
fn columns_make_the_field_that_a_dense_grid_does() {
    let dice = &mut dice();
    for _ in 0..40 {
        let size = UVec3::from([(); 3].map(|()| dice.count(1..28) as u32));
        let runs = Grid::from_fn(size.with_y(1), |_| {
            let first = dice.count(0..size.y as usize);
            let cells = (first..dice.count(0..size.y as usize + 1))
                .map(|_| (dice.between(-0.2, 1.2), *dice.pick(&Material::ALL)));
            (first as i32, cells.collect::<Vec<_>>())
        });
        let run = |place: IVec2| runs.get(IVec3::new(place.x, 0, place.y));
        let cell = |at: UVec3| {
            let (first, cells) = &runs[at.with_y(0)];
            let kept = cells.get((at.y as i32 - first) as usize);
            kept.copied().unwrap_or((1.0, Material::Clay))
        };
        let sparse = Field::from_columns(
            size,
            Material::Clay,
            |place| run(place).map(|(first, cells)| (*first, cells.iter().map(|cell| cell.0))),
            |place| run(place).map(|(first, cells)| (*first, cells.iter().map(|cell| cell.1))),
        );
        let dense = Field::from_grid(&Grid::from_fn(size, |at| cell(at).0), |at| cell(at).1);
        assert_eq!(sparse.hash(), dense.hash(), "{size}");
    }
}
