//! The tolerances and work budgets that shape an answer, each with its reason.
//!
//! Changing one of these changes results, and so the hashes in `tests/c/same_bits.c`. Two other kinds
//! of number are kept elsewhere, because they change no result: the error bounds of the float filters
//! are in `exact/error_bounds.rs`, and a number that only tunes speed stands beside its code.

use super::exact::error_bounds::power_of_two;

/// Cosine and sine.
pub(crate) mod rotation {
    /// Angles up to this use the fast range reduction, whose products stay accurate that far.
    pub const FAST_LIMIT: f32 = 8192.0;
    /// The float nearest to a whole number of quarter turns gives an exact rotation if that number
    /// is below this, so that turned tiles stay flush.
    pub const SNAP_LIMIT: f32 = 16.5;
}

/// Contact manifolds of convex shapes.
pub(crate) mod manifold {
    use super::power_of_two;

    /// Two sides whose depths differ by less than this share of their size serve equally well as the
    /// reference side. Without it, rounding would make the choice flicker from frame to frame.
    pub const TIE: f32 = power_of_two(-20) as f32;
    /// A second contact point that misses the margin by this share of the error bound still counts,
    /// so that rounding does not take a corner from sides that are flush.
    pub const SECOND_POINT_GRACE: f32 = 1.0 / 16.0;
    /// The `f32` kernel hands over to `f64` if the coordinates are this many times the length of the
    /// two sides, because its points would then be too coarse for them.
    pub const MAX_SCALE_PER_SIDES: f32 = 32.0;
    /// The `f32` kernel also hands over if the coordinates are this many times the size of the smaller
    /// shape, as for a crate on a very long floor.
    pub const MAX_SCALE_PER_PIECE: f32 = 256.0;
    /// Polygons with more corners than this skip the `f32` kernels. Those test every side against
    /// every corner, so past this size walking the Minkowski difference is faster.
    pub const MAX_CORNERS_IN_LANES: usize = 32;
}

/// The choice between two methods of measuring convex polygons, which round differently.
pub(crate) mod convex_pairs {
    /// A polygon's edge tree beats a walk round all its sides if it has this many times the corners of
    /// the other shape.
    pub const LOPSIDED_CORNERS: usize = 64;
    /// The edge tree is only used if the smaller shape has at most this many corners. Each of its edges
    /// may cost a pass over the larger polygon, so this keeps the work linear.
    pub const FEW_CORNERS: usize = 32;
}

/// Smallest enclosing circles and boxes.
pub(crate) mod fit {
    use super::power_of_two;

    /// The most pivots of the smallest circle. Points need a handful, and discs of different radii
    /// some dozens.
    pub const MAX_CIRCLE_PIVOTS: usize = 200;
    /// Pivoting stops once the squared radius would grow by less than this share, which is far less
    /// than rounding the circle to `f32` loses.
    pub const CIRCLE_CONVERGENCE: f64 = power_of_two(-29);
    /// The smallest OBB samples discs of different radii in this many directions, which misses under
    /// 1e-4 of a radius.
    pub const DISC_DIRECTIONS: u32 = 256;
}

/// Preparing polygons.
pub(crate) mod polygon {
    /// The steps for each edge that the search for self-intersections may take, which keeps
    /// construction near-linear. A polygon that uses them up is treated as self-intersecting.
    pub const TANGLE_BUDGET: usize = 96;
}

