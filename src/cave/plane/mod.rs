//! Cells, facings and doors on a floor's plane, in the forms that make the map fast.

mod grid;
mod sill;

pub(crate) use grid::MAX_REACH;
pub(super) use grid::{Bounds, Footprint, Grid, forbidden};
pub(super) use sill::{Sill, SillOffset, UNSEEN};

/// A cell, or a size in cells.
pub(super) type Xz = [i32; 2];

pub(super) const NORTH: u8 = 0;
pub(super) const EAST: u8 = 1;
pub(super) const SOUTH: u8 = 2;
pub(super) const WEST: u8 = 3;

pub(super) fn opposite(facing: u8) -> u8 {
    facing ^ 2
}

pub(super) fn step(facing: u8) -> Xz {
    [[0, -1], [1, 0], [0, 1], [-1, 0]][usize::from(facing % 4)]
}

pub(super) fn add(a: Xz, b: Xz) -> Xz {
    [a[0] + b[0], a[1] + b[1]]
}
