//! What a mind takes with it through a save.

use serde::{Deserialize, Serialize};

use super::{Belief, Lessons, Mind, Mood, Stage, Vec3};

/// It holds none of the [`Temper`](crate::Temper), which may be tuned between saving and opening.
#[derive(Clone, Serialize, Deserialize)]
pub struct Memory {
    stage: Stage,
    mood: Mood,
    belief: Option<Belief>,
    lessons: Lessons,
    agitation: f32,
    fury: f32,
    larders: Vec<(Vec3, f32)>,
}

impl Mind {
    pub fn memory(&self) -> Memory {
        Memory {
            stage: self.stage,
            mood: self.mood,
            belief: self.belief,
            lessons: self.lessons.clone(),
            agitation: self.agitation,
            fury: self.fury,
            larders: self.larders.clone(),
        }
    }

    /// Its mood starts over, so a hunt gives its warning again.
    pub fn recall(&mut self, memory: Memory) {
        self.stage = memory.stage;
        self.belief = memory.belief;
        self.lessons = memory.lessons;
        self.agitation = memory.agitation;
        self.fury = memory.fury;
        self.larders = memory.larders;
        self.enter(memory.mood);
    }
}
