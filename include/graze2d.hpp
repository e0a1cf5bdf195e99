/*
 * graze2d for C++17: owning handles, typed ids, lists for range-for, and your own vector type.
 * MIT OR Apache-2.0.
 *
 * Each function is one call of graze2d.h, which documents it. Shapes, options and constants are those of C,
 * and id() gives the C handle, so the two layers mix freely.
 *
 * A call that can fail returns a Result. Test it, or take its value: taking that of a failure throws
 * graze::Error, or prints the message and aborts if exceptions are off.
 *
 * A list refills a std::vector of yours, which allocates only when it has to grow.
 *
 * Where `Status` or `check` is a macro, as in Xlib and Unreal, write graze::Outcome and expect_ok() instead.
 *
 * The order is: outcomes, values, geometry, queries of shapes, and the world. It is one file so that it is easy to copy.
 */

#ifndef GRAZE2D_HPP
#define GRAZE2D_HPP

#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <iterator>
#include <stdexcept>
#include <type_traits>
#include <utility>
#include <vector>

#include "graze2d.h"

#pragma push_macro("Status")
#pragma push_macro("check")
#undef Status
#undef check

namespace graze {

/** What taking the value of a failed Result throws. */
struct Error : std::runtime_error {
    Error(graze_status code, const char *message) : std::runtime_error(message), status(code) {}
    graze_status status;
};

/** The outcome of a call. It has no conversion to bool, which could be misread as "they collide". */
class [[nodiscard]] Status {
public:
    explicit Status(graze_status code) : code_(code) {}
    /** True also for a success with a note, such as GRAZE_NOT_SHORTEST. */
    bool ok() const { return code_ >= 0; }
    graze_status code() const { return code_; }
    /** Why it failed. Ask on the same thread, before another call fails. */
    const char *message() const { return ok() ? "" : graze_error_message(); }
    /** Throws or aborts if the call failed. */
    void check() const {
        if (ok()) return;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        throw Error(code_, message());
#else
        std::fprintf(stderr, "%s: %s\n", graze_status_name(code_), message());
        std::abort();
#endif
    }
    /** Another name for check(). */
    void expect_ok() const { check(); }

private:
    graze_status code_;
};
/** Another name for Status. */
using Outcome = Status;

/** A value, or why there is none. `*` and `->` are value(). */
template <class T> class [[nodiscard]] Result : public Status {
public:
    Result(graze_status code, T value) : Status(code), value_(std::move(value)) {}
    const T &value() const & { return check(), value_; }
    T value() && { return check(), std::move(value_); }
    const T &operator*() const & { return value(); }
    T operator*() && { return std::move(*this).value(); }
    const T *operator->() const { return &value(); }

private:
    T value_;
};

/** A Result that is a view of the vector which the call refilled. After a failure that vector is empty. */
template <class T> class [[nodiscard]] List : public Status {
public:
    List(graze_status code, const std::vector<T> &items) : Status(code), items_(&items) {}
    const T *begin() const { return check(), items_->data(); }
    const T *end() const { return begin() + size(); }
    std::size_t size() const { return check(), items_->size(); }
    bool empty() const { return size() == 0; }
    const T &operator[](std::size_t index) const { return begin()[index]; }

private:
    const std::vector<T> *items_;
};

/** Any type with the members x and y is a vector. For another, specialise this with the same two functions. */
template <class V, class = void> struct VectorTraits {};
template <class V>
struct VectorTraits<V, std::enable_if_t<std::is_arithmetic_v<decltype(V::x)> && std::is_arithmetic_v<decltype(V::y)>>> {
    static graze_vec2 read(const V &v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
    static V make(graze_vec2 v) { return V{v.x, v.y}; }
};

/** A vector of a result, as your type. */
template <class V> V to(graze_vec2 v) { return VectorTraits<V>::make(v); }

/** A parameter that takes {x, y} or any vector. */
struct Vec2 : graze_vec2 {
    Vec2(float first, float second) : graze_vec2{first, second} {}
    template <class V, class = decltype(VectorTraits<V>::read)> Vec2(const V &v) : graze_vec2(VectorTraits<V>::read(v)) {}
};

/** The id of a body. Its world owns it. Body{} is none. */
enum class Body : graze_body {};
/** The C id. */
inline graze_body id(Body body) { return static_cast<graze_body>(body); }

/** As the limit of a nearest query: none. */
inline constexpr float any_distance = GRAZE_ANY_DISTANCE;

enum class Relation : uint32_t { Apart = GRAZE_APART, Touching = GRAZE_TOUCHING, Overlapping = GRAZE_OVERLAPPING };

/** A C result whose body reads as a typed id. */
template <class C> struct WithBody : C {
    Body body() const { return Body{C::body}; }
};
/** A C result whose two bodies read as typed ids. */
template <class C> struct WithBodies : C {
    Body a() const { return Body{C::a}; }
    Body b() const { return Body{C::b}; }
};
/** The results of graze2d.h, with their flags and ids as member functions. */
struct Hit : WithBody<graze_hit> {
    bool hit() const { return flags & GRAZE_HIT; }
    bool started_inside() const { return flags & GRAZE_HIT_STARTED_INSIDE; }
};
struct Pair : WithBodies<graze_pair> {
    Relation relation() const { return Relation{graze_pair::relation}; }
};
struct Match : WithBody<graze_match> {
    Relation relation() const { return Relation{graze_match::relation}; }
};
struct PartMatch : graze_part_match {
    Relation relation() const { return Relation{graze_part_match::relation}; }
};
using Neighbor = WithBody<graze_neighbor>;
using Stroke = WithBody<graze_stroke>;
struct Event : WithBodies<graze_event> {
    bool began() const { return kind == GRAZE_EVENT_BEGIN; }
    bool ended() const { return kind == GRAZE_EVENT_END; }
};
using BodyContact = WithBodies<graze_body_contact>;
struct Moved : graze_moved {
    bool on_floor() const { return flags & GRAZE_ON_FLOOR; }
    bool on_wall() const { return flags & GRAZE_ON_WALL; }
    bool on_ceiling() const { return flags & GRAZE_ON_CEILING; }
    bool stuck() const { return flags & GRAZE_STUCK; }
};
/** The layers that a body is on, and those that it ignores. */
struct Layers { uint64_t layers, ignore; };
/** A polygon as Geometry::polygon takes it. */
struct Rings {
    std::vector<graze_vec2> points;
    std::vector<uint32_t> sizes;
};

/** A C options struct with its size set and every other field at its default. */
template <class C> struct Options : C {
    Options() : C{} { this->size = sizeof(C); }
};
using WorldOptions = Options<graze_world_options>;
using BodyOptions = Options<graze_body_options>;
using PolygonOptions = Options<graze_polygon_options>;
using MoverOptions = Options<graze_mover_options>;
using Sprite = Options<graze_sprite>;
struct Filter : Options<graze_filter> {
    Filter skipping(Body body) const { Filter copy = *this; copy.skip = id(body); return copy; }
    Filter skipping_group(uint64_t group) const { Filter copy = *this; copy.skip_group = group; return copy; }
    Filter ignoring(uint64_t layers) const { Filter copy = *this; copy.ignore |= layers; return copy; }
};

/** A view all round, within the box between two opposite corners. cone() narrows it. */
struct FieldOfView : Options<graze_view> {
    FieldOfView(Vec2 from, Vec2 a, Vec2 b) { eye = from; corner_a = a; corner_b = b; }
    FieldOfView cone(float middle, float angle) const {
        FieldOfView copy = *this;
        copy.heading = middle;
        copy.spread = angle;
        return copy;
    }
};

/** A graze_shape with chained setters. Like it, this does not own its geometry. */
struct Shape : graze_shape {
    Shape(const graze_shape &shape = {}) : graze_shape(shape) {}
    Shape at(Vec2 position) const { return graze_at(*this, position.x, position.y); }
    Shape turned(float angle) const { return graze_turned(*this, angle); }
    Shape rounded(float by) const { return graze_rounded(*this, by); }
    Shape mirrored() const { return graze_mirrored(*this); }
    /** Stretched along local x and y. The radius is multiplied by sqrt(|x * y|), so a circle stays round. */
    Shape scaled(Vec2 by) const { return graze_scaled(*this, by.x, by.y); }
    Shape scaled(float by) const { return graze_scaled(*this, by, by); }
};
inline Shape point(Vec2 at) { return graze_point(at.x, at.y); }
/** The centre is in local coordinates. For a circle that moves, centre it on {0, 0} and use at(). */
inline Shape circle(Vec2 centre, float radius) { return graze_circle(centre.x, centre.y, radius); }
inline Shape segment(Vec2 a, Vec2 b) { return graze_segment(a.x, a.y, b.x, b.y); }
inline Shape capsule(Vec2 a, Vec2 b, float radius) { return segment(a, b).rounded(radius); }
/** The filled box with the opposite corners a and b. */
inline Shape box(Vec2 a, Vec2 b) { return graze_box(a.x, a.y, b.x, b.y); }
inline graze_pose pose(Vec2 position, float angle = 0) { return graze_pose_at(position.x, position.y, angle); }

namespace detail {

/** Calls a function whose last parameter is its output, of type Out, and gives that as a T. */
template <class T, class Out = T, class F, class... Inputs> Result<T> get(F function, Inputs... inputs) {
    Out out{};
    graze_status code = function(inputs..., &out);
    return {code, static_cast<T>(out)};
}

/** A size too large for the library stays too large, and is refused. */
inline uint32_t narrow(std::size_t size) { return size < UINT32_MAX ? static_cast<uint32_t>(size) : UINT32_MAX; }
template <class Range> uint32_t count(const Range &range) { return narrow(std::size(range)); }
template <class Range> uint32_t stride(const Range &range) { return sizeof *std::data(range); }

/** The outcome of a call that filled all of `items`. */
template <class T> List<T> filled(std::vector<T> &items, graze_status code) {
    if (code < 0) items.clear();
    return {code, items};
}

/** Calls a function that ends in (buffer, capacity, total), twice if the list has outgrown the vector. */
template <class T, class F, class... Inputs> List<T> list(std::vector<T> &items, F function, Inputs... inputs) {
    // Offering the whole capacity would clear it all, however short the list is.
    std::size_t offer = 2 * items.size() + 16;
    items.resize(offer < items.capacity() ? offer : items.capacity());
    uint32_t total = 0;
    graze_status code = function(inputs..., items.data(), count(items), &total);
    if (code >= 0 && total > items.size()) {
        items.resize(total);
        code = function(inputs..., items.data(), count(items), &total);
    }
    if (total < items.size()) items.resize(total);
    return filled(items, code);
}

/** Calls a function that ends in a list of points and a list of ring sizes, once to count and once to fill. */
template <class F, class... Inputs> Result<Rings> rings(F function, Inputs... inputs) {
    Rings found;
    uint32_t points = 0, sizes = 0;
    auto call = [&] {
        found.points.resize(points);
        found.sizes.resize(sizes);
        return function(inputs..., found.points.data(), points, &points, found.sizes.data(), sizes, &sizes);
    };
    graze_status counted = call(), code = counted < 0 ? counted : call();
    return {code, std::move(found)};
}

/** One member of the first item, for a list that lies inside the caller's own structs. */
template <class Range, class Item, class T> const T *first(const Range &items, T Item::*member) {
    return std::size(items) ? &(std::data(items)->*member) : nullptr;
}
inline const graze_body *ids(const Body *bodies) { return reinterpret_cast<const graze_body *>(bodies); }

template <class Points> std::vector<graze_vec2> read_points(const Points &points) {
    std::vector<graze_vec2> read;
    read.reserve(std::size(points));
    for (const auto &each : points) read.push_back(Vec2(each));
    return read;
}

template <graze_status (GRAZE_CALL *destroy)(uint64_t)> class Owner {
public:
    Owner() = default;
    /** Takes over a C handle. */
    explicit Owner(uint64_t handle) : id_(handle) {}
    Owner(Owner &&other) noexcept : id_(other.release()) {}
    Owner &operator=(Owner &&other) noexcept {
        Owner replaced(std::exchange(id_, other.release()));
        return *this;
    }
    ~Owner() { if (id_) destroy(id_); }
    /** The C handle, or 0. */
    uint64_t id() const { return id_; }
    /** Gives up the C handle without destroying it. */
    uint64_t release() { return std::exchange(id_, 0); }

private:
    uint64_t id_ = 0;
};

} // namespace detail

/** Call this once, before any other call. */
inline Status set_allocator(graze_allocate_function allocate, graze_free_function release, void *context = nullptr) {
    return Status(graze_allocator_set(allocate, release, context));
}

/** Owns a graze_geometry. A body keeps its own reference, so this may go first. */
class Geometry : public detail::Owner<graze_geometry_destroy> {
    using Points = std::initializer_list<Vec2>;
    template <class... Call> static Result<Geometry> make(Call... call) { return detail::get<Geometry, graze_geometry>(call...); }

public:
    using Owner::Owner;
    Shape shape() const & { return graze_shape_of(id()); }
    /** The shape of a temporary would name destroyed geometry. */
    Shape shape() const && = delete;

