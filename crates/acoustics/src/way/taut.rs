//! Pulling a line of points through air tight, like a string round the corners of the rock.

use glam::Vec3;
use underhush_cave::Field;

use crate::barrier::CLEARANCE;

/// A bend is brought this near to the rock, or within this share of its leg if that is more.
const PRECISION: f32 = 0.15;
const LEG_PRECISION: f32 = 0.08;
/// The bend that the ear sees is placed within this share of its distance.
const BEARING_PRECISION: f32 = 0.03;
/// A shorter move along an edge gains too little length to be worth its rays.
const LEAST_SLIDE: f32 = 0.5;
/// A bend is not split to gain less than this.
const SLACK: f32 = 0.25;
/// A pass of pulling that takes less than this share off the length is the last.
const SETTLED: f32 = 0.03;
const MAX_PASSES: usize = 8;
/// Looking this many points ahead at once saves most of the rays on a straight run.
const LEAP: usize = 3;

pub(super) fn length(line: &[Vec3]) -> f32 {
    line.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// The point that is `metres` along `line`, or its end.
pub(super) fn point_along(line: &[Vec3], mut metres: f32) -> Vec3 {
    for leg in line.windows(2) {
        let length = leg[0].distance(leg[1]);
        if length >= metres {
            return leg[0].move_towards(leg[1], metres);
        }
        metres -= length;
    }
    line[line.len() - 1]
}

/// Shortens `line` between its ends, without letting it pass to the other side of any large rock.
pub(super) fn pull(field: &Field, line: &mut Vec<Vec3>) {
    let mut anchor = 0;
    while anchor + 2 < line.len() {
        skip(field, line, anchor);
        anchor += 1;
    }
    let mut backward = false;
    for pass in 0..MAX_PASSES {
        let before = length(line);
        *line = tightened(field, line);
        line.reverse();
        backward = !backward;
        if pass > 0 && length(line) > before * (1.0 - SETTLED) {
            break;
        }
    }
    if backward {
        line.reverse();
    }
}

/// Drops a start that goes the long way round a pillar, as one from beside it may.
pub(super) fn clear_pillar(field: &Field, line: &mut Vec<Vec3>) {
    /// No loop this short has a passage of its own.
    const ROUND_A_PILLAR: f32 = 12.0;

    let near = (2..line.len()).take_while(|&end| length(&line[..=end]) < ROUND_A_PILLAR);
    let seen = (2..2 + near.count()).rfind(|&end| field.sees(line[0], line[end]));
    if let Some(end) = seen {
        line.drain(1..end);
    }
}

/// Pulls `line` only as far as its first bend, and rounds off the rest unseen.
pub(super) fn pull_start(field: &Field, line: &mut Vec<Vec3>) {
    skip(field, line, 0);
    skip(field, line, 1);
    let mut rest = line.split_off(line.len().min(3));
    pull(field, line);
    round_off(line[line.len() - 1], &mut rest);
    line.extend(rest);
}

/// Places the first bend more finely than length needs, because sound comes from it.
pub(super) fn pin_start(field: &Field, line: &mut [Vec3]) {
    if let [ear, bend, after, ..] = line {
        let precision = (BEARING_PRECISION * ear.distance(*bend)).max(CLEARANCE);
        *bend = slid(field, *ear, *bend, *after, precision);
        *bend = last_seen(field, *after, [*bend, *ear], precision);
        *bend = last_seen(field, *ear, [*bend, *after], precision);
    }
}

/// Smooths the points that follow `start`, which shortens them about as much as pulling would, and
/// casts no rays. The last stays where it is.
pub(super) fn round_off(start: Vec3, line: &mut [Vec3]) {
    const PASSES: usize = 3;
    for _ in 0..PASSES {
        let mut before = start;
        for next in 1..line.len() {
            let rounded = before.midpoint(line[next]).midpoint(line[next - 1]);
            before = std::mem::replace(&mut line[next - 1], rounded);
        }
    }
}

/// Drops the points after `anchor`, up to the last of a run that it sees.
pub(super) fn skip(field: &Field, line: &mut Vec<Vec3>, anchor: usize) {
    let (mut seen, mut hidden) = (anchor + 1, line.len());
    while seen + 1 < hidden {
        let next = (seen + LEAP).min(hidden - 1);
        *(if field.sees(line[anchor], line[next]) {
            &mut seen
        } else {
            &mut hidden
        }) = next;
    }
    if seen < line.len() {
        line.drain(anchor + 1..seen);
    }
}

/// One pass from the first point to the last that drops, moves or splits each bend.
fn tightened(field: &Field, line: &[Vec3]) -> Vec<Vec3> {
    let mut tight = vec![line[0]];
    for leg in line[1..].windows(2) {
        let (before, bend, after) = (tight[tight.len() - 1], leg[0], leg[1]);
        if field.sees(before, after) {
            continue;
        }
        let bend = slid(field, before, bend, after, LEAST_SLIDE);
        let bend = last_seen(
            field,
            before,
            [bend, after],
            precision(bend.distance(after)),
        );
        tight.extend(chamfer(field, before, bend, after).map_or(vec![bend], Vec::from));
    }
    tight.extend(line[1..].last());
    tight
}

/// The farthest point of a leg that `eye` sees, given that it sees the start and not the end.
fn last_seen(field: &Field, eye: Vec3, [start, end]: [Vec3; 2], precision: f32) -> Vec3 {
    let point = |metres| start.move_towards(end, metres);
    point(reach(0.0, start.distance(end), precision, |metres| {
        field.sees(eye, point(metres))
    }))
}

/// Moves a bend along the edge that it rests on, to where its two legs climb alike, if that is
/// over `least` metres away.
fn slid(field: &Field, before: Vec3, bend: Vec3, after: Vec3, least: f32) -> Vec3 {
    let clear = |moved: Vec3| field.sees(before, moved) && field.sees(moved, after);
    // Most edges are nearly upright or nearly level.
    let level = (after - before).cross(Vec3::Y).normalize_or(Vec3::X);
    [Vec3::Y, level].into_iter().fold(bend, |bend, edge| {
        let [(near, rise), (far, end)] = [before, after].map(|point| {
            let along = (point - bend).dot(edge);
            ((point - bend - edge * along).length(), along)
        });
        let shift = rise + (end - rise) * near / (near + far);
        [shift, shift / 2.0]
            .into_iter()
            .filter(|shift| shift.abs() > least)
            .map(|shift| bend + edge * shift)
            .find(|&moved| clear(moved))
            .unwrap_or(bend)
    })
}

/// Two bends in place of one that stands well off blunt rock.
fn chamfer(field: &Field, before: Vec3, bend: Vec3, after: Vec3) -> Option<[Vec3; 2]> {
    let (back, behind) = (before - bend).normalize_and_length();
    let (on, ahead) = (after - bend).normalize_and_length();
    let gain_per_metre = 2.0 - back.distance(on);
    let (least, most) = (SLACK / gain_per_metre, behind.min(ahead));
    let cut = |depth: f32| [bend + back * depth, bend + on * depth];
    let clear = |depth: f32| field.sees(cut(depth)[0], cut(depth)[1]);
    (least < most && clear(least)).then(|| cut(reach(least, most, precision(most - least), clear)))
}

fn precision(leg: f32) -> f32 {
    PRECISION.max(LEG_PRECISION * leg)
}

/// The greatest value for which `holds`, given that it does at `good` and not at `bad`.
fn reach(mut good: f32, mut bad: f32, precision: f32, holds: impl Fn(f32) -> bool) -> f32 {
    // A line that is already tight fails at once.
    let mut next = good + precision;
    while next < bad {
        *(if holds(next) { &mut good } else { &mut bad }) = next;
        next = f32::midpoint(good, bad).max(good + precision);
    }
    good
}
