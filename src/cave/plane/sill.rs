//! Where a door is and which way it faces, in one word.
//!
//! Its point is the corner of the grid at the low end of its sill, which it shares with any door
//! that it meets. The point's x is in the low half, its z in the high half, and the facing in the
//! top two bits. Both count from so far outside any map that they are never negative.

use super::{NORTH, WEST, Xz};

const ORIGIN: i32 = 4096;

/// How many cells along each axis a door looks for another.
const SIGHT: i32 = 9;

const fn pack([x, z]: Xz) -> u32 {
    (x + (z << 16)) as u32
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::cave) struct Sill(u32);

/// A sill from the lowest corner of its shape.
#[derive(Clone, Copy)]
pub(in crate::cave) struct SillOffset(u32);

impl SillOffset {
    pub(in crate::cave) fn new([x, z]: Xz, facing: u8) -> Self {
        Self(pack([x + ORIGIN, z + ORIGIN]) | u32::from(facing) << 30)
    }

    pub(in crate::cave) fn from(self, corner: Xz) -> Sill {
        Sill(self.0.wrapping_add(pack(corner)))
    }
}

impl Sill {
    pub(in crate::cave) fn facing(self) -> u8 {
        (self.0 >> 30) as u8
    }

    /// That of a door which meets this one.
    pub(in crate::cave) fn reversed(self) -> Self {
        Self(self.0 ^ 2 << 30)
    }

    fn point(self) -> Xz {
        [(self.0 & 0xFFFF) as i32 - ORIGIN, (self.0 >> 16 & 0x3FFF) as i32 - ORIGIN]
    }

    /// The cell that the door opens onto.
    pub(in crate::cave) fn front(self) -> Xz {
        let [x, z] = self.point();
        [x - i32::from(self.facing() == WEST), z - i32::from(self.facing() == NORTH)]
    }

    pub(in crate::cave) fn offset_to(self, other: Self) -> Xz {
        let ([x, z], [other_x, other_z]) = (self.point(), other.point());
        [other_x - x, other_z - z]
    }

    pub(in crate::cave) fn sight(self) -> Sight {
        let view = &VIEWS[usize::from(self.facing())];
        Sight { corner: self.0.wrapping_add(view.corner), outside: view.outside, view }
    }
}

/// What a door sees: the points that are near enough for a link, and not behind it.
pub(in crate::cave) struct Sight {
    corner: u32,
    outside: u32,
    view: &'static View,
}

impl Sight {
    /// The cells along x plus those along z, or [`UNSEEN`]. It is `None` for most that are unseen.
    pub(in crate::cave) fn distance_to(&self, sill: Sill) -> Option<u8> {
        let offset = sill.0.wrapping_sub(self.corner);
        let index = (offset | offset >> 11) as usize % 1024;
        (offset & self.outside == 0).then(|| self.view.distances[index])
    }
}

/// More than any distance in sight.
pub(in crate::cave) const UNSEEN: u8 = u8::MAX;

/// A box around all that a door at the origin sees. Its sides are powers of 2.
struct View {
    /// Its lowest point.
    corner: u32,
    /// The bits that no offset from there has, to a point inside.
    outside: u32,
    /// For each point, at 32 times its z plus its x.
    distances: [u8; 1024],
}

/// To the north, east, south and west.
static VIEWS: [View; 4] = [
    View::new([-SIGHT, -SIGHT], [SIGHT, 0]),
    View::new([0, -SIGHT], [SIGHT, SIGHT]),
    View::new([-SIGHT, 0], [SIGHT, SIGHT]),
    View::new([-SIGHT, -SIGHT], [0, SIGHT]),
];

impl View {
    const fn new(least: Xz, most: Xz) -> Self {
        let (mut distances, mut point) = ([UNSEEN; 1024], 0);
        while point < 1024 {
            let [x, z] = [least[0] + point % 32, least[1] + point / 32];
            if x <= most[0] && z <= most[1] {
                distances[point as usize] = (x.abs() + z.abs()) as u8;
            }
            point += 1;
        }
        let inside = pack(if most[0] - least[0] > SIGHT { [31, 15] } else { [15, 31] });
        Self { corner: pack(least), outside: !inside & u32::MAX >> 2, distances }
    }
}
