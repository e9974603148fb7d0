//! The catalogue of clips: each one's name, number of takes and recipe.

use super::{
    dice::Dice,
    recipes::{
        ambience, camp, clockwork, dawn, digging, feet, gun, husk, interface, kit, lift, listener,
        nest, person, plight, rockfall, roost, ruin, stones, strata, swimming, torrent,
    },
    signal::Signal,
};

#[derive(PartialEq)]
pub(super) enum Form {
    Once,
    Loop,
}

pub(super) struct Entry {
    pub name: &'static str,
    pub takes: u32,
    pub form: Form,
    pub recipe: fn(&mut Dice) -> Signal,
}

macro_rules! catalogue {
    ($($(#[$doc:meta])* $clip:ident: $name:literal, $takes:literal, $form:ident, $recipe:expr;)*) => {
        /// A sound that the game can play.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Clip {
            $($(#[$doc])* $clip,)*
        }

        impl Clip {
            /// Every clip, in the order of declaration.
            pub const ALL: &[Clip] = &[$(Clip::$clip),*];

            pub(super) fn entry(self) -> Entry {
                match self {
                    $(Clip::$clip => Entry {
                        name: $name,
                        takes: $takes,
                        form: Form::$form,
                        recipe: $recipe,
                    },)*
                }
            }
        }
    };
}

catalogue! {
    /// A boot on bare rock.
    StepRock: "step_rock", 8, Once, feet::rock;
    /// A boot in wet clay.
    StepClay: "step_clay", 6, Once, feet::clay;
    /// A boot in loose gravel.
    StepGravel: "step_gravel", 6, Once, feet::gravel;
    /// A boot on the lift's deck.
    StepMetal: "step_metal", 5, Once, feet::metal;
    /// Both feet after a fall.
    Land: "land", 3, Once, feet::land;
    /// A jump or a mantle.
    Scramble: "scramble", 3, Once, feet::scramble;
    /// The pick through the air.
    Swing: "swing", 4, Once, digging::swing;
    /// The pick biting rock.
    PickRock: "pick_rock", 6, Once, digging::pick_rock;
    /// The pick sinking into clay.
    PickClay: "pick_clay", 4, Once, digging::pick_clay;
    /// The pick shattering crystal.
    PickCrystal: "pick_crystal", 4, Once, digging::pick_crystal;
    /// The pick glancing off the lift.
    PickMetal: "pick_metal", 3, Once, digging::pick_metal;
    /// Two raps with the back of the pick.
    Knock: "knock", 4, Once, digging::knock;
    /// Broken rock falling to the floor.
    Debris: "debris", 4, Once, digging::debris;
    /// A lump of clay slapped into place.
    ClayPlace: "clay_place", 4, Once, digging::clay_place;
    /// A person's wordless hail.
    Call: "call", 4, Once, person::call;
    /// The first stone's chord.
    Answer0: "answer_0", 1, Once, stones::answer::<0>;
    /// The second stone's chord.
    Answer1: "answer_1", 1, Once, stones::answer::<1>;
    /// The third stone's chord.
    Answer2: "answer_2", 1, Once, stones::answer::<2>;
    /// The fourth stone's chord.
    Answer3: "answer_3", 1, Once, stones::answer::<3>;
    /// The last stone's chord.
    Answer4: "answer_4", 1, Once, stones::answer::<4>;
    /// A carried stone.
    StoneHum: "stone_hum", 1, Loop, stones::hum;
    /// A jolted stone.
    StoneRing: "stone_ring", 3, Once, stones::ring;
    /// A stone lifted.
    StoneTake: "stone_take", 2, Once, stones::take;
    /// A stone set in the lift's rack.
    StoneBank: "stone_bank", 2, Once, stones::bank;
    /// The lift's bell, struck twice.
    Bell: "bell", 2, Once, lift::bell;
    /// The cage running in its shaft.
    LiftRun: "lift_run", 1, Loop, lift::run;
    /// The winch at work.
    Winch: "winch", 1, Loop, lift::winch;
    /// The cage braking and landing.
    LiftStop: "lift_stop", 2, Once, lift::stop;
    /// The gate sliding to its stop.
    Gate: "gate", 2, Once, lift::gate;
    /// The winch's lever thrown.
    Lever: "lever", 2, Once, lift::lever;
    /// The headlamp's switch.
    LampClick: "lamp_click", 3, Once, interface::lamp_click;
    /// A drop into a puddle.
    Drip: "drip", 8, Once, ambience::drip;
    /// A draught through the cave.
    Wind: "wind", 1, Loop, ambience::wind;
    /// A trickle.
    Water: "water", 1, Loop, ambience::water;
    /// Distant rock settling.
    Groan: "groan", 3, Once, ambience::groan;
    /// One calm breath, in and out.
    Breath: "breath", 3, Once, person::breath;
    /// One winded breath, in and out.
    BreathHard: "breath_hard", 4, Once, person::breath_hard;
    /// One lub-dub.
    Heartbeat: "heartbeat", 3, Once, person::heartbeat;
    /// A cry of pain.
    Hurt: "hurt", 4, Once, person::hurt;
    /// A last cry, and the fall.
    Death: "death", 2, Once, person::death;
    /// The Listener's bare foot or hand on rock.
    ListenerStep: "listener_step", 6, Once, listener::step;
    /// The Listener dormant.
    ListenerBreath: "listener_breath", 2, Once, listener::breath;
    /// The Listener listening.
    ListenerClick: "listener_click", 4, Once, listener::click;
    /// The Listener searching.
    ListenerMutter: "listener_mutter", 4, Once, listener::mutter;
    /// The start of a hunt.
    ListenerShriek: "listener_shriek", 3, Once, listener::shriek;
    /// The Listener hunting.
    ListenerPant: "listener_pant", 4, Once, listener::pant;
    /// The Listener withdrawing.
    ListenerMoan: "listener_moan", 2, Once, listener::moan;
    /// The Listener's blow.
    ListenerStrike: "listener_strike", 3, Once, listener::strike;
    /// The Listener's one sharp click, whose echo shows it what moves.
    ListenerPing: "listener_ping", 3, Once, listener::ping;
    /// The three seconds of warning before the Listener burrows.
    ListenerCrack: "listener_crack", 2, Once, listener::crack;
    /// One stroke of the Listener's digging.
    ListenerBurrow: "listener_burrow", 5, Once, listener::burrow;
    /// The Listener's hand on a wall.
    ListenerClimb: "listener_climb", 5, Once, listener::climb;
    /// The Listener staggered.
    ListenerRecoil: "listener_recoil", 3, Once, listener::recoil;
    /// One pull of a body over grit.
    Drag: "drag", 4, Once, plight::drag;
    /// One bound heave against clay.
    Struggle: "struggle", 4, Once, plight::struggle;
    /// A fit of coughing in stale air.
    Cough: "cough", 4, Once, plight::cough;
    /// The first breath of someone lifted or freed.
    Gasp: "gasp", 3, Once, plight::gasp;
    /// A dead player's knock.
    EchoKnock: "echo_knock", 3, Once, plight::echo_knock;
    /// A husk's boot, and the foot that it drags.
    HuskStep: "husk_step", 5, Once, husk::step;
    /// A husk's voice.
    HuskMoan: "husk_moan", 3, Once, husk::moan;
    /// A husk raising its arm.
    HuskWindup: "husk_windup", 3, Once, husk::windup;
    /// A husk's blow.
    HuskStrike: "husk_strike", 3, Once, husk::strike;
    /// The pick in a husk.
    HuskHit: "husk_hit", 4, Once, husk::hit;
    /// A husk collapsing.
    HuskFall: "husk_fall", 2, Once, husk::fall;
    /// A roost stirring.
    RoostRustle: "roost_rustle", 4, Once, roost::rustle;
    /// A roost woken.
    RoostShriek: "roost_shriek", 2, Once, roost::shriek;
    /// The bolt gun's shot.
    GunFire: "gun_fire", 3, Once, gun::fire;
    /// The bolt gun reloaded.
    GunCock: "gun_cock", 2, Once, gun::cock;
    /// The bolt gun's hammer on nothing.
    GunEmpty: "gun_empty", 2, Once, gun::empty;
    /// A bolt driven into rock.
    BoltHit: "bolt_hit", 3, Once, gun::bolt_hit;
    /// A flare lit.
    FlareStrike: "flare_strike", 2, Once, kit::flare_strike;
    /// A flare burning.
    FlareBurn: "flare_burn", 1, Loop, kit::flare_burn;
    /// A thrown pebble landing.
    Pebble: "pebble", 5, Once, kit::pebble;
    /// A mark drawn on a wall.
    Chalk: "chalk", 4, Once, kit::chalk;
    /// One tick of a charge's timer.
    ChargeTick: "charge_tick", 4, Once, clockwork::charge_tick;
    /// A charge going off.
    ChargeBlast: "charge_blast", 2, Once, clockwork::charge_blast;
    /// A decoy wound up.
    DecoyWind: "decoy_wind", 2, Once, clockwork::decoy_wind;
    /// About a second of a decoy's din.
    DecoyRattle: "decoy_rattle", 3, Once, clockwork::decoy_rattle;
    /// A geophone pressed to the rock.
    GeophoneSet: "geophone_set", 2, Once, kit::geophone_set;
    /// A rope fixed and thrown down.
    RopeHang: "rope_hang", 2, Once, kit::rope_hang;
    /// A rope taking weight.
    RopeCreak: "rope_creak", 4, Once, kit::rope_creak;
    /// A timber door creaking open.
    DoorOpen: "door_open", 3, Once, ruin::door_open;
    /// A timber door thudding shut.
    DoorShut: "door_shut", 3, Once, ruin::door_shut;
    /// A door burst open by a creature.
    DoorBurst: "door_burst", 2, Once, ruin::door_burst;
    /// A torch burning.
    TorchBurn: "torch_burn", 1, Loop, ruin::torch_burn;
    /// A relic lifted.
    RelicTake: "relic_take", 3, Once, ruin::relic_take;
    /// A step through water.
    Wade: "wade", 6, Once, swimming::wade;
    /// One swimming stroke.
    SwimStroke: "swim_stroke", 5, Once, swimming::stroke;
    /// A body or a boulder falling into water.
    SplashBody: "splash_body", 3, Once, swimming::splash_body;
    /// A small thing falling into water.
    SplashSmall: "splash_small", 5, Once, swimming::splash_small;
    /// Coming up for air.
    Surface: "surface", 3, Once, swimming::surface;
    /// A spasm of drowning.
    Drown: "drown", 3, Once, swimming::drown;
    /// What a head under water hears.
    Underwater: "underwater", 1, Loop, swimming::underwater;
    /// A waterfall.
    Cascade: "cascade", 1, Loop, torrent::cascade;
    /// The flood breaking in, far below.
    FloodOnset: "flood_onset", 1, Once, torrent::flood_onset;
    /// Water rising close by.
    FloodRise: "flood_rise", 1, Loop, torrent::flood_rise;
    /// Rock cracking loose.
    RockCrack: "rock_crack", 3, Once, rockfall::crack;
    /// A boulder landing.
    RockCrash: "rock_crash", 3, Once, rockfall::crash;
    /// Ore knocked out of the rock.
    OreChink: "ore_chink", 5, Once, rockfall::ore;
    /// The clay stratum.
    BedClay: "bed_clay", 1, Loop, strata::clay;
    /// The flooded stratum.
    BedFlooded: "bed_flooded", 1, Loop, strata::flooded;
    /// The crystal stratum.
    BedCrystal: "bed_crystal", 1, Loop, strata::crystal;
    /// The basalt stratum.
    BedBasalt: "bed_basalt", 1, Loop, strata::basalt;
    /// The surface at night.
    BedNight: "bed_night", 1, Loop, camp::night;
    /// The fire at the camp.
    CampFire: "camp_fire", 1, Loop, camp::fire;
    /// The title screen's bed.
    TitleDrone: "title_drone", 1, Loop, interface::title_drone;
    /// The relief of the ending.
    Escape: "escape", 1, Once, interface::escape;
    /// A move between menu items.
    MenuMove: "menu_move", 3, Once, interface::menu_move;
    /// A menu item chosen.
    MenuChoose: "menu_choose", 2, Once, interface::menu_choose;
    /// A knock on a pillar that bears the roof.
    PillarBearing: "pillar_bearing", 3, Once, nest::bearing;
    /// A knock on a pillar that bears nothing.
    PillarSlack: "pillar_slack", 3, Once, nest::slack;
    /// A pillar that has been dug thin.
    PillarGroan: "pillar_groan", 3, Once, nest::groan;
    /// The nest's roof coming down.
    RoofCollapse: "roof_collapse", 2, Once, nest::collapse;
    /// The Listener under a collapse that it lives through.
    ListenerWounded: "listener_wounded", 2, Once, listener::wounded;
    /// The Listener under the last collapse.
    ListenerBuried: "listener_buried", 1, Once, listener::buried;
    /// The Listener coming back in a fury.
    ListenerFury: "listener_fury", 2, Once, listener::fury;
    /// Crystal ringing at a touch.
    CrystalRing: "crystal_ring", 5, Once, digging::crystal_ring;
    /// Ore weighed out at the stall.
    StallBuy: "stall_buy", 2, Once, camp::buy;
    /// A page of the journal turned.
    PageTurn: "page_turn", 4, Once, interface::page_turn;
    /// The surface at dawn.
    BedDawn: "bed_dawn", 1, Loop, dawn::bed;
}
