//! `compare --methods`.

use crate::cli::invocation::Invocation;
use crate::cli::output::Format;
use crate::cli::signals;
use crate::cli::verdict::Verdict;
use crate::job::{CountRequest, Counted, Failure};
use crate::lab::wording::{duration, text_table};

/// Runs each of `--methods` on each instance.
pub(super) fn run(mut invocation: Invocation<'_>) -> Result<Verdict, Failure> {
    let (arguments, about) = (invocation.arguments, invocation.about);
    let methods = arguments.texts("methods");
    methods.iter().try_for_each(|name| about.method(name).map(drop))?;
    invocation.session.threads = arguments.get("threads").unwrap_or(1);
    let (mut batch, mut output) = (invocation.read()?, arguments.output());
    let names = invocation.short_names();
    batch.instances.iter_mut().for_each(|instance| instance.name = names.shorten(&instance.name));
    batch.for_each(&mut |instance| {
        let (mut results, mut verdict) = (Vec::new(), Verdict::Answered);
        for &method in methods.iter().take_while(|_| !signals::is_cancelled()) {
            let request = CountRequest { method: Some(method), ..CountRequest::default() };
            match invocation.session.count(instance, &request) {
                Ok(counted) if output.format == Format::Text => results.push(counted),
                Ok(counted) => output.result(&counted.record(), String::new)?,
                Err(failure) => verdict = batch.report(failure, instance)?,
            }
        }
        if !results.is_empty() {
            output.line(&format!("{} {}\n{}", about.name, instance.name, table(results)))?;
        }
        Ok(verdict.max(Verdict::answered_if(!signals::is_cancelled())))
    })
}

fn table(results: Vec<Counted>) -> String {
    let complete = results.iter().filter(|result| result.is_complete());
    let slowest = complete.map(|result| result.seconds).fold(0.0, f64::max);
    let row = |result: Counted| {
        let speed = result.is_complete().then(|| format!("{:.1}×", slowest / result.seconds));
        let (solutions, time) = (result.solutions.to_string(), duration(result.seconds));
        vec![result.method, result.status, solutions, time, speed.unwrap_or("-".to_owned())]
    };
    let header = ["method", "status", "solutions", "time", "speed"];
    text_table(&header, results.into_iter().map(row).collect(), 2)
}
