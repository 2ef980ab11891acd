//! What has moved to another crate keeps its released path and signatures.

use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};

use ponghauki_lab::Edit;
use ponghauki_rules::{Variant, VariantError};
use ponghauki_solver::{SolveError, SolveOptions, Table};
use ponghauki_web::Atlas;

fn shared<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>(value: T) -> T {
    value
}

#[test]
fn edits_are_still_in_the_lab() {
    fn text(edit: impl Clone + Eq + Display) -> String {
        edit.to_string()
    }
    let apply: fn(&Edit, &Variant) -> Result<Variant, VariantError> = Edit::apply;
    let each_edge: fn(&Variant) -> Vec<Edit> = Edit::each_edge;
    let edits = [
        Edit::Join("a3".to_owned(), "c3".to_owned()),
        Edit::Cut("a1".to_owned(), "c1".to_owned()),
        Edit::Misere,
        Edit::Start("xo.ox x".to_owned()),
        Edit::MaxPlies(9_u32),
        Edit::Repetitions(2_u32),
    ];
    assert!(edits.iter().all(|edit| apply(edit, &Variant::classic()).is_ok()));
    assert_eq!(each_edge(&Variant::classic())[0], edits[0]);
    assert_eq!(
        shared(edits).map(text).join(" "),
        "--join a3-c3 --cut a1-c1 --misere --start 'xo.ox x' --max-plies 9 --repetitions 2"
    );
}

#[test]
fn the_atlas_is_still_in_the_web_crate() {
    let new: fn(&Table, &SolveOptions) -> Result<Atlas, SolveError> = Atlas::new;
    let table = Table::solve(&Variant::classic()).unwrap();
    let page: String = shared(new(&table, &SolveOptions::default()).unwrap()).to_page();
    assert!(page.contains("Pong Hau K"));
}
