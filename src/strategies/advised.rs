//! The strategies that take a problem's [`Advice`].

use std::fmt;

use super::lazy::Lazy;
use super::novelty::Novelty;
use super::one_by_one::{OneByOne, Order};
use crate::advice::Advisor;
use crate::search::{Begun, SendBegun};
use crate::{Advice, Guarantees, Problem, SearchError, SendStrategy, Strategy};

/// [`Lazy`] or [`Novelty`], with what a problem of this type can tell it.
pub struct Advised<P: Problem> {
    pub(crate) order: Order,
    pub(crate) advisor: Advisor<P>,
}

impl Lazy {
    /// Lets it try the problem's preferred moves first. Rust cannot detect that it has any.
    pub fn advised<P: Advice>(self) -> Advised<P> {
        Advised { order: self.order, advisor: Advisor::SILENT.advised() }
    }
}

impl Novelty {
    /// Lets it use the problem's preferred moves, features and subgoals.
    pub fn advised<P: Advice>(self) -> Advised<P> {
        Advised { order: Self::ORDER, advisor: Advisor::SILENT.advised() }
    }
}

impl<P: Problem> Advised<P> {
    fn plain(&self) -> Box<dyn Strategy<P>> {
        if self.order.seeks_novelty {
            Box::new(Novelty)
        } else {
            Box::new(Lazy { order: self.order })
        }
    }
}

impl<P: Problem> Strategy<P> for Advised<P> {
    fn name(&self) -> String {
        self.plain().name()
    }

    fn guarantees(&self) -> Guarantees {
        self.plain().guarantees()
    }

    fn begin<'a>(&self, _: &P) -> Result<Begun<'a, P>, SearchError>
    where
        P: 'a,
    {
        Ok(Begun::new(OneByOne::new(self.order, self.advisor)?).unverified())
    }
}

impl<P: Problem<State: Send, Code: Send, Action: Send>> SendStrategy<P> for Advised<P> {
    fn begin_sendable<'a>(&self, _: &P) -> Result<SendBegun<'a, P>, SearchError>
    where
        P: 'a,
    {
        Ok(Begun::sendable(OneByOne::new(self.order, self.advisor)?).unverified())
    }
}

impl<P: Problem> Clone for Advised<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for Advised<P> {}

impl<P: Problem> fmt::Debug for Advised<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Advised").field(&self.name()).finish()
    }
}
