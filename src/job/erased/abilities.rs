//! What may be done with a path problem, beyond what every one allows.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use super::explore::{ExploreRequest, Explored};
use super::own::{self, OwnListing, OwnStrategy};
use super::row::OwnTerms;
use crate::advice::Advisor;
use crate::auto::Deriving;
use crate::derived::{self, DeriveError, Pieces};
use crate::lab::Finding;
use crate::problem::Backward;
use crate::space::Threads;
use crate::{Advice, Auto, Budget, CancelToken, NamedStrategy, Problem, Reversible, Show};
use crate::{SolutionOf, Strategy};

/// What may be done with a path problem of this type, beyond what every one allows. Rust cannot
/// detect that a type has a further trait, so each is recorded here, where its bound is known.
///
/// [`About::path`](crate::job::About::path) makes the help from it, and
/// [`Setup::with`](crate::job::Setup::with) gives it to a job.
#[must_use]
pub struct PathAbilities<P: Problem> {
    pub(super) backward: Option<Backward<P>>,
    pub(super) parallel: Option<OnThreads<P>>,
    pub(super) walkers: Option<for<'p> fn(&'p P, usize) -> Threads<&'p P>>,
    pub(super) pieces: Option<(CheckPieces<P>, Deriving<P>)>,
    pub(super) edition: Option<&'static str>,
    pub(super) rewards: Option<OwnTerms<P>>,
    pub(super) own_strategies: Vec<OwnStrategy<P>>,
    pub(super) other_form: Option<ExploreOther<P>>,
    pub(super) advisor: Advisor<P>,
    pub(super) shorten: Option<Shorten<P>>,
    pub(super) effort: Option<fn(&P) -> u64>,
}

type Shorten<P> = fn(&P, &SolutionOf<P>) -> SolutionOf<P>;

/// Puts the named strategy on threads, or else `auto`.
type OnThreads<P> = fn(Option<NamedStrategy>, Auto<P>, usize) -> Box<dyn Strategy<P>>;
type CheckPieces<P> = fn(&P, &Budget) -> Result<Vec<FindingOf<P>>, DeriveError>;
type FindingOf<P> = Finding<<P as Problem>::State, <P as Problem>::Action>;
/// `None` if the other form cannot be made.
type ExploreOther<P> = Arc<dyn Fn(&P, &mut ExploreRequest<'_>) -> Option<Explored> + Send + Sync>;

impl<P: Problem> Clone for PathAbilities<P> {
    fn clone(&self) -> Self {
        let (own_strategies, other_form) = (self.own_strategies.clone(), self.other_form.clone());
        Self { own_strategies, other_form, ..*self }
    }
}

impl<P: Show + 'static> PathAbilities<P> {
    /// Nothing further.
    pub const NONE: Self = Self {
        backward: None,
        parallel: None,
        walkers: None,
        pieces: None,
        edition: None,
        rewards: None,
        own_strategies: Vec::new(),
        other_form: None,
        advisor: Advisor::SILENT,
        shorten: None,
        effort: None,
    };

    /// Adds bidirectional search, and the check of predecessors.
    pub fn reversible(self) -> Self
    where
        P: Reversible,
    {
        Self { backward: Some(Backward::new()), ..self }
    }

    /// Lets `explore` use several threads, and with the feature `threads` BFS, uniform cost, A*, IDA*,
    /// the anytime beam and `auto` too.
    pub fn parallel(self) -> Self
    where
        P: Problem<State: Send + Sync, Code: Send + Sync, Action: Send + Sync> + Sync,
    {
        Self {
            #[cfg(feature = "threads")]
            parallel: Some(|named, auto, threads| match named.map(|it| (it, it.as_ida_star())) {
                Some((_, Some(serial))) => Box::new(serial.threads(threads)),
                Some((serial, None)) => Box::new(crate::OnThreads::new(serial, threads)),
                None => Box::new(auto.threads(threads)),
            }),
            walkers: Some(|_, threads| Threads::new(threads)),
            ..self
        }
    }

    /// Lets `auto` derive tables from its [`Pieces`], `novelty` take them as features, and `check` test them.
    /// An undirected puzzle with listed goals gets bidirectional search too.
    pub fn pieces(self) -> Self
    where
        P: Pieces + Sync,
    {
        Self {
            pieces: Some((derived::check, Deriving::new())),
            advisor: self.advisor.with_pieces(),
            ..self
        }
    }

    /// Lets `lazy` and `novelty` take its [`Advice`].
    pub fn advised(self) -> Self
    where
        P: Advice,
    {
        Self { advisor: self.advisor.advised(), ..self }
    }

    /// Lets `solve` pass each solution through a function that gives one no dearer. A comparison does not.
    pub fn shortened_by(self, shorten: Shorten<P>) -> Self {
        Self { shorten: Some(shorten), ..self }
    }

    /// Says about how many nanoseconds an estimate takes, so that [rival](crate::job::Instance::rivals)
    /// heuristics get equal trials. Work it out from the problem, not by a clock, or runs will not repeat.
    pub fn estimate_effort(self, effort: fn(&P) -> u64) -> Self {
        Self { effort: Some(effort), ..self }
    }

    /// Caches the tables of `auto` under this edition of the rules, and not the
    /// [host's](crate::job::Host::edition).
    pub fn edition(self, edition: &'static str) -> Self {
        Self { edition: Some(edition), ..self }
    }

    /// Lets `explore` walk a faster form of the same space, such as one with move tables, whenever
    /// `convert` gives one in so many bytes, before it is cancelled. Its states must be shown as
    /// this problem's are.
    pub fn explored_as<Q: Show + Sync + 'static>(
        self,
        convert: fn(&P, usize, &CancelToken) -> Option<Q>,
    ) -> Self {
        let explore: ExploreOther<P> = Arc::new(move |problem, request| {
            let memory = request.limits.budget.memory.unwrap_or(usize::MAX);
            let other = convert(problem, memory, &request.conversion)?;
            Some(request.walk(&other, Some(Threads::new(request.threads))))
        });
        Self { other_form: Some(explore), ..self }
    }

    /// Adds a strategy under its [name](Strategy::name), in place of a bundled one of that name.
    pub fn own_strategy(
        mut self,
        strategy: impl Strategy<P> + Clone + Send + Sync + 'static,
    ) -> Self {
        self.own_strategies.push(own::plain(strategy));
        self
    }

    /// The same with a parameter: `NAME:VALUE` is `make(VALUE)`, and `NAME` is `make(default)`.
    pub fn own_strategy_with<V, S: Strategy<P> + 'static>(
        mut self,
        default: V,
        make: impl Fn(V) -> S + Send + Sync + 'static,
    ) -> Self
    where
        V: FromStr<Err: Display> + Display + Clone + Send + Sync + 'static,
    {
        self.own_strategies.push(own::with_parameter(default, make));
        self
    }

    pub(in crate::job) fn has_rewards(&self) -> bool {
        self.rewards.is_some()
    }

    /// Whether it is reversible, whether it has pieces, and its own strategies.
    pub(in crate::job) fn listing(&self) -> (bool, bool, Vec<OwnListing>) {
        let erased = |make: OwnStrategy<P>| Arc::new(move |it: Option<&str>| Ok(make(it)?.0)) as _;
        let own = self.own_strategies.iter().cloned().map(erased).collect();
        (self.backward.is_some(), self.pieces.is_some(), own)
    }
}
