//! The rules of a plan, worked out afresh from its fields.

use std::collections::{HashMap, HashSet};

use glam::IVec3;
use underhush_ruins::{Catalogue, Occupant, Plan, Role, Room, Side, Socket, Staircase};

use crate::samples;

/// The rule that is broken, if any is.
pub type Verdict = Result<(), &'static str>;
type Occupants = HashMap<IVec3, Occupant>;

pub fn require(holds: bool, rule: &'static str) -> Verdict {
    holds.then_some(()).ok_or(rule)
}

pub fn check(plan: &Plan, catalogue: &Catalogue) -> Verdict {
    let occupants = occupants(plan)?;
    rooms(plan, catalogue, &occupants)?;
    staircases(plan, &occupants)?;
    doorways(plan, catalogue, &occupants)?;
    spaces(plan, &occupants)
}

/// Turns a socket into the site a quarter at a time.
pub fn placed(room: &Room, catalogue: &Catalogue, socket: Socket) -> Socket {
    let (mut size, mut cell) = (catalogue.prototypes[room.prototype].size, socket.cell);
    for _ in 0..room.turn {
        cell = IVec3::new(size.z - 1 - cell.z, cell.y, cell.x);
        size = IVec3::new(size.z, size.y, size.x);
    }
    assert_eq!(size, room.max - room.min + 1, "a room keeps its size");
    Socket {
        cell: room.min + cell,
        side: socket.side.turned(room.turn),
    }
}

pub fn reliquary(plan: &Plan, catalogue: &Catalogue) -> Socket {
    let shrine = &plan.rooms[plan.shrine];
    let wall = catalogue.prototypes[shrine.prototype].reliquary;
    placed(shrine, catalogue, wall.expect("a shrine has a reliquary"))
}

fn is_inside(plan: &Plan, cell: IVec3) -> bool {
    cell.clamp(IVec3::ZERO, plan.site.cells - 1) == cell
}

fn occupants(plan: &Plan) -> Result<Occupants, &'static str> {
    let mut claims = Vec::from_iter(plan.corridors.iter().map(|&it| (it, Occupant::Corridor)));
    for (index, room) in plan.rooms.iter().enumerate() {
        claims.extend(samples::cells(room.min, room.max).map(|it| (it, Occupant::Room(index))));
    }
    for (index, flight) in plan.staircases.iter().enumerate() {
        let (foot, top) = (flight.foot, flight.foot + flight.climbs.step() + IVec3::Y);
        let cells = samples::cells(foot.min(top), foot.max(top));
        claims.extend(cells.map(|it| (it, Occupant::Staircase(index))));
    }
    let mut occupants = Occupants::new();
    for (cell, occupant) in claims {
        require(is_inside(plan, cell), "all is inside the site")?;
        require(occupants.insert(cell, occupant).is_none(), "none overlap")?;
        require(plan.occupant(cell) == occupant, "a plan knows its cells")?;
    }
    Ok(occupants)
}

fn rooms(plan: &Plan, catalogue: &Catalogue, occupants: &Occupants) -> Verdict {
    let floors: HashSet<_> = plan.rooms.iter().map(|room| room.min.y).collect();
    require(plan.rooms.len() >= 6, "there are six rooms")?;
    require(floors.len() >= 2, "rooms stand on two floors")?;
    for (role, index) in [
        (Role::Entrance, plan.entrance),
        (Role::Shrine, plan.shrine),
        (Role::Vault, plan.vault),
    ] {
        let has_role =
            |&room: &usize| catalogue.prototypes[plan.rooms[room].prototype].role == role;
        let rooms = (0..plan.rooms.len()).filter(has_role);
        require(rooms.eq([index]), "each role has one room")?;
    }
    let vault = &plan.rooms[plan.vault];
    let mut shaft = samples::cells(vault.min.with_y(vault.max.y + 1), vault.max.with_y(9));
    let is_rock = |cell| !occupants.contains_key(&cell);
    require(shaft.all(is_rock), "nothing lies above the vault")?;
    let wall = reliquary(plan, catalogue);
    let stone = wall.cell + wall.side.step();
    require(
        is_inside(plan, stone) && is_rock(stone),
        "the stone is in rock",
    )
}

