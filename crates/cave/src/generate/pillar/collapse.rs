//! How a bearing pillar brings the roof down.
//!
//! Balls would take hundreds of edits to saw through metres of rock. So the roof over the pillar is
//! generated already split into six blocks, under a sealed aven, and only the capital's skin holds
//! them. The collapse cuts that skin along the hidden joints.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};

use super::{Bearing, CAPITAL, Pillar, SINE};
use crate::{Edit, Field, generate::curves::raised, water::Cascade};

/// The rock between the hall and the joints. Any less would show in the capital's surface.
const SKIN: f32 = 1.0;
/// Half the width of a joint. Rock joins across the diagonal of a cell's face, so it is wider.
const JOINT: f32 = 0.42;
/// From the axis to the joint that runs round the blocks.
const SOCKET: f32 = 4.15;
/// The radius of the balls that cut the skin.
const KERF: f32 = 1.05;
/// How far each block rises above the pillar's height. A taller one might be too large to fall.
const BLOCKS: [f32; 6] = [4.4, 3.4, 4.2, 3.7, 4.5, 3.2];
/// The order in which they drop, so that the roof seems to fail all over at once.
const ORDER: [usize; 6] = [0, 3, 5, 2, 4, 1];
const AVEN_RADIUS: f32 = 7.5;
/// The aven's floor and its crown, above the pillar's height.
const AVEN: [f32; 2] = [4.5, 25.0];

impl Pillar {
    /// The least distance between two that bear, which keeps their avens apart.
    pub(in crate::generate) const BEARERS_APART: f32 = 2.0 * AVEN_RADIUS + 3.0;

    /// The edits that bring it down, in stages to be applied in order, a few ticks apart. The shaft
    /// falls first, and then each of the last six stages drops one block of the roof. There are
    /// none for a pillar that does not [bear](Self::bears).
    pub fn collapse(&self) -> Vec<Vec<Edit>> {
        if !self.bears {
            return Vec::new();
        }
        let on_axis = |up: f32, radius| Edit::hollow(self.foot + Vec3::Y * up, radius);
        let snap = vec![
            on_axis(1.7, self.radius + 0.5),
            on_axis(self.height + CAPITAL[0].y, 2.3),
            // Clay that was packed round the waist would still prop the shaft up.
            on_axis(3.4, 3.1),
        ];
        let rim = CAPITAL.len() - 2;
        let rib =
            |corner| (1..=rim).map(move |knot| Edit::hollow(self.in_skin(corner, knot), KERF));
        let ribs = (0..3).map(|corner| rib(corner).chain(rib(corner + 3)).collect());
        let edge = |face: usize| {
            let [from, to] = [face, face + 1].map(|corner| self.in_skin(corner, rim));
            let cuts = [0.2, 0.4, 0.6, 0.8].map(|share| Edit::hollow(from.lerp(to, share), KERF));
            cuts.to_vec()
        };
        let stages = [snap].into_iter().chain(ribs);
        stages.chain(ORDER.map(edge)).collect()
    }

    /// The water that falls from its aven once the roof has cracked, as far as the first rock.
    pub fn spring(&self, field: &Field) -> Cascade {
        const RADIUS: f32 = 0.55;

        let crown = self.height + AVEN[1];
        let inside = self.foot + Vec3::Y * (self.height + AVEN[1] / 2.0);
        let [down, up] = [Vec3::NEG_Y, Vec3::Y].map(|way| {
            let rock = field.raycast(inside, way, crown);
            rock.map_or(crown, |rock| rock.distance)
        });
        Cascade {
            foot: inside - Vec3::Y * down,
            height: down + up,
            radius: RADIUS,
        }
    }

    /// The middle of the skin behind a knot of the capital, on one of its corners.
    fn in_skin(&self, corner: usize, knot: usize) -> Vec3 {
        let inward = (CAPITAL[knot + 1] - CAPITAL[knot - 1]).perp().normalize();
        let Vec2 { x: out, y: up } = CAPITAL[knot] + inward * (SKIN / 2.0);
        self.foot + raised(self.corner(corner) * (out / SINE), self.height + up)
    }

    /// Metres inside the joints and the aven, given the same for the hall. `roughness` moves the
    /// walls that no cut depends on.
    pub(in crate::generate) fn hidden_air(
        &self,
        bearing: Bearing,
        p: Vec3,
        hall: f32,
        roughness: f32,
    ) -> f32 {
        let up = p.y - self.foot.y - self.height;
        let joints = JOINT - bearing.from_rib.min((bearing.out - SOCKET).abs());
        let over_block = up - BLOCKS[bearing.face] + roughness;
        let socket = (joints.max(over_block))
            .min(SOCKET + JOINT - bearing.out)
            .min(up - CAPITAL[0].y)
            .min(AVEN[1] / 2.0 - up);

        let [floor, crown] = AVEN;
        let aside = p.xz().distance(self.foot.xz());
        let rise = (up - crown / 2.0).max(0.0) * AVEN_RADIUS / (crown / 2.0);
        let dome = AVEN_RADIUS - vec2(aside, rise).length() + roughness;
        let funnel = (up - floor - (bearing.out - SOCKET)) * std::f32::consts::FRAC_1_SQRT_2;
        let beside_blocks = (bearing.out - SOCKET + JOINT).max(over_block);
        let aven = dome.min(funnel).min(beside_blocks);
        socket.max(aven).min(-hall - SKIN)
    }
}
