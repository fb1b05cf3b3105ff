//! Suggestions for misspelt names.

/// "; did you mean `x`?" with the nearest of the `known` names, or nothing if none is near.
pub(crate) fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    // Comparing costs the product of the lengths, and no real name is longer than this.
    let folded = |name: &str| name.chars().take(64).collect::<String>().to_lowercase();
    let word = folded(word);
    let distances =
        known.into_iter().map(|name| (strsim::osa_distance(&word, &folded(name)), name));
    match distances.min() {
        Some((distance, name)) if distance <= word.chars().count().div_ceil(3) => {
            format!("; did you mean `{name}`?")
        }
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_name_is_suggested_in_any_script() {
        let suggestion = |word| did_you_mean(word, ["bend", "guards", "洞窟の間"]);
        assert_eq!(suggestion("Gaurd"), "; did you mean `guards`?");
        assert_eq!(suggestion("洞窟の門"), "; did you mean `洞窟の間`?");
        assert_eq!([suggestion("remarks"), suggestion("Небо и дом")], ["", ""]);
    }
}
