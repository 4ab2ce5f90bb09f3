//! The abilities of a constraint problem.

use std::hash::Hash;
use std::sync::Arc;

use super::{CountRequest, Instance, Method};
use crate::job::erased::{Job, ShowLocal, backtrack, search_locally};
use crate::{InputError, ShowChoices};

type MakeJob<T> = dyn Fn(&T, &str) -> Result<Job, InputError> + Send + Sync;
/// Gives an instance one ability.
type Equip<T> = dyn Fn(&mut Instance, Arc<T>) + Send + Sync;

/// How a constraint problem is made from an instance that was read as a `T`, and what else can be.
///
/// [`About::constraint`](super::About::constraint) makes the help from it, and
/// [`instance`](Self::instance) the instances.
#[must_use]
pub struct ConstraintAbilities<T> {
    /// It is also given the name of a model's settings.
    job: Arc<MakeJob<T>>,
    further: Vec<Box<Equip<T>>>,
    pub(super) is_model: bool,
    pub(super) has_local_search: bool,
    pub(super) solvers: Vec<&'static str>,
    pub(super) methods: Vec<&'static str>,
}

impl<T: Send + Sync + 'static> ConstraintAbilities<T> {
    /// Offers every path strategy and the generic counter, on the problem that `make` gives.
    pub fn new<C>(make: fn(&T) -> Result<C, InputError>) -> Self
    where
        C: ShowChoices<State: Eq + Hash + Sync> + Sync + 'static,
    {
        Self::of(Arc::new(move |data, _| Ok(Job::constraint(make(data)?))))
    }

    pub(super) fn of(job: Arc<MakeJob<T>>) -> Self {
        let (further, solvers, methods) = Default::default();
        Self { job, further, is_model: false, has_local_search: false, solvers, methods }
    }

    pub(super) fn with(
        mut self,
        equip: impl Fn(&mut Instance, Arc<T>) + Send + Sync + 'static,
    ) -> Self {
        self.further.push(Box::new(equip));
        self
    }

    /// Adds the local strategies, on the problem that `make` gives.
    pub fn local_search<L: ShowLocal + 'static>(
        self,
        make: fn(&T) -> Result<L, InputError>,
    ) -> Self {
        Self { has_local_search: true, ..self }.with(move |instance, data| {
            instance.local =
                Some(Box::new(move |kind, plan| Ok(search_locally(&make(&data)?, kind, plan))));
        })
    }

    /// Adds a strategy with this name: backtracking on a faster form of the same problem.
    pub fn solver<C: ShowChoices + 'static>(self, name: &'static str, make: fn(&T) -> C) -> Self {
        Self { solvers: vec![name], ..self }.with(move |instance, data| {
            instance.solver = Some(Box::new(move |plan| backtrack(&make(&data), plan)));
        })
    }

    /// Adds counting methods with these names. `make` is asked for each of them, and for `auto`.
    pub fn counters(
        self,
        names: &[&'static str],
        make: fn(&T, &CountRequest<'_>) -> Result<Method, InputError>,
    ) -> Self {
        Self { methods: names.to_vec(), ..self }.with(move |instance, data| {
            instance.counter = Some(Box::new(move |request| make(&data, request)));
        })
    }

    /// An instance with these abilities, and this name in the output.
    pub fn instance(&self, name: impl Into<String>, data: T) -> Instance {
        let (job, data) = (self.job.clone(), Arc::new(data));
        let shared = data.clone();
        let mut instance = Instance::new(name, move |request| job(&shared, request.heuristic));
        self.further.iter().for_each(|equip| equip(&mut instance, data.clone()));
        instance
    }
}
