//! `Variant`: a set of rules.

use std::path::PathBuf;

use ponghauki_formats::variant as file;
use ponghauki_render::Figure;
use ponghauki_rules::{self as rules, BuiltIn};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyType};

use crate::errors::bad_value;
use crate::steps;

/// The names of the built-in games, `classic` first.
#[pyfunction]
pub fn variants() -> Vec<&'static str> {
    BuiltIn::every().map(BuiltIn::name).collect()
}

/// A set of rules: a built-in game by name, a variant file by path, or such a file as a dict.
///
/// Each rule flag is a keyword: `Variant("classic", join="a3-c3", may_pass=True)`. A list repeats one.
#[pyclass(module = "ponghauki", frozen, eq)]
#[derive(PartialEq)]
pub struct Variant(pub rules::Variant);

/// Whatever may stand for a variant in an argument.
pub struct Rules(pub rules::Variant);

impl Rules {
    pub fn or_classic(rules: Option<Self>) -> rules::Variant {
        rules.map_or_else(rules::Variant::classic, |rules| rules.0)
    }
}

impl FromPyObject<'_, '_> for Rules {
    type Error = PyErr;

    fn extract(source: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if let Ok(variant) = source.cast::<Variant>() {
            Ok(Self(variant.get().0.clone()))
        } else if source.is_instance_of::<PyDict>() {
            let text: String =
                source.py().import("json")?.call_method1("dumps", (source,))?.extract()?;
            file::parse(&text, "custom").map(Self).map_err(|fault| bad_value(fault.message))
        } else if let Ok(path) = source.extract::<PathBuf>() {
            file::load(&path).map(Self).map_err(bad_value)
        } else {
            Err(PyTypeError::new_err("expected a Variant, a game's name, a path or a dict"))
        }
    }
}

pub fn from_json<'py>(py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (text,))
}

#[pymethods]
impl Variant {
    #[new]
    #[pyo3(signature = (source = None, /, **edits))]
    fn new(source: Option<Rules>, edits: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        Self(Rules::or_classic(source)).edit(edits)
    }

    /// These rules with further edits.
    #[pyo3(signature = (**edits))]
    fn edit(&self, edits: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let Some(edits) = edits else { return Ok(Self(self.0.clone())) };
        // What JSON has no type for, such as a number of NumPy's, counts as its text.
        let as_text = [("default", edits.py().get_type::<PyString>())].into_py_dict(edits.py())?;
        let json = edits.py().import("json")?.call_method("dumps", (edits,), Some(&as_text))?;
        let keywords = serde_json::from_str(json.extract()?).map_err(bad_value)?;
        file::with_keywords(&self.0, &keywords).map(Self).map_err(bad_value)
    }

    /// Its name, with any edits after it.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// Each point's name and where it is drawn, with y pointing up, in the order of a position.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let entry = |it| (self.0.point_name(it), <(f64, f64)>::from(self.0.coordinates(it)));
        self.0.points().iter().map(entry).into_py_dict(py)
    }

    /// Every move that the board has room for, for either side, in a fixed order: an action space.
    /// Chains and mills are made of several of these.
    #[getter]
    fn all_moves(&self) -> Vec<String> {
        steps::all(&self.0)
    }

    /// The variant file, as a dict to change and give to `Variant`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        from_json(py, &file::to_line(&self.0))
    }

    fn _repr_svg_(&self) -> String {
        Figure::new(&self.0, self.0.start()).to_svg()
    }

    fn __repr__(&self) -> String {
        format!("<Variant {:?}>", self.name())
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, (Bound<'py, PyAny>,))> {
        Ok((py.get_type::<Self>(), (self.to_dict(py)?,)))
    }
}
