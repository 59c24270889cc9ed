//! Deals out the climbs to the threads, and puts their finds back in order.

use super::harvest::{Find, Harvest};
use super::options::{EvolveError, Evolved};
use crate::cancel::{Cancel, Cancelled};
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The finds and climbs that may wait for an earlier climb. More keep threads busy behind a slow one, and hold memory.
const MOST_WAITING: usize = 1 << 19;

/// How often a thread that waits for room looks whether the work was cancelled.
const NAP: Duration = Duration::from_millis(50);

/// How a climb hands in what it has just found, which may be nothing. An error tells it to stop.
pub(super) type Report<'a> = &'a mut dyn FnMut(&[Find]) -> Result<(), Cancelled>;

pub(super) struct Queue<T, E> {
    state: Mutex<State<T, E>>,
    room: Condvar,
}

struct State<T, E> {
    harvest: Harvest,
    take: T,
    failure: Option<E>,
    has_stopped: bool,
    /// The number of the earliest climb that has not been harvested to its end.
    first: u64,
    /// From that one on.
    climbs: VecDeque<Waiting>,
    finds_waiting: usize,
}

#[derive(Default)]
struct Waiting {
    finds: Vec<Find>,
    is_over: bool,
}

impl<T: FnMut(&[Evolved]) -> Result<(), E>, E: From<EvolveError>> Queue<T, E> {
    pub(super) fn new(harvest: Harvest, take: T) -> Self {
        let climbs = VecDeque::new();
        let state = State { harvest, take, failure: None, has_stopped: false, first: 0, climbs, finds_waiting: 0 };
        Self { state: Mutex::new(state), room: Condvar::new() }
    }

    /// Has this thread make one climb after another, until the harvest is in or the work has stopped.
    pub(super) fn serve(&self, cancel: &Cancel, mut climb: impl FnMut(u64, Report<'_>) -> Result<(), Cancelled>) {
        // Even after a panic, the other threads must not go on waiting for this one's climb.
        let _stop = StopOnDrop(&self.state);
        while let Ok(number) = self.begin(cancel) {
            let outcome = climb(number, &mut |finds| self.add(number, finds, cancel));
            let mut state = lock(&self.state);
            // To go on after a climb that was cut short would leave a gap in the results.
            if state.is_done() || (outcome.is_err() && state.harvest.has_room_for(number)) {
                return;
            }
            state.climb(number).is_over = true;
            state.gather();
            self.room.notify_all();
        }
    }

    pub(super) fn finish(self) -> Result<(), E> {
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        state.failure.or_else(|| (!state.harvest.is_in()).then(|| EvolveError::Cancelled.into())).map_or(Ok(()), Err)
    }

    /// The number of the next climb.
    fn begin(&self, cancel: &Cancel) -> Result<u64, Cancelled> {
        let mut state = self.with_room(None, cancel)?;
        state.climbs.push_back(Waiting::default());
        Ok(state.first + state.climbs.len() as u64 - 1)
    }

    /// Fails once no further find of this climb could be used.
    fn add(&self, number: u64, finds: &[Find], cancel: &Cancel) -> Result<(), Cancelled> {
        let mut state = self.with_room(Some(number), cancel)?;
        state.climb(number).finds.extend_from_slice(finds);
        state.finds_waiting += finds.len();
        state.gather();
        if state.is_done() || !state.harvest.has_room_for(number) { Err(Cancelled) } else { Ok(()) }
    }

    /// Waits while too much is waiting, except in the earliest climb, for which everything waits.
    fn with_room(&self, climb: Option<u64>, cancel: &Cancel) -> Result<MutexGuard<'_, State<T, E>>, Cancelled> {
        let mut state = lock(&self.state);
        loop {
            if state.is_done() || cancel.is_cancelled() {
                return Err(Cancelled);
            } else if climb == Some(state.first) || state.finds_waiting + state.climbs.len() < MOST_WAITING {
                return Ok(state);
            }
            (state, _) = self.room.wait_timeout(state, NAP).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

impl<T: FnMut(&[Evolved]) -> Result<(), E>, E> State<T, E> {
    fn is_done(&self) -> bool {
        self.has_stopped || self.failure.is_some() || self.harvest.is_in()
    }

    fn climb(&mut self, number: u64) -> &mut Waiting {
        &mut self.climbs[(number - self.first) as usize]
    }

    /// Harvests the finds that no earlier climb is holding back.
    fn gather(&mut self) {
        let mut found = Vec::new();
        while let Some(Waiting { finds, is_over }) = self.climbs.front_mut() {
            self.finds_waiting -= finds.len();
            found.extend(finds.drain(..).filter(|find| self.harvest.admit(self.first, find)).map(|find| find.evolved));
            if !*is_over {
                break;
            }
            self.climbs.pop_front();
            self.first += 1;
        }
        self.failure = (self.take)(&found).err();
    }
}

struct StopOnDrop<'a, T, E>(&'a Mutex<State<T, E>>);

impl<T, E> Drop for StopOnDrop<'_, T, E> {
    fn drop(&mut self) {
        lock(self.0).has_stopped = true;
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
