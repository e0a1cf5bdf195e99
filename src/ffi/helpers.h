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
