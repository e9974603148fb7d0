//! Pulling a line of points through air tight, like a string round the corners of the rock.

use glam::Vec3;
use underhush_cave::Field;

/// How closely a bend is brought up to the rock.
const PRECISION: f32 = 0.12;
/// A round of pulling that gains less than this is the last.
const SLACK: f32 = 0.1;
const MAX_ROUNDS: usize = 4;

pub(super) fn length(line: &[Vec3]) -> f32 {
    line.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

/// Shortens `line` between its ends, without letting it pass to the other side of any large rock.
pub(super) fn pull(field: &Field, line: &mut Vec<Vec3>) {
    skip(field, line);
    for _ in 0..MAX_ROUNDS {
        let before = length(line);
        *line = tightened(field, line);
        line.reverse();
        *line = tightened(field, line);
        line.reverse();
        if before - length(line) < SLACK {
            break;
        }
    }
}

/// Drops each point whose neighbours see each other.
pub(super) fn skip(field: &Field, line: &mut Vec<Vec3>) {
    let mut kept = 0;
    for next in 1..line.len() {
        if line
            .get(next + 1)
            .is_none_or(|&after| !field.sees(line[kept], after))
        {
            kept += 1;
            line[kept] = line[next];
        }
    }
    line.truncate(kept + 1);
}

/// One pass from the first point to the last that drops, moves or splits each bend.
fn tightened(field: &Field, line: &[Vec3]) -> Vec<Vec3> {
    let mut tight = vec![line[0]];
    for leg in line[1..].windows(2) {
        let (before, bend, after) = (tight[tight.len() - 1], leg[0], leg[1]);
        if field.sees(before, after) {
            continue;
        }
        let bend = slid(field, before, bend, after);
        let share = reach(bend.distance(after), |share| {
            field.sees(before, bend.lerp(after, share))
        });
        let bend = bend.lerp(after, share);
        tight.extend(chamfer(field, before, bend, after).map_or(vec![bend], Vec::from));
    }
    tight.extend(line[1..].last());
    tight
}

/// Moves a bend along the edge that it rests on, to where its two legs climb alike.
fn slid(field: &Field, before: Vec3, bend: Vec3, after: Vec3) -> Vec3 {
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
            .filter(|shift| shift.abs() > 2.0 * PRECISION)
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
    (least < most && clear(least)).then(|| {
        let depth = |share: f32| least + (most - least) * share;
        cut(depth(reach(most - least, |share| clear(depth(share)))))
    })
}

/// The greatest share of `span` metres for which `holds`, given that it does at 0 and not at 1.
fn reach(span: f32, holds: impl Fn(f32) -> bool) -> f32 {
    let (mut good, mut bad) = (0.0, 1.0);
    // A line that is already tight fails at once.
    let mut next = PRECISION / span;
    while next < bad {
        *(if holds(next) { &mut good } else { &mut bad }) = next;
        next = f32::midpoint(good, bad).max(good + PRECISION / span);
    }
    good
}
