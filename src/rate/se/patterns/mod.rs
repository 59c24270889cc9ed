//! The techniques that look for a fixed pattern, a file for each family.

pub(super) mod aligned;
pub(super) mod grave;
pub(super) mod locked;
pub(super) mod loops;
pub(super) mod sets;
pub(super) mod singles;
pub(super) mod wings;
