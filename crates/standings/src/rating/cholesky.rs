//! Solving the normal equations of the fit.

/// The lower triangle `L` of a positive definite matrix `L Lᵀ`, row by row.
pub(super) struct Cholesky(Vec<Vec<f64>>);

impl Cholesky {
    /// Factors the matrix with this lower triangle.
    pub fn new(mut rows: Vec<Vec<f64>>) -> Self {
        for last in 0..rows.len() {
            let (above, [row, ..]) = rows.split_at_mut(last) else { break };
            substitute_forward(above, row);
            // Rounding must not turn a tiny pivot negative.
            row[last] = (row[last] - dot(&row[..last], &row[..last])).max(1e-12).sqrt();
        }
        Self(rows)
    }

    /// The `x` for which the matrix times `x` is `vector`.
    pub fn solve(&self, mut vector: Vec<f64>) -> Vec<f64> {
        substitute_forward(&self.0, &mut vector);
        for (at, row) in self.0.iter().enumerate().rev() {
            vector[at] /= row[at];
            let known = vector[at];
            vector[..at].iter_mut().zip(row).for_each(|(rest, factor)| *rest -= factor * known);
        }
        vector
    }
}

fn substitute_forward(rows: &[Vec<f64>], vector: &mut [f64]) {
    for (at, row) in rows.iter().enumerate() {
        vector[at] = (vector[at] - dot(&row[..at], &vector[..at])) / row[at];
    }
}

/// In four lanes, since the compiler may not reorder one sum of floats to use vectors.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a_lanes, a_rest), (b_lanes, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    for (a, b) in a_lanes.iter().zip(b_lanes) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}
