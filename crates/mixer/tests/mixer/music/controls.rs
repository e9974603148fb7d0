//! Volumes, ducking, pauses and mono.

use underhush_mixer::{Bus, Music, Output, Piece, offline::Recording};

use super::{BAR, SCORE, Session, level, same};

/// The calm piece, with `change` made to it half a second in.
fn after(change: impl FnOnce(&mut Session)) -> Session {
    let mut session = Session::new(48_000, Some(Piece::Calm));
    change(session.play_until(BAR + 0.5));
    session.play_until(5.0 * BAR);
    session
}

#[test]
fn every_volume_turns_the_music_down() {
    let changes: [(f32, fn(&mut Session)); 5] = [
        (-6.0, |session| session.music.set_volume(0.5)),
        (-12.0, |session| {
            session.recording.set_volume(Bus::Music, 0.25)
        }),
        (-20.0, |session| {
            session.recording.set_volume(Bus::Master, 0.1)
        }),
        (-24.0, |session| session.music.duck(true)),
        (0.0, |session| {
            session.recording.set_volume(Bus::Effects, 0.0)
        }),
    ];
    let heard = |session: Session| level(session.between(BAR + 0.8, 3.0 * BAR));
    let plain = heard(after(|_| {}));
    for (expected, change) in changes {
        let gain = heard(after(change)) - plain;
        assert!((gain - expected).abs() < 0.1, "{gain} dB, not {expected}");
    }
}

#[test]
fn music_comes_back_in_time_after_a_duck_or_a_pause() {
    let plain = after(|_| {});
    let ducked = after(|session| {
        session.music.duck(true);
        session.play_until(2.0 * BAR).music.duck(false);
    });
    let paused = after(|session| {
        session.recording.set_paused(true);
        session.play_until(2.3 * BAR).recording.set_paused(false);
    });
    assert!(level(paused.between(BAR + 0.6, 2.3 * BAR)) < -120.0);
    for session in [ducked, paused] {
        assert!(same(
            session.between(3.5 * BAR, 5.0 * BAR),
            plain.between(3.5 * BAR, 5.0 * BAR)
        ));
    }
}

#[test]
fn music_that_is_made_late_keeps_to_the_bars_and_ends_when_dropped() {
    let mut session = Session::new(48_000, None);
    session.recording = Recording::new(Output::Mono);
    let mut music = Music::new(&mut session.play_until(1.4 * BAR).recording, SCORE.clone());
    music.want(Some(Piece::Hunted));
    session.play_until(2.5 * BAR);
    drop(music);
    session.play_until(4.0 * BAR);
    assert!(level(session.between(0.0, 2.0 * BAR)) < -120.0);
    assert!(level(session.between(2.9 * BAR, 3.0 * BAR)) > -40.0);
    assert!(level(session.between(3.4 * BAR, 4.0 * BAR)) < -120.0);
}

#[test]
fn mono_folds_the_music() {
    let session = after(|session| session.recording.set_output(Output::Mono));
    let folded = session.between(2.0 * BAR, 3.0 * BAR);
    assert!(level(folded) > -50.0 && folded.iter().all(|[left, right]| left == right));
}
