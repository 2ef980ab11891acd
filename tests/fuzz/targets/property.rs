//! The properties and expressions that `check` and `survey` take.

#![no_main]

use libfuzzer_sys::fuzz_target;
use ponghauki_fuzz::GAMES;
use ponghauki_lab::{Check, CheckOptions, Property, Selection, Statement};

fuzz_target!(|text: &str| {
    if let Ok(property) = text.parse::<Property>() {
        assert_eq!(property.to_string().parse(), Ok(property));
    }
    if let Err(mistake) = Selection::of_rule_sets().matching(text) {
        assert!(mistake.column >= 1);
    }
    let (statement, options) =
        (Statement::That(text.to_owned()), CheckOptions::default().work(10_000));
    if let Ok(check) = Check::prove(&statement, &GAMES[0], None, &options) {
        assert!(check.positions > 0);
    }
});
