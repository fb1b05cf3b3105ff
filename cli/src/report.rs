//! Messages for people, on standard error. Text from files passes through [`printable`] here.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::Write as _;

use anstyle::{AnsiColor, Style};
use latchwork::{Diagnostic, Severity, printable};
use unicode_width::UnicodeWidthStr;

use crate::limits::LIMITS;

/// The most characters of a line that are shown on each side of the caret. A kit written by a
/// tool may be one line long.
const CONTEXT: usize = 70;

const MOST_LINES_LISTED: usize = 20;

const BOLD: Style = Style::new().bold();
const GUTTER: Style = AnsiColor::Blue.on_default().bold();

/// Prints an error that has no place in a file.
pub fn error(message: &str) {
    print(&heading(Severity::Error, "", message));
}

/// Prints a remark, such as the seed that was picked.
pub fn note(message: &str) {
    print(&heading(Severity::Note, "", message));
}

/// Prints the last line of a check.
pub fn summary(kits: usize, errors: usize, warnings: usize) {
    let counted = |count: usize, noun: &str| match count {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        _ => format!("{count} {noun}s"),
    };
    let (errors, warnings) = (counted(errors, "error"), counted(warnings, "warning"));
    print(&format!("checked {}: {errors}, {warnings}\n", counted(kits, "kit")));
}

/// Each error or warning, with the notes that follow it.
pub fn findings(diagnostics: &[Diagnostic]) -> impl Iterator<Item = &[Diagnostic]> {
    diagnostics.chunk_by(|_, next| next.severity == Severity::Note)
}

/// Prints each error or warning with its line and its notes. What is said of several lines of a
/// file in the same words is shown once.
pub fn diagnostics(diagnostics: &[Diagnostic]) {
    let mut lines = BTreeMap::<_, Vec<_>>::new();
    for finding in findings(diagnostics) {
        lines.entry(wording(finding)).or_default().extend(finding[0].place.line());
    }
    for finding in findings(diagnostics) {
        let Some(mut lines) = lines.remove(&wording(finding)) else { continue };
        lines.dedup();
        let mut text: String = finding.iter().map(render).collect();
        if let [_, others @ ..] = &lines[..]
            && !others.is_empty()
        {
            text += &heading(Severity::Note, "", &format!("the same in {}", line_list(others)));
        }
        print(&(text + if finding[0].place.is_known() { "\n" } else { "" }));
    }
}

/// All that a finding says, apart from its line.
fn wording(finding: &[Diagnostic]) -> Vec<(Option<&str>, Option<&str>, &str)> {
    let parts = finding.iter().map(|Diagnostic { message, place, .. }| {
        (place.file(), place.key().filter(|_| place.line().is_none()), message.as_str())
    });
    parts.collect()
}

fn line_list(lines: &[usize]) -> String {
    let listed: Vec<_> = lines.iter().take(MOST_LINES_LISTED).map(usize::to_string).collect();
    match (listed.join(", "), lines.len() - listed.len()) {
        (line, _) if lines.len() == 1 => format!("line {line}"),
        (lines, 0) => format!("lines {lines}"),
        (lines, more) => format!("lines {lines} and {more} more"),
    }
}

fn print(text: &str) {
    // If standard error is closed, there is nobody left to tell.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

fn style(severity: Severity) -> Style {
    let colour = match severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        _ => AnsiColor::Cyan,
    };
    colour.on_default().bold()
}

fn heading(severity: Severity, code: &str, message: &str) -> String {
    let (style, message) = (style(severity), printable(message));
    match (severity, code) {
        (Severity::Note, _) => format!("{style}note{style:#}: {message}\n"),
        (_, "") => format!("{style}{severity}{style:#}: {BOLD}{message}{BOLD:#}\n"),
        _ => format!("{style}{severity}[{code}]{style:#}: {BOLD}{message}{BOLD:#}\n"),
    }
}

fn render(diagnostic: &Diagnostic) -> String {
    let Diagnostic { severity, code, message, place, .. } = diagnostic;
    let mut text = heading(*severity, code, &with_flags(message));
    let number = place.line().map(|line| line.to_string()).unwrap_or_default();
    let margin = " ".repeat(number.len().max(1));
    if place.is_known() {
        let _ = writeln!(text, "{margin}{GUTTER}-->{GUTTER:#} {}", printable(&place.to_string()));
    }
    if let Some((line, column)) = place.line_text().zip(place.column()) {
        let ((before, after), caret) = (excerpt(&line, column), style(*severity));
        let indent = " ".repeat(before.width());
        let _ = writeln!(text, "{GUTTER}{number} |{GUTTER:#} {before}{after}");
        let _ = writeln!(text, "{GUTTER}{margin} |{GUTTER:#} {indent}{caret}^{caret:#}");
    }
    if *code == "limit" && LIMITS.iter().any(|limit| message.contains(&format!("`{}` is", limit.0)))
    {
        text += &heading(Severity::Note, "", "--load-limit NAME=N changes a limit");
    }
    text
}

/// The library's message, with each option called as it is here.
fn with_flags(message: &str) -> String {
    let options =
        ["floor", "mode", "rooms", "pieces", "ignore_layouts", "appearance", "rules", "max_work"];
    options.into_iter().fold(message.to_owned(), |message, option| {
        message
            .replace(&format!("the option `{option}`"), &format!("--{}", option.replace('_', "-")))
    })
}

/// What to show of `line` before `column`, and from it on.
fn excerpt(line: &str, column: usize) -> (String, String) {
    let shown = |from: usize, count: usize| {
        let part: String = line.chars().skip(from).take(count).collect();
        printable(&part.replace('\t', "    ")).into_owned()
    };
    let (caret, start) = (column - 1, (column - 1).saturating_sub(CONTEXT));
    let end = start + 2 * CONTEXT;
    let cut = |is_cut: bool| if is_cut { "..." } else { "" };
    (
        format!("{}{}", cut(start > 0), shown(start, caret - start)),
        format!("{}{}", shown(caret, end - caret), cut(line.chars().nth(end).is_some())),
    )
}
