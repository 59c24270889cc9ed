//! Seeded property tests of reading, over a sample of every form.

mod cuts;
mod damage;
mod fast;
mod forms;
mod samples;
