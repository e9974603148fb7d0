//! What tools and sounds are called on screen.

use crate::protocol::{Gait, Sound, Tool};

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

pub(super) fn tool_purpose(tool: Tool) -> &'static str {
    match tool {
        Tool::Pick => "Digs, and fights. Neither is quiet.",
        Tool::Flare => "Lights a hall for a minute, and wakes what hangs in it.",
        Tool::Pebble => "Makes a noise where you are not.",
        Tool::Chalk => "Draws an arrow the way that you are facing.",
        Tool::Gun => "Kills a husk, and drives the Listener off. The whole cave hears it.",
        Tool::Charge => "Ticks for six seconds, and opens a wall. Stand well back.",
        Tool::Decoy => "Waits, and then rattles. The Listener falls for it twice.",
        Tool::Geophone => "Hold it to the rock, and hear what is on the other side.",
        Tool::Rope => "Throw it at rock above a drop. Hold jump to climb, even with a stone.",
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
