//! The table as a picture: for each row, our bar above the other's, and a mark at the target.

use std::path::Path;

use anyhow::Result;
use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use crate::table::{Row, Table, Target};

// In pixels.
const WIDTH: i32 = 940;
const MARGIN: i32 = 16;
const HEADING: i32 = 64;
const ROW: i32 = 50;
const BAR: i32 = 17;
const BARS_LEFT: i32 = 220;
const LONGEST_BAR: f64 = 320.0;

const OURS: RGBColor = RGBColor(0x1f, 0x6f, 0xb4);
const THEIRS: RGBColor = RGBColor(0xb8, 0xb8, 0xb8);
const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
const MET: RGBColor = RGBColor(0x1a, 0x7f, 0x37);
const MISSED: RGBColor = RGBColor(0xc6, 0x28, 0x28);

type Page<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;

pub fn draw(table: &Table, title: &str, path: &Path) -> Result<()> {
    let height = HEADING + ROW * table.rows.len() as i32;
    let page = SVGBackend::new(path, (WIDTH as u32, height as u32)).into_drawing_area();
    page.fill(&WHITE)?;
    let key = "Shorter is better, and each pair has its own scale. The upright line is our target.";
    write(&page, title, (MARGIN, MARGIN + 4), HPos::Left, INK)?;
    write(&page, key, (MARGIN, MARGIN + 24), HPos::Left, INK)?;
    for (index, row) in (0..).zip(&table.rows) {
        draw_row(&page, row, HEADING + ROW * index)?;
    }
    Ok(page.present()?)
}

fn draw_row(page: &Page, row: &Row, top: i32) -> Result<()> {
    let limit = match row.target {
        Target::Faster(times) => Some(row.theirs / times),
        Target::Within(times) => Some(row.theirs * times),
        Target::None => None,
    };
    let longest = row.ours.max(row.theirs).max(limit.unwrap_or(0.0));
    let end = |value: f64| BARS_LEFT + (value / longest * LONGEST_BAR).ceil() as i32;
    let labels_left = end(longest) + MARGIN / 2;
    let bars = [("ours", row.ours, OURS), (&row.against, row.theirs, THEIRS)];
    for (top, (name, value, colour)) in [top, top + BAR].into_iter().zip(bars) {
        let corners = [(BARS_LEFT, top), (end(value), top + BAR - 1)];
        page.draw(&Rectangle::new(corners, colour.filled()))?;
        let label = format!("{}, {name}", row.figure(value));
        write(page, &label, (labels_left, top + BAR / 2), HPos::Left, INK)?;
    }
    if let Some(x) = limit.map(end) {
        page.draw(&PathElement::new(
            [(x, top - 3), (x, top + BAR + 2)],
            INK.stroke_width(2),
        ))?;
    }
    write(page, row.work, (MARGIN, top + BAR), HPos::Left, INK)?;
    let colour = row
        .is_met()
        .map_or(INK, |met| if met { MET } else { MISSED });
    let right = |line: i32| (WIDTH - MARGIN, top + BAR / 2 + BAR * line);
    write(page, &row.comparison(), right(0), HPos::Right, INK)?;
    write(page, &row.verdict(), right(1), HPos::Right, colour)
}

fn write(page: &Page, text: &str, at: (i32, i32), side: HPos, colour: RGBColor) -> Result<()> {
    let font = ("sans-serif", 16).into_font().color(&colour);
    Ok(page.draw_text(text, &font.pos(Pos::new(side, VPos::Center)), at)?)
}