/// Simplifying the outline of a sprite. Lengths are in pixels.
pub(crate) mod silhouette {
    /// Where two pixels share only a corner, each side moves this far on both axes, so that no two
    /// rings touch.
    pub const PINCH_OPENING: f32 = 1.0 / 16.0;
    /// A smaller tolerance leaves no room for [`PINCH_OPENING`], and gives the mask's own outline.
    pub const LEAST_TOLERANCE: f32 = 0.1;
    /// After this many passes every corner counts as an obstacle to a shortcut, kept or not. That
    /// settles all shortcuts at once, and so bounds the time.
    pub const MAX_PASSES: u32 = 8;
    /// Splits that are nested deeper than this stay in the middle half of their stretch, so that a
    /// spiral takes near-linear time.
    pub const FREE_SPLIT_DEPTH: u32 = 24;
    /// The steps for each skipped corner that the search for corners behind a shortcut may take. After
    /// that it assumes there is one, which only keeps more corners.
    pub const INTRUDER_BUDGET: usize = 128;
}

/// Integrating the area that a radius adds to a concave shape.
pub(crate) mod rounded_area {
    /// About the most crossings of a scan line and an edge. Only an outline with thousands of edges on
    /// one line gets near it, and then neighbouring slabs are merged.
    pub const MAX_WORK: usize = 1 << 22;
    /// The work allowed for each edge on top of [`MAX_WORK`], so that large outlines keep their detail.
    pub const WORK_PER_EDGE: usize = 64;
    /// The least number of cells over the whole height, which gives about one part in 10,000.
    pub const HEIGHT_CELLS: f64 = 2048.0;
    /// The cells in a slab as high as the radius, which is enough for a quarter circle.
    pub const ARC_CELLS: f64 = 16.0;
}

/// Comparing two rounded outlines, the one place where crossings are not exact.
pub(crate) mod rounded_outlines {
    use super::power_of_two;

    /// Points within this many error bounds of each other count as one. Two computations of one
    /// crossing differ by the error bound over the sine of the angle between the outlines.
    pub const MERGE_DISTANCE: f64 = 64.0;
    /// The side of a cell for vertex clustering, as a share of the radius. It is 32 times the error
    /// bound of two offset curves, and moves an outline by at most a millionth of the radius.
    pub const CLUSTER_CELL: f64 = power_of_two(-21);
    /// For containment, the outer outline counts as this many error bounds thick, which covers the
    /// error of both outlines.
    pub const CONTAINS_MARGIN: f64 = 2.0;
    /// For containment, the outer shape grows by this many error bounds. That is twice
    /// [`CONTAINS_MARGIN`], so that outlines which are flush do not seem to cross.
    pub const CONTAINS_GROWTH: f64 = 4.0;
}

/// Drawing outlines. The sag of a line segment is its greatest distance from the arc that it stands for.
pub(crate) mod debug_draw {
    /// The default sag, as a share of the radius. It gives a circle 32 segments.
    pub const DEFAULT_SAG: f64 = 1.0 / 200.0;
    /// The least sag, as a share of the radius. It limits a circle to 569 segments.
    pub const LEAST_SAG: f64 = 1.0 / 65_536.0;
    /// The greatest sag, as a share of the radius. It leaves a circle 6 segments.
    pub const MOST_SAG: f64 = 1.0 / 7.0;
    /// A radius below this share of a coordinate is not drawn, since it is only a few float spacings.
    pub const INVISIBLE: f64 = 4.0 * f32::EPSILON as f64;
    /// The most edges that one segment of an arc is clipped against, which bounds the time where
    /// thousands of edges crowd within one radius. What is left of the segment is then drawn.
    pub const CLIP_BUDGET: u32 = 4096;
}

/// Combining shapes.
pub(crate) mod combine {
    use super::power_of_two;

