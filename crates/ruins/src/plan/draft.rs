//! A plan in the making, and what may still be built in each of its cells.

use glam::IVec3;

use crate::{Catalogue, Role, Room, Site, Socket, Staircase, grid};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Claim {
    Free,
    /// Kept from rooms, so that a straight way stays open between two of them.
    Lane,
    /// Never to be hollowed.
    Solid,
    Room(usize),
    Corridor,
    Staircase(usize),
}

#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub site: Site,
    pub catalogue: &'a Catalogue,
    /// The entrance is the first.
    pub rooms: Vec<Room>,
    pub links: Vec<[usize; 2]>,
    pub corridors: Vec<IVec3>,
    pub staircases: Vec<Staircase>,
    /// Each is seen from within a room.
    pub doorways: Vec<Socket>,
    claims: Vec<Claim>,
}

impl<'a> Draft<'a> {
    pub fn new(site: Site, catalogue: &'a Catalogue) -> Self {
        Self {
            site,
            catalogue,
            rooms: Vec::new(),
            links: Vec::new(),
            corridors: Vec::new(),
            staircases: Vec::new(),
            doorways: Vec::new(),
            claims: vec![Claim::Free; site.cells.element_product() as usize],
        }
    }

    pub fn claim(&self, cell: IVec3) -> Claim {
        self.index(cell).map_or(Claim::Solid, |at| self.claims[at])
    }

    pub fn is_diggable(&self, cell: IVec3) -> bool {
        matches!(self.claim(cell), Claim::Free | Claim::Lane)
    }

    /// A corridor is there, or could be.
    pub fn is_passable(&self, cell: IVec3) -> bool {
        self.is_diggable(cell) || self.claim(cell) == Claim::Corridor
    }

    /// Claims those of the cells that nothing is built in yet.
    pub fn take(&mut self, cells: impl IntoIterator<Item = IVec3>, claim: Claim) {
        for cell in cells {
            if let Some(at) = self.index(cell).filter(|_| self.is_diggable(cell)) {
                self.claims[at] = claim;
            }
        }
    }

    pub fn gate(&self) -> Socket {
        let (cell, side) = self.site.gate;
        Socket { cell, side }
    }

    pub fn role(&self, room: &Room) -> Role {
        self.catalogue.prototypes[room.prototype].role
    }

    pub fn room_with(&self, role: Role) -> Option<&Room> {
        self.rooms.iter().find(|room| self.role(room) == role)
    }

    pub fn prototypes_with(&self, role: Role) -> Vec<usize> {
        let all = &self.catalogue.prototypes;
        (0..all.len()).filter(|&i| all[i].role == role).collect()
    }

    pub fn copies_of(&self, prototype: usize) -> usize {
        let is_copy = |room: &&Room| room.prototype == prototype;
        self.rooms.iter().filter(is_copy).count()
    }

    pub fn sockets(&self, room: &Room) -> impl Iterator<Item = Socket> {
        let sockets = &self.catalogue.prototypes[room.prototype].sockets;
        sockets.iter().map(|&socket| room.socket(socket))
    }

    /// The sockets at which a new doorway could lead into rock.
    pub fn open_sockets(&self, room: &Room) -> impl Iterator<Item = Socket> {
        self.sockets(room).filter(|&socket| {
            self.is_diggable(socket.reversed().cell) && self.has_room_for_doorway(socket)
        })
    }

    pub fn reliquary(&self, room: &Room) -> Option<Socket> {
        let reliquary = self.catalogue.prototypes[room.prototype].reliquary;
        reliquary.map(|socket| room.socket(socket))
    }

    pub fn fits(&self, room: &Room) -> bool {
        let is_free = |cell| self.claim(cell) == Claim::Free;
        is_free(room.max) && room.cells().all(is_free) && self.kept_solid(room).all(is_free)
    }

    pub fn add_room(&mut self, room: Room) -> usize {
        let index = self.rooms.len();
        self.take(room.cells(), Claim::Room(index));
        self.take(self.kept_solid(&room), Claim::Solid);
        self.rooms.push(room);
        index
    }

    pub fn has_room_for_doorway(&self, socket: Socket) -> bool {
        !self.doorways.iter().any(|&other| other.crowds(socket))
    }

    pub fn has_room_for_staircase(&self, flight: &Staircase) -> bool {
        let is_passage = |&cell| matches!(self.claim(cell), Claim::Corridor | Claim::Staircase(_));
        flight.cells().iter().all(|&cell| self.is_diggable(cell))
            && !flight.overhead().iter().any(is_passage)
    }

    pub fn add_staircase(&mut self, flight: Staircase) {
        self.take(flight.cells(), Claim::Staircase(self.staircases.len()));
        self.take(flight.overhead(), Claim::Solid);
        self.staircases.push(flight);
    }

    pub fn add_corridor(&mut self, cell: IVec3) {
        self.take([cell], Claim::Corridor);
        self.corridors.push(cell);
    }

    /// For each room, whether links lead to it from the entrance.
    pub fn reached(&self) -> Vec<bool> {
        let mut reached: Vec<_> = (0..self.rooms.len()).map(|room| room == 0).collect();
        while let Some(&[a, b]) = self.links.iter().find(|&&[a, b]| reached[a] != reached[b]) {
            (reached[a], reached[b]) = (true, true);
        }
        reached
    }

    /// The cell that holds a shrine's stone, or those that a vault's lift comes down through.
    fn kept_solid(&self, room: &Room) -> impl Iterator<Item = IVec3> + use<> {
        let stone = self.reliquary(room).map(|wall| wall.reversed().cell);
        let shaft = (self.role(room) == Role::Vault).then(|| {
            let top = self.site.cells.y - 1;
            grid::block(room.min.with_y(room.max.y + 1), room.max.with_y(top))
        });
        stone.into_iter().chain(shaft.into_iter().flatten())
    }

    fn index(&self, cell: IVec3) -> Option<usize> {
        let size = self.site.cells;
        let index = (cell.y * size.z + cell.z) * size.x + cell.x;
        self.site.contains(cell).then_some(index as usize)
    }
}
