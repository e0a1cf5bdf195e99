/* The header as a C compiler sees it: layouts, helpers, ids and errors. */

#include <math.h>
#include <stddef.h>

#include "check.h"

#define QUARTER_TURN 1.57079633f

static uint32_t relation(graze_shape a, graze_shape b) {
    uint32_t forward, backward;
    SUCCEEDS(graze_relate(&a, &b, &forward));
    SUCCEEDS(graze_relate(&b, &a, &backward));
    CHECK(forward == backward);
    return forward;
}

static void layouts_are_fixed(void) {
    CHECK(graze_version() == GRAZE_VERSION);
    CHECK(sizeof(graze_vec2) == 8 && sizeof(graze_pose) == 16 && sizeof(graze_shape) == 48);
    CHECK(offsetof(graze_shape, radius) == 4 && offsetof(graze_shape, a) == 8);
    CHECK(offsetof(graze_shape, pose) == 24 && offsetof(graze_shape, geometry) == 40);
    CHECK(sizeof(graze_pair) == 40 && offsetof(graze_pair, relation) == 32);
    CHECK(sizeof(graze_body_options) >= 32 && offsetof(graze_body_options, ignore) == 24);
}

static void helpers_make_what_they_say(void) {
    graze_shape wall = graze_box(4, 2, 2, 0), arm = graze_segment(1, 0, 2, 0);
    CHECK(relation(graze_circle(0, 1, 2), wall) == GRAZE_TOUCHING);
    CHECK(relation(graze_circle(0, 1, nextafterf(2, 0)), wall) == GRAZE_APART);
    CHECK(relation(graze_circle(0, 1, nextafterf(2, 3)), wall) == GRAZE_OVERLAPPING);
    CHECK(relation(graze_capsule(-9, 3, 9, 3, 1), wall) == GRAZE_TOUCHING);
    CHECK(relation(graze_rounded(wall, 5), graze_point(7, 6)) == GRAZE_TOUCHING);
    CHECK(relation(graze_at(wall, 2, -2), wall) == GRAZE_TOUCHING);
    CHECK(relation(graze_turned_box(3, 5, 6, 1, QUARTER_TURN), wall) == GRAZE_TOUCHING);
    CHECK(relation(graze_turned(arm, QUARTER_TURN), graze_point(0, 2)) == GRAZE_TOUCHING);
    CHECK(relation(graze_turned(graze_mirrored(arm), QUARTER_TURN), graze_point(0, -2)) == GRAZE_TOUCHING);
    CHECK(relation(graze_mirrored(graze_mirrored(arm)), wall) == GRAZE_TOUCHING);
}

static void geometry_is_copied_and_ends(void) {
    graze_vec2 points[] = {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {2, 2}, {4, 2}, {4, 4}, {2, 4}};
    uint32_t rings[] = {4, 4}, answer = 77;
    graze_polygon_options options = {sizeof options, 0, 0, 0};
    graze_geometry frame, path;
    graze_shape shape;
    SUCCEEDS(graze_polygon_create(points, 8, rings, 2, &options, &frame));
    SUCCEEDS(graze_polyline_create(points, 4, &path));

    points[5].y = NAN;
    FAILS(graze_polyline_create(points, 8, &path), GRAZE_ERROR_ARGUMENT, "points[5].y is NaN");
    shape = graze_shape_of(frame);
    CHECK(relation(shape, graze_point(1, 3)) == GRAZE_OVERLAPPING);
    CHECK(relation(shape, graze_circle(3, 3, 1)) == GRAZE_TOUCHING);
    CHECK(relation(graze_shape_of(path), graze_point(0, 3)) == GRAZE_APART);

    SUCCEEDS(graze_geometry_destroy(frame));
    SUCCEEDS(graze_geometry_destroy(path));
    FAILS(graze_relate(&shape, &shape, &answer), GRAZE_ERROR_HANDLE, "a.geometry");
    CHECK(answer == 77);
    CHECK(strcmp(graze_status_name(graze_geometry_destroy(frame)), "GRAZE_ERROR_HANDLE") == 0);
}

static void a_world_lists_its_pairs(void) {
    graze_world world;
    graze_body body;
    graze_pair pair;
    graze_pose away = graze_pose_at(50, 0, 0);
    graze_body_options options = {.size = sizeof options};
    uint32_t total;
    SUCCEEDS(graze_world_create(NULL, &world));
    for (options.user = 1; options.user <= 3; options.user++) {
        graze_shape coin = graze_at(graze_circle(0, 0, 1), 2 * (float)options.user, 0);
        SUCCEEDS(graze_body_create(world, &coin, &options, &body));
    }
    CHECK(graze_world_pairs(world, &pair, 1, &total) == GRAZE_TRUNCATED && total == 2);
    SUCCEEDS(graze_body_set_pose(world, body, &away));
    SUCCEEDS(graze_world_pairs(world, &pair, 1, &total));
    CHECK(total == 1 && pair.user_a + pair.user_b == 3 && pair.relation == GRAZE_TOUCHING);
    SUCCEEDS(graze_world_destroy(world));
    FAILS(graze_world_pairs(world, NULL, 0, &total), GRAZE_ERROR_HANDLE, "world");
}

