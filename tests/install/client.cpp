// The main job through graze2d.hpp, and every function of that layer once.

#include <array>
#include <cstring>

#include "graze2d.hpp"

#define EXPECT(...) ((__VA_ARGS__) ? void() : fail(#__VA_ARGS__, __LINE__))

static void fail(const char *condition, int line) {
    std::fprintf(stderr, "client.cpp:%d: %s\nlatest message: %s\n", line, condition, graze_error_message());
    std::exit(EXIT_FAILURE);
}

struct EngineVector { double x, y; };
struct Capitals { float X, Y; };
template <> struct graze::VectorTraits<Capitals> {
    static graze_vec2 read(const Capitals &v) { return {v.X, v.Y}; }
    static Capitals make(graze_vec2 v) { return {v.x, v.y}; }
};

using namespace graze;

static_assert(!std::is_copy_constructible_v<World> && !std::is_copy_assignable_v<World>);
static_assert(std::is_nothrow_move_constructible_v<Geometry>);
static_assert(!std::is_convertible_v<uint64_t, Body> && !std::is_convertible_v<uint64_t, World>);
static_assert(!std::is_constructible_v<bool, Result<bool>>);

static void two_shapes() {
    Shape ball = circle(EngineVector{0, 1}, 1), wall = box(Capitals{5, -4}, {9, 4}), sunk = ball.at({4.5f, 0});
    EXPECT(*relate(sunk, wall) == Relation::Overlapping && *relate(ball, wall) == Relation::Apart);
    EXPECT(*contains(wall, capsule({6, 0}, {8, 0}, 1)) && !*contains(wall, sunk));
    EXPECT(distance(ball, wall)->distance == 4 && signed_distance({6, 0}, wall)->distance == -1);
    EXPECT(*within_distance(ball, wall, 4) && !*within_distance(ball, wall, 3));
    EXPECT(to<EngineVector>(*push_out(sunk, wall)).x == -0.5);
    EXPECT(cast(ball, {8, 0}, wall)->fraction == 0.5f && cast(sunk, {8, 0}, wall)->started_inside());
    EXPECT(to<Capitals>(cast_ray({0, 0}, {8, 0}, wall)->point).X == 5 && !cast_ray({0, 0}, {8, 0}, wall.mirrored())->hit());
    Geometry pond = *Geometry::ellipse({0, 0}, {4, 2});
    EXPECT(enclose(pond.shape().scaled({3, -1}))->b.x == 12 && circle({0, 0}, 1).scaled({2, 8}).radius == 4);
    EXPECT(time_of_impact(ball, {{8, 0}, 0}, wall, {})->fraction == 0.5f);
    graze_line across{{0, 0}, {1, 0}, GRAZE_LINE_RAY};
    EXPECT(intersect(across, {{3, 1}, {3, 2}, GRAZE_LINE_INFINITE})->s == 3 && nearest(across, {7, 2})->distance == 2);

    std::vector<graze_contact> manifolds;
    std::vector<graze_passage> doors;
    std::vector<graze_outline_crossing> points;
    std::vector<Stroke> lines;
    EXPECT(contacts(sunk, wall, 0, manifolds)[0].points[0].depth == 0.5f);
    EXPECT(passages(across, wall, doors).size() == 2 && crossings(sunk, wall, points).size() == 2);
    EXPECT(strokes(wall.turned(1), 0, lines).size() == 4 && strokes(ball, 0, lines).size() == 32);
    const Stroke *buffer = lines.data();
    EXPECT(strokes(wall, 0, lines).size() == 4 && strokes(ball, 0, lines).size() == 32 && lines.data() == buffer);
}

