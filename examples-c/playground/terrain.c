/* A character on terrain that is being blown up. Loose islands drop, and a lamp casts shadows. */

#include <math.h>
#include <string.h>

#include "playground.h"

enum { HILLS = 48, MOST_PIECES = 128, MOST_ISLANDS = 64, BLAST = 38, FLASH_FRAMES = 12 };
enum { EARTH = 0x3b3542, LIGHT = 0x4d4826 };

/* Each connected piece of the terrain is a body, which falls unless something holds it up. */
static struct piece {
    graze_body body;
    graze_shape shape;
    float fall;
} pieces[MOST_PIECES];
static uint32_t piece_count;

static graze_body player;
static graze_mover_state state;
static graze_vec2 lamp, flash;
static float fall;
static int flash_frames;

/* Replaces the geometry of `shape`. The result stands at the same pose. */
static void combine(graze_shape *shape, uint32_t operation, graze_shape other) {
    graze_geometry result;
    check(graze_shape_combine(shape, &other, operation, 0.5f, &result));
    check(graze_geometry_destroy(shape->geometry));
    shape->geometry = result;
}

/* Adds a piece for each island of `shape`, and destroys its geometry. Crumbs are dropped. */
static void add_islands(graze_world world, graze_shape shape, float speed) {
    graze_geometry islands[MOST_ISLANDS];
    uint32_t total;
    check(graze_shape_islands(&shape, 0, islands, MOST_ISLANDS, &total));
    check(graze_geometry_destroy(shape.geometry));
    for (uint32_t i = 0; i < total && i < MOST_ISLANDS; i++) {
        float area;
        shape.geometry = islands[i];
        check(graze_shape_area(&shape, &area));
        if (area > 12 && piece_count < MOST_PIECES) pieces[piece_count++] = (struct piece){add_body(world, shape), shape, speed};
        else check(graze_geometry_destroy(shape.geometry));
    }
}

static void blow_up(graze_world world, graze_vec2 at) {
    graze_shape crater = graze_circle(at.x, at.y, BLAST);
    for (uint32_t i = piece_count; i-- > 0;) {
        struct piece piece = pieces[i];
        uint32_t relation;
        check(graze_relate(&piece.shape, &crater, &relation));
        if (relation != GRAZE_OVERLAPPING) continue;
        check(graze_body_destroy(world, piece.body));
        pieces[i] = pieces[--piece_count];
        combine(&piece.shape, GRAZE_COMBINE_SUBTRACT, crater);
        add_islands(world, piece.shape, piece.fall);
    }
    flash = at;
    flash_frames = FLASH_FRAMES;
}

static void start(graze_world world) {
    while (piece_count) check(graze_geometry_destroy(pieces[--piece_count].shape.geometry));
    graze_vec2 hills[HILLS + 3] = {[HILLS + 1] = {WIDTH, HEIGHT}, {0, HEIGHT}};
    for (int i = 0; i <= HILLS; i++)
        hills[i] = graze_xy((float)i * WIDTH / HILLS, 420 + 22 * sinf((float)i * 0.25f) + 7 * sinf((float)i * 0.8f));
    graze_shape ground = graze_shape_of(0);
    check(graze_polygon_create(hills, COUNT(hills), NULL, 0, NULL, &ground.geometry));
    const graze_shape rocks[] = {
        graze_capsule(250, 440, 262, 220, 14), graze_capsule(215, 190, 310, 180, 30), graze_capsule(740, 450, 760, 170, 20),
        graze_capsule(760, 170, 590, 140, 16), graze_circle(590, 150, 36), graze_turned_box(880, 390, 70, 110, 0.2f),
        graze_capsule(90, 440, 80, 330, 12),
    };
    for (uint32_t i = 0; i < COUNT(rocks); i++) combine(&ground, GRAZE_COMBINE_UNION, rocks[i]);
    add_islands(world, ground, 0);

    /* Bedrock and two walls, just out of sight. */
    add_body(world, graze_box(0, HEIGHT, WIDTH, HEIGHT + 20));
    add_body(world, graze_box(-20, -HEIGHT, 0, HEIGHT));
    add_body(world, graze_box(WIDTH, -HEIGHT, WIDTH + 20, HEIGHT));
    player = add_body(world, graze_at(graze_capsule(0, -8, 0, 8, 9), 320, 370));
    memset(&state, 0, sizeof state);
    lamp = graze_xy(450, 215);
    fall = 0;
    flash_frames = 0;
}