static uint32_t alive(graze_world world, graze_body body) {
    uint32_t answer = 77;
    SUCCEEDS(graze_body_is_alive(world, body, &answer));
    return answer;
}

static void only_a_live_id_is_alive(void) {
    const graze_shape coin = graze_circle(0, 0, 1);
    graze_world world, other, saved;
    graze_body first, second;
    uint32_t answer = 77;
    SUCCEEDS(graze_world_create(NULL, &world));
    SUCCEEDS(graze_world_create(NULL, &other));
    SUCCEEDS(graze_body_create(other, &coin, NULL, &second));
    SUCCEEDS(graze_body_create(world, &coin, NULL, &first));
    SUCCEEDS(graze_body_set_enabled(world, first, 0));
    CHECK(alive(world, first) == 1 && !alive(world, second) && !alive(world, 0) && !alive(world, world));

    SUCCEEDS(graze_world_clone(world, &saved));
    SUCCEEDS(graze_body_destroy(world, first));
    CHECK(!alive(world, first) && !alive(world, ~first));
    SUCCEEDS(graze_body_create(world, &coin, NULL, &second));
    CHECK(!alive(world, first) && alive(world, second));
    SUCCEEDS(graze_world_restore(world, saved));
    CHECK(alive(world, first) && !alive(world, second));

    FAILS(graze_body_is_alive(world, first, NULL), GRAZE_ERROR_ARGUMENT, "alive is null");
    SUCCEEDS(graze_world_destroy(world));
    FAILS(graze_body_is_alive(world, first, &answer), GRAZE_ERROR_HANDLE, "world");
    CHECK(answer == 77);
    SUCCEEDS(graze_world_destroy(other));
    SUCCEEDS(graze_world_destroy(saved));
}

static void a_body_shares_geometry_whose_id_has_ended(void) {
    const graze_vec2 corners[] = {{0, 0}, {4, 0}, {0, 4}};
    graze_geometry ramp, none = 77;
    graze_world world;
    graze_body body, coin;
    graze_shape shape = graze_circle(0, 0, 1);
    SUCCEEDS(graze_world_create(NULL, &world));
    SUCCEEDS(graze_body_create(world, &shape, NULL, &coin));
    SUCCEEDS(graze_polygon_create(corners, 3, NULL, 0, NULL, &ramp));
    shape = graze_at(graze_shape_of(ramp), 10, 0);
    SUCCEEDS(graze_body_create(world, &shape, NULL, &body));
    SUCCEEDS(graze_geometry_destroy(ramp));

    SUCCEEDS(graze_body_get_shape(world, body, &shape));
    CHECK(shape.geometry == ramp);
    SUCCEEDS(graze_body_share_geometry(world, body, &shape.geometry));
    FAILS(graze_geometry_destroy(ramp), GRAZE_ERROR_HANDLE, "destroyed");
    FAILS(graze_body_share_geometry(world, body, NULL), GRAZE_ERROR_ARGUMENT, "out is null");
    FAILS(graze_body_share_geometry(world, 0, &none), GRAZE_ERROR_HANDLE, "body is 0");
    CHECK(none == 77);
    SUCCEEDS(graze_body_share_geometry(world, coin, &none));
    CHECK(none == 0);

    SUCCEEDS(graze_world_destroy(world));
    CHECK(relation(shape, graze_point(12, 2)) == GRAZE_TOUCHING);
    SUCCEEDS(graze_geometry_destroy(shape.geometry));
}

static void any_distance_is_a_float_and_no_limit(void) {
    const graze_shape here = graze_point(-9e14f, 0), there = graze_point(9e14f, 0);
    graze_world world;
    graze_body body;
    graze_neighbor nearest;
    CHECK(sizeof GRAZE_ANY_DISTANCE == sizeof(float));
    SUCCEEDS(graze_world_create(NULL, &world));
    SUCCEEDS(graze_body_create(world, &there, NULL, &body));
    SUCCEEDS(graze_world_query_nearest(world, &here, GRAZE_ANY_DISTANCE, NULL, &nearest));
    CHECK(nearest.body == body);
    SUCCEEDS(graze_world_destroy(world));
}

int main(void) {
    layouts_are_fixed();
    helpers_make_what_they_say();
    geometry_is_copied_and_ends();
    a_world_lists_its_pairs();
    only_a_live_id_is_alive();
    a_body_shares_geometry_whose_id_has_ended();
    any_distance_is_a_float_and_no_limit();
    return 0;
}
