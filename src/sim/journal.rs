//! The crew learns the story from each relic that it lifts, and each whisper that it makes out.

use bevy::prelude::*;
use underhush_cave::generate::Recipe;
use underhush_story::story;

use super::{Terrain, Tick};
use crate::protocol::{Campaign, Descent, Noise, Player, Sound};

/// In metres of open passage.
const MADE_OUT_WITHIN: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, learn.in_set(Tick::Verdict));
}

fn learn(
    terrain: Res<Terrain>,
    descent: Option<Single<&Descent>>,
    ears: Query<&Transform, With<Player>>,
    mut noises: MessageReader<Noise>,
    mut campaign: ResMut<Campaign>,
) {
    let depth = descent.map_or(0, |descent| descent.recipe.depth.min(Recipe::MAX_DEPTH));
    for noise in noises.read() {
        let is_heard_by = |ear: &Transform| {
            let heard = (terrain.acoustics).hear(noise.at, ear.translation, MADE_OUT_WITHIN);
            heard.is_some()
        };
        match noise.sound {
            Sound::Relic => {
                let read = &mut campaign.journal.texts[usize::from(depth)];
                *read = read
                    .saturating_add(1)
                    .min(story().relics(depth).len() as u8);
            }
            Sound::Whisper(line)
                if !campaign.journal.has_heard(line) && ears.iter().any(is_heard_by) =>
            {
                campaign.journal.note(line);
            }
            _ => {}
        }
    }
}
