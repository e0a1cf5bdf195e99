/* One scripted scene that calls every function of the library, and prints a hash of each part's results. Every
 * platform and SIMD level must print the same. It needs no C library, so that it also runs as WebAssembly. */

#include <stddef.h>

#include "graze2d.h"

#if defined(__wasm__) && !defined(__EMSCRIPTEN__)
__attribute__((import_name("report"))) void report(const char *part, uint32_t hash, uint32_t bytes);
__attribute__((import_name("fail"))) void fail(const char *message, int line);
#else
#include <stdio.h>
#include <stdlib.h>
static void report(const char *part, uint32_t hash, uint32_t bytes) {
    printf("%s: %08x over %u bytes\n", part, (unsigned)hash, (unsigned)bytes);
}
static void fail(const char *message, int line) {
    fprintf(stderr, "same_bits.c:%d: %s\n", line, message);
    exit(EXIT_FAILURE);
}
#endif

/* guest/guest.c includes this file, and watches each call. */
#ifndef WATCHED
#define WATCHED(call) (call)
#endif

enum { GEOMETRIES = 9, BODIES = 300, ROOM = 4096, POINTS = 40 };

static uint32_t hash, bytes, seed = 1, total;
static graze_geometry geometries[GEOMETRIES];

static void absorb(const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)data)[i]) * 16777619u;
    bytes += (uint32_t)size;
}

static void absorb_status(graze_status status, int line) {
    if (status < 0) fail(graze_error_message(), line);
    absorb(&status, sizeof status);
}

/* DO hashes a call's status, GET its last output too, and LIST the list that it ends in. */
#define DO(call) absorb_status(WATCHED(call), __LINE__)
#define GET(type, function, ...) \
    do { type out; DO(function(__VA_ARGS__, &out)); absorb(&out, sizeof out); } while (0)
#define LIST(type, room, function, ...) \
    do { \
        static type list[room]; \
        DO(function(__VA_ARGS__, list, room, &total)); \
        absorb(&total, sizeof total); \
        absorb(list, (total < room ? total : room) * sizeof *list); \
    } while (0)

/* C leaves the order of arguments open, so each of these is called in a statement of its own. */
static uint32_t below(uint32_t limit) {
    seed = seed * 1664525u + 1013904223u;
    return (seed >> 8) % limit;
}

/* Whole in a third of the cases, for exact ties. No step rounds, so wider registers change nothing. */
static float number(int32_t reach) {
    int32_t steps = below(3) ? 16384 : 1;
    return (float)((int32_t)below((uint32_t)(2 * reach * steps)) - reach * steps) / (float)steps;
}

static graze_vec2 vector(int32_t reach) {
    float x = number(reach);
    return graze_xy(x, number(reach));
}

static graze_pose any_pose(int32_t reach) {
    graze_pose pose;
    pose.position = vector(reach);
    pose.angle = below(2) ? number(9) : 0;
    pose.flags = below(4) ? 0 : GRAZE_POSE_MIRROR;
    return pose;
}

static graze_shape any_shape(int32_t reach) {
    graze_vec2 a = vector(6), b = vector(6);
    uint32_t kind = below(5);
    graze_shape shape = kind == 0   ? graze_point(a.x, a.y)
                        : kind == 1 ? graze_segment(a.x, a.y, b.x, b.y)
                        : kind == 2 ? graze_box(a.x, a.y, b.x, b.y)
                                    : graze_shape_of(geometries[below(GEOMETRIES)]);
    if (below(kind < 2 ? 2 : 6) == 0) shape.radius = (float)below(64) / 16;
    if (kind == 4) {
        graze_vec2 scale = vector(2);
        shape = graze_scaled(shape, scale.x, scale.y);
    }
    shape.pose = any_pose(reach);
    return shape;
}

static graze_line any_line(void) {
    graze_line line;
    line.a = vector(9);
    line.b = vector(9);
    line.extent = below(3);
    return line;
}

