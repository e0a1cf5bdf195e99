/* The benchmark's frame, written in C. */

#include "graze2d.h"

#include <stdlib.h>

enum { MOST_BODIES = 10000, MOST_PAIRS = 100000 };

static graze_world world;
static graze_body bodies[MOST_BODIES];
static graze_pair pairs[MOST_PAIRS];

static void check(graze_status status) {
    if (status != GRAZE_OK) abort();
}

void frame_start(const graze_vec2 *sizes, uint32_t count) {
    graze_world_options options = {sizeof options, GRAZE_WORLD_SKIP_TOUCHING, 0, 0};
    if (count > MOST_BODIES) abort();
    if (world) check(graze_world_destroy(world));
    check(graze_world_create(&options, &world));
    for (uint32_t i = 0; i < count; i++) {
        graze_shape box = graze_box(0, 0, sizes[i].x, sizes[i].y);
        graze_body_options body = {.size = sizeof body, .user = i};
        check(graze_body_create(world, &box, &body, &bodies[i]));
    }
}

uint64_t frame_run(const graze_pose *poses, uint32_t count, uint32_t in_bulk) {
    uint32_t total;
    uint64_t sum = 0;
    if (in_bulk) {
        check(graze_bodies_set_poses(world, bodies, 0, poses, 0, count));
    } else {
        for (uint32_t i = 0; i < count; i++) check(graze_body_set_pose(world, bodies[i], &poses[i]));
    }
    check(graze_world_pairs(world, pairs, MOST_PAIRS, &total));
    for (uint32_t i = 0; i < total; i++) sum += pairs[i].user_a + pairs[i].user_b;
    return sum;
}
