//! Paces the Listener. It may hint at a hall, and never at a position.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::{Mood, Temper};

/// Within this many metres of someone, the Listener is a menace whatever it does.
const NEAR: f32 = 16.0;
/// Menace ebbs this many times more slowly than it builds.
const EBB: f32 = 2.0;
/// How long it stands to be looked at, the first time.
const SIGHTING_SECONDS: f32 = 6.0;
/// The share of a full relief that follows anything but a hunt.
const RESPITE: f32 = 0.35;
/// The share of relief that each further member of the crew takes away.
const SHARED: f32 = 0.04;

/// What the Listener is able to do. Each stone adds to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    /// It has yet to be seen, and harms nobody.
    #[default]
    Harmless,
    Roaming,
    /// It also climbs and clicks.
    Climbing,
    /// It also burrows wherever that is quicker.
    Burrowing,
}

/// All that the director can say to the mind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Wake(Stage),
    /// With the number of a hall.
    Haunt(usize),
    /// Stand and listen, for this many seconds.
    Pose(f32),
    Relent,
    Return,
    /// Come back at once, at a run, and listen harder.
    Enrage,
}

/// How the descent stands.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    pub mood: Mood,
    pub stones_taken: usize,
    pub stones: usize,
    pub crew: usize,
    /// A hall that one of the crew is in or near.
    pub hall: usize,
    /// The hall nearest to the last stone, once no other is left in the rock.
    pub last_stone: Option<usize>,
    /// Metres from the Listener to the nearest of them.
    pub gap: f32,
    /// One of them has it in sight.
    pub seen: bool,
    /// The seconds of relief that their noise has just cost them, however far off they are.
    pub forfeit: f32,
    /// One of them has been sealed in for long enough to cough.
    pub stifling: bool,
}

pub struct Director {
    temper: Temper,
    /// What the difficulty multiplies relief by.
    mercy: f32,
    random: Pcg32,
    pub plot: Plot,
}

/// How far the director has got, which is all of it that a save keeps.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Plot {
    beat: Beat,
    /// Seconds until the beat ends by itself.
    left: f32,
    /// From 0 to 1, at which the crew has earned a rest.
    menace: f32,
    /// Seconds for which it may yet brood over the last stone.
    vigil: f32,
    /// Seconds for which the last hunt still rankles, and the relief that noise has cost since.
    sore: f32,
    goaded: f32,
    /// There has been a hunt, or a fury.
    has_struck: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Beat {
    Sleep,
    Overture,
    Sighting,
    Stalk,
    Hunt,
    Relief,
}

impl Director {
    pub fn new(temper: Temper, mercy: f32, seed: u64) -> Self {
        Self {
            temper,
            mercy,
            random: Pcg32::seed_from_u64(!seed),
            plot: Plot {
                beat: Beat::Sleep,
                left: temper.longest_sleep,
                menace: 0.0,
                vigil: temper.vigil,
                sore: 0.0,
                goaded: 0.0,
                has_struck: false,
            },
        }
    }

    /// Goes straight to what follows the first sighting.
    pub fn skip_overture(&mut self) {
        self.begin(Beat::Stalk, f32::INFINITY);
    }

