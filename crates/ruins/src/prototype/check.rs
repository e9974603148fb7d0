//! The rules that a room's groups have to keep.

use glam::{IVec3, Vec3, Vec3Swizzles};

use super::{
    Group, LANDING_RADIUS, LATTICE, Mounting, Prototype, Role, Spot, Tile, WALKWAY,
    fault::{Fault, Place},
};
use crate::Bounds;

const MOST_GROUPS: usize = 48;
const MOST_SPOTS: usize = 32;
const LEAST_SIZE: f32 = 0.1;
/// Anything thinner would fall between the samples of the cave's field.
const LEAST_SOLID: f32 = 1.0;
/// Rise over run, at 33 degrees.
const STEEPEST: f32 = 0.65;

pub(super) fn room(room: &Prototype) -> Result<(), Fault> {
    chance(Place::Growth, "growth", room.growth)?;
    chance(Place::Fog, "fog", room.fog)?;
    chance(Place::Fireflies, "fireflies", room.fireflies)?;
    Place::Group(MOST_GROUPS).ensure(
        room.groups.len() <= MOST_GROUPS,
        format!("a room has at most {MOST_GROUPS} groups"),
    )?;
    for (index, group) in room.groups.iter().enumerate() {
        let place = Place::Group(index);
        links(place, group, &room.groups[..index])?;
        for piece in &group.pieces {
            place.ensure(
                !piece.is_added(),
                format!("{piece:?} is added by the game, and a room's file cannot name it"),
            )?;
        }
        choices(place, group)?;
        if group.mounting().is_lining() {
            lining(place, group, room)?;
        } else {
            shape(place, group)?;
        }
    }
    for (index, group) in room.groups.iter().enumerate() {
        for (number, &at) in group.at.iter().enumerate() {
            spot(Place::Spot(index, number), group, at, room)?;
        }
    }
    for mounting in [Mounting::Floor, Mounting::Wall, Mounting::Roof] {
        let covers = |group: &Group| {
            group.mounting() == mounting && group.is_certain() && group.cells.is_empty()
        };
        Place::Role.ensure(
            room.groups.iter().any(covers),
            format!("a room needs a {mounting:?} group with no cells, chance, needs or excludes"),
        )?;
    }
    Ok(())
}

fn chance(place: Place, field: &str, value: f32) -> Result<(), Fault> {
    place.ensure(
        (0.0..=1.0).contains(&value),
        format!("`{field}` has to be from 0 to 1, and is {value}"),
    )
}

fn links(place: Place, group: &Group, earlier: &[Group]) -> Result<(), Fault> {
    let is_earlier = |name: &String| earlier.iter().any(|other| other.name == *name);
    place.ensure(
        !is_earlier(&group.name),
        format!("there is already a group named {:?}", group.name),
    )?;
    for name in group.needs.iter().chain(&group.excludes) {
        place.ensure(
            is_earlier(name),
            format!("no earlier group is named {name:?}"),
        )?;
    }
    place.ensure(
        group.needs.is_none() || group.needs != group.excludes,
        "it needs the group that it excludes",
    )
}

fn choices(place: Place, group: &Group) -> Result<(), Fault> {
    chance(place, "chance", group.chance)?;
    chance(place, "removal", group.removal)?;
    chance(place, "torches", group.torches)?;
    chance(place, "relics", group.relics)?;
    place.ensure(!group.pieces.is_empty(), "a group needs at least one piece")?;
    let first = group.pieces[0];
    for &piece in &group.pieces {
        place.ensure(
            piece.mounting() == first.mounting()
                && (piece == Tile::Steps) == (first == Tile::Steps),
            format!("{piece:?} cannot take the place of {first:?}"),
        )?;
        place.ensure(
            group.torches == 0.0 || piece.bears_torches(),
            format!("{piece:?} cannot carry torches: only a Column or a Pilaster can"),
        )?;
        place.ensure(
            group.relics == 0.0 || piece.bears_relics(),
            format!("{piece:?} cannot hold a relic"),
        )?;
    }
    let is_fixed =
        matches!(first.mounting(), Mounting::Wall | Mounting::Hung) || first == Tile::Steps;
    place.ensure(
        !(group.turns && is_fixed),
        format!("{first:?} cannot be turned"),
    )
}

fn lining(place: Place, group: &Group, room: &Prototype) -> Result<(), Fault> {
    place.ensure(
        group.at.is_empty() && group.size == Vec3::ZERO,
        "a floor, wall or roof takes `cells`, and no `at` or `size`",
    )?;
    group.cells.iter().try_for_each(|&cell| {
        place.ensure(
            cell.clamp(IVec3::ZERO, room.size - 1) == cell,
            format!("the room has no cell {cell}"),
        )
    })
}

fn shape(place: Place, group: &Group) -> Result<(), Fault> {
    let size = group.size;
    place.ensure(
        group.cells.is_empty(),
        "only a floor, wall or roof takes `cells`",
    )?;
    place.ensure(
        (1..=MOST_SPOTS).contains(&group.at.len()),
        format!("`at` has to list from 1 to {MOST_SPOTS} places"),
    )?;
    let least = match group.mounting() {
        Mounting::Solid => LEAST_SOLID,
        _ => LEAST_SIZE,
    };
    place.ensure(
        size.is_finite() && size.min_element() >= least,
        format!("`size` has to be at least {least} m every way"),
    )?;
    place.ensure(
        group.pieces[0] != Tile::Steps || (size.x >= WALKWAY && size.y <= size.z * STEEPEST),
        format!("steps have to be at least {WALKWAY} m wide, and no steeper than 33 degrees"),
    )
}

fn spot(place: Place, group: &Group, spot: Spot, room: &Prototype) -> Result<(), Fault> {
    let (bounds, extent) = (group.bounds(spot), room.extent());
    let air = Bounds {
        min: Vec3::ZERO,
        max: extent,
    };
    place.ensure(
        spot.point().is_finite() && air.encloses(&bounds),
        format!(
            "the tile at {} reaches outside the room, which measures {extent}",
            spot.point()
        ),
    )?;
    match group.mounting() {
        Mounting::Solid => solid(place, bounds, room),
        Mounting::Hung => {
            let behind = spot.point()
                + (Vec3::Y * group.size.y - spot.facing().step().as_vec3() * LATTICE) / 2.0;
            place.ensure(
                !air.holds(behind)
                    || room
                        .solids()
                        .any(|(group, spot)| group.bounds(spot).holds(behind)),
                format!(
                    "the tile at {} has no wall or solid behind it",
                    spot.point()
                ),
            )
        }
        _ => Ok(()),
    }
}

fn solid(place: Place, bounds: Bounds, room: &Prototype) -> Result<(), Fault> {
    let Bounds { min, max } = bounds;
    place.ensure(
        min % LATTICE == Vec3::ZERO && max % LATTICE == Vec3::ZERO,
        format!("a solid's faces have to lie on multiples of {LATTICE} m, and this runs from {min} to {max}"),
    )?;
    for socket in room.sockets.iter().chain(&room.reliquary) {
        place.ensure(
            !bounds.cuts(&socket.approach()),
            format!(
                "this solid blocks the {:?} side of cell {}",
                socket.side, socket.cell
            ),
        )?;
    }
    let middle = room.extent().xz() / 2.0;
    place.ensure(
        room.role != Role::Vault
            || middle.clamp(min.xz(), max.xz()).distance(middle) >= LANDING_RADIUS,
        format!("a vault has no solid within {LANDING_RADIUS} m of its middle"),
    )
}