static void one_shape_and_arrays() {
    Shape plank = box({0, 0}, {4, 2}).at({1, 1});
    std::vector<graze_vec2> corners;
    EXPECT(rotation(1.57079633f)->y == 1 && *area(plank) == 8 && centroid(plank)->x == 3);
    EXPECT(*is_convex(plank) && *is_simple(plank) && hull(plank, corners).size() == 4);
    EXPECT(enclose(plank)->b.x >= 5 && enclose(plank)->b.x < 5.01f && enclose(plank, GRAZE_VOLUME_CIRCLE)->a.x == 3);
    std::vector<EngineVector> cloud{{0, 0}, {8, 0}, {4, 1}, {4, 2}};
    EXPECT(enclose_points(cloud, GRAZE_VOLUME_CIRCLE)->a.x == 4 && hull_of_points(cloud, corners).size() == 3);

    const graze_point_pair items[] = {{{0, 0}, {4, 4}}, {{9, 9}, {9, 12}}, {{0, 4}, {4, 0}}};
    std::vector<graze_segment_crossing> crossed;
    std::vector<graze_index_pair> pairs;
    EXPECT(segment_crossings(items, crossed).size() == 1 && crossed[0].crossing.point.x == 2);
    PairFinder finder = *PairFinder::create(GRAZE_PAIRS_SWEEP);
    EXPECT(finder.pairs(items, pairs).size() == 1 && pairs[0].b == 2 && PairFinder().pairs(items, pairs).size() == 1);
}

static bool covers(const Geometry &geometry, Vec2 at) { return *contains(geometry.shape(), point(at)); }

static void geometry() {
    std::array<EngineVector, 6> rings{{{0, 0}, {9, 0}, {0, 9}, {1, 1}, {4, 1}, {1, 4}}};
    Geometry holed = *Geometry::polygon(rings, {3, 3}), map = *Geometry::tile_map({0, 1, 1, 1}, 2, {4, 4});
    EXPECT(covers(holed, {5, 2}) && !covers(holed, {2, 2}));
    EXPECT(covers(*holed.transformed({{2, 0}, {0, 2}, {0, 0}}), {10, 4}));
    EXPECT(covers(*Geometry::polyline({{0, 0}, {4, 4}}), {1, 1}));
    EXPECT(covers(*Geometry::compound({point({0, 0}), circle({9, 9}, 2)}), {9, 10}));
    std::vector<PartMatch> cells;
    EXPECT(relate_parts(point({4, 2}), map.shape(), cells).size() == 1 && cells[0].part == 1 && cells[0].relation() == Relation::Touching);
    EXPECT(*map.tile(1, 0) == 1 && !covers(map, {1, 1}) && covers(*map.with_tiles({{0, 0, 1, 0}}), {1, 1}));
    Geometry pond = *Geometry::layered_tile_map({0, 1}, 2, {4, 4}, {{{graze_box(0, 0, 4, 4), 0, 0}, 2}, {{graze_box(0, 0, 4, 4), 0, 0}, 0}});
    World world = *World::create();
    world.create_body(pond.shape()).check();
    EXPECT(*world.query_any(point({1, 1})) && !*world.query_any(point({1, 1}), Filter().ignoring(2)));
    const uint8_t alpha[] = {0, 255, 255, 255};
    Sprite sprite;
    sprite.width = sprite.height = 2, sprite.pixel_stride = 1;
    EXPECT(!covers(*Geometry::mask(alpha, 4, sprite), {0.5f, 0.5f}));
    EXPECT(covers(*Geometry::silhouette(alpha, 4, sprite, 0), {1.5f, 0.5f}));
    Rings traced = *trace_silhouette(alpha, 4, sprite, 0);
    Geometry halves = *combine(box({0, 0}, {9, 2}), box({2, -1}, {3, 3}), GRAZE_COMBINE_SUBTRACT);
    std::vector<Geometry> pieces = *islands(halves.shape());
    EXPECT(graze::rings(halves.shape())->sizes.size() == 2 && pieces.size() == 2 && *inertia(pieces[0].shape()) == 40);
    EXPECT(traced.points.size() == 6 && *area(graze_shape_of(Geometry::polygon(traced.points, traced.sizes)->id())) == 3);
    EXPECT(trace_silhouette(alpha, 3, sprite, 0).code() == GRAZE_ERROR_ARGUMENT);

    graze_geometry replaced = holed.id(), moved = map.id();
    holed = std::move(map);
    EXPECT(graze_geometry_destroy(replaced) == GRAZE_ERROR_HANDLE && holed.id() == moved && map.id() == 0);
    { Geometry last = std::move(holed); }
    EXPECT(graze_geometry_destroy(moved) == GRAZE_ERROR_HANDLE);
}

