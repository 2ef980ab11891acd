//! Checking that a table's values follow from their children, by the rules crate alone.

use ponghauki_rules::{Position, Variant};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::layered::{Layered, unstored_value};
use super::resident::Resident;
use crate::generate::plan::Plan;
use crate::{SolveError, SolveOptions, TableError, Value};

/// Small materials get at least this many samples, or all their positions.
const FEWEST_SAMPLES: u64 = 100;
const SAMPLES_PER_JOB: u64 = 1024;

pub(super) fn verify(
    variant: &Variant,
    table: &Layered,
    samples: u64,
    options: &SolveOptions,
) -> Result<u64, SolveError> {
    table.check(options)?;
    if samples == 0 {
        return Ok(0);
    }
    let (layers, stored) = (&table.layers, table.first_layers().map(|layer| layer.shape.number));
    let plan = Plan::new(variant, layers, table.symmetries.clone(), stored, &|_| false, options);
    let total: u128 = plan.shapes().map(|shape| layers.size(shape.layer)).sum();
    let (mut resident, mut checked) = (Resident::default(), 0);
    for (done, stage) in plan.stages.iter().enumerate() {
        options.report(done as u64, plan.stages.len() as u64);
        let numbers =
            stage.shapes.iter().map(|shape| shape.number).chain(stage.children.iter().copied());
        let needed =
            numbers.map(|number| table.layer(variant, number)).collect::<Result<Vec<_>, _>>()?;
        // Where they do not fit, the look-ups read the file.
        if options.afford(total, needed.iter().map(|layer| u128::from(layer.bytes())).sum()).is_ok()
        {
            resident.hold(&needed, options)?;
        }
        let entry = |position: Position| match layers.of(position) {
            Some(number) => resident
                .get(number)
                .map_or_else(|| table.layer(variant, number), Ok)?
                .value(&table.symmetries, position.mover().bits(), position.waiter().bits()),
            None => unstored_value(variant, position).ok_or(TableError::ForeignPosition),
        };
        for shape in &stage.shapes {
            let size = layers.size(shape.layer) as u64;
            let share = (u128::from(samples) * u128::from(size)).div_ceil(total) as u64;
            let count = share.max(FEWEST_SAMPLES).min(size);
            options.each(
                count > SAMPLES_PER_JOB,
                (0..count).step_by(SAMPLES_PER_JOB as usize),
                |first| {
                    let mut random =
                        Xoshiro256PlusPlus::seed_from_u64(first ^ (shape.number as u64) << 40);
                    for sample in first..count.min(first + SAMPLES_PER_JOB) {
                        let offset =
                            if count == size { sample } else { random.random_range(0..size) };
                        let position = layers
                            .position(variant, shape.layer, offset)
                            .expect("a position of its layer");
                        follows(variant, position.with_plies(1), entry)?;
                        options.spend(16)?;
                    }
                    Ok(())
                },
            )?;
            checked += count;
        }
    }
    Ok(checked)
}

fn follows(
    variant: &Variant,
    position: Position,
    entry: impl Fn(Position) -> Result<Value, TableError>,
) -> Result<(), TableError> {
    let mut best = variant.decision(position).map(|end| Value::of_outcome(end, position.turn()));
    for next in variant.moves(position) {
        best = best.max(Some(entry(position.after(next))?.of_move()));
    }
    let (stored, expected) = (entry(position)?, best.unwrap_or(Value::Draw));
    let wrong = || TableError::WrongValue {
        position: variant.position_text(position).to_string(),
        stored,
        expected,
    };
    (stored == expected).then_some(()).ok_or_else(wrong)
}
