//! Python's numbers as costs, estimates and gains, and back.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};
use statewalk::lab::Number;

use crate::faults::quoted;

/// Floats hold every whole number below this.
const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// What a value is, for a message: "the cost of …".
pub type Subject<'a> = &'a dyn Fn() -> String;

fn complaint(subject: Subject<'_>, value: &Bound<'_, PyAny>, advice: &str) -> String {
    format!("{} is {}: {advice}", subject(), quoted(value))
}

#[inline(always)]
fn whole(value: &Bound<'_, PyAny>) -> Option<Number> {
    if value.is_exact_instance_of::<PyFloat>() {
        None
    } else {
        value.extract().ok().map(Number::Whole)
    }
}

fn real(value: &Bound<'_, PyAny>, subject: Subject<'_>, advice: &str) -> PyResult<Number> {
    match value.extract::<f64>() {
        Ok(real @ 0.0..EXACT) if real.fract() == 0.0 => Ok(Number::Whole(real as u64)),
        Ok(real) if real.is_nan() => Err(PyValueError::new_err(complaint(subject, value, advice))),
        Ok(real) => Ok(Number::Real(real)),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {
            Err(PyTypeError::new_err(complaint(subject, value, advice)))
        }
        Err(error) => Err(error),
    }
}

/// `None` if it is infinite.
#[inline(always)]
fn amount(
    value: &Bound<'_, PyAny>,
    subject: Subject<'_>,
    advice: &str,
) -> PyResult<Option<Number>> {
    if let whole @ Some(_) = whole(value) {
        return Ok(whole);
    }
    match real(value, subject, advice)? {
        Number::Real(..0.0) => Err(PyValueError::new_err(complaint(subject, value, advice))),
        Number::Real(f64::INFINITY) => Ok(None),
        amount => Ok(Some(amount)),
    }
}

/// `None` for a move that can never be paid for.
#[inline(always)]
pub fn cost(value: &Bound<'_, PyAny>, subject: Subject<'_>) -> PyResult<Option<Number>> {
    let advice = "write a number, 0 or more. Only a puzzle with `moves` and `may_stop` has gains";
    match amount(value, subject, advice)? {
        Some(Number::Real(_)) if value.is_instance_of::<PyInt>() => {
            Err(PyOverflowError::new_err(complaint(subject, value, "keep whole costs below 2**64")))
        }
        cost => Ok(cost),
    }
}

/// `None` for a dead end.
#[inline(always)]
pub fn estimate(value: &Bound<'_, PyAny>, subject: Subject<'_>) -> PyResult<Option<Number>> {
    amount(value, subject, "return a number, 0 or more, or math.inf for a dead end")
}

pub fn gain(value: &Bound<'_, PyAny>, subject: Subject<'_>) -> PyResult<f64> {
    let gain = real(value, subject, "write a number")?.to_f64();
    if gain.abs() >= EXACT && !value.is_instance_of::<PyFloat>() {
        let advice = "keep whole gains within ±2**53";
        return Err(PyOverflowError::new_err(complaint(subject, value, advice)));
    }
    Ok(gain)
}

/// An `int` if it is whole, and exactly so.
pub fn to_python(py: Python<'_>, number: Number) -> Bound<'_, PyAny> {
    match (number, number.to_f64()) {
        (Number::Whole(whole), _) => PyInt::new(py, whole).into_any(),
        (Number::Negative(whole), _) => PyInt::new(py, whole).into_any(),
        (_, real) if real.fract() == 0.0 && real.abs() < EXACT => {
            PyInt::new(py, real as i64).into_any()
        }
        (_, real) => PyFloat::new(py, real).into_any(),
    }
}
