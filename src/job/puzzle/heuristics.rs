//! The heuristics of a [`Puzzle`](super::Puzzle), and how long a prepared one is kept.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::job::Request;
use crate::wrappers::Estimator;
use crate::{InputError, Problem};

/// Gives the heuristic for a problem, which was read from this text.
pub(super) type Source<P> =
    Arc<dyn Fn(&P, &str, &Request<'_>) -> Result<Estimator<P>, InputError> + Send + Sync>;

/// The prepared heuristics, each with the parameter that it was made for.
type Kept<P> = Vec<(Option<String>, Estimator<P>)>;

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps what `prepare` makes. Unless it `is_shared`, that is for one instance: an instance's runs
/// follow each other, so its tables are dropped when the next instance begins.
pub(super) fn kept<P: Problem + 'static>(
    is_shared: bool,
    prepare: impl Fn(&P, &Request<'_>) -> Result<Estimator<P>, InputError> + Send + Sync + 'static,
) -> Source<P> {
    let latest = Mutex::new((String::new(), Arc::<Mutex<Kept<P>>>::default()));
    Arc::new(move |problem, instance, request| {
        let mut latest = lock(&latest);
        if !is_shared && latest.0 != instance {
            *latest = (instance.to_owned(), Arc::default());
        }
        let kept = Arc::clone(&latest.1);
        drop(latest);
        // This lock makes other runs wait for the first to prepare it.
        let mut kept = lock(&kept);
        if let Some((_, known)) = kept.iter().find(|it| it.0.as_deref() == request.parameter) {
            return Ok(known.clone());
        }
        let made = prepare(problem, request)?;
        kept.push((request.parameter.map(str::to_owned), made.clone()));
        Ok(made)
    })
}
