//! Sets up the views of the menus, and of what is written over the cave in play.

use anyhow::Result;
use bevy::{prelude::*, text::EditableText};
use underhush_link::Address;

use super::{Studio, View, vantage};
use crate::{
    client::{
        Invitation,
        hud::{Captioned, MapView},
        menu::{self, Keypad, Menu, Trouble},
        scene::{Charted, Shoulder},
        screen::Screen,
    },
    net::{Destination, Parting},
    protocol::{
        Act, Clay, Debrief, Descent, Difficulty, Health, Lobby, Member, Mood, Outcome, Said, Seat,
        Sounded, Tally,
    },
    sim::{Caption, Cave, LocalPlayer, Subject, Terrain},
};

/// In several scripts, and one as long as a name may be.
const CREW: [&str; 5] = ["Zoë", "Ελένη", "Дмитрий", "Łukasz", "Wilhelmina Oyelaran."];

/// Whatever is there only for one view.
#[derive(Component)]
struct Staged;

impl View {
    /// The menu that it shows over the title's lift.
    pub(super) fn menu(self) -> Option<Menu> {
        Some(match self {
            Self::Title => Menu::Title,
            Self::Single => Menu::Single,
            Self::Tools => Menu::Pack,
            Self::Saves => Menu::Saves,
            Self::Host => Menu::Host,
            Self::Join | Self::Keypad => Menu::Join,
            Self::Joining => Menu::Joining,
            Self::Trouble => Menu::Trouble,
            Self::Lobby => Menu::Lobby,
            Self::Pause => Menu::Pause,
            Self::Settings => Menu::Settings,
            Self::Picture => Menu::Picture,
            Self::Sound => Menu::Sound,
            Self::Voice => Menu::Voice,
            Self::Controls => Menu::Controls,
            Self::Keys => Menu::Keys,
            Self::Gamepad => Menu::Buttons,
            Self::Accessibility => Menu::Access,
            Self::Brightness => Menu::Brightness,
            Self::Headphones => Menu::Headphones,
            Self::Welcome => Menu::Welcome,
            Self::Taught => Menu::Taught,
            _ => return None,
        })
    }
}

impl Studio {
    /// Takes down all that the last view put up.
    pub(super) fn clear_the_screen(&mut self) {
        let world = self.app.world_mut();
        let mut staged = world.query_filtered::<Entity, With<Staged>>();
        for entity in staged.iter(world).collect::<Vec<_>>() {
            world.despawn(entity);
        }
        world.insert_resource(Shoulder::default());
        self.show(Screen::Boot, Menu::Closed);
    }

    fn show(&mut self, screen: Screen, menu: Menu) {
        let mut commands = self.app.world_mut().commands();
        commands.set_state(screen);
        commands.set_state(menu);
        self.app.world_mut().flush();
        self.app.update();
    }

    pub(super) fn open_page(&mut self, view: View, menu: Menu) -> Result<()> {
        let world = self.app.world();
        let stand = vantage::of_lift(world.resource::<Cave>(), &world.resource::<Terrain>().field);
        let aside = Quat::from_rotation_y(menu::LIFT_ASIDE) * (stand.toward - stand.eye());
        self.place::<LocalPlayer>(stand.feet)?;
        self.look(Vec3::ZERO, aside);

        let address: Address = "cave.example:24817".parse()?;
        let why = Parting::NoAnswer(address.to_string());
        match view {
            View::Lobby => self.gather_lobby(),
            View::Trouble => {
                _ = self.app.insert_resource(Trouble {
                    why,
                    was_seated: false,
                })
            }
            View::Joining => {
                let to = Destination::Address(address);
                self.app.insert_resource(Invitation { to, password: None });
            }
            _ => {}
        }
        self.show(Screen::Boot, menu);
        if view == View::Keypad {
            let world = self.app.world_mut();
            let mut fields = world.query_filtered::<Entity, With<EditableText>>();
            let keypads: Vec<_> = fields.iter(world).take(1).map(Keypad::on).collect();
            world.spawn_batch(keypads.into_iter().map(|keypad| (keypad, Staged)));
        }
        self.play(1.0, false);
        Ok(())
    }

