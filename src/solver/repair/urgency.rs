//! The order in which the pieces that counts lack are brought in.

use crate::kit::Role;
use crate::solver::problem::{GOAL, Problem, START};

/// When an errand is run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Urgency {
    /// Once the level is otherwise finished, since it depends on what surrounds it.
    Last,
    /// At some time while the level grows.
    Sometime,
    Goal,
    /// Before the goal, which is then reached through it.
    Waypoint,
    Start,
}

impl Urgency {
    pub fn of(problem: &Problem, tally: usize) -> Self {
        let members = || problem.limits.tallies[tally].group.pieces.iter().copied();
        let comes_last = |piece: u32| {
            problem.limits_of(piece).farthest
                || problem.shapes.pieces[piece as usize].role == Role::Secret
        };
        match tally {
            START => Self::Start,
            GOAL => Self::Goal,
            _ if members().all(|piece| problem.limits_of(piece).on_path == Some(true)) => {
                Self::Waypoint
            }
            _ if members().all(comes_last) => Self::Last,
            _ => Self::Sometime,
        }
    }
}
