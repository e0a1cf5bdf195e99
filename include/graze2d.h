/*
 * graze2d: exact, fast 2D collision detection without physics. MIT OR Apache-2.0.
 * This file is generated from src/ffi; `make header` refreshes it.
 *
 * Numbers. Units and axes are yours. Inputs must be finite and at most 1e15 in magnitude. A "float
 * spacing" is the step from one float to the next at that place. Shapes are "flush" if they touch
 * exactly, with no gap and no overlap.
 *
 * Errors. A call that can fail returns a graze_status. If that is negative, the call has changed
 * nothing, and graze_error_message says why it failed. Hit or miss is always an output, never a status.
 * The one failure that may leave a call half done is GRAZE_ERROR_INTERNAL, a fault in the library.
 *
 * Pointers. A pointer must be null or valid for the size that goes with it, and need not be aligned.
 * Null is an error unless an entry says otherwise. Only graze_allocator_set keeps a pointer after the
 * call.
 *
 * Lists. You pass a buffer and its capacity, and `total` receives the length of the whole list. If the
 * buffer is too small, it holds the beginning of the list and the status is GRAZE_TRUNCATED, so read no
 * more than the lesser of the total and the capacity. A null buffer with capacity 0 just counts.
 *
 * Bulk input is a pointer, a stride and a count. The stride is the number of bytes from one item to the
 * next, so the items may lie inside your own structs; 0 means packed. If one item is invalid, none is
 * applied.
 *
 * Options. Zero a struct of options, and set its `size` with sizeof. A field that is zero has its
 * default. A null pointer to options or to a filter means all defaults.
 *
 * Parts. A result's `part` says which piece of a shape it concerns. A point, circle, segment or capsule
 * is part 0. The sides of a box are 0 (least y), 1 (greatest x), 2 (greatest y) and 3 (least x), in
 * local coordinates. The parts of a geometry are its edges, cells, children or pixels, and the function
 * that creates it says how they are numbered.
 *
 * Threads. A call that takes no world may run on any thread at any time. An entry that takes a world
 * says either that it "is a query" or that it "needs the world alone". Any number of threads may run
 * queries on one world at once. A call that needs the world alone must not overlap any other call on
 * that world; if it does, one of them gives GRAZE_ERROR_BUSY, and there is never a race. The library
 * starts no threads. A call takes under 48 KB of stack.
 *
 * Floating point. On x86, x64 and arm64 a call gives the same answer whichever traps you have unmasked
 * and whichever rounding mode you have set, and it leaves both as they were.
 *
 * Growth. A later version only adds, and may add flags and statuses. So test flags bit by bit, and a
 * status by its sign.
 *
 * Order. Constants and types come first. The functions follow by topic: geometry, two shapes, lines,
 * one shape, arrays, worlds, bodies, world queries, drawing and the mover (a character controller). The
 * inline helpers that fill in a graze_shape come last.
 */

#ifndef GRAZE2D_H
#define GRAZE2D_H

#include <stddef.h>
#include <stdint.h>

/* The calling convention, for a program that is compiled with another default, such as MSVC's /Gv. */
#if defined(_MSC_VER)
#  define GRAZE_CALL __cdecl
#else
#  define GRAZE_CALL
#endif


/// The major version of this header.
#define GRAZE_VERSION_MAJOR 1

/// The minor version of this header. It rises when the API grows.
#define GRAZE_VERSION_MINOR 1

/// The patch version of this header. It rises with fixes.
#define GRAZE_VERSION_PATCH 0

/// A pose flag: negate local x before turning.
#define GRAZE_POSE_MIRROR 1

/// A shape kind: the filled circle whose centre is `a`. With radius 0 it is a point.
#define GRAZE_SHAPE_CIRCLE 1

/// A shape kind: the segment from `a` to `b`. With a radius it is a capsule.
#define GRAZE_SHAPE_SEGMENT 2

/// A shape kind: the filled box with the opposite corners `a` and `b`, in any order.
#define GRAZE_SHAPE_BOX 3

/// A shape kind: the polygon, polyline or other geometry that `geometry` names.
#define GRAZE_SHAPE_GEOMETRY 4

/// A shape kind: `geometry`, with its local x multiplied by a.x and its local y by a.y, without
/// rounding. A negative factor mirrors it, and a factor of zero leaves it no points. `radius` is not
/// scaled, but the radii of a compound's children are multiplied by sqrt(|a.x * a.y|). `b` is zero.
#define GRAZE_SHAPE_SCALED 5

/// A polygon method: the tuned default.
#define GRAZE_POLYGON_AUTOMATIC 0

/// A polygon method: every edge against every other.
#define GRAZE_POLYGON_BRUTE_FORCE 1

/// A polygon method: one bounding volume round the whole polygon, and then brute force.
#define GRAZE_POLYGON_ONE_VOLUME 2

/// A polygon method: a binary tree of bounding volumes.
#define GRAZE_POLYGON_HIERARCHY 3

/// A tile flag: the tile is a one-way platform, which stops the character mover only from above. Every
/// other query treats it as solid.
#define GRAZE_TILE_ONE_WAY 1

/// A tile flag, only with GRAZE_TILE_ONE_WAY: a mover can stand on the tile even if another one-way
/// tile lies on top of it. Without this flag, a column of full one-way tiles has only one floor, at its
/// top.
#define GRAZE_TILE_STACKED 2

/// A tile flag: swap x and y within the cell, before the other two flips. In a cell that is not square,
/// the turned tile keeps its size and the corner (0, height), as in Tiled, so it may need GRAZE_TILE_CLIP.
/// The three flips are in the order of Tiled's three highest bits, so the flags of one of its tile ids are
/// (id >> 29) * GRAZE_TILE_FLIP_DIAGONAL.
#define GRAZE_TILE_FLIP_DIAGONAL 4

/// A tile flag: mirror the shape along y, about the middle of the cell.
#define GRAZE_TILE_FLIP_Y 8

/// A tile flag: mirror the shape along x, about the middle of the cell.
#define GRAZE_TILE_FLIP_X 16

/// A tile flag: cut the shape off where it sticks out of the cell. Without it, such a shape is an error.
#define GRAZE_TILE_CLIP 32

/// A sprite flag: swap the source rectangle's left and right, as SpriteEffects.FlipHorizontally does.
#define GRAZE_SPRITE_FLIP_X 1

/// A sprite flag: swap its top and bottom, as SpriteEffects.FlipVertically does.
#define GRAZE_SPRITE_FLIP_Y 2

/// A sprite flag: alpha is the first byte of a pixel, not the last.
#define GRAZE_SPRITE_ALPHA_FIRST 4

/// A relation: the shapes share no point.
#define GRAZE_APART 0

/// A relation: the shapes share a point, but do not overlap.
#define GRAZE_TOUCHING 1

/// A relation: the shapes do more than touch. A point of one is strictly inside the other's area, or
/// their interiors meet, or two zero-width edges cross at a point that is an end of neither. If either
/// has a radius, they overlap when the unrounded shapes are nearer than the sum of the radii.
#define GRAZE_OVERLAPPING 2

/// A hit flag: something was hit.
#define GRAZE_HIT 1

/// A hit flag, set with GRAZE_HIT: the shapes overlapped before the move.
#define GRAZE_HIT_STARTED_INSIDE 2

/// A line's extent: from `a` to `b`.
#define GRAZE_LINE_SEGMENT 0

/// A line's extent: from `a` through `b` and on.
#define GRAZE_LINE_RAY 1

/// A line's extent: through `a` and `b`, without an end.
#define GRAZE_LINE_INFINITE 2

/// A kind of crossing: the lines share no point.
#define GRAZE_CROSSING_NONE 0

/// A kind of crossing: the lines share one point, which is an end of either.
#define GRAZE_CROSSING_TOUCH 1

/// A kind of crossing: the lines share one point, which is an end of neither.
#define GRAZE_CROSSING_CROSS 2

/// A kind of crossing: the lines share a stretch.
#define GRAZE_CROSSING_COLLINEAR 3

/// A kind of passage: the line goes into the shape's interior.
#define GRAZE_PASSAGE_ENTER 1

/// A kind of passage: the line comes out of the shape's interior.
#define GRAZE_PASSAGE_LEAVE 2

/// A kind of passage: the line meets the outline, but neither goes in nor comes out. That happens at a
/// tangent, a corner, a zero-width edge, or an end of a stretch along the outline.
#define GRAZE_PASSAGE_TOUCH 3

/// A passage flag: the line runs along the outline from here to the next passage.
#define GRAZE_PASSAGE_ALONG 1

/// A bounding volume: the smallest box along the axes (AABB).
#define GRAZE_VOLUME_BOX 0

/// A bounding volume: the smallest circle.
#define GRAZE_VOLUME_CIRCLE 1

/// A bounding volume: the box of least area, at any angle (OBB).
#define GRAZE_VOLUME_ORIENTED_BOX 2

/// An operation of graze_shape_combine: what is in either shape.
#define GRAZE_COMBINE_UNION 0

/// An operation of graze_shape_combine: what is in `a` and not in `b`.
#define GRAZE_COMBINE_SUBTRACT 1

/// An operation of graze_shape_combine: what is in both shapes.
#define GRAZE_COMBINE_INTERSECT 2

/// A way to find pairs: the tuned default, which keeps its work from one call to the next.
#define GRAZE_PAIRS_AUTOMATIC 0

/// A way to find pairs: every box against every other.
#define GRAZE_PAIRS_BRUTE_FORCE 1

/// A way to find pairs: a line sweeps along x, and keeps the boxes that it crosses in order of y.
#define GRAZE_PAIRS_SWEEP 2

/// A way to find pairs: an interval tree over x, each of whose nodes has an interval tree over y.
#define GRAZE_PAIRS_INTERVAL_TREE 3

/// A world flag: leave pairs that only touch out of graze_world_pairs and graze_world_events.
#define GRAZE_WORLD_SKIP_TOUCHING 1

/// An event kind: two bodies have become a pair.
#define GRAZE_EVENT_BEGIN 1

/// An event kind: two bodies are no longer a pair. Either may have been destroyed.
#define GRAZE_EVENT_END 2

/// A body flag: hidden from pairs and queries; see graze_body_set_enabled.
#define GRAZE_BODY_DISABLED 1

/// A body flag: a platform that stops the character mover only from above. Pairs, events and queries
/// ignore this.
#define GRAZE_BODY_ONE_WAY 2

/// A body flag for bullets (continuous collision): graze_world_events also reports what the body has
/// passed through since the last such call. The body is swept in a straight line from its pose then to
/// its pose now, and turns the shorter way. Other fast bodies are swept at the same time, and the rest
/// stand where they are now. To move it without a sweep, use graze_body_teleport.
#define GRAZE_BODY_FAST 4

/// A body flag: for a world's contacts, all bodies that have it act as their union, so nothing snags on a
/// seam between two of them. They have no contacts with each other. Pairs, events and other queries ignore
/// this.
#define GRAZE_BODY_GROUND 8

/// A filter flag: leave out matches that only touch. It has no effect on casts, nearest queries and views.
#define GRAZE_FILTER_SKIP_TOUCHING 1

/// A mover flag: pass through one-way platforms in this move. One move downward is enough to drop.
#define GRAZE_MOVER_DROP_THROUGH 1

/// A mover flag: leave the floor where it falls away, instead of following it.
#define GRAZE_MOVER_NO_SNAP 2

/// A mover flag: a sloped ceiling ends a jump, instead of deflecting it sideways.
#define GRAZE_MOVER_NO_CEILING_SLIDE 4

/// A flag of a move, and a kind of surface: the mover ends on a floor.
#define GRAZE_ON_FLOOR 1

/// A flag of a move, and a kind of surface: the mover ran into a wall.
#define GRAZE_ON_WALL 2

/// A flag of a move, and a kind of surface: the mover ran into a ceiling.
#define GRAZE_ON_CEILING 4

/// A flag of a move: the mover overlaps something and has no room to go. It made no move of its own.
#define GRAZE_STUCK 8

/// A flag of a passenger: it rode on the solid, or on another passenger that was moved.
#define GRAZE_PASSENGER_CARRIED 1

/// A flag of a passenger: the solid pushed it, directly or through other passengers.
#define GRAZE_PASSENGER_PUSHED 2

/// A flag of a passenger: it had no room to get out of the solid's way. For as long as it overlaps
/// something, its own moves give GRAZE_STUCK, unless its state is zeroed.
#define GRAZE_PASSENGER_CRUSHED 4

/// What every call that can fail returns: 0 for success, positive for success with a note, negative
/// for an error. A call that fails has changed nothing, its outputs included.
typedef int32_t graze_status;