static void geometry(void) {
    graze_vec2 points[POINTS], corners[POINTS], tile_size = {2, 2};
    for (int i = 0; i < POINTS; i++) points[i] = vector(7);
    DO(graze_points_hull(points, 0, POINTS, corners, POINTS, &total));
    absorb(corners, total * sizeof *corners);
    DO(graze_polygon_create(corners, total, NULL, 0, NULL, &geometries[0]));
    DO(graze_polygon_create(points, 7, NULL, 0, NULL, &geometries[1]));
    DO(graze_polyline_create(points + 7, 6, &geometries[2]));
    for (uint32_t volume = 0; volume < 3; volume++) GET(graze_shape, graze_points_enclose, points, 0, POINTS, volume);

    uint16_t tiles[25];
    uint8_t alpha[25];
    uint32_t ring_sizes[25], rings;
    for (int i = 0; i < 25; i++) alpha[i] = (uint8_t)(tiles[i] = below(3) > 0);
    graze_geometry map;
    static const graze_tile_edit edit = {2, 2, 0, 0};
    static const graze_sprite sprite = {sizeof sprite, GRAZE_SPRITE_FLIP_X, 5, 5, 1, 0, 0, 0, 0, 0, 0, {2, 2}};
    graze_tile palette[3] = {{{0}, 0, 0}, {graze_box(0, 0, 2, 2), 0, 0}, {graze_capsule(0, 0.3f, 2, 1, 0.5f), 0, 0}};
    palette[2].flags = GRAZE_TILE_CLIP | GRAZE_TILE_FLIP_DIAGONAL | GRAZE_TILE_FLIP_X;
    tiles[6] = tiles[18] = 2;
    DO(graze_tile_map_create(tiles, 25, 5, &tile_size, palette, 3, &map));
    DO(graze_geometry_destroy(map));
    static const uint64_t layers[3] = {0, 0, 2};
    DO(graze_tile_map_create_layered(tiles, 25, 5, &tile_size, palette, layers, 3, &map));
    DO(graze_tile_map_edit(map, &edit, 1, &geometries[3]));
    GET(uint32_t, graze_tile_map_get, map, 1, 3);
    DO(graze_geometry_destroy(map));
    DO(graze_mask_create(alpha, 25, &sprite, &geometries[4]));
    DO(graze_silhouette_create(alpha, 25, &sprite, 0.75f, &geometries[5]));
    DO(graze_silhouette_trace(alpha, 25, &sprite, 0.75f, corners, POINTS, &total, ring_sizes, 25, &rings));
    absorb(corners, (total < POINTS ? total : POINTS) * sizeof *corners);
    absorb(ring_sizes, rings * sizeof *ring_sizes);

    graze_shape children[] = {graze_circle(3, 0, 2), graze_turned_box(0, 1, 6, 2, 0.5f), graze_shape_of(geometries[5])};
    static const graze_transform shear = {{0.75f, 0.125f}, {-0.25f, 1.25f}, {1, 0}};
    DO(graze_compound_create(children, 0, 3, &geometries[6]));
    DO(graze_geometry_transform(geometries[1], &shear, &geometries[7]));
    DO(graze_ellipse_create(&points[0], &points[1], 0.125f, &geometries[8]));
}

static void one_shape(void) {
    for (int i = 0; i < 60; i++) {
        graze_shape shape = any_shape(100);
        GET(graze_vec2, graze_rotation, number(500));
        GET(float, graze_shape_area, &shape);
        GET(graze_vec2, graze_shape_centroid, &shape);
        GET(uint32_t, graze_shape_is_convex, &shape);
        GET(uint32_t, graze_shape_is_simple, &shape);
        GET(graze_shape, graze_shape_enclose, &shape, below(3));
        LIST(graze_vec2, 64, graze_shape_hull, &shape);
        LIST(graze_stroke, ROOM, graze_shape_strokes, &shape, 0);
    }
}

