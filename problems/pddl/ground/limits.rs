//! The limits on grounding.

use statewalk::{CancelToken, StopReason};

use super::super::task::Schema;

/// What an action, each of its literals and arguments, and an atom come to in all the tables that
/// are later made of them. These are measured, and rounded up.
const ACTION_BYTES: usize = 160;
const LITERAL_BYTES: usize = 32;
const ARGUMENT_BYTES: usize = 12;
const ATOM_BYTES: usize = 240;

/// Below this, every table can be indexed by 32 bits.
const MOST_BYTES: usize = (u32::MAX as usize).saturating_mul(4);

const TICKS_BETWEEN_CHECKS: u32 = 256;

pub struct Limits<'a> {
    cancel: &'a CancelToken,
    bytes_left: usize,
    ticks: u32,
}

impl<'a> Limits<'a> {
    pub fn new(cancel: &'a CancelToken, bytes: usize) -> Self {
        Self { cancel, bytes_left: bytes.min(MOST_BYTES), ticks: 0 }
    }

    pub fn check(&self) -> Result<(), StopReason> {
        if self.cancel.is_cancelled() { Err(StopReason::Cancelled) } else { Ok(()) }
    }

    /// A [`check`](Self::check) that is cheap enough for every small step.
    pub fn tick(&mut self) -> Result<(), StopReason> {
        self.ticks = self.ticks.wrapping_add(1);
        if self.ticks.is_multiple_of(TICKS_BETWEEN_CHECKS) { self.check() } else { Ok(()) }
    }

    pub fn has_room_for(&self, bytes: usize) -> bool {
        bytes <= self.bytes_left
    }

    pub fn pay_for_action(&mut self, schema: &Schema) -> Result<(), StopReason> {
        let literals = schema.precondition.literals.len() + schema.effect.len();
        self.pay(ACTION_BYTES + LITERAL_BYTES * literals + ARGUMENT_BYTES * schema.parameters.len())
    }

    pub fn pay_for_literal(&mut self) -> Result<(), StopReason> {
        self.pay(LITERAL_BYTES)
    }

    pub fn pay_for_disjunction(&mut self, alternatives: usize) -> Result<(), StopReason> {
        self.pay(ATOM_BYTES + ACTION_BYTES * alternatives)
    }

    pub fn pay_for_atom(&mut self, atom: &[u32]) -> Result<(), StopReason> {
        self.pay(ATOM_BYTES + ARGUMENT_BYTES * atom.len())
    }

    pub fn pay(&mut self, bytes: usize) -> Result<(), StopReason> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or(StopReason::Memory)?;
        self.tick()
    }
}
