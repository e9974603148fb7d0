//! Finding a ledge, and climbing onto it.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{
    Body, Hull, Terrain,
    body::{Flight, Footing},
    motion::TERMINAL_SPEED,
};

/// The highest ledge that a body can climb, above its last foothold.
pub(crate) const LEDGE_HEIGHT: f32 = 2.05;
/// How far ahead the hands feel for a top, nearest first.
const REACHES: [f32; 4] = [0.55, 0.8, 1.05, 1.3];
/// The upward part of the normal of a top flat enough to pull up onto.
const FLAT_TOP: f32 = 0.8;
/// A body that falls faster than this cannot catch a ledge.
const FASTEST_CATCH: f32 = 7.0;
/// How far rough rock may push the body off its planned path.
const LEEWAY: f32 = 0.3;
const BASE_SECONDS: f32 = 0.35;
const SECONDS_PER_METRE: f32 = 0.3;

/// A climb under way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Climb {
    pub from: Vec3,
    pub to: Vec3,
    /// From 0 to 1.
    pub progress: f32,
    /// The body's height on the way: it tucks in under a low roof.
    pub height: f32,
}

impl Climb {
    /// Up first and then over, each eased, with the two overlapping.
    fn point(&self, progress: f32) -> Vec3 {
        const RISEN: f32 = 0.8;
        const LEANING: f32 = 0.4;

        let ease = |t: f32| t * t * (3.0 - 2.0 * t);
        let up = ease((progress / RISEN).min(1.0));
        let over = ease(((progress - LEANING) / (1.0 - LEANING)).max(0.0));
        self.from + (self.to - self.from) * Vec3::new(over, up, over)
    }

    /// Where the path leads from `feet` by `progress`. Rock may have pushed the body off it, and
    /// the way back is gradual.
    fn follow(&self, feet: Vec3, progress: f32, hull: Hull, terrain: Terrain) -> Option<Vec3> {
        const RETURN: f32 = 5.0;

        let kept = (1.0 - RETURN * (progress - self.progress)).max(0.0);
        let wanted = self.point(progress) + (feet - self.point(self.progress)) * kept;
        let spot = hull.float(terrain, wanted);
        spot.filter(|spot| spot.distance(self.point(progress)) < LEEWAY)
    }

    fn is_clear(mut self, terrain: Terrain) -> bool {
        const CHECKS: u8 = 16;

        let hull = Hull::STANDING.with_height(self.height);
        let mut stages = (1..=CHECKS).map(|check| f32::from(check) / f32::from(CHECKS));
        let end = stages.try_fold(self.from, |feet, progress| {
            let feet = self.follow(feet, progress, hull, terrain);
            self.progress = progress;
            feet
        });
        end.is_some()
    }

    pub fn advance(self, body: &mut Body, terrain: Terrain, dt: f32) {
        let seconds = BASE_SECONDS + SECONDS_PER_METRE * (self.to.y - self.from.y);
        let progress = (self.progress + dt / seconds).min(1.0);
        let spot = self.follow(body.feet, progress, body.hull(), terrain);
        if spot.is_none() && body.height > Hull::CROUCHED.height {
            // The climb waits for the body to tuck in.
            body.footing = Footing::Mantling(Self {
                height: Hull::CROUCHED.height,
                ..self
            });
            return;
        }
        let Some(feet) = spot else {
            body.velocity = Vec3::ZERO;
            body.footing = Footing::Air(Flight::default());
            return;
        };
        // Rock may shove the body a long way in a very short step.
        body.velocity = (feet - body.feet).clamp_length_max(TERMINAL_SPEED * dt) / dt;
        body.feet = feet;
        body.footing = if progress < 1.0 {
            Footing::Mantling(Self { progress, ..self })
        } else {
            Footing::Ground { normal: Vec3::Y }
        };
    }
}

/// Starts a climb if there is a ledge in `direction`.
pub(super) fn begin(body: &mut Body, direction: Vec2, terrain: Terrain) -> bool {
    let gained = match body.footing {
        Footing::Ground { .. } | Footing::Swimming { .. } => 0.0,
        Footing::Air(flight) if body.velocity.y > -FASTEST_CATCH => flight.gained.max(0.0),
        _ => return false,
    };
    let Some(to) = find_ledge(terrain, body.feet, direction, LEDGE_HEIGHT - gained) else {
        return false;
    };
    let mut climb = Climb {
        from: body.feet,
        to,
        progress: 0.0,
        height: body.height,
    };
    if !climb.is_clear(terrain) {
        climb.height = Hull::CROUCHED.height;
    }
    body.footing = Footing::Mantling(climb);
    body.jump_spent = true;
    true
}

/// Where the feet would stand after climbing at most `height` in `direction`.
pub(crate) fn find_ledge(
    terrain: Terrain,
    feet: Vec3,
    direction: Vec2,
    height: f32,
) -> Option<Vec3> {
    let heading = Vec3::new(direction.x, 0.0, direction.y).try_normalize()?;
    if height <= Hull::STEP || !is_barred(terrain, feet, heading) {
        return None;
    }
    REACHES.into_iter().find_map(|reach| {
        // A roof may hide a low ledge from above, so the hands feel downward from several heights.
        let highest = feet.y + height;
        let tops = (1..=3u8).filter_map(|level| {
            let span = (height - Hull::STEP) * f32::from(level) / 3.0;
            let hands = feet + heading * reach + Vec3::Y * (Hull::STEP + span);
            let open = !terrain.field.is_rock(hands);
            open.then(|| terrain.ground(hands, (height - Hull::STEP) / 3.0))?
        });
        tops.filter(|top| top.normal.y >= FLAT_TOP)
            .filter_map(|top| Hull::CROUCHED.stand(terrain, top.point))
            .map(|top| top.point)
            .find(|&to| {
                let climb = Climb {
                    from: feet,
                    to,
                    progress: 0.0,
                    height: Hull::CROUCHED.height,
                };
                to.y <= highest && climb.is_clear(terrain)
            })
    })
}

/// Whether walking on would not do: a slope that can be walked is not a ledge.
fn is_barred(terrain: Terrain, feet: Vec3, heading: Vec3) -> bool {
    const PACES: usize = 3;
    const PACE: f32 = 0.15;

    let mut walked = feet;
    (0..PACES).any(|_| {
        let wanted = walked + heading * PACE;
        match Hull::STOOPED.stand(terrain, wanted) {
            Some(ground) => {
                walked = ground.point;
                (walked - wanted).dot(heading) < -PACE / 2.0
            }
            None => true,
        }
    })
}
