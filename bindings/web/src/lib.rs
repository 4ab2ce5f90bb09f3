//! The playground's engine: a front on `statewalk::job` that takes one request as JSON, and answers in JSON.

mod direct;
mod host;
mod instances;
mod request;
mod sketch;
mod tasks;

use std::time::Duration;

use serde_json::json;

use crate::host::Fault;
use crate::request::Request;

/// Answers the request that the worker holds.
#[unsafe(no_mangle)]
pub extern "C" fn run() {
    statewalk::set_clock(|| Duration::from_secs_f64(host::milliseconds() / 1000.0));
    let answer = serde_json::from_str(&host::reply())
        .map_err(|error| Fault::new(&error))
        .and_then(|request: Request| tasks::answer(&request));
    // Whatever the engine made of a callback that threw is dropped.
    let answer = host::take_fault().map_or(answer, Err);
    host::answer(&answer.unwrap_or_else(|fault| json!({ "fault": fault })).to_string());
}
