//! The lints for caves.

use latchwork::{Kit, LoadOptions};

use super::design::*;
use super::tree::{CAVEINFO, HALL_ROUTE, HALL_SPOTS, Tree, UNITS};
use super::{options, small};

/// Asserts that there is exactly this finding.
#[track_caller]
fn assert_finds(tree: &Tree, code: &str, place: (&str, usize), words: &str) {
    let found = tree.load().check();
    let [only] = &found[..] else { panic!("{found:#?}") };
    let at = (only.place.file().unwrap(), only.place.line().unwrap());
    assert_eq!((only.code, at), (code, place), "{only}");
    assert!(only.message.contains(words), "{only}");
}

/// What is too much for the game on the first floor of a changed cave.
fn overflows(change: impl FnOnce(&mut Cave)) -> String {
    let mut cave = Cave { is_last_floor: true, ..Cave::small() };
    change(&mut cave);
    let found = cave.files().load().check().into_iter();
    found.filter(|found| found.code == "retail-limit").map(|found| found.message).collect()
}

fn add_spots(unit: &mut Unit, kind: i32, count: usize) {
    (0..count).for_each(|_| *unit = unit.clone().with(kind, 0.0, 0.0));
}

#[test]
fn sound_caves_and_unit_files_have_no_findings() {
    let example = Kit::load("examples/cave/caveinfo/grotto.txt").unwrap();
    for kit in [example, small().load(), small().open(UNITS, &LoadOptions::default()).unwrap()] {
        assert_eq!(format!("{:?}", kit.check()), "[]");
    }
}

#[test]
fn self_link() {
    let tree = small().edit(UNITS, "0 0 2 0 2", "0 0 2 0 3 10 0 0");
    assert_finds(&tree, "self-link", (UNITS, 7), "door 0 of `hall`");
}

#[test]
fn unlinked_door_in_either_direction_but_not_for_a_detour() {
    let keeping = |is_kept: fn(usize, usize) -> bool| {
        let mut cave = Cave::small();
        for (from, door) in cave.units[1].doors.iter_mut().enumerate() {
            door.links.retain(|link| is_kept(from, link.1));
        }
        cave.files()
    };
    assert_finds(
        &keeping(|_, to| to != 2),
        "unlinked-door",
        (UNITS, 7),
        "door 0 of `hall` to door 2",
    );
    assert_finds(
        &keeping(|from, _| from != 2),
        "unlinked-door",
        (UNITS, 9),
        "door 2 of `hall` to door 0",
    );
    assert!(keeping(|from, to| to == (from + 1) % 3).load().check().is_empty());
}

#[test]
fn no_waypoints() {
    assert_finds(&small().without(HALL_ROUTE), "no-waypoints", (UNITS, 6), "`hall`");
}

#[test]
fn stranded_waypoint_but_not_the_one_by_a_start() {
    let tree = small().edit(HALL_ROUTE, "3 3 0 1 2", "3 0");
    assert_finds(&tree, "stranded-waypoint", (HALL_ROUTE, 5), "waypoint 3 of `hall`");
    assert!(small().edit("arc/camp/texts/route.txt", "2 2 0 1", "2 0").load().check().is_empty());
}

#[test]
fn misplaced_waypoint() {
    let tree = small().edit(UNITS, "0 0 2 0 2", "0 0 2 3 2");
    assert_finds(
        &tree,
        "misplaced-waypoint",
        (HALL_ROUTE, 5),
        "waypoint 3, which is 425 units away",
    );
}

#[test]
fn spot_outside() {
    assert_finds(
        &small().edit(HALL_SPOTS, "120.5", "426"),
        "spot-outside",
        (HALL_SPOTS, 4),
        "5 by 5",
    );
    assert!(small().edit(HALL_SPOTS, "120.5", "425").load().check().is_empty());
}

#[test]
fn unplaceable_piece() {
    let mut cave = Cave::small();
    cave.units.insert(0, unit("vault", [2, 2], ROOM, ""));
    assert_finds(&cave.files(), "unplaceable-piece", (UNITS, 2), "`vault` can never be placed");
}

#[test]
fn idle_entry() {
    for (file, from, to, line, words) in [
        (CAVEINFO, "Mite 21 0", "Mite 21 2", 17, "`Mite` is never placed, like all of class 2"),
        (
            HALL_SPOTS,
            "0 -200 0 -200",
            "9 -200 0 -200",
            17,
            "no room of this floor has a spot of type 0",
        ),
        (HALL_SPOTS, "6 -300", "9 -300", 19, "no unit of this floor has a spot of type 6"),
        (CAVEINFO, "button 10", "button 20", 21, "reach 2 here, and `f003` allows only 1"),
    ] {
        assert_finds(&small().edit(file, from, to), "idle-entry", (CAVEINFO, line), words);
    }
    let cave = Cave { enemy_budget: 0, enemies: vec![("Mite", 1, GROUP)], ..Cave::small() };
    assert_finds(&cave.files(), "idle-entry", (CAVEINFO, 17), "the enemy budget `f002` is 0");
}

#[test]
fn no_gates() {
    let tree = small().edit(CAVEINFO, "250.5 1", "250.5 0");
    assert_finds(&tree, "no-gates", (CAVEINFO, 4), "`f004` is 1");
}

