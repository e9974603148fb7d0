//! Makes other people's text safe to show and to log.

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{DefaultIgnorableCodePoint, GeneralCategory},
};

/// Enough for Vietnamese, Thai and polytonic Greek, and too few to spill over other lines.
const MOST_MARKS: usize = 3;

/// Keeps what is visible of `text`, on one line with single spaces, up to `most_chars` characters.
pub fn plain(text: &str, most_chars: usize) -> String {
    let mut kept = String::new();
    let mut room = most_chars;
    let mut space_owed = false;
    let mut marks_left = 0;
    for c in text.chars() {
        match kind(c) {
            Kind::Hidden => continue,
            Kind::Space => {
                space_owed = !kept.is_empty();
                marks_left = 0;
                continue;
            }
            Kind::Mark if marks_left == 0 => continue,
            Kind::Mark => marks_left -= 1,
            Kind::Visible => marks_left = MOST_MARKS,
        }
        let Some(left) = room.checked_sub(1 + usize::from(space_owed)) else {
            break;
        };
        room = left;
        if std::mem::take(&mut space_owed) {
            kept.push(' ');
        }
        kept.push(c);
    }
    kept
}

enum Kind {
    Visible,
    Mark,
    Space,
    Hidden,
}

fn kind(c: char) -> Kind {
    use GeneralCategory::*;
    // Unicode counts the empty Braille cell as a symbol.
    if c.is_whitespace() || c == '\u{2800}' {
        return Kind::Space;
    }
    if CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c) {
        return Kind::Hidden;
    }
    match CodePointMapData::<GeneralCategory>::new().get(c) {
        Control | Format | PrivateUse | Unassigned => Kind::Hidden,
        NonspacingMark | EnclosingMark | SpacingMark => Kind::Mark,
        _ => Kind::Visible,
    }
}
