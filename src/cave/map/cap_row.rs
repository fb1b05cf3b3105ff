//! Plugging door after door on a floor with only one cap, of one cell and one door.
//!
//! Such a cap meets the door that it is tried at and opens none. So while no door has a target for
//! a link, each step would plug the next open door in the same way, and they can be taken in a row.

use super::cycle::cycle_four;
use super::{Door, MAX_STEPS, Map, OpenDoor, Piece, step_looks};
use crate::cave::plane::{Bounds, forbidden, opposite};
use crate::cave::random::{Jump, Random};
use crate::cave::tables::{ShapeId, Tables};
use crate::cave::work::{Halt, Work};
use crate::kit::cave::Kind;
use crate::layout::PlacedDoor;

/// The draws up to the cap at each position of the queue: one for each that is tried.
const TRIES: [Jump; 4] = [Jump::over(1), Jump::over(2), Jump::over(3), Jump::over(4)];

/// The rotation of the cap that closes a door with some facing.
pub(super) struct Cap {
    shape: ShapeId,
    links: u32,
    forbids: u8,
}

/// The cap for each facing of an open door, if the floor has only such a one.
pub(super) fn only_cap(tables: &Tables) -> Option<[Cap; 4]> {
    let mut shapes = <[ShapeId; 4]>::try_from(&*tables.queue(Kind::Cap)).ok()?;
    tables.has_only_simple_caps.then(|| {
        let facing = |shape| tables.shape(shape).doors[0].facing;
        let first = opposite(facing(shapes[0]));
        shapes.rotate_right(first.into());
        shapes.map(|shape| Cap {
            shape,
            links: tables.shape(shape).first_links,
            forbids: forbidden(1 << facing(shape)),
        })
    })
}

impl Map {
    /// Ends a step that found no link, and takes more until the `deadline`. Tells whether the
    /// cap fitted the first open door; if not, nothing has changed.
    #[inline(always)]
    pub(super) fn cap_in_a_row(
        &mut self,
        deadline: i64,
        tables: &Tables,
        random: &mut Random,
        work: &mut Work,
    ) -> Result<bool, Halt> {
        let Self { only_cap: Some(caps), open, grid, pieces, doors, .. } = self else {
            return Ok(false);
        };
        let Some(queue) = self.caps.order().first_chunk_mut() else { return Ok(false) };
        let most = if self.may_link { 1 } else { 1 + MAX_STEPS - self.steps };
        let (mut bounds, mut count) = (self.bounds, 0);
        for &OpenDoor { sill, id } in open.iter().take(most as usize) {
            let (cap, corner) = (&caps[usize::from(sill.facing())], sill.front());
            if (count > 0 && work.is_past(deadline)) || !grid.cover_if_clear(corner, cap.forbids) {
                break;
            }
            if count > 0 {
                work.place(step_looks(open.len() - count as usize, tables))?;
                // The last cap's cycle, and this step's search for a link.
                *queue = cycle_four(*queue, random);
                random.skip(tables.corridors.mix_links);
            }
            random.skip(TRIES[queue[..3].iter().position(|&own| own == cap.shape).unwrap_or(3)]);

            let (piece, first_door) = (pieces.len() as u32, doors.len() as u32);
            doors[id as usize].partner = first_door;
            doors.push(Door { partner: id, ..Door::new(PlacedDoor { piece, door: 0 }, cap.links) });
            pieces.push(Piece { shape: cap.shape, kind: Some(Kind::Cap), corner, first_door });
            bounds = bounds.union(Bounds::of(corner, [1, 1]));
            count += 1;
        }
        if count == 0 {
            return Ok(false);
        }
        self.caps.cycle(random);
        open.remove_first(count);
        (self.bounds, self.steps) = (bounds, self.steps + count - 1);
        grid.make_room(&self.bounds).map(|()| true)
    }
}