struct Entity { int health; Body body; graze_pose pose; };
struct Ray { int owner; graze_vec2 origin, motion; };

static void a_world() {
    World world = *World::create();
    world.reserve(41).check();
    Body ground = *world.create_body(box({0, -2}, {400, 0}));
    std::vector<Entity> balls;
    for (int i = 0; i < 40; i++) {
        BodyOptions options;
        options.user = uint64_t(i), options.layers = 2;
        Vec2 start(10.0f * float(i) + 5, 9);
        balls.push_back({100, *world.create_body(circle({0, 0}, 1).at(start), options), pose({start.x, 1})});
    }
    World saved = *world.clone();
    world.set_poses(balls, &Entity::body, &Entity::pose).check();
    world.prepare().check();

    std::vector<Pair> pairs;
    std::vector<Event> events(3);
    std::vector<BodyContact> manifolds;
    uint64_t users = 0;
    for (const Pair &pair : world.pairs(pairs)) {
        EXPECT(pair.relation() == Relation::Touching && (pair.a() == ground || pair.b() == ground));
        users += pair.user_a + pair.user_b;
    }
    EXPECT(users == 39 * 40 / 2 && world.contacts(0, manifolds).size() == 40);
    EXPECT(world.events(events).size() == 40 && events[0].began() && !events[0].ended() && world.events(events).empty());

    std::vector<Match> matches;
    std::vector<Neighbor> neighbors;
    std::vector<Hit> hits;
    std::vector<Stroke> lines;
    Body first = balls[0].body;
    EXPECT(world.query(first, matches)[0].body() == ground && world.query(box({0, 1}, {20, 2}), matches).size() == 2);
    EXPECT(*world.query_any(point({5, 1})) && !*world.query_any(point({5, 1}), Filter().ignoring(2)));
    EXPECT(*world.query_any(first) && !*world.query_any(first, Filter().skipping(ground)));
    EXPECT(world.query_point({5, 0}, matches).size() == 2 && !*world.query_point_any({9, 1}));
    EXPECT(world.query_box({0, 1}, {30, 2}, matches).size() == 3 && *world.query_box_any({0, 1}, {30, 2}));
    EXPECT(world.nearest(point({5, 5}))->body() == first && world.k_nearest(point({5, 5}), 2, neighbors)[1].body() == ground);
    EXPECT(world.k_nearest(point({5, 5}), UINT32_MAX, neighbors).size() == 41);
    EXPECT(world.cast_ray({5, 5}, {0, -8}, Filter().skipping(first))->body() == ground);
    EXPECT(world.cast(circle({5, 5}, 1), {0, -8})->body() == first && !*world.cast_any(point({5, 5}), {0, 8}));
    EXPECT(world.cast_all(point({0, 1}), {400, 0}, hits).size() == 40);
    EXPECT(world.cast_ray_all({5, 5}, {0, -8}, hits).size() == 2 && !*world.cast_ray_any({5, 5}, {0, 8}));
    const Ray rays[] = {{1, {5, 5}, {0, 8}}, {2, {5, 5}, {0, -8}}};
    EXPECT(world.cast_rays(rays, &Ray::origin, &Ray::motion, hits).size() == 2 && !hits[0].hit() && hits[1].body() == first);
    const struct Shot { Shape shape; graze_vec2 motion; } shots[] = {{circle({5, 5}, 1), {0, 8}}, {circle({5, 5}, 1), {0, -8}}};
    EXPECT(world.cast_shapes(shots, &Shot::shape, &Shot::motion, hits).size() == 2 && !hits[0].hit() && hits[1].body() == first);
    EXPECT(world.strokes({-9, -9}, {409, 9}, 0, lines, Filter().ignoring(2)).size() == 4);
    FieldOfView view({5, 5}, {-9, -9}, {409, 9});
    EXPECT(world.visible(view.cone(-1.5f, 0.01f), lines)[0].body() == first && world.visible(view.cone(1.5f, 0.1f), lines)[0].part == 2);

    world.restore(saved).check();
    EXPECT(world.pairs(pairs).empty() && world.pose(first)->position.y == 9 && world.shape(first)->radius == 1);
    MoverOptions walker;
    walker.up = Vec2(0, 1);
    graze_mover_state state{};
    Moved landed = *world.move(first, {0, -20}, walker, &state), stopped = *world.move(circle({10, 5}, 1), {0, -20});
    EXPECT(landed.on_floor() && !landed.on_wall() && !landed.on_ceiling() && !landed.stuck() && Body{state.floor.body} == ground);
    EXPECT(stopped.on_wall() && stopped.position.y == -4);
    graze_passenger riders[] = {{graze::id(first), state, {}, 0, 0}};
    graze_pose lifted = *world.pose(ground);
    lifted.position.y += 0.5f;
    EXPECT(world.move_solid(ground, lifted, riders, walker).ok() && riders[0].offset.y == 0.5f);
    lifted.position.y -= 0.5f;
    EXPECT(world.move_solid(ground, lifted, riders, walker).ok() && riders[0].offset.y == -0.5f);

    EXPECT(world.set_user(first, 77).ok() && *world.user(first) == 77);
    EXPECT(world.set_flags(first, GRAZE_BODY_FAST).ok() && world.set_enabled(first, false).ok());
    EXPECT(*world.flags(first) == (GRAZE_BODY_FAST | GRAZE_BODY_DISABLED) && !*world.is_enabled(first) && *world.is_alive(first));
    EXPECT(world.set_shape(ground, box({0, 0}, {400, 9})).ok() && world.pairs(pairs).size() == 39);
    EXPECT(world.set_layers(ground, 1, 2).ok() && world.pairs(pairs).empty() && world.layers(ground)->ignore == 2);
    EXPECT(world.destroy_body(first).ok() && world.set_pose(first, pose({0, 0})).code() == GRAZE_ERROR_HANDLE);
    EXPECT(!world.query(first, matches).ok() && matches.empty() && !*world.is_alive(first));
    EXPECT(world.clear().ok() && *world.body_count() == 0 && world.k_nearest(point({0, 0}), 3, neighbors).empty());
}

