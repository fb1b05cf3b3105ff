//! Pieces and their doors, the same for every format.

use serde::{Deserialize, Serialize};

use super::geometry::{add, box_cells, volume};
use super::{Cell, Name, Orientation, Point, Properties, Region, Side};
use crate::diagnostic::Place;

/// What a piece is to the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// An ordinary piece.
    #[default]
    Room,
    /// Where the player begins. A level has exactly one.
    Start,
    /// Where the player must get to. A level has at most one.
    Goal,
    /// Both at once, as a chunk type can be.
    StartAndGoal,
    /// A corridor or stair, added as needed between rooms.
    Connector,
    /// A room on which no required route depends.
    Secret,
}

impl Role {
    /// Whether the player can begin in it.
    pub fn is_start(self) -> bool {
        matches!(self, Self::Start | Self::StartAndGoal)
    }

    /// Whether it can be the goal.
    pub fn is_goal(self) -> bool {
        matches!(self, Self::Goal | Self::StartAndGoal)
    }

    /// Whether it counts towards a level's size.
    pub fn counts_for_size(self) -> bool {
        matches!(self, Self::Room | Self::Secret)
    }
}

/// Which way a door can be passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    /// In and out.
    #[default]
    Both,
    /// Only into its piece.
    In,
    /// Only out of its piece.
    Out,
}

impl Way {
    /// Whether a player can leave by a door of this way that is joined to one of the `other`.
    pub fn leads_to(self, other: Self) -> bool {
        self != Self::In && other != Self::Out
    }
}

/// An opening by which a piece joins another.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Door {
    /// Unique in its piece.
    pub name: Option<String>,
    /// The cell of the piece that holds it; the lowest, if it spans several.
    pub cell: Cell,
    /// The face of that cell.
    pub side: Side,
    /// Its width and height in cells. For `up` and `down`, its size along x and z.
    pub span: [i32; 2],
    /// Doors join when their sockets are equal.
    pub socket: String,
    /// Whether it may stay unjoined.
    pub optional: bool,
    /// Whether it joins whenever it faces a matching door.
    pub join_facing: bool,
    /// Which way it can be passed.
    pub way: Way,
    /// Free data for the engine.
    pub properties: Properties,
    /// Where it is defined.
    #[serde(skip)]
    pub place: Place,
}

impl Door {
    /// A required two-way door, one cell wide.
    pub(crate) fn new(cell: Cell, side: Side, socket: impl Into<String>) -> Self {
        Self {
            name: None,
            cell,
            side,
            span: [1, 1],
            socket: socket.into(),
            optional: false,
            join_facing: false,
            way: Way::Both,
            properties: Properties::new(),
            place: Place::default(),
        }
    }

    /// The cells of the unturned piece that hold it.
    pub fn region(&self) -> Region {
        let [width, height] = self.span;
        let size = match self.side {
            Side::North | Side::South => [width, height, 1],
            Side::East | Side::West => [1, height, width],
            Side::Up | Side::Down => [width, 1, height],
        };
        Region::sized(self.cell, size)
    }
}

/// One of the prefabs that can stand for a piece.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Variant {
    /// Its name, in the kit's string table.
    pub name: Name,
    /// Its relative chance.
    pub weight: f64,
    /// Where it is defined.
    #[serde(skip)]
    pub place: Place,
}

/// A prefab: a Pikmin 2 unit, a Torchlight II chunk type or a native piece.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Piece {
    /// As the file spells it. Only a Pikmin 2 kit can have two pieces with one name.
    pub name: String,
    /// What it is to the rules.
    pub role: Role,
    /// The size of the box around its cells.
    pub size: Cell,
    /// Its cells, sorted, unless it fills the box.
    pub(crate) footprint: Option<Vec<Cell>>,
    /// In file order.
    pub doors: Vec<Door>,
    /// The prefab's origin, in world units from the lowest corner of the unturned piece.
    pub pivot: Point,
    /// Whether it may stand in any of the four quarter turns.
    pub rotate: bool,
    /// Whether it may be flipped along x.
    pub mirror: bool,
    /// Its relative chance.
    pub weight: f64,
    /// The groups that it belongs to.
    pub tags: Vec<String>,
    /// The prefabs that can stand for it.
    pub variants: Vec<Variant>,
    /// Free data for the engine.
    pub properties: Properties,
    /// Where it is defined.
    #[serde(skip)]
    pub place: Place,
}

impl Piece {
    /// An ordinary box that may turn, with no doors and its pivot in its lowest corner.
    pub(crate) fn new(name: impl Into<String>, size: Cell) -> Self {
        Self {
            name: name.into(),
            role: Role::Room,
            size,
            footprint: None,
            doors: Vec::new(),
            pivot: [0.0; 3],
            rotate: true,
            mirror: false,
            weight: 1.0,
            tags: Vec::new(),
            variants: Vec::new(),
            properties: Properties::new(),
            place: Place::default(),
        }
    }

    /// The cells of the unturned piece.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let whole_box = if self.footprint.is_none() { self.size } else { [0; 3] };
        box_cells(whole_box).chain(self.footprint.iter().flatten().copied())
    }

    /// Its cells and doors together, which is roughly what a copy of it costs.
    pub(crate) fn bulk(&self) -> u64 {
        (self.footprint.as_ref().map_or(volume(self.size), Vec::len) + self.doors.len()) as u64
    }

    /// Whether `cell` is one of the unturned piece's.
    pub fn covers(&self, cell: Cell) -> bool {
        match &self.footprint {
            Some(cells) => cells.binary_search(&cell).is_ok(),
            None => Region::sized([0; 3], self.size).contains(cell),
        }
    }

    /// Every way in which it may stand.
    pub fn orientations(&self) -> impl Iterator<Item = Orientation> + use<> {
        let turns = if self.rotate { 4 } else { 1 };
        let flips = [false, true].into_iter().take(1 + usize::from(self.mirror));
        flips.flat_map(move |mirrored| {
            (0..turns).map(move |rotation| Orientation { mirrored, rotation })
        })
    }

    /// The cells that hold `door` and the side that it faces, when the piece stands at `corner`.
    pub fn placed_door(
        &self,
        door: &Door,
        corner: Cell,
        orientation: Orientation,
    ) -> (Region, Side) {
        let Region { min, max } = door.region();
        let [a, b] = [min, max].map(|cell| add(corner, orientation.cell(cell, self.size)));
        (Region { min: a, max: a }.union(Region { min: b, max: b }), orientation.side(door.side))
    }

    /// The world position of the pivot when the piece stands at `corner`.
    pub fn position(&self, corner: Cell, orientation: Orientation, cell_size: Point) -> Point {
        let extent = std::array::from_fn(|axis| self.size[axis] as f32 * cell_size[axis]);
        let pivot = orientation.point(self.pivot, extent);
        std::array::from_fn(|axis| corner[axis] as f32 * cell_size[axis] + pivot[axis])
    }
}
