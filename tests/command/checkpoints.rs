//! Counts that outlive their process.

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};
use statewalk::Random;

use crate::process::{assert_has, feed, kernels, record, run, start};

fn counting(options: &str, file: &Path) -> String {
    format!(r#"count queens {options} --checkpoint "{}""#, file.display())
}

/// The turns handed out so far. A file that exists must be whole at every moment.
fn turns_saved(file: &Path) -> Option<u64> {
    let saved: Value = serde_json::from_slice(&fs::read(file).ok()?).unwrap();
    saved["next"].as_u64()
}

fn wait_until(is_ready: impl Fn() -> bool) {
    let is_in_time = (0..60_000).any(|_| {
        sleep(Duration::from_millis(2));
        is_ready()
    });
    assert!(is_in_time, "no checkpoint was saved");
}

#[test]
fn a_count_killed_at_random_moments_is_exact() {
    let folder = tempfile::tempdir().unwrap();
    let (file, kernels, mut random) = (folder.path().join("saved"), kernels(), Random::new(1));
    let mut saved = 0;
    for round in 0..7 {
        // The first run is the slowest kind, so that it is sure to be killed between saves.
        let (kernel, threads) = (kernels[round % kernels.len()], 1 + round % 3);
        let mut child =
            start(&counting(&format!("17 --method {kernel} --threads {threads}"), &file));
        if round == 0 {
            wait_until(|| turns_saved(&file) > Some(0));
        }
        sleep(Duration::from_millis(random.below([200, 1300][round % 2]) as u64));
        child.kill().unwrap();
        let status = child.wait().unwrap();
        assert!(round > 0 || !status.success(), "the count was over before it was killed");
        let now = turns_saved(&file).unwrap();
        assert!(now >= saved, "progress was lost");
        saved = now;
    }
    let resumed = record(&counting("17", &file), 0);
    assert_has(&resumed, json!({"status": "counted", "solutions": 95_815_104}));
}

#[cfg(unix)]
#[test]
fn a_signal_saves_and_prints_the_count_so_far() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("saved");
        let child = start(&counting("21 --threads 1 --format json", &file));
        wait_until(|| file.exists());
        sleep(Duration::from_millis(200));
        crate::process::send(&child, signal);
        let stopped = crate::process::finish(child).exits(crate::ran::code_after(signal)).records();
        assert_has(&stopped[0], json!({"status": "stopped", "reason": "cancelled"}));
        assert!(turns_saved(&file) > Some(0));
    }
}

#[test]
fn a_shard_resumes_from_its_own_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let line = counting("12 --shard 1/2", &folder.path().join("saved"));
    record(&format!("{line} --max-expanded 10000"), 3);
    assert_eq!(
        record(&line, 0)["solutions"],
        record("count queens 12 --shard 1/2", 0)["solutions"]
    );
}

#[test]
fn another_jobs_checkpoint_refuses_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("twelve.json");
    run(&counting("12 --max-expanded 10000", &file)).exits(3);
    let before = fs::read(&file).unwrap();
    for other in
        ["13", "12 --fundamental", "12 --place 0,0", "12 --shard 0/2", "12 --method generic"]
    {
        run(&counting(other, &file)).refuses("twelve.json").complains("another job");
        assert_eq!(fs::read(&file).unwrap(), before);
    }
}

#[test]
fn a_damaged_foreign_or_newer_file_refuses_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("twelve.json");
    run(&counting("12 --max-expanded 10000", &file)).exits(3);
    let sound = fs::read_to_string(&file).unwrap();
    let files = [
        (String::new(), "damaged"),
        ("Dear diary\n".to_owned(), "damaged"),
        (sound.replace(r#""solutions":"#, r#""solutions":1"#), "damaged"),
        (sound.replace(r#""version":1"#, r#""version":2"#), "version 2"),
    ];
    for (text, cause) in files {
        fs::write(&file, &text).unwrap();
        run(&counting("12", &file)).refuses("twelve.json").complains(cause);
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_checkpoint_that_cannot_work_refuses_before_the_count() {
    let folder = tempfile::tempdir().unwrap();
    run(&counting("20", &folder.path().join("absent/saved"))).refuses("cannot be written");
    run(&counting("20", folder.path())).refuses("cannot be read");
    feed(&counting("--file -", &folder.path().join("saved")), "8\n9\n").refuses("several");
}
