//! Names and chat made plain.

use proptest::prelude::*;
use underhush_link::plain;

use crate::seeded;

#[test]
fn real_writing_is_kept() {
    for text in [
        "Zoë O'Brien",
        "Οδυσσεύς",
        "Фёдор",
        "Nguye\u{302}\u{303}n",
        "洞窟",
        "हिन्दी",
        "ที่นี่",
        "<3 :) 🦇",
    ] {
        assert_eq!(plain(text, 40), text);
    }
}

#[test]
fn what_hides_or_spills_is_removed() {
    for (text, kept) in [
        ("  a \t\r\n b\u{2028}c\u{a0}", "a b c"),
        ("\u{1b}[2Ja\0\u{7f}\u{9b}", "[2Ja"),
        ("a\u{202e}b\u{2066}c\u{200f}", "abc"),
        (
            "\u{200b}\u{feff}\u{3164}\u{2800}\u{ad}\u{e0041}\u{fe0f}\u{e000}",
            "",
        ),
        ("a \u{200b} b", "a b"),
        ("\u{301}a \u{301}b", "a b"),
    ] {
        assert_eq!(plain(text, 40), kept, "{text:?}");
    }
    let pile = format!("a{}", "\u{301}\u{200d}".repeat(50));
    assert_eq!(plain(&pile, 200), "a\u{301}\u{301}\u{301}");
}

#[test]
fn length_is_counted_in_characters() {
    assert_eq!(plain("Фёдор", 3), "Фёд");
    assert_eq!(plain("ab cd", 3), "ab");
    assert_eq!(plain("ab", 0), "");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_ends_up_short_tidy_and_settled(text in "(?s)(.|\\s|\\pM|\\p{Cf}|a){0,30}", most in 0..30usize) {
        let kept = plain(&text, most);
        prop_assert!(kept.chars().count() <= most);
        prop_assert!(!kept.chars().any(char::is_control));
        prop_assert_eq!(&kept.split_whitespace().collect::<Vec<_>>().join(" "), &kept);
        prop_assert_eq!(plain(&kept, most), kept);
    }
}
