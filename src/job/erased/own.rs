//! Path strategies that a problem's author wrote.

use std::fmt::Display;
use std::str::FromStr;
use std::sync::Arc;

use crate::{Guarantees, Problem, Strategy};

/// Makes a `T` from the text of a parameter, or with its default.
type Make<T> = Arc<dyn Fn(Option<&str>) -> Result<T, String> + Send + Sync>;
pub(super) type OwnStrategy<P> = Make<(OwnChoice, Box<dyn Strategy<P>>)>;
/// The same with the problem's types gone.
pub(in crate::job) type OwnListing = Make<OwnChoice>;

/// One of them with its parameter, as rows show that.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OwnChoice {
    pub name: String,
    pub parameter: Option<String>,
    pub guarantees: Guarantees,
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
