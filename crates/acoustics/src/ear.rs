//! A player's hearing at one point: traced once, then asked about each source.

mod echo;
mod flood;
mod fronts;
mod mirrors;
mod outdoors;
mod probe;
mod reverberance;

use glam::{UVec3, Vec3};

use crate::{
    Acoustics, Arrival, ArrivalKind, MAX_ARRIVALS, Room, SPEED_OF_SOUND, Sounding,
    bands::{Spectrum, gains, spread},
    spot::Spot,
    way::Way,
};
use echo::Echo;
use flood::Flood;
use mirrors::Mirrors;
use outdoors::Outdoors;
use probe::{Probe, View};
use reverberance::Reverberance;

/// The length of a longer route is estimated. Pulled taut, this one is still over 60 m long.
const EXACT_WITHIN: f32 = 85.0;
/// A way with less than this share of the loudest one's energy is left out.
const MASKED: f32 = 1e-4;
/// Echoes are not sought for a source that is this much farther by its way than in a line.
const ECHOLESS_DETOUR: f32 = 10.0;

/// Reflected sound starts to run along a passage with the wave after the first of these many
/// widths of the passage. By the second, the greatest share of it does.
const GUIDING: [f32; 2] = [2.5, 8.0];
const GUIDED_SHARE: f32 = 0.6;
/// The share that comes with the wave however short its way, once that is well out of sight: then
/// the reflections too have to come by the opening or the wall.
const FUNNELLED_SHARE: f32 = 0.35;
/// The width that is assumed for the passages of a way that is out of sight.
const HIDDEN_WIDTH: f32 = 2.0;
/// The least share of the unguided reflections that is left to the tail, however strong the echoes.
const LEAST_TAIL: f32 = 0.2;

/// What can be heard from one point. It keeps its own snapshot of the cave.
#[derive(Clone)]
pub struct Ear(Place);

#[derive(Clone)]
enum Place {
    Cave(Box<Hearing>),
    Outdoors(Box<Outdoors>),
    Buried,
}

/// An ear that is not lost in solid rock.
#[derive(Clone)]
struct Hearing {
    acoustics: Acoustics,
    spot: Spot,
    room: Room,
    flood: Flood,
    mirrors: Mirrors,
    reverberance: Reverberance,
}

/// The energy that comes by one way.
#[derive(Clone, Copy)]
struct Share {
    way: Way,
    /// The wave itself.
    wave: Spectrum,
    /// All its reflections.
    reflected: Spectrum,
    /// The share of those that arrive with it, from the same direction.
    guided: f32,
}

impl Share {
    fn total(&self) -> f32 {
        (self.wave + self.reflected).element_sum()
    }
}

impl Ear {
    /// Listens from `at`. An ear that is deep in rock hears nothing, in a room of no size.
    pub fn trace(acoustics: &Acoustics, at: Vec3) -> Self {
        if acoustics.field.size() == UVec3::ZERO {
            return Self(Place::Outdoors(Box::new(Outdoors::new(acoustics, at))));
        }
        Self(acoustics.spot(at).map_or(Place::Buried, |spot| {
            let view = View::new(&acoustics.field, spot.point);
            let probe = Probe::new(&acoustics.field, &acoustics.surfaces, &view);
            let flood = Flood::new(&acoustics.graph, &spot);
            Place::Cave(Box::new(Hearing {
                acoustics: acoustics.clone(),
                spot,
                room: probe.room,
                mirrors: Mirrors::new(&acoustics.field, &view),
                reverberance: Reverberance::new(&acoustics.graph, &flood.search, probe),
                flood,
            }))
        }))
    }

    /// [`Acoustics::masking`] for a sound made at `source`.
    pub fn masking(&self, source: Vec3) -> f32 {
        let masking = |ear: &Hearing| ear.acoustics.masking(source, ear.spot.point);
        self.in_cave().map_or(0.0, masking)
    }

    /// The space around the ear.
    pub fn room(&self) -> Room {
        match &self.0 {
            Place::Cave(ear) => ear.room,
            Place::Outdoors(ear) => ear.room,
            Place::Buried => Room::default(),
        }
    }

    /// What a sound made at `source` is like here. Out of earshot it is silence.
    pub fn hear(&self, source: Vec3) -> Sounding {
        let heard = match &self.0 {
            Place::Cave(ear) => ear.hear(source),
            Place::Outdoors(ear) => ear.hear(source),
            Place::Buried => None,
        };
        heard.unwrap_or_default()
    }

    /// The flights of the bouncing rays: the start, the end, and the number of bounces before.
    pub fn rays(&self) -> impl Iterator<Item = (Vec3, Vec3, u8)> {
        let ear = self.in_cave().into_iter();
        ear.flat_map(|ear| &ear.mirrors.flights).copied()
    }

