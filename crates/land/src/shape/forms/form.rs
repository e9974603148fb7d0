//! The smooth shapes of a tower, a pinnacle and an arch, before the crags roughen them.

use glam::{Vec2, vec2};

use crate::{
    curves::{ease, mix, soft_min},
    noise::{Sheet, Spot},
    shape::MOST_CRAG,
};

/// One form, as it is over one point of the plan.
pub struct Form {
    foot: f32,
    height: f32,
    /// Metres inside its outline at the foot.
    inside: f32,
    kind: Kind,
    /// The share of the crags' relief that it takes.
    pub roughness: f32,
    /// The width of the scree where it meets other rock.
    pub fillet: f32,
}

enum Kind {
    /// Its wall steps in by `setback` at the height `shoulder`, and leans in by `lean` in all.
    Tower {
        shoulder: f32,
        setback: f32,
        lean: f32,
    },
    Pinnacle {
        radius: f32,
    },
    /// A wall with a hole through it. `along` is the distance from its middle.
    Arch {
        along: f32,
        length: f32,
        hole: Vec2,
    },
}

impl Form {
    pub fn tower(spot: Spot, radius: f32, at: Vec2, ribs: Sheet) -> Self {
        /// More than the ribs stand out, and the scree reaches, in radii.
        const FAR: f32 = 2.3;

        let off = spot.heading().rotate(at - spot.at) * vec2(1.0, mix(1.0, 1.5, spot.roll(3)));
        let out = jointed(spot, off);
        let rib = |layer, size| {
            if out < FAR * radius {
                ribs.layer(layer).at(at, size * radius)
            } else {
                0.0
            }
        };
        let height = 10.0 + radius * mix(1.0, 2.5, spot.roll(2));
        let crest = 0.35 * radius * rib(1, 1.0) - 0.5 * out.min(radius);
        Self {
            foot: 0.0,
            height: height + crest,
            inside: radius * (1.0 - 0.3 * rib(0, 0.9).abs()) - out,
            kind: Kind::Tower {
                shoulder: height * (0.55 + 0.4 * rib(2, 2.0)),
                setback: 0.2 * radius,
                lean: radius * mix(0.05, 0.4, spot.roll(4)),
            },
            roughness: 0.4 + radius / 26.0,
            fillet: 7.0,
        }
    }

    /// A blade of rock, with a slanted edge.
    pub fn pinnacle(spot: Spot, at: Vec2) -> Self {
        let radius = mix(1.1, 2.1, spot.roll(1));
        let off = spot.heading().rotate(at - spot.at);
        Self {
            foot: 0.0,
            height: (radius * mix(1.2, 5.5, spot.roll(2)) + 1.1 * off.x).max(0.5),
            inside: radius - jointed(spot, off * vec2(0.65, 1.0)),
            kind: Kind::Pinnacle { radius },
            roughness: 0.55,
            fillet: 1.0,
        }
    }

    pub fn arch(spot: Spot, at: Vec2, spacing: f32) -> Self {
        let span = mix(8.0, 18.0, spot.roll(1));
        let hole = vec2(span, 3.0 + span * mix(0.8, 1.4, spot.roll(2)));
        // Any thinner, and coarse samples would break it.
        let girth = (1.6 + 0.14 * span).max(0.8 * spacing);
        let off = spot.heading().rotate(at - spot.at);
        // One pier is stouter and taller than the other.
        let length = span + girth * if off.x > 0.0 { 4.2 } else { 2.6 };
        let thickness = girth * (1.0 + 0.6 * ease(0.0, length, off.x.abs()));
        Self {
            foot: 0.0,
            height: hole.y + girth * (2.0 + 1.6 * ease(0.3 * span, 1.3 * span, off.x)),
            inside: soft_min(thickness - off.y.abs(), length - off.x.abs(), 2.0),
            kind: Kind::Arch {
                along: off.x.abs(),
                length,
                hole,
            },
            roughness: 0.3 + span / 30.0,
            fillet: 4.0,
        }
    }

    pub fn standing_at(self, foot: f32) -> Self {
        Self { foot, ..self }
    }

    pub fn top(&self) -> f32 {
        self.foot + self.height
    }

    /// How far the point of the plan is from the most that its crags and scree can cover.
    pub fn clearance(&self) -> f32 {
        -self.inside - MOST_CRAG * self.roughness - self.fillet
    }

    /// Metres inside it at height `y`.
    pub fn depth(&self, y: f32) -> f32 {
        let up = y - self.foot;
        let share = (up / self.height).clamp(0.0, 1.0);
        let wall = match self.kind {
            Kind::Tower {
                shoulder,
                setback,
                lean,
            } => self.inside - lean * share - setback * ease(-2.0, 2.0, up - shoulder),
            Kind::Pinnacle { radius } => self.inside - 0.6 * radius * share * share,
            Kind::Arch {
                along,
                length,
                hole,
            } => {
                let round_hole = vec2(along, up.max(0.0) * hole.x / hole.y).length() - hole.x;
                let end = length - along - 0.4 * (length - hole.x) * share * share;
                soft_min(self.inside.min(end), round_hole, 1.5)
            }
        };
        soft_min(wall, self.height - up, 0.4 * self.fillet)
    }
}

/// A length by which circles are six-sided and lopsided, as joints break limestone.
fn jointed(spot: Spot, off: Vec2) -> f32 {
    const JOINTS: [Vec2; 3] = [Vec2::X, vec2(-0.4, 0.917), vec2(-0.6, -0.8)];
    let faces = (0..).zip(JOINTS).map(|(nth, joint)| {
        let across = off.dot(joint);
        across.abs() * mix(1.0, 1.35, spot.roll(8 + 2 * nth + u32::from(across > 0.0)))
    });
    faces.fold(0.0, f32::max)
}
