/* The character mover on a tile map with slopes, steps and one-way tiles, and on a lift. */

#include <string.h>

#include "playground.h"

enum { COLUMNS = 24, ROWS = 12, TILE = 40, TRAIL = 240 };

static const char SYMBOLS[] = " #/\\_-";
static const char LEVEL[] = "#                      #"
                            "#                      #"
                            "#                      #"
                            "#                      #"
                            "#   ###---             #"
                            "#             -####    #"
                            "#         ---          #"
                            "#                      #"
                            "#            ---       #"
                            "#    /#\\               #"
                            "#   /###\\ _###_        #"
                            "########################";

static graze_body player, lift;
static graze_mover_state state;
static graze_vec2 trail[TRAIL];
static float fall;
static int ticks;

static graze_pose lift_pose(void) {
    graze_vec2 swing;
    check(graze_rotation((float)ticks / 80, &swing));
    return graze_pose_at(21 * TILE, 8 * TILE + 2.8f * TILE * swing.x, 0);
}

static void start(graze_world world) {
    graze_geometry slope, map;
    check(graze_polygon_create((graze_vec2[]){{0, TILE}, {TILE, TILE}, {TILE, 0}}, 3, NULL, 0, NULL, &slope));
    graze_tile palette[] = {
        [1] = {.shape = graze_box(0, 0, TILE, TILE)},
        {.shape = graze_shape_of(slope)},
        {.shape = graze_at(graze_mirrored(graze_shape_of(slope)), TILE, 0)},
        {.shape = graze_box(0, TILE / 2, TILE, TILE)},
        {.shape = graze_box(0, 0, TILE, 4), .flags = GRAZE_TILE_ONE_WAY},
    };
    uint16_t tiles[ROWS * COLUMNS];
    for (uint32_t i = 0; i < COUNT(tiles); i++) tiles[i] = (uint16_t)(strchr(SYMBOLS, LEVEL[i]) - SYMBOLS);
    check(graze_tile_map_create(tiles, COUNT(tiles), COLUMNS, &(graze_vec2){TILE, TILE}, palette, COUNT(palette), &map));
    add_body(world, graze_shape_of(map));
    check(graze_geometry_destroy(map));
    check(graze_geometry_destroy(slope));

    lift = add_body(world, graze_box(-TILE, 0, TILE, 6));
    check(graze_body_set_flags(world, lift, GRAZE_BODY_ONE_WAY));
    player = add_body(world, graze_at(graze_box(-10, -16, 10, 16), 2 * TILE, 10 * TILE));
    memset(&state, 0, sizeof state);
    fall = 0;
    ticks = 0;
}

static uint32_t colour_of(const graze_stroke *stroke) {
    return stroke->body == player ? WHITE : stroke->body == lift ? GREEN : GREY;
}

static void frame(graze_world world, const input *given) {
    graze_pose lifted = lift_pose();
    check(graze_body_set_pose(world, lift, &lifted));

    graze_mover_options options = {.size = sizeof options, .up = {0, -1}, .step_height = TILE / 2, .snap_distance = 6};
    options.flags = given->drop ? GRAZE_MOVER_DROP_THROUGH : 0;
    fall = given->jump && state.floor.body ? -11 : fall + 0.55f;
    graze_vec2 motion = {3.5f * given->run, fall};
    graze_moved moved;
    check(graze_body_move(world, player, &motion, &options, &state, &moved));
    fall = moved.flags & GRAZE_ON_FLOOR ? 0 : moved.kept_motion.y;

    trail[ticks++ % TRAIL] = moved.position;
    for (int i = ticks < TRAIL ? 1 : ticks - TRAIL + 1; i < ticks; i++) draw_line(trail[(i - 1) % TRAIL], trail[i % TRAIL], BLUE);
    draw_world(world, colour_of);
    for (uint32_t i = 0; i < moved.surface_count; i++) draw_arrow(moved.surfaces[i].point, moved.surfaces[i].normal, 26, YELLOW);
    draw_text(0, WHITE, "%s%s%s", moved.flags & GRAZE_ON_FLOOR ? "on the floor" : "in the air",
              moved.flags & GRAZE_ON_WALL ? ", at a wall" : "", moved.flags & GRAZE_ON_CEILING ? ", under a ceiling" : "");
}

/* Runs over the hill and up the steps, and jumps through two one-way ledges. */
static input script(int frame) {
    return (input){.run = frame < 132 ? 1 : frame >= 165 && frame < 185 ? -1 : 0, .jump = frame == 130 || frame == 168};
}

const scene PLATFORMER = {"platformer", "left, right: run   space: jump   down: drop through", start, frame, script};
