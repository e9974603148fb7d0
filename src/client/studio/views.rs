//! The names of the views, and where each is taken.

/// In the order that they are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum View {
    Title,
    Brightness,
    Headphones,
    Welcome,
    Taught,
    Single,
    Tools,
    Saves,
    Host,
    Join,
    Keypad,
    Joining,
    Trouble,
    Lobby,
    Settings,
    Picture,
    Sound,
    Voice,
    Controls,
    Keys,
    Gamepad,
    Accessibility,
    Pause,
    Loading,
    Lift,
    Hall,
    Shoulder,
    Tunnel,
    Hud,
    Chat,
    Map,
    Dig,
    Stone,
    Crew,
    Gate,
    Ruin,
    Stairs,
    Shrine,
    Vault,
    Roost,
    Husk,
    Listener,
    Hunt,
    Larder,
    Ore,
    Debrief,
    Tutorial,
    Limestone,
    Clay,
    Flooded,
    Water,
    Dive,
    Crystal,
    Basalt,
    Flood,
    Nest,
    Collapse,
    Camp,
    Vista,
    Stall,
    Shaft,
    Journal,
    Ending,
    Credits,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Setting {
    /// The cave that was asked for.
    Asked,
    Tutorial,
    Depth(u8),
    Nest,
    Night,
    Dawn,
}

impl View {
    /// Whether it leaves something on the player's heels, which would spoil the views after it.
    pub(super) fn leaves_a_mess(self) -> bool {
        matches!(self, Self::Husk | Self::Hunt | Self::Larder)
    }

    pub(super) fn setting(self) -> Setting {
        match self {
            Self::Tutorial => Setting::Tutorial,
            Self::Limestone | Self::Flood => Setting::Depth(1),
            Self::Clay => Setting::Depth(2),
            Self::Flooded | Self::Water | Self::Dive => Setting::Depth(3),
            Self::Crystal => Setting::Depth(4),
            Self::Basalt => Setting::Depth(5),
            Self::Nest | Self::Collapse => Setting::Nest,
            Self::Camp | Self::Vista | Self::Stall | Self::Shaft | Self::Journal => Setting::Night,
            Self::Ending | Self::Credits => Setting::Dawn,
            _ => Setting::Asked,
        }
    }
}
