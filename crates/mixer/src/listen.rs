//! What a listener hears of one sound in a given rock, through the game's own tracer and mixer.

mod regrid;

use glam::{Mat3, Quat, Vec3};
use kira::{Frame, sound::static_sound::StaticSoundData};
use underhush_acoustics::{Acoustics, Arrival, Ear, Room, Sounding, Surfaces};
use underhush_cave::Grid;

use self::regrid::Regridded;
use crate::{Output, Play, SAMPLE_RATE, offline::Recording};

/// The source's level. A full-scale sound in a small, hard room then still clears the limiter.
pub const GAIN_DB: f32 = -12.0;

/// The most seconds that a sound may last.
const LONGEST_INPUT: f64 = 300.0;

/// The tail is kept until it has fallen by 90 dB, in units of RT60.
const DECAYS: f32 = 1.5;

/// Seconds kept beyond that, for filters to ring out.
const MARGIN: f32 = 0.25;

/// An arrival with less than this share of the strongest one's energy is not noticed: 30 dB.
const NOTICED: f32 = 1e-3;

/// Where a sound is made and heard, in metres along the grid's axes.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    /// Where the sound is made. It may be buried in a wall.
    pub source: Vec3,
    /// Where it is heard.
    pub listener: Vec3,
    /// The way that the listener looks, with +y up. Looking along y, the right ear is toward +x.
    pub facing: Vec3,
    /// Metres between the grid's samples.
    pub cell: f32,
    /// One absorption coefficient for every band, in place of limestone's.
    pub absorption: Option<f32>,
    /// One scattering coefficient for every band, in place of limestone's.
    pub scattering: Option<f32>,
}

/// What was heard.
#[derive(Clone, Debug)]
pub struct Listened {
    /// Headphone sound at [`SAMPLE_RATE`], left ear first, from the moment that the sound is made.
    pub frames: Vec<[f32; 2]>,
    /// The space around the listener.
    pub room: Room,
    /// Metres by the shortest way through air, if there is one.
    pub path: Option<f32>,
    /// The unit vector, in the grid's axes, toward the earliest arrival that is within 30 dB of
    /// the strongest. There is none out of earshot.
    pub arrival: Option<Vec3>,
}

/// Why a scene cannot be listened to.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ListenError {
    /// [`Scene::facing`] is zero, or not finite.
    #[error("the facing must be a direction, such as 0,0,-1")]
    Facing,
    /// [`Scene::cell`] is not a positive number.
    #[error("the cell must be a length above zero")]
    Cell,
    /// The grid spans too many of the game's own cells.
    #[error("the field spans {0:.0} m, which is too large to trace")]
    TooLarge(Vec3),
    /// The named point lies beyond the grid, whose last sample is given.
    #[error("the {0} is outside the field, which runs from [0, 0, 0] to {1} m")]
    Outside(&'static str, Vec3),
    /// The named point is too far from any air.
    #[error("the {0} is in solid rock")]
    Buried(&'static str),
    /// The sound lasts this many seconds.
    #[error("the sound lasts {0:.0} s, and the most is {LONGEST_INPUT} s")]
    TooLong(f64),
    /// The sound is empty or damaged.
    #[error("the sound has no samples, or some that are not numbers")]
    Unplayable,
}

/// Plays `input`, or a click of one full-scale sample, at [`GAIN_DB`] in a limestone `rock` that
/// runs from 0 (air) to 1.
pub fn listen(
    rock: &Grid<f32>,
    scene: &Scene,
    input: Option<&StaticSoundData>,
) -> Result<Listened, ListenError> {
    let head = head(scene.facing).ok_or(ListenError::Facing)?;
    let clip = input.cloned().unwrap_or_else(click);
    let seconds = duration(&clip)?;
    let cave = Regridded::new(rock, scene.cell)?;
    let source = cave.place(scene.source, "source")?;
    let listener = cave.place(scene.listener, "listener")?;

    let surfaces = Surfaces::with(scene.absorption, scene.scattering);
    let acoustics = Acoustics::new(&cave.field, surfaces);
    if acoustics.air_path(listener, listener).is_none() {
        return Err(ListenError::Buried("listener"));
    }
    if acoustics.hear(source, source, f32::INFINITY).is_none() {
        return Err(ListenError::Buried("source"));
    }
    let ear = Ear::trace(&acoustics, listener);
    let (room, sounding) = (ear.room(), ear.hear(source));

    let mut recording = Recording::new(Output::Headphones);
    recording.set_head(head);
    recording.set_room(&room);
    let play = Play {
        gain_db: GAIN_DB,
        sounding: Some(sounding),
        ..Play::default()
    };
    recording.play(&clip, play);
    recording.fill(&mut [[0.0; 2]; Recording::LATENCY]);
    Ok(Listened {
        frames: recording.render(seconds + aftermath(&sounding, &room)),
        room,
        path: acoustics.air_path(source, listener),
        arrival: first_noticed(&sounding),
    })
}

/// The rotation that turns -z to `facing`, with no roll.
fn head(facing: Vec3) -> Option<Quat> {
    // Scaled first, so that squaring it can neither overflow nor vanish.
    let forward = (facing / facing.abs().max_element()).try_normalize()?;
    let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
    let axes = Mat3::from_cols(right, right.cross(forward), -forward);
    Some(Quat::from_mat3(&axes))
}

fn click() -> StaticSoundData {
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: [Frame::from_mono(1.0)].into(),
        settings: Default::default(),
        slice: None,
    }
}

fn duration(clip: &StaticSoundData) -> Result<f32, ListenError> {
    let is_sound = |frame: &Frame| frame.left.is_finite() && frame.right.is_finite();
    if clip.sample_rate == 0 || clip.frames.is_empty() || !clip.frames.iter().all(is_sound) {
        return Err(ListenError::Unplayable);
    }
    match clip.num_frames() as f64 / f64::from(clip.sample_rate) {
        seconds @ ..=LONGEST_INPUT => Ok(seconds as f32),
        seconds => Err(ListenError::TooLong(seconds)),
    }
}

/// Seconds from the source's last sample until nothing more is heard.
fn aftermath(sounding: &Sounding, room: &Room) -> f32 {
    let delays = sounding.arrivals().iter().map(|arrival| arrival.delay);
    let decay = DECAYS * Vec3::from(room.rt60).max_element();
    delays.fold(sounding.reverb_delay + decay, f32::max) + MARGIN
}

fn first_noticed(sounding: &Sounding) -> Option<Vec3> {
    let energy = |arrival: &Arrival| Vec3::from(arrival.gains).length_squared();
    let least = energy(sounding.strongest()?) * NOTICED;
    let mut arrivals = sounding.arrivals().iter();
    arrivals
        .find(|arrival| energy(arrival) >= least)
        .map(|arrival| arrival.direction)
}
