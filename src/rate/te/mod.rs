//! Trial and error, after Denis Berthier. Each file uses only those above it:
//!
//! | file | job |
//! |---|---|
//! | `lanes` | All trials of depth 1 at once, one in each lane |
//! | `depth` | Trials within trials, and the least depth that solves a puzzle |
//! | `sets` | Locked candidates, pairs and X-Wings within the trials |
//! | `resistance` | How well a puzzle stands up to such trials |
//! | `api` | The public methods |

mod api;
mod depth;
mod lanes;
mod resistance;
mod sets;

pub(crate) use api::DepthRater;
pub(super) use depth::depth_of;
pub(super) use resistance::survivors;
pub(crate) use resistance::{Means, deep_survivors, resistance};