/// Gives `size` bytes at a multiple of `alignment`, or null if it has none. The size is never 0, and the
/// alignment is a power of two that may be more than malloc gives.
typedef void *(GRAZE_CALL *graze_allocate_function)(void *context, size_t size, size_t alignment);

/// Takes back a block, which is never null, with the size and alignment that it was asked for with.
typedef void (GRAZE_CALL *graze_free_function)(void *context, void *block, size_t size, size_t alignment);

/// A point or a vector, laid out like the Vector2 of XNA and of System.Numerics.
typedef struct graze_vec2 {
    /// The first coordinate.
    float x;
    /// The second coordinate. It may point up or down.
    float y;
} graze_vec2;

/// Options of graze_polygon_create. Zero means default.
typedef struct graze_polygon_options {
    /// Set this to sizeof(graze_polygon_options).
    uint32_t size;
    /// Reserved: 0.
    uint32_t flags;
    /// How graze_relate finds the edges that another shape may meet: a GRAZE_POLYGON_ constant. It
    /// changes only the speed, never a result, and polygons of different methods can be tested against
    /// each other.
    uint32_t method;
    /// A GRAZE_VOLUME_ constant for GRAZE_POLYGON_ONE_VOLUME and _HIERARCHY; otherwise 0.
    uint32_t volume;
} graze_polygon_options;

/// The id of a polygon, polyline or other prepared geometry; 0 for none. Geometry is immutable, so any
/// number of shapes, bodies, worlds and threads may share it.
typedef uint64_t graze_geometry;

/// Where a shape stands: it is mirrored if asked, then turned about its local origin, then moved. A
/// local point (x, y), once mirrored, stands at (c*x - s*y + position.x, s*x + c*y + position.y)
/// without any rounding, where graze_rotation gives c and s.
typedef struct graze_pose {
    /// Where the local origin stands.
    struct graze_vec2 position;
    /// In radians. A positive angle turns +x toward +y.
    float angle;
    /// 0 or GRAZE_POSE_MIRROR.
    uint32_t flags;
} graze_pose;

/// Any shape, as a plain value with nothing to free. Fields that its kind does not use must be zero.
/// The helpers at the end of this header (graze_circle, graze_box, graze_at, ...) fill one in.
typedef struct graze_shape {
    /// One of GRAZE_SHAPE_CIRCLE, _SEGMENT, _BOX, _GEOMETRY and _SCALED.
    uint32_t kind;
    /// Rounds a shape of any kind: it becomes every point within this distance of the unrounded shape.
    /// It must not be negative.
    float radius;
    /// A circle's centre, a segment's start or a box's corner, in local coordinates, or else the
    /// scale of a GRAZE_SHAPE_SCALED.
    struct graze_vec2 a;
    /// A segment's end or a box's opposite corner, in local coordinates.
    struct graze_vec2 b;
    /// Where the shape stands.
    struct graze_pose pose;
    /// The geometry of a GRAZE_SHAPE_GEOMETRY or a GRAZE_SHAPE_SCALED.
    graze_geometry geometry;
} graze_shape;

/// An entry of a tile map's palette. All zeros is an empty cell.
typedef struct graze_tile {
    /// What the cell holds: any shape within the box from (0, 0) to the tile size. A compound holds several
    /// shapes. Arcs become polygons, with 32 edges to a circle. The shape's scale and pose are applied, and
    /// then the flips.
    struct graze_shape shape;
    /// Any of the GRAZE_TILE_ flags.
    uint32_t flags;
    /// Must be 0.
    uint32_t reserved;
} graze_tile;

/// A new tile for one cell of a map.
typedef struct graze_tile_edit {
    /// The cell's place along x.
    uint32_t column;
    /// The cell's place along y.
    uint32_t row;
    /// An index into the map's palette.
    uint16_t tile;
    /// Must be 0.
    uint16_t reserved;
} graze_tile_edit;

/// Takes the point (x, y) to x * x_axis + y * y_axis + offset.
typedef struct graze_transform {
    /// Where (1, 0) goes, before the offset.
    struct graze_vec2 x_axis;
    /// Where (0, 1) goes, before the offset.
    struct graze_vec2 y_axis;
    /// Where the origin goes.
    struct graze_vec2 offset;
} graze_transform;

/// How to read an image. With only `size`, `width` and `height` set, it is all of an RGBA or BGRA image,
/// such as XNA's Color[], and every pixel that is not fully transparent is solid.
///
/// Pixel (x, y) of the source rectangle covers the square from (x, y) to (x + 1, y + 1). It is then
/// flipped within the rectangle, and `origin` is subtracted, as SpriteBatch.Draw does.
typedef struct graze_sprite {
    /// Set this to sizeof(graze_sprite).
    uint32_t size;
    /// GRAZE_SPRITE_ flags.
    uint32_t flags;
    /// The width of the whole image, in pixels.
    uint32_t width;
    /// The height of the whole image, in pixels.
    uint32_t height;
    /// The bytes from one pixel to the next; 0 means 4. Give 1 for alpha alone.
    uint32_t pixel_stride;
    /// The bytes from one row to the next; 0 means packed.
    uint32_t row_stride;
    /// The left column of the source rectangle, which is the part of the image to use and must lie
    /// within it. If all four `source_` fields are zero, the whole image is used.
    uint32_t source_x;
    /// The top row of the source rectangle.
    uint32_t source_y;
    /// The width of the source rectangle, at most 16,384.
    uint32_t source_width;
    /// The height of the source rectangle, at most 16,384.
    uint32_t source_height;
    /// A pixel is solid if its alpha is above this; at most 255.
    uint32_t threshold;
    /// The point of the source rectangle that a pose places and turns about; at most 65,536 in
    /// magnitude. A flip does not move it.
    struct graze_vec2 origin;
} graze_sprite;

/// A cell of a tile map, or a child of a compound, that a shape meets.
typedef struct graze_part_match {
    /// A cell as row * columns + column, or the index of a child.
    uint32_t part;
    /// GRAZE_TOUCHING or GRAZE_OVERLAPPING.
    uint32_t relation;
} graze_part_match;

/// The shortest way from one shape to another.
typedef struct graze_gap {
    /// The distance, which is 0 exactly when the shapes touch or overlap. It is the largest float if
    /// either shape has no points.
    float distance;
    /// The nearest point of the first shape. If they are not apart, a point of both.
    struct graze_vec2 point_a;
    /// The nearest point of the second shape. If they are not apart, the same as `point_a`.
    struct graze_vec2 point_b;
} graze_gap;

/// The point of a shape's surface that is nearest to a given point.
typedef struct graze_surface_point {
    /// The signed distance. It is negative exactly when the given point is strictly inside, and 0
    /// exactly when it is on the surface. It is the largest float if the shape has no points.
    float distance;
    /// The nearest point of the surface.
    struct graze_vec2 point;
    /// The unit normal, which points out of the shape. `distance` grows in this direction.
    struct graze_vec2 normal;
    /// The part of the shape that holds `point`.
    uint32_t part;
} graze_surface_point;

/// The id of a body, which is a shape in one world; 0 for none. Once the body is destroyed, its id is
/// refused for good. Ids depend only on the world's tag and on the sequence of creates and destroys.
typedef uint64_t graze_body;

/// Where a moving shape first hits another. A miss is all zeros, except that its `fraction` is 1.
typedef struct graze_hit {
    /// 0 for a miss, else GRAZE_HIT and perhaps GRAZE_HIT_STARTED_INSIDE.
    uint32_t flags;
    /// The share of the motion before the hit, from 0 to 1, both included.
    float fraction;
    /// The point of the target that is hit. With GRAZE_HIT_STARTED_INSIDE, it is a point of both shapes.
    struct graze_vec2 point;
    /// The unit normal, which points out of the target. It is zero with GRAZE_HIT_STARTED_INSIDE.
    struct graze_vec2 normal;
    /// The part of the target that is hit.
    uint32_t part;
    /// Always 0.
    uint32_t reserved;
    /// The body that is hit; 0 outside a world.
    graze_body body;
    /// That body's user value; 0 outside a world.
    uint64_t user;
} graze_hit;

/// A change of pose, made at a steady rate. After a `fraction` of it, a shape has the position
/// `position + fraction * translation` and the angle `angle + fraction * turn`, in float arithmetic
/// with each product rounded first. All zeros is standing still.
typedef struct graze_motion {
    /// What is added to the position.
    struct graze_vec2 translation;
    /// What is added to the angle, in radians. It may be more than a whole turn.
    float turn;
} graze_motion;

/// One point of a graze_contact.
typedef struct graze_contact_point {
    /// Midway between the two surfaces, and no farther from either shape than the depth or the gap.
    struct graze_vec2 point;
    /// How far the surfaces have passed each other along the normal; negative across a gap.
    float depth;
    /// Names this point for as long as the same features meet, so that a solver can carry its impulse
    /// over to the next frame (warm starting). No other point of the two shapes has the same id, and it
    /// stays the same along a flat floor of many tiles or edges, although the part changes.
    uint32_t id;
} graze_contact_point;

/// A place where two shapes push on each other: a contact manifold, for a physics solver.
typedef struct graze_contact {
    /// The unit normal, which points from the first shape to the second.
    struct graze_vec2 normal;
    /// The part of the first shape that the contact is on.
    uint32_t part_a;
    /// The part of the second shape that the contact is on.
    uint32_t part_b;
    /// How many of `points` are in use: 1 or 2.
    uint32_t point_count;
    /// Reserved: 0.
    uint32_t reserved;
    /// The points. One that is not in use is all zero.
    struct graze_contact_point points[2];
} graze_contact;

/// A point where the outlines of two shapes meet.
typedef struct graze_outline_crossing {
    /// Where it is.
    struct graze_vec2 point;
    /// The part of the first shape that holds the point.
    uint32_t part_a;
    /// The part of the second shape that holds the point.
    uint32_t part_b;
} graze_outline_crossing;

/// A segment, a ray or an infinite line: the points a + t(b - a) whose parameter t is within the
/// extent. If `a` equals `b`, it is that one point, whatever the extent.
typedef struct graze_line {
    /// The point with parameter 0.
    struct graze_vec2 a;
    /// The point with parameter 1. It is a point, not a direction, for a ray too.
    struct graze_vec2 b;
    /// One of GRAZE_LINE_SEGMENT, _RAY and _INFINITE.
    uint32_t extent;
} graze_line;

/// Where two lines meet. All zero if they do not.
typedef struct graze_crossing {
    /// One of GRAZE_CROSSING_NONE, _TOUCH, _CROSS and _COLLINEAR.
    uint32_t kind;
    /// The parameter of `point` on the first line.
    float s;
    /// The parameter of `point` on the second line.
    float t;
    /// The shared point. If the lines share a stretch, this is the end of it that comes first along the
    /// first line. A stretch with one end gives that end, and one without ends gives the first line's
    /// `a`.
    struct graze_vec2 point;
    /// The other end of a stretch that has two, and otherwise `point`.
    struct graze_vec2 end;
} graze_crossing;

/// The point of a line that is nearest to another point.
typedef struct graze_line_point {
    /// Where it is.
    struct graze_vec2 point;
    /// Its parameter on the line, clamped to the largest float.
    float t;
    /// How far it is from the other point. This is 0 exactly when that point is on the line.
    float distance;
} graze_line_point;

/// A point where a line meets an outline.
typedef struct graze_passage {
    /// One of GRAZE_PASSAGE_ENTER, _LEAVE and _TOUCH. Entering and leaving alternate. At an end of
    /// the line, it is what the line would do if it went on.
    uint32_t kind;
    /// The parameter on the line, clamped to the largest float.
    float t;
    /// Where it is.
    struct graze_vec2 point;
    /// The unit normal, which points out of the shape. On a zero-width edge it faces the oncoming line.
    struct graze_vec2 normal;
    /// The part of the shape that holds `point`.
    uint32_t part;
    /// 0 or GRAZE_PASSAGE_ALONG.
    uint32_t flags;
} graze_passage;

/// The id of a pair finder, which is the memory that graze_boxes_find_pairs keeps between calls; 0 for none.
typedef uint64_t graze_finder;

/// The opposite corners of a box, in any order, or the ends of a segment.
typedef struct graze_point_pair {
    /// One point.
    struct graze_vec2 a;
    /// The other.
    struct graze_vec2 b;
} graze_point_pair;

/// Two indices into the caller's array.
typedef struct graze_index_pair {
    /// The lower index.
    uint32_t a;
    /// The higher index.
    uint32_t b;
} graze_index_pair;