static void two_shapes(void) {
    for (int i = 0; i < 600; i++) {
        graze_shape a = any_shape(7), b = any_shape(7);
        graze_vec2 point = vector(9), motion = vector(20);
        graze_motion spin = {{motion.x, motion.y}, number(3)}, drift = {{1, 0}, 0};
        graze_line line = any_line(), other = any_line();
        GET(uint32_t, graze_relate, &a, &b);
        GET(uint32_t, graze_contains, &a, &b);
        GET(uint32_t, graze_within_distance, &a, &b, 2);
        GET(graze_gap, graze_distance, &a, &b);
        GET(graze_surface_point, graze_signed_distance, &point, &b);
        GET(graze_vec2, graze_push_out, &a, &b);
        GET(graze_hit, graze_cast, &a, &motion, &b);
        GET(graze_hit, graze_cast_ray, &point, &motion, &b);
        GET(graze_hit, graze_time_of_impact, &a, &spin, &b, &drift);
        GET(graze_crossing, graze_line_intersect, &line, &other);
        GET(graze_line_point, graze_line_nearest, &line, &point);
        LIST(graze_contact, 64, graze_contacts, &a, &b, 0.5f);
        LIST(graze_passage, 64, graze_line_passages, &line, &b);
        LIST(graze_part_match, 32, graze_relate_parts, &a, &b);
        LIST(graze_outline_crossing, 64, graze_outline_crossings, &a, &b);
    }
}

static void arrays(void) {
    graze_point_pair items[POINTS];
    for (int i = 0; i < POINTS; i++) {
        items[i].a = vector(30);
        items[i].b = vector(30);
    }
    LIST(graze_segment_crossing, ROOM, graze_segments_find_crossings, items, 0, POINTS);
    for (uint32_t method = 0; method < 4; method++) {
        graze_finder finder;
        DO(graze_finder_create(method, &finder));
        LIST(graze_index_pair, ROOM, graze_boxes_find_pairs, finder, items, 0, POINTS);
        DO(graze_finder_destroy(finder));
    }
}

static void query(graze_world world, graze_body body) {
    graze_shape shape = any_shape(120);
    graze_vec2 from = vector(120), to = vector(120), motion = vector(60);
    graze_filter filter = {sizeof filter, below(2), 2, body, 1};
    LIST(graze_match, BODIES, graze_world_query_shape, world, &shape, &filter);
    LIST(graze_match, BODIES, graze_world_query_point, world, &from, NULL);
    LIST(graze_match, BODIES, graze_world_query_box, world, &from, &to, &filter);
    LIST(graze_match, BODIES, graze_world_query_body, world, body, NULL);
    GET(uint32_t, graze_world_query_shape_any, world, &shape, &filter);
    GET(uint32_t, graze_world_query_point_any, world, &from, NULL);
    GET(uint32_t, graze_world_query_box_any, world, &from, &to, &filter);
    GET(uint32_t, graze_world_query_body_any, world, body, NULL);
    GET(graze_neighbor, graze_world_query_nearest, world, &shape, 40, &filter);
    LIST(graze_neighbor, 5, graze_world_query_k_nearest, world, &shape, 40, &filter);
    GET(graze_hit, graze_world_cast, world, &shape, &motion, &filter);
    GET(uint32_t, graze_world_cast_any, world, &shape, &motion, &filter);
    LIST(graze_hit, 16, graze_world_cast_all, world, &shape, &motion, &filter);
    GET(graze_hit, graze_world_cast_ray, world, &from, &motion, NULL);
    GET(uint32_t, graze_world_cast_ray_any, world, &from, &motion, NULL);
    LIST(graze_hit, 16, graze_world_cast_ray_all, world, &from, &motion, NULL);
    GET(graze_hit, graze_world_cast_rays, world, &to, 0, &motion, 0, 1, NULL);
    GET(graze_hit, graze_world_cast_shapes, world, &shape, 0, &motion, 0, 1, &filter);
    LIST(graze_stroke, 256, graze_world_strokes, world, &from, &to, 0.25f, &filter);
    graze_view view = {sizeof view, 0, from, {-150, -150}, {150, 150}, motion.x, motion.y > 0 ? motion.y / 10 : 0, 0};
    LIST(graze_stroke, ROOM, graze_world_visible, world, &view, &filter);
}