    template <class Range = Points>
    static Result<Geometry> polygon(const Range &points, const std::vector<uint32_t> &ring_sizes = {},
                                    const PolygonOptions &options = {}) {
        auto read = detail::read_points(points);
        return make(graze_polygon_create, read.data(), detail::count(read), ring_sizes.empty() ? nullptr : ring_sizes.data(),
                    detail::count(ring_sizes), &options);
    }
    template <class Range = Points> static Result<Geometry> polyline(const Range &points) {
        auto read = detail::read_points(points);
        return make(graze_polyline_create, read.data(), detail::count(read));
    }
    /** The ellipse within the box that has the opposite corners a and b. */
    static Result<Geometry> ellipse(Vec2 a, Vec2 b, float tolerance = 0) { return make(graze_ellipse_create, &a, &b, tolerance); }
    template <class Range = std::initializer_list<Shape>> static Result<Geometry> compound(const Range &children) {
        return make(graze_compound_create, std::data(children), detail::stride(children), detail::count(children));
    }
    template <class Range = std::initializer_list<uint16_t>>
    static Result<Geometry> tile_map(const Range &tiles, uint32_t columns, Vec2 tile_size,
                                     const std::vector<graze_tile> &palette = {}) {
        return make(graze_tile_map_create, std::data(tiles), detail::count(tiles), columns, &tile_size,
                    palette.empty() ? nullptr : palette.data(), detail::count(palette));
    }
    /** An entry of a palette, and the layers that it is on. 0 means those of the map's body. */
    struct LayeredTile {
        graze_tile tile;
        uint64_t layers;
    };
    template <class Range = std::initializer_list<uint16_t>>
    static Result<Geometry> layered_tile_map(const Range &tiles, uint32_t columns, Vec2 tile_size,
                                             const std::vector<LayeredTile> &palette) {
        std::vector<graze_tile> entries;
        std::vector<uint64_t> layers;
        for (const LayeredTile &entry : palette) {
            entries.push_back(entry.tile);
            layers.push_back(entry.layers);
        }
        return make(graze_tile_map_create_layered, std::data(tiles), detail::count(tiles), columns, &tile_size,
                    entries.data(), layers.data(), detail::count(palette));
    }
    static Result<Geometry> mask(const void *pixels, std::size_t bytes, const Sprite &sprite) {
        return make(graze_mask_create, static_cast<const uint8_t *>(pixels), detail::narrow(bytes), &sprite);
    }
    static Result<Geometry> silhouette(const void *pixels, std::size_t bytes, const Sprite &sprite, float tolerance) {
        return make(graze_silhouette_create, static_cast<const uint8_t *>(pixels), detail::narrow(bytes), &sprite, tolerance);
    }
    template <class Range = std::initializer_list<graze_tile_edit>> Result<Geometry> with_tiles(const Range &edits) const {
        return make(graze_tile_map_edit, id(), std::data(edits), detail::count(edits));
    }
    Result<Geometry> transformed(const graze_transform &by) const { return make(graze_geometry_transform, id(), &by); }
    Result<uint64_t> byte_count() const { return detail::get<uint64_t>(graze_geometry_count_bytes, id()); }
    Result<uint32_t> tile(uint32_t column, uint32_t row) const { return detail::get<uint32_t>(graze_tile_map_get, id(), column, row); }
};

// Queries of two shapes, and of lines.
inline Result<Relation> relate(const Shape &a, const Shape &b) { return detail::get<Relation, uint32_t>(graze_relate, &a, &b); }
inline List<PartMatch> relate_parts(const Shape &a, const Shape &b, std::vector<PartMatch> &out) {
    return detail::list(out, graze_relate_parts, &a, &b);
}
inline Result<bool> contains(const Shape &outer, const Shape &inner) { return detail::get<bool, uint32_t>(graze_contains, &outer, &inner); }
inline Result<graze_gap> distance(const Shape &a, const Shape &b) { return detail::get<graze_gap>(graze_distance, &a, &b); }
inline Result<bool> within_distance(const Shape &a, const Shape &b, float limit) {
    return detail::get<bool, uint32_t>(graze_within_distance, &a, &b, limit);
}
inline Result<graze_surface_point> signed_distance(Vec2 from, const Shape &shape) {
    return detail::get<graze_surface_point>(graze_signed_distance, &from, &shape);
}
inline Result<graze_vec2> push_out(const Shape &a, const Shape &b) { return detail::get<graze_vec2>(graze_push_out, &a, &b); }
inline Result<Hit> cast(const Shape &mover, Vec2 motion, const Shape &target) {
    return detail::get<Hit>(graze_cast, &mover, &motion, &target);
}
inline Result<Hit> cast_ray(Vec2 origin, Vec2 motion, const Shape &target) {
    return detail::get<Hit>(graze_cast_ray, &origin, &motion, &target);
}
inline Result<Hit> time_of_impact(const Shape &a, const graze_motion &motion_a, const Shape &b, const graze_motion &motion_b) {
    return detail::get<Hit>(graze_time_of_impact, &a, &motion_a, &b, &motion_b);
}
inline Result<graze_crossing> intersect(const graze_line &first, const graze_line &second) {
    return detail::get<graze_crossing>(graze_line_intersect, &first, &second);
}
inline Result<graze_line_point> nearest(const graze_line &line, Vec2 to) {
    return detail::get<graze_line_point>(graze_line_nearest, &line, &to);
}
inline List<graze_contact> contacts(const Shape &a, const Shape &b, float margin, std::vector<graze_contact> &out) {
    return detail::list(out, graze_contacts, &a, &b, margin);
}
inline List<graze_passage> passages(const graze_line &line, const Shape &shape, std::vector<graze_passage> &out) {
    return detail::list(out, graze_line_passages, &line, &shape);
}
inline List<graze_outline_crossing> crossings(const Shape &a, const Shape &b, std::vector<graze_outline_crossing> &out) {
    return detail::list(out, graze_outline_crossings, &a, &b);
}
inline List<Stroke> strokes(const Shape &shape, float tolerance, std::vector<Stroke> &out) {
    return detail::list(out, graze_shape_strokes, &shape, tolerance);
}

// Properties of one shape, and of lists of points and segments.
inline Result<graze_vec2> rotation(float angle) { return detail::get<graze_vec2>(graze_rotation, angle); }
inline Result<float> area(const Shape &shape) { return detail::get<float>(graze_shape_area, &shape); }
inline Result<graze_vec2> centroid(const Shape &shape) { return detail::get<graze_vec2>(graze_shape_centroid, &shape); }
inline Result<float> inertia(const Shape &shape) { return detail::get<float>(graze_shape_inertia, &shape); }
inline Result<bool> is_convex(const Shape &shape) { return detail::get<bool, uint32_t>(graze_shape_is_convex, &shape); }
inline Result<bool> is_simple(const Shape &shape) { return detail::get<bool, uint32_t>(graze_shape_is_simple, &shape); }
inline Result<Shape> enclose(const Shape &shape, uint32_t volume = GRAZE_VOLUME_BOX) {
    return detail::get<Shape>(graze_shape_enclose, &shape, volume);
}
inline List<graze_vec2> hull(const Shape &shape, std::vector<graze_vec2> &out) { return detail::list(out, graze_shape_hull, &shape); }

template <class Range = std::initializer_list<Vec2>> Result<Shape> enclose_points(const Range &points, uint32_t volume = GRAZE_VOLUME_BOX) {
    auto read = detail::read_points(points);
    return detail::get<Shape>(graze_points_enclose, read.data(), 0u, detail::count(read), volume);
}
template <class Range = std::initializer_list<Vec2>> List<graze_vec2> hull_of_points(const Range &points, std::vector<graze_vec2> &out) {
    auto read = detail::read_points(points);
    return detail::list(out, graze_points_hull, read.data(), 0u, detail::count(read));
}
template <class Range = std::initializer_list<graze_point_pair>>
List<graze_segment_crossing> segment_crossings(const Range &segments, std::vector<graze_segment_crossing> &out) {
    return detail::list(out, graze_segments_find_crossings, std::data(segments), detail::stride(segments), detail::count(segments));
}
inline Result<Rings> trace_silhouette(const void *pixels, std::size_t bytes, const Sprite &sprite, float tolerance) {
    return detail::rings(graze_silhouette_trace, static_cast<const uint8_t *>(pixels), detail::narrow(bytes), &sprite, tolerance);
}

/** `operation` is a GRAZE_COMBINE_ constant. The result takes the place of `a`, at the same pose. */
inline Result<Geometry> combine(const Shape &a, const Shape &b, uint32_t operation, float tolerance = 0) {
    return detail::get<Geometry, graze_geometry>(graze_shape_combine, &a, &b, operation, tolerance);
}
inline Result<Rings> rings(const Shape &shape, float tolerance = 0) { return detail::rings(graze_shape_rings, &shape, tolerance); }
/** The connected pieces of a shape, the largest first. */
inline Result<std::vector<Geometry>> islands(const Shape &shape, float tolerance = 0) {
    for (uint32_t room = 16, total = 0;; room = total) {
        // Both are allocated first, so that an exception cannot leave a handle without an owner.
        std::vector<graze_geometry> ids(room);
        std::vector<Geometry> pieces;
        pieces.reserve(room);
        graze_status code = graze_shape_islands(&shape, tolerance, ids.data(), room, &total);
        for (graze_geometry each : ids) if (each) pieces.emplace_back(each);
        if (code != GRAZE_TRUNCATED) return {code, std::move(pieces)};
    }
}

/** Owns a graze_finder. One that is default-constructed works too, but keeps nothing between calls. */
class PairFinder : public detail::Owner<graze_finder_destroy> {
public:
    using Owner::Owner;
    static Result<PairFinder> create(uint32_t method = GRAZE_PAIRS_AUTOMATIC) {
        return detail::get<PairFinder, graze_finder>(graze_finder_create, method);
    }
    template <class Range = std::initializer_list<graze_point_pair>>
    List<graze_index_pair> pairs(const Range &boxes, std::vector<graze_index_pair> &out) {
        return detail::list(out, graze_boxes_find_pairs, id(), std::data(boxes), detail::stride(boxes), detail::count(boxes));
    }
};

/** Owns a graze_world. Any number of threads may call the const members at once; the others need it alone. */
class World : public detail::Owner<graze_world_destroy> {
public:
    using Owner::Owner;
    static Result<World> create(const WorldOptions &options = {}) { return detail::get<World, graze_world>(graze_world_create, &options); }
    Result<World> clone() const { return detail::get<World, graze_world>(graze_world_clone, id()); }
    static Result<World> load(const void *bytes, std::size_t count) {
        return detail::get<World, graze_world>(graze_world_load, static_cast<const uint8_t *>(bytes), uint64_t{count});
    }
    List<uint8_t> save(std::vector<uint8_t> &out) const {
        uint64_t total = 0;
        out.resize(out.capacity());
        graze_status code = graze_world_save(id(), out.data(), out.size(), &total);
        bool fitted = total <= out.size();
        out.resize(static_cast<std::size_t>(total));
        return detail::filled(out, fitted ? code : graze_world_save(id(), out.data(), total, &total));
    }
    Status restore(const World &source) { return Status(graze_world_restore(id(), source.id())); }
    Status clear() { return Status(graze_world_clear(id())); }
    Status reserve(uint32_t bodies) { return Status(graze_world_reserve(id(), bodies)); }
    Status prepare() const { return Status(graze_world_prepare(id())); }
    Result<uint32_t> body_count() const { return detail::get<uint32_t>(graze_world_count_bodies, id()); }
    List<Body> bodies(std::vector<Body> &out) const {
        auto fill = [](graze_world world, Body *first, uint32_t capacity, uint32_t *total) {
            return graze_world_list_bodies(world, reinterpret_cast<graze_body *>(first), capacity, total);
        };
        return detail::list(out, fill, id());
    }
    Result<uint64_t> byte_count() const { return detail::get<uint64_t>(graze_world_count_bytes, id()); }
    Status trim() { return Status(graze_world_trim(id())); }
    Status shift_origin(Vec2 origin) { return Status(graze_world_shift_origin(id(), &origin)); }

