//! What the tests of several topics share.

use latchwork::{Generator, Kit, Layout, Options};

pub const DUNGEON: &str = "examples/dungeon.toml";
pub const MINE: &str = "examples/rule_set/mine.template";
pub const CAVE: &str = "examples/cave/caveinfo/grotto.txt";

pub fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

/// The levels of the first `count` seeds.
#[track_caller]
pub fn levels(kit: &Kit, options: &Options, count: u64) -> Vec<Layout> {
    let mut generator = Generator::new(kit, options).unwrap();
    (0..count).map(|seed| generator.generate(seed).unwrap()).collect()
}

pub fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}
