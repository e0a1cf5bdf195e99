/* The character mover in whole pixels: on slopes, stairs and one-way tiles, and among moving solids. */

#include <string.h>

#include "playground.h"

enum { COLUMNS = 24, ROWS = 12, TILE = 40, TRAIL = 240 };
enum { PLAYER, CRATE, MOVERS };

/* H is a ladder of stacked one-way tiles, s a flight of stairs, and 7 a sloped ceiling. Between [ and ] is a gap
 * of exactly the player's width, which corner correction finds. */
static const char SYMBOLS[] = " #/_-Hs7[]";
static const char LEVEL[] = "#                      #"
                            "#                      #"
                            "#                      #"
                            "#                      #"
                            "#H###########          #"
                            "#H         7# #[]#     #"
                            "#H                     #"
                            "#H       ---           #"
                            "#H            ----     #"
                            "#H   /#s               #"
                            "#H  /###s _###_        #"
                            "########################";

static graze_body lift, crusher, belt, door;
static graze_passenger movers[MOVERS];
static graze_vec2 trail[TRAIL];
static float falls[MOVERS];
static int ticks, crushings;

static float swing(float frames_per_radian) {
    graze_vec2 turn;
    check(graze_rotation((float)ticks / frames_per_radian, &turn));
    return turn.x;
}

static graze_pose lift_pose(void) { return graze_pose_at(21 * TILE, 8 * TILE + 2.8f * TILE * swing(80), 0); }

static graze_pose crusher_pose(void) { return graze_pose_at(7 * TILE, 3 * TILE - TILE * swing(30), 0); }

static void spawn(graze_world world, int mover) {
    graze_pose pose = mover == PLAYER ? graze_pose_at(3 * TILE, 10 * TILE, 0) : graze_pose_at(21.5f * TILE, 10 * TILE, 0);
    check(graze_body_set_pose(world, movers[mover].body, &pose));
    movers[mover] = (graze_passenger){.body = movers[mover].body};
    falls[mover] = 0;
}

static void add_tiles(graze_world world) {
    static const graze_vec2 FLIGHT[] = {{0, 0},   {10, 0},  {10, 10}, {20, 10}, {20, 20},
                                        {30, 20}, {30, 30}, {40, 30}, {40, 40}, {0, 40}};
    graze_geometry slope, overhang, stairs, map;
    check(graze_polygon_create((graze_vec2[]){{0, TILE}, {TILE, TILE}, {TILE, 0}}, 3, NULL, 0, NULL, &slope));
    check(graze_polygon_create((graze_vec2[]){{0, 0}, {TILE, TILE}, {TILE, 0}}, 3, NULL, 0, NULL, &overhang));
    check(graze_polygon_create(FLIGHT, COUNT(FLIGHT), NULL, 0, NULL, &stairs));
    graze_tile palette[] = {
        [1] = {.shape = graze_box(0, 0, TILE, TILE)},
        {.shape = graze_shape_of(slope)},
        {.shape = graze_box(0, TILE / 2, TILE, TILE)},
        {.shape = graze_box(0, 0, TILE, 4), .flags = GRAZE_TILE_ONE_WAY},
        {.shape = graze_box(4, 0, TILE - 4, TILE), .flags = GRAZE_TILE_ONE_WAY | GRAZE_TILE_STACKED},
        {.shape = graze_shape_of(stairs)},
        {.shape = graze_shape_of(overhang)},
        {.shape = graze_box(0, 0, TILE - 10, TILE)},
        {.shape = graze_box(10, 0, TILE, TILE)},
    };
    uint16_t tiles[ROWS * COLUMNS];
    for (uint32_t i = 0; i < COUNT(tiles); i++) tiles[i] = (uint16_t)(strchr(SYMBOLS, LEVEL[i]) - SYMBOLS);
    check(graze_tile_map_create(tiles, COUNT(tiles), COLUMNS, &(graze_vec2){TILE, TILE}, palette, COUNT(palette), &map));
    add_body(world, graze_shape_of(map));
    graze_geometry made[] = {slope, overhang, stairs, map};
    for (uint32_t i = 0; i < COUNT(made); i++) check(graze_geometry_destroy(made[i]));
}