    /// From this round of noding on, an edge is led through an end that is a float spacing away, rather
    /// than given a new corner. Ordinary input needs no round after the first, and so is never snapped.
    pub const FIRST_SNAP_ROUND: i32 = 2;
    /// After this many rounds the distance for snapping doubles every second round, so that they end.
    pub const GENTLE_ROUNDS: i32 = 8;
    /// By this round the distance for snapping is as large as the coordinates.
    pub const MAX_ROUNDS: i32 = 64;
    /// How many float spacings from a corner to look for floats that are outside both of its edges. The
    /// last serves tips of down to about 10°; a sharper one is given three corners.
    pub const CORNER_STEPS: [f64; 5] = [0.0, 1.0, 2.0, 4.0, 8.0];
    /// An arc takes no further segment for this share of one, which rounding its angle may have added.
    pub const WHOLE_STEP_GRACE: f64 = power_of_two(-20);
    /// If a result still overlaps what was subtracted, that grows by this share of its coordinates, which
    /// is twice what rounding a crossing can lose.
    pub const FIRST_MARGIN: f64 = power_of_two(-22);
    /// Each later margin is this many times the one before.
    pub const MARGIN_GROWTH: f64 = 4.0;
    /// This many margins lead from the least normal float to past the largest coordinate.
    pub const MAX_MARGINS: usize = 96;
    /// A splice tries this many windows, each wider than the last, before the overlay of all edges takes over.
    pub const MAX_WINDOWS: usize = 3;
}

/// Fields of view. Arcs are as fine as in [`debug_draw`].
pub(crate) mod visibility {
    use super::power_of_two;

    /// A smaller coordinate of a point on an arc counts as zero, which keeps it within exact arithmetic.
    pub const LEAST_COORDINATE: f64 = power_of_two(-200);
    /// An arc gets no corner within this angle of either end, since the chord would be lost in rounding.
    pub const LEAST_ARC: f64 = power_of_two(-24);
    /// An eye on a rounded surface is blind this far past the tangent, in radians, so that the rounding of
    /// two tangents cannot open the seam between them.
    pub const TANGENT_MARGIN: f64 = power_of_two(-44);
}

/// Conservative advancement. Surfaces count as touching within a thin skin, or it would never end.
pub(crate) mod time_of_impact {
    use super::power_of_two;

    /// After this many steps the search reports a hit where it stands, which is early but safe.
    pub const MAX_STEPS: usize = 4096;
    /// The search also ends once it has looked at this many pairs of near edges.
    pub const MAX_TOUCH_WORK: u64 = 1 << 16;
    /// [`MAX_TOUCH_WORK`] ends no search before this many steps, so that shapes which start flush
    /// have time to part.
    pub const MIN_STEPS: usize = 16;
    /// The skin grows by this share of the smaller shape's reach from its pivot. It sets how far one
    /// step along a surface can go.
    pub const SKIN_PER_SIZE: f64 = power_of_two(-18);
    /// The skin grows by this share of the distance between the pivots, which is four times what
    /// rounding a pose can change.
    pub const SKIN_PER_OFFSET: f64 = power_of_two(-21);
    /// The skin grows by this share of all the lengths of the motion, which covers rounding in `f64`.
    /// Without it, a point would have no skin at the other shape's pivot.
    pub const SKIN_PER_PATH: f64 = power_of_two(-46);
    /// Edges are looked at within this many skins. A step takes a vertex that does not close at most
    /// about three skins behind an edge.
    pub const WATCHED_SKINS: f64 = 5.0;
    /// A vertex is at a corner of the other shape if that is within this many skins. Edges that cross
    /// between their ends count as meeting at a touch within the same distance.
    pub const CORNER_SKINS: f64 = 2.0;
    /// The solid side of an edge is sampled this many skins from a corner, clear of the other edges there.
    pub const SAMPLE_SKINS: f64 = 4.0;
    /// The most halvings that bring a hit which was backed off too far up to the first touch again. They
    /// narrow the whole motion down to a float spacing.
    pub const MAX_BISECTIONS: usize = 24;
    /// A hit that is backed off takes its point from a surface whose normal has at least this cosine
    /// with its own, so that a hit on a wall is not moved to the floor.
    pub const SAME_SURFACE: f64 = 0.99;
    /// Two tree nodes that are small and far apart are not opened if their boxes allow a step of this
    /// share of the motion. Opening them would cost more than the extra steps.
    pub const LONG_ENOUGH_STEP: f64 = 1.0 / 32.0;
}

