//! Plugging: close the first open door with whatever opens the fewest new ones.

use super::attach::Attempt;
use super::{Map, Placement};
use crate::cave::plane::{Grid, Sill, forbidden, opposite};
use crate::cave::random::Random;
use crate::cave::tables::{Facing, Shape, ShapeId, Tables};
use crate::kit::cave::Kind;

impl Map {
    #[inline(always)]
    pub(super) fn plug<'a>(
        &mut self,
        tables: &'a Tables,
        random: &mut Random,
    ) -> Option<Placement<'a>> {
        let door = self.open[0].sill;
        let caps = self.caps.order();
        if tables.has_only_simple_caps {
            if let Some(placement) = simple_cap(door, caps, tables, &self.grid, random) {
                return Some(placement);
            }
            return self.plug_from(Kind::Corridor, tables, random);
        }
        self.plug_from(Kind::Cap, tables, random)
    }

    /// Goes through the queues, leaving out the caps unless they are `first`.
    #[inline(never)]
    fn plug_from<'a>(
        &mut self,
        first: Kind,
        tables: &'a Tables,
        random: &mut Random,
    ) -> Option<Placement<'a>> {
        let mut attempt = Attempt::at(self.open[0].sill, tables, &self.grid, &mut self.numbers);
        let counts = |kind: Kind| &tables.door_counts[kind as usize][..];
        let cap_counts = if first == Kind::Cap { counts(Kind::Cap) } else { &[] };
        by_door_count(&mut attempt, cap_counts, [self.caps.order()], random)
            .or_else(|| {
                by_door_count(
                    &mut attempt,
                    counts(Kind::Corridor),
                    [self.corridors.order()],
                    random,
                )
            })
            .or_else(|| {
                by_door_count(&mut attempt, counts(Kind::Room), self.rooms.order(tables), random)
            })
    }
}

/// Tries `caps` that all have one cell and one door. Each try is one draw, and those that face the
/// right way all fit or all do not.
#[inline(always)]
fn simple_cap<'a>(
    door: Sill,
    caps: &[ShapeId],
    tables: &'a Tables,
    grid: &Grid,
    random: &mut Random,
) -> Option<Placement<'a>> {
    let (corner, facing) = (door.front(), opposite(door.facing()));
    let fits = grid.byte(corner) & forbidden(1 << facing) == 0;
    for shape in caps.iter().map(|&cap| tables.shape(cap)) {
        random.draw();
        if fits && matches!(shape.doors_facing[usize::from(facing % 4)], Facing::One(_)) {
            return Some(Placement { shape, corner });
        }
    }
    None
}

/// Tries the shapes of a queue, which comes in `runs`, for each of the door `counts` in turn.
#[inline(always)]
fn by_door_count<'a, const RUNS: usize>(
    attempt: &mut Attempt<'a, '_>,
    counts: &[usize],
    runs: [&[ShapeId]; RUNS],
    random: &mut Random,
) -> Option<Placement<'a>> {
    for &count in counts {
        for run in runs {
            let placement =
                attempt.first_where(|shape: &Shape| shape.doors.len() == count, run, random);
            if placement.is_some() {
                return placement;
            }
        }
    }
    None
}