    Result<Body> create_body(const Shape &shape, const BodyOptions &options = {}) {
        return detail::get<Body, graze_body>(graze_body_create, id(), &shape, &options);
    }
    Status destroy_body(Body body) { return Status(graze_body_destroy(id(), graze::id(body))); }
    Result<bool> is_alive(Body body) const { return detail::get<bool, uint32_t>(graze_body_is_alive, id(), graze::id(body)); }
    Result<bool> is_enabled(Body body) const { return detail::get<bool, uint32_t>(graze_body_get_enabled, id(), graze::id(body)); }
    Result<graze_pose> pose(Body body) const { return detail::get<graze_pose>(graze_body_get_pose, id(), graze::id(body)); }
    Result<Shape> shape(Body body) const { return detail::get<Shape>(graze_body_get_shape, id(), graze::id(body)); }
    /** Another owner of a body's geometry. Put its id() into shape(body) if the first owner has gone. */
    Result<Geometry> share_geometry(Body body) const {
        return detail::get<Geometry, graze_geometry>(graze_body_share_geometry, id(), graze::id(body));
    }
    Result<Layers> layers(Body body) const {
        Layers both{};
        graze_status code = graze_body_get_layers(id(), graze::id(body), &both.layers, &both.ignore);
        return {code, both};
    }
    Result<uint64_t> user(Body body) const { return detail::get<uint64_t>(graze_body_get_user, id(), graze::id(body)); }
    Result<uint64_t> group(Body body) const { return detail::get<uint64_t>(graze_body_get_group, id(), graze::id(body)); }
    Result<uint32_t> flags(Body body) const { return detail::get<uint32_t>(graze_body_get_flags, id(), graze::id(body)); }
    Status set_pose(Body body, const graze_pose &to) { return Status(graze_body_set_pose(id(), graze::id(body), &to)); }
    Status teleport(Body body, const graze_pose &to) { return Status(graze_body_teleport(id(), graze::id(body), &to)); }
    Status set_group(Body body, uint64_t to) { return Status(graze_body_set_group(id(), graze::id(body), to)); }
    Status set_shape(Body body, const Shape &to) { return Status(graze_body_set_shape(id(), graze::id(body), &to)); }
    Status set_user(Body body, uint64_t to) { return Status(graze_body_set_user(id(), graze::id(body), to)); }
    Status set_flags(Body body, uint32_t to) { return Status(graze_body_set_flags(id(), graze::id(body), to)); }
    Status set_enabled(Body body, bool to) { return Status(graze_body_set_enabled(id(), graze::id(body), to)); }
    Status set_layers(Body body, uint64_t layers, uint64_t ignore) {
        return Status(graze_body_set_layers(id(), graze::id(body), layers, ignore));
    }
    /** Poses many bodies, straight from your entities: set_poses(entities, &Entity::body, &Entity::pose). */
    template <class Range, class Entity> Status set_poses(const Range &entities, Body Entity::*body, graze_pose Entity::*to) {
        uint32_t stride = detail::stride(entities);
        return Status(graze_bodies_set_poses(id(), detail::ids(detail::first(entities, body)), stride, detail::first(entities, to),
                                             stride, detail::count(entities)));
    }
    /** Moves many bodies, from arrays of `count` items. Any vector of two floats will do. `angles` may be null. */
    template <class V> Status set_positions(const Body *ids, const V *positions, const float *angles, std::size_t count) {
        static_assert(std::is_same_v<decltype(V::x), float> && std::is_same_v<decltype(V::y), float> &&
                          offsetof(V, y) == offsetof(V, x) + sizeof(float),
                      "the library reads the positions in place");
        const graze_vec2 *first = count ? reinterpret_cast<const graze_vec2 *>(&positions->x) : nullptr;
        return Status(graze_bodies_set_positions(id(), detail::ids(ids), 0, first, sizeof(V), angles, 0, detail::narrow(count)));
    }
    /** Creates a body for each shape, or none. `options` is null, or points to an item for each. */
    template <class Range = std::initializer_list<Shape>>
    List<Body> create_bodies(const Range &shapes, std::vector<Body> &out, const BodyOptions *options = nullptr) {
        out.resize(std::size(shapes));
        return detail::filled(out, graze_bodies_create(id(), std::data(shapes), detail::stride(shapes), options, 0,
                                                       detail::count(shapes), reinterpret_cast<graze_body *>(out.data())));
    }
    template <class Range = std::initializer_list<Body>> Status destroy_bodies(const Range &bodies) {
        return Status(graze_bodies_destroy(id(), detail::ids(std::data(bodies)), 0, detail::count(bodies)));
    }

