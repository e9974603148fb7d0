//! Each piece, heard through its intro and twice round its loop.

use std::sync::LazyLock;

use underhush_mixer::Piece;

use super::{BAR, Frames, SCORE, Session, level, same};
use crate::synth::measure::{Spectrum, db, likeness, mean_square};

/// A piece's samples, and the frames at which its loop starts and ends.
struct Heard {
    piece: Piece,
    frames: Vec<[f32; 2]>,
    start: usize,
    end: usize,
}

static HEARD: LazyLock<[Heard; 4]> = LazyLock::new(|| {
    Piece::ALL.map(|piece| {
        let bars = SCORE.loop_bars(piece);
        let mut session = Session::new(48_000, Some(piece));
        session.play_until((2 + bars.end + bars.len()) as f64 * BAR);
        let bar = session.frame(BAR);
        Heard {
            piece,
            frames: session.heard.split_off(bar),
            start: bars.start * bar,
            end: bars.end * bar,
        }
    })
});

fn ear(frames: &Frames, ear: usize) -> Vec<f32> {
    frames.iter().map(|frame| frame[ear]).collect()
}

/// The second difference magnifies a step or a kink far more than it does the sound.
pub fn assert_smooth(round_a_joint: &Frames, piece: Piece) {
    let samples = ear(round_a_joint, 0);
    let bends: Vec<f32> = samples
        .windows(3)
        .map(|x| x[0] - 2.0 * x[1] + x[2])
        .collect();
    let joint = samples.len() / 2;
    let kink = mean_square(&bends[joint - 2..joint]) / mean_square(&bends[..joint - 2]);
    assert!(
        kink < 9.0,
        "{piece:?} bends {kink} times as much at the joint as before it"
    );
}

#[test]
fn loops_repeat_exactly_and_leave_the_intro_behind() {
    for Heard {
        piece,
        frames,
        start,
        end,
    } in HEARD.iter()
    {
        assert!(
            same(&frames[*start..*end], &frames[*end..]),
            "{piece:?} repeats"
        );
        assert!(
            !same(&frames[..*start], &frames[end - start..]),
            "{piece:?} has an intro of its own"
        );
    }
}

#[test]
fn loops_have_no_seam() {
    for Heard {
        piece,
        frames,
        start,
        end,
    } in HEARD.iter()
    {
        assert_smooth(&frames[end - 480..end + 480], *piece);
        // The first time, the loop's start was played into with no jump.
        assert!(
            same(&frames[end - 4800..end + 4800], &frames[start - 4800..]),
            "{piece:?} crosses its seam just as it first reached that bar"
        );
    }
}

#[test]
fn pieces_leave_room_for_the_stones() {
    for Heard {
        piece, frames, end, ..
    } in HEARD.iter()
    {
        for (number, phrase) in frames[..*end].chunks_exact(1 << 18).enumerate() {
            let left = ear(phrase, 0);
            let share = db(Spectrum::of_excerpt(&left).share(150.0..400.0));
            println!("{piece:?}, phrase {number}: {share:.1} dB is in the answers' band");
            assert!(share < -20.0);
        }
    }
}

#[test]
fn pieces_are_in_stereo_with_headroom_and_the_hunt_is_loudest() {
    let [calm, hunted, uneasy, dawn] = HEARD.each_ref().map(|heard| level(&heard.frames));
    assert!(
        hunted > dawn && dawn > calm && hunted > calm + 4.0 && calm > uneasy && uneasy > -42.0,
        "{calm}, {hunted}, {uneasy} and {dawn} dB"
    );
    for Heard { piece, frames, .. } in HEARD.iter() {
        let (left, right) = (ear(frames, 0), ear(frames, 1));
        let alike = likeness(&left, &right);
        assert!(
            (0.2..0.95).contains(&alike),
            "{piece:?} is wide, and survives mono: {alike}"
        );
        let balance = db(mean_square(&left) / mean_square(&right));
        assert!(balance.abs() < 2.0, "{piece:?} is centred: {balance} dB");
        assert!(
            frames.as_flattened().iter().all(|x| x.abs() < 0.6),
            "{piece:?} has headroom"
        );
    }
}

#[test]
fn the_uneasy_piece_sinks_the_lullabys_fifth_to_a_tritone() {
    const A_FLAT: usize = 8;
    const A: usize = 9;
    // The tune's first bar follows the intro: a minim on D, and a crotchet above it.
    for (heard, intro, above) in [(&HEARD[0], 4.0, A), (&HEARD[2], 2.0, A_FLAT)] {
        let loudest = |beat: f64| {
            let at = ((intro + beat / 3.0) * BAR * 48_000.0) as usize;
            let octave =
                Spectrum::of_excerpt(&ear(&heard.frames[at..][..12_000], 0)).semitones(72..84);
            (0..12).max_by(|&a, &b| octave[a].total_cmp(&octave[b]))
        };
        assert_eq!([loudest(0.0), loudest(2.0)], [Some(2), Some(above)]);
    }
}

#[test]
fn the_dawn_piece_turns_the_lullaby_to_the_major() {
    // The minor third and sixth over D, against the major ones, in two octaves.
    let minority = |heard: &Heard| {
        let notes = Spectrum::of(&ear(&heard.frames[heard.start..heard.end], 0)).semitones(72..96);
        let share = |steps: [usize; 2]| steps.map(|step| notes[step] + notes[step + 12]);
        db(share([5, 10]).iter().sum::<f32>() / share([6, 11]).iter().sum::<f32>())
    };
    let [calm, dawn] = [&HEARD[0], &HEARD[3]].map(minority);
    assert!(calm > 6.0 && dawn < -6.0, "{calm} and {dawn} dB");
}
