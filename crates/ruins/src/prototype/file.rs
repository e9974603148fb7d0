//! A room as it is written, and its reading into a [`Prototype`].

use glam::{IVec3, ivec3};
use ron::{Options, extensions::Extensions};
use serde::Deserialize;

use super::{
    CatalogueError, Group, Prototype, Role, Socket, check,
    fault::{Fault, Place},
    walk,
};
use crate::Side;

const MOST_BYTES: usize = 64 * 1024;
const LEAST_SIZE: IVec3 = ivec3(2, 1, 2);
const MOST_SIZE: IVec3 = ivec3(5, 2, 5);
/// The rooms that every ruin has must fit the least site together.
const MOST_SIZE_WITH_A_ROLE: IVec3 = ivec3(4, 2, 4);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Room {
    role: Role,
    size: IVec3,
    sockets: Vec<Row>,
    reliquary: Option<(Side, i32)>,
    #[serde(default)]
    growth: f32,
    #[serde(default)]
    fog: f32,
    #[serde(default)]
    fireflies: f32,
    groups: Vec<Group>,
}

/// The sockets in one storey of one wall, counted from its west or north end.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    side: Side,
    #[serde(default)]
    storey: i32,
    tiles: Vec<i32>,
}

pub(super) fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub(super) fn read(file: &str, bytes: &[u8]) -> Result<Prototype, CatalogueError> {
    let faulty = |line, cause| CatalogueError::Faulty {
        file: file.to_owned(),
        line,
        cause,
    };
    if bytes.len() > MOST_BYTES {
        return Err(faulty(1, format!("it is over {MOST_BYTES} bytes long")));
    }
    let text = str::from_utf8(bytes).map_err(|error| {
        let lines = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n');
        faulty(lines.count(), "it is not UTF-8 text".into())
    })?;
    let text = text.trim_start_matches('\u{feff}');
    let room: Room = options()
        .from_str(text)
        .map_err(|error| faulty(error.span.end.line, error.code.to_string()))?;
    room.into_prototype(file.strip_suffix(".ron").unwrap_or(file))
        .map_err(|fault| faulty(fault.place.line(text), fault.cause))
}

impl Room {
    fn into_prototype(self, name: &str) -> Result<Prototype, Fault> {
        let most = match self.role {
            Role::Chamber => MOST_SIZE,
            _ => MOST_SIZE_WITH_A_ROLE,
        };
        Place::Size.ensure(
            self.size.clamp(LEAST_SIZE, most) == self.size,
            format!("the size has to be from {LEAST_SIZE} to {most} cells"),
        )?;
        let sockets = self.sockets()?;
        let prototype = Prototype {
            name: name.to_owned(),
            role: self.role,
            size: self.size,
            reliquary: self.reliquary(&sockets)?,
            sockets: sockets.iter().map(|&(socket, _)| socket).collect(),
            groups: self.groups,
            growth: self.growth,
            fog: self.fog,
            fireflies: self.fireflies,
        };
        check::room(&prototype)?;
        walk::check(&prototype, &sockets)?;
        Ok(prototype)
    }

    /// Each with the row that gives it.
    fn sockets(&self) -> Result<Vec<(Socket, Place)>, Fault> {
        let mut sockets: Vec<(Socket, Place)> = Vec::new();
        for (index, row) in self.sockets.iter().enumerate() {
            let place = Place::Sockets(index);
            for &tile in &row.tiles {
                let socket = self.socket(place, row.side, row.storey, tile)?;
                place.ensure(
                    sockets.iter().all(|&(other, _)| other != socket),
                    format!("tile {tile} already has a socket"),
                )?;
                sockets.push((socket, place));
            }
        }
        Place::Role.ensure(sockets.len() >= 2, "a room needs at least two sockets")?;
        let leads_on = |(way_in, _): &(Socket, Place)| {
            let mut others = sockets.iter();
            others.any(|(other, _)| other.side != way_in.side && other.cell != way_in.cell)
        };
        Place::Role.ensure(
            self.role != Role::Entrance || sockets.iter().any(leads_on),
            "an entrance needs sockets in two walls, and not both in one cell",
        )?;
        Ok(sockets)
    }

    fn reliquary(&self, sockets: &[(Socket, Place)]) -> Result<Option<Socket>, Fault> {
        let place = Place::Reliquary;
        place.ensure(
            self.reliquary.is_some() == (self.role == Role::Shrine),
            "a shrine has a reliquary, and no other room does",
        )?;
        let reliquary = (self.reliquary)
            .map(|(side, tile)| self.socket(place, side, 0, tile))
            .transpose()?;
        place.ensure(
            sockets.iter().all(|&(socket, _)| Some(socket) != reliquary),
            "the reliquary is in the place of a socket",
        )?;
        Ok(reliquary)
    }

    fn socket(&self, place: Place, side: Side, storey: i32, tile: i32) -> Result<Socket, Fault> {
        let last = self.size - 1;
        let cell = match side {
            Side::North => ivec3(tile, storey, 0),
            Side::South => ivec3(tile, storey, last.z),
            Side::West => ivec3(0, storey, tile),
            Side::East => ivec3(last.x, storey, tile),
        };
        place.ensure(
            cell.clamp(IVec3::ZERO, last) == cell,
            format!("the {side:?} wall has no tile {tile} on storey {storey}"),
        )?;
        Ok(Socket { cell, side })
    }
}
