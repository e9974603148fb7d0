//! A plan view of a cave, drawn like a survey: shaded floors, tinted by depth, on dark rock.

mod marks;
mod ruin;
mod survey;

use glam::{FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use crate::{CELL, Field, Material, generate::Layout, water::Pool};
use ruin::Overlay;
use survey::Survey;

/// The longer side of a picture is near this many pixels, unless the field has more cells.
const SIDE: u32 = 1152;
const ROCK: Vec3 = Vec3::new(0.055, 0.06, 0.075);
const GRID_LINE: Vec3 = Vec3::new(0.09, 0.1, 0.12);
const WALL: Vec3 = Vec3::new(0.93, 0.89, 0.8);
/// The tints of the lowest floor, of one halfway up and of the highest.
const DEPTHS: [Vec3; 3] = [
    Vec3::new(0.2, 0.36, 0.55),
    Vec3::new(0.42, 0.58, 0.53),
    Vec3::new(0.86, 0.72, 0.46),
];
const SHALLOWS: Vec3 = Vec3::new(0.25, 0.62, 0.9);
const DEEPS: Vec3 = Vec3::new(0.04, 0.2, 0.72);
/// Metres between the lines of the grid.
const GRID: f32 = 20.0;

/// An image with -z at the top and +x to the right.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Rows from the top, of sRGB bytes and alpha.
    pub rgba: Vec<u8>,
    pixels_per_metre: f32,
}

impl Picture {
    /// Where a point of the cave is drawn, in pixels from the top left corner.
    pub fn pixel_of(&self, point: Vec3) -> Vec2 {
        point.xz() * self.pixels_per_metre
    }

    /// Paints a line through points of the cave, `width` pixels wide. One point makes a dot.
    pub fn trace(&mut self, points: &[Vec3], width: f32, color: [u8; 3]) {
        let last = IVec2::new(self.width as i32, self.height as i32) - 1;
        for (from, to) in points
            .iter()
            .zip(points.iter().skip(1).chain(points.last()))
        {
            let (from, to) = (self.pixel_of(*from), self.pixel_of(*to));
            let corner = |at: Vec2| at.as_ivec2().clamp(IVec2::ZERO, last).extend(0);
            for pixel in crate::points(corner(from.min(to) - width), corner(from.max(to) + width)) {
                let at = pixel.xy().as_vec2() + 0.5;
                let along =
                    (at - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
                let cover = (width / 2.0 + 0.5 - at.distance(from.lerp(to, along.clamp(0.0, 1.0))))
                    .clamp(0.0, 1.0);
                let start = 4 * (pixel.y as usize * self.width as usize + pixel.x as usize);
                for (old, new) in self.rgba[start..].iter_mut().zip(color) {
                    *old = f32::from(*old).lerp(new.into(), cover).round() as u8;
                }
            }
        }
    }
}

/// Draws the field as it is now. White squares mark the lifts, cyan diamonds the stones' pockets
/// and a red ring the lair. Water is blue, with a pale ring at each waterfall, and gold dots are
/// veins of ore. Lilac discs are the nest's pillars. The lines of the grid are 20 m apart.
///
/// The ruin is drawn from its plan: its storeys violet, rose and orange from the lowest up, with
/// striped stairs and green doors.
pub fn draw(field: &Field, layout: &Layout) -> Picture {
    let cells = field.size().xz();
    let zoom = (SIDE / cells.max_element()).max(1);
    let (size, pixels_per_metre) = (cells * zoom, zoom as f32 / CELL);
    let survey = Survey::new(field);
    let marks = marks::of(layout);
    let ruin = layout.ruin.as_ref().map(Overlay::new);
    let pixel = |index: u32| {
        let pixel = IVec2::new((index % size.x) as i32, (index / size.x) as i32).as_vec2() + 0.5;
        let at = pixel / pixels_per_metre;
        let built = ruin.as_ref().and_then(|ruin| ruin.shade(at));
        let ground =
            built.unwrap_or_else(|| shade(&survey, &layout.waters.pools, at, pixels_per_metre));
        let color = marks
            .iter()
            .fold(ground, |under, mark| mark.over(under, at, pixels_per_metre));
        let color = color.clamp(Vec3::ZERO, Vec3::ONE).extend(1.0);
        color
            .to_array()
            .map(|channel| (channel * 255.0 + 0.5) as u8)
    };
    let pixels = (0..size.x * size.y).into_par_iter();
    Picture {
        width: size.x,
        height: size.y,
        rgba: pixels.flat_map_iter(pixel).collect(),
        pixels_per_metre,
    }
}

fn shade(survey: &Survey, pools: &[Pool], at: Vec2, pixels_per_metre: f32) -> Vec3 {
    let to_grid = (at - (at / GRID).round() * GRID).abs().min_element() * pixels_per_metre;
    let rock = GRID_LINE.lerp(ROCK, to_grid.min(1.0));
    let Some(spot) = survey.at(at) else {
        return rock;
    };
    let depth = 2.0 * survey.share_of_height(spot.floor);
    let mut tint = DEPTHS[0].lerp(DEPTHS[1], depth.min(1.0));
    tint = tint.lerp(DEPTHS[2], (depth - 1.0).max(0.0));
    tint = match spot.material {
        Material::Limestone => tint,
        other => tint.lerp(Vec3::from(other.albedo()).map(f32::sqrt) * 1.15, 0.4),
    };
    let sun = Vec3::new(-0.55, 0.7, -0.45).normalize();
    let lit = 0.3 + 0.9 * spot.normal.dot(sun).max(0.0);
    // Low roofs are dark, so that halls stand out from crawls and undercuts.
    let mut floor = tint * lit * 0.4.lerp(1.0, (spot.headroom / 5.0).min(1.0));
    let bed = Vec3::new(at.x, spot.floor, at.y);
    if let Some(pool) = pools
        .iter()
        .find(|pool| bed.clamp(pool.min, pool.max) == bed)
    {
        let water = SHALLOWS.lerp(DEEPS, ((pool.max.y - bed.y) / 2.5).min(1.0));
        floor = floor.lerp(water, 0.85);
    }

    let inside = spot.inside * pixels_per_metre;
    let outline = (1.2 - inside.abs()).clamp(0.0, 0.8);
    rock.lerp(floor, (inside + 0.5).clamp(0.0, 1.0))
        .lerp(WALL, outline)
}
