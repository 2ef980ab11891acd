//! Table files.

use std::fs;
use std::path::Path;

use ponghauki_formats::variant;
use ponghauki_lab::strategies::variants;
use ponghauki_rules::{Edit, Variant};
use ponghauki_solver::{PositionIndex, SolveOptions, Symmetries, Table, Tuning};
use proptest::prelude::*;

use super::tables::{board, corridor, tuned};
use crate::support::{Dialogue, assert_refused, data, json, seeded, text};

fn assert_same(opened: &Table, solved: &Table) {
    let index = PositionIndex::new(solved.variant()).unwrap();
    for number in (0..index.size()).step_by(index.size() as usize / 4000 + 1) {
        let position = index.position(number).unwrap();
        assert_eq!(opened.value(position).unwrap(), solved.value(position).unwrap());
    }
    assert_eq!(opened.counts(), solved.counts());
}

fn assert_round_trip(table: &Table) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    table.write_to(&mut file, &SolveOptions::default()).unwrap();
    assert_same(&Table::open(file.path(), table.variant()).unwrap(), table);
}

fn refusal(path: &Path, variant: &Variant) -> String {
    let message = Table::open(path, variant).unwrap_err().to_string();
    assert!(message.starts_with(path.to_str().unwrap()), "{message}");
    message
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_saved_table_opens_the_same(variant in variants(), most in 1..=Symmetries::LIMIT, crowded: bool) {
        let options = tuned(Tuning { symmetries: Some(most), crowded: Some(crowded), portable: false });
        assert_round_trip(&Table::solve_with(&variant, &options)?);
    }
}

#[test]
fn a_table_of_two_byte_cells_opens_the_same() {
    assert_round_trip(&Table::solve(&corridor()).unwrap());
}

#[test]
fn released_tables_open_whole() {
    let built_in = |name| Variant::built_in(name).unwrap();
    for (name, variant) in [
        ("classic", built_in("classic")),
        ("achi", built_in("achi")),
        ("symmetric", board("wheel-16-8")),
    ] {
        let opened = Table::open(data(&format!("released/{name}-v1.table")).as_ref(), &variant);
        assert_same(&opened.unwrap(), &Table::solve(&variant).unwrap());
    }
}

#[test]
fn stored_tables_of_version_2_and_of_every_rule_open_whole() {
    let every_rule = variant::read(data("tables/every-rule.json").as_ref()).unwrap();
    for (name, variant) in [("every-rule", every_rule), ("symmetric", board("wheel-16-8"))] {
        let opened = Table::open(data(&format!("tables/{name}-v2.table")).as_ref(), &variant);
        assert_same(&opened.unwrap(), &Table::solve(&variant).unwrap());
    }
}

#[test]
fn each_rule_and_each_side_of_it_has_a_fingerprint_of_its_own() {
    let flags = "|arrow=x:a3-c3|arrow=o:a3-c3|arrow=x:c3-a3|goal=x:a1,c1|goal=o:a1,c1|jump|capture|capture hand=x:1|\
                 capture place|fewest=x:2|fewest=o:2|blocked=draws|blocked=passes|may-pass|blocked=wins|\
                 flying=x:2|flying=o:2|capture chains=may|capture chains=must|capture must-capture=any|\
                 capture must-capture=most|mill=a1,c1|mill=a1,b2|mill=a1,c1 mills-protect=never";
    let edited = |flags: &str| {
        let parts = flags.split_whitespace().map(|flag| flag.split_once('=').unwrap_or((flag, "")));
        let edits: Vec<_> = parts.map(|(name, value)| Edit::parse(name, value).unwrap()).collect();
        Edit::apply_all(&edits, &Variant::classic()).unwrap()
    };
    for solved in flags.split('|') {
        let (table, mut file) =
            (Table::solve(&edited(solved)).unwrap(), tempfile::NamedTempFile::new().unwrap());
        table.write_to(&mut file, &SolveOptions::default()).unwrap();
        for wanted in flags.split('|') {
            assert_eq!(
                Table::open(file.path(), &edited(wanted)).is_ok(),
                wanted == solved,
                "{solved}, {wanted}"
            );
            // A table with hands has the positions without them too.
            let covers = wanted == solved || wanted == "capture" && solved == "capture place";
            assert_eq!(table.check_rules(&edited(wanted)).is_ok(), covers, "{solved}, {wanted}");
        }
    }
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let (classic, folder) = (Variant::classic(), tempfile::tempdir().unwrap());
    let (path, mut current) = (folder.path().join("bad.table"), Vec::new());
    Table::solve(&classic).unwrap().write_to(&mut current, &SolveOptions::default()).unwrap();
    for whole in [fs::read(data("released/classic-v1.table")).unwrap(), current] {
        for place in 0..whole.len() {
            let mut changed = whole.clone();
            changed[place] ^= 1 << (place % 8);
            for bytes in [&changed[..], &whole[..place], &[&whole[..], &whole[place..]].concat()] {
                fs::write(&path, bytes).unwrap();
                refusal(&path, &classic);
            }
        }
    }
}

