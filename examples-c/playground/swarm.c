/* Thousands of moving bodies: events colour those that meet, and a fan of rays looks out from the mouse. */

#include <string.h>

#include "playground.h"

enum { BODIES = 2000, RAYS = 180 };

static struct { graze_body body; graze_pose pose; graze_vec2 velocity; float spin; int partners; } swarm[BODIES];

static float between(float least, float greatest) {
    return least + (greatest - least) * (float)rand() / (float)RAND_MAX;
}

static void start(graze_world world) {
    graze_geometry dart;
    check(graze_polygon_create((graze_vec2[]){{6, 0}, {-4, 4}, {-1, 0}, {-4, -4}}, 4, NULL, 0, NULL, &dart));
    graze_shape kinds[] = {graze_circle(0, 0, 3), graze_box(-3, -2, 3, 2), graze_capsule(-3, 0, 3, 0, 2), graze_shape_of(dart)};
    /* Ends are still waiting for the bodies of an earlier visit. */
    graze_event stale[256];
    uint32_t waiting;
    while (check(graze_world_events(world, stale, COUNT(stale), &waiting)) == GRAZE_TRUNCATED) {}
    memset(swarm, 0, sizeof swarm);
    for (uint32_t i = 0; i < BODIES; i++) {
        graze_shape shape = kinds[i % COUNT(kinds)];
        graze_body_options options = {.size = sizeof options, .user = i};
        shape.pose = swarm[i].pose = graze_pose_at(between(0, WIDTH), between(0, HEIGHT), between(0, 6));
        swarm[i].velocity = graze_xy(between(-1, 1), between(-1, 1));
        swarm[i].spin = between(-0.05f, 0.05f);
        check(graze_body_create(world, &shape, &options, &swarm[i].body));
    }
    check(graze_geometry_destroy(dart));
}

static void fly(graze_world world, graze_vec2 mouse) {
    for (int i = 0; i < BODIES; i++) {
        graze_vec2 *at = &swarm[i].pose.position, *velocity = &swarm[i].velocity, away = ahead(*at, mouse, -1);
        if ((at->x < 0 && velocity->x < 0) || (at->x > WIDTH && velocity->x > 0)) velocity->x *= -1;
        if ((at->y < 0 && velocity->y < 0) || (at->y > HEIGHT && velocity->y > 0)) velocity->y *= -1;
        if (away.x * away.x + away.y * away.y < 80 * 80) *at = ahead(*at, away, 0.1f);
        *at = ahead(*at, *velocity, 1);
        swarm[i].pose.angle += swarm[i].spin;
    }
    check(graze_bodies_set_poses(world, &swarm->body, sizeof *swarm, &swarm->pose, sizeof *swarm, BODIES));
}

static void count_partners(graze_world world) {
    graze_event events[256];
    uint32_t waiting;
    do {
        check(graze_world_events(world, events, COUNT(events), &waiting));
        for (uint32_t i = 0; i < waiting && i < COUNT(events); i++) {
            int change = events[i].kind == GRAZE_EVENT_BEGIN ? 1 : -1;
            swarm[events[i].user_a].partners += change;
            swarm[events[i].user_b].partners += change;
        }
    } while (waiting > COUNT(events));
}

static uint32_t colour_of(const graze_stroke *stroke) {
    return swarm[stroke->user].partners ? RED : GREY;
}

static void frame(graze_world world, const input *given) {
    fly(world, given->mouse);
    count_partners(world);
    for (int i = 0; i < RAYS; i++) {
        graze_vec2 direction;
        graze_hit hit;
        check(graze_rotation(6.2831853f * (float)i / RAYS, &direction));
        graze_vec2 reach = graze_xy(400 * direction.x, 400 * direction.y);
        check(graze_world_cast_ray(world, &given->mouse, &reach, NULL, &hit));
        draw_line(given->mouse, ahead(given->mouse, reach, hit.fraction), 0x2c5a80);
    }
    draw_world(world, colour_of);
    uint32_t pairs;
    check(graze_world_pairs(world, NULL, 0, &pairs));
    draw_text(0, WHITE, "%d bodies, %u pairs, %d rays", BODIES, pairs, RAYS);
}

static input script(int frame) {
    return (input){.mouse = {(float)((400 + 2 * frame) % WIDTH), HEIGHT / 2}};
}

const scene SWARM = {"swarm", "mouse: scatter the swarm", start, frame, script};
