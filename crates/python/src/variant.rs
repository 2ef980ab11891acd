//! `Variant`: a set of rules.

use std::path::PathBuf;

use ponghauki_formats::variant as file;
use ponghauki_render::Figure;
use ponghauki_rules::{self as rules, BuiltIn, Edit, Switch};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyList, PyTuple, PyType};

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

/// The edits that one keyword stands for.
fn read_edits(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Vec<Edit>> {
    let parse = |name, text: &str| {
        Edit::parse(name, text).map_err(|why| bad_value(format!("{name}: {why}")))
    };
    let Ok(switch) = value.cast::<PyBool>() else {
        let is_list = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
        let values = if is_list { value.extract()? } else { vec![value.clone()] };
        return values.iter().map(|value| parse(name, value.str()?.to_str()?)).collect();
    };
    let on_or_off = if switch.is_true() { "on" } else { "off" };
    match Switch::find(name) {
        Some(_) => Ok(vec![parse(name, on_or_off)?]),
        None => Ok(Some(parse(name, "")?).filter(|_| switch.is_true()).into_iter().collect()),
    }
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
        let mut all = Vec::new();
        for (name, value) in edits.into_iter().flatten() {
            all.extend(read_edits(name.extract()?, &value)?);
        }
        self.0.with_edits(&all).map(Self).map_err(bad_value)
    }

    /// Its name, with any edits after it.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    /// Each point's name and where it is drawn, with y pointing up, in the order of a position.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let points = PyDict::new(py);
        for point in self.0.points() {
            points.set_item(
                self.0.point_name(point),
                <(f64, f64)>::from(self.0.coordinates(point)),
            )?;
        }
        Ok(points)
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
