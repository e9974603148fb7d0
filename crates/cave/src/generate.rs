//! Making a cave from a seed.
//!
//! One recipe gives one cave on every processor and thread count. So nothing here uses fused
//! multiply-add, the standard library's trigonometry, glam's SIMD types or a hash map's order, and
//! each stage draws from a random stream of its own.

mod breach;
mod clearance;
mod curves;
mod dressing;
mod floor;
mod forms;
mod furnish;
mod geology;
mod honeycomb;
mod hydrology;
mod lanes;
mod layout;
mod nest;
mod noise;
mod ore;
mod pillar;
mod plan;
mod progress;
mod random;
mod recipe;
mod regions;
mod stratum;
#[cfg(test)]
mod tests;
mod volume;
mod walls;
mod weathering;

pub use breach::Breach;
pub use layout::{Dressing, DressingKind, Hall, Layout, Lift, Passage, PassageKind, Pocket};
pub use noise::{Noise, Noises};
pub use pillar::Pillar;
pub use progress::{Progress, Stage};
pub use random::Streams;
pub use recipe::{Recipe, RecipeError};
pub use stratum::Stratum;

use fearless_simd::Level;

use crate::{Field, automaton};
use breach::Hollows;
use geology::Geology;
use hydrology::Hydrology;
use plan::Plan;
use progress::Stopwatch;

/// A generated level.
#[derive(Clone, Debug)]
pub struct Cave {
    /// The rock.
    pub field: Field,
    /// Where everything is.
    pub layout: Layout,
    /// How long each stage took, in order.
    pub seconds: Vec<(Stage, f64)>,
}

/// Generates the cave of a recipe on rayon's threads, and reports to `progress` as it goes.
///
/// # Errors
/// If the recipe fails [`Recipe::check`], or the cave has a ruin and a room's file is faulty.
pub fn cave(recipe: &Recipe, progress: &Progress) -> Result<Cave, RecipeError> {
    cave_with(Level::new(), recipe, progress)
}

/// [`cave`], with the vector instructions of one level.
fn cave_with(level: Level, recipe: &Recipe, progress: &Progress) -> Result<Cave, RecipeError> {
    recipe.check()?;
    if recipe.nest {
        return Ok(nest::nest(level, recipe, progress));
    }
    let streams = Streams::new(recipe);
    let geology = Geology::of(recipe.stratum());
    let mut watch = Stopwatch::new(progress);

    // Drafting a plan is work for one thread, so the others make the noise meanwhile.
    let (mut plan, noises) = watch.time(Stage::Plan, || {
        rayon::join(
            || Plan::draw(recipe.size, geology, &streams),
            || Noises::new(&streams),
        )
    });
    let (mut volume, mut fill) = watch.time(Stage::Density, || {
        let volume = walls::outline(level, recipe.size, &plan, &noises);
        let fill = walls::fill(&volume, geology.ruggedness, &noises, &streams);
        (volume, fill)
    });
    watch.time(Stage::Automaton, || {
        automaton::smooth_with(level, &mut fill, recipe.cycles);
        walls::adopt(&mut volume, &plan, fill);
    });
    let (sights, hydrology, outcrops, ruin) = watch.time(Stage::Carving, || {
        (geology.weathering)(&mut volume, &plan, &noises, &streams);
        floor::cover(&mut volume, geology.sediment, &noises);
        for niche in &mut plan.niches {
            niche.settle(&volume);
        }
        // Choosing forms and basins is mostly work for one thread, and so is laying out the ruin.
        let furnish = || {
            let sights = furnish::furnish(&mut volume, &plan, &noises, &streams);
            (
                sights,
                Hydrology::carve(&mut volume, &plan, &noises, &streams),
            )
        };
        let lay_out = |gate| {
            let breach = Breach::draw(&plan, gate, &streams)?;
            Ok::<_, RecipeError>((gate, Hollows::new(level, gate, &breach), breach))
        };
        let ((sights, hydrology), ruin) = rayon::join(furnish, || plan.gate.as_ref().map(lay_out));
        volume.even_out();
        clearance::wall_in_pockets(&mut volume, &plan);
        clearance::clear(&mut volume, &plan);
        let outcrops = ore::seed(&mut volume, &plan, &streams);
        (sights, hydrology, outcrops, ruin)
    });
    let ruin = ruin.transpose()?;
    let ruin = watch.time(Stage::Ruin, || {
        let (gate, hollows, breach) = ruin?;
        breach::build(&mut volume, gate, &breach, &hollows);
        Some(breach)
    });
    let pockets = plan.pockets(&volume, ruin.as_ref());
    watch.time(Stage::Regions, || {
        regions::tidy(&mut volume, &plan);
        clearance::hollow_pockets(&mut volume, &pockets);
    });
    let field = watch.time(Stage::Chunks, || volume.to_field(geology.bedrock));
    let layout = watch.time(Stage::Dressing, || {
        let (dressing, (veins, waters)) = rayon::join(
            || dressing::dress(&field, &volume, &plan, &sights, &streams),
            || (ore::veins(&field, &outcrops), hydrology.fill(&field)),
        );
        Layout::new(
            recipe.stratum(),
            &plan,
            &volume,
            &sights,
            pockets,
            ruin,
            dressing,
            veins,
            waters,
        )
    });
    volume.discard();
    Ok(Cave {
        field,
        layout,
        seconds: watch.finish(),
    })
}