#[test]
fn unused_record_unless_one_floor_is_asked_about() {
    let text =
        small().text(CAVEINFO).replace("1 # records", "2") + &Cave::small().record(1, 2, "x");
    let tree = small().with(CAVEINFO, text);
    assert_finds(&tree, "unused-record", (CAVEINFO, 26), "`c000` is 2");
    assert!(tree.load().check_with(&options(|options| options.floor = Some(1))).is_empty());
}

#[test]
fn retail_limits_of_the_files() {
    type Change = fn(&mut Cave, usize);
    let cases: [(&str, usize, Change); 6] = [
        ("doors", 16, |cave, count| {
            let doors: String = (0..count).map(|offset| format!("n{} ", 2 * offset)).collect();
            cave.units.push(unit("comb", [40, 1], ROOM, &doors));
        }),
        ("start spots", 16, |cave, count| add_spots(&mut cave.units[0], START, count - 1)),
        ("short straight corridors in its unit file", 16, |cave, count| {
            cave.units.extend(vec![unit("gap", [1, 1], CORRIDOR, "w0 e0"); count - 1]);
        }),
        ("long straight corridors in its unit file", 16, |cave, count| {
            cave.units.extend(vec![unit("long", [2, 1], CORRIDOR, "w0 e0"); count]);
        }),
        ("TekiInfo entries of one class", 128, |cave, count| {
            cave.enemies = vec![("Toad", 1, HARD); count]
        }),
        ("members that one group may have", 16, |cave, count| {
            (cave.enemy_budget, cave.units[1].spots[0].max) = (99, count as i32);
        }),
    ];
    for (what, limit, change) in cases {
        let words = format!("{what} (limit {limit})");
        assert!(!overflows(|cave| change(cave, limit)).contains(&words), "{what}");
        assert!(
            overflows(|cave| change(cave, limit + 1)).contains(&format!("{} {words}", limit + 1)),
            "{what}"
        );
    }
    let hub = |doors| overflows(|cave| cave.units.push(unit("hub", [3, 3], ROOM, doors)));
    assert_eq!(hub("n0 n2 e0 e2 s0 s2 w0 w2"), "");
    assert!(hub("n0 n1 n2 e0 e2 s0 s2 w0 w2").ends_with("9 links of one waypoint (limit 8)"));
}

/// One large room with `spots` of a type, away from its start and its exit.
fn arena(cave: &mut Cave, kind: i32, spots: usize) {
    let mut arena = unit("arena", [9, 9], ROOM, "").with(START, 600.0, 0.0).with(EXIT, -600.0, 0.0);
    add_spots(&mut arena, kind, spots);
    // This one is no candidate for an enemy.
    cave.units =
        vec![if [PLANT, TREASURE].contains(&kind) { arena } else { arena.with(kind, 500.0, 0.0) }];
    (cave.enemies, cave.treasures) = (vec![("Mite", 1, kind)], vec![("pin", 1)]);
}

#[test]
fn retail_limits_of_the_candidates() {
    for (kind, what, limit) in [
        (GROUP, "spots for a group", 128),
        (HARD, "spots for a hard enemy", 128),
        (SPECIAL, "spots for a special enemy", 128),
        (PLANT, "spots for a plant", 512),
        (TREASURE, "places for a treasure", 512),
    ] {
        assert_eq!(overflows(|cave| arena(cave, kind, limit)), "");
        let expected = format!(
            "seed 0 of this floor is too much for the retail game: {} {what} (limit {limit})",
            limit + 1
        );
        assert_eq!(overflows(|cave| arena(cave, kind, limit + 1)), expected);
    }
    assert!(
        overflows(|cave| add_spots(&mut cave.units[1], EXIT, 512)).contains("places for an exit")
    );
}

#[test]
fn retail_limits_of_the_rounds() {
    for (kind, what) in [
        (HARD, "hard enemies"),
        (SPECIAL, "special enemies"),
        (PLANT, "plants"),
        (TREASURE, "treasures"),
    ] {
        let with = |count| {
            overflows(|cave| {
                arena(cave, kind, 120);
                cave.enemies[0].1 = if kind == PLANT { count } else { 1 };
                (cave.enemy_budget, cave.most_treasures) = (count, count);
            })
        };
        assert_eq!(with(100), "");
        assert!(with(101).ends_with(&format!(": 101 {what} (limit 100)")), "{what}");
    }
}

#[test]
fn retail_limits_of_a_huge_map() {
    let found = overflows(|cave| {
        let hall = cave.units[1].clone();
        cave.units.extend((0..130).map(|n| Unit { name: format!("hall_{n}"), ..hall.clone() }));
        (cave.rooms, cave.most_gates) = (250, 101);
        cave.enemies = vec![("Vent", 1010, DOORWAY), ("Mite", 6000, GROUP)];
    });
    let limits = ["pieces", "connections", "kinds of room", "groups", "doorway enemies", "gates"];
    for what in limits.into_iter().chain(["doors for a doorway enemy"]) {
        assert!(found.contains(&format!(" {what} (limit")), "{what}: {found}");
    }
}
