//! The native half of the Python package: a front on `statewalk::job`.
//!
//! The package's Python half checks the arguments and gives the results their classes.

mod bundled;
mod callbacks;
mod faults;
mod graph;
mod held;
mod numbers;
mod pages;
mod problem;
mod puzzle;
mod request;
mod results;
mod rules;
mod search;
mod settings;
mod table;
mod worker;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        bundled::{command, generate, read},
        faults::{InputError, SearchError},
        graph::Graph,
        pages::{Summary, Traces, save},
        problem::Problem,
        search::Search,
        table::{Table, explore},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
