//! Chooses the music, from what the player has heard and nothing else, so it betrays nothing.

use std::{
    panic,
    thread::{self, JoinHandle},
};

use bevy::prelude::*;
use underhush_mixer::{Music, Piece, Score};

use super::speaker::Speaker;
use crate::{
    client::{Settings, hud::Captioned, screen::Screen},
    protocol::{Audible, Campaign, Helpless, Mood, Sound},
    sim::{LocalPlayer, OwnSeat, Subject, Surface},
};

/// The caption strength of a hunt that is somebody else's.
const FAR_OFF: f32 = 0.3;
/// How long after it was last heard a hunt is taken to be over, and how long the unease lasts.
const HUNTED_SECONDS: f32 = 6.0;
const UNEASY_SECONDS: f32 = 75.0;
/// Long enough for a stone to answer, and to finish.
const LISTENING_SECONDS: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    // Not in Bevy's pool, which may have one thread, and where the title's cave would wait behind it.
    app.insert_resource(Composing(Some(thread::spawn(Score::compose))))
        .init_resource::<Attention>()
        .add_systems(
            OnEnter(Screen::Playing),
            |mut attention: ResMut<Attention>| *attention = default(),
        )
        .add_systems(Update, (start, attend, conduct).chain());
}

#[derive(Resource)]
struct Composing(Option<JoinHandle<Score>>);

#[derive(Resource, Deref, DerefMut)]
struct Band(Music);

/// Game times before which the player is hunted, and is listening for a stone.
#[derive(Resource, Default)]
struct Attention {
    hunted_until: Option<f32>,
    listens_until: f32,
}

fn start(mut composing: ResMut<Composing>, mut speaker: ResMut<Speaker>, mut commands: Commands) {
    if let Some(job) = composing.0.take_if(|job| job.is_finished()) {
        let score = job
            .join()
            .unwrap_or_else(|cause| panic::resume_unwind(cause));
        commands.insert_resource(Band(Music::new(&mut speaker, score)));
    }
}

fn attend(
    time: Res<Time>,
    own: Res<OwnSeat>,
    mut captions: MessageReader<Captioned>,
    mut audible: MessageReader<Audible>,
    mut attention: ResMut<Attention>,
) {
    let now = time.elapsed_secs();
    for caption in captions.read() {
        match caption.subject {
            Subject::Listener(Mood::Hunting) if caption.strength > FAR_OFF => {
                attention.hunted_until = Some(now + HUNTED_SECONDS)
            }
            Subject::Stone(_) | Subject::Plea => attention.listens_until = now + LISTENING_SECONDS,
            _ => {}
        }
    }
    let asks = |noise: &&Audible| {
        noise.by == Some(**own)
            && matches!(noise.sound, Sound::Call | Sound::Knock | Sound::Geophone)
    };
    if audible.read().filter(asks).count() > 0 {
        attention.listens_until = now + LISTENING_SECONDS;
    }
}

fn conduct(
    time: Res<Time>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    attention: Res<Attention>,
    campaign: Res<Campaign>,
    camp: Option<Res<Surface>>,
    helpless: Query<&Helpless, With<LocalPlayer>>,
    mut band: If<ResMut<Band>>,
) {
    let now = time.elapsed_secs();
    let piece = match (helpless.single(), attention.hunted_until) {
        _ if *screen != Screen::Playing => None,
        _ if camp.is_some() && campaign.is_won => Some(Piece::Dawn),
        (Ok(Helpless::Dragged), _) => Some(Piece::Hunted),
        // There is nothing to do in a larder but listen.
        (Ok(Helpless::Bound), _) => None,
        (_, Some(until)) if now < until => Some(Piece::Hunted),
        (_, Some(until)) if now < until + UNEASY_SECONDS => Some(Piece::Uneasy),
        _ => Some(Piece::Calm),
    };
    band.want(piece);
    band.duck(now < attention.listens_until && piece != Some(Piece::Hunted));
    band.set_volume((f32::from(settings.music_volume) / 100.0).powi(2));
}
