//! The types of the ids by which C knows the library's objects.

/// The id of a polygon, polyline or other prepared geometry; 0 for none. Geometry is immutable, so any
/// number of shapes, bodies, worlds and threads may share it.
pub type graze_geometry = u64;

/// The id of a pair finder, which is the memory that graze_boxes_find_pairs keeps between calls; 0 for none.
pub type graze_finder = u64;

/// The id of a world, which is a set of bodies that is indexed for queries; 0 for none. There is no
/// step to call: every query sees every completed change.
pub type graze_world = u64;

/// The id of a body, which is a shape in one world; 0 for none. Once the body is destroyed, its id is
/// refused for good. Ids depend only on the world's tag and on the sequence of creates and destroys.
pub type graze_body = u64;
