//! The heuristics of a [`Puzzle`](super::Puzzle), and how long a prepared one is kept.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::plugin::Request;
use crate::wrappers::Estimator;
use crate::{InputError, Problem};

/// Gives the heuristic for a problem, which was read from this text.
pub(super) type Source<P> =
    Arc<dyn Fn(&P, &str, &Request<'_>) -> Result<Estimator<P>, InputError> + Send + Sync>;

/// A prepared heuristic, with the instance's text and the parameter that it was made for.
struct Kept<P: Problem> {
    instance: String,
    parameter: Option<String>,
    estimator: Estimator<P>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn find<P: Problem>(kept: &[Kept<P>], request: &Request<'_>) -> Option<Estimator<P>> {
    let found = kept.iter().find(|kept| kept.parameter.as_deref() == request.parameter);
    found.map(|kept| kept.estimator.clone())
}

impl<P: Problem> Kept<P> {
    fn new(instance: &str, request: &Request<'_>, estimator: &Estimator<P>) -> Self {
        let (instance, parameter) = (instance.to_owned(), request.parameter.map(str::to_owned));
        Self { instance, parameter, estimator: estimator.clone() }
    }
}

/// An instance's runs follow each other, so its tables are dropped when the next instance begins.
pub(super) fn for_each_instance<P: Problem + 'static>(
    prepare: impl Fn(&P, &Request<'_>) -> Result<Estimator<P>, InputError> + Send + Sync + 'static,
) -> Source<P> {
    let kept = Mutex::new(Vec::<Kept<P>>::new());
    Arc::new(move |problem, instance, request| {
        let mut known = lock(&kept);
        known.retain(|kept| kept.instance == instance);
        if let Some(estimator) = find(&known, request) {
            return Ok(estimator);
        }
        drop(known);
        let estimator = prepare(problem, request)?;
        lock(&kept).push(Kept::new(instance, request, &estimator));
        Ok(estimator)
    })
}

/// The lock makes other instances wait for the first to prepare it.
pub(super) fn for_all_instances<P: Problem + 'static>(
    prepare: impl Fn(&Request<'_>) -> Result<Estimator<P>, InputError> + Send + Sync + 'static,
) -> Source<P> {
    let kept = Mutex::new(Vec::<Kept<P>>::new());
    Arc::new(move |_, _, request| {
        let mut known = lock(&kept);
        if let Some(estimator) = find(&known, request) {
            return Ok(estimator);
        }
        let estimator = prepare(request)?;
        known.push(Kept::new("", request, &estimator));
        Ok(estimator)
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

    use super::super::About;
    use super::super::choice::{known_heuristic, split_heuristic};
    use super::*;
    use crate::CancelToken;

    struct Trivial;

    impl Problem for Trivial {
        type State = ();
        type Code = ();
        type Action = ();
        type Cost = u32;

        fn start(&self) {}
        fn encode(&self, _: &()) {}
        fn successors(&self, _: &(), _: impl FnMut((), (), u32)) {}
        fn is_goal(&self, _: &()) -> bool {
            true
        }
    }

    /// Prepares a heuristic whose value is the number of those that were prepared before it.
    fn numbering() -> impl Fn(&Request<'_>) -> Result<Estimator<Trivial>, InputError> {
        let made = AtomicU32::new(0);
        move |request| {
            let number = made.fetch_add(1, Ordering::Relaxed);
            match request.parameter {
                Some("bad") => Err(InputError::new("refused")),
                _ => Ok(Arc::new(move |_, _| Some(number))),
            }
        }
    }

    fn values(source: &Source<Trivial>) -> [Option<u32>; 7] {
        let (cancel, is_out_of_memory) = (&CancelToken::new(), &AtomicBool::new(false));
        let runs =
            [("a", ""), ("a", "9"), ("a", ""), ("b", "bad"), ("b", ""), ("b", ""), ("a", "9")];
        runs.map(|(instance, parameter)| {
            let parameter = Some(parameter).filter(|text| !text.is_empty());
            let request = Request {
                heuristic: "table",
                parameter,
                seed: 0,
                threads: 1,
                cancel,
                memory: 0,
                shared_memory: usize::MAX,
                held: &Default::default(),
                is_out_of_memory,
                derived: &Default::default(),
            };
            source(&Trivial, instance, &request).ok()?(&Trivial, &())
        })
    }

    #[test]
    fn a_heuristic_is_prepared_once_for_an_instance_or_for_all() {
        let prepare = numbering();
        let for_each = values(&for_each_instance(move |_, request| prepare(request)));
        assert_eq!(for_each, [Some(0), Some(1), Some(0), None, Some(3), Some(3), Some(4)]);
        let for_all = values(&for_all_instances(numbering()));
        assert_eq!(for_all, [Some(0), Some(1), Some(0), None, Some(0), Some(0), Some(1)]);
    }

    #[test]
    fn only_a_heuristic_that_says_so_takes_a_parameter() {
        let about = About::new("", "").heuristics(&["plain", "table[:MIB]", "table:huge"]);
        for (typed, name, parameter) in [
            ("TABLE", "table", None),
            ("Table: 64", "table", Some("64")),
            ("table:huge", "table:huge", None),
        ] {
            let known = known_heuristic(typed, &about).unwrap();
            assert_eq!(split_heuristic(&known, &about), (name, parameter));
        }
        for typed in ["plain:64", "table:", "none:1", "tabel:64"] {
            assert!(known_heuristic(typed, &about).is_err(), "{typed}");
        }
    }
}