    /// Moves on by `seconds`, and gives the mind its cues.
    pub fn direct(&mut self, seconds: f32, scene: &Scene, mut give: impl FnMut(Cue)) {
        self.plot.left -= seconds;
        let rate = if scene.gap < NEAR { 1.0 } else { -EBB.recip() };
        self.plot.menace =
            (self.plot.menace + rate * seconds / self.temper.lurking).clamp(0.0, 1.0);
        let over = self.plot.left <= 0.0;

        self.plot.sore -= seconds;
        self.plot.goaded += scene.forfeit;
        let is_goaded = self.plot.sore > 0.0 && self.plot.goaded >= self.temper.goading;

        let is_robbed = !self.plot.has_struck && scene.stones_taken == scene.stones;

        match self.plot.beat {
            // So it is a poor plan to provoke a hunt and dig when that is over, and a crew that
            // has crept past it all the way still has the way home to fear.
            Beat::Stalk | Beat::Relief
                if (is_goaded || is_robbed) && scene.mood != Mood::Hunting =>
            {
                (self.plot.sore, self.plot.has_struck) = (0.0, true);
                self.begin(Beat::Stalk, f32::INFINITY);
                give(Cue::Enrage);
            }
            Beat::Sleep | Beat::Overture if scene.stifling => self.skip_overture(),
            Beat::Sleep if over || scene.stones_taken > 0 || scene.mood != Mood::Dormant => {
                self.begin(Beat::Overture, self.temper.longest_overture);
            }
            Beat::Sleep if scene.forfeit > 0.0 => self.plot.left -= self.temper.stirring,
            Beat::Overture if scene.seen || scene.gap < NEAR / 2.0 => {
                self.begin(Beat::Sighting, SIGHTING_SECONDS);
                give(Cue::Pose(SIGHTING_SECONDS));
            }
            Beat::Overture if over => self.skip_overture(),
            Beat::Sighting if over => give(self.relieve(RESPITE, scene)),
            Beat::Stalk | Beat::Relief if scene.mood == Mood::Hunting => {
                let seconds = self.draw(self.temper.hunt);
                self.begin(Beat::Hunt, seconds);
                self.plot.has_struck = true;
            }
            Beat::Stalk if self.plot.menace >= 1.0 || scene.mood == Mood::Withdrawing => {
                give(self.relieve(RESPITE, scene))
            }
            Beat::Hunt if over || scene.mood != Mood::Hunting => {
                let gave_up = scene.mood == Mood::Hunting;
                self.plot.sore = if gave_up { self.temper.sore } else { 0.0 };
                self.plot.goaded = 0.0;
                give(self.relieve(1.0, scene));
            }
            Beat::Relief if scene.mood != Mood::Withdrawing => {
                self.begin(Beat::Stalk, f32::INFINITY)
            }
            Beat::Relief if over => give(Cue::Return),
            Beat::Relief => self.plot.left -= scene.forfeit,
            _ => {}
        }
        if self.plot.beat != Beat::Sleep {
            give(Cue::Wake(self.stage(scene)));
            give(Cue::Haunt(self.haunt(seconds, scene)));
        }
    }

    /// A crew that hurries to the last stone would otherwise outwalk it, and never meet it.
    fn haunt(&mut self, seconds: f32, scene: &Scene) -> usize {
        match scene.last_stone {
            Some(hall) if self.plot.vigil > 0.0 && self.stage(scene) > Stage::Harmless => {
                self.plot.vigil -= seconds;
                hall
            }
            _ => scene.hall,
        }
    }

    fn stage(&self, scene: &Scene) -> Stage {
        match scene.stones_taken {
            _ if matches!(self.plot.beat, Beat::Overture | Beat::Sighting) => Stage::Harmless,
            0 | 1 => Stage::Roaming,
            taken if taken < scene.stones => Stage::Climbing,
            _ => Stage::Burrowing,
        }
    }

    fn relieve(&mut self, share: f32, scene: &Scene) -> Cue {
        let each = 1.0 - SHARED * scene.crew.saturating_sub(1) as f32;
        let urgency = match self.stage(scene) {
            Stage::Harmless | Stage::Roaming => 1.0,
            Stage::Climbing => self.temper.urgency.0,
            Stage::Burrowing => self.temper.urgency.1,
        };
        let seconds = self.draw(self.temper.relief) * share * each * urgency * self.mercy;
        self.begin(Beat::Relief, seconds);
        self.plot.menace = 0.0;
        Cue::Relent
    }

    fn begin(&mut self, beat: Beat, seconds: f32) {
        (self.plot.beat, self.plot.left) = (beat, seconds);
    }

    fn draw(&mut self, (least, most): (f32, f32)) -> f32 {
        self.random.random_range(least..=most)
    }
}