/// The normals and parts of casts.
pub(crate) mod cast {
    use super::power_of_two;

    /// A point counts as on an edge within this share of the edge's coordinates, which is more than
    /// making a copy can move a pixel's side.
    pub const ON_EDGE: f64 = power_of_two(-21);
    /// The time of a hit on a corner is taken to be right to within this.
    pub const TIME_ERROR: f64 = power_of_two(-40);
    /// The cast that tries a face is this many times as long as rounding has moved the mover from the
    /// corner, so that it still reaches a neighbour that the face meets at a shallow angle.
    pub const PROBE_PER_ROUNDING: f64 = 32.0;
    /// That cast is longer by this share of the motion, so that it has a length where nothing was rounded.
    pub const PROBE_PER_MOTION: f64 = power_of_two(-30);
    /// That cast leaves the face at this slope, so that rounding its direction cannot make it hit that face.
    pub const PROBE_LIFT: f64 = 1.0 / 64.0;
    /// On each side of a corner, at most this many buried faces are passed over.
    pub const MAX_BURIED_FACES: usize = 8;
}

/// The character mover.
///
/// Its path may graze surfaces by a *skin* of a few float spacings. A *touch* is the distance within
/// which a surface counts as touched: the skin, or what rounding the position may change if that is more.
pub(crate) mod mover {
    use glam::DVec2;

    use super::power_of_two;

    /// The cosine and sine of the default steepest floor. It is 50°, which leaves room for slopes that
    /// were drawn at about 45°.
    pub const DEFAULT_SLOPE: DVec2 = DVec2::new(0.642_787_609_686_539, 0.766_044_443_118_978);
    /// A floor may be steeper than the limit by this share of the limit's cosine, so that a slope which
    /// was drawn at the limit and then rounded to floats is still a floor.
    pub const SLOPE_GRACE: f64 = power_of_two(-16);

    /// The skin, as a share of the largest coordinate. Rounding a position costs √2 · 2⁻²⁴ of it, and two
    /// bodies that were meant to be flush differ by 2⁻²³.
    pub const SKIN: f64 = power_of_two(-22);
    /// The skin allows for coordinates of this many times the mover's reach, since the bodies near it
    /// were rounded at their own, larger, size.
    pub const SKIN_REACHES: f64 = 16.0;
    /// A motion adds to the skin only up to this many times the mover's reach. A very long motion is
    /// mostly meant to be stopped, and must not coarsen what stops it.
    pub const SKIN_TRAVEL_REACHES: f64 = 256.0;
    /// The skin is at most the mover's inner radius over this, or it could pass through a thin wall.
    pub const SKINS_PER_INNER_RADIUS: f64 = 8.0;
    /// If the skin let the mover into a slot that is a hair too narrow, the move is tried again with
    /// the skin divided by this.
    pub const RETRY_SKIN_DIVISOR: f64 = 65_536.0;
    /// A mover that is this many skins deep in an obstacle is inside it, and is not just grazing it.
    pub const SUNK_SKINS: f64 = 2.0;
    /// A radius of at most this many skins is lost in the skin, so its corners count as sharp.
    pub const SHARP_RADIUS_SKINS: f64 = 2.0;
    /// A path that is less than this many skins deep, where it is a whole skin behind every face, is
    /// passing a rounded corner.
    pub const ROUNDED_CORNER_SKINS: f64 = 0.5;
    /// The length of a probe for room to slide, in skins or touches. It must outreach the skin on both
    /// faces of a corner.
    pub const PROBE_SKINS: f64 = 4.0;
    /// A way out of a wedge clears each side by the skin over this, on top of the rounding error.
    pub const WEDGE_SKIN_DIVISOR: f64 = 16.0;

