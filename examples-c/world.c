/* 10,000 moving and turning bodies, and every pair that collides. Draws the last frame into world.svg. */

#include <time.h>

#include "check.h"
#include "graze2d.h"
#include "svg.h"

enum { BODIES = 10000, FRAMES = 300, MAX_PAIRS = 4 * BODIES, WIDTH = 2400, HEIGHT = 1500, CORNERS = 8 };

/* Two concave outlines: a star and a U. */
static const graze_vec2 outlines[2][CORNERS] = {
    {{8, 0}, {2, 2}, {0, 8}, {-2, 2}, {-8, 0}, {-2, -2}, {0, -8}, {2, -2}},
    {{-6, -6}, {-4, -6}, {-4, 4}, {4, 4}, {4, -6}, {6, -6}, {6, 6}, {-6, 6}},
};
static graze_geometry polygons[2];

/* The game's own objects. The world reads ids and poses straight out of this array. */
static struct sprite {
    graze_shape shape;
    graze_body body;
    graze_vec2 velocity;
    float spin;
    int colliding;
} sprites[BODIES];

static graze_pair pairs[MAX_PAIRS];

static float between(float low, float high) {
    return low + (high - low) * ((float)rand() / (float)RAND_MAX);
}

static graze_shape random_shape(void) {
    float size = between(2, 5);
    switch (rand() % 5) {
    case 0: return graze_circle(0, 0, size);
    case 1: return graze_box(-size, -3, size, 3);
    case 2: return graze_capsule(-size, 0, size, 0, 2);
    default: return graze_shape_of(polygons[rand() % 2]);
    }
}

static void spawn(graze_world world, uint32_t index) {
    struct sprite *sprite = &sprites[index];
    graze_body_options options = {.size = sizeof options, .user = index};
    sprite->shape = graze_at(random_shape(), between(0, WIDTH), between(0, HEIGHT));
    sprite->velocity = graze_xy(between(-0.6f, 0.6f), between(-0.6f, 0.6f));
    sprite->spin = between(-0.05f, 0.05f);
    check(graze_body_create(world, &sprite->shape, &options, &sprite->body));
}

static void move(struct sprite *sprite) {
    graze_pose *pose = &sprite->shape.pose;
    pose->position.x += sprite->velocity.x;
    pose->position.y += sprite->velocity.y;
    pose->angle += sprite->spin;
    if (pose->position.x < 0 || pose->position.x > WIDTH) sprite->velocity.x *= -1;
    if (pose->position.y < 0 || pose->position.y > HEIGHT) sprite->velocity.y *= -1;
}

/* All the collision work of a frame: hand over the poses, and get the pairs. */
static uint32_t collide(graze_world world) {
    uint32_t total;
    check(graze_bodies_set_poses(world, &sprites->body, sizeof *sprites, &sprites->shape.pose, sizeof *sprites,
                                 BODIES));
    return check(graze_world_pairs(world, pairs, MAX_PAIRS, &total)) == GRAZE_TRUNCATED ? MAX_PAIRS : total;
}

static void draw(const char *path) {
    FILE *svg = svg_open(path, WIDTH, HEIGHT);
    for (uint32_t i = 0; i < BODIES; i++) {
        const graze_shape *shape = &sprites[i].shape;
        const char *colour = sprites[i].colliding ? SVG_RED : SVG_GREY;
        if (shape->geometry) svg_points(svg, shape, outlines[shape->geometry == polygons[1]], CORNERS, 1, colour);
        else svg_shape(svg, shape, colour);
    }
    svg_close(svg);
    printf("wrote %s, with the colliding bodies in red\n", path);
}

int main(void) {
    graze_world world;
    check(graze_world_create(NULL, &world));
    for (int i = 0; i < 2; i++) check(graze_polygon_create(outlines[i], CORNERS, NULL, 0, NULL, &polygons[i]));
    for (uint32_t i = 0; i < BODIES; i++) spawn(world, i);

    uint32_t count = 0;
    clock_t spent = 0;
    for (int frame = 1; frame <= FRAMES; frame++) {
        for (uint32_t i = 0; i < BODIES; i++) move(&sprites[i]);
        clock_t start = clock();
        count = collide(world);
        spent += clock() - start;
        if (frame % 60 == 0) printf("frame %3d: %u pairs\n", frame, (unsigned)count);
    }
    printf("%d bodies, %.2f ms a frame\n", BODIES, 1000.0 * (double)spent / CLOCKS_PER_SEC / FRAMES);

    for (uint32_t i = 0; i < count; i++) sprites[pairs[i].user_a].colliding = sprites[pairs[i].user_b].colliding = 1;
    draw("world.svg");

    check(graze_world_destroy(world));
    for (int i = 0; i < 2; i++) check(graze_geometry_destroy(polygons[i]));
    return 0;
}