/// Two segments that share a point.
typedef struct graze_segment_crossing {
    /// The lower of their indices.
    uint32_t a;
    /// The higher.
    uint32_t b;
    /// What graze_line_intersect gives for `a` and `b`, in that order.
    struct graze_crossing crossing;
} graze_segment_crossing;

/// Options of graze_world_create. Zero means default.
typedef struct graze_world_options {
    /// Set this to sizeof(graze_world_options).
    uint32_t size;
    /// 0 or GRAZE_WORLD_SKIP_TOUCHING.
    uint32_t flags;
    /// A number up to 65,535 that becomes a part of every body id; 0 picks one that no other live world
    /// has. Set it for lockstep games and replays: worlds with the same tag give the same ids for the
    /// same creates and destroys, on any machine. They cannot tell each other's ids from their own.
    uint32_t tag;
    /// How graze_world_pairs finds its pairs: a GRAZE_PAIRS_ constant. It changes no result, and queries
    /// work under every method.
    uint32_t method;
} graze_world_options;

/// The id of a world, which is a set of bodies that is indexed for queries; 0 for none. There is no
/// step to call: every query sees every completed change.
typedef uint64_t graze_world;

/// Two bodies that can pair, and that touch, overlap or are within a margin. Two bodies can pair if
/// both are enabled, they share no group, and each has a layer that the other does not ignore.
typedef struct graze_pair {
    /// One body.
    graze_body a;
    /// The other.
    graze_body b;
    /// The user value of `a`.
    uint64_t user_a;
    /// The user value of `b`.
    uint64_t user_b;
    /// GRAZE_TOUCHING or GRAZE_OVERLAPPING. Only graze_world_pairs_within also gives GRAZE_APART.
    uint32_t relation;
    /// Reserved: 0.
    uint32_t reserved;
} graze_pair;

/// A place where two bodies push on each other.
typedef struct graze_body_contact {
    /// The body that is the contact's first shape.
    graze_body a;
    /// The body that is its second shape.
    graze_body b;
    /// The user value of `a`.
    uint64_t user_a;
    /// The user value of `b`.
    uint64_t user_b;
    /// The contact, whose normal points from `a` to `b`.
    struct graze_contact contact;
} graze_body_contact;

/// Which bodies a query sees. Null, or zero in all but `size`, means every enabled body.
typedef struct graze_filter {
    /// Set this to sizeof(graze_filter).
    uint32_t size;
    /// 0 or GRAZE_FILTER_SKIP_TOUCHING.
    uint32_t flags;
    /// A bit for each layer to ignore. The query sees a body if that has a layer which is not ignored
    /// here. What the body itself ignores does not matter.
    uint64_t ignore;
    /// 0, or a live body to leave out, such as the one that asks.
    graze_body skip;
    /// 0, or a group whose bodies to leave out. Unlike `skip`, it stays valid when those bodies are destroyed.
    uint64_t skip_group;
} graze_filter;

/// A pair that began or ended.
typedef struct graze_event {
    /// One body. A begin and its end have the two bodies in the same order.
    graze_body a;
    /// The other.
    graze_body b;
    /// The user value of `a`. If `a` has been destroyed, it is the value that the previous call for events saw.
    uint64_t user_a;
    /// Likewise for `b`.
    uint64_t user_b;
    /// GRAZE_EVENT_BEGIN or GRAZE_EVENT_END.
    uint32_t kind;
    /// For a begin that the sweep of a GRAZE_BODY_FAST body found, the share of its motion before the
    /// touch. So the begin with the least fraction is what a bullet struck first. For any other event
    /// it is 1.
    float fraction;
} graze_event;

/// Options of a new body. Zero means default.
typedef struct graze_body_options {
    /// Set this to sizeof(graze_body_options).
    uint32_t size;
    /// Any of the GRAZE_BODY_ flags.
    uint32_t flags;
    /// Any value of yours, such as an index or a pointer. It comes back in every result that names the body.
    uint64_t user;
    /// A bit for each layer that the body is on. 0 means the first layer, as 1 does.
    uint64_t layers;
    /// A bit for each layer that it ignores. Two bodies pair when each has a layer that the other does
    /// not ignore.
    uint64_t ignore;
    /// Two bodies with the same group, other than 0, never pair. See graze_body_set_group.
    uint64_t group;
} graze_body_options;

/// A body that touches or overlaps what was asked about.
typedef struct graze_match {
    /// The body.
    graze_body body;
    /// Its user value.
    uint64_t user;
    /// GRAZE_TOUCHING or GRAZE_OVERLAPPING.
    uint32_t relation;
    /// Reserved: 0.
    uint32_t reserved;
} graze_match;

/// A body, and how far it is from what was asked about.
typedef struct graze_neighbor {
    /// The body.
    graze_body body;
    /// Its user value.
    uint64_t user;
    /// As graze_distance gives it, from the shape that was asked about to the body.
    struct graze_gap gap;
    /// Reserved: 0.
    uint32_t reserved;
} graze_neighbor;

/// A line segment of an outline, in world coordinates.
typedef struct graze_stroke {
    /// One end.
    struct graze_vec2 a;
    /// The other end; the same for a shape that is a point.
    struct graze_vec2 b;
    /// The part of the shape that it belongs to.
    uint32_t part;
    /// Always 0.
    uint32_t reserved;
    /// The body that it belongs to; 0 outside a world.
    graze_body body;
    /// That body's user value; 0 outside a world.
    uint64_t user;
} graze_stroke;

/// Where an eye stands, and where it looks.
typedef struct graze_view {
    /// Set this to sizeof(graze_view).
    uint32_t size;
    /// Must be 0.
    uint32_t flags;
    /// Where the eye is.
    struct graze_vec2 eye;
    /// One corner of the box to look within. The eye must be in the box, or on it.
    struct graze_vec2 corner_a;
    /// The opposite corner.
    struct graze_vec2 corner_b;
    /// The middle of the cone, in radians. A view all round starts here.
    float heading;
    /// The whole angle of the cone, which must not be negative. 0, or a whole turn or more, means all round.
    float spread;
    /// How closely the stretches follow an arc, as for graze_shape_strokes.
    float tolerance;
} graze_view;

/// How a mover, which is a character that moves and slides, treats what it meets. Null, or zero in all
/// but `size`, suits a top-down game: every surface is a wall.
typedef struct graze_mover_options {
    /// Set this to sizeof(graze_mover_options).
    uint32_t size;
    /// Any of GRAZE_MOVER_DROP_THROUGH, GRAZE_MOVER_NO_SNAP and GRAZE_MOVER_NO_CEILING_SLIDE.
    uint32_t flags;
    /// The direction against gravity, of any length: (0, -1) if y points down. Zero means that there
    /// are no floors and no ceilings.
    struct graze_vec2 up;
    /// The steepest slope that counts as a floor, in radians. It must be less than a quarter turn. 0
    /// means 50 degrees.
    float max_slope;
    /// The highest ledge that a mover on the floor walks up or down.
    float step_height;
    /// How far a mover on the floor is pulled down to stay on it. Steps and slopes are followed even if
    /// this is 0.
    float snap_distance;
    /// Must be 0.
    uint32_t reserved;
    /// A bit for each layer to ignore, as in graze_filter.
    uint64_t ignore;
    /// 0, or a live body to leave out.
    graze_body skip;
    /// 0, or a group whose bodies to leave out, as in graze_filter.
    uint64_t skip_group;
    /// How far the mover may be nudged sideways, round the corner of a ceiling or into a doorway.
    float corner_correction;
    /// If not 0, the mover's position keeps to multiples of this, and its state keeps the rest of the motion.
    float pixel_size;
    /// The side on which one-way bodies and tiles block, in each body's own coordinates, so that it turns
    /// with the body. Zero means `up`, however the body is turned.
    struct graze_vec2 one_way_side;
} graze_mover_options;

/// A body under a mover, and where it stood after the mover's last move. The library fills this in.
typedef struct graze_platform {
    /// The body, or 0 for none. It may since have been destroyed.
    graze_body body;
    /// Its position then.
    struct graze_vec2 position;
    /// The point of it that was under the mover.
    struct graze_vec2 point;
    /// Its angle then.
    float angle;
    /// How often graze_body_teleport had been called for it then. Keep it as the library wrote it.
    uint32_t reserved;
} graze_platform;

/// What a mover remembers from one move to the next. Keep one for each mover, and save it with the
/// game. Zero it at the start, and after you teleport the mover.
typedef struct graze_mover_state {
    /// What the mover stands on.
    struct graze_platform floor;
    /// A one-way body not far below, which picks the mover up if it rises past its feet. During a drop, it
    /// is the body that the mover drops through.
    struct graze_platform below;
    /// The normal of the floor.
    struct graze_vec2 floor_normal;
    /// With a pixel size, the motion that has not yet come to a whole pixel.
    struct graze_vec2 remainder;
    /// What else the next move must know, such as a drop that is under way. Save and copy it with the
    /// rest. Its bits are the library's own, so neither read nor change them.
    uint64_t opaque;
    /// Reserved: 0.
    uint32_t reserved[2];
} graze_mover_state;

/// A surface that a mover met; all zeros for none.
typedef struct graze_surface {
    /// GRAZE_ON_FLOOR, GRAZE_ON_WALL or GRAZE_ON_CEILING.
    uint32_t kind;
    /// The part of the body's shape.
    uint32_t part;
    /// Where it was met.
    struct graze_vec2 point;
    /// The unit normal, which points out of the surface.
    struct graze_vec2 normal;
    /// The body whose surface it is.
    graze_body body;
    /// That body's user value.
    uint64_t user;
} graze_surface;

/// The outcome of a move.
typedef struct graze_moved {
    /// Any of GRAZE_ON_FLOOR, GRAZE_ON_WALL, GRAZE_ON_CEILING and GRAZE_STUCK.
    uint32_t flags;
    /// How many of `surfaces` are set.
    uint32_t surface_count;
    /// The final position. Unless GRAZE_STUCK is set, the mover overlaps nothing solid there.
    struct graze_vec2 position;
    /// Your motion, less what went into the surfaces that the mover met. Divided by the time step, it
    /// is the velocity to go on with.
    struct graze_vec2 kept_motion;
    /// How far a moving platform carried the mover, before its own motion.
    struct graze_vec2 carried;
    /// How far the mover was then pushed to end an overlap, also before its own motion.
    struct graze_vec2 recovered;
    /// What it stands on at the end.
    struct graze_surface floor;
    /// The last wall that it ran into.
    struct graze_surface wall;
    /// The last ceiling that it ran into.
    struct graze_surface ceiling;
    /// The first eight surfaces met, in order. A body is listed once for each normal.
    struct graze_surface surfaces[8];
} graze_moved;

/// A mover that graze_body_move_solid may carry or push. Set `body`, and zero the rest at the start.
typedef struct graze_passenger {
    /// The mover's body.
    graze_body body;
    /// The state that its own moves use.
    struct graze_mover_state state;
    /// An output: how far the call moved it.
    struct graze_vec2 offset;
    /// An output: any of GRAZE_PASSENGER_CARRIED, GRAZE_PASSENGER_PUSHED and GRAZE_PASSENGER_CRUSHED.
    uint32_t flags;
    /// Must be 0.
    uint32_t reserved;
} graze_passenger;

/// Success.
#define GRAZE_OK 0

/// Success, but the list is longer than the buffer, which holds its beginning.
#define GRAZE_TRUNCATED 1

/// Success, but the search for a push-out was cut short. The move ends the overlap, but a shorter one
/// may exist.
#define GRAZE_NOT_SHORTEST 2

/// An argument is null, malformed or out of range.
#define GRAZE_ERROR_ARGUMENT -1

/// An id is 0, has been destroyed, belongs to another world, or names the wrong kind of object.
#define GRAZE_ERROR_HANDLE -2

/// Another thread is using the world in a way that clashes with this call, or it is too late to set an allocator.
#define GRAZE_ERROR_BUSY -3

/// Memory ran out.
#define GRAZE_ERROR_MEMORY -4

/// The input is larger than a documented limit.
#define GRAZE_ERROR_LIMIT -5

/// A fault in the library, caught at the boundary. Please report it. If the call took a world, that world
/// now answers every call with this status, until you clear, restore or destroy it.
#define GRAZE_ERROR_INTERNAL -6

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/// The library's version, as major * 1000000 + minor * 1000 + patch. A program runs with any library
/// whose version is at least the GRAZE_VERSION that it was compiled with.
uint32_t GRAZE_CALL graze_version(void);

/// The name of a status, such as "GRAZE_ERROR_BUSY", or "unknown status". It is never null, and must
/// not be freed.
const char *GRAZE_CALL graze_status_name(graze_status status);