    /// Heights that differ by this many touches count as equal, since both have been rounded.
    pub const LEVEL_TOUCHES: f64 = 2.0;
    /// Rounding and the skin explain an offset of up to this many touches. A deeper overlap is real, and
    /// a shorter move is trembling.
    pub const ROUNDING_TOUCHES: f64 = 4.0;
    /// The gap to a floor grows with the tangent of the steepest floor. This caps the tangent, so that a
    /// limit near a quarter turn does not find floors far below.
    pub const MAX_FLOOR_GAP_TANGENT: f64 = 16.0;
    /// The mover follows the floor over a crest by at most its own height over this, so that a steep
    /// slope limit does not pull it down cliffs.
    pub const HEIGHTS_PER_CREST: f64 = 4.0;

    /// A move ends after this many changes of direction, which bounds its time on rough ground.
    pub const MAX_LEGS: usize = 64;
    /// The tries to find a free float position near the end of a path. One or two nearly always do.
    pub const MAX_NUDGES: usize = 8;
    /// Edges are gathered this many touches beyond the path, which covers every probe of a move.
    pub const GATHER_TOUCHES: f64 = 16.0;
    /// The first stretch of a long path is this many times the mover's size. Later stretches double, so
    /// an early stop spares the search of the rest.
    pub const FIRST_STRETCH_SIZES: f64 = 4.0;
    /// The first stretch of a long path is at least this share of it. A mover's size may round to zero,
    /// and doubling that would never reach the end.
    pub const LEAST_STRETCH: f64 = power_of_two(-40);

    /// A way out of a wedge is at most this many touches long, which serves wedges down to about 5°.
    /// In a narrower one the mover stops where it still fits.
    pub const WEDGE_TOUCHES: f64 = 32.0;
    /// A probe for a slot with no free position is this many touches long, so that leaving a wedge
    /// cannot undo it.
    pub const FIT_PROBE_TOUCHES: f64 = 2.0 * WEDGE_TOUCHES;
    /// The most halvings in the search for a slot's mouth. They bring any path down to one touch.
    pub const MAX_BISECTIONS: usize = 64;
    /// The way onto a step or into a doorway is open if the mover gets this many touches along it.
    pub const OPENING_TOUCHES: f64 = 8.0;
    /// Corner correction looks past at most this many edges to each side.
    pub const MAX_CORNER_EDGES: usize = 32;
    /// The most casts that follow the ground under a fast move. A stair takes about three.
    pub const MAX_STRIDES: usize = 256;
    /// Ground that falls away within this share of a move is a cliff.
    pub const LEAST_STRIDE: f64 = power_of_two(-8);
    /// A one-way body behind the nearest one picks a mover up if it has risen to at most this many
    /// times the mover's height above its feet.
    pub const PICK_UP_HEIGHTS: f64 = 4.0;

    /// A pushed mover slides along a surface that is within 60° of the push, and so goes at most twice
    /// as fast as what pushes it. Any other surface stops it.
    pub const LEAST_SHOVE_COSINE: f64 = 0.5;
    /// A solid pushes a mover at most this many times in one stride, which a corner may need.
    pub const MAX_PUSHES: usize = 4;
    /// A turning solid moves in strides in which no point goes farther round than this share of the
    /// smallest mover's inner radius.
    pub const TURN_STRIDE_RADII: f64 = 0.5;
    /// The most strides of a turning solid.
    pub const MAX_TURN_STRIDES: f64 = 256.0;
    /// One push passes from mover to mover at most this many times for each mover that is given.
    pub const SHOVES_PER_PASSENGER: usize = 16;

