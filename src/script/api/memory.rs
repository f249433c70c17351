//! The five methods of `me` and `me.shared`.

use super::methods;
use crate::defs::{Fact, Id};
use crate::diagnostic::Diagnostic;
use crate::script::Result;
use crate::script::raw::{Call, Index};
use crate::script::symbols::Method;
use crate::script::values::{List, Token};
use crate::sim::{Combine, Revision};

/// A brain's write to team memory may be queued. A loop of them must run out of steps well before time.
const SHARING_STEPS: usize = 16;

pub const METHODS: &[Method] = methods! {
    /// Stores a fact in a bucket for `ttl` turns, or for ever if there is no `ttl`. If the fact is already there,
    /// `combine` says how to merge the old ttl and the new one.
    "remember"("bucket: string; fact: Fact; ttl?: number; combine?: Combine") -> "" = |call, id| {
        let combine = call.optional(5, combine)?.unwrap_or_default();
        revise(call, id, Revision::Remember { fact: given_fact(call)?, ttl: call.optional(4, ttl)?.flatten(), combine })
    };
    /// Returns the facts in a bucket, newest first.
    "recall"("bucket: string") -> "any[]" = |call, id| {
        let (bucket, memory) = (call.word(2)?, call.playing()?.memory(id, is_shared(call)));
        call.give(List(memory.iter().flat_map(|memory| memory.recall(&bucket))))
    };
    /// Returns true if the bucket holds the fact. Without `fact`, returns true if the bucket is not empty.
    "remembers"("bucket: string; fact?: Fact") -> "boolean" = |call, id| {
        if call.top() >= 3 {
            return call.give(turns_left(call, id)?.is_some());
        }
        let (bucket, memory) = (call.word(2)?, call.playing()?.memory(id, is_shared(call)));
        call.give(memory.is_some_and(|memory| memory.recall(&bucket).next().is_some()))
    };
    /// Returns the number of turns until a fact is forgotten. Returns `math.huge` if it lasts for ever, and nil if it
    /// is not in the bucket.
    "ttl"("bucket: string; fact: Fact") -> "number?" = |call, id| call.give(turns_left(call, id)?);
    /// Removes a fact from a bucket. Without `fact`, empties the bucket.
    "forget"("bucket: string; fact?: Fact") -> "" = |call, id| {
        revise(call, id, if call.top() < 3 { Revision::ForgetAll } else { Revision::Forget(given_fact(call)?) })
    };
};

fn given_fact(call: &Call) -> Result<Fact> {
    if call.is_nil(3) {
        return Err(call
            .expected("a fact", 3)
            .help("something that is not sensed has nil for `pos` and its stats"));
    }
    call.fact(3)
}

fn is_shared(call: &Call) -> bool {
    matches!(call.token(1), Some(Token::Team(_)))
}

fn revise(call: &Call, id: Id, revision: Revision) -> Result<usize> {
    if is_shared(call) && call.host.thought.actor().is_some() {
        call.host.guard.spend(SHARING_STEPS);
    }
    call.playing()?.revise(id, is_shared(call), &call.kept_word(2)?, revision).map(|()| 0)
}

fn turns_left(call: &Call, id: Id) -> Result<Option<f64>> {
    let (bucket, fact, game) = (call.word(2)?, call.fact(3)?, call.playing()?);
    let memory = game.memory(id, is_shared(call)).filter(|_| fact != Fact::Nil);
    Ok(memory.and_then(|memory| memory.ttl(&bucket, &fact, game.world().state.clock)))
}

/// Whole turns, rounded up. More than any game lasts is for ever.
fn ttl(call: &Call, at: Index) -> Result<Option<u32>> {
    let turns = call
        .number(at)
        .ok()
        .filter(|&turns| turns >= 0.0)
        .ok_or_else(|| call.expected("a ttl of 0 or more turns", at))?;
    Ok((turns < 1e9).then_some(turns.ceil() as u32))
}

fn combine(call: &Call, at: Index) -> Result<Combine> {
    let word = call.word(at)?;
    let unknown = || {
        Diagnostic::new(format!("unknown way to combine, `{word}`"))
            .expected(&word, Combine::NAMED.map(|it| it.0))
    };
    Combine::NAMED.iter().find(|(name, _)| *name == word).map(|(_, combine)| *combine).ok_or_else(unknown)
}