static void many_bodies_and_shared_geometry() {
    World world = *World::create();
    std::vector<Body> bodies;
    BodyOptions options[2];
    options[1].user = 9;
    {
        Geometry ramp = *Geometry::polygon({{0, 0}, {4, 0}, {0, 4}});
        EXPECT(!world.create_bodies({ramp.shape(), circle({0, 0}, -1)}, bodies).ok() && bodies.empty());
        EXPECT(world.create_bodies({ramp.shape(), point({0, 0})}, bodies, options).size() == 2 && *world.user(bodies[1]) == 9);
    }
    Shape shape = *world.shape(bodies[0]);
    EXPECT(area(shape).code() == GRAZE_ERROR_HANDLE);
    Geometry kept = *world.share_geometry(bodies[0]);
    shape.geometry = kept.id();
    EXPECT(world.destroy_bodies(bodies).ok() && *world.body_count() == 0 && *area(shape) == 8);
}

static void margins_groups_and_hits() {
    World world = *World::create();
    BodyOptions fast;
    fast.flags = GRAZE_BODY_FAST;
    Body wall = *world.create_body(box({10, -9}, {12, 9})), ball = *world.create_body(circle({0, 0}, 1), fast);
    std::vector<Pair> pairs;
    std::vector<BodyContact> found;
    EXPECT(world.pairs_within(9, pairs).size() == 1 && pairs[0].relation() == Relation::Apart);
    EXPECT(world.query_contacts(pairs.data(), pairs.size(), 9, found)[0].contact.normal.x == -1);
    struct Edge { Body a, b; } edges[] = {{ball, wall}};
    EXPECT(world.query_contacts(edges, &Edge::a, &Edge::b, 9, found)[0].contact.normal.x == 1);
    EXPECT(world.set_group(wall, 5).ok() && *world.group(wall) == 5 && world.contacts(9, found, Filter{}.skipping_group(5)).empty());

    std::vector<Event> events;
    EXPECT(world.set_pose(ball, pose({20, 0})).ok() && world.event_hit(world.events(events)[0], wall)->normal.x == -1);
    EXPECT(world.teleport(ball, pose({0, 0})).ok() && world.events(events).empty());
}

