//! Pictures and words: layouts, diagrams, the phrasebook, `draw` and `report`.

mod any_rules;
mod figures;
mod layout;
mod phrases;
mod reports;
