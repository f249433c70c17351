//! Observations as dicts of NumPy arrays, and their spaces as plain data.

use numpy::ndarray::{ArrayD, ArrayViewD};
use numpy::{Element, IntoPyArray, ToPyArray};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use wyrmind::env::{ObservationPart, Observations, Spaces};

const WELL_SHAPED: &str = "an observation should have the shape that its spaces give";

/// Which observations make up one dict.
pub enum Observed<'a> {
    /// The one at this place.
    One(&'a Observations, usize),
    /// All of them, along a first axis of this length.
    All(&'a [&'a Observations], usize),
}

pub struct Layout {
    spaces: Spaces,
    /// The names of the parts.
    keys: Vec<Py<PyString>>,
}

impl Layout {
    pub fn new(py: Python<'_>, spaces: Spaces) -> Layout {
        let keys = spaces.parts.iter().map(|(part, _)| PyString::intern(py, part.name()).unbind()).collect();
        Layout { spaces, keys }
    }

    pub fn dict<'py>(&self, py: Python<'py>, observed: &Observed) -> PyResult<Bound<'py, PyDict>> {
        let dict = PyDict::new(py);
        for ((part, shape), key) in self.spaces.parts.iter().zip(&self.keys) {
            let value = match part {
                ObservationPart::Grid => array(py, observed, shape, |it| &it.grid),
                ObservationPart::Me => array(py, observed, shape, |it| &it.me),
                ObservationPart::Things => array(py, observed, shape, |it| &it.things),
                ObservationPart::Items => array(py, observed, shape, |it| &it.items),
                ObservationPart::Fields => array(py, observed, shape, |it| &it.fields),
                ObservationPart::Question => array(py, observed, shape, |it| &it.question),
                ObservationPart::ActionMask => array(py, observed, shape, |it| &it.action_mask),
                ObservationPart::Text => match *observed {
                    Observed::One(all, place) => PyString::new(py, &all.text[place]).into_any(),
                    Observed::All(batches, _) => {
                        let texts: Vec<&str> =
                            batches.iter().flat_map(|it| &it.text).map(String::as_str).collect();
                        PyTuple::new(py, texts)?.into_any()
                    }
                },
            };
            dict.set_item(key.bind(py), value)?;
        }
        Ok(dict)
    }

    /// Each part's name, shape and highest whole number.
    pub fn parts(&self) -> Vec<(&'static str, Vec<usize>, Option<usize>)> {
        self.spaces
            .parts
            .iter()
            .map(|(part, shape)| (part.name(), shape.clone(), self.spaces.highest(*part)))
            .collect()
    }

    pub fn names<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let Spaces { actions, tiles, kinds, relations, columns, fields, answers, questions, .. } =
            &self.spaces;
        let names = PyDict::new(py);
        let lists = [
            ("actions", actions),
            ("tiles", tiles),
            ("kinds", kinds),
            ("relations", relations),
            ("columns", columns),
            ("fields", fields),
            ("answers", answers),
            ("questions", questions),
        ];
        lists.into_iter().try_for_each(|(key, list)| names.set_item(key, list))?;
        Ok(names)
    }
}

fn array<'py, T: Element + Copy>(
    py: Python<'py>,
    observed: &Observed,
    shape: &[usize],
    part: fn(&Observations) -> &Vec<T>,
) -> Bound<'py, PyAny> {
    match *observed {
        Observed::One(all, place) => {
            let count: usize = shape.iter().product();
            let view = ArrayViewD::from_shape(shape, &part(all)[place * count..][..count]);
            view.expect(WELL_SHAPED).to_pyarray(py).into_any()
        }
        Observed::All(batches, count) => {
            let slices: Vec<&[T]> = batches.iter().map(|it| part(it).as_slice()).collect();
            let shape: Vec<usize> = [count].into_iter().chain(shape.iter().copied()).collect();
            ArrayD::from_shape_vec(shape, slices.concat()).expect(WELL_SHAPED).into_pyarray(py).into_any()
        }
    }
}