    /// If the mover's corners times the bodies that it overlaps are more than this, it takes the first
    /// free place that it finds. Sliding back from there would test the edges of them all.
    pub const MAX_REFINED_CORNERS: usize = 256;
    /// A mover that overlaps several bodies looks for room in this many directions.
    pub const RECOVERY_DIRECTIONS: u16 = 16;
    /// A mover whose centre is in the open looks for room within this share of its width plus its height.
    /// If there is none that near, it is crushed.
    pub const RECOVERY_RANGE: f64 = 0.5;
    /// Each ring of the search for room is this much wider than the last, which trades length for time.
    pub const RECOVERY_RING_GROWTH: f64 = 1.25;
    /// The free position that a ring finds slides back toward the start at most this many times.
    pub const RECOVERY_SLIDES: usize = 4;
}

/// The sweeps of fast bodies.
pub(crate) mod sweeps {
    use super::power_of_two;

    /// A hit within this share of the motion from its end counts as a stop at the surface. A time of
    /// impact is early by up to a few millionths of the motion and of a turning shape's reach.
    pub const END_SHARE: f32 = power_of_two(-16) as f32;
}

/// Contacts of concave shapes.
pub(crate) mod concave_contacts {
    use glam::DVec2;

    use super::power_of_two;

    /// Directions whose sine is below this are parallel. It only allows for rounding in `f64`.
    pub const STRAIGHT_SINE: f64 = power_of_two(-40);
    /// Edges whose cosine is below this are never joined into one face, even if one is so short that its bend
    /// is within the rounding error.
    pub const JOIN_COSINE: f64 = 0.5;
    /// Where the chord that tests a sunk stretch starts, as a share of the stretch. It is off centre, so
    /// that in whole-number scenes it passes through no corner.
    pub const CHORD_PLACE: f64 = 0.487_129_3;
    /// A contact is a ghost if sliding sideways clears the overlap in less than this share of its depth.
    /// So no depth is more than twice the way out.
    pub const SIDEWAYS_SHARE: f64 = 0.5;
    /// A shape that lies right across an edge of no width prefers one side by this factor, so that it is
    /// not pushed both ways.
    pub const THIN_BIAS: f64 = 1.0 + 1.0 / 1024.0;

    /// Past a thin face, only a face that is turned this much the same way counts as the shape's far side. A
    /// side wall that leans a little, and goes on past the chord, does not.
    pub const FAR_SIDE_COSINE: f64 = 0.3;
    /// Faces this nearly parallel lie level on each other, so that both ends of the stretch matter.
    pub const LEVEL_COSINE: f64 = 0.999;
    /// A point between two corners is left out if a face has one within this share of their gap, so that the
    /// count of points does not flicker. That changes a depth by the square of this share.
    pub const SAME_POINT_SINE: f64 = 1.0 / 512.0;

    /// An overlap of two cores is shallow up to this share of the smaller one's size, or up to the margin. Only
    /// the faces that near the other shape are then paired, in `f32`.
    pub const SHALLOW_SHARE: f32 = 1.0 / 24.0;
    /// That range is at least this many times the rounding error.
    pub const RANGE_IN_ERRORS: f32 = 8.0;
    /// A depth or a gap of this many times that error shows the relation. The ends of a face are allowed two.
    pub const SURE_ERRORS: f32 = 3.0;
    /// The least reach, and the shortest face, that are taken so. Their squares hide any that is subnormal.
    pub const LEAST_CLOSE_RANGE: f32 = 1e-9;
    pub const LEAST_LANE_LENGTH: f32 = 1e-14;
    /// Dividing by a smaller scale could overflow, on the way to a shape's own coordinates.
    pub const LEAST_GATHERED_SCALE: f32 = 1e-12;
    /// The counterpart of `STRAIGHT_SINE` in `f32`.
    pub const LANE_SINE: f32 = power_of_two(-20) as f32;
    /// A corner that turns the hollow way by a smaller sine than this may come out convex once it is placed.
    pub const SURELY_HOLLOW_SINE: f32 = power_of_two(-16) as f32;
    /// A body is a level, of which most is open space, if its box is this many times as wide and high as another's.
    pub const LEVEL_SIZES: f32 = 3.0;
    /// An outline of up to this many leaves fits the lanes whole, with a bit for each edge in 64.
    pub const MAX_PLAIN_LEAVES: usize = 7;
    /// Of a shape more than this many times as large as the other, only what is near is put in lanes. The rounding
    /// of the whole would be too coarse.
    pub const MAX_SIZE_RATIO: f32 = 16.0;
    /// For the same reason, a long face is cut off at this many times the other shape's half size from its middle.
    pub const UNCUT_SIZES: f32 = 4.0;
    /// A corner that has sunk this many times its depth from the ends of a face has no shorter way out past them.
    pub const CLEAR_DEPTHS: f32 = 2.0;

