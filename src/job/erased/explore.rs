//! The walk behind `explore`.

use std::io;

use crate::job::Progress;
use crate::lab::{self, Exploration, Limits};
use crate::space::{Rooted, Threads, Walk, unless_failed};
use crate::{CancelToken, SearchError, Show};

/// Gives a function each state that was seen, as text, with its depth.
pub type Listing<'a> = &'a dyn Fn(&mut dyn FnMut(&str, usize) -> io::Result<()>) -> io::Result<()>;

pub(in crate::job) type Explored = Result<Exploration, SearchError>;

pub(in crate::job) struct ExploreRequest<'a> {
    pub limits: &'a Limits,
    /// Stops the making of a faster form of the problem.
    pub conversion: CancelToken,
    pub threads: usize,
    pub progress: Box<dyn Progress>,
    /// Is called at the end, while the states are still held.
    pub then: &'a mut dyn FnMut(&Exploration, Listing<'_>),
}

impl ExploreRequest<'_> {
    pub(super) fn walk<'p, P: Show>(
        &mut self,
        problem: &'p P,
        threads: Option<Threads<&'p P>>,
    ) -> Explored {
        let space = Rooted::at_starts(problem);
        let on_progress = &mut |states| self.progress.set(states, u64::MAX);
        let mut walk = Walk::new(&space, on_progress);
        walk.threads = threads;
        let (seen, layers) = lab::layers(walk, self.limits)?;
        unless_failed(problem)?;
        self.progress.finish();
        (self.then)(&seen, &|each| {
            for (state, depth) in layers.iter(&space) {
                let path = || {
                    let way = layers.way_to_root(&space, &state);
                    way.and_then(|way| space.replay(&state, way))
                        .map_or(Vec::new(), |it| it.actions)
                };
                each(&problem.show_reached(&state, &path), depth)?;
            }
            unless_failed(problem).map_err(io::Error::other)
        });
        unless_failed(problem).map(|()| seen)
    }
}
