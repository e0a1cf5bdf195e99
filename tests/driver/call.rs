//! Makes one call, and checks what every export promises.
//!
//! A step passes valid values through the driver's argument helpers, each of which may spoil its
//! argument and note the refusal that this must bring. A refused call ends the step with `None`.

use std::fmt::Debug;

use graze2d::ffi::*;

use crate::flush::with_traps;
use crate::memory::Block;
use crate::session::Driver;
use crate::support::c_api::message;
use crate::support::heap::{BYTES, CALLS, EXHAUSTED, FAILING};

/// Evaluates the arguments once, and hands the export to a method of the driver as a closure that
/// takes the remaining ones.
macro_rules! bind {
    ($d:ident.$how:ident($($extra:expr)?), $export:ident($($bound:ident)* ; $($last:ident)*)) => {
        $d.$how(stringify!($export), $($extra,)? &move |$($last),*| {
            #[allow(unused_unsafe)]
            unsafe { $export($($bound,)* $($last),*) }
        })
    };
    ($d:ident.$how:ident($($extra:expr)?), $export:ident($($bound:ident)* ; $($last:ident)*)
        $next:expr $(, $rest:expr)*) => {{
        let argument = $next;
        bind!($d.$how($($extra)?), $export($($bound)* argument ; $($last)*) $($rest),*)
    }};
}

/// Calls an export with all its arguments, and gives its status.
macro_rules! call {
    ($d:ident, $export:ident($($argument:expr),* $(,)?)) => {
        bind!($d.call(), $export(;) $($argument),*)
    };
}

/// Adds the output as the last argument, and gives its value.
macro_rules! ask {
    ($d:ident, $export:ident($($argument:expr),* $(,)?)) => {
        bind!($d.ask(), $export(; out) $($argument),*)
    };
}

/// Like `ask!`, for an export that creates geometry.
macro_rules! create {
    ($d:ident, $export:ident($($argument:expr),* $(,)?)) => {
        bind!($d.create(), $export(; out) $($argument),*)
    };
}

/// Adds a buffer for about so many entries, its capacity and the total.
macro_rules! list {
    ($d:ident, $length:expr, $export:ident($($argument:expr),* $(,)?)) => {
        bind!($d.list($length), $export(; buffer capacity total) $($argument),*)
    };
}

/// Like `list!`, but asks again for the whole list, which must begin alike, and gives that.
macro_rules! whole_list {
    ($d:ident, $export:ident($($argument:expr),* $(,)?)) => {
        bind!($d.whole_list(), $export(; buffer capacity total) $($argument),*)
    };
}

/// What is known of the call that is being put together.
#[derive(Default)]
pub struct Pending {
    pub blocks: Vec<Block>,
    /// It must fail with one of these, if there are any.
    refusals: Vec<graze_status>,
    /// It may fail with a message that has one of these.
    excuses: Vec<&'static str>,
}

impl Driver<'_> {
    /// Whether to spoil the next argument. A call gets one flaw, so that no check hides behind another.
    pub fn spoils(&mut self) -> bool {
        self.pending.refusals.is_empty() && self.one_in(20)
    }

    pub fn must_refuse(&mut self, status: graze_status) {
        self.pending.refusals.push(status);
    }

    /// Like [`Self::spoils`], for a flaw that is a GRAZE_ERROR_ARGUMENT.
    pub fn spoils_argument(&mut self) -> bool {
        self.spoils().then(|| self.must_refuse(GRAZE_ERROR_ARGUMENT)).is_some()
    }

    /// For what the model cannot foresee, such as a result past the limit on numbers.
    pub fn may_refuse(&mut self, condition: bool, words: &'static str) {
        self.pending.excuses.extend(condition.then_some(words));
    }

    pub fn trace(&self, label: &str, value: &dyn Debug) {
        if self.conditions.traced {
            eprintln!("{label} {value:?}");
        }
    }

    pub fn call(
        &mut self,
        name: &'static str,
        export: &dyn Fn() -> graze_status,
    ) -> Option<graze_status> {
        self.trace("call", &name);
        let status = match self.transcript.upcoming_refusal() {
            Some(refusal) => refusal,
            None if self.conditions.starved => self.starve(name, export),
            None => self.attempt(name, export, 0),
        };
        self.transcript.note(name, status.into());
        // The step has yet to read the outputs.
        self.spent = std::mem::take(&mut self.pending).blocks;
        (status >= 0).then_some(status)
    }

    /// Fails each allocation of a call in turn. At times it gives up midway, so that later calls
    /// meet whatever the failure has left.
    fn starve(&mut self, name: &'static str, export: &dyn Fn() -> graze_status) -> graze_status {
        let mut patience = if self.luck.u32(..4) == 0 { self.luck.usize(..24) } else { usize::MAX };
        let mut failing = 1;
        loop {
            EXHAUSTED.set(self.luck.bool());
            let (status, kept) = {
                let before = self.bytes_held;
                (self.attempt(name, export, failing), self.bytes_held != before)
            };
            if status != GRAZE_ERROR_MEMORY || patience == 0 {
                return status;
            }
            // Room that the failed call has kept is not asked for again, which renumbers the rest.
            (failing, patience) = (if kept { 1 } else { failing + 1 }, patience - 1);
        }
    }

    /// Calls once. Allocation number `failing` fails, unless that is 0.
    fn attempt(
        &mut self,
        name: &'static str,
        export: &dyn Fn() -> graze_status,
        failing: usize,
    ) -> graze_status {
        let (calls, bytes) = (CALLS.get(), BYTES.get());
        FAILING.set(if failing == 0 { 0 } else { calls + failing });
        let status = match self.conditions.trapped {
            true => with_traps(self.tally.calls() as u32 % 4, export),
            false => export(),
        };
        FAILING.set(0);
        self.bytes_held += BYTES.get() - bytes;
        let allocations = CALLS.get() - calls;
        let starved = (1..=allocations).contains(&failing);

        let Pending { blocks, refusals, excuses } = &self.pending;
        let is_excused = || excuses.iter().any(|words| message().contains(words));
        let is_right = match status {
            0.. => refusals.is_empty(),
            GRAZE_ERROR_MEMORY => starved,
            GRAZE_ERROR_INTERNAL => false,
            _ => refusals.contains(&status) && !message().is_empty() || is_excused(),
        };
        assert!(is_right, "{name} gave {status}, not {refusals:?}; latest message: {}", message());
        blocks.iter().for_each(|block| block.assert_intact(name, status));
        // A refusal allocates its message, which is not the work of the call.
        let worked = refusals.is_empty();
        self.tally.count(name, status, status >= 0 && allocations > 0, starved && worked);
        status
    }
}
