//! What a recipe decides, and what it may ask for.

use glam::{IVec3, UVec3};
use rayon::ThreadPoolBuilder;
use underhush_cave::{
    SOLID,
    generate::{self, Progress, Recipe, RecipeError, Stage},
};

use super::make;

fn small(seed: &str) -> Recipe {
    Recipe {
        size: UVec3::new(160, 64, 144),
        ..Recipe::new(seed, 1)
    }
}

#[test]
fn one_recipe_gives_one_cave_on_any_number_of_threads() {
    for depth in 1..=Recipe::MAX_DEPTH {
        let recipe = Recipe {
            depth,
            ..small("threads")
        };
        let [one, three] = [1, 3].map(|threads| {
            let pool = ThreadPoolBuilder::new().num_threads(threads).build();
            pool.unwrap().install(|| make(&recipe))
        });
        assert_eq!(one.field.hash(), three.field.hash());
        assert_eq!(one.layout, three.layout);
    }
}

/// Players share seeds, and a client generates its host's cave, so these hold on every processor.
/// A deliberate change to the caves needs new hashes.
#[test]
fn a_recipe_gives_the_same_cave_on_every_machine() {
    let strata = (1..=Recipe::MAX_DEPTH).map(|depth| Recipe {
        depth,
        ..small("pinned")
    });
    let recipes = strata.chain([Recipe::new("pinned", 3)]);
    let hashes: Vec<_> = recipes.map(|recipe| make(&recipe).field.hash()).collect();
    assert_eq!(
        hashes,
        [
            "04ba1c6063d440909bfc75ec01c51548f360f56ebf400a6fc4837c7bf1727bff",
            "4767c16581525c4413a7db89f19d6741510bf404b8e478edb29015e3336cbe86",
            "93b56d4da011fcae718330d2c0f149b1a4285df1c65488268ecd54f0002b7151",
            "a3e9d3878d9449eac54a269c5a7dae7750921c4a13f7f524de44338f78f4c845",
            "638fdd69bc065fbfbbc4c40fac15046e7ca1193227f619b97b139f9c8d7c37ea",
            "4c9553292c741a8a98b0e6ef56efc2d829f5d3ca6873fab46a7f213efeb58690",
        ]
    );
}

#[test]
fn the_seed_and_the_depth_each_change_the_cave() {
    let deeper = Recipe {
        depth: 2,
        ..small("")
    };
    let [a, b, c] = [small(""), small("Grüße 🕳"), deeper].map(|recipe| make(&recipe).field.hash());
    assert!(a != b && a != c && b != c);
}

#[test]
fn the_automaton_shapes_the_walls_and_leaves_the_plan_alone() {
    let [raw, smoothed] = [0, Recipe::DEFAULT_CYCLES].map(|cycles| {
        make(&Recipe {
            cycles,
            ..small("cycles")
        })
    });
    assert_eq!(raw.layout.lift, smoothed.layout.lift);
    let [raw, smoothed] = [raw, smoothed].map(|cave| {
        let densities = cave.field.densities(IVec3::ZERO, cave.field.size());
        densities
            .as_slice()
            .iter()
            .map(|&density| density < SOLID)
            .collect::<Vec<_>>()
    });
    let air = smoothed.iter().filter(|&&is_air| is_air).count();
    let changed = raw.iter().zip(&smoothed).filter(|(a, b)| a != b).count();
    assert!(
        changed * 10 > air,
        "{changed} cells differ, of {air} of air"
    );
    let faces = |cells: &[bool]| cells.windows(2).filter(|pair| pair[0] != pair[1]).count();
    assert!(
        faces(&raw) * 10 > faces(&smoothed) * 11,
        "static has more surface than rock forms"
    );
}

#[test]
fn a_larger_field_has_more_halls() {
    let halls = |side| {
        let size = UVec3::new(side, 64, side);
        make(&Recipe {
            size,
            ..small("halls")
        })
        .layout
        .halls
        .len()
    };
    assert!(halls(64) < halls(256) && halls(256) < halls(560));
}

#[test]
fn progress_runs_through_every_stage() {
    let progress = Progress::default();
    assert_eq!((progress.fraction(), progress.stage()), (0.0, Stage::Plan));
    let cave = generate::cave(&small("progress"), &progress).unwrap();
    assert_eq!(progress.fraction(), 1.0);
    assert!(cave.seconds.iter().map(|&(stage, _)| stage).eq(Stage::ALL));
}

#[test]
fn a_recipe_beyond_the_limits_is_refused_with_its_cause() {
    let refusal = |change: fn(&mut Recipe)| {
        let mut recipe = small("limits");
        change(&mut recipe);
        generate::cave(&recipe, &Progress::default()).unwrap_err()
    };
    assert_eq!(refusal(|recipe| recipe.depth = 0), RecipeError::Depth(0));
    assert_eq!(refusal(|recipe| recipe.depth = 6), RecipeError::Depth(6));
    assert_eq!(
        refusal(|recipe| recipe.cycles = 65),
        RecipeError::Cycles(65)
    );
    assert_eq!(
        refusal(|recipe| recipe.size.y = 0).to_string(),
        "size 160x0x144 is too small: the least is 64x32x64"
    );
    assert!(matches!(
        refusal(|recipe| recipe.size = UVec3::MAX),
        RecipeError::TooLarge(_)
    ));
    assert!(matches!(
        refusal(|recipe| recipe.size = Recipe::MAX_SIZE),
        RecipeError::TooLarge(_)
    ));
}
