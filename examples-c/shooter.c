/* A turret in a field of rocks. It aims at the nearest, and fires bullets that would skip a rock between two frames. */

#include "check.h"
#include "graze2d.h"

enum { ROCKS = 12, MAX_EVENTS = 4 * ROCKS };
enum { ROCK_LAYER = 1, BULLET_LAYER = 2 };

static graze_world world;

static graze_body spawn(graze_shape shape, uint64_t layer, uint32_t flags, uint64_t number) {
    /* A body that ignores its own layer does not pair with its like. */
    graze_body_options options = {.size = sizeof options, .flags = flags, .user = number, .layers = layer, .ignore = layer};
    graze_body body;
    check(graze_body_create(world, &shape, &options, &body));
    return body;
}

static void scatter_rocks(graze_geometry outline) {
    for (uint32_t i = 0; i < ROCKS; i++) {
        graze_vec2 heading;
        float range = 100 + 25 * (float)i;
        check(graze_rotation((float)(i % 4), &heading));
        graze_shape rock = graze_at(graze_shape_of(outline), range * heading.x, range * heading.y);
        spawn(graze_turned(rock, (float)i), ROCK_LAYER, 0, i);
    }
}

/* Gives the way from the turret to the middle of the nearest rock, or returns 0 if none is left. */
static int aim(graze_vec2 *way) {
    const graze_shape turret = graze_point(0, 0);
    const graze_filter only_rocks = {.size = sizeof only_rocks, .ignore = ~(uint64_t)ROCK_LAYER};
    graze_neighbor nearest;
    graze_shape rock;
    check(graze_world_query_nearest(world, &turret, GRAZE_ANY_DISTANCE, &only_rocks, &nearest));
    if (!nearest.body) return 0;
    check(graze_body_get_shape(world, nearest.body, &rock));
    check(graze_shape_centroid(&rock, way));
    return 1;
}

/* The rock that the bullet reached first since the last call, or 0. It may have passed through several. */
static graze_body first_struck(graze_body bullet) {
    graze_event events[MAX_EVENTS];
    graze_body first = 0;
    uint32_t total;
    do {
        check(graze_world_events(world, events, MAX_EVENTS, &total));
        for (const graze_event *event = events; event < events + (total < MAX_EVENTS ? total : MAX_EVENTS); event++) {
            /* Begins come in the order in which they happened. */
            if (event->kind == GRAZE_EVENT_BEGIN && !first) first = event->a == bullet ? event->b : event->a;
        }
    } while (total > MAX_EVENTS);
    return first;
}

int main(void) {
    const graze_vec2 corners[] = {{-9, -6}, {0, -3}, {8, -8}, {9, 5}, {-4, 9}};
    graze_geometry outline;
    graze_vec2 way;
    uint32_t shots = 0;
    check(graze_world_create(NULL, &world));
    check(graze_polygon_create(corners, 5, NULL, 0, NULL, &outline));
    scatter_rocks(outline);

    for (; aim(&way); shots++) {
        graze_body bullet = spawn(graze_circle(0, 0, 1), BULLET_LAYER, GRAZE_BODY_FAST, 0);
        graze_pose far_beyond = graze_pose_at(5 * way.x, 5 * way.y, 0);
        check(graze_body_set_pose(world, bullet, &far_beyond));

        graze_body rock = first_struck(bullet);
        uint64_t number;
        check(graze_body_get_user(world, rock, &number));
        printf("shot %u breaks rock %u\n", (unsigned)shots, (unsigned)number);
        check(graze_body_destroy(world, rock));
        check(graze_body_destroy(world, bullet));
    }

    check(graze_geometry_destroy(outline));
    check(graze_world_destroy(world));
    return shots == ROCKS ? EXIT_SUCCESS : EXIT_FAILURE;
}