/// Why this thread's latest failed call failed, such as "points[17].y is NaN", or "" if none has. It is
/// never null, and must not be freed. The text stays until another call fails on this thread, or the
/// thread ends.
const char *GRAZE_CALL graze_error_message(void);

/// Makes the library take all its memory from `allocate`, and give it back to `release`, for as long as
/// it is loaded. Call this once, before any other call: once the library has taken memory, this gives
/// GRAZE_ERROR_BUSY.
///
/// Both functions get `context`, which may be null. They run on whichever threads call the library,
/// perhaps at once, and must not call the library themselves, throw or longjmp. If `allocate` gives
/// null, the call that needed the memory fails with GRAZE_ERROR_MEMORY.
///
/// A library that Cargo has built without the feature `host-allocator` keeps Rust's allocator, and
/// gives GRAZE_ERROR_BUSY. The Makefile and CMake turn the feature on.
graze_status GRAZE_CALL graze_allocator_set(graze_allocate_function allocate,
                                            graze_free_function release,
                                            void *context);

/// Gives the cosine (x) and sine (y) by which a pose with this angle is turned. They have the same
/// bits on every platform, and are exactly 0 and +-1 for the floats nearest to whole quarter turns,
/// up to 16 each way, so that turned tiles stay flush.
graze_status GRAZE_CALL graze_rotation(float angle, struct graze_vec2 *cos_sin);

/// Creates a polygon, convex or not, from up to 16,777,216 points, which are copied.
///
/// A ring is a closed loop of consecutive points. `ring_sizes` has `ring_count` entries that add up to
/// `point_count`; null and 0 mean one ring. The polygon is the even-odd fill of its rings plus their
/// edges, so holes, islands, spikes and self-crossings all have a meaning. A stretch that two rings
/// share cancels. Winding, ring order and repeated points do not matter. A `point_count` of 0 is an
/// error. `options` may be null.
///
/// The `part` of an edge is the index in `points` of its start.
graze_status GRAZE_CALL graze_polygon_create(const struct graze_vec2 *points,
                                             uint32_t point_count,
                                             const uint32_t *ring_sizes,
                                             uint32_t ring_count,
                                             const struct graze_polygon_options *options,
                                             graze_geometry *out);

/// Creates an open chain of zero-width edges from up to 16,777,216 points, which are copied. It may
/// cross itself. Repeat the first point to close it; it still has no inside. A chain of one point is
/// that point, and a `point_count` of 0 is an error.
///
/// The `part` of an edge is the index in `points` of its start.
graze_status GRAZE_CALL graze_polyline_create(const struct graze_vec2 *points,
                                              uint32_t point_count,
                                              graze_geometry *out);

/// Creates the ellipse within the box that has these opposite corners, as a convex polygon that touches
/// the middle of each side of the box. Its corners lie on the ellipse, and its edges at most
/// `tolerance` inside. A tolerance of 0 gives 32 edges. However small the tolerance, there are at most
/// 572 edges, which are right to 1/65,536 of the longer radius.
///
/// The `part` of an edge is the index of its start among the corners that graze_shape_hull gives.
graze_status GRAZE_CALL graze_ellipse_create(const struct graze_vec2 *corner_a,
                                             const struct graze_vec2 *corner_b,
                                             float tolerance,
                                             graze_geometry *out);

/// Destroys a geometry's id. The geometry itself lives on while a body uses it. Any thread may call
/// this at any time; calls in flight finish first. Destroying it twice is an error.
graze_status GRAZE_CALL graze_geometry_destroy(graze_geometry geometry);

/// Creates a tile map from `tile_count` palette indices, row after row of `columns`. Everything is
/// copied. If `palette` is null and its count is 0, index 0 is an empty cell and 1 is a full one.
///
/// The map is the union of its tiles, so only its outer edges are surfaces. The cell at (column, row)
/// starts at that multiple of `tile_size`, rounded to floats, and its `part` is row * columns + column.
/// A map takes about 2 bytes a cell. It may have 65,536 cells a side and 2^28 in all, and its palette
/// 65,536 entries with 16,777,216 edges in all. An index outside the palette, and a count that does not
/// fill whole rows, are errors.
graze_status GRAZE_CALL graze_tile_map_create(const uint16_t *tiles,
                                              uint32_t tile_count,
                                              uint32_t columns,
                                              const struct graze_vec2 *tile_size,
                                              const struct graze_tile *palette,
                                              uint32_t palette_count,
                                              graze_geometry *out);

/// Creates a tile map as graze_tile_map_create does, and puts each palette entry on layers. `layers`
/// has `palette_count` entries, each with a bit for each layer. An entry of 0 means the layers of the
/// map's body.
///
/// In a world, whatever meets the map (a query with its filter, a mover, or another body) sees only the
/// tiles that have a layer which it does not ignore. So the side between a seen tile and an ignored one
/// is a surface. Calls without a world see every tile. Edits keep the layers, and a compound, a
/// transformed copy or a combination loses them. The entries that are not empty may have up to 32
/// different values in `layers`; more give GRAZE_ERROR_LIMIT.
graze_status GRAZE_CALL graze_tile_map_create_layered(const uint16_t *tiles,
                                                      uint32_t tile_count,
                                                      uint32_t columns,
                                                      const struct graze_vec2 *tile_size,
                                                      const struct graze_tile *palette,
                                                      const uint64_t *layers,
                                                      uint32_t palette_count,
                                                      graze_geometry *out);

/// Creates a copy of a tile map with some cells changed. The edits are applied in order. It shares all
/// but a few kilobytes around each edit with `map`, which stays as it is. To change a body's map, give
/// the copy to graze_body_set_shape and destroy the old one.
graze_status GRAZE_CALL graze_tile_map_edit(graze_geometry map,
                                            const struct graze_tile_edit *edits,
                                            uint32_t edit_count,
                                            graze_geometry *out);

/// Gives the palette index in one cell of a tile map. A cell outside the map is an error.
graze_status GRAZE_CALL graze_tile_map_get(graze_geometry map, uint32_t column, uint32_t row, uint32_t *tile);

/// Creates a compound: the union of shapes of any kinds, with up to 16,777,216 edges in all. The `part`
/// of a child is its index. An edge with solid on both sides is no surface. A compound without children
/// collides with nothing.
///
/// The children are copied, each vertex rounded to the nearest floats where its pose puts it, so
/// compounds nest to any depth and their children's geometry may be destroyed. One-way tiles become
/// solid.
graze_status GRAZE_CALL graze_compound_create(const struct graze_shape *children,
                                              uint32_t child_stride,
                                              uint32_t child_count,
                                              graze_geometry *out);

/// Creates a scaled, sheared, mirrored or shifted copy of any geometry, with each vertex rounded to the
/// nearest floats. Parts keep their numbers. The radii in a compound are scaled by the square root of
/// the change in area. The copy of a tile map is no tile map: it holds only the outer edges, up to
/// 16,777,216, and cannot be edited. To scale without a copy, use graze_scaled.
graze_status GRAZE_CALL graze_geometry_transform(graze_geometry geometry,
                                                 const struct graze_transform *transform,
                                                 graze_geometry *out);

/// Creates a pixel-perfect mask: exactly the solid pixels, as closed squares, at any pose. With no
/// solid pixel it meets nothing. Its outline may have up to 16,777,216 straight stretches.
///
/// `pixels` is the whole image, and is not kept. `byte_count` is its size, which must include the alpha
/// of the last pixel and be no more than `height` whole rows.
///
/// A result's `part` is the solid pixel at its point, as y * width + x, within the source rectangle and
/// before any flip. Contacts and strokes, which concern a whole stretch, name the pixel at one end of
/// it.
graze_status GRAZE_CALL graze_mask_create(const uint8_t *pixels,
                                          uint32_t byte_count,
                                          const struct graze_sprite *sprite,
                                          graze_geometry *out);

/// Creates a polygon with few corners that follows the solid pixels of an image, which is read as for
/// graze_mask_create. No point of its outline is more than `tolerance` pixels from the mask's outline,
/// nor the other way round. Every island and hole stays, and no two edges cross.
///
/// Pixels that share only a corner are joined, unless `tolerance` is below 0.1, which gives the mask's
/// own outline. The `part` of an edge is the index of its start among the points that
/// graze_silhouette_trace gives.
graze_status GRAZE_CALL graze_silhouette_create(const uint8_t *pixels,
                                                uint32_t byte_count,
                                                const struct graze_sprite *sprite,
                                                float tolerance,
                                                graze_geometry *out);

/// Lists the rings of graze_silhouette_create as graze_polygon_create takes them, to save or to hand to
/// a physics engine. An outer ring winds from +x toward +y, and the ring of a hole winds the other way.
/// With no solid pixel there are none. If either list is cut short, the status is GRAZE_TRUNCATED. This
/// allocates.
graze_status GRAZE_CALL graze_silhouette_trace(const uint8_t *pixels,
                                               uint32_t byte_count,
                                               const struct graze_sprite *sprite,
                                               float tolerance,
                                               struct graze_vec2 *points,
                                               uint32_t point_capacity,
                                               uint32_t *point_total,
                                               uint32_t *ring_sizes,
                                               uint32_t ring_capacity,
                                               uint32_t *ring_total);

/// Says whether two shapes of any kinds are GRAZE_APART, GRAZE_TOUCHING or GRAZE_OVERLAPPING. The
/// answer is exact: no rounding and no argument order ever changes it. A shape wholly inside the other
/// overlaps it.
graze_status GRAZE_CALL graze_relate(const struct graze_shape *a,
                                     const struct graze_shape *b,
                                     uint32_t *relation);

/// Lists the cells of the tile map `b`, or the children of the compound `b`, that `a` touches or
/// overlaps, in rising order of `part`. Any other kind of shape is one part, numbered 0; so is a
/// transformed copy of a map.
///
/// Each part is tested whole and by itself, with the radius of `b`, so one that its neighbours enclose
/// counts too. The relations are exact. Only the first call on a compound allocates.
graze_status GRAZE_CALL graze_relate_parts(const struct graze_shape *a,
                                           const struct graze_shape *b,
                                           struct graze_part_match *matches,
                                           uint32_t capacity,
                                           uint32_t *total);

/// Gives the distance between two shapes of any kinds, with the nearest point of each.
graze_status GRAZE_CALL graze_distance(const struct graze_shape *a,
                                       const struct graze_shape *b,
                                       struct graze_gap *out);

/// Gives 1 if two shapes are no farther apart than `distance`, which is not negative, and 0 otherwise.
/// The answer is exact, and cheaper than graze_distance.
graze_status GRAZE_CALL graze_within_distance(const struct graze_shape *a,
                                              const struct graze_shape *b,
                                              float distance,
                                              uint32_t *within);

/// Gives how far `point` is outside `shape`, or, as a negative number, how deep it is inside, with the
/// nearest point of the surface. An edge with solid on both sides is no surface. For a point inside a
/// rounded shape that is not convex, this takes as long as graze_push_out, and may allocate as that
/// does.
graze_status GRAZE_CALL graze_signed_distance(const struct graze_vec2 *point,
                                              const struct graze_shape *shape,
                                              struct graze_surface_point *out);

/// Gives the shortest move of `a` that ends its overlap with the whole of `b`. This is the minimum
/// translation vector, and its length is the penetration depth. For a box wedged in a U it points out
/// of the U. Adding it to `a->pose.position` in float arithmetic ends the overlap, and leaves the
/// shapes flush wherever floats allow. It is zero exactly when the shapes are not GRAZE_OVERLAPPING.
///
/// If either shape is not convex, this allocates, and may pass over a slot that is wider than the shape
/// by only a few float spacings. The first call near a part of a geometry cuts that part into convex
/// pieces, which the geometry keeps. The search stops after a few milliseconds' work, which only very
/// intricate shapes, such as a mask of noise, use up. It then gives a longer move that still ends the
/// overlap, with the status GRAZE_NOT_SHORTEST.
graze_status GRAZE_CALL graze_push_out(const struct graze_shape *a,
                                       const struct graze_shape *b,
                                       struct graze_vec2 *move_a);

/// Sweeps the shape `mover` along `motion`, without turning it, and gives its first hit on `target`.
///
/// A shape with area hits where going on would make it overlap, so sliding along a surface or past a
/// corner is no hit. Adding `fraction * motion` to its position, with the product rounded to a float
/// first, never starts an overlap, and leaves the shapes flush wherever floats allow.
///
/// A shape without area (a point, a zero-width segment) hits where it first touches, so it cannot slip
/// along the seam between two solids. A touch at the start is no hit if the shapes are apart straight
/// after it.
///
/// An overlap at the start is a hit at fraction 0 with GRAZE_HIT_STARTED_INSIDE. If `motion` is zero,
/// that is the only possible hit. If a face and a corner are hit at the same fraction, the face gives
/// the normal.
graze_status GRAZE_CALL graze_cast(const struct graze_shape *mover,
                                   const struct graze_vec2 *motion,
                                   const struct graze_shape *target,
                                   struct graze_hit *out);

