//! Problems by name.

use super::{About, Host, Plugin, Session};
use crate::InputError;

/// The problems that a front offers.
#[derive(Default)]
pub struct Catalogue(Vec<(About, Box<dyn Plugin>)>);

impl Catalogue {
    /// One with no problems.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem.
    #[must_use]
    pub fn with(mut self, plugin: impl Plugin + 'static) -> Self {
        self.0.push((plugin.about(), Box::new(plugin)));
        self
    }

    /// Each problem's description, in the order added.
    pub fn problems(&self) -> Vec<&About> {
        self.0.iter().map(|(about, _)| about).collect()
    }

    /// Begins work on the problem with this name.
    pub fn open<'a>(&'a self, name: &str, host: &'a dyn Host) -> Result<Session<'a>, InputError> {
        match self.0.iter().find(|(about, _)| about.name == name) {
            Some((about, plugin)) => Ok(Session::new(about, &**plugin, host)),
            None => Err(InputError::unknown("problem", name, self.0.iter().map(|it| &it.0.name))),
        }
    }
}
