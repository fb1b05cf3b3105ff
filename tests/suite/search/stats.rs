//! Tallies against plain counting.

use latchwork::stats::{Frequency, Stats, Subject, Summary};
use latchwork::{Error, ErrorKind, Generator, Kit, Options};
use serde_json::json;

use super::plain::{pieces, spawns};
use super::{CAVE, DUNGEON, levels, on_floor};

fn summary(kit: &Kit, options: &Options, count: u64) -> Summary {
    let mut generator = Generator::new(kit, options).unwrap();
    let mut stats = Stats::new(&generator);
    (0..count).for_each(|seed| stats.record(seed, &generator.generate(seed)));
    stats.summary()
}

fn assert_counts(rows: &[Frequency], subject: &str, counts: impl Iterator<Item = usize>) {
    let row = rows.iter().find(|row| row.subject.to_string() == subject).expect(subject);
    let counts: Vec<_> = counts.filter(|&count| count > 0).map(|count| count as u64).collect();
    let expected = (counts.len() as u64, counts.iter().sum(), *counts.iter().max().unwrap());
    assert_eq!((row.layouts, row.total, row.most), expected, "{subject}");
}

#[test]
fn a_summary_agrees_with_the_layouts() {
    let kit = Kit::load(CAVE).unwrap();
    let (summary, layouts) = (summary(&kit, &on_floor(2), 100), levels(&kit, &on_floor(2), 100));
    assert_eq!((summary.layouts, summary.failed), (100, 0));
    assert_counts(&summary.pieces, "pool", layouts.iter().map(|l| pieces(l, "pool").len()));
    let crickets = layouts.iter().map(|layout| spawns(layout, "CaveCricket").len());
    assert_counts(&summary.spawns, "enemy CaveCricket", crickets);

    let values = |of: fn(&latchwork::Layout) -> u32| layouts.iter().map(of).collect::<Vec<_>>();
    for (distribution, mut values) in [
        (summary.size, values(|layout| layout.pieces().len() as u32)),
        (summary.path, values(|layout| layout.path_length().unwrap())),
        (summary.loops, values(|layout| layout.loops())),
    ] {
        let distribution = distribution.unwrap();
        values.sort();
        let bars = values.chunk_by(|a, b| a == b).map(|run| (run[0], run.len() as u64));
        assert_eq!(distribution.histogram, bars.collect::<Vec<_>>());
        assert_eq!((distribution.min, distribution.max), (values[0], values[99]));
        assert_eq!(distribution.mean, f64::from(values.iter().sum::<u32>()) / 100.0);
    }
}

#[test]
fn a_floor_of_one_room_shows_what_never_appeared_and_what_found_no_place() {
    let kit = Kit::load(CAVE).unwrap();
    let mut options = on_floor(3);
    options.rooms = Some(1);
    let (summary, layouts) = (summary(&kit, &options, 60), levels(&kit, &options, 60));
    let absent: Vec<_> = summary.never_appeared.iter().map(Subject::to_string).collect();
    assert!(absent.contains(&"pool".to_owned()), "{absent:?}");
    assert!(absent.contains(&"enemy GrottoKing/pocket_watch".to_owned()), "{absent:?}");
    assert!(!absent.contains(&"item brass_button".to_owned()), "that is of another floor");

    let is_king = |subject: &Subject| subject.to_string().contains("GrottoKing");
    let king = summary.shortfalls.iter().find(|row| is_king(&row.frequency.subject)).unwrap();
    assert!(layouts.iter().all(|layout| spawns(layout, "GrottoKing").is_empty()));
    assert_eq!((king.frequency.layouts, &king.seeds), (60, &(0..20).collect()));
}

#[test]
fn how_seeds_are_shared_out_does_not_show() {
    for (path, options) in [(CAVE, on_floor(2)), (DUNGEON, Options::default())] {
        let mut generator = Generator::new(&Kit::load(path).unwrap(), &options).unwrap();
        let mut whole = Stats::new(&generator);
        let mut shares = [whole.clone(), whole.clone(), whole.clone()];
        let failure = |seed| Err(Error::new(ErrorKind::OutOfWork, "tired", format!("seed {seed}")));
        let outcomes: Vec<_> = (0..60)
            .map(|seed| if seed % 7 == 0 { generator.generate(seed) } else { failure(seed) })
            .collect();
        for seed in 0..60 {
            whole.record(seed as u64, &outcomes[seed]);
            shares[seed % 3].record(59 - seed as u64, &outcomes[59 - seed]);
        }
        let [mut merged, others @ ..] = shares;
        others.iter().for_each(|other| merged.merge(other));

        let json = json!(merged.summary());
        assert_eq!(json, json!(whole.summary()));
        let seeds: Vec<_> = (0..24).filter(|seed| seed % 7 > 0).map(|s| s.to_string()).collect();
        let failures = json!([{"code": "tired", "message": "seed 1", "count": 51, "seeds": seeds}]);
        assert_eq!((&json["failed"], &json["failures"]), (&json!(51), &failures));
    }
}
