//! The story as it is built in.

use underhush_story::{Entry, story};

/// Lower-case words between single spaces, so that punctuation cannot hide a phrase.
fn bare(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphabetic() && c != '\'');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" ").to_lowercase())
}

fn sentences(text: &str) -> usize {
    text.matches(['.', '?', '!']).count()
}

#[test]
fn the_surface_and_each_stratum_have_four_short_relics() {
    for depth in 0..=5 {
        assert_eq!(story().relics(depth).len(), 4, "at depth {depth}");
        for Entry { title, text } in story().relics(depth) {
            assert!((2..=5).contains(&sentences(text)), "{title}");
        }
    }
}

#[test]
fn a_tool_is_found_in_any_case_and_says_what_it_does_first() {
    assert_eq!(story().tool("BOLT GUN").unwrap().title, "Bolt gun");
    assert_eq!(story().tool("Spoon"), None);
    for Entry { title, text } in story().tools() {
        let paragraphs: Vec<&str> = text.split("\n\n").collect();
        assert_eq!(paragraphs.len(), 2, "{title}");
        assert_eq!(sentences(paragraphs[0]), 1, "{title}");
    }
}

#[test]
fn each_depth_is_told_in_two_sentences() {
    for Entry { title, text } in (1..=6).map(|depth| story().depth(depth)) {
        assert_eq!(sentences(text), 2, "{title}");
    }
}

#[test]
fn no_depth_is_out_of_range() {
    let story = story();
    assert_eq!(story.depth(0), story.depth(1));
    assert_eq!(story.depth(u8::MAX), story.depth(6));
    assert!(story.relics(6).is_empty());
    assert!(story.whispers(0).is_empty() && story.whispers(7).is_empty());
}

#[test]
fn every_whisper_quotes_a_relic_from_no_deeper() {
    let mut read = String::new();
    for depth in 0..=6 {
        read.extend(story().relics(depth).iter().map(|relic| bare(&relic.text)));
        for whisper in story().whispers(depth) {
            let words = bare(&whisper.words);
            assert!(read.contains(&words), "a relic has{words}by depth {depth}");
            let count = words.split_whitespace().count();
            assert!((2..=6).contains(&count), "{words}is a short phrase");
            let spelt = whisper.sounds.split(['/', ',']).count();
            assert_eq!(spelt, count, "every word of{words}is spelt out");
        }
    }
}

#[test]
fn the_ending_is_short_and_the_credits_keep_their_lines() {
    assert!((4..=5).contains(&story().ending().len()));
    let credits = story().credits();
    assert!(credits.iter().any(|entry| entry.text.lines().count() > 1));
}
