/* Tables, gears and dumbbells fall on a terrain polygon. The library gives the contacts, and a small solver of the
 * game's own brings the pile to rest. It carries impulses from frame to frame by the contact points' ids. */

#include <math.h>
#include <string.h>

#include "playground.h"

enum { BODIES = 300, MOST_POINTS = 8192, SUBSTEPS = 4, HILL_POINTS = 61 };

static const float STEP = 1.0f / 60 / SUBSTEPS, GRAVITY = 200, MARGIN = 3, SLOP = 0.1f, GRIP = 0.6f, DRAG = 0.998f;
/* A sunk contact is a stiff, damped spring: it undoes this share of its depth in a step, and gives up that of its impulse. */
static const float FIRMNESS = 0.07f, SOFTNESS = 0.03f;

/* The ground comes last, and has no inverse mass. */
typedef struct { graze_body body; graze_pose pose; graze_vec2 velocity; float spin, inverse_mass, inverse_inertia; } thing;
static thing things[BODIES + 1];

/* Axis 0 is the normal, and axis 1 the tangent. */
typedef struct { uint32_t name[3]; graze_vec2 point, axes[2]; float depth, levers[2][2], impulses[2]; } constraint;
static constraint constraints[MOST_POINTS], previous[MOST_POINTS];
static uint32_t count;

static graze_geometry gear(void) {
    graze_vec2 corners[32];
    graze_geometry made;
    for (int i = 0; i < 32; i++) {
        check(graze_rotation(6.2831853f * (float)i / 32, &corners[i]));
        corners[i] = ahead(graze_xy(0, 0), corners[i], i % 4 < 2 ? 10 : 14);
    }
    check(graze_polygon_create(corners, COUNT(corners), NULL, 0, NULL, &made));
    return made;
}

static graze_geometry terrain(void) {
    graze_vec2 corners[HILL_POINTS + 6] = {{950, -400}, {990, -400}, {990, 560}, {-30, 560}, {-30, -400}, {10, -400}};
    graze_geometry made;
    for (int i = 0; i < HILL_POINTS; i++) {
        float x = 10 + 940 * (float)i / (HILL_POINTS - 1);
        corners[6 + i] = graze_xy(x, 470 + 25 * sinf(x / 70) + 6 * sinf(x / 17));
    }
    check(graze_polygon_create(corners, COUNT(corners), NULL, 0, NULL, &made));
    return made;
}

static void start(graze_world world) {
    graze_shape table[] = {graze_box(-14, -6, 14, -2), graze_box(-12, -2, -8, 8), graze_box(8, -2, 12, 8)};
    graze_shape dumbbell[] = {graze_circle(-9, 0, 6), graze_circle(9, 0, 6), graze_box(-9, -2, 9, 2)};
    graze_geometry kinds[4] = {0, 0, gear(), terrain()};
    check(graze_compound_create(table, 0, COUNT(table), &kinds[0]));
    check(graze_compound_create(dumbbell, 0, COUNT(dumbbell), &kinds[1]));
    memset(things, 0, sizeof things);
    count = 0;
    for (uint32_t i = 0; i <= BODIES; i++) {
        graze_shape shape = graze_shape_of(kinds[i < BODIES ? rand() % 3 : 3]);
        graze_body_options options = {.size = sizeof options, .user = i};
        if (i < BODIES) {
            shape.pose = graze_pose_at(35 + 33 * (float)(i % 28), 415 - 33 * (float)(i / 28), (float)(rand() % 628) / 100);
            things[i] = (thing){.pose = shape.pose, .inverse_mass = 1, .inverse_inertia = 1.0f / 80};
        }
        check(graze_body_create(world, &shape, &options, &things[i].body));
    }
    for (uint32_t i = 0; i < COUNT(kinds); i++) check(graze_geometry_destroy(kinds[i]));
}

static int by_name(const void *a, const void *b) {
    return memcmp(((const constraint *)a)->name, ((const constraint *)b)->name, sizeof constraints->name);
}

static void add_constraint(const graze_body_contact *found, const graze_contact_point *at, uint32_t known) {
    graze_vec2 normal = found->contact.normal;
    constraint *next = &constraints[count++];
    *next = (constraint){.name = {(uint32_t)found->user_a, (uint32_t)found->user_b, at->id},
                         .point = at->point, .axes = {normal, {-normal.y, normal.x}}, .depth = at->depth};
    for (int axis = 0; axis < 2; axis++)
        for (int side = 0; side < 2; side++) {
            graze_vec2 arm = ahead(at->point, things[next->name[side]].pose.position, -1);
            next->levers[axis][side] = arm.x * next->axes[axis].y - arm.y * next->axes[axis].x;
        }
    const constraint *old = bsearch(next, previous, known, sizeof *previous, by_name);
    if (old) memcpy(next->impulses, old->impulses, sizeof old->impulses);
}

