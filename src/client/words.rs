//! What tools, places and sounds are called on screen.

use underhush_story::story;

use crate::protocol::{Descent, Gait, Sound, Tool};

pub(super) fn tool_name(tool: Tool) -> &'static str {
    match tool {
        Tool::Pick => "Pick",
        Tool::Flare => "Flare",
        Tool::Pebble => "Pebble",
        Tool::Chalk => "Chalk",
        Tool::Gun => "Bolt gun",
        Tool::Charge => "Charge",
        Tool::Decoy => "Decoy",
        Tool::Geophone => "Geophone",
        Tool::Rope => "Rope",
    }
}

/// What it does, and then what it was to the earlier crew.
pub(super) fn tool_text(tool: Tool) -> &'static str {
    story()
        .tool(tool_name(tool))
        .map_or("", |entry| &entry.text)
}

pub(super) fn tool_purpose(tool: Tool) -> &'static str {
    tool_text(tool).lines().next().unwrap_or_default()
}

/// As in "Depth 2, The Potter's Rooms".
pub(super) fn level_name(level: u8) -> String {
    let place = &story().depth(level).title;
    match level {
        Descent::NEST => place.clone(),
        depth => format!("Depth {depth}, {place}"),
    }
}

pub(super) fn wealth(ore: u32, relics: u32) -> String {
    match relics {
        0 => format!("{ore} kg of ore"),
        1 => format!("{ore} kg of ore + 1 relic"),
        _ => format!("{ore} kg of ore + {relics} relics"),
    }
}

/// Ends the sentence "It heard…".
pub(super) fn giveaway(sound: Sound) -> &'static str {
    match sound {
        Sound::Step(Gait::Sprint, _) => "running",
        Sound::Step(Gait::Walk, _) => "footsteps",
        Sound::Step(Gait::Crouch, _) => "one careful step",
        Sound::Scramble | Sound::Land => "a jump",
        Sound::Pick(_) | Sound::Whoosh | Sound::Ore => "the pick",
        Sound::Wade(_) | Sound::Stroke | Sound::Splash | Sound::Plop => "splashing",
        Sound::Surface | Sound::Drown => "a gasp for air",
        Sound::RockCrack | Sound::RockCrash => "falling rock",
        Sound::Knock => "a knock",
        Sound::Crystal => "crystal, ringing at a touch",
        Sound::Call | Sound::Plea => "a call",
        Sound::Speech(_) => "talking",
        Sound::Cry => "a cry of pain",
        Sound::Cough => "coughing",
        Sound::Struggle | Sound::Gasp => "a struggle",
        Sound::Hum | Sound::Take | Sound::Bank => "a stone humming",
        Sound::Ring => "a stone ring",
        Sound::ListenerPing => "movement, in the echo of its click",
        Sound::Husk(_) => "a fight with a husk",
        Sound::RoostShriek => "a roost, woken by the light",
        Sound::Gun | Sound::GunCock | Sound::GunEmpty | Sound::Bolt => "the bolt gun",
        Sound::Blast | Sound::Tick => "a charge",
        Sound::Pebble(_) | Sound::Decoy(_) | Sound::DecoyWind => "a lure, too close",
        Sound::Toll | Sound::Lever | Sound::Winch | Sound::Gate => "the lift",
        Sound::DoorOpen | Sound::DoorShut => "a door",
        Sound::Relic => "a relic being lifted",
        Sound::Clay => "clay being placed",
        _ => "a rustle",
    }
}
