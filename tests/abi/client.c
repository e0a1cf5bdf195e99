/* The main job, as a program written for the first release does it. It is built with the header beside it,
 * and must go on working, unchanged, with every later library. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "graze2d.h"

#define EXPECT(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))
#define OK(call) EXPECT((call) == GRAZE_OK)

static void fail(const char *condition, int line) {
    fprintf(stderr, "client.c:%d: %s\nlatest message: %s\n", line, condition, graze_error_message());
    exit(EXIT_FAILURE);
}

static void two_shapes(void) {
    graze_shape ball = graze_circle(0, 1, 1), wall = graze_box(5, -4, 9, 4), sunk = graze_at(ball, 4.5f, 0);
    graze_vec2 motion = {8, 0}, move;
    graze_gap gap;
    graze_hit hit;
    graze_contact contact;
    uint32_t relation, total;
    OK(graze_relate(&sunk, &wall, &relation));
    EXPECT(relation == GRAZE_OVERLAPPING);
    OK(graze_distance(&ball, &wall, &gap));
    EXPECT(gap.distance == 4 && gap.point_a.x == 1 && gap.point_b.x == 5 && gap.point_b.y == 1);
    OK(graze_cast(&ball, &motion, &wall, &hit));
    EXPECT(hit.flags == GRAZE_HIT && hit.fraction == 0.5f && hit.normal.x == -1 && hit.part == 3);
    OK(graze_push_out(&sunk, &wall, &move));
    EXPECT(move.x == -0.5f && move.y == 0);
    OK(graze_contacts(&sunk, &wall, 0, &contact, 1, &total));
    EXPECT(total == 1 && contact.point_count == 1 && contact.normal.x == 1 && contact.points[0].depth == 0.5f);
    ball.radius = -1;
    EXPECT(graze_relate(&ball, &wall, &relation) == GRAZE_ERROR_ARGUMENT && strstr(graze_error_message(), "radius"));
}

static void a_world(void) {
    const graze_vec2 corners[] = {{0, 0}, {8, 0}, {8, 8}};
    const graze_polygon_options polygon_options = {sizeof polygon_options, 0, GRAZE_POLYGON_HIERARCHY, GRAZE_VOLUME_CIRCLE};
    const graze_world_options world_options = {sizeof world_options, 0, 7, GRAZE_PAIRS_AUTOMATIC};
    const graze_body_options ramp_options = {sizeof ramp_options, 0, 10, 2, 0}, ball_options = {sizeof ball_options, 0, 20, 4, 0};
    graze_geometry polygon;
    graze_world world, saved;
    graze_body ramp, ball;
    OK(graze_polygon_create(corners, 3, NULL, 0, &polygon_options, &polygon));
    OK(graze_world_create(&world_options, &world));
    graze_shape ramp_shape = graze_shape_of(polygon), ball_shape = graze_at(graze_circle(0, 0, 1), 1, 7);
    OK(graze_body_create(world, &ramp_shape, &ramp_options, &ramp));
    OK(graze_body_create(world, &ball_shape, &ball_options, &ball));
    OK(graze_geometry_destroy(polygon));
    OK(graze_world_clone(world, &saved));

    graze_pose beside = graze_pose_at(9, 4, 0);
    graze_pair pairs[2];
    graze_event events[2];
    uint32_t total;
    OK(graze_body_set_pose(world, ball, &beside));
    EXPECT(graze_world_pairs(world, NULL, 0, &total) == GRAZE_OK && total == 1);
    OK(graze_world_pairs(world, pairs, 2, &total));
    EXPECT(pairs[0].a + pairs[0].b == ramp + ball && pairs[0].user_a + pairs[0].user_b == 30);
    EXPECT(pairs[0].relation == GRAZE_TOUCHING);
    OK(graze_world_events(world, events, 2, &total));
    EXPECT(total == 1 && events[0].kind == GRAZE_EVENT_BEGIN);

    const graze_filter no_balls = {sizeof no_balls, 0, 4, 0};
    graze_vec2 gun = {16, 4}, beam = {-16, 0};
    graze_hit hit;
    OK(graze_world_cast_ray(world, &gun, &beam, NULL, &hit));
    EXPECT(hit.body == ball && hit.user == 20 && hit.point.x == 10);
    OK(graze_world_cast_ray(world, &gun, &beam, &no_balls, &hit));
    EXPECT(hit.body == ramp && hit.fraction == 0.5f && hit.part == 1);

    OK(graze_world_restore(world, saved));
    OK(graze_world_pairs(world, pairs, 2, &total));
    EXPECT(total == 0);

    const graze_mover_options mover_options = {sizeof mover_options, 0, {0, 1}, 0, 0, 0, 0, 0, 0};
    graze_mover_state state;
    graze_moved moved;
    memset(&state, 0, sizeof state);
    graze_pose far_right = graze_pose_at(12, 4, 0);
    OK(graze_body_set_pose(world, ball, &far_right));
    OK(graze_body_move(world, ball, &beam, &mover_options, &state, &moved));
    EXPECT(moved.flags == GRAZE_ON_WALL && moved.position.x == 9 && moved.wall.body == ramp);

    OK(graze_world_destroy(saved));
    OK(graze_world_destroy(world));
    EXPECT(graze_world_destroy(world) == GRAZE_ERROR_HANDLE);
}

int main(void) {
    EXPECT(graze_version() >= GRAZE_VERSION);
    two_shapes();
    a_world();
    return 0;
}
