//! The calls that change a world: creating, moving, editing and restoring bodies.

pub(super) mod bulk_poses;
pub(super) mod flags;
pub(super) mod lifecycle;
mod local_edit;
mod memory;
mod origin;
pub(super) mod poses;
pub(super) mod properties;
pub(super) mod record;
pub(super) mod rollback;