/// Casts a ray from `origin` to `origin + motion`, and gives its first hit on `target`. This is
/// graze_cast with a point as the moving shape.
graze_status GRAZE_CALL graze_cast_ray(const struct graze_vec2 *origin,
                                       const struct graze_vec2 *motion,
                                       const struct graze_shape *target,
                                       struct graze_hit *out);

/// Gives the first hit of `a` on `b` while both move and turn, each about its own position. The hit's
/// point, normal and part are those of `b` at that time. If nothing turns, this is graze_cast.
///
/// However fast the shapes are, no hit is missed except a graze too shallow to measure. The search
/// takes at most 4096 steps, and fewer while hundreds of edges touch. If it runs out of steps, it
/// reports a hit that is too early rather than none. Shapes that start touching and then separate or
/// slide do not hit.
///
/// An overlap at the start is a hit at 0 with GRAZE_HIT_STARTED_INSIDE. Otherwise the shapes do not
/// overlap at the hit's fraction (1 for a miss), posed as graze_motion describes. This allocates
/// nothing.
graze_status GRAZE_CALL graze_time_of_impact(const struct graze_shape *a,
                                             const struct graze_motion *motion_a,
                                             const struct graze_shape *b,
                                             const struct graze_motion *motion_b,
                                             struct graze_hit *out);

/// Lists the contacts of two shapes of any kinds, for a physics solver. There is a contact exactly when
/// the shapes are no farther apart than `margin`, which must not be negative, and a positive depth
/// exactly when they overlap. This allocates nothing.
///
/// Two convex shapes have one contact. Others may have several, but none from an edge with solid on
/// both sides, and a flat face gives only its own normal. A shape wholly inside the other gets a
/// contact that leads out.
///
/// In a shallow overlap no depth is more than twice the length of the push-out, and moving the shapes
/// as the contacts ask, a few times over, ends the overlap. A shape that is wedged between opposed
/// faces, and a thin tip, may be exceptions.
graze_status GRAZE_CALL graze_contacts(const struct graze_shape *a,
                                       const struct graze_shape *b,
                                       float margin,
                                       struct graze_contact *contacts,
                                       uint32_t capacity,
                                       uint32_t *total);

/// Lists every point where the outlines of two shapes of any kinds cross or touch. Each is listed once,
/// in an order that depends only on the shapes. Where they run together it gives the ends of that
/// stretch and the corners within it, and for two equal circles one point.
///
/// Which points there are is exact unless both shapes are rounded. Then points within a millionth of
/// the edges' size count as one, a narrower slit counts as closed, and a point hidden by less than that
/// may be listed. Detail smaller than a millionth of the radius may be left out.
graze_status GRAZE_CALL graze_outline_crossings(const struct graze_shape *a,
                                                const struct graze_shape *b,
                                                struct graze_outline_crossing *crossings,
                                                uint32_t capacity,
                                                uint32_t *total);

/// Gives 1 if every point of `inner` belongs to `outer`, and 0 otherwise. The outline belongs to a
/// shape, so a shape contains itself. If `inner` covers a hole of `outer`, the answer is 0.
///
/// The answer is exact if `outer` is unrounded or convex, or if `inner` has neither area nor radius.
/// Otherwise 0 is certain, and 1 means that `inner` sticks out by less than a millionth of its size
/// plus that of the edges near it.
graze_status GRAZE_CALL graze_contains(const struct graze_shape *outer,
                                       const struct graze_shape *inner,
                                       uint32_t *contains);

/// Says where two segments, rays or infinite lines meet. The kind of crossing is exact. Vertical,
/// parallel and zero-length lines need no special care. A value too large for a float is clamped to the
/// largest one.
graze_status GRAZE_CALL graze_line_intersect(const struct graze_line *first,
                                             const struct graze_line *second,
                                             struct graze_crossing *out);

/// Gives the nearest point of a segment, ray or infinite line to `point`.
graze_status GRAZE_CALL graze_line_nearest(const struct graze_line *line,
                                           const struct graze_vec2 *point,
                                           struct graze_line_point *out);

/// Lists every point where a line meets the outline of a shape of any kind, in order along the line:
/// for example, two where it crosses a circle, and one where it is a tangent. A stretch along the
/// outline gives its two ends, and a line wholly inside gives nothing. Which points there are, their
/// order and their kinds are exact.
graze_status GRAZE_CALL graze_line_passages(const struct graze_line *line,
                                            const struct graze_shape *shape,
                                            struct graze_passage *passages,
                                            uint32_t capacity,
                                            uint32_t *total);

/// Gives a bounding volume that is sure to hold the shape as it stands, radius included, and is at most
/// a few float spacings larger than the best. `volume` is a GRAZE_VOLUME_ constant.
///
/// A box or a circle comes with a zero pose, so its `a` and `b` are world coordinates, and a box's `a`
/// is its least corner. An oriented box is a GRAZE_SHAPE_BOX whose pose stands at its centre, turned by
/// at most an eighth of a turn. Only an oriented box allocates. For a compound whose children differ in
/// radius, its angle is the best to within 1e-4 of a radius.
///
/// A shape with no points gives the point at its position. If a shape reaches beyond 1e15, its volume
/// may do so too, and is then refused as an input.
graze_status GRAZE_CALL graze_shape_enclose(const struct graze_shape *shape,
                                            uint32_t volume,
                                            struct graze_shape *out);

/// Like graze_shape_enclose, for 1 to 16,777,216 points that stand `stride` bytes apart; 0 means
/// packed. This allocates.
graze_status GRAZE_CALL graze_points_enclose(const struct graze_vec2 *points,
                                             uint32_t stride,
                                             uint32_t count,
                                             uint32_t volume,
                                             struct graze_shape *out);

/// Lists the corners of the exact convex hull of 1 to 16,777,216 points that stand `stride` bytes
/// apart; 0 means packed. This allocates.
///
/// The corners start at the least x (among those, at the least y), and wind from +x toward +y. No three
/// are on one line: points on one line give its two ends, and points that all coincide give one.
graze_status GRAZE_CALL graze_points_hull(const struct graze_vec2 *points,
                                          uint32_t stride,
                                          uint32_t count,
                                          struct graze_vec2 *corners,
                                          uint32_t capacity,
                                          uint32_t *total);

/// Lists the corners of a shape's convex hull, in the order of graze_points_hull, before its scale,
/// pose and radius. The corners are local coordinates, so they are exact. A polygon of them, with the
/// same scale, pose and radius, is the hull of the shape. A shape with no points has no corners.
///
/// The radii of a compound's children are left out too, here and in graze_shape_is_convex and
/// graze_shape_is_simple.
graze_status GRAZE_CALL graze_shape_hull(const struct graze_shape *shape,
                                         struct graze_vec2 *corners,
                                         uint32_t capacity,
                                         uint32_t *total);

/// Gives the area that a shape covers, with what its radius adds. A place that is covered twice counts
/// once. The area is never negative, and the pose does not change it.
///
/// For any geometry other than one convex ring, this may allocate, and what a radius adds is integrated
/// numerically. That is right to about a part in 10,000, and takes up to a second for 10,000 long
/// edges.
graze_status GRAZE_CALL graze_shape_area(const struct graze_shape *shape,
                                         float *area);

/// Gives the centre of the area that graze_shape_area measures, in world coordinates. A shape without
/// area gives the centre of its edges, weighted by their length. If it has no length either, it gives
/// the mean of its points, and if it has no points, its position.
graze_status GRAZE_CALL graze_shape_centroid(const struct graze_shape *shape,
                                             struct graze_vec2 *centroid);

/// Gives the moment of inertia of the area that graze_shape_area measures, about its centroid and at a
/// density of 1. That is the integral of the squared distance, so multiply it by mass / area for a
/// body. It is 0 without area, and the pose does not change it. A value too large for a float is
/// clamped to the largest one.
graze_status GRAZE_CALL graze_shape_inertia(const struct graze_shape *shape,
                                            float *inertia);

/// Gives 1 if the shape without its radius is exactly its own convex hull, and 0 if not. Only the
/// region that it covers counts, not how it was given. So repeated and collinear points do no harm, and
/// a closed polyline, being hollow, is not convex. This may allocate.
graze_status GRAZE_CALL graze_shape_is_convex(const struct graze_shape *shape,
                                              uint32_t *convex);

/// Gives 1 if the outline of the shape without its radius is one ring or one chain that never crosses or
/// touches itself, and 0 if not. So a hole, an island or a spike makes a polygon not simple; repeated
/// and collinear points do not, nor do stretches that cancel. The answer is exact.
graze_status GRAZE_CALL graze_shape_is_simple(const struct graze_shape *shape,
                                              uint32_t *simple);

/// Creates the union, the difference or the intersection of the areas of two shapes of any kinds.
/// `operation` is a GRAZE_COMBINE_ constant. What has no area, such as a polyline without a radius,
/// counts for nothing.
///
/// The result is a polygon in the coordinates of `a` after its scale and before its pose. It therefore
/// takes the place of `a` at the same pose, with no radius and no scale. It may have no points, and
/// then meets nothing. Tile flags and layers are lost. If `a` is neither rounded nor scaled, its
/// corners away from `b` stay exactly as they were, except that those in the middle of a straight line
/// are dropped.
///
/// Arcs are drawn to within `tolerance`, as for graze_shape_strokes. After a subtraction the result
/// does not overlap the area of `b`, and is flush with its straight edges wherever floats allow.
///
/// The `part` of an edge is the index of its start among the points that graze_shape_rings gives for
/// the result at a zero pose. It is an error if the result has more than 16,777,216 corners, or a
/// coordinate beyond 1e15.
graze_status GRAZE_CALL graze_shape_combine(const struct graze_shape *a,
                                            const struct graze_shape *b,
                                            uint32_t operation,
                                            float tolerance,
                                            graze_geometry *out);

/// Lists the outline of a shape's area in world coordinates, as graze_polygon_create takes it, to draw
/// or to save. At a zero pose the corners are not rounded. Arcs are drawn to within `tolerance`, as for
/// graze_shape_strokes.
///
/// An outer ring winds from +x toward +y, and the ring of a hole winds the other way. Rings may touch
/// at points. They never cross, unless the rounding of a pose makes them. A shape without area has
/// none. If either list is cut short, the status is GRAZE_TRUNCATED. This allocates.
graze_status GRAZE_CALL graze_shape_rings(const struct graze_shape *shape,
                                          float tolerance,
                                          struct graze_vec2 *points,
                                          uint32_t point_capacity,
                                          uint32_t *point_total,
                                          uint32_t *ring_sizes,
                                          uint32_t ring_capacity,
                                          uint32_t *ring_total);

/// Creates a polygon for each connected piece of a shape's area, so that loose pieces can fall. The largest
/// comes first. A piece keeps its holes, and pieces that meet only at points are separate.
///
/// Each polygon is like a result of graze_shape_combine with this shape as `a`, so it stands at the shape's
/// pose. Only those that fit in `islands` are created, and the caller destroys each of them. Null with a
/// capacity of 0 counts the pieces and creates none.
graze_status GRAZE_CALL graze_shape_islands(const struct graze_shape *shape,
                                            float tolerance,
                                            graze_geometry *islands,
                                            uint32_t capacity,
                                            uint32_t *total);

/// Creates a finder for graze_boxes_find_pairs. `method` is a GRAZE_PAIRS_ constant.
graze_status GRAZE_CALL graze_finder_create(uint32_t method, graze_finder *out);

/// Destroys a finder. Any thread may call this at any time; a call in flight finishes first.
/// Destroying it twice is an error.
graze_status GRAZE_CALL graze_finder_destroy(graze_finder finder);

/// Lists every pair that touches or overlaps among up to 16,777,216 axis-aligned boxes, in ascending
/// order of `a` and then `b`. This is a broad phase without a world. The boxes stand `stride` bytes
/// apart; 0 means packed. The list depends only on the boxes. More than 2^28 pairs give
/// GRAZE_ERROR_LIMIT.
///
/// If `finder` is 0, the call allocates and frees what it needs. A finder keeps its memory and its
/// index of the boxes, so later calls allocate nothing until the lists grow, and are quickest if each
/// box stays at its index and has moved little. Only one thread may use a finder at a time.
graze_status GRAZE_CALL graze_boxes_find_pairs(graze_finder finder,
                                               const struct graze_point_pair *boxes,
                                               uint32_t stride,
                                               uint32_t count,
                                               struct graze_index_pair *pairs,
                                               uint32_t capacity,
                                               uint32_t *total);