    /// The most faces of one shape that are paired at a time. They are kept on the stack.
    pub const MAX_FACES: usize = 48;
    /// Up to this many leaves of edges, placing every point costs less than the faces that a loose box adds.
    pub const MAX_MEASURED_LEAVES: usize = 8;
    /// Where a cell with too many faces is cut, as a share of its longer side. It is off centre, since
    /// whole-number scenes have their corners on the middle.
    pub const CELL_CUT: f64 = 0.490_629;
    /// A cell's faces are gathered this share of its size beyond it, which limits the depths that it sees.
    pub const CELL_PADDING: f64 = 0.25;
    /// No cell is halved more often than this, since no cut thins out edges that meet in one point.
    pub const MAX_CELL_DEPTH: u32 = 40;
    /// The most cells for one pair of shapes, which bounds the time. It covers some 50,000 edges in contact.
    pub const MAX_CELLS: u32 = 4096;
    /// The same for a ground, where each edge in a cell is tested against every body near it.
    pub const MAX_GROUND_CELLS: u32 = 256;
    /// A body of ground among more others than this stands for itself. Such a heap would take cubic time.
    pub const MAX_GROUND_NEIGHBOURS: usize = 64;
    /// If a radius or a margin takes in too many faces, it is shortened in so many bisections.
    pub const REACH_HALVINGS: u32 = 10;

    /// The most edges among which buried ones are removed at a time, and so the most of a compound that
    /// stores its surface.
    pub const MAX_LOOSE_EDGES: usize = 64;
    /// Gaps narrower than this share of the coordinates are closed when buried edges are removed. It is two
    /// float spacings, by which children or bodies that were meant to be flush may differ.
    pub const WELD: f64 = power_of_two(-22);
    /// How many welds beside an edge its solid is looked for. It must reach across a closed gap.
    pub const WELDS_TO_PROBE: f64 = 2.0;
    /// Ends this many welds apart are linked, since a stretch shorter than a weld is dropped at each.
    pub const WELDS_BETWEEN_ENDS: f64 = 3.0;
    /// A compound with an edge of fewer welds than this stores no surface, which might lose that child.
    pub const LEAST_EDGE_IN_WELDS: f64 = 1024.0;
    /// The direction in which a closed gap is looked for. It is along no axis or diagonal, where most gaps run.
    pub const GAP_PROBE: DVec2 = DVec2::new(0.8, 0.6);
    /// A point of one rounded piece is buried if it is this many roundings deep in another, so that pieces
    /// which are flush do not bury each other.
    pub const BURIED_ROUNDINGS: f64 = 16.0;
    /// The foot of a sunk point may be this many times its depth under another child, and at most this share of the
    /// children's radius. Otherwise a point at rest in the crease between the two would come and go.
    pub const BURIED_DEPTHS: f64 = 2.0;
    pub const BURIED_RADII: f64 = 1.0 / 16.0;
    /// A rounding that is buried so little at a seam leans by a greater cosine than this.
    pub const SEAM_COSINE: f32 = 0.9;

    /// So many contacts of a pair wait on the stack, where repeats among them are dropped.
    pub const MAX_WAITING: usize = 24;
    /// So many points of a pair get ids from their faces. Any more are only counted.
    pub const MAX_NAMED: usize = 128;

