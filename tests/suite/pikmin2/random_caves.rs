//! Odd caves, which reach the branches that sensible ones never do.

use std::ops::RangeInclusive;

use latchwork::{Generator, Mode};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::design::*;
use super::plain::{self, Failure};
use super::{options, outline};

struct Dice(Pcg32);

impl Dice {
    fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        self.0.random_range(range)
    }

    fn one_in(&mut self, sides: i32) -> bool {
        self.roll(1..=sides) == 1
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.0.random_range(0..choices.len())]
    }

    fn some<T>(&mut self, count: RangeInclusive<i32>, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        (0..self.roll(count)).map(|_| item(self)).collect()
    }

    fn room(&mut self, name: &str) -> Unit {
        let size = [self.roll(1..=6), self.roll(1..=6)];
        let mut doors = self.some(1..=5, |dice| {
            let side = dice.roll(0..=3) as usize;
            format!("{}{}", &"nesw"[side..=side], dice.roll(0..=size[side % 2] - 1))
        });
        doors.sort();
        doors.dedup();
        doors.shuffle(&mut self.0);
        unit(name, size, ROOM, &doors.join(" "))
    }

    fn spot(&mut self, [width, depth]: [i32; 2]) -> Spot {
        let mut within = |cells: i32| self.roll(-900 * cells..=900 * cells) as f32 / 10.0;
        Spot {
            at: [within(width), within(1) / 4.0, within(depth)],
            kind: self.pick(&[GROUP, GROUP, HARD, TREASURE, EXIT, PLANT, SPECIAL, START, 9]),
            angle: 0.0,
            radius: self.pick(&[0.0, 12.5, 40.0, 100.0]),
            min: self.roll(0..=3),
            max: self.roll(0..=9),
        }
    }

    fn units(&mut self) -> Vec<Unit> {
        let names = ["a", "b", "c", "d", "e", "f", "g", "h", "item_i", "j"];
        let count = self.pick(&[1, 2, 3, 4, 5, 10]);
        let mut units: Vec<_> = names[..count].iter().map(|name| self.room(name)).collect();
        units.extend(passages().into_iter().filter(|_| !self.one_in(12)));
        let extras = [
            unit("stub", [1, 1], CAP, "s0"),
            unit("item_cellar", [1, 2], CAP, "n0"),
            unit("item_gap", [1, 1], CORRIDOR, "w0 e0"),
            unit("curve", [1, 1], CORRIDOR, "w0 s0"),
            unit("long", [1, 2], CORRIDOR, "n0 s0"),
            unit("long_across", [2, 1], CORRIDOR, "w0 e0"),
            unit("gallery", [5, 2], CORRIDOR, "n0 n4 s2"),
            unit("blind", [1, 1], CORRIDOR, "e0"),
            unit("solid", [1, 1], CORRIDOR, ""),
        ];
        units.extend(extras.into_iter().filter(|_| self.one_in(3)));

        let (shortest, drops_links) = (self.pick(&[0, 0, 0, 100, -100]), self.one_in(6));
        for unit in &mut units {
            let size = unit.size;
            unit.spots = self.some(0..=(size[0] * size[1]).min(12), |dice| dice.spot(size));
            for door in &mut unit.doors {
                door.links.retain(|_| !(drops_links && self.one_in(8)));
                for link in &mut door.links {
                    (link.0, link.2) = (self.roll(shortest..=900) as f32 + 0.5, self.one_in(2));
                }
            }
        }
        units[0] = units[0].clone().with(START, 0.0, 0.0);
        if self.one_in(3) {
            units.push(units[self.0.random_range(0..units.len())].clone());
        }
        units.shuffle(&mut self.0);
        units
    }

    fn amount(&mut self) -> i32 {
        self.pick(&[0, 1, 4, 10, 10, 12, 20, 33, 50])
    }

    fn enemy(&mut self) -> Enemy {
        let tokens = ["Mite", "Toad_spoon", "$Rock", "$Newt", "RedPom", "$bluepom", "Pelplant"];
        let classes = [GROUP, GROUP, HARD, DOORWAY, PLANT, SPECIAL, 3];
        (self.pick(&tokens), self.amount(), self.pick(&classes))
    }

    fn cave(&mut self) -> Cave {
        Cave {
            units: self.units(),
            is_last_floor: self.one_in(3),
            enemy_budget: self.roll(-2..=30),
            most_treasures: self.roll(0..=6),
            most_gates: self.pick(&[0, 1, 3, 12]),
            rooms: self.pick(&[0, 1, 2, 3, 4, 5, 6, 9]),
            corridor_chance: self.pick(&[0.0, 0.0, 0.1, 0.3, 0.55]),
            geyser: self.one_in(2),
            dead_end_percent: self.pick(&[0, 20, 50, 100]),
            enemies: self.some(0..=9, Self::enemy),
            treasures: self.some(0..=3, |dice| (dice.pick(&["cork", "pin"]), dice.amount())),
            gates: self.some(0..=2, |dice| (dice.pick(&["twigs", "wire"]), dice.amount())),
            alcove_enemies: self.some(0..=4, Self::enemy),
        }
    }
}

/// `LW_RANDOM_CAVES` asks for a longer run.
#[test]
fn the_shortcuts_give_what_the_plain_algorithm_gives() {
    let count = std::env::var("LW_RANDOM_CAVES").map_or(150, |count| count.parse().unwrap());
    let mut levels = 0;
    for number in 0..count {
        let mut dice = Dice(Pcg32::seed_from_u64(number));
        let (cave, is_challenge) = (dice.cave(), dice.one_in(3));
        let options = options(|options| options.mode = is_challenge.then_some(Mode::Challenge));
        let mut generator = Generator::new(&cave.files().load(), &options).unwrap();
        for seed in [(); 4].map(|()| dice.0.random::<u32>().into()) {
            let expected = plain::generate(&cave, is_challenge, seed, None).outline;
            if expected == Err(Failure::TooLong) {
                continue;
            }
            let found = generator.generate(seed).ok().map(|layout| outline::of(&layout));
            assert_eq!(found, expected.ok(), "cave {number}, seed {seed}");
            levels += u64::from(found.is_some());
        }
    }
    assert!(levels > 3 * count, "only {levels} seeds gave a level");
}