/// Lists every pair that crosses, touches or runs together among up to 16,777,216 segments, in
/// ascending order of `a` and then `b`. The list is exact. The segments stand `stride` bytes apart; 0
/// means packed. A segment of no length is a point.
///
/// This allocates, in proportion to `count` and to what fits the buffer. Counting takes as long as listing.
graze_status GRAZE_CALL graze_segments_find_crossings(const struct graze_point_pair *segments,
                                                      uint32_t stride,
                                                      uint32_t count,
                                                      struct graze_segment_crossing *crossings,
                                                      uint32_t capacity,
                                                      uint32_t *total);

/// Creates an empty world. `options` may be null.
graze_status GRAZE_CALL graze_world_create(const struct graze_world_options *options, graze_world *out);

/// Destroys a world and its bodies. Any thread may call this at any time; calls in flight finish
/// first. Destroying it twice is an error.
graze_status GRAZE_CALL graze_world_destroy(graze_world world);

/// Destroys every body, and keeps the memory for new ones. Needs the world alone.
///
/// This also mends a world after GRAZE_ERROR_INTERNAL. In that case the world frees its memory and
/// forgets its events, so the pairs that had begun get no end. Old body ids stay refused in either
/// case.
graze_status GRAZE_CALL graze_world_clear(graze_world world);

/// Makes room for `body_count` bodies in all, so that creating them allocates nothing. A world holds up
/// to 16,777,216. This is never required, and never gives memory back. Needs the world alone.
graze_status GRAZE_CALL graze_world_reserve(graze_world world,
                                            uint32_t body_count);

/// Does now the work that changes have left for the next query, so that threads which are about to
/// query need not wait for each other. It is never required. This is a query.
graze_status GRAZE_CALL graze_world_prepare(graze_world world);

/// Gives the number of bodies, disabled ones included. This is a query.
graze_status GRAZE_CALL graze_world_count_bodies(graze_world world, uint32_t *count);

/// Lists every body, disabled ones included, in an order that depends only on the sequence of creates and
/// destroys. This is a query.
graze_status GRAZE_CALL graze_world_list_bodies(graze_world world,
                                                graze_body *bodies,
                                                uint32_t capacity,
                                                uint32_t *total);

/// Lists every two bodies that can pair (see graze_pair) and that touch or overlap. Each pair is listed
/// once. Each relation is exact, as graze_relate gives it.
///
/// The order of the list, and of the two bodies of a pair, depends only on the sequence of creates and
/// destroys. Asking again with nothing changed only copies, so it is cheap to count first, or to retry
/// with a larger buffer. More than 2^28 pairs whose bounding boxes meet give GRAZE_ERROR_LIMIT. Needs
/// the world alone.
graze_status GRAZE_CALL graze_world_pairs(graze_world world,
                                          struct graze_pair *pairs,
                                          uint32_t capacity,
                                          uint32_t *total);

/// Lists what graze_contacts gives for every pair, in the order of graze_world_pairs. With a `margin`
/// above 0, it covers every two bodies that can pair and are no farther apart than that, even with
/// GRAZE_WORLD_SKIP_TOUCHING. Bodies with GRAZE_BODY_GROUND act as one solid, without seams.
///
/// The world keeps the list. While the margin stays the same, a call computes only the pairs with a
/// body that has changed, so it is cheap to count first. Needs the world alone.
graze_status GRAZE_CALL graze_world_contacts(graze_world world,
                                             float margin,
                                             struct graze_body_contact *contacts,
                                             uint32_t capacity,
                                             uint32_t *total);

/// Lists what graze_world_contacts would if the world had only the bodies that pass `filter`, which may be
/// null. GRAZE_FILTER_SKIP_TOUCHING counts only with a `margin` of 0. The world keeps one list, so a call
/// with another margin or filter than the last computes every pair. Needs the world alone.
graze_status GRAZE_CALL graze_world_contacts_filtered(graze_world world,
                                                      float margin,
                                                      const struct graze_filter *filter,
                                                      struct graze_body_contact *contacts,
                                                      uint32_t capacity,
                                                      uint32_t *total);

/// Lists every two bodies that pass `filter`, can pair (see graze_pair), and are no farther apart than
/// `margin`, in the order of graze_world_pairs. The list and each relation are exact. `filter` may be
/// null. Pairs that only touch are left out only if `margin` is 0, and the world or the filter skips
/// them. The world keeps the list, as it does that of graze_world_contacts. Needs the world alone.
graze_status GRAZE_CALL graze_world_pairs_within(graze_world world,
                                                 float margin,
                                                 const struct graze_filter *filter,
                                                 struct graze_pair *pairs,
                                                 uint32_t capacity,
                                                 uint32_t *total);

/// Lists what graze_world_contacts_filtered gives for `count` pairs of yours, in your order. Pair i is
/// `a[i]` and `b[i]`, and its normals point from the first to the second. Strides are in bytes, 0 for
/// packed, so both lists may lie inside an array of graze_pair. Two bodies that cannot pair have no
/// contacts, and a pair that names one body twice is an error.
///
/// This is a query, so several threads can each take a slice of the list from graze_world_pairs_within.
/// Each call computes its contacts anew, and allocates nothing.
graze_status GRAZE_CALL graze_world_query_contacts(graze_world world,
                                                   const graze_body *a,
                                                   uint32_t a_stride,
                                                   const graze_body *b,
                                                   uint32_t b_stride,
                                                   uint32_t count,
                                                   float margin,
                                                   const struct graze_filter *filter,
                                                   struct graze_body_contact *contacts,
                                                   uint32_t capacity,
                                                   uint32_t *total);

/// Lists the pairs, as graze_world_pairs defines them, that have begun or ended since the last call,
/// and takes those events out of the world. Use it for triggers and sensors.
///
/// Every begin gets exactly one end, also when a body is destroyed, disabled or changes layers or
/// group. Giving a body a new shape does not end a pair that still meets. A pair that both began and
/// ended between two calls is not seen, except that a pair which a GRAZE_BODY_FAST body passed through
/// gets a begin and an end at once.
///
/// The ends of earlier pairs come first, then the begins by rising fraction, and last the ends of the
/// pairs that were only passed through.
///
/// `total` is the number of events that were waiting. Those that do not fit keep waiting, in order, and
/// the status is GRAZE_TRUNCATED: call again. Null with capacity 0 counts and takes none. You may
/// change the world while you go through the list, but a later event may then name a body that is gone.
/// Needs the world alone.
graze_status GRAZE_CALL graze_world_events(graze_world world,
                                           struct graze_event *events,
                                           uint32_t capacity,
                                           uint32_t *total);

/// Gives where the two bodies of a GRAZE_EVENT_BEGIN met. `target` is either of them, and the hit has a
/// point of its surface, the normal out of it, and its part. Both bodies must still be alive.
///
/// For a begin that the sweep of a GRAZE_BODY_FAST body found, this is the place of the first touch,
/// even if the bodies have moved since. The world forgets it at the next call of graze_world_events
/// that finds no older events waiting. For any other begin it is the deepest contact, or the nearest
/// place, of the bodies as they stand now. It is a miss only if a shape has no points, and never has
/// GRAZE_HIT_STARTED_INSIDE. This is a query.
graze_status GRAZE_CALL graze_world_event_hit(graze_world world,
                                              const struct graze_event *event,
                                              graze_body target,
                                              struct graze_hit *out);

/// Cuts the work behind graze_world_pairs into a job that you run on your own threads. A job has a few
/// stages. This call plans the next one, and gives the number of its parts, which is at most `threads`.
/// Run each part with graze_world_run_part, wait for them all, and plan again until there are none.
/// graze_world_pairs then only copies, and gives the same bits as it does without a job.
///
/// `threads` is the number of threads that you can spare, at least 1. Parts that you have not run, or
/// that failed, are run by the next plan. After a change to the world, a call for another kind of list,
/// or a plan that ran out of memory, the job starts anew, so you may drop it at any time. Needs the
/// world alone.
graze_status GRAZE_CALL graze_world_plan_pairs(graze_world world,
                                               uint32_t threads,
                                               uint32_t *parts);

/// Plans as graze_world_plan_pairs does, for graze_world_contacts_filtered with this margin and filter. With a
/// null filter it serves graze_world_contacts. Needs the world alone.
graze_status GRAZE_CALL graze_world_plan_contacts(graze_world world,
                                                  float margin,
                                                  const struct graze_filter *filter,
                                                  uint32_t threads,
                                                  uint32_t *parts);

/// Plans as graze_world_plan_pairs does, for graze_world_events, and finds the pairs too. When it gives
/// 0 parts, the world is as after a call of graze_world_events that only counts: the events are
/// waiting, and the next sweeps of fast bodies have begun. Needs the world alone.
graze_status GRAZE_CALL graze_world_plan_events(graze_world world,
                                                uint32_t threads,
                                                uint32_t *parts);

/// Runs one of the parts that the latest plan has counted, which are numbered from 0. Parts may run on
/// any threads, in any order, and one after another or at once: none waits for another. It is an error
/// if the world has changed since the plan. This is a query, but it allocates while the world's lists
/// are still growing.
graze_status GRAZE_CALL graze_world_run_part(graze_world world,
                                             uint32_t part);

/// Creates a separate world in the same state, which you must destroy too. It shares the tag, so it
/// accepts the same body ids, and the same calls give the same results, ids and events in both. This is
/// a query.
graze_status GRAZE_CALL graze_world_clone(graze_world world,
                                          graze_world *out);

/// Copies the state of `source` into `world`, for rollback: the bodies, the flags, the pairs that have
/// begun, and the events that are waiting. `world` keeps its own pair method. Both must have the same
/// tag, as clones do. Either may be the older one, so this also takes a snapshot into an old clone.
///
/// Body ids rewind too: those that `source` has not given out are refused, and will be given out again.
/// Nothing is allocated unless `source` has grown past `world`. Needs `world` alone, and is a query of
/// `source`.
///
/// This also mends `world` after GRAZE_ERROR_INTERNAL, and then allocates. A `source` that has had such
/// an error and is not yet mended is refused.
graze_status GRAZE_CALL graze_world_restore(graze_world world,
                                            graze_world source);

/// Gives the world as a list of bytes, which graze_world_load takes in this or any later version, on
/// any platform. They hold its bodies, ids, geometry, the pairs that have begun, and the events that
/// are waiting.
///
/// Within a version, equal states give equal bytes. Geometry of equal content is stored once. The
/// methods of the world and of its polygons change no result, and are not stored. Counting takes as
/// long as saving. This is a query, but it allocates.
graze_status GRAZE_CALL graze_world_save(graze_world world,
                                         uint8_t *bytes,
                                         uint64_t capacity,
                                         uint64_t *total);

/// Creates a world from the `count` bytes that graze_world_save gave. It is as a clone of the saved
/// world would be: it has the same tag, accepts the same body ids, and goes on with the same events.
///
/// It has its own copy of the geometry, which has no id: graze_body_get_shape gives 0 there, and
/// graze_body_share_geometry gives an id. Bytes that are cut short, damaged or from a newer version
/// give GRAZE_ERROR_ARGUMENT, and the message says which.
graze_status GRAZE_CALL graze_world_load(const uint8_t *bytes,
                                         uint64_t count,
                                         graze_world *out);

/// Gives the bytes of memory that a geometry holds. The number grows when a query first needs something
/// that is then kept, such as the hull of a mover. Tiles that edited maps share count for each of the
/// maps.
graze_status GRAZE_CALL graze_geometry_count_bytes(graze_geometry geometry,
                                                   uint64_t *bytes);

/// Gives the bytes of memory that a world holds, caches and spare room included. Geometry may be shared, so it
/// is left out. This is a query.
graze_status GRAZE_CALL graze_world_count_bytes(graze_world world,
                                                uint64_t *bytes);

/// Gives back the memory of a world's caches, of what was reserved, and of destroyed bodies. This
/// changes no result, but the next frames allocate again and find every pair anew.
///
/// Bodies keep their ids, so the room of a destroyed body is freed only if no live body comes after it
/// in the order of graze_world_list_bodies. Even then 16 bytes stay, so that its id is still refused.
/// The new memory is taken before the old is freed, so this can fail with GRAZE_ERROR_MEMORY. Needs the
/// world alone.
graze_status GRAZE_CALL graze_world_trim(graze_world world);

