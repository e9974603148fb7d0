//! Columns of stacked drums or blocks, and pilasters.

use glam::{Vec2, Vec3, Vec4, vec3};
use underhush_ruins::{Order, Piece};

use super::{
    mason::{FOOTING, Mason},
    solids::core,
    stone::{DARK, GREY, PALE},
};
use crate::{
    Model,
    finish::shade,
    grain::{Dice, ramp},
    loft::{circle, loft},
};

const BASE: f32 = 0.42;
const CAPITAL: f32 = 0.5;
/// A round shaft is this much wider than its box, so as to cover the rock's corners.
const GIRTH: f32 = 1.08;

pub(super) fn column(mason: &mut Mason, order: Order) {
    let height = mason.size.y;
    // What is left of a broken one hangs from the roof, and stays over a miner's head.
    let hanging = height - ((height - 2.2) * 0.35).max(CAPITAL);
    let shafts = match mason.is_broken {
        true => vec![
            [BASE, Piece::STUMP + 0.02],
            [hanging.min(height - CAPITAL - 0.2), height - CAPITAL],
        ],
        false => vec![[BASE, height - CAPITAL]],
    };
    square(mason, GREY, [0.0, 0.22], 0.12);
    moulding(mason, order, [0.22, BASE], [1.2, 1.12]);
    for shaft in shafts {
        let tallest = if order == Order::Square { 0.55 } else { 1.0 };
        for (number, heights) in mason.spans(shaft, tallest, 0.12, 0).into_iter().enumerate() {
            match order {
                Order::Square => square(
                    mason,
                    [PALE, GREY][number % 2],
                    heights,
                    [0.02, 0.04][number % 2],
                ),
                _ => drum(mason, PALE, heights, [GIRTH; 2], order == Order::Fluted),
            }
        }
    }
    moulding(mason, order, [height - CAPITAL, height - 0.24], [1.1, 1.3]);
    square(mason, PALE, [height - 0.24, height], 0.17);
}

fn footing(mason: &Mason, [low, high]: [f32; 2]) -> Vec3 {
    match mason.is_broken {
        true if low > Piece::STUMP => Vec3::Y * (mason.size.y + FOOTING),
        true => Vec3::Y * Piece::STUMP / 2.0,
        false => core(mason, Vec3::Y * low.midpoint(high)),
    }
}

fn square(mason: &mut Mason, stone: Vec4, heights: [f32; 2], proud: f32) {
    let half = mason.size / 2.0 + proud;
    mason.lay_box(
        footing(mason, heights),
        stone,
        (-half).with_y(heights[0]),
        half.with_y(heights[1]),
    );
}

fn moulding(mason: &mut Mason, order: Order, heights: [f32; 2], girths: [f32; 2]) {
    match order {
        Order::Square => square(mason, DARK, heights, 0.08),
        _ => drum(mason, DARK, heights, girths, false),
    }
}

/// `girths` are its widths below and above, as shares of the box's.
fn drum(mason: &mut Mason, stone: Vec4, heights: [f32; 2], girths: [f32; 2], is_fluted: bool) {
    let half = Vec2::new(mason.size.x, mason.size.z) / 2.0;
    let shape = turned(
        &mut mason.dice,
        heights,
        girths.map(|girth| half * girth),
        is_fluted,
    );
    mason.lay(&[footing(mason, heights)], stone, shape);
}

fn turned(dice: &mut Dice, [low, high]: [f32; 2], radii: [Vec2; 2], is_fluted: bool) -> Model {
    const BEVEL: f32 = 0.022;
    let sides = if is_fluted { 24 } else { 14 };
    let slip = dice.direction().with_y(0.0) * 0.012;
    let mut ring = |y: f32, radius: Vec2, inset: f32, chips: f32| {
        let point = |(side, on): (usize, Vec2)| {
            let flute = if is_fluted {
                [0.035, -0.03][side % 2]
            } else {
                0.0
            };
            let on = on * (radius + flute - inset);
            vec3(on.x, y + chips * dice.between(0.0, 1.0).powi(8), on.y) + slip
        };
        circle(sides).enumerate().map(point).collect()
    };
    let chip = (high - low) * 0.2;
    let shell = loft([
        ring(low, radii[0], BEVEL, 0.0),
        ring(low + BEVEL, radii[0], 0.0, chip),
        ring(high - BEVEL, radii[1], 0.0, -chip),
        ring(high, radii[1], BEVEL, 0.0),
    ]);
    let shell = if is_fluted { shell.faceted() } else { shell };
    shell.painted(|p, _| {
        let joint = ramp(0.0, BEVEL, (p.y - low).min(high - p.y));
        let out = (p - slip).with_y(0.0).length() / radii[0].x;
        let light = if is_fluted {
            0.6 + 0.4 * ramp(0.94, 1.05, out)
        } else {
            1.0
        };
        shade(
            Vec4::ONE,
            if out < 0.5 {
                1.0
            } else {
                light * (0.35 + 0.65 * joint)
            },
        )
    })
}

pub(super) fn pilaster(mason: &mut Mason) {
    mason.face_wall();
    let size = mason.size;
    let lay = |mason: &mut Mason, stone, [low, high]: [f32; 2], proud: f32| {
        let half = size.x / 2.0 + proud;
        mason.lay_on_wall(
            stone,
            vec3(-half, low, -0.1),
            vec3(half, high, size.z + proud),
        );
    };
    let neck = size.y - 0.18;
    lay(mason, GREY, [0.0, 0.55], 0.04);
    for heights in mason.spans([0.55, neck], 0.65, 0.15, 0) {
        lay(mason, PALE, heights, 0.0);
    }
    lay(mason, DARK, [neck, size.y], 0.06);
}
