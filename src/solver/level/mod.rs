//! A level under construction: pieces go in and come out, and every change can be undone.

mod bookkeeping;
mod fit;
mod grid;
mod surroundings;

use std::ops::Range;

pub(super) use fit::Fit;
use fit::Meeting;
use grid::Grid;
pub(super) use grid::NONE;

use super::cell_map::key;
use super::problem::{GOAL, Plug, Problem, START, WORLD};
use crate::kit::geometry::add;
use crate::kit::{Cell, Orientation, Region, Role};

/// The depth of a piece to which no way is known.
pub(super) const FAR: u32 = u32::MAX / 4;

#[derive(Clone, Debug)]
pub(super) struct Placed {
    pub shape: u32,
    pub piece: u32,
    pub role: Role,
    pub corner: Cell,
    pub doors: Range<u32>,
    /// Its joined doors.
    pub degree: u32,
    /// Those that do not lead to a secret room.
    pub plain_degree: u32,
    /// The depth by the ways known when it was placed. More connections can only lower it.
    pub depth: u32,
    /// For a connector, the length of the chain of connectors that it ended when it was placed.
    pub run: u32,
    /// Its position in [`Level::standing`], or none once it is removed.
    position: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Doorway {
    pub owner: u32,
    pub plug: Plug,
    pub plug_id: u32,
    /// The cell that its anchor faces.
    pub front: Cell,
    /// The door that it is joined to, or none.
    pub mate: u32,
    /// The mate's piece, or none.
    pub beyond: u32,
    /// Whether it is joined and the player can leave by it.
    pub exits: bool,
    /// Whether it is joined and the player can come in by it.
    pub enters: bool,
    pub required: bool,
    eager: bool,
    /// Whether the search has set it aside.
    pub shelved: bool,
    front_spot: u32,
    /// Its position in its list of open doors.
    position: u32,
}

impl Doorway {
    /// The lowest cell that holds it.
    pub fn anchor(&self) -> Cell {
        add(self.front, self.plug.side.opposite().step())
    }
}

/// The lists of doors that are not joined.
#[derive(Clone, Copy)]
pub(super) enum Open {
    Required,
    Optional,
    Shelved,
}

#[derive(Clone, Copy)]
enum Change {
    Placed(u32),
    Removed(u32),
    Joined(u32),
    Parted(u32, u32),
    Shelved(u32),
    Narrowed(Region),
}

/// A state to which a level can return.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Mark(usize);

/// Running counts over the standing pieces.
#[derive(Default)]
pub(super) struct Counts {
    /// The pieces that count for the size.
    pub size: u32,
    /// The room that the reserving tallies still need.
    pub reserved: u32,
    pub dead_ends: u32,
    /// The rooms with only one door, which are dead ends for good.
    pub sealed_ends: u32,
    pub tallies: Vec<u32>,
    /// For each piece of the kit.
    pub copies: Vec<u32>,
    plain_pieces: u32,
    plain_connections: u32,
}

pub(super) struct Level {
    /// Removed pieces keep their slots until the level is cleared, so that undoing is simple.
    pub pieces: Vec<Placed>,
    pub doors: Vec<Doorway>,
    pub standing: Vec<u32>,
    pub counts: Counts,
    /// The offsets by which the whole level can be moved and stay in its boxes.
    pub frame: Region,
    /// The pinned pieces, which fill the first slots.
    pub pinned: u32,
    /// Whether a shelved door may never be joined.
    pub shelving_is_final: bool,
    /// Spent on this level and not yet collected. A unit is about one test of whether a piece fits.
    pub work: u64,
    open: [Vec<u32>; 3],
    grid: Grid,
    log: Vec<Change>,
    /// Left by the last fit: the spots of the shape's cells, and the doors that it would meet.
    covered: Vec<u32>,
    meetings: Vec<Meeting>,
}

/// The frame of a level that stands where it is.
pub(super) const FIXED: Region = Region { min: [0; 3], max: [0; 3] };

impl Level {
    pub fn new(problem: &Problem) -> Self {
        let tallies = vec![0; problem.limits.tallies.len()];
        let copies = vec![0; problem.shapes.pieces.len()];
        Self {
            pieces: Vec::new(),
            doors: Vec::new(),
            standing: Vec::new(),
            counts: Counts { tallies, copies, ..Counts::default() },
            frame: FIXED,
            pinned: 0,
            shelving_is_final: false,
            work: 0,
            open: Default::default(),
            grid: Grid::default(),
            log: Vec::new(),
            covered: Vec::new(),
            meetings: Vec::new(),
        }
    }