static void drop(graze_world world, struct piece *piece) {
    graze_filter others = {.size = sizeof others, .skip = piece->body};
    graze_vec2 motion = {0, piece->fall + 0.2f};
    graze_hit hit;
    check(graze_world_cast(world, &piece->shape, &motion, &others, &hit));
    piece->shape.pose.position.y += hit.fraction * motion.y;
    piece->fall = hit.flags ? 0 : motion.y;
    check(graze_body_set_pose(world, piece->body, &piece->shape.pose));
}

static void walk(graze_world world, const input *given) {
    graze_mover_options options = {.size = sizeof options, .up = {0, -1}, .max_slope = 1, .step_height = 8, .snap_distance = 6};
    fall = given->jump && state.floor.body ? -11 : fall + 0.55f;
    graze_vec2 motion = {3 * given->run, fall};
    graze_moved moved;
    check(graze_body_move(world, player, &motion, &options, &state, &moved));
    fall = moved.flags & GRAZE_ON_FLOOR ? 0 : moved.kept_motion.y;
}

static uint32_t colour_of(const graze_stroke *stroke) {
    return stroke->body == player ? WHITE : GREY;
}

static void frame(graze_world world, const input *given) {
    graze_vec2 mouse = {fminf(fmaxf(given->mouse.x, 0), WIDTH), fminf(fmaxf(given->mouse.y, 0), HEIGHT)};
    if (given->pressed) blow_up(world, mouse);
    if (given->aiming) lamp = mouse;
    for (uint32_t i = 0; i < piece_count; i++) drop(world, &pieces[i]);
    walk(world, given);

    static graze_stroke seen[4096];
    graze_view view = {.size = sizeof view, .eye = lamp, .corner_b = {WIDTH, HEIGHT}, .tolerance = 0.25f};
    uint32_t total, is_lit = 0;
    if (check(graze_world_visible(world, &view, NULL, seen, COUNT(seen), &total)) == GRAZE_TRUNCATED) total = COUNT(seen);
    for (uint32_t i = 0; i < total; i++) fill_triangle(lamp, seen[i].a, seen[i].b, LIGHT);
    for (uint32_t i = 0; i < piece_count; i++) fill_shape(&pieces[i].shape, EARTH);
    draw_world(world, colour_of);
    for (uint32_t i = 0; i < total; i++) {
        is_lit |= seen[i].body == player;
        if (seen[i].body && seen[i].body != player) draw_line(seen[i].a, seen[i].b, YELLOW);
    }

    graze_shape bulb = graze_circle(lamp.x, lamp.y, 6), ring = graze_circle(flash.x, flash.y, BLAST - 2 * (float)flash_frames);
    fill_shape(&bulb, YELLOW);
    if (flash_frames > 0) draw_shape(&ring, RED), flash_frames--;
    draw_text(0, WHITE, "%u pieces, %u stretches in the light, the player is %s", (unsigned)piece_count, (unsigned)total,
              is_lit ? "lit" : "in shadow");
}

/* Digs some craters and cuts two rocks loose, while the player walks. */
static input script(int frame) {
    static const graze_vec2 BLASTS[] = {{520, 425}, {560, 455}, {150, 440}, {680, 158}, {258, 290}, {850, 345}};
    int blast = frame / 10, fires = frame % 10 == 2 && blast < (int)COUNT(BLASTS);
    return (input){.mouse = BLASTS[fires ? blast : 0], .pressed = fires, .run = frame < 36 ? 1 : 0};
}

const scene TERRAIN = {"terrain", "click: blow up   right button: lamp   arrows: run, jump", start, frame, script};
