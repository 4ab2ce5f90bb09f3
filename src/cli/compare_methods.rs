//! `compare --methods`.

use super::count::{Counted, count, method, not_a_constraint_problem};
use super::output::{Format, duration, text_table};
use super::session::{Session, TIME_FOR_EACH_RUN};
use super::verdict::{Failure, Verdict};

/// Runs each of `--methods` on each instance.
pub(super) fn run(session: &Session<'_>) -> Result<Verdict, Failure> {
    if !session.about.is_constraint {
        return Err(not_a_constraint_problem(session.about).into());
    }
    let methods = session
        .arguments
        .texts("methods")
        .into_iter()
        .map(|name| method(name, session.about))
        .collect::<Result<Vec<_>, _>>()?;
    let (mut batch, mut output) = (session.read()?, session.arguments.output());
    let names = session.short_names();
    batch.instances.iter_mut().for_each(|instance| instance.name = names.shorten(&instance.name));
    let (budget, threads) = (
        session.limits(Some(TIME_FOR_EACH_RUN), 1).budget,
        session.arguments.get("threads").unwrap_or(1),
    );
    session.for_each(&batch, |instance| {
        let (mut results, mut verdict) = (Vec::new(), Verdict::Answered);
        for method in methods.iter().take_while(|_| !session.cancel().is_cancelled()) {
            match count(session, instance, method, &budget, threads) {
                Ok(counted) if output.format == Format::Text => results.push(counted),
                Ok(counted) => output.result(&counted.record(), String::new)?,
                Err(failure) => verdict = session.report_failure(failure, instance, &batch)?,
            }
        }
        if !results.is_empty() {
            output.line(&format!(
                "{} {}\n{}",
                session.about.name,
                instance.name,
                table(&results)
            ))?;
        }
        Ok(verdict.max(if session.cancel().is_cancelled() {
            Verdict::Stopped
        } else {
            Verdict::Answered
        }))
    })
}

fn table(results: &[Counted]) -> String {
    let slowest = results
        .iter()
        .filter(|result| result.is_complete())
        .map(|result| result.seconds)
        .fold(0.0, f64::max);
    let row = |result: &Counted| {
        let speed = if result.is_complete() {
            format!("{:.1}×", slowest / result.seconds)
        } else {
            "-".to_owned()
        };
        vec![
            result.method.clone(),
            result.status.clone(),
            result.solutions.to_string(),
            duration(result.seconds),
            speed,
        ]
    };
    text_table(
        &["method", "status", "solutions", "time", "speed"],
        results.iter().map(row).collect(),
        2,
    )
}