/// Adds a body with a copy of `shape`, at the shape's pose. The body keeps the shape's geometry alive,
/// so you may destroy that at any time. `options` may be null. A world holds up to 16,777,216 bodies.
/// Needs the world alone.
graze_status GRAZE_CALL graze_body_create(graze_world world,
                                          const struct graze_shape *shape,
                                          const struct graze_body_options *options,
                                          graze_body *out);

/// Removes a body. Destroying it twice is an error. Needs the world alone.
graze_status GRAZE_CALL graze_body_destroy(graze_world world, graze_body body);

/// Gives 1 if `body` names a body of this world, enabled or not, and 0 for any other value, such as the id
/// of a destroyed body. This is a query.
graze_status GRAZE_CALL graze_body_is_alive(graze_world world,
                                            graze_body body,
                                            uint32_t *alive);

/// Gives a body's pose, exactly as it was set. This is a query.
graze_status GRAZE_CALL graze_body_get_pose(graze_world world, graze_body body, struct graze_pose *pose);

/// Moves a body, by any distance. Giving it the pose it has costs next to nothing. For many bodies,
/// graze_bodies_set_poses is faster. Needs the world alone.
graze_status GRAZE_CALL graze_body_set_pose(graze_world world, graze_body body, const struct graze_pose *pose);

/// Sets a body's pose as a jump, and not as a motion. The next sweep of a GRAZE_BODY_FAST body starts
/// at `pose`, and a mover that stood on the body is not carried along. Otherwise this is
/// graze_body_set_pose. Needs the world alone.
graze_status GRAZE_CALL graze_body_teleport(graze_world world,
                                            graze_body body,
                                            const struct graze_pose *pose);

/// Gives the shape that a body was given, at its current pose. Its `geometry` is the id that the
/// geometry was created with, or 0 in a world that was loaded. If the shape has geometry, and that id
/// is 0 or you have destroyed it, replace it with one from graze_body_share_geometry before you use the
/// shape. This is a query.
graze_status GRAZE_CALL graze_body_get_shape(graze_world world,
                                             graze_body body,
                                             struct graze_shape *shape);

/// Gives a new id for a body's geometry, which you must destroy, or 0 if its shape has none. The
/// geometry is shared, not copied, and outlives the body for as long as you keep the id. This is a
/// query.
graze_status GRAZE_CALL graze_body_share_geometry(graze_world world, graze_body body, graze_geometry *out);

/// Gives a body another shape of any kind, and moves it to that shape's pose. Its id and its other
/// settings stay. Needs the world alone.
graze_status GRAZE_CALL graze_body_set_shape(graze_world world,
                                             graze_body body,
                                             const struct graze_shape *shape);

/// Gives the layers that a body is on and those it ignores. If it was given 0 as its layers, they read
/// as 1. This is a query.
graze_status GRAZE_CALL graze_body_get_layers(graze_world world,
                                              graze_body body,
                                              uint64_t *layers,
                                              uint64_t *ignore);

/// Changes the layers that a body is on and those it ignores, which mean what they do in
/// graze_body_options. Needs the world alone.
graze_status GRAZE_CALL graze_body_set_layers(graze_world world,
                                              graze_body body,
                                              uint64_t layers,
                                              uint64_t ignore);

/// Gives a body's group, or 0 if it has none. This is a query.
graze_status GRAZE_CALL graze_body_get_group(graze_world world, graze_body body, uint64_t *group);

/// Puts a body in a group, or takes it out if `group` is 0. A group is any number, such as that of an
/// entity. Two bodies of one group never pair, and do not meet in graze_world_query_body or
/// graze_body_move. A pair that the change makes or breaks gets its event. Needs the world alone.
graze_status GRAZE_CALL graze_body_set_group(graze_world world,
                                             graze_body body,
                                             uint64_t group);

/// Gives a body's user value. This is a query.
graze_status GRAZE_CALL graze_body_get_user(graze_world world, graze_body body, uint64_t *user);

/// Changes the value that results give for a body. Needs the world alone.
graze_status GRAZE_CALL graze_body_set_user(graze_world world, graze_body body, uint64_t user);

/// Gives 1 if pairs and queries see a body, or else 0. This is a query.
graze_status GRAZE_CALL graze_body_get_enabled(graze_world world, graze_body body, uint32_t *enabled);

/// Hides a body from pairs and queries (0), or shows it again (any other value). A hidden body keeps
/// its id and can still be read and changed. Needs the world alone.
graze_status GRAZE_CALL graze_body_set_enabled(graze_world world,
                                               graze_body body,
                                               uint32_t enabled);

/// Gives a body's GRAZE_BODY_ flags, with GRAZE_BODY_DISABLED if it is hidden. This is a query.
graze_status GRAZE_CALL graze_body_get_flags(graze_world world, graze_body body, uint32_t *flags);

/// Replaces all of a body's GRAZE_BODY_ flags, GRAZE_BODY_DISABLED included. Needs the world alone.
graze_status GRAZE_CALL graze_body_set_flags(graze_world world, graze_body body, uint32_t flags);

/// Creates `count` bodies as graze_body_create would, in order. If the call fails, it creates none.
/// `out` receives `count` packed ids. Strides are in bytes, 0 for packed. `options` is null for all
/// defaults, or else has an item for each body. Needs the world alone.
graze_status GRAZE_CALL graze_bodies_create(graze_world world,
                                            const struct graze_shape *shapes,
                                            uint32_t shape_stride,
                                            const struct graze_body_options *options,
                                            uint32_t options_stride,
                                            uint32_t count,
                                            graze_body *out);

/// Destroys `count` bodies, in order. If the call fails, it destroys none. An id that appears twice is
/// an error. The stride is in bytes, 0 for packed. Needs the world alone.
graze_status GRAZE_CALL graze_bodies_destroy(graze_world world,
                                             const graze_body *bodies,
                                             uint32_t body_stride,
                                             uint32_t count);

/// Gives each of `count` bodies the pose of the same index. If the call fails, it moves none. If a body
/// appears twice, its last pose counts. Strides are in bytes, 0 for packed, so both lists may lie
/// inside your own entities. Bodies whose pose is unchanged cost next to nothing. Needs the world
/// alone.
graze_status GRAZE_CALL graze_bodies_set_poses(graze_world world,
                                               const graze_body *bodies,
                                               uint32_t body_stride,
                                               const struct graze_pose *poses,
                                               uint32_t pose_stride,
                                               uint32_t count);

/// Does what graze_bodies_set_poses does, from separate lists of positions and angles. Each body stays mirrored
/// or not, and if `angles` is null it keeps its angle. Strides are in bytes, 0 for packed. Needs the world alone.
graze_status GRAZE_CALL graze_bodies_set_positions(graze_world world,
                                                   const graze_body *bodies,
                                                   uint32_t body_stride,
                                                   const struct graze_vec2 *positions,
                                                   uint32_t position_stride,
                                                   const float *angles,
                                                   uint32_t angle_stride,
                                                   uint32_t count);

/// Lists the bodies that touch or overlap `shape`. Each relation is exact, as graze_relate gives it.
/// The order depends only on the sequence of creates and destroys. `filter` may be null. This is a
/// query.
graze_status GRAZE_CALL graze_world_query_shape(graze_world world,
                                                const struct graze_shape *shape,
                                                const struct graze_filter *filter,
                                                struct graze_match *matches,
                                                uint32_t capacity,
                                                uint32_t *total);

/// Lists the bodies that hold a point, as graze_world_query_shape does. This is a query.
graze_status GRAZE_CALL graze_world_query_point(graze_world world,
                                                const struct graze_vec2 *point,
                                                const struct graze_filter *filter,
                                                struct graze_match *matches,
                                                uint32_t capacity,
                                                uint32_t *total);

/// Lists the bodies that touch or overlap the box between two opposite corners, in any order, as
/// graze_world_query_shape does. This is a query.
graze_status GRAZE_CALL graze_world_query_box(graze_world world,
                                              const struct graze_vec2 *corner_a,
                                              const struct graze_vec2 *corner_b,
                                              const struct graze_filter *filter,
                                              struct graze_match *matches,
                                              uint32_t capacity,
                                              uint32_t *total);

/// Lists the other bodies that touch or overlap `body`, as graze_world_query_shape does. `body` may be
/// disabled. As in a pair, each of the two must have a layer that the other does not ignore, and they
/// must share no group. `filter` narrows that further. This is a query.
graze_status GRAZE_CALL graze_world_query_body(graze_world world,
                                               graze_body body,
                                               const struct graze_filter *filter,
                                               struct graze_match *matches,
                                               uint32_t capacity,
                                               uint32_t *total);

/// Gives 1 if graze_world_query_shape would list a body, and 0 otherwise. It stops at the first that it
/// finds. This is a query.
graze_status GRAZE_CALL graze_world_query_shape_any(graze_world world,
                                                    const struct graze_shape *shape,
                                                    const struct graze_filter *filter,
                                                    uint32_t *found);

/// Gives 1 if graze_world_query_point would list a body, and 0 otherwise. This is a query.
graze_status GRAZE_CALL graze_world_query_point_any(graze_world world,
                                                    const struct graze_vec2 *point,
                                                    const struct graze_filter *filter,
                                                    uint32_t *found);

/// Gives 1 if graze_world_query_box would list a body, and 0 otherwise. This is a query.
graze_status GRAZE_CALL graze_world_query_box_any(graze_world world,
                                                  const struct graze_vec2 *corner_a,
                                                  const struct graze_vec2 *corner_b,
                                                  const struct graze_filter *filter,
                                                  uint32_t *found);

/// Gives 1 if graze_world_query_body would list a body, and 0 otherwise. This is a query.
graze_status GRAZE_CALL graze_world_query_body_any(graze_world world,
                                                   graze_body body,
                                                   const struct graze_filter *filter,
                                                   uint32_t *found);

/// Gives the body nearest to `shape`, which may be a graze_point, or all zeros if there is none within
/// `max_distance`. Whether a body is within it is decided exactly, and GRAZE_ANY_DISTANCE sets no
/// limit. All bodies that touch or overlap the shape are at distance 0. Of bodies that are equally
/// near, it gives the first in the order of graze_world_query_shape. This is a query.
graze_status GRAZE_CALL graze_world_query_nearest(graze_world world,
                                                  const struct graze_shape *shape,
                                                  float max_distance,
                                                  const struct graze_filter *filter,
                                                  struct graze_neighbor *out);

/// Lists the `k` bodies nearest to `shape`, nearest first, as graze_world_query_nearest finds one.
/// `neighbors` has room for `k`. `total` is less than `k` only if no more are within `max_distance`;
/// the result is never GRAZE_TRUNCATED. This is a query.
graze_status GRAZE_CALL graze_world_query_k_nearest(graze_world world,
                                                    const struct graze_shape *shape,
                                                    float max_distance,
                                                    const struct graze_filter *filter,
                                                    struct graze_neighbor *neighbors,
                                                    uint32_t k,
                                                    uint32_t *total);

/// Sweeps the shape `mover` along `motion` and gives its first hit on any body, by the rules of
/// graze_cast. Going as far as the hit starts no overlap with any body that passes `filter`, which may
/// be null.
///
/// A body that the shape overlaps at the start comes before any other hit. At equal fractions a face
/// comes before a corner, so a floor of flush bodies acts as one. Other ties go by the order of
/// graze_world_query_shape. This is a query.
graze_status GRAZE_CALL graze_world_cast(graze_world world,
                                         const struct graze_shape *mover,
                                         const struct graze_vec2 *motion,
                                         const struct graze_filter *filter,
                                         struct graze_hit *out);

/// Gives 1 if graze_world_cast would hit, and 0 otherwise. It stops at the first body that it finds in
/// the way. This is a query.
graze_status GRAZE_CALL graze_world_cast_any(graze_world world,
                                             const struct graze_shape *mover,
                                             const struct graze_vec2 *motion,
                                             const struct graze_filter *filter,
                                             uint32_t *found);

/// Lists what graze_cast gives for each body in the way, nearest first, with ties as in
/// graze_world_cast. Going as far as a hit starts no overlap with that hit's body, but may with others.
/// This is a query.
graze_status GRAZE_CALL graze_world_cast_all(graze_world world,
                                             const struct graze_shape *mover,
                                             const struct graze_vec2 *motion,
                                             const struct graze_filter *filter,
                                             struct graze_hit *hits,
                                             uint32_t capacity,
                                             uint32_t *total);

