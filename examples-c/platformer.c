/* A scripted run through a tile level: slopes, steps, one-way platforms and a moving one.
 * Draws the path into platformer.svg. */

#include <string.h>

#include "check.h"
#include "svg.h"

enum { COLUMNS = 40, ROWS = 11, TILE = 24 };

static const char SYMBOLS[] = " #/\\_-";
static const char *const LEVEL[ROWS] = {
    "#                                      #",
    "#                                      #",
    "#                                      #",
    "#                                      #",
    "#             ---#####          #---#  #",
    "#                                      #",
    "#             ---                      #",
    "#    /#\\                               #",
    "#   /###\\  _######                     #",
    "######################          ########",
    "######################          ########",
};

/* What the player holds down, and for how many frames. Jumping and dropping last one frame. */
typedef struct { int frames, run, jump, drop; } input;
static const input SCRIPT[] = {
    {134, 1, 0, 0}, {32, 0, 1, 0}, {32, 0, 1, 0}, {72, 1, 0, 0}, {120, 0, 0, 0},
    {42, 1, 0, 0},  {30, 0, 0, 1}, {20, 1, 0, 0}, {45, 1, 1, 0},
};

static const graze_vec2 RISING[] = {{0, TILE}, {TILE, TILE}, {TILE, 0}};
static const graze_vec2 FALLING[] = {{0, TILE}, {TILE, TILE}, {0, 0}};

static void add_level(graze_world world, FILE *svg) {
    graze_geometry rising, falling, map;
    check(graze_polygon_create(RISING, 3, NULL, 0, NULL, &rising));
    check(graze_polygon_create(FALLING, 3, NULL, 0, NULL, &falling));
    graze_tile palette[sizeof SYMBOLS - 1];
    memset(palette, 0, sizeof palette);
    palette[1].shape = graze_box(0, 0, TILE, TILE);
    palette[2].shape = graze_shape_of(rising);
    palette[3].shape = graze_shape_of(falling);
    palette[4].shape = graze_box(0, TILE / 2, TILE, TILE);
    palette[5].shape = graze_box(0, 0, TILE, 4);
    palette[5].flags = GRAZE_TILE_ONE_WAY;

    uint16_t tiles[ROWS * COLUMNS];
    for (int cell = 0; cell < ROWS * COLUMNS; cell++) {
        int column = cell % COLUMNS, row = cell / COLUMNS;
        tiles[cell] = (uint16_t)(strchr(SYMBOLS, LEVEL[row][column]) - SYMBOLS);
        graze_shape shape = graze_at(palette[tiles[cell]].shape, (float)(column * TILE), (float)(row * TILE));
        if (shape.geometry) svg_points(svg, &shape, shape.geometry == rising ? RISING : FALLING, 3, 1, SVG_GREY);
        else if (shape.kind) svg_shape(svg, &shape, SVG_GREY);
    }
    graze_vec2 tile_size = graze_xy(TILE, TILE);
    check(graze_tile_map_create(tiles, ROWS * COLUMNS, COLUMNS, &tile_size, palette, sizeof SYMBOLS - 1, &map));
    graze_shape level = graze_shape_of(map);
    graze_body body;
    check(graze_body_create(world, &level, NULL, &body));
    check(graze_geometry_destroy(map));
    check(graze_geometry_destroy(rising));
    check(graze_geometry_destroy(falling));
}

/* The ferry waits for the player, and then crosses the pit. */
static graze_pose ferry_pose(int frames_aboard) {
    float way = frames_aboard < 112 ? 1.5f * (float)frames_aboard : 168;
    return graze_pose_at(22 * TILE + way, 4 * TILE, 0);
}

int main(void) {
    const float run_speed = 2.5f, jump_speed = 7.5f, gravity = 0.5f;
    FILE *svg = svg_open("platformer.svg", COLUMNS * TILE, ROWS * TILE);
    graze_world world;
    check(graze_world_create(NULL, &world));
    add_level(world, svg);

    graze_body ferry, player;
    graze_shape deck = graze_box(0, 0, 3 * TILE, 8), figure = graze_at(graze_capsule(0, -16, 0, -7, 7), 40, 150);
    deck.pose = ferry_pose(0);
    check(graze_body_create(world, &deck, NULL, &ferry));
    check(graze_body_create(world, &figure, NULL, &player));

    graze_mover_options options = {.size = sizeof options, .up = {0, -1}, .step_height = TILE / 2};
    graze_mover_state state = {0};
    graze_moved moved = {0};
    float fall = 0;
    int frame = 0, frames_aboard = 0;
    for (size_t line = 0; line < sizeof SCRIPT / sizeof *SCRIPT; line++) {
        for (int held = 0; held < SCRIPT[line].frames; held++, frame++) {
            /* Platforms move first, and then their riders. */
            frames_aboard += moved.floor.body == ferry;
            deck.pose = ferry_pose(frames_aboard);
            check(graze_body_set_pose(world, ferry, &deck.pose));

            graze_vec2 motion = graze_xy(run_speed * (float)SCRIPT[line].run, fall + gravity);
            if (held == 0 && SCRIPT[line].jump && moved.flags & GRAZE_ON_FLOOR) motion.y = -jump_speed;
            options.flags = held == 0 && SCRIPT[line].drop ? GRAZE_MOVER_DROP_THROUGH : 0;
            check(graze_body_move(world, player, &motion, &options, &state, &moved));
            int stopped = moved.flags & GRAZE_ON_FLOOR || (moved.flags & GRAZE_ON_CEILING && motion.y < 0);
            fall = stopped ? 0 : motion.y;

            const char *colour = moved.flags & GRAZE_ON_FLOOR ? SVG_WHITE : SVG_RED;
            graze_shape stride = graze_segment(figure.pose.position.x, figure.pose.position.y,
                                               moved.position.x, moved.position.y);
            stride = graze_rounded(stride, 1);
            svg_shape(svg, &stride, colour);
            figure.pose.position = moved.position;
            if (frame % 36 == 0) svg_shape(svg, &figure, colour);
        }
    }
    svg_shape(svg, &deck, SVG_GREY);
    svg_shape(svg, &figure, SVG_WHITE);
    svg_close(svg);
    check(graze_world_destroy(world));

    printf("After %d frames, %d of them on the ferry, the player is at (%g, %g). See platformer.svg.\n", frame,
           frames_aboard, moved.position.x, moved.position.y);
    return moved.flags == (GRAZE_ON_FLOOR | GRAZE_ON_WALL) ? EXIT_SUCCESS : EXIT_FAILURE;
}