static void edit(graze_world world, graze_body body) {
    graze_shape shape = any_shape(120);
    graze_pose pose = any_pose(120);
    uint64_t layers;
    DO(graze_body_set_shape(world, body, &shape));
    DO(graze_body_set_pose(world, body, &pose));
    DO(graze_body_set_layers(world, body, 1 + below(3), 0));
    DO(graze_body_set_user(world, body, (uint64_t)seed << 24));
    DO(graze_body_set_flags(world, body, GRAZE_BODY_FAST));
    DO(graze_body_teleport(world, body, &shape.pose));
    DO(graze_body_set_group(world, body, below(3)));
    GET(uint64_t, graze_body_get_group, world, body);
    DO(graze_body_set_enabled(world, body, below(4)));
    GET(graze_pose, graze_body_get_pose, world, body);
    GET(graze_shape, graze_body_get_shape, world, body);
    GET(uint64_t, graze_body_get_layers, world, body, &layers);
    GET(uint64_t, graze_body_get_user, world, body);
    GET(uint32_t, graze_body_get_flags, world, body);
    GET(uint32_t, graze_body_get_enabled, world, body);
    GET(uint32_t, graze_body_is_alive, world, body);
    DO(graze_body_share_geometry(world, body, &shape.geometry));
    if (shape.geometry) DO(graze_geometry_destroy(shape.geometry));
}

static void walk(graze_world world) {
    static const graze_mover_options options = {.size = sizeof options, .up = {0, -1}, .step_height = 1, .snap_distance = 1};
    static graze_mover_state state;
    graze_shape shape = graze_capsule(0, -1, 0, 1, 1);
    shape.pose.position = vector(100);
    graze_vec2 fall = {3, 40};
    graze_body walker;
    GET(graze_moved, graze_world_move_shape, world, &shape, &fall, &options, NULL);
    DO(graze_body_create(world, &shape, NULL, &walker));
    for (int step = 0; step < 20; step++) {
        graze_vec2 motion = graze_xy(number(3), 5);
        GET(graze_moved, graze_body_move, world, walker, &motion, &options, &state);
        absorb(&state, sizeof state);
    }
    graze_mover_options picky = options;
    picky.corner_correction = 1;
    picky.pixel_size = 0.25f;
    graze_passenger passenger = {.body = walker};
    graze_body paddle;
    graze_pose pose;
    DO(graze_body_get_pose(world, walker, &pose));
    shape = graze_at(graze_box(-4, 3, 4, 4), pose.position.x, pose.position.y);
    DO(graze_body_create(world, &shape, NULL, &paddle));
    for (int step = 0; step < 8; step++) {
        graze_vec2 motion = vector(3);
        shape.pose.position.y -= 0.7f;
        shape.pose.angle += 0.1f;
        DO(graze_body_move_solid(world, paddle, &shape.pose, &picky, &passenger, 0, 1));
        GET(graze_moved, graze_body_move, world, walker, &motion, &picky, &passenger.state);
        absorb(&passenger, sizeof passenger);
    }
    DO(graze_body_destroy(world, paddle));
    DO(graze_body_destroy(world, walker));
}

static void near_pairs(graze_world world) {
    static const graze_filter filter = {.size = sizeof filter, .ignore = 2, .skip_group = 1};
    static graze_pair pairs[ROOM];
    static graze_event events[ROOM];
    uint32_t count;
    DO(graze_world_events(world, events, ROOM, &count));
    for (uint32_t i = 0; i < count && i < ROOM; i++) {
        absorb(&events[i], sizeof *events);
        if (events[i].kind == GRAZE_EVENT_BEGIN) GET(graze_hit, graze_world_event_hit, world, &events[i], events[i].b);
    }
    DO(graze_world_pairs_within(world, 0.5f, &filter, pairs, ROOM, &count));
    if (count > ROOM) count = ROOM;
    absorb(pairs, count * sizeof *pairs);
    LIST(graze_body_contact, ROOM, graze_world_query_contacts, world, &pairs->b, sizeof *pairs, &pairs->a, sizeof *pairs,
         count, 0.5f, &filter);
    LIST(graze_body_contact, ROOM, graze_world_contacts_filtered, world, 0.5f, &filter);
}

