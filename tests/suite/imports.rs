//! Imports run one way, as ARCHITECTURE.md says.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

/// The names of the modules directly in `folder`.
fn modules(folder: &Path) -> BTreeSet<String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let sources =
        paths.filter(|path| path.is_dir() || path.extension().is_some_and(|it| it == "rs"));
    let names = sources.map(|path| path.file_stem().unwrap().to_str().unwrap().to_owned());
    names.filter(|name| name != "mod" && name != "lib").collect()
}

/// A module's source without its unit tests, with every `super::` written out from `crate::`.
fn source(module: &[String]) -> String {
    let path = Path::new("src").join(module.join("/"));
    let file = if path.is_dir() { path.join("mod.rs") } else { path.with_extension("rs") };
    let whole = fs::read_to_string(file).unwrap();
    let mut text = whole.split("mod tests {").next().unwrap().to_owned();
    for steps in (1..=module.len()).rev() {
        text = text.replace(&"super::".repeat(steps), &prefix(&module[..module.len() - steps]));
    }
    for child in path.is_dir().then(|| modules(&path)).into_iter().flatten() {
        text += &source(&[module, &[child]].concat());
    }
    text
}

fn prefix(module: &[String]) -> String {
    module.iter().fold("crate::".to_owned(), |path, name| path + name + "::")
}

/// The modules beside `name` that it or its children name.
fn imports(parent: &[String], name: &str, siblings: &BTreeSet<String>) -> BTreeSet<String> {
    let (text, prefix) = (source(&[parent, &[name.to_owned()]].concat()), prefix(parent));
    let paths = text.split(&prefix).skip(1).map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap(),
        None => rest.split([':', ';']).next().unwrap(),
    });
    let named = paths.flat_map(|list| list.split(',')).map(str::trim);
    named.filter(|&other| other != name && siblings.contains(other)).map(str::to_owned).collect()
}

fn assert_no_circle(parent: &[String]) {
    let folder = Path::new("src").join(parent.join("/"));
    let siblings = modules(&folder);
    let mut left: Vec<_> = siblings.iter().map(|it| (it, imports(parent, it, &siblings))).collect();
    while let Some(leaf) = left.iter().position(|(_, imports)| imports.is_empty()) {
        let (name, _) = left.remove(leaf);
        for (_, imports) in &mut left {
            imports.remove(name);
        }
    }
    assert!(left.is_empty(), "a circle of imports in {}: {left:?}", folder.display());
    for child in siblings.into_iter().filter(|child| folder.join(child).is_dir()) {
        assert_no_circle(&[parent, &[child]].concat());
    }
}

#[test]
fn no_modules_of_one_folder_import_each_other() {
    assert_no_circle(&[]);
}

#[test]
fn each_row_of_the_architecture_imports_from_no_later_one() {
    let text = fs::read_to_string("ARCHITECTURE.md").unwrap();
    let table = text.lines().skip_while(|line| !line.starts_with("| in `src`")).skip(2);
    let (all, mut so_far) = (modules(Path::new("src")), BTreeSet::new());
    for row in table.take_while(|line| !line.is_empty()) {
        let names = row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
        so_far.extend(names.clone().map(str::to_owned));
        for name in names {
            let imports = imports(&[], name, &all);
            assert!(imports.is_subset(&so_far), "{name} imports {imports:?}");
        }
    }
    assert_eq!(so_far, all);
}
