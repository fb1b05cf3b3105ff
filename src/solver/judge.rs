//! Decides whether a level keeps every rule, and if not, how far off it is.

use super::PlacedLock;
use super::faults::{Blame, Faults, Obstacles};
use super::level::Level;
use super::locks::{Locking, Locksmith};
use super::problem::Problem;
use super::rules::{Check, inspect_always};
use super::survey::Measures;
use crate::random::Random;

/// What a level counts as while its locks have not been tried.
const LOCK: u32 = 1;

pub(super) struct Judge {
    pub checks: Vec<Box<dyn Check>>,
    pub measures: Measures,
    /// Those of the last level judged.
    pub faults: Faults,
    pub obstacles: Obstacles,
    locksmith: Locksmith,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Valid,
    Invalid,
    /// No places were found for the locks, but there may be some.
    Unsure,
}

impl Judge {
    pub fn new(checks: Vec<Box<dyn Check>>) -> Self {
        Self {
            checks,
            measures: Measures::default(),
            faults: Faults::default(),
            obstacles: Obstacles::default(),
            locksmith: Locksmith::default(),
        }
    }

    /// A `thorough` judge tries every place for the locks of a tiny level.
    pub fn judge(
        &mut self,
        problem: &Problem,
        level: &mut Level,
        thorough: bool,
        random: &mut Random,
    ) -> Verdict {
        level.work +=
            problem.inspection_work(level.standing.len()) + level.pieces.len() as u64 / 64;
        let survey = self.measures.survey(problem, level);
        self.faults.clear();
        inspect_always(survey, &mut self.faults);
        for (rule, check) in self.checks.iter().enumerate() {
            self.faults.blame(Blame::Rule(rule));
            check.inspect(survey, &mut self.faults);
        }
        if self.faults.score > 0 {
            self.faults.score =
                self.faults.score.saturating_add(LOCK * problem.limits.locks.len() as u32);
            return Verdict::Invalid;
        }
        let locking = self.locksmith.fit_locks(survey, thorough, random, &mut self.faults);
        level.work += std::mem::take(&mut self.locksmith.work);
        match locking {
            Locking::Done => Verdict::Valid,
            Locking::Impossible => Verdict::Invalid,
            Locking::NotFound => Verdict::Unsure,
        }
    }

    /// The locks of the last valid level, with doors in place of connections and slots in place of
    /// pieces.
    pub fn locks(&self) -> &[PlacedLock] {
        &self.locksmith.placed
    }
}