static void jobs_memory_and_origins() {
    World world = *World::create();
    std::vector<Body> bodies, listed;
    world.create_bodies({circle({0, 0}, 1), circle({0, 0}, 1), box({-9, -2}, {9, -1})}, bodies).check();
    struct { float x, y, z; } places[] = {{5, 0, 9}, {6, 0, 9}};
    float angles[] = {1, 2};
    EXPECT(world.set_positions(bodies.data(), places, angles, 2).ok() && world.pose(bodies[1])->position.x == 6);
    EXPECT(world.bodies(listed).ok() && listed == bodies && world.pose(bodies[1])->angle == 2);

    std::vector<Pair> pairs;
    std::vector<BodyContact> found;
    std::vector<Event> events;
    while (*world.plan_pairs(2)) EXPECT(world.run_part(0).ok() && !world.run_part(2).ok());
    while (*world.plan_contacts(0, 2)) EXPECT(world.run_part(0).ok());
    while (*world.plan_events(2)) EXPECT(world.run_part(0).ok());
    EXPECT(world.pairs(pairs).size() == 3 && world.contacts(0, found).size() == 3 && world.events(events).size() == 3);

    std::vector<uint8_t> saved, again;
    EXPECT(world.save(saved).ok() && World::load(saved.data(), saved.size())->save(again).ok() && again == saved);
    EXPECT(world.save(again).size() == saved.size() && !World::load(saved.data(), 30).ok());

    uint64_t before = *world.byte_count();
    EXPECT(world.trim().ok() && *world.byte_count() < before && *Geometry::ellipse({0, 0}, {1, 1})->byte_count() > 256);
    graze_mover_state state{};
    state.floor.body = id(bodies[2]);
    EXPECT(world.shift_origin({4, 0}).ok() && shift_origin(state, {4, 0}, {5, 0}).ok());
    EXPECT(world.pose(bodies[2])->position.x == -4 && state.floor.position.x == -4);
    EXPECT(set_allocator(nullptr, nullptr).code() == GRAZE_ERROR_ARGUMENT);
}

static void errors() {
    auto failed = relate(circle({0, 0}, -1), point({0, 0}));
    EXPECT(failed.code() == GRAZE_ERROR_ARGUMENT && std::strstr(failed.message(), "radius"));
#ifdef __cpp_exceptions
    graze_status thrown = GRAZE_OK;
    try {
        failed.value();
    } catch (const Error &error) {
        thrown = error.status;
    }
    EXPECT(thrown == GRAZE_ERROR_ARGUMENT);
#endif
}

int main() {
    two_shapes();
    one_shape_and_arrays();
    geometry();
    a_world();
    many_bodies_and_shared_geometry();
    margins_groups_and_hits();
    jobs_memory_and_origins();
    errors();
}
