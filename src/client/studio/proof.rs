//! Reads a picture's text as it was laid out, and finds any that is cut off or written over.

use bevy::{prelude::*, text::TextLayoutInfo, ui::CalculatedClip};

/// Each fault, in words.
pub(super) fn misprints(world: &mut World, size: UVec2) -> Vec<String> {
    let mut texts = world.query::<(
        &Text,
        &TextLayoutInfo,
        &ComputedNode,
        &UiGlobalTransform,
        &InheritedVisibility,
        Option<&CalculatedClip>,
    )>();
    let screen = Rect::from_corners(Vec2::ZERO, size.as_vec2());
    let (mut faults, mut inked) = (Vec::new(), Vec::<(&str, Rect)>::new());
    for (text, layout, node, place, visibility, clip) in texts.iter(world) {
        let origin = place.translation + node.content_box().min;
        let glyphs = layout.glyphs.iter().map(|glyph| {
            // The atlas keeps a clear pixel round each.
            Rect::from_center_size(origin + glyph.position, glyph.atlas_info.rect.size())
                .inflate(-1.0)
        });
        let ink = glyphs
            .filter(|glyph| !glyph.is_empty())
            .reduce(|all, glyph| all.union(glyph));
        let Some(ink) = ink.filter(|_| visibility.get() && !node.is_empty()) else {
            continue;
        };
        let window = clip.map_or(screen, |clip| clip.clip.intersect(screen));
        if !window.contains(ink.min) || !window.contains(ink.max) {
            faults.push(format!("{:?} is cut off", text.0));
        }
        for (other, _) in inked
            .iter()
            .filter(|(_, other)| !other.intersect(ink).is_empty())
        {
            faults.push(format!("{:?} overlaps {other:?}", text.0));
        }
        inked.push((text, ink));
    }
    faults
}