    fn gather_lobby(&mut self) {
        let lobby = Lobby {
            seed: self.recipe.seed.clone(),
            difficulty: Difficulty::Normal,
            host: Some(Seat(0)),
            locked: true,
        };
        let world = self.app.world_mut();
        world.spawn((lobby, Staged));
        for (seat, name) in Seat::all().zip(CREW) {
            world.spawn((Member::named(seat, name), Staged));
        }
        let text = "I heard it by the second hall. Nobody call.".into();
        world.write_message(Said { by: Seat(1), text });
    }

    pub(super) fn hang_curtain(&mut self) -> Result<()> {
        let world = self.app.world_mut();
        let curtain = menu::curtain(world.resource());
        world.spawn((curtain, Staged));
        self.show(Screen::Loading, Menu::Closed);
        Ok(())
    }

    /// In a tunnel, hurt, between a stone and the Listener.
    pub(super) fn wear_hud(&mut self, view: View) -> Result<()> {
        self.pose(View::Tunnel)?;
        if view == View::Chat {
            self.gather_lobby();
        }
        self.show(Screen::Playing, Menu::Closed);
        let world = self.app.world_mut();
        let (player, eye) = world
            .query_filtered::<(Entity, &Transform), With<LocalPlayer>>()
            .single(world)
            .map(|(player, eye)| (player, *eye))?;
        world.entity_mut(player).insert((Health(0.8), Clay(3.0)));
        let heard = [
            (Subject::Stone(0), vec3(0.6, -0.45, -0.7), 0.55),
            (
                Subject::Listener(Mood::Searching),
                vec3(-0.9, 0.0, 0.2),
                0.35,
            ),
        ];
        for (subject, side, strength) in heard {
            let direction = eye.rotation * side.normalize();
            world.write_message(Captioned(Caption {
                subject,
                direction,
                strength,
            }));
        }
        match view {
            View::Map => self.unfold_map(),
            View::Chat => world.commands().set_state(Menu::Chat),
            _ => _ = world.write_message(Act::Knock),
        }
        self.play(0.6, false);
        Ok(())
    }

    /// As it would be after a call in each tunnel and hall that is not far off.
    fn unfold_map(&mut self) {
        let world = self.app.world_mut();
        let here = world
            .query_filtered::<&Transform, With<LocalPlayer>>()
            .single(world)
            .map_or(Vec3::ZERO, |eye| eye.translation);
        let cave = world.resource::<Cave>();
        let floors = cave
            .passages
            .iter()
            .flat_map(|passage| passage.floor.iter().step_by(15));
        let calls: Vec<_> = floors
            .filter(|floor| floor.distance(here) < 35.0)
            .map(|floor| Sounded {
                at: floor + Vec3::Y,
                is_call: true,
            })
            .collect();
        world.spawn_batch(calls);
        world.insert_resource(MapView::Near);
        self.wait_until(|world| !world.resource::<Charted>().is_busy());
    }

    pub(super) fn look_over_shoulder(&mut self) -> Result<()> {
        self.app.world_mut().resource_mut::<Shoulder>().is_wanted = true;
        self.pose(View::Hall)?;
        self.play(1.0, false);
        Ok(())
    }

    /// With the lamp just lit.
    pub(super) fn take_lessons(&mut self) -> Result<()> {
        self.show(Screen::Playing, Menu::Closed);
        let ahead = self.app.world().resource::<Cave>().lift_facing;
        self.look(Vec3::ZERO, ahead);
        self.app.world_mut().write_message(Act::SwitchLamp);
        self.play(1.0, false);
        Ok(())
    }

    /// Ends the descent, with another's debrief of the same cave.
    pub fn pin_up(&mut self, debrief: Debrief, tally: Tally) -> Result<()> {
        let world = self.app.world_mut();
        let descent = world
            .query_filtered::<Entity, With<Descent>>()
            .single(world)?;
        world.entity_mut(descent).insert(Outcome::Lost);
        world.flush();
        world.entity_mut(descent).insert((debrief, tally));
        self.setting = None;
        self.show(Screen::Ending, Menu::Ending);
        Ok(())
    }
}
