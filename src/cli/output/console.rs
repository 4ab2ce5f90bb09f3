//! Standard input and standard error: messages and progress bars.

use std::borrow::Cow;
use std::io::{self, Read, Write};
use std::sync::{LazyLock, Once};
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

use super::pipe::Pipe;
use crate::InputError;
use crate::job::{Progress, file_name};

/// Above any real input: the DIMACS road map of the USA is 1.4 GB.
const MOST_INPUT_BYTES: u64 = 4 << 30;
/// Quick work shows no bar.
const QUIET_START: Duration = Duration::from_millis(300);

/// Draws only on a terminal.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Writes a line on standard error.
pub(crate) fn say(message: &str) {
    let line = format!("{}\n", printable(message));
    let _ = above_bars(&mut || Pipe(io::stderr()).write_all(line.as_bytes()));
}

/// Text for people. Control characters from users' files do not reach the terminal.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe = |letter: char| letter.is_control() && letter != '\n' && letter != '\t';
    if text.contains(is_unsafe) { text.replace(is_unsafe, "\u{fffd}").into() } else { text.into() }
}

/// Runs `print` with the bars lifted off the screen.
pub(crate) fn above_bars(print: &mut dyn FnMut() -> io::Result<()>) -> io::Result<()> {
    BARS.suspend(print)
}

/// Reads a file, or standard input for `-`, as UTF-8 or as its byte order mark says. A bad byte
/// becomes U+FFFD, which does no harm in a comment, and which each reader refuses in its data.
pub(crate) fn read_text(path: &str) -> Result<String, InputError> {
    let too_large = || {
        io::Error::other(format!("it is larger than the limit of {} GiB", MOST_INPUT_BYTES >> 30))
    };
    let read = || {
        let mut bytes = Vec::new();
        let source: Box<dyn Read> = match path {
            "-" => Box::new(io::stdin()),
            _ if std::fs::metadata(path)?.len() > MOST_INPUT_BYTES => return Err(too_large()),
            _ => Box::new(std::fs::File::open(path)?),
        };
        if source.take(MOST_INPUT_BYTES + 1).read_to_end(&mut bytes)? as u64 > MOST_INPUT_BYTES {
            return Err(too_large());
        }
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    };
    read().map_err(|error| {
        InputError::new(format!("cannot be read: {error}")).in_file(file_name(path))
    })
}

/// A progress bar with the time left, or a count of states where the end is not known.
pub(crate) struct Bar {
    bar: ProgressBar,
    began: Instant,
    is_shown: Once,
}

impl Bar {
    pub fn new(label: &str) -> Self {
        let bar = ProgressBar::hidden().with_message(label.to_owned());
        Self { bar, began: Instant::now(), is_shown: Once::new() }
    }
}

impl Progress for Bar {
    fn set(&self, done: u64, total: u64) {
        if self.began.elapsed() < QUIET_START {
            return;
        }
        self.bar.set_length(total);
        self.bar.set_position(done);
        self.is_shown.call_once(|| {
            let style = ProgressStyle::with_template(match total {
                u64::MAX => "{msg}: {human_pos} states in {elapsed}",
                _ => "{msg} [{bar:30}] {percent}%, {eta} left",
            });
            self.bar.set_style(
                style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> "),
            );
            // Work that was resumed, or done before the bar showed, must not count as instant.
            self.bar.reset_eta();
            BARS.add(self.bar.clone());
        });
    }

    fn finish(&self) {
        self.bar.finish_and_clear();
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.finish();
    }
}
