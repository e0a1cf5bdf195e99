//! The calls that change a world: creating, moving, editing and restoring bodies.

pub(super) mod bulk_poses;
pub(super) mod flags;
pub(super) mod lifecycle;
mod local_edit;
pub(super) mod poses;
pub(super) mod properties;
pub(super) mod rollback;
