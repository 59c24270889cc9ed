//! One thread's handle on a run.

use super::dealer::{Dealer, Task, Ticket};
use super::flow::Flow;
use super::outlet::Outlet;
use super::source::Source;
use super::window::{Block, lock};
use crate::cancel::Cancel;
use crossbeam_channel::Receiver;
use std::mem;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

/// A worker that is ahead of the decoder lets it make a few chunks. Waking the worker for each would slow the decoder.
const NAP: Duration = Duration::from_micros(400);

/// Where the workers get their chunks.
pub(super) enum Supply<S: Source<E>, B, E> {
    /// They cut their own, in turn.
    Direct(Mutex<Dealer<S, B, E>>),
    /// A thread of its own cuts them, so that a worker with chunks in hand never waits for input.
    Fed {
        tasks: Receiver<Task<S::Chunk, B, E>>,
        /// Where that thread needs a worker's CPU, the first worker is a reserve. It waits for a call, which comes when
        /// the others fall behind, or for the end of the source.
        calls: Option<Receiver<()>>,
    },
}

/// It must finish its chunks in the order in which it took them.
pub(crate) struct Worker<'a, S: Source<E>, B, E> {
    flow: &'a Flow<B>,
    supply: &'a Supply<S, B, E>,
    offer_to_write: &'a (dyn Fn() + Sync),
    is_idle: bool,
}

impl<'a, S: Source<E>, B: Block, E> Worker<'a, S, B, E> {
    pub(super) fn new(flow: &'a Flow<B>, supply: &'a Supply<S, B, E>, offer_to_write: &'a (dyn Fn() + Sync)) -> Self {
        Self { flow, supply, offer_to_write, is_idle: true }
    }

    /// It is thrown when the run ends. Pass it to any work that may take long.
    pub(crate) fn cancel(&self) -> &'a Cancel {
        &self.flow.cancel
    }

    /// Waits for a chunk; `None` at the end. Only for a worker that holds none, or it could wait for itself.
    pub(crate) fn take(&mut self) -> Option<Task<S::Chunk, B, E>> {
        let Flow { window, idle, .. } = self.flow;
        if let Supply::Fed { tasks, calls: Some(calls) } = self.supply {
            if rayon::current_thread_index() == Some(0) {
                // Until it is called, the others needn't leave a chunk for it.
                idle.fetch_sub(usize::from(mem::take(&mut self.is_idle)), SeqCst);
                self.flow.receive(calls);
            } else if tasks.is_empty() {
                thread::sleep(NAP);
            }
        }
        if !self.is_idle {
            idle.fetch_add(1, SeqCst);
        }
        let task = match self.supply {
            // The window is awaited outside the lock, which a worker with chunks in hand may need meanwhile.
            Supply::Direct(dealer) => window.wait_for_room().then(|| turn_at(dealer).deal(window, &|| false)).flatten(),
            Supply::Fed { tasks, .. } => self.flow.receive(tasks),
        };
        self.is_idle = false;
        idle.fetch_sub(1, SeqCst);
        task.filter(|_| !self.flow.cancel.is_cancelled())
    }

    /// A further chunk for a worker that holds `held` units, if one is ready and no other worker needs it more.
    pub(crate) fn take_more(&mut self, held: u64) -> Option<Task<S::Chunk, B, E>> {
        let Flow { window, idle, .. } = self.flow;
        match self.supply {
            Supply::Direct(dealer) => {
                let mut dealer = turn_at(dealer);
                (window.has_room() && !dealer.is_share(held)).then(|| dealer.deal(window, &|| false))?
            }
            Supply::Fed { tasks, .. } => (idle.load(SeqCst) < tasks.len()).then(|| tasks.try_recv().ok())?,
        }
    }

    /// Starts on the output of the chunk with this ticket.
    pub(crate) fn outlet(&self, ticket: Ticket<B, E>) -> Outlet<'a, B, E> {
        Outlet::new(ticket, self.flow, self.offer_to_write)
    }
}

/// A source may leave jobs in the pool, such as unpacking what comes next. They are done first, outside the lock.
fn turn_at<D>(dealer: &Mutex<D>) -> MutexGuard<'_, D> {
    while rayon::yield_now() == Some(rayon::Yield::Executed) {}
    lock(dealer)
}
