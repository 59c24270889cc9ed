//! Everything that a thread of a run can wait for, and the one call that ends all the waiting.

use super::halt::Halt;
use super::turns::Turns;
use super::window::{Block, Window, lock};
use crate::cancel::Cancel;
use crossbeam_channel::{Receiver, Sender, TrySendError, select};
use std::convert::Infallible;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;

pub(super) struct Flow<B> {
    pub(super) window: Window<B>,
    pub(super) turns: Turns,
    /// Stops the workers' searches.
    pub(super) cancel: Cancel,
    /// Workers with no chunk in hand.
    pub(super) idle: AtomicUsize,
    /// Nothing is ever sent here. Dropping the sender wakes all who wait on a channel.
    running: Mutex<Option<Sender<Infallible>>>,
    stopped: Receiver<Infallible>,
}

impl<B: Block> Flow<B> {
    pub(super) fn new(window: Window<B>, workers: usize) -> Self {
        let (running, stopped) = crossbeam_channel::bounded(0);
        Self {
            window,
            turns: Turns::default(),
            cancel: Cancel::new(),
            idle: AtomicUsize::new(workers),
            running: Mutex::new(Some(running)),
            stopped,
        }
    }

    /// Waits for room in `channel`, unless the run stops.
    pub(super) fn send<T>(&self, channel: &Sender<T>, item: T) -> Result<(), Halt> {
        match channel.try_send(item) {
            Err(TrySendError::Full(item)) => select! {
                send(channel, item) -> sent => sent.map_err(|_| Halt::Stopped),
                recv(self.stopped) -> _ => Err(Halt::Stopped),
            },
            sent => sent.map_err(|_| Halt::Stopped),
        }
    }

    /// Waits for an item. `None` if the senders are gone, or the run stops.
    pub(super) fn receive<T>(&self, channel: &Receiver<T>) -> Option<T> {
        channel.try_recv().ok().or_else(|| {
            select! {
                recv(channel) -> item => item.ok(),
                recv(self.stopped) -> _ => None,
            }
        })
    }

    pub(super) fn stop(&self) {
        self.cancel.cancel();
        self.window.shut();
        self.turns.stop();
        *lock(&self.running) = None;
    }
}