    List<Pair> pairs(std::vector<Pair> &out) { return detail::list(out, graze_world_pairs, id()); }
    List<BodyContact> contacts(float margin, std::vector<BodyContact> &out) { return detail::list(out, graze_world_contacts, id(), margin); }
    List<BodyContact> contacts(float margin, std::vector<BodyContact> &out, const Filter &filter) {
        return detail::list(out, graze_world_contacts_filtered, id(), margin, &filter);
    }
    List<Pair> pairs_within(float margin, std::vector<Pair> &out, const Filter &filter = {}) {
        return detail::list(out, graze_world_pairs_within, id(), margin, &filter);
    }
    /** The contacts of `count` pairs, such as one thread's share of pairs_within(). */
    List<BodyContact> query_contacts(const Pair *first, std::size_t count, float margin, std::vector<BodyContact> &out,
                                     const Filter &filter = {}) const {
        const graze_pair *pair = first;
        uint32_t stride = sizeof *first;
        return detail::list(out, graze_world_query_contacts, id(), pair ? &pair->a : nullptr, stride, pair ? &pair->b : nullptr,
                            stride, detail::narrow(count), margin, &filter);
    }
    /** The contacts of pairs of your own: query_contacts(awake, &Edge::a, &Edge::b, margin, out). */
    template <class Range, class Edge>
    List<BodyContact> query_contacts(const Range &edges, Body Edge::*a, Body Edge::*b, float margin, std::vector<BodyContact> &out,
                                     const Filter &filter = {}) const {
        uint32_t stride = detail::stride(edges);
        return detail::list(out, graze_world_query_contacts, id(), detail::ids(detail::first(edges, a)), stride,
                            detail::ids(detail::first(edges, b)), stride, detail::count(edges), margin, &filter);
    }
    Result<Hit> event_hit(const Event &begin, Body target) const {
        return detail::get<Hit>(graze_world_event_hit, id(), &begin, graze::id(target));
    }
    /** Takes every waiting event. */
    List<Event> events(std::vector<Event> &out) {
        // A call that is cut short takes what fits, so this counts first.
        uint32_t total = 0;
        graze_status code = graze_world_events(id(), nullptr, 0, &total);
        out.resize(total);
        if (total) code = graze_world_events(id(), out.data(), total, &total);
        return detail::filled(out, code);
    }

