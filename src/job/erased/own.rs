//! Path strategies that a problem's author wrote.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use super::choice::{Choice, OwnChoice};
use crate::{Problem, Strategy};

/// Makes a `T` from the text of a parameter, or with its default.
type Make<T> = Arc<dyn Fn(Option<&str>) -> Result<T, String> + Send + Sync>;
pub(super) type OwnStrategy<P> = Make<(OwnChoice, Box<dyn Strategy<P>>)>;
/// The same with the problem's types gone.
pub(in crate::job) type OwnListing = Make<OwnChoice>;

pub(super) fn find<P>(offered: &[OwnStrategy<P>], choice: &Choice) -> Option<Box<dyn Strategy<P>>> {
    let Choice::Own(OwnChoice { name, parameter, .. }) = choice else { return None };
    let mut made = offered.iter().flat_map(|make| make(parameter.as_deref()));
    made.find(|(own, _)| own.name == *name).map(|(_, strategy)| strategy)
}

pub(super) fn plain<P: Problem>(
    strategy: impl Strategy<P> + Clone + Send + Sync + 'static,
) -> OwnStrategy<P> {
    Arc::new(move |parameter| {
        if parameter.is_some() {
            return Err("the strategy takes no parameter".to_owned());
        }
        let (name, guarantees) = (strategy.name(), strategy.guarantees());
        Ok((OwnChoice { name, parameter: None, guarantees }, Box::new(strategy.clone())))
    })
}

pub(super) fn with_parameter<P: Problem, V, S: Strategy<P> + 'static>(
    default: V,
    make: impl Fn(V) -> S + Send + Sync + 'static,
) -> OwnStrategy<P>
where
    V: FromStr<Err: Display> + Display + Clone + Send + Sync + 'static,
{
    let name = make(default.clone()).name().split(':').next().unwrap_or_default().to_owned();
    Arc::new(move |parameter| {
        let value = parameter.map_or_else(|| Ok(default.clone()), str::parse);
        let value = value.map_err(|why| format!("the parameter is wrong: {why}"))?;
        let (parameter, strategy) = (Some(value.to_string()), make(value));
        let guarantees = strategy.guarantees();
        Ok((OwnChoice { name: name.clone(), parameter, guarantees }, Box::new(strategy)))
    })
}
