//! What `pickle` and `copy` need of the classes that have no constructor for all of their state.

use pyo3::prelude::*;
use pyo3::{IntoPyObjectExt, PyTypeInfo};

/// A function, and the arguments from which it makes the object again.
pub type Reduced<'py> = (Bound<'py, PyAny>, Bound<'py, PyAny>);

/// The answer of `__reduce__` for a class whose `_restore` takes the tuple `state`.
pub fn reduce<'py, Class: PyTypeInfo>(
    py: Python<'py>,
    state: impl IntoPyObject<'py>,
) -> PyResult<Reduced<'py>> {
    Ok((py.get_type::<Class>().getattr("_restore")?, state.into_bound_py_any(py)?))
}
