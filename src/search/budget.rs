//! How much a run may spend, and the limiter that enforces it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::report::StopReason;
use crate::clock::Instant;

/// What one run may spend. A budget never changes an answer: a run gives what an unlimited run
/// would, or it stops and can be continued.
///
/// Time and expansions count from the start of each run. Memory is all that the search holds.
///
/// ```
/// use statewalk::{Bfs, Budget, FnProblem, Search, StopReason};
///
/// let endless = FnProblem::new(0_u64, |&n| [((), n + 1, 1_u32)], |_| false);
/// let report = Search::new(Bfs::new(), &endless).run(&Budget::new().expansions(500))?;
/// assert_eq!(report.stop_reason(), Some(StopReason::Expansions));
/// assert_eq!(report.stats.expanded, 500);
/// # Ok::<(), statewalk::SearchError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    pub(crate) time: Option<Duration>,
    pub(crate) expansions: Option<u64>,
    pub(crate) memory: Option<usize>,
    pub(crate) cancel: Option<CancelToken>,
}

impl Budget {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops after this much wall-clock time.
    #[must_use]
    pub fn time(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Stops rather than expand more states than this.
    #[must_use]
    pub fn expansions(self, limit: u64) -> Self {
        Self { expansions: Some(limit), ..self }
    }

    /// Stops rather than hold more bytes than this. States that own heap memory report it
    /// through [`Problem::heap_bytes`](crate::Problem::heap_bytes).
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops once the token is cancelled.
    #[must_use]
    pub fn cancel(self, token: &CancelToken) -> Self {
        Self { cancel: Some(token.clone()), ..self }
    }
}

/// Stops a run from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelToken {
    flag: Arc<AtomicBool>,
    expiry: Option<Instant>,
}

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every run that holds this token, within about 0.1 ms, or one slow estimate.
    pub fn cancel(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
            || self.expiry.is_some_and(|expiry| Instant::now() >= expiry)
    }

    /// A clone that also counts as cancelled once this much time has passed.
    pub(crate) fn expiring_after(&self, time: Option<Duration>) -> Self {
        Self { expiry: time.and_then(|time| Instant::now().checked_add(time)), ..self.clone() }
    }
}

/// The clock and the token are read about this often.
const POLL_PERIOD: Duration = Duration::from_micros(100);
/// Bounds the delay when expansions suddenly become slow.
const LONGEST_STRIDE: u64 = 1024;

/// The stride that takes about one period, if this one took `elapsed`.
fn adapted(stride: u64, elapsed: Duration) -> u64 {
    match elapsed.as_nanos() / POLL_PERIOD.as_nanos() {
        0 => (stride * 2).min(LONGEST_STRIDE),
        periods => (u128::from(stride) / periods).max(1) as u64,
    }
}

/// When to read the clock between estimates, since one expansion may make thousands of slow ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EstimatePace {
    /// The count of estimates at which it is next read.
    pub next_poll: u64,
    stride: u64,
    /// Its time, and the count then.
    last_poll: Option<(Instant, u64)>,
}

impl EstimatePace {
    pub const UNKNOWN: Self = Self { next_poll: 0, stride: 1, last_poll: None };

    /// Whether estimates have been taking microseconds.
    pub fn is_quick(&self) -> bool {
        self.stride >= 16
    }

    #[cold]
    #[inline(never)]
    pub fn poll(&mut self, limiter: &Limiter, estimates: u64) -> Result<(), StopReason> {
        let Some(now) = limiter.read_clock()? else {
            self.next_poll = u64::MAX;
            return Ok(());
        };
        // A new run polls early, which says nothing of a whole stride.
        if let Some((then, count)) = self.last_poll.replace((now, estimates))
            && estimates >= count + self.stride
        {
            self.stride = adapted(self.stride, now - then);
        }
        self.next_poll = estimates + self.stride;
        Ok(())
    }
}

/// Counts expansions against a [`Budget`], at the price of one comparison each.
#[derive(Clone, Debug)]
pub(crate) struct Limiter {
    spent: u64,
    next_poll: u64,
    allowance: u64,
    stride: u64,
    last_poll: Instant,
    deadline: Option<Instant>,
    /// The user's token, and one by which threads stop each other.
    tokens: [Option<CancelToken>; 2],
    pub(crate) memory: usize,
    /// The size at which the machine is next asked whether it has more.
    next_probe: usize,
}

impl Limiter {
    /// Starts the budget's clock.
    pub fn new(budget: &Budget) -> Self {
        let now = Instant::now();
        Self {
            spent: 0,
            next_poll: 0,
            allowance: budget.expansions.unwrap_or(u64::MAX),
            stride: 1,
            last_poll: now,
            deadline: budget.time.and_then(|limit| now.checked_add(limit)),
            tokens: [budget.cancel.clone(), None],
            memory: budget.memory.unwrap_or(usize::MAX),
            next_probe: 32 << 20,
        }
    }

