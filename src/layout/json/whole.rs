//! Whole numbers that may be written as `1.0`, as they are once Godot's JSON has held them.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer};

use crate::kit::Cell;

pub(super) fn one<'a, D: Deserializer<'a>, T: TryFrom<i64>>(source: D) -> Result<T, D::Error> {
    narrow(f64::deserialize(source)?)
}

pub(super) fn optional<'a, D: Deserializer<'a>, T: TryFrom<i64>>(
    source: D,
) -> Result<Option<T>, D::Error> {
    Option::deserialize(source)?.map(narrow).transpose()
}

pub(super) fn cell<'a, D: Deserializer<'a>>(source: D) -> Result<Cell, D::Error> {
    let [x, y, z] = Deserialize::deserialize(source)?;
    Ok([narrow(x)?, narrow(y)?, narrow(z)?])
}

fn narrow<T: TryFrom<i64>, E: Error>(number: f64) -> Result<T, E> {
    let whole = Some(number as i64).filter(|&whole| whole as f64 == number);
    let refusal = || E::invalid_value(Unexpected::Float(number), &"a whole number in range");
    whole.and_then(|whole| whole.try_into().ok()).ok_or_else(refusal)
}