    /// Takes everything out and puts the pinned pieces in, unless they cannot stand together.
    /// A level that `floats` is free to move within its boxes until it is finished.
    pub fn reset(&mut self, problem: &Problem, floats: bool) -> bool {
        let Counts { mut tallies, mut copies, .. } = std::mem::take(&mut self.counts);
        tallies.fill(0);
        copies.fill(0);
        self.counts =
            Counts { tallies, copies, reserved: problem.counted_sizes.min, ..Counts::default() };
        self.work += 1 + self.counts.copies.len() as u64 / 64;
        self.pieces.clear();
        self.doors.clear();
        self.standing.clear();
        self.open.iter_mut().for_each(Vec::clear);
        self.grid.clear();
        self.log.clear();
        let pins = &problem.limits.pins;
        self.frame = if floats && pins.is_empty() { WORLD } else { FIXED };
        self.pinned = pins.len() as u32;
        pins.iter().all(|pin| {
            let shape = problem.shapes.standing(pin.piece, Orientation::turned(pin.rotation));
            let fit = shape.and_then(|shape| self.fit(problem, shape, pin.cell, NONE));
            fit.map(|fit| self.place(problem, &fit)).is_some()
        })
    }

    #[inline]
    pub fn piece(&self, piece: u32) -> &Placed {
        &self.pieces[piece as usize]
    }

    #[inline]
    pub fn door(&self, door: u32) -> &Doorway {
        &self.doors[door as usize]
    }

    #[inline]
    pub fn doors_of(&self, piece: u32) -> &[Doorway] {
        let Range { start, end } = self.piece(piece).doors;
        &self.doors[start as usize..end as usize]
    }

    /// The pieces joined to `piece`, once for each connection.
    pub fn neighbours(&self, piece: u32) -> impl Iterator<Item = u32> {
        self.doors_of(piece).iter().map(|door| door.beyond).filter(|&other| other != NONE)
    }

    /// The connectors of the run that `piece` is in, or the nearest of them if it is very long.
    pub fn run_around(&self, piece: u32) -> Vec<u32> {
        const MOST: usize = 16;
        let is_connector = |&piece: &u32| self.piece(piece).role == Role::Connector;
        let mut run = Vec::from_iter(Some(piece).filter(is_connector));
        let mut next = 0;
        while next < run.len() && run.len() < MOST {
            for other in self.neighbours(run[next]).filter(is_connector) {
                if !run.contains(&other) {
                    run.push(other);
                }
            }
            next += 1;
        }
        run
    }

    pub fn open(&self, list: Open) -> &[u32] {
        &self.open[list as usize]
    }

    pub fn is_standing(&self, piece: u32) -> bool {
        self.pieces.get(piece as usize).is_some_and(|placed| placed.position != NONE)
    }

    /// Whether a door of a standing piece is neither joined nor blocked.
    pub fn is_free(&self, door: u32) -> bool {
        self.grid.spot(self.door(door).front_spot).owner == NONE
    }

    /// The piece that stands in `cell`, or none.
    pub fn owner(&self, cell: Cell) -> u32 {
        self.grid.at(key(cell)).owner
    }

    /// What takes memory: the cells that pieces have stood in or faced, and their doors.
    pub fn bulk(&self) -> usize {
        self.grid.len() + self.doors.len()
    }

    /// The empty cells that required doors face.
    pub fn gaps(&self) -> u32 {
        self.grid.gaps()
    }

    /// The loops of the plain graph. While that is in several parts, each part hides one.
    pub fn loops(&self) -> u32 {
        self.loops_with(0, 0)
    }

    pub fn loops_with(&self, connections: u32, pieces: u32) -> u32 {
        let Counts { plain_pieces, plain_connections, .. } = self.counts;
        (plain_connections + connections + 1).saturating_sub(plain_pieces + pieces)
    }

    /// How many more pieces a tally needs.
    pub fn lacking(&self, problem: &Problem, tally: usize) -> u32 {
        problem.limits.tallies[tally].range.min.saturating_sub(self.counts.tallies[tally])
    }

