//! A [`Puzzle`] that is a path problem.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use super::heuristics::{self, Source};
use super::{Make, Puzzle};
use crate::derived::Pieces;
use crate::job::{Instance, Job, Request};
use crate::wrappers::{Estimator, Guided};
use crate::{Advice, Cost, InputError, Problem, Reversible, Show, Strategy};

impl<P: Show + 'static> Puzzle<P> {
    /// A path problem with a name, a line of help, and a function that reads one instance.
    pub fn new<E: Display>(
        name: &str,
        summary: &str,
        parse: impl Fn(&str) -> Result<P, E> + Send + Sync + 'static,
    ) -> Self {
        Self::of(name, summary, parse, |puzzle, text, make| Ok(puzzle.guided(text, make)))
    }

    fn guided(&self, text: &str, make: Make<P>) -> Instance {
        let (heuristics, abilities) = (self.heuristics.clone(), self.paths.clone());
        let (instance, all_overestimate) = (text.to_owned(), self.all_overestimate);
        Instance::new(text, move |request| {
            let problem = make()?;
            let can_overestimate = all_overestimate || problem.shape().can_overestimate;
            let (heuristic, can_overestimate) =
                match heuristics.iter().find(|it| it.0 == request.heuristic) {
                    Some((_, source, is_declared)) => {
                        (source(&problem, &instance, request)?, can_overestimate || *is_declared)
                    }
                    None if request.heuristic == "none" => {
                        (Arc::new(|_: &P, _: &P::State| Some(P::Cost::ZERO)) as Estimator<P>, false)
                    }
                    None => (Arc::new(P::heuristic) as Estimator<P>, can_overestimate),
                };
            Ok(Job::path(Guided { problem, heuristic, can_overestimate }).with(&abilities).job())
        })
    }

    /// Names a heuristic, a function or a closure; the first one named is the default. Named ones
    /// replace [`Problem::heuristic`], which is otherwise offered as `default`. `none` is always there.
    pub fn heuristic(
        self,
        name: &str,
        heuristic: impl Fn(&P, &P::State) -> Option<P::Cost> + Send + Sync + 'static,
    ) -> Self {
        let heuristic: Estimator<P> = Arc::new(heuristic);
        self.with_heuristic(name, Arc::new(move |_, _, _| Ok(heuristic.clone())))
    }

    /// Names a heuristic that `prepare` makes once for each instance, if it is chosen. That is no
    /// part of any run's time. A name like `table[:MIB]` takes a [parameter](Request::parameter).
    ///
    /// An error from `prepare` counts as a stop if [`Request::cancel`] is cancelled or it came from
    /// [`Request::out_of_memory`], and as bad input otherwise.
    pub fn prepared_heuristic<H>(
        self,
        name: &str,
        prepare: impl Fn(&P, &Request<'_>) -> Result<H, InputError> + Send + Sync + 'static,
    ) -> Self
    where
        H: Fn(&P, &P::State) -> Option<P::Cost> + Send + Sync + 'static,
    {
        let erased =
            move |problem: &P, request: &Request<'_>| Ok(Arc::new(prepare(problem, request)?) as _);
        self.with_heuristic(name, heuristics::kept(false, erased))
    }

    /// Like [`prepared_heuristic`](Self::prepared_heuristic), but made once for all instances.
    pub fn shared_heuristic<H>(
        self,
        name: &str,
        prepare: impl Fn(&Request<'_>) -> Result<H, InputError> + Send + Sync + 'static,
    ) -> Self
    where
        H: Fn(&P, &P::State) -> Option<P::Cost> + Send + Sync + 'static,
    {
        let erased = move |_: &P, request: &Request<'_>| Ok(Arc::new(prepare(request)?) as _);
        self.with_heuristic(name, heuristics::kept(true, erased))
    }

    /// Offers `--heuristic derived[:MIB]`: pattern databases that are chosen from the puzzle's
    /// [`Pieces`] within that memory, 64 MiB by default. They are cached until the program changes.
    ///
    /// `solve` then uses `auto`, which sizes them itself, unless a [strategy](Self::strategy) is set.
    pub fn derived(mut self) -> Self
    where
        P: Pieces + Sync,
    {
        self.paths = self.paths.pieces();
        let derive: Source<P> = Arc::new(|problem, _, request| {
            let databases = request.derive(problem, request.host.edition())?;
            Ok(Arc::new(move |problem, state| databases.estimate(problem, state)))
        });
        self.with_heuristic("derived[:MIB]", derive)
    }

    /// Says that the heuristic named last may be above the true cost, so that it proves no solution
    /// optimal. Before any is named, it says so of them all.
    pub fn may_overestimate(mut self) -> Self {
        *self.heuristics.last_mut().map_or(&mut self.all_overestimate, |last| &mut last.2) = true;
        self
    }

    fn with_heuristic(mut self, name: &str, source: Source<P>) -> Self {
        self.about = self.about.heuristics(&[name]);
        self.heuristics
            .extend(self.about.heuristics.last().map(|it| (it.0.clone(), source, false)));
        self
    }

    /// Adds a strategy of your own under its [name](Strategy::name). It is then in `list`, `solve`,
    /// `trace` and `compare`, which runs it by default. It takes the place of a bundled namesake.
    ///
    /// What it searches is a [`Guided`] problem, so implement [`Strategy`] for any problem or for that.
    pub fn own_strategy(
        self,
        strategy: impl Strategy<Guided<P>> + Clone + Send + Sync + 'static,
    ) -> Self {
        Self { paths: self.paths.own_strategy(strategy), ..self }
    }

    /// Like [`own_strategy`](Self::own_strategy), with a parameter: `NAME:VALUE` is `make(VALUE)`,
    /// and `NAME` is `make(default)`. To refuse a value, return an error from [`Strategy::begin`].
    pub fn own_strategy_with<V, S>(
        self,
        default: V,
        make: impl Fn(V) -> S + Send + Sync + 'static,
    ) -> Self
    where
        V: FromStr<Err: Display> + Display + Clone + Send + Sync + 'static,
        S: Strategy<Guided<P>> + 'static,
    {
        Self { paths: self.paths.own_strategy_with(default, make), ..self }
    }

    /// Adds bidirectional search, and the check of predecessors.
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        Self { paths: self.paths.reversible(), ..self }
    }

    /// Lets `lazy`, `novelty` and `--any` take its [`Advice`].
    pub fn advised(self) -> Self
    where
        P: Advice,
    {
        Self { paths: self.paths.advised(), ..self }
    }

    /// Lets BFS, uniform cost, A*, IDA*, the anytime beam, `auto` and `explore` use several threads.
    pub fn parallel(self) -> Self
    where
        P: Problem<State: Send + Sync, Code: Send + Sync, Action: Send + Sync> + Sync,
    {
        Self { paths: self.paths.parallel(), ..self }
    }
}
