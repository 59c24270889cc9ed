//! Input forms and wrappers, output formats and kept lines, through the binary. The reader's own tests go through
//! every form; these see that the commands are wired to it, and pin the bytes and messages that users get.

mod ambiguity;
mod damage;
mod forms;
mod helpers;
mod inspect;
mod kept;
mod refusals;
mod sides;
#[cfg(unix)]
mod ways_out;
mod wrappers;