static void worlds(void) {
    static const graze_world_options options = {sizeof options, 0, 7, GRAZE_PAIRS_AUTOMATIC};
    static graze_shape shapes[BODIES];
    static graze_body bodies[BODIES];
    static graze_pose poses[BODIES];
    graze_world world, saved;
    for (int i = 0; i < BODIES; i++) shapes[i] = any_shape(120);
    DO(graze_world_create(&options, &world));
    DO(graze_world_reserve(world, BODIES));
    DO(graze_bodies_create(world, shapes, 0, NULL, 0, BODIES, bodies));
    for (int i = 0; i < BODIES; i += 3) DO(graze_body_set_flags(world, bodies[i], i % 2 ? GRAZE_BODY_GROUND : GRAZE_BODY_FAST));
    DO(graze_world_clone(world, &saved));
    for (int frame = 0; frame < 12; frame++) {
        for (int i = 0; i < BODIES / 2; i++) {
            poses[i] = shapes[i].pose;
            poses[i].position.x += number(2);
        }
        DO(graze_bodies_set_poses(world, bodies, 0, poses, 0, BODIES / 2));
        edit(world, bodies[below(BODIES)]);
        DO(graze_world_prepare(world));
        LIST(graze_pair, ROOM, graze_world_pairs, world);
        near_pairs(world);
        LIST(graze_body_contact, ROOM, graze_world_contacts, world, 0.25f);
        for (int i = 0; i < 10; i++) query(world, bodies[below(BODIES)]);
        walk(world);
        if (frame == 7) DO(graze_world_restore(world, saved));
    }
    DO(graze_bodies_destroy(world, bodies, 0, BODIES / 3));
    LIST(graze_event, ROOM, graze_world_events, world);
    DO(graze_world_clear(world));
    GET(uint32_t, graze_world_count_bodies, world);
    DO(graze_world_destroy(world));
    DO(graze_world_destroy(saved));
}

/* Runs the parts of each stage last first. */
#define JOB(plan, ...) \
    do { \
        DO(plan(__VA_ARGS__, &parts)); \
        for (uint32_t part = parts; part > 0; part--) DO(graze_world_run_part(world, part - 1)); \
    } while (parts)

/* The bytes are hashed, so each platform loads just what the others have saved. */
static graze_world reloaded(graze_world world) {
    static uint8_t saved[1 << 18];
    uint64_t count;
    DO(graze_world_save(world, saved, sizeof saved, &count));
    DO(graze_world_destroy(world));
    DO(graze_world_load(saved, count, &world));
    absorb(saved, (size_t)count);
    return world;
}