    /// How many of the start and the goal are still to come.
    pub fn lacking_ends(&self, problem: &Problem) -> u32 {
        self.lacking(problem, START) + self.lacking(problem, GOAL)
    }

    /// Whether one more copy of `piece` would pass a count's maximum.
    #[inline]
    pub fn is_used_up(&self, problem: &Problem, piece: u32) -> bool {
        let mut tallies = problem.limits_of(piece).tallies.iter().map(|&tally| tally as usize);
        tallies.any(|tally| self.counts.tallies[tally] >= problem.limits.tallies[tally].range.max)
    }

    /// Whether one more copy of `piece` would bring a count nearer to its minimum.
    pub fn is_owed(&self, problem: &Problem, piece: u32) -> bool {
        problem
            .limits_of(piece)
            .tallies
            .iter()
            .any(|&tally| self.lacking(problem, tally as usize) > 0)
    }

    /// Whether one more copy of `piece` would take room that is reserved for it.
    pub fn fills_reserve(&self, problem: &Problem, piece: u32) -> bool {
        let mut tallies = problem.limits_of(piece).tallies.iter().map(|&tally| tally as usize);
        self.counts.reserved > 0
            && tallies.any(|tally| {
                problem.limits.tallies[tally].reserves && self.lacking(problem, tally) > 0
            })
    }

    /// Puts in the piece of the last successful fit, and joins the doors that must be.
    pub fn place(&mut self, problem: &Problem, fit: &Fit) -> u32 {
        let (slot, first) = (self.pieces.len() as u32, self.doors.len() as u32);
        let shape = problem.shape(fit.shape);
        self.doors.extend(shape.ports.iter().map(|port| Doorway {
            owner: slot,
            plug: port.plug,
            plug_id: port.plug_id,
            front: add(fit.corner, port.front),
            mate: NONE,
            beyond: NONE,
            exits: false,
            enters: false,
            required: port.required,
            eager: port.eager,
            shelved: false,
            front_spot: 0,
            position: NONE,
        }));
        self.pieces.push(Placed {
            shape: fit.shape,
            piece: shape.piece,
            role: shape.role,
            corner: fit.corner,
            doors: first..self.doors.len() as u32,
            degree: 0,
            plain_degree: 0,
            depth: fit.depth,
            run: fit.run,
            position: NONE,
        });
        self.stamp::<true>(problem, slot);
        self.log.push(Change::Placed(slot));
        if fit.frame != self.frame {
            self.log.push(Change::Narrowed(std::mem::replace(&mut self.frame, fit.frame)));
        }
        while let Some(Meeting { port, door }) = self.meetings.pop() {
            self.join(door, first + port);
        }
        slot
    }

    pub fn remove(&mut self, problem: &Problem, piece: u32) {
        for door in self.piece(piece).doors.clone() {
            if self.door(door).mate != NONE {
                self.part(door);
            }
        }
        self.stamp::<false>(problem, piece);
        self.log.push(Change::Removed(piece));
    }

    pub fn join(&mut self, a: u32, b: u32) {
        self.link::<true>(a, b);
        self.log.push(Change::Joined(a));
    }

    pub fn part(&mut self, door: u32) {
        let mate = self.door(door).mate;
        self.link::<false>(door, mate);
        self.log.push(Change::Parted(door, mate));
    }

    /// Moves an open door to the shelved ones, or back.
    pub fn toggle_shelved(&mut self, door: u32) {
        self.flip_shelved(door);
        self.log.push(Change::Shelved(door));
    }

    pub fn mark(&self) -> Mark {
        Mark(self.log.len())
    }

    /// Forgets how to undo what has been done so far.
    pub fn commit(&mut self) {
        self.log.clear();
    }

    pub fn undo(&mut self, problem: &Problem, Mark(length): Mark) {
        while self.log.len() > length
            && let Some(change) = self.log.pop()
        {
            match change {
                Change::Placed(piece) => {
                    self.stamp::<false>(problem, piece);
                    self.doors.truncate(self.piece(piece).doors.start as usize);
                    self.pieces.pop();
                }
                Change::Removed(piece) => self.stamp::<true>(problem, piece),
                Change::Joined(door) => self.link::<false>(door, self.door(door).mate),
                Change::Parted(a, b) => self.link::<true>(a, b),
                Change::Shelved(door) => self.flip_shelved(door),
                Change::Narrowed(frame) => self.frame = frame,
            }
        }
    }
}