/// Casts a ray from `origin` to `origin + motion`, and gives its first hit on any body, as
/// graze_world_cast does. This is a query.
graze_status GRAZE_CALL graze_world_cast_ray(graze_world world,
                                             const struct graze_vec2 *origin,
                                             const struct graze_vec2 *motion,
                                             const struct graze_filter *filter,
                                             struct graze_hit *out);

/// Gives 1 if graze_world_cast_ray would hit, and 0 otherwise. Use it to ask whether a line of sight is
/// blocked. This is a query.
graze_status GRAZE_CALL graze_world_cast_ray_any(graze_world world,
                                                 const struct graze_vec2 *origin,
                                                 const struct graze_vec2 *motion,
                                                 const struct graze_filter *filter,
                                                 uint32_t *found);

/// Lists a hit for each body along a ray, nearest first, as graze_world_cast_all does. This is a query.
graze_status GRAZE_CALL graze_world_cast_ray_all(graze_world world,
                                                 const struct graze_vec2 *origin,
                                                 const struct graze_vec2 *motion,
                                                 const struct graze_filter *filter,
                                                 struct graze_hit *hits,
                                                 uint32_t capacity,
                                                 uint32_t *total);

/// Does graze_world_cast_ray for each of `count` rays, or for none if one is invalid. Strides are in
/// bytes, 0 for packed. `hits` receives `count` packed results, misses included, and must not overlap
/// the inputs. This is a query.
graze_status GRAZE_CALL graze_world_cast_rays(graze_world world,
                                              const struct graze_vec2 *origins,
                                              uint32_t origin_stride,
                                              const struct graze_vec2 *motions,
                                              uint32_t motion_stride,
                                              uint32_t count,
                                              const struct graze_filter *filter,
                                              struct graze_hit *hits);

/// Does graze_world_cast for each of `count` shapes, or for none if one is invalid. Strides are in
/// bytes, 0 for packed. `hits` receives `count` packed results, misses included, and must not overlap
/// the inputs. The shapes are cast against the bodies only, and not against each other. This is a query.
graze_status GRAZE_CALL graze_world_cast_shapes(graze_world world,
                                                const struct graze_shape *movers,
                                                uint32_t mover_stride,
                                                const struct graze_vec2 *motions,
                                                uint32_t motion_stride,
                                                uint32_t count,
                                                const struct graze_filter *filter,
                                                struct graze_hit *hits);

/// Lists line segments that draw the outline of a shape as it stands, for debug drawing. This allocates
/// nothing.
///
/// Arcs are drawn to within `tolerance`, but with at most about 600 segments to a circle; a tolerance
/// of 0 means a two-hundredth of the radius, which gives 32. The pieces of a rounded outline that lie
/// inside the shape itself are left out, except where thousands of edges crowd within one radius.
/// Unrounded edges are drawn whole, also where the children of a compound overlap.
graze_status GRAZE_CALL graze_shape_strokes(const struct graze_shape *shape,
                                            float tolerance,
                                            struct graze_stroke *out,
                                            uint32_t capacity,
                                            uint32_t *total);

/// Lists what graze_shape_strokes gives for every body, but only the segments whose bounding boxes meet
/// the box between `corner_a` and `corner_b`, such as the screen. They are not clipped. What lies
/// outside the box costs no time, even in a large geometry.
///
/// A body's segments are consecutive, and the order of bodies depends only on the sequence of creates
/// and destroys. `filter` may be null. This is a query.
graze_status GRAZE_CALL graze_world_strokes(graze_world world,
                                            const struct graze_vec2 *corner_a,
                                            const struct graze_vec2 *corner_b,
                                            float tolerance,
                                            const struct graze_filter *filter,
                                            struct graze_stroke *out,
                                            uint32_t capacity,
                                            uint32_t *total);

/// Lists the stretches of surface that an eye sees among the bodies: the visibility polygon, for a
/// light or a field of view. The triangles from the eye to the stretches cover just what is seen, and
/// each stretch names its body and part.
///
/// Each stretch turns from +x toward +y about the eye as it runs from `a` to `b`. They come in rising
/// angle from `heading - spread / 2`, or from `heading` in a view all round, and a stretch is cut at
/// that start. Where no body is in the way, the eye sees the view's own box. Those stretches have body
/// 0, and the side of the box as their part. Edges that are seen edge-on, points and the sides of the
/// cone are not listed.
///
/// Nothing is seen through a seam, or through a point where two shapes meet. An eye on a surface sees
/// the open side, and on a zero-width edge both sides. An eye strictly inside the union of the solids
/// sees nothing, so let the filter skip the body that looks. One-way bodies are opaque, and
/// GRAZE_FILTER_SKIP_TOUCHING has no effect.
///
/// Most of what is hidden is skipped without a look at its edges. The call allocates. `filter` may be
/// null. This is a query.
graze_status GRAZE_CALL graze_world_visible(graze_world world,
                                            const struct graze_view *view,
                                            const struct graze_filter *filter,
                                            struct graze_stroke *out,
                                            uint32_t capacity,
                                            uint32_t *total);

/// Moves a shape by `motion`, sliding along the bodies in its way, and says where it ends. This is the
/// character controller. Before the motion, the platform that `state` names carries the shape, and it
/// is pushed out of any overlap; that push may allocate.
///
/// A shape that is not convex moves as its convex hull, which is allocated at the geometry's first
/// move. A point or a straight line without a radius is an error, and so is an empty geometry.
///
/// `options` may be null. `state` is read and updated; if it is null, the mover neither rides platforms
/// nor remembers that it stood. This is a query.
graze_status GRAZE_CALL graze_world_move_shape(graze_world world,
                                               const struct graze_shape *shape,
                                               const struct graze_vec2 *motion,
                                               const struct graze_mover_options *options,
                                               struct graze_mover_state *state,
                                               struct graze_moved *out);

/// Moves a body as graze_world_move_shape moves a shape, and puts it at the final position. As in a
/// pair, another body is in its way only if each has a layer that the other does not ignore, and they
/// share no group. Needs the world alone.
graze_status GRAZE_CALL graze_body_move(graze_world world,
                                        graze_body body,
                                        const struct graze_vec2 *motion,
                                        const struct graze_mover_options *options,
                                        struct graze_mover_state *state,
                                        struct graze_moved *out);

/// Moves a solid, such as a lift or a crusher. It gives `body` a new pose, carries the passengers that
/// stand on it or on each other, and pushes those in its way, however fast it goes. Each passenger's
/// state is updated, and its `offset` and `flags` say what happened to it. Their order does not matter.
/// Bodies that are not listed are neither carried nor pushed.
///
/// `passengers` are `stride` bytes apart, or packed if that is 0. One that is `body` itself is left
/// alone, and one that is listed twice is an error. `options` are those of the passengers, and may be
/// null. The call allocates where a move would, and if there are more than 64 passengers. Needs the
/// world alone.
graze_status GRAZE_CALL graze_body_move_solid(graze_world world,
                                              graze_body body,
                                              const struct graze_pose *pose,
                                              const struct graze_mover_options *options,
                                              struct graze_passenger *passengers,
                                              uint32_t stride,
                                              uint32_t count);

/// Makes the point `origin` the new (0, 0), by subtracting it from the position of every body, in float
/// arithmetic. In a large world, this keeps floats precise near the player.
///
/// The shift does not count as motion: no GRAZE_BODY_FAST body is swept along it, and a sweep that is
/// under way keeps its length. Give the state of each mover to graze_mover_state_shift_origin too. It
/// is an error if a position would go beyond 1e15. Needs the world alone.
graze_status GRAZE_CALL graze_world_shift_origin(graze_world world,
                                                 const struct graze_vec2 *origin);

/// Updates a mover's state after graze_world_shift_origin, so that no platform seems to have moved.
/// `origin` is what that call was given, and `position` is where the mover was before the shift.
graze_status GRAZE_CALL graze_mover_state_shift_origin(struct graze_mover_state *state,
                                                       const struct graze_vec2 *origin,
                                                       const struct graze_vec2 *position);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

/// The version of this header, in the form that graze_version gives.
#define GRAZE_VERSION (GRAZE_VERSION_MAJOR * 1000000 + GRAZE_VERSION_MINOR * 1000 + GRAZE_VERSION_PATCH)

/// As the `max_distance` of a nearest query: no limit. It is the largest number that any call takes.
#define GRAZE_ANY_DISTANCE 1e15f

/// A point or a vector.
static inline graze_vec2 graze_xy(float x, float y) {
    graze_vec2 vector = {x, y};
    return vector;
}

/// An unmirrored pose at (x, y), with an angle in radians.
static inline graze_pose graze_pose_at(float x, float y, float angle) {
    graze_pose pose = {{x, y}, angle, 0};
    return pose;
}

/// A filled circle whose centre is (x, y) in local coordinates. For one that moves, centre it on (0, 0)
/// and place it with graze_at.
static inline graze_shape graze_circle(float x, float y, float radius) {
    graze_shape shape = {GRAZE_SHAPE_CIRCLE, radius, {x, y}, {0, 0}, {{0, 0}, 0, 0}, 0};
    return shape;
}

/// A single point.
static inline graze_shape graze_point(float x, float y) {
    return graze_circle(x, y, 0);
}

/// Every point within `radius` of the segment from (x0, y0) to (x1, y1).
static inline graze_shape graze_capsule(float x0, float y0, float x1, float y1, float radius) {
    graze_shape shape = {GRAZE_SHAPE_SEGMENT, radius, {x0, y0}, {x1, y1}, {{0, 0}, 0, 0}, 0};
    return shape;
}

/// The zero-width segment from (x0, y0) to (x1, y1).
static inline graze_shape graze_segment(float x0, float y0, float x1, float y1) {
    return graze_capsule(x0, y0, x1, y1, 0);
}

/// The filled box with the opposite corners (x0, y0) and (x1, y1), in any order.
static inline graze_shape graze_box(float x0, float y0, float x1, float y1) {
    graze_shape shape = {GRAZE_SHAPE_BOX, 0, {x0, y0}, {x1, y1}, {{0, 0}, 0, 0}, 0};
    return shape;
}

/// The shape of a polygon, polyline or other geometry.
static inline graze_shape graze_shape_of(graze_geometry geometry) {
    graze_shape shape = {GRAZE_SHAPE_GEOMETRY, 0, {0, 0}, {0, 0}, {{0, 0}, 0, 0}, geometry};
    return shape;
}

/// `shape` with its local origin at (x, y).
static inline graze_shape graze_at(graze_shape shape, float x, float y) {
    shape.pose.position = graze_xy(x, y);
    return shape;
}

/// `shape` at this angle, in radians, about its local origin.
static inline graze_shape graze_turned(graze_shape shape, float angle) {
    shape.pose.angle = angle;
    return shape;
}

/// `shape` with local x negated; twice gives the shape back.
static inline graze_shape graze_mirrored(graze_shape shape) {
    shape.pose.flags ^= GRAZE_POSE_MIRROR;
    return shape;
}

/// `shape` with this radius.
static inline graze_shape graze_rounded(graze_shape shape, float radius) {
    shape.radius = radius;
    return shape;
}

/// `shape` stretched by these factors along its local x and y, about its local origin. Geometry becomes a
/// GRAZE_SHAPE_SCALED, which is exact and copies nothing. The points of a circle, a segment or a box are
/// multiplied. Any radius is multiplied by sqrt(|x * y|), so a circle stays round.
static inline graze_shape graze_scaled(graze_shape shape, float x, float y) {
    double first = (double)(x < 0 ? -x : x), second = (double)(y < 0 ? -y : y), area = first * second;
    double root = area > 0 ? (first > second ? first : second) : 0;
    /* Newton's method finds the root, so that this header needs no math library. */
    for (int step = 0; step < 200 && shape.radius > 0 && root > 0; step++) {
        double next = (root + area / root) / 2;
        if (!(next < root)) break;
        root = next;
    }
    shape.radius = (float)((double)shape.radius * root);
    if (shape.kind == GRAZE_SHAPE_GEOMETRY) {
        shape.kind = GRAZE_SHAPE_SCALED;
        shape.a = graze_xy(1, 1);
    }
    shape.a = graze_xy(shape.a.x * x, shape.a.y * y);
    if (shape.kind == GRAZE_SHAPE_SEGMENT || shape.kind == GRAZE_SHAPE_BOX) {
        shape.b = graze_xy(shape.b.x * x, shape.b.y * y);
    }
    return shape;
}

/// A filled box of this width and height, centred on (x, y) and turned about its centre.
static inline graze_shape graze_turned_box(float x, float y, float width, float height, float angle) {
    graze_shape box = graze_box(-width / 2, -height / 2, width / 2, height / 2);
    return graze_turned(graze_at(box, x, y), angle);
}

#endif /* GRAZE2D_H */
