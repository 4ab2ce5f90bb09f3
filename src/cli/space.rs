//! The walk behind `explore`, with the problem's types erased.

use std::io;

use super::verdict::{Failure, Verdict};
use crate::Show;
use crate::lab::{self, Exploration, Limits};
use crate::space::{Rooted, Threads, Walk};

/// Gives a function each state that was seen, with its depth.
pub(super) type Listing<'a> =
    &'a dyn Fn(&mut dyn FnMut(&str, usize) -> io::Result<()>) -> io::Result<()>;

/// How to walk a space, and what to do with the result.
pub(super) struct Tour<'a> {
    pub limits: &'a Limits,
    pub threads: usize,
    pub on_progress: &'a mut dyn FnMut(u64),
    pub then: &'a mut dyn FnMut(&Exploration, Listing<'_>) -> Result<Verdict, Failure>,
}

impl Tour<'_> {
    pub fn through<'p, P: Show>(
        self,
        problem: &'p P,
        threads: Option<Threads<&'p P>>,
    ) -> Result<Verdict, Failure> {
        let space = Rooted::at_starts(problem);
        let mut walk = Walk::new(&space, self.on_progress);
        walk.threads = threads;
        let layers = lab::layers(walk, self.limits)?;
        (self.then)(&Exploration::of(&layers), &|each| {
            for (state, depth) in layers.iter(&space) {
                let path = || {
                    let way = layers.way_to_root(&space, &state);
                    way.and_then(|way| space.replay(&state, way))
                        .map_or(Vec::new(), |it| it.actions)
                };
                each(&problem.show_reached(&state, &path), depth)?;
            }
            Ok(())
        })
    }
}

/// A problem that is only ever explored, so that no strategy is compiled for it.
pub(super) trait Space {
    fn explore(&self, tour: Tour<'_>) -> Result<Verdict, Failure>;
}

impl<P: Show + Sync> Space for P {
    fn explore(&self, tour: Tour<'_>) -> Result<Verdict, Failure> {
        let threads = Threads::new(tour.threads);
        tour.through(self, Some(threads))
    }
}
