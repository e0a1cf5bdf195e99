/* What the playground's scenes share. */

#ifndef PLAYGROUND_H
#define PLAYGROUND_H

#include "../check.h"

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

enum { WIDTH = 960, HEIGHT = 540, BACKGROUND = 0x141922 };
enum { WHITE = 0xf2f2f2, GREY = 0x8591a3, BLUE = 0x5cb3ff, GREEN = 0x5fdc8a, YELLOW = 0xffd54f, RED = 0xff6b6b };

/* One frame of input. `pressed` and `jump` last for one frame, and the rest while held. */
typedef struct {
    graze_vec2 mouse;
    int pressed, dragging, aiming;
    float turn, run;
    int jump, drop;
} input;

typedef struct {
    const char *name, *help;
    void (*start)(graze_world world);
    /* Advances a sixtieth of a second, and draws. */
    void (*frame)(graze_world world, const input *given);
    /* Stands in for the user when there is no window. */
    input (*script)(int frame);
} scene;

extern const scene SHAPES, SWARM, PLATFORMER, TERRAIN, PILE;

struct SDL_Renderer;
extern struct SDL_Renderer *renderer;

void draw_background(void);
void draw_line(graze_vec2 a, graze_vec2 b, uint32_t colour);
void draw_arrow(graze_vec2 from, graze_vec2 along, float scale, uint32_t colour);
void draw_dot(graze_vec2 at, uint32_t colour);
void draw_shape(const graze_shape *shape, uint32_t colour);
void fill_triangle(graze_vec2 a, graze_vec2 b, graze_vec2 c, uint32_t colour);
void fill_shape(const graze_shape *shape, uint32_t colour);
void draw_world(graze_world world, uint32_t (*colour_of)(const graze_stroke *stroke));
/* Prints on a row of the window; negative rows count from the bottom. */
void draw_text(int row, uint32_t colour, const char *format, ...);

static inline graze_vec2 ahead(graze_vec2 from, graze_vec2 along, float scale) {
    return graze_xy(from.x + scale * along.x, from.y + scale * along.y);
}

static inline graze_body add_body(graze_world world, graze_shape shape) {
    graze_body body;
    check(graze_body_create(world, &shape, NULL, &body));
    return body;
}

#endif
