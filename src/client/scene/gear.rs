//! The models of the tools and their parts, and of other things that are always the same.

use underhush_art::{Model, camp, props, ruin};

use crate::protocol::Tool;

#[derive(Clone, Copy)]
pub(super) enum Gear {
    Flare,
    Pebble,
    Chalk,
    Gun,
    GunArm,
    Bolt,
    Charge,
    Decoy,
    DecoyKey,
    Geophone,
    Piton,
    Bonds,
    DoorLeaf,
    Flame,
    Hearth,
    Headframe,
    Sheave,
    Stall,
    Tent,
}

impl Gear {
    /// In the order of their values.
    pub const MAKERS: [fn() -> Model; 19] = [
        props::flare,
        || props::pebble(0),
        props::chalk,
        props::bolt_gun,
        props::bolt_gun_arm,
        props::bolt,
        props::charge,
        props::decoy,
        props::decoy_key,
        props::geophone,
        props::piton,
        props::bonds,
        ruin::door_leaf,
        ruin::flame,
        camp::fire,
        camp::headframe,
        camp::sheave,
        camp::stall,
        camp::tent,
    ];

    /// `None` for the pick.
    pub fn of(tool: Tool) -> Option<Self> {
        Some(match tool {
            Tool::Pick => return None,
            Tool::Flare => Self::Flare,
            Tool::Pebble => Self::Pebble,
            Tool::Chalk => Self::Chalk,
            Tool::Gun => Self::Gun,
            Tool::Charge => Self::Charge,
            Tool::Decoy => Self::Decoy,
            Tool::Geophone => Self::Geophone,
            Tool::Rope => Self::Piton,
        })
    }
}
