//! Several outputs at once, each with a pipeline and so a writer of its own.

use super::run::Setting;
use super::tally::Totals;
use crate::formats::Error;
use crate::pipeline::{Halt, lock};
use std::ops::Range;
use std::sync::Mutex;
use std::thread;

/// The shards that are written at once. Each holds up to four open files, and a common limit on those is 256.
const MAX_TEAMS: usize = 56;

/// Has `write_shard` write each of `shards`, sharing out the threads. The first failure stops the others: the shards
/// that were finished by then stay.
pub(crate) fn run_shards(
    setting: Setting<'_>,
    (shards, most_at_once): (Range<u64>, usize),
    write_shard: &(dyn Fn(u64, Setting<'_>) -> Result<Totals, Error> + Sync),
) -> Result<Totals, Error> {
    let teams = shards.clone().take(setting.threads.min(MAX_TEAMS).min(most_at_once)).count();
    let (shards, outcome) = (&Mutex::new(shards), &Mutex::new(Ok(Totals::default())));
    let enter = move |result: Result<Totals, Error>| match (&mut *lock(outcome), result) {
        (Ok(sum), Ok(totals)) => sum.add(&totals),
        (outcome @ Ok(_), Err(error)) => {
            *outcome = Err(error);
            setting.cancel.cancel();
        }
        (Err(_), _) => {}
    };
    let next = move || lock(shards).next().filter(|_| !setting.cancel.is_cancelled());
    thread::scope(|scope| {
        for team in 0..teams {
            let threads = (setting.threads + team) / teams;
            let work = move || {
                while let Some(shard) = next() {
                    enter(write_shard(shard, Setting { threads, has_spare_cpu: false, ..setting }));
                }
            };
            if let Err(error) = thread::Builder::new().name("shards".into()).spawn_scoped(scope, work) {
                enter(Err(Halt::NoThread(error).into()));
            }
        }
    });
    std::mem::replace(&mut lock(outcome), Ok(Totals::default()))
}
