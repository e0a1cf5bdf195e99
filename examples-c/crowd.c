/* Spreads out a crowd until nobody overlaps. Draws it before and after into crowd.svg. */

#include "check.h"
#include "graze2d.h"
#include "svg.h"

enum { PEOPLE = 200, MAX_CONTACTS = 20 * PEOPLE, MAX_ROUNDS = 1000, SIDE = 480 };

/* A little room beyond touching, so that the pushing ends. */
static const float elbow_room = 0.5f;

static graze_shape people[PEOPLE];
static graze_body bodies[PEOPLE];
static graze_body_contact contacts[MAX_CONTACTS];

static float between(float low, float high) {
    return low + (high - low) * ((float)rand() / (float)RAND_MAX);
}

static void push(graze_shape *person, graze_vec2 direction, float distance) {
    person->pose.position.x += direction.x * distance;
    person->pose.position.y += direction.y * distance;
}

/* Moves each two that overlap half-way apart. Returns how many such contacts there were. */
static uint32_t relax(graze_world world) {
    uint32_t total;
    check(graze_world_contacts(world, 0, contacts, MAX_CONTACTS, &total));
    for (uint32_t i = 0; i < total && i < MAX_CONTACTS; i++) {
        const graze_contact *contact = &contacts[i].contact;
        /* A point that is not in use has depth 0. */
        float first = contact->points[0].depth, second = contact->points[1].depth;
        float share = ((first > second ? first : second) + elbow_room) / 2;
        push(&people[contacts[i].user_a], contact->normal, -share);
        push(&people[contacts[i].user_b], contact->normal, share);
    }
    check(graze_bodies_set_poses(world, bodies, 0, &people->pose, sizeof *people, PEOPLE));
    return total;
}

/* Those who overlap somebody are red. */
static void draw(FILE *svg, graze_world world, float left) {
    const graze_filter overlaps = {.size = sizeof overlaps, .flags = GRAZE_FILTER_SKIP_TOUCHING};
    for (int i = 0; i < PEOPLE; i++) {
        uint32_t squeezed;
        check(graze_world_query_body_any(world, bodies[i], &overlaps, &squeezed));
        graze_shape shape = people[i];
        shape.pose.position.x += left;
        svg_shape(svg, &shape, squeezed ? SVG_RED : SVG_GREY);
    }
}

int main(void) {
    graze_world world;
    graze_world_options world_options = {.size = sizeof world_options, .flags = GRAZE_WORLD_SKIP_TOUCHING};
    check(graze_world_create(&world_options, &world));
    for (uint32_t i = 0; i < PEOPLE; i++) {
        graze_shape shape = i % 3 ? graze_circle(0, 0, between(6, 11)) : graze_capsule(-7, 0, 7, 0, 6);
        people[i] = graze_turned(graze_at(shape, between(130, 350), between(130, 350)), between(0, 3));
        graze_body_options options = {.size = sizeof options, .user = i};
        check(graze_body_create(world, &people[i], &options, &bodies[i]));
    }

    FILE *svg = svg_open("crowd.svg", 2 * SIDE, SIDE);
    draw(svg, world, 0);
    uint32_t at_first = relax(world), left = at_first;
    int rounds = 0;
    for (; left > 0 && rounds < MAX_ROUNDS; rounds++) left = relax(world);
    draw(svg, world, SIDE);
    svg_close(svg);
    printf("%u overlaps at first, %u after %d rounds; wrote crowd.svg\n", (unsigned)at_first, (unsigned)left, rounds);

    check(graze_world_destroy(world));
    return left == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