static void start(graze_world world) {
    ticks = crushings = 0;
    add_tiles(world);
    graze_shape deck = graze_box(-TILE, 0, TILE, 6), block = graze_box(0, -TILE, TILE, 0);
    deck.pose = lift_pose();
    block.pose = crusher_pose();
    lift = add_body(world, deck);
    crusher = add_body(world, block);
    belt = add_body(world, graze_box(3 * TILE, 4 * TILE - 6, 6 * TILE, 4 * TILE));
    /* A one-way deck, turned so that it blocks from the right. */
    door = add_body(world, graze_turned(graze_at(graze_box(-TILE, 0, TILE, 6), 11 * TILE, 3 * TILE), 1.5707964f));
    check(graze_body_set_flags(world, lift, GRAZE_BODY_ONE_WAY));
    check(graze_body_set_flags(world, door, GRAZE_BODY_ONE_WAY));
    movers[PLAYER].body = add_body(world, graze_box(-10, -16, 10, 16));
    movers[CRATE].body = add_body(world, graze_box(-14, -14, 14, 14));
    for (int mover = 0; mover < MOVERS; mover++) spawn(world, mover);
}

static uint32_t colour_of(const graze_stroke *stroke) {
    graze_body body = stroke->body;
    if (body == movers[PLAYER].body || body == movers[CRATE].body) return WHITE;
    return body == lift || body == door ? GREEN : body == crusher ? RED : body == belt ? YELLOW : GREY;
}

static const graze_mover_options OPTIONS = {
    .size = sizeof OPTIONS, .flags = GRAZE_MOVER_NO_CEILING_SLIDE, .up = {0, -1}, .step_height = TILE / 2,
    .corner_correction = 8, .pixel_size = 1, .one_way_side = {0, -1},
};

static void move_solid(graze_world world, graze_body solid, graze_pose pose) {
    check(graze_body_move_solid(world, solid, &pose, &OPTIONS, movers, 0, MOVERS));
    for (int mover = 0; mover < MOVERS; mover++) {
        if (!(movers[mover].flags & GRAZE_PASSENGER_CRUSHED)) continue;
        crushings++;
        spawn(world, mover);
    }
}

static graze_moved walk(graze_world world, int mover, float run, uint32_t flags) {
    graze_mover_state *state = &movers[mover].state;
    graze_mover_options options = OPTIONS;
    /* A mover that runs up a ramp flies off its top. */
    graze_vec2 normal = state->floor_normal;
    int on_ramp = normal.x * run < 0;
    options.flags |= flags | (on_ramp ? GRAZE_MOVER_NO_SNAP : 0);
    graze_vec2 motion = {run + (state->floor.body == belt ? 1.5f : 0), falls[mover] + 0.55f};
    graze_moved moved;
    check(graze_body_move(world, movers[mover].body, &motion, &options, state, &moved));
    int stopped = moved.flags & GRAZE_ON_FLOOR || (moved.flags & GRAZE_ON_CEILING && motion.y < 0);
    falls[mover] = stopped ? 0 : on_ramp && motion.y > 0 ? -run * normal.x / normal.y : motion.y;
    return moved;
}

static void frame(graze_world world, const input *given) {
    move_solid(world, lift, lift_pose());
    move_solid(world, crusher, crusher_pose());

    /* The crate is too high for a step, so the player pushes it. */
    float run = 3.5f * given->run;
    if (given->jump && movers[PLAYER].state.floor.body) falls[PLAYER] = -11.55f;
    graze_moved moved = walk(world, PLAYER, run, given->drop ? GRAZE_MOVER_DROP_THROUGH : 0);
    walk(world, CRATE, moved.wall.body == movers[CRATE].body ? run / 2 : 0, 0);

    trail[ticks++ % TRAIL] = moved.position;
    for (int i = ticks < TRAIL ? 1 : ticks - TRAIL + 1; i < ticks; i++) draw_line(trail[(i - 1) % TRAIL], trail[i % TRAIL], BLUE);
    draw_world(world, colour_of);
    for (int row = 5; row < ROWS - 1; row++) draw_line(graze_xy(TILE + 4, (float)row * TILE), graze_xy(2 * TILE - 4, (float)row * TILE), GREEN);
    for (uint32_t i = 0; i < moved.surface_count; i++) draw_arrow(moved.surfaces[i].point, moved.surfaces[i].normal, 26, YELLOW);
    draw_text(0, WHITE, "   %s%s%s, crushed %d times", moved.flags & GRAZE_ON_FLOOR ? "on the floor" : "in the air",
              moved.flags & GRAZE_ON_WALL ? ", at a wall" : "", moved.flags & GRAZE_ON_CEILING ? ", under a ceiling" : "", crushings);
    draw_text(-2, GREY, "green: one-way   yellow: conveyor   red: crusher   white: you and a crate");
}

/* Runs over the hill and up the steps, and jumps through a one-way ledge and the narrow gap. */
static input script(int frame) {
    return (input){.run = frame < 147 ? 1 : 0, .jump = frame == 122 || frame == 170};
}

const scene PLATFORMER = {"platformer", "left, right: run   space: jump   down: drop through", start, frame, script};
