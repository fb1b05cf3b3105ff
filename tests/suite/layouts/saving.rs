//! A layout's JSON loads again, against a kit that may have changed, from a file that may be hostile.

use latchwork::layout::PlacedDoor;
use latchwork::{Axes, Error, ErrorKind, Generator, Kit, Layout, Options};
use serde_json::{Value, json};

use super::{ONE_OF_EACH_FORMAT, assembled, levels};
use crate::support::{CAVE, MINE};

const KIT: &str = r#"
format = 1
cell_size = [2.0, 2.0, 2.0]
rules = { pieces = 0, spawn = [{ kind = "chest", count = 1, properties = { odds = 0.30000000000000004 } }] }
[[piece]]
name = "porch"
role = "start"
rotate = false
doors = [{ name = "in", side = "east" }, { name = "hatch", side = "up", optional = true }]
markers = [{ kind = "chest", position = [0.5, 0.0, 0.0] }]
[[piece]]
name = "vault"
role = "goal"
rotate = false
doors = [{ side = "west" }]
"#;

const NAMED_DOORS: [&str; 2] =
    [r#"{ name = "in", side = "east" }"#, r#"{ name = "hatch", side = "up", optional = true }"#];

fn kit(text: &str) -> Kit {
    Kit::from_bytes("kit.toml", text).unwrap()
}

fn saved() -> String {
    kit(KIT).generate(1).unwrap().to_json()
}

/// Loads the level of `KIT` after an edit to the kit.
fn after_edit(from: &str, to: &str) -> Result<Layout, Error> {
    assert!(KIT.contains(from));
    Layout::from_json(&kit(&KIT.replace(from, to)), &saved())
}

#[track_caller]
fn assert_refused(result: Result<Layout, Error>, code: &str, words: &str) {
    let error = result.unwrap_err();
    assert_eq!((error.kind(), error.diagnostics()[0].code), (ErrorKind::BadDefinition, code));
    assert!(error.to_string().contains(words), "{error}");
}

#[test]
fn every_example_loads_again_whole() {
    for layout in levels().into_iter().chain([kit(KIT).generate(1).unwrap()]) {
        let again = Layout::from_json(layout.kit(), &layout.to_json()).unwrap();
        assert_eq!(again.to_json(), layout.to_json());
        assert_eq!(again.to_svg(), layout.to_svg());
        assert_eq!((again.pieces(), again.unjoined()), (layout.pieces(), layout.unjoined()));
        assert_eq!(again.carry_distances(), layout.carry_distances());
    }
}

#[test]
fn every_floor_keeps_its_own_units_among_those_of_one_name() {
    let cave = Kit::load(CAVE).unwrap();
    for floor in cave.floors() {
        let mut options = Options::default();
        options.floor = Some(floor.number());
        let layout = Generator::new(&cave, &options).unwrap().generate(5).unwrap();
        assert_eq!(Layout::from_json(&cave, &layout.to_json()).unwrap().pieces(), layout.pieces());
    }
}

#[test]
fn a_save_may_be_reformatted_and_carry_more_fields() {
    let mut value: Value = saved().parse().unwrap();
    value["added_later"] = json!([1, {"a": 2}]);
    let text = format!("\u{feff}{value:#}\n").replace('\n', "\r\n");
    assert_eq!(Layout::from_json(&kit(KIT), &text).unwrap().to_json(), saved());
}

#[test]
fn named_doors_are_found_after_reordering() {
    let [first, second] = NAMED_DOORS;
    let layout = after_edit(&NAMED_DOORS.join(", "), &format!("{second}, {first}")).unwrap();
    let porch = layout.start().unwrap();
    assert_eq!(layout.connection_at(PlacedDoor { piece: porch, door: 1 }), Some(0));
    assert_eq!(layout.unjoined(), [PlacedDoor { piece: porch, door: 0 }]);
}

#[test]
fn a_new_door_is_walled_up_and_a_walled_one_may_go() {
    let gained = after_edit(r#"{ side = "west" }"#, r#"{ side = "west" }, { side = "north" }"#);
    assert_eq!(gained.unwrap().unjoined().len(), 2);
    assert_eq!(after_edit(NAMED_DOORS[1], "").unwrap().unjoined(), []);
}

#[test]
fn positions_follow_a_new_cell_size_or_pivot() {
    let (before, larger) = (kit(KIT).generate(1).unwrap(), after_edit("2.0", "4.0").unwrap());
    assert_eq!(larger.spawns()[1].position, before.spawns()[1].position.map(|value| value * 2.0));
    let moved = after_edit("rotate = false", "rotate = false\npivot = [0.0, 0.0, 0.0]").unwrap();
    assert_eq!(moved.pieces()[1].position, moved.pieces()[1].cell.map(|value| value as f32 * 2.0));
}

#[test]
fn what_the_kit_has_lost_is_named() {
    assert_refused(
        after_edit("vault", "vaults"),
        "missing-piece",
        "`vault`, which the kit does not have; did you mean `vaults`?",
    );
    assert_refused(after_edit(r#""in""#, r#""entry""#), "missing-door", "door `in` of `porch`");
    assert_refused(
        after_edit(r#"{ side = "west" }"#, r#"{ side = "north" }, { side = "west" }"#),
        "moved-door",
        "`vault`",
    );
}

#[test]
fn whole_numbers_may_come_back_with_a_fraction_of_zero() {
    fn to_floats(value: &mut Value) {
        match value {
            Value::Number(number) => *value = json!(number.as_f64()),
            Value::Array(items) => items.iter_mut().for_each(to_floats),
            Value::Object(entries) => entries.values_mut().for_each(to_floats),
            _ => {}
        }
    }
    for path in ONE_OF_EACH_FORMAT {
        let level = Kit::load(path).unwrap().generate(1).unwrap();
        let mut saved: Value = level.to_json().parse().unwrap();
        to_floats(&mut saved);
        let loaded = Layout::from_json(level.kit(), &saved.to_string()).unwrap();
        assert_eq!((loaded.pieces(), loaded.connections()), (level.pieces(), level.connections()));
        saved["pieces"][0]["cell"][0] = json!(0.5);
        assert_refused(
            Layout::from_json(level.kit(), &saved.to_string()),
            "bad-layout",
            "whole number",
        );
    }
}

#[test]
fn a_wrong_value_is_refused_at_its_place() {
    let with = |pointer: &str, value: Value| {
        let mut layout: Value = saved().parse().unwrap();
        *layout.pointer_mut(pointer).unwrap() = value;
        Layout::from_json(&kit(KIT), &layout.to_string())
    };
    let connection = saved().parse::<Value>().unwrap()["connections"][0].clone();
    assert_refused(with("/format", json!(2)), "layout-format", "format 2");
    assert_refused(Layout::from_json(&kit(KIT), r#"{"format":2}"#), "layout-format", "format 2");
    assert_refused(Layout::from_json(&kit(KIT), "{\n \"é\": ?"), "bad-layout", "layout:2:7");
    for (pointer, value, place) in [
        ("/seed", json!("-1"), "seed"),
        ("/cell_size/1", json!(0), "cell_size"),
        ("/pieces/1/rotation", json!(4), "pieces[1].rotation"),
        ("/pieces/0/cell/2", json!(i32::MIN), "pieces[0].cell"),
        ("/connections/0/b/piece", json!(2), "connections[0].b"),
        ("/connections", json!([connection, connection]), "connections[1]"),
        ("/spawns/0/connection", json!(0), "spawns[0]"),
        ("/spawns/1/position/0", json!(1e30), "spawns[1].position"),
    ] {
        assert_refused(with(pointer, value), "bad-layout", place);
    }
}

#[test]
fn names_that_a_terminal_would_obey_are_escaped_and_come_back() {
    let name = "a\u{7f}\u{9b}\u{202e}é\"";
    let text =
        json!({"format": 1, "rules": {"pieces": 0}, "piece": [{"name": name, "role": "start"}]});
    let layout = assembled(&kit(&text.to_string()), &[(name, 0, 0)], &[]);
    assert!(layout.to_json().contains(r#""a\u007f\u009b\u202eé\"""#));
    assert!(Layout::from_json(layout.kit(), &layout.to_json()).is_ok());
}

/// The JSON pointers of all values, but only of the first and the last entry of each array.
fn pointers(value: &Value, at: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, field)| pointers(field, format!("{at}/{key}"), found))
        }
        Value::Array(entries) if !entries.is_empty() => {
            for index in [0, entries.len() - 1] {
                pointers(&entries[index], format!("{at}/{index}"), found);
            }
        }
        _ => {}
    }
    found.push(at);
}

fn ask_everything(layout: &Layout) {
    assert!(Layout::from_json(layout.kit(), &layout.to_json()).is_ok());
    assert_eq!(layout.carry_distances().len(), layout.spawns().len());
    for door in layout.doors() {
        assert!(
            layout
                .door_transform(door, Axes::UNREAL)
                .position
                .iter()
                .all(|value| value.is_finite())
        );
        layout.piece_at(layout.door_position(door));
    }
}

#[test]
fn whatever_loads_can_be_asked_anything() {
    let values = [
        json!(null),
        json!([]),
        json!("hole"),
        json!(1),
        json!(-16_777_216),
        json!(u32::MAX),
        json!(9e17),
    ];
    let kits = [kit(KIT), Kit::load(MINE).unwrap(), Kit::load(CAVE).unwrap()];
    for kit in kits {
        let mut small = Options::default();
        small.rooms = kit.floors().first().map(|_| 1);
        let level = Generator::new(&kit, &small).unwrap().generate(1).unwrap();
        let whole: Value = level.to_json().parse().unwrap();
        // Without connections, pieces are free to stand anywhere.
        let mut loose = whole.clone();
        loose["connections"] = json!([]);
        loose["spawns"].as_array_mut().unwrap().retain(|spawn| spawn["connection"].is_null());
        let (mut places, mut loaded) = (Vec::new(), 0);
        pointers(&whole, String::new(), &mut places);
        for (place, value) in
            places.iter().flat_map(|place| values.iter().map(move |value| (place, value)))
        {
            let mut edited = if place.contains("/cell/") { loose.clone() } else { whole.clone() };
            *edited.pointer_mut(place).unwrap() = value.clone();
            if let Ok(layout) = Layout::from_json(&kit, &edited.to_string()) {
                // A field that is worked out again leaves nothing new to try.
                if layout.to_json().parse::<Value>().unwrap() != whole {
                    ask_everything(&layout);
                    loaded += 1;
                    // Drawing is slow, so it is kept for what lies farthest out.
                    if value.as_f64().is_some_and(|number| number.abs() > 1e6) {
                        assert!(layout.to_svg().len() + layout.to_text().len() < 1 << 20);
                    }
                }
            }
        }
        assert!(loaded > 20);
    }
}