    pub fn also_stopped_by(mut self, token: &CancelToken) -> Self {
        (self.tokens[1], self.next_poll) = (Some(token.clone()), 0);
        self
    }

    /// Pays for one expansion, or says why there may be none.
    #[inline]
    pub fn tick(&mut self) -> Result<(), StopReason> {
        self.spend(1)
    }

    /// Pays for a batch of expansions. The last batch may overdraw the budget.
    #[inline]
    pub fn spend(&mut self, expansions: u64) -> Result<(), StopReason> {
        if self.spent >= self.next_poll {
            self.poll()?;
        }
        self.spent += expansions;
        Ok(())
    }

    /// Makes the next expansion look at the clock.
    pub(crate) fn poll_next(&mut self) {
        self.next_poll = 0;
    }

    /// Stops a search whose machine could not give its growable part as much again. A `Vec` that
    /// doubles would abort the process instead, as under `ulimit -v`.
    #[inline]
    pub(crate) fn probe_memory(&mut self, bytes: usize, reserved: usize) -> Result<(), StopReason> {
        if bytes > self.next_probe {
            // The memory is never touched, so asking for it is nearly free.
            let mut spare = Vec::<u8>::new();
            spare
                .try_reserve_exact(bytes.saturating_sub(reserved) + bytes / 8)
                .or(Err(StopReason::Memory))?;
            std::hint::black_box(spare);
            self.next_probe = bytes + bytes / 16;
        }
        Ok(())
    }

    /// Refuses every later expansion.
    pub fn exhaust(&mut self) {
        (self.allowance, self.next_poll) = (0, 0);
    }

    /// The expansions paid for so far.
    #[inline]
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The expansions still allowed.
    pub(crate) fn remaining(&self) -> u64 {
        self.allowance.saturating_sub(self.spent)
    }

    /// How far the last batch went past the allowance.
    pub(crate) fn overdraft(&self) -> u64 {
        self.spent.saturating_sub(self.allowance)
    }

    /// A limiter with the same deadline and token, for a part of the work.
    pub(crate) fn share(&self, expansions: u64, memory: usize) -> Self {
        Self { spent: 0, next_poll: 0, allowance: expansions, memory, ..self.clone() }
    }

    /// Allows at most this many more expansions, and `held` bytes less. Returns what it allowed.
    pub(crate) fn narrow(&mut self, expansions: u64, held: usize) -> (u64, usize) {
        let whole = (self.allowance, self.memory);
        self.allowance = self.allowance.min(self.spent.saturating_add(expansions));
        (self.memory, self.next_poll) = (self.memory.saturating_sub(held), 0);
        whole
    }

    /// Undoes [`narrow`](Self::narrow).
    pub(crate) fn widen(&mut self, whole: (u64, usize)) {
        (self.allowance, self.memory) = whole;
    }

    /// A share for work that is not counted as expansions.
    pub(crate) fn clock(&self) -> Self {
        self.share(u64::MAX, self.memory)
    }

    /// Adds what a share has spent.
    pub(crate) fn settle(&mut self, share: &Self) {
        self.spent += share.spent;
    }

    /// Whether it has a deadline or a token.
    pub(crate) fn can_interrupt(&self) -> bool {
        self.deadline.is_some() || self.tokens.iter().any(Option::is_some)
    }

    /// Stops at a cancelled token or the deadline. Gives the time, unless there is neither.
    pub(crate) fn read_clock(&self) -> Result<Option<Instant>, StopReason> {
        if self.tokens.iter().flatten().any(CancelToken::is_cancelled) {
            return Err(StopReason::Cancelled);
        }
        let now = self.can_interrupt().then(Instant::now);
        match self.deadline.zip(now) {
            Some((deadline, now)) if now >= deadline => Err(StopReason::Time),
            _ => Ok(now),
        }
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn poll(&mut self) -> Result<(), StopReason> {
        let now = match self.read_clock() {
            // Unlike the time, this reason repeats from run to run.
            Ok(_) | Err(StopReason::Time) if self.spent >= self.allowance => {
                return Err(StopReason::Expansions);
            }
            reading => reading?,
        };
        let Some(now) = now else {
            self.next_poll = self.allowance;
            return Ok(());
        };
        self.stride = adapted(self.stride, now - self.last_poll);
        self.last_poll = now;
        self.next_poll = self.spent.saturating_add(self.stride).min(self.allowance);
        Ok(())
    }
}