    fn in_cave(&self) -> Option<&Hearing> {
        match &self.0 {
            Place::Cave(ear) => Some(ear),
            Place::Outdoors(_) | Place::Buried => None,
        }
    }
}

impl Hearing {
    fn hear(&self, source: Vec3) -> Option<Sounding> {
        let source = self.acoustics.spot(source)?;
        let shares = self.shares(&source);
        let loudest = shares.first()?;
        // Several ways divide the reflections between them, so that finding one more does not
        // make a source louder.
        let reflected: Spectrum = shares.iter().map(|share| share.reflected).sum();
        let division = loudest.reflected / reflected.max(Spectrum::splat(f32::MIN_POSITIVE));
        let energy = |share: &Share| share.wave + share.reflected * division * share.guided;
        let mut diffuse = loudest.reflected;
        let mut arrivals = Vec::with_capacity(MAX_ARRIVALS);
        for share in &shares {
            // A longer way guides more, but must never lead a player off the best one.
            let energy = energy(share).min(energy(loudest) * (share.total() / loudest.total()));
            diffuse -= (energy - share.wave).max(Spectrum::ZERO);
            arrivals.push(Arrival {
                direction: share.way.direction,
                delay: share.way.length / SPEED_OF_SOUND,
                gains: gains(energy),
                kind: share.way.kind(),
            });
        }

        let mut tail = diffuse;
        let unhindered = loudest.way.unhindered();
        for echo in self.echoes(&source, &loudest.way, MAX_ARRIVALS - arrivals.len()) {
            tail -= echo.energy * unhindered;
            arrivals.push(Arrival {
                direction: echo.direction,
                delay: echo.length.max(loudest.way.length) / SPEED_OF_SOUND,
                gains: gains(echo.energy * unhindered),
                kind: ArrivalKind::Reflected,
            });
        }
        let tail = gains(tail.max(diffuse * LEAST_TAIL));
        let onset = loudest.way.length + self.room.mean_free_path / 2.0;
        Some(Sounding::new(arrivals, tail, onset / SPEED_OF_SOUND))
    }

    /// The distinct ways from a source, the loudest first.
    fn shares(&self, source: &Spot) -> Vec<Share> {
        let (medium, graph) = (self.acoustics.medium(), &self.acoustics.graph);
        let straight = Way::straight(medium, &self.spot, source);
        let in_sight = straight.is_some_and(|way| way.is_in_sight());
        let routes = self.flood.routes(graph, source.node);
        let routed = routes.skip(usize::from(in_sight)).filter_map(|route| {
            Way::along(medium, graph, &route, &self.spot, source, EXACT_WITHIN)
        });
        let ways = straight.into_iter().chain(routed);
        let mut found: Vec<Share> = ways.map(|way| self.share(way)).collect();
        found.sort_by(|a, b| b.total().total_cmp(&a.total()));
        let mut distinct: Vec<Share> = Vec::new();
        for share in &found {
            if share.total() > found[0].total() * MASKED
                && !distinct.iter().any(|kept| share.way.repeats(&kept.way))
            {
                distinct.push(*share);
            }
        }
        distinct
    }

    fn share(&self, way: Way) -> Share {
        let in_view = way.unhindered().z;
        let open_width = self.room.mean_free_path;
        let hidden_width = HIDDEN_WIDTH.min(open_width);
        let widths = way.length / (hidden_width + (open_width - hidden_width) * in_view);
        let progress = ((widths - GUIDING[0]) / (GUIDING[1] - GUIDING[0])).clamp(0.0, 1.0);
        let guided = GUIDED_SHARE * progress * progress * (3.0 - 2.0 * progress);
        Share {
            way,
            wave: way.passed() * spread(way.length),
            reflected: self.reverberance.energy(way.length) * way.passed(),
            guided: guided.max(FUNNELLED_SHARE * (1.0 - in_view)),
        }
    }

    /// Up to `most` echoes. Those off one wall come first, so that a far wall's is never crowded out.
    fn echoes(&self, source: &Spot, way: &Way, most: usize) -> Vec<Echo> {
        let (ear, source) = (self.spot.point, source.point);
        let mut echoes: Vec<Echo> = Vec::new();
        if way.length - ear.distance(source) > ECHOLESS_DETOUR {
            return echoes;
        }
        for chain in &self.mirrors.chains {
            if echoes.len() < most
                && let Some(echo) = Echo::trace(&self.acoustics, ear, chain, source)
                && echo.energy != Spectrum::ZERO
                && !echoes.iter().any(|other| echo.repeats(other))
            {
                echoes.push(echo);
            }
        }
        echoes
    }
}