#[test]
fn a_table_serves_only_rules_with_the_same_values() {
    let (classic, path) = (Variant::classic(), data("released/classic-v1.table"));
    let mut guarded = classic.to_draft();
    guarded.guarded.push("b2".into());
    let mut lined = classic.to_draft();
    lined.lines.push(vec!["b2".into()]);
    for other in [
        classic.join("a3", "c3").unwrap(),
        classic.with_misere(true),
        classic.with_start("x..oo x").unwrap(),
        Variant::built_in("do-guti").unwrap(),
        guarded.build().unwrap(),
        lined.build().unwrap(),
    ] {
        assert!(refusal(path.as_ref(), &other).contains("other rules"));
    }
    let other_start = Variant::built_in("umul-gonu").unwrap();
    assert_same(
        &Table::open(path.as_ref(), &other_start).unwrap(),
        &Table::solve(&other_start).unwrap(),
    );
    assert!(refusal(data("reference.json").as_ref(), &classic).contains("no table file"));
    assert!(refusal(data("boards").as_ref(), &classic).contains("no table file"));
    assert!(refusal(data("missing").as_ref(), &classic).contains("no such file"));
}

#[test]
fn damage_in_a_large_file_is_found_by_the_look_up_that_meets_it() {
    let (folder, rules) = (tempfile::tempdir().unwrap(), data("boards/grid-5x5-12.json"));
    let path = folder.path().join("große tabelle");
    let name = path.to_str().unwrap();
    text(&["solve", "--variant", &rules, "--out", name]);
    let analyze = ["analyze", "--variant", &rules, "--table", name];
    assert_eq!(json(&analyze), json(&analyze[..3]));

    let mut bytes = fs::read(&path).unwrap();
    bytes[2000..].iter_mut().step_by(10).for_each(|byte| *byte ^= 1);
    fs::write(&path, bytes).unwrap();
    assert!(
        Table::open(&path, &board("grid-5x5-12"))
            .unwrap()
            .verify(0, &SolveOptions::default())
            .is_err()
    );
    assert_refused(&analyze, &[name, "damaged"]);

    let mut engine = Dialogue::start(&["--variant", &rules, "--table", name]);
    assert!(engine.ask("go depth 3", "info string").contains("damaged"));
    assert_ne!(engine.ask("", "bestmove"), "(none)");
}

#[cfg(unix)]
#[test]
fn saving_follows_a_link_and_leaves_a_pipe_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("table"), folder.path().join("link"));
    fs::write(&file, "PHKTABLE, older").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    text(&["solve", "--out", link.to_str().unwrap()]);
    assert!(link.is_symlink() && Table::open(&file, &Variant::classic()).is_ok());
    assert!(text(&["solve", "--out", "/dev/fd/1"]).starts_with("PHKTABLE"));
    assert_refused(&["solve", "--out", folder.path().to_str().unwrap()], &["folder"]);
}