    /// A shape deep inside a compound or a ground looks for the way out in this many directions.
    pub const EXIT_DIRECTIONS: u16 = 8;
    /// That search starts at the compound's size halved this often, and ends with as many bisections.
    pub const EXIT_HALVINGS: i32 = 10;
    /// The nearest face is then sought within this share of the way out, since the directions are coarse.
    pub const EXIT_RANGE: f64 = 1.0 / 8.0;
    /// A way out that is this near a face's normal is that normal, so that rounding does not tilt it.
    pub const EXIT_SNAP: f64 = 1e-6;
    /// The line between the nearest points of two cores is their normal if it is this many error bounds long.
    /// A shorter one has no reliable direction.
    pub const APART_ERRORS: f64 = 8.0;
}

/// The push-out of shapes that are not both convex.
pub(crate) mod push_out {
    use super::power_of_two;

    /// A depth in a pair of convex pieces is right to this share of their coordinates. It is some hundreds
    /// of `f64` roundings.
    pub const DEPTH_ERROR: f64 = power_of_two(-44);
    /// A point or an edge of no width is given a *hair* of width, or it would slip along the seams between a
    /// solid's pieces. As a share of the coordinates, it is far above the error of a depth, and far below a
    /// float spacing.
    pub const HAIR: f64 = power_of_two(-38);
    /// A probe seeks the pair of pieces that overlaps most deeply at one move. It descends only where a pair
    /// could be this many times as deep as the best so far.
    pub const DEEPER: f64 = 1.5;
    /// From the first pair that overlaps on, a probe measures at most this many pairs.
    pub const SPARE_PIECES: usize = 6;
    /// With up to this many blocked regions the overlap is likely to be shallow, so a candidate move goes
    /// to the exact relation without a probe.
    pub const FEW_REGIONS: usize = 8;
    /// Normals with a lesser sine count as parallel when the hair is taken off a move again.
    pub const LEAST_SINE: f64 = power_of_two(-12);
    /// Between normals that are more opposed than this, a straight nudge would have to be too long.
    pub const CUSP_COSINE: f64 = -0.9;
    /// The search gives up if a move is refused even this many roundings away from a surface.
    pub const MOST_LIFT: f64 = 64.0;

    /// The work of one search, which is 3 ms or so. Looking at a known region or at one of its sides costs 1.
    pub const BUDGET: usize = 1 << 20;
    /// The cost of comparing the boxes of two nodes.
    pub const NODE_PRICE: usize = 6;
    /// The cost of making the region of two pieces, on top of 2 for each of its sides.
    pub const PIECE_PRICE: usize = 16;
    /// The cost of one step of a walker.
    pub const STEP_PRICE: usize = 32;
    /// The cost of a move that the exact relation refuses.
    pub const TRIAL_PRICE: usize = 512;
    /// The most edges that the sweep line may pass, summed over its stops, in one strip of an outline.
    pub const SWEEP_BUDGET: usize = 1 << 22;
    /// An outline is cut into strips of about this many leaves of eight edges. A sprite is then seldom cut,
    /// and making the pieces of a strip takes well under a millisecond.
    pub const LEAVES_PER_STRIP: usize = 128;

    /// A search that gives up falls back on widening rings of this many probes.
    pub const PROBE_DIRECTIONS: u16 = 32;
    /// The ratio of one ring to the last, near the smaller shape's size.
    pub const PROBE_GROWTH: f64 = 1.25;
    /// A ring counts as near the smaller shape's size if it is within this factor of it.
    pub const CLOSE_SPAN: f64 = 1024.0;
    /// The ratio of one ring to the last, far from the smaller shape's size. It is large because there
    /// may be fifty orders of magnitude to cross.
    pub const PROBE_LEAP: f64 = 4.0;
    /// The bisection steps that shorten the first free probe.
    pub const PROBE_HALVINGS: u32 = 16;
}