    /** Each gives the parts of a job's next stage. Run them all with run_part(), and plan again until there are none. */
    Result<uint32_t> plan_pairs(uint32_t threads) { return detail::get<uint32_t>(graze_world_plan_pairs, id(), threads); }
    Result<uint32_t> plan_contacts(float margin, uint32_t threads, const Filter &filter = {}) {
        return detail::get<uint32_t>(graze_world_plan_contacts, id(), margin, &filter, threads);
    }
    Result<uint32_t> plan_events(uint32_t threads) { return detail::get<uint32_t>(graze_world_plan_events, id(), threads); }
    Status run_part(uint32_t part) const { return Status(graze_world_run_part(id(), part)); }

    List<Match> query(const Shape &region, std::vector<Match> &out, const Filter &filter = {}) const {
        return detail::list(out, graze_world_query_shape, id(), &region, &filter);
    }
    List<Match> query(Body body, std::vector<Match> &out, const Filter &filter = {}) const {
        return detail::list(out, graze_world_query_body, id(), graze::id(body), &filter);
    }
    Result<bool> query_any(const Shape &region, const Filter &filter = {}) const {
        return detail::get<bool, uint32_t>(graze_world_query_shape_any, id(), &region, &filter);
    }
    Result<bool> query_any(Body body, const Filter &filter = {}) const {
        return detail::get<bool, uint32_t>(graze_world_query_body_any, id(), graze::id(body), &filter);
    }
    List<Match> query_point(Vec2 at, std::vector<Match> &out, const Filter &filter = {}) const {
        return detail::list(out, graze_world_query_point, id(), &at, &filter);
    }
    Result<bool> query_point_any(Vec2 at, const Filter &filter = {}) const {
        return detail::get<bool, uint32_t>(graze_world_query_point_any, id(), &at, &filter);
    }
    List<Match> query_box(Vec2 corner_a, Vec2 corner_b, std::vector<Match> &out, const Filter &filter = {}) const {
        return detail::list(out, graze_world_query_box, id(), &corner_a, &corner_b, &filter);
    }
    Result<bool> query_box_any(Vec2 corner_a, Vec2 corner_b, const Filter &filter = {}) const {
        return detail::get<bool, uint32_t>(graze_world_query_box_any, id(), &corner_a, &corner_b, &filter);
    }
    Result<Neighbor> nearest(const Shape &from, float limit = any_distance, const Filter &filter = {}) const {
        return detail::get<Neighbor>(graze_world_query_nearest, id(), &from, limit, &filter);
    }
    List<Neighbor> k_nearest(const Shape &from, uint32_t k, std::vector<Neighbor> &out, float limit = any_distance,
                             const Filter &filter = {}) const {
        uint32_t bodies = 0, total = 0;
        graze_status code = graze_world_count_bodies(id(), &bodies);
        out.resize(k < bodies ? k : bodies);
        if (code >= 0) code = graze_world_query_k_nearest(id(), &from, limit, &filter, out.data(), detail::count(out), &total);
        out.resize(total);
        return {code, out};
    }
    Result<Hit> cast(const Shape &mover, Vec2 motion, const Filter &filter = {}) const {
        return detail::get<Hit>(graze_world_cast, id(), &mover, &motion, &filter);
    }
    Result<bool> cast_any(const Shape &mover, Vec2 motion, const Filter &filter = {}) const {
        return detail::get<bool, uint32_t>(graze_world_cast_any, id(), &mover, &motion, &filter);
    }
    List<Hit> cast_all(const Shape &mover, Vec2 motion, std::vector<Hit> &out, const Filter &filter = {}) const {
        return detail::list(out, graze_world_cast_all, id(), &mover, &motion, &filter);
    }
    Result<Hit> cast_ray(Vec2 origin, Vec2 motion, const Filter &filter = {}) const {
        return detail::get<Hit>(graze_world_cast_ray, id(), &origin, &motion, &filter);
    }
    Result<bool> cast_ray_any(Vec2 origin, Vec2 motion, const Filter &filter = {}) const {
        return detail::get<bool, uint32_t>(graze_world_cast_ray_any, id(), &origin, &motion, &filter);
    }
    List<Hit> cast_ray_all(Vec2 origin, Vec2 motion, std::vector<Hit> &out, const Filter &filter = {}) const {
        return detail::list(out, graze_world_cast_ray_all, id(), &origin, &motion, &filter);
    }
    /** A hit or a miss for each of your rays: cast_rays(rays, &Ray::origin, &Ray::motion, hits). */
    template <class Range, class Ray>
    List<Hit> cast_rays(const Range &rays, graze_vec2 Ray::*origin, graze_vec2 Ray::*motion, std::vector<Hit> &out,
                        const Filter &filter = {}) const {
        uint32_t stride = detail::stride(rays);
        out.resize(std::size(rays));
        return detail::filled(out, graze_world_cast_rays(id(), detail::first(rays, origin), stride, detail::first(rays, motion),
                                                         stride, detail::count(rays), &filter, out.data()));
    }
    /** A hit or a miss for each of your moving shapes: cast_shapes(bullets, &Bullet::shape, &Bullet::motion, hits). */
    template <class Range, class Item, class S, class V>
    List<Hit> cast_shapes(const Range &items, S Item::*mover, V Item::*motion, std::vector<Hit> &out, const Filter &filter = {}) const {
        uint32_t stride = detail::stride(items);
        out.resize(std::size(items));
        return detail::filled(out, graze_world_cast_shapes(id(), detail::first(items, mover), stride, detail::first(items, motion),
                                                           stride, detail::count(items), &filter, out.data()));
    }
    List<Stroke> strokes(Vec2 corner_a, Vec2 corner_b, float tolerance, std::vector<Stroke> &out, const Filter &filter = {}) const {
        return detail::list(out, graze_world_strokes, id(), &corner_a, &corner_b, tolerance, &filter);
    }
    List<Stroke> visible(const FieldOfView &view, std::vector<Stroke> &out, const Filter &filter = {}) const {
        return detail::list(out, graze_world_visible, id(), &view, &filter);
    }