static void hosting(void) {
    static const graze_world_options options = {sizeof options, 0, 8, GRAZE_PAIRS_AUTOMATIC};
    static graze_body bodies[BODIES];
    static graze_vec2 positions[BODIES];
    static float angles[BODIES];
    graze_mover_state state = {.floor = {.body = 1, .position = {3, 4}}, .opaque = 0x123456};
    graze_world world;
    uint32_t parts;
    uint64_t size;
    DO(graze_world_create(&options, &world));
    for (int i = 0; i < BODIES; i++) {
        graze_shape shape = any_shape(120);
        graze_body_options its = {.size = sizeof its, .flags = i % 9 ? 0 : GRAZE_BODY_FAST};
        int is_carved = i % 30 == 1;
        if (is_carved) {
            graze_shape block = graze_box(-8, -8, 8, 8), tool = any_shape(8);
            shape = graze_shape_of(0);
            DO(graze_shape_combine(&block, &tool, GRAZE_COMBINE_SUBTRACT, 0, &shape.geometry));
        }
        DO(graze_body_create(world, &shape, &its, &bodies[i]));
        if (is_carved) DO(graze_geometry_destroy(shape.geometry));
    }
    for (uint32_t frame = 0; frame < 4; frame++) {
        for (int i = 0; i < BODIES; i++) {
            positions[i] = vector(120);
            angles[i] = number(3);
        }
        DO(graze_bodies_set_positions(world, bodies, 0, positions, 0, frame % 2 ? angles : NULL, 0, BODIES));
        DO(graze_world_shift_origin(world, &positions[0]));
        DO(graze_mover_state_shift_origin(&state, &positions[0], &positions[1]));
        absorb(&state, sizeof state);
        if (frame == 2) world = reloaded(world);
        JOB(graze_world_plan_contacts, world, 0.25f, NULL, 2 + frame);
        LIST(graze_body_contact, ROOM, graze_world_contacts, world, 0.25f);
        JOB(graze_world_plan_pairs, world, 2 + frame);
        LIST(graze_pair, ROOM, graze_world_pairs, world);
        JOB(graze_world_plan_events, world, 2 + frame);
        if (frame == 1) DO(graze_world_trim(world));
        if (frame == 3) world = reloaded(world);
        near_pairs(world);
        for (int i = 0; i < 4; i++) query(world, bodies[below(BODIES)]);
        walk(world);
    }
    LIST(graze_body, BODIES, graze_world_list_bodies, world);
    /* Sizes differ between platforms, so only the statuses are hashed. */
    DO(graze_world_count_bytes(world, &size));
    DO(graze_geometry_count_bytes(geometries[3], &size));
    DO(graze_world_destroy(world));
}

static void absorb_rings(const graze_shape *shape) {
    static graze_vec2 points[ROOM];
    static uint32_t sizes[ROOM];
    uint32_t rings;
    DO(graze_shape_rings(shape, 0, points, ROOM, &total, sizes, ROOM, &rings));
    absorb(points, (total < ROOM ? total : ROOM) * sizeof *points);
    absorb(sizes, (rings < ROOM ? rings : ROOM) * sizeof *sizes);
}

static void terrain(void) {
    graze_shape ground = graze_box(-40, -40, 40, 40);
    for (int i = 0; i < 80; i++) {
        graze_shape tool = any_shape(20), other = any_shape(20);
        graze_geometry common, carved, largest;
        DO(graze_shape_combine(&tool, &other, below(3), 0.05f, &common));
        other = graze_shape_of(common);
        absorb_rings(&other);
        GET(float, graze_shape_inertia, &tool);
        DO(graze_shape_combine(&ground, &tool, i % 4 ? GRAZE_COMBINE_SUBTRACT : GRAZE_COMBINE_UNION, 0, &carved));
        if (ground.geometry) DO(graze_geometry_destroy(ground.geometry));
        ground = graze_shape_of(carved);
        DO(graze_shape_islands(&ground, 0, &largest, 1, &total));
        other = graze_shape_of(largest);
        absorb_rings(&other);
        DO(graze_geometry_destroy(common));
        DO(graze_geometry_destroy(largest));
    }
    DO(graze_geometry_destroy(ground.geometry));
}

static void absorb_text(const char *text) {
    for (; *text; text++) absorb(text, 1);
}

static void errors(void) {
    graze_shape bad = graze_circle(0, 0, -1.5f);
    uint32_t relation, version = graze_version();
    absorb_text(graze_status_name(graze_relate(&bad, &bad, &relation)));
    absorb_text(graze_error_message());
    absorb_text(graze_status_name(graze_allocator_set(NULL, NULL, NULL)));
    absorb(&version, sizeof version);
}

#define PART(name) (hash = 2166136261u, bytes = 0, name(), report(#name, hash, bytes))

int main(void) {
    PART(geometry);
    PART(one_shape);
    PART(two_shapes);
    PART(arrays);
    PART(worlds);
    PART(terrain);
    PART(hosting);
    PART(errors);
    return 0;
}