static void constrain(graze_world world) {
    static graze_body_contact found[MOST_POINTS / 2];
    uint32_t total, known = count;
    memcpy(previous, constraints, known * sizeof *previous);
    qsort(previous, known, sizeof *previous, by_name);
    check(graze_world_contacts(world, MARGIN, found, COUNT(found), &total));
    count = 0;
    for (uint32_t i = 0; i < total && i < COUNT(found); i++)
        for (uint32_t k = 0; k < found[i].contact.point_count; k++) add_constraint(&found[i], &found[i].contact.points[k], known);
}

static void push(const constraint *at, int axis, float impulse) {
    for (int side = 0; side < 2; side++) {
        thing *it = &things[at->name[side]];
        float share = side ? impulse : -impulse;
        it->velocity = ahead(it->velocity, at->axes[axis], share * it->inverse_mass);
        it->spin += share * at->levers[axis][side] * it->inverse_inertia;
    }
}

static float parting_speed(const constraint *at, int axis) {
    const thing *a = &things[at->name[0]], *b = &things[at->name[1]];
    graze_vec2 velocity = ahead(b->velocity, a->velocity, -1), along = at->axes[axis];
    return velocity.x * along.x + velocity.y * along.y + b->spin * at->levers[axis][1] - a->spin * at->levers[axis][0];
}

/* Brings the speed along an axis to `target`, as far as the summed impulse may stay within its limits. */
static void relax(constraint *at, int axis, float target, float least, float most) {
    float give = 0, before = at->impulses[axis];
    for (int side = 0; side < 2; side++) {
        const thing *it = &things[at->name[side]];
        give += it->inverse_mass + it->inverse_inertia * at->levers[axis][side] * at->levers[axis][side];
    }
    float wanted = (before + (target - parting_speed(at, axis)) / give) * (target > 0 ? 1 - SOFTNESS : 1);
    at->impulses[axis] = fminf(fmaxf(wanted, least), most);
    push(at, axis, at->impulses[axis] - before);
}

static void solve(float firmness) {
    for (int pass = 0; pass < 2; pass++)
        for (constraint *at = constraints; at < constraints + count; at++) {
            relax(at, 0, fminf(at->depth - SLOP, (at->depth - SLOP) * firmness) / STEP, 0, INFINITY);
            relax(at, 1, 0, -GRIP * at->impulses[0], GRIP * at->impulses[0]);
        }
}

static void step(void) {
    for (thing *it = things; it < things + BODIES; it++) {
        it->velocity = ahead(graze_xy(0, GRAVITY * STEP), it->velocity, DRAG);
        it->spin *= DRAG;
    }
    for (constraint *at = constraints; at < constraints + count; at++) push(at, 0, at->impulses[0]), push(at, 1, at->impulses[1]);
    solve(FIRMNESS);
    for (thing *it = things; it < things + BODIES; it++) {
        it->pose.position = ahead(it->pose.position, it->velocity, STEP);
        it->pose.angle += it->spin * STEP;
    }
    for (constraint *at = constraints; at < constraints + count; at++) at->depth -= parting_speed(at, 0) * STEP;
    /* The speed that pushed bodies out must not stay in them, or the pile starts to sway. */
    solve(0);
}

static float speed_of(const thing *it) {
    return hypotf(it->velocity.x, it->velocity.y) + 14 * fabsf(it->spin);
}

static uint32_t colour_of(const graze_stroke *stroke) {
    return stroke->user == BODIES ? GREY : speed_of(&things[stroke->user]) > 1 ? YELLOW : BLUE;
}

static void frame(graze_world world, const input *given) {
    float fastest = 0, deepest = 0;
    for (thing *it = things; it < things + BODIES; it++) {
        graze_vec2 away = ahead(it->pose.position, given->mouse, -1);
        if (given->pressed && hypotf(away.x, away.y) < 90) it->velocity = graze_xy(away.x, -160);
        fastest = fmaxf(fastest, speed_of(it));
    }
    constrain(world);
    for (uint32_t i = 0; i < count; i++) deepest = fmaxf(deepest, constraints[i].depth);
    for (int i = 0; i < SUBSTEPS; i++) step();
    check(graze_bodies_set_poses(world, &things->body, sizeof *things, &things->pose, sizeof *things, BODIES));
    draw_world(world, colour_of);
    for (const constraint *at = constraints; given->aiming && at < constraints + count; at++)
        if (at->impulses[0] > 0) draw_line(at->point, ahead(at->point, at->axes[0], 5), RED);
    draw_text(0, WHITE, "%d bodies, %u points, deepest %.2f, fastest %.2f", BODIES, count, deepest, fastest);
}

static input script(int frame) {
    return (input){.aiming = frame > 300};
}

const scene PILE = {"pile", "click: toss  right button: normals", start, frame, script};