    Result<Moved> move(Body body, Vec2 motion, const MoverOptions &options = {}, graze_mover_state *state = nullptr) {
        return detail::get<Moved>(graze_body_move, id(), graze::id(body), &motion, &options, state);
    }
    Result<Moved> move(const Shape &mover, Vec2 motion, const MoverOptions &options = {}, graze_mover_state *state = nullptr) const {
        return detail::get<Moved>(graze_world_move_shape, id(), &mover, &motion, &options, state);
    }
    /** Gives `solid` a new pose, and carries, pushes or crushes the passengers: an array or a vector of graze_passenger. */
    template <class Range> Status move_solid(Body solid, const graze_pose &to, Range &passengers, const MoverOptions &options = {}) {
        return Status(graze_body_move_solid(id(), graze::id(solid), &to, &options, std::data(passengers),
                                            detail::stride(passengers), detail::count(passengers)));
    }
};

/** Makes a mover's state follow World::shift_origin(). `position` is the mover's, before the shift. */
inline Status shift_origin(graze_mover_state &state, Vec2 origin, Vec2 position) {
    return Status(graze_mover_state_shift_origin(&state, &origin, &position));
}

static_assert(sizeof(Hit) == sizeof(graze_hit) && sizeof(Pair) == sizeof(graze_pair) && sizeof(Match) == sizeof(graze_match) &&
                  sizeof(Event) == sizeof(graze_event) && sizeof(Stroke) == sizeof(graze_stroke) &&
                  sizeof(Neighbor) == sizeof(graze_neighbor) && sizeof(PartMatch) == sizeof(graze_part_match) &&
                  sizeof(BodyContact) == sizeof(graze_body_contact) && sizeof(BodyOptions) == sizeof(graze_body_options),
              "the library takes arrays of these as arrays of its own structs");

} // namespace graze

#pragma pop_macro("check")
#pragma pop_macro("Status")

#endif