fn staircases(plan: &Plan, occupants: &Occupants) -> Verdict {
    let is_corridor = |cell| occupants.get(&cell) == Some(&Occupant::Corridor);
    for flight in &plan.staircases {
        let at =
            |along, up| is_corridor(flight.foot + flight.climbs.step() * along + IVec3::Y * up);
        require(at(-1, 0) && at(2, 1), "stairs meet corridors at both ends")?;
        require(!at(0, 2) && !at(1, 2), "no corridor rests on stairs")?;
    }
    Ok(())
}

fn doorways(plan: &Plan, catalogue: &Catalogue, occupants: &Occupants) -> Verdict {
    let is_socket = |room: usize, cell, side| {
        let room = &plan.rooms[room];
        let mut sockets = catalogue.prototypes[room.prototype].sockets.iter();
        sockets.any(|&socket| placed(room, catalogue, socket) == Socket { cell, side })
    };
    let (mut gates, mut doorsteps) = (Vec::new(), HashSet::new());
    let mut door_to_door = HashSet::new();
    for door in &plan.doorways {
        let beyond = door.cell + door.side.step();
        require(
            is_socket(door.room, door.cell, door.side),
            "doors are sockets",
        )?;
        match (occupants.get(&beyond), door.beyond) {
            (None, None) => gates.push((door.room, (door.cell, door.side))),
            (Some(Occupant::Corridor), Some(run)) if plan.spaces[run].cells.contains(&beyond) => {}
            (Some(&Occupant::Room(room)), Some(space)) if room == space => {
                let meets = is_socket(room, beyond, door.side.opposite());
                require(meets, "rooms meet socket to socket")?;
                door_to_door.extend([room, door.room]);
            }
            _ => return Err("a door leads to the room or corridor that it names"),
        }
        let is_alone = doorsteps.insert(door.cell) && doorsteps.insert(beyond);
        require(is_alone, "no two doors open on one cell")?;
    }
    let walls: HashSet<_> = (plan.doorways.iter())
        .flat_map(|door| {
            let beyond = door.cell + door.side.step();
            [(door.cell, door.side), (beyond, door.side.opposite())]
        })
        .collect();
    let is_flanked =
        |&(cell, side): &(IVec3, Side)| walls.contains(&(cell + side.turned(1).step(), side));
    require(
        !walls.iter().any(is_flanked),
        "no two doors are side by side",
    )?;
    require(
        gates == [(plan.entrance, plan.site.gate)],
        "there is one gate",
    )?;
    let mut wings = (0..plan.rooms.len()).filter(|&room| plan.rooms[room].is_wing);
    let all_adjoin = wings.all(|wing| door_to_door.contains(&wing));
    require(all_adjoin, "a wing opens on another room")
}

fn spaces(plan: &Plan, occupants: &Occupants) -> Verdict {
    let mut spaces = HashMap::new();
    for (index, space) in plan.spaces.iter().enumerate() {
        for &cell in &space.cells {
            require(spaces.insert(cell, index).is_none(), "a cell has one space")?;
        }
    }
    require(spaces.len() == occupants.len(), "spaces hold no rock")?;
    for (cell, &occupant) in occupants {
        let space = spaces.get(cell);
        let shares_with = |other| spaces.get(&other) == space;
        let is_right = match occupant {
            Occupant::Room(room) => space == Some(&room),
            Occupant::Staircase(index) => {
                let Staircase { foot, climbs } = plan.staircases[index];
                let step = climbs.step();
                shares_with(foot - step) && shares_with(foot + step * 2 + IVec3::Y)
            }
            _ => {
                let beside = Side::ALL.map(|side| cell + side.step()).into_iter();
                let mut open = beside.filter(|it| occupants.get(it) == Some(&Occupant::Corridor));
                space >= Some(&plan.rooms.len()) && open.all(shares_with)
            }
        };
        require(is_right, "a space is air that no door divides")?;
    }
    Ok(())
}
