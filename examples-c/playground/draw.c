/* Lines and text on SDL. The library gives every outline as line segments. */

#include <SDL.h>
#include <stdarg.h>

#include "playground.h"

SDL_Renderer *renderer;

static graze_stroke strokes[1 << 16];

static void set_colour(uint32_t colour) {
    SDL_SetRenderDrawColor(renderer, (Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour, 255);
}

void draw_line(graze_vec2 a, graze_vec2 b, uint32_t colour) {
    set_colour(colour);
    SDL_RenderDrawLineF(renderer, a.x, a.y, b.x, b.y);
}

void draw_arrow(graze_vec2 from, graze_vec2 along, float scale, uint32_t colour) {
    along = graze_xy(scale * along.x, scale * along.y);
    float length = SDL_sqrtf(along.x * along.x + along.y * along.y);
    if (length == 0) return;
    graze_vec2 tip = ahead(from, along, 1), neck = ahead(tip, along, -8 / length), side = {-along.y, along.x};
    draw_line(from, tip, colour);
    draw_line(tip, ahead(neck, side, 4 / length), colour);
    draw_line(tip, ahead(neck, side, -4 / length), colour);
}

void draw_dot(graze_vec2 at, uint32_t colour) {
    set_colour(colour);
    SDL_RenderFillRectF(renderer, &(SDL_FRect){at.x - 2, at.y - 2, 5, 5});
}

void draw_shape(const graze_shape *shape, uint32_t colour) {
    uint32_t total;
    check(graze_shape_strokes(shape, 0.25f, strokes, COUNT(strokes), &total));
    for (uint32_t i = 0; i < SDL_min(total, COUNT(strokes)); i++) draw_line(strokes[i].a, strokes[i].b, colour);
}

/* Row by row, so that triangles which share a side leave no gap. */
void fill_triangle(graze_vec2 a, graze_vec2 b, graze_vec2 c, uint32_t colour) {
    const graze_vec2 corners[] = {a, b, c, a};
    set_colour(colour);
    for (int row = (int)SDL_min(a.y, SDL_min(b.y, c.y)); (float)row < SDL_max(a.y, SDL_max(b.y, c.y)); row++) {
        float y = (float)row + 0.5f, left = WIDTH, right = -1;
        for (int i = 0; i < 3; i++) {
            graze_vec2 from = corners[i], to = corners[i + 1];
            if ((from.y < y) == (to.y < y)) continue;
            float x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
            left = SDL_min(left, x);
            right = SDL_max(right, x);
        }
        if (left <= right) SDL_RenderDrawLine(renderer, (int)left, row, (int)right, row);
    }
}

void fill_shape(const graze_shape *shape, uint32_t colour) {
    graze_shape bounds;
    check(graze_shape_enclose(shape, GRAZE_VOLUME_BOX, &bounds));
    set_colour(colour);
    for (int row = (int)SDL_max(bounds.a.y, 0); (float)row < SDL_min(bounds.b.y, HEIGHT); row++) {
        graze_line line = {{0, (float)row + 0.5f}, {1, (float)row + 0.5f}, GRAZE_LINE_INFINITE};
        graze_passage passages[256];
        uint32_t total;
        check(graze_line_passages(&line, shape, passages, COUNT(passages), &total));
        float entry = 0;
        for (uint32_t i = 0; i < SDL_min(total, COUNT(passages)); i++) {
            if (passages[i].kind == GRAZE_PASSAGE_ENTER) entry = passages[i].t;
            if (passages[i].kind == GRAZE_PASSAGE_LEAVE) SDL_RenderDrawLine(renderer, (int)entry, row, (int)passages[i].t, row);
        }
    }
}

void draw_world(graze_world world, uint32_t (*colour_of)(const graze_stroke *stroke)) {
    graze_vec2 least = {0, 0}, greatest = {WIDTH, HEIGHT};
    uint32_t total;
    check(graze_world_strokes(world, &least, &greatest, 0.25f, NULL, strokes, COUNT(strokes), &total));
    for (uint32_t i = 0; i < SDL_min(total, COUNT(strokes)); i++) draw_line(strokes[i].a, strokes[i].b, colour_of(&strokes[i]));
}

/* Each octal digit is one of five rows of three pixels. */
static const char CHARACTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.,:-/";
static const uint16_t GLYPHS[] = {
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555,
    025552, 065644, 025573, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247, 075557, 026227,
    061247, 061216, 055711, 074616, 034757, 071222, 075757, 075716, 000002, 000024, 002020, 000700, 011244,
};

void draw_text(int row, uint32_t colour, const char *format, ...) {
    char text[WIDTH / 8];
    va_list arguments;
    va_start(arguments, format);
    int length = SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    int top = row < 0 ? HEIGHT + 16 * row - 4 : 16 * row + 10;
    set_colour(BACKGROUND);
    SDL_RenderFillRect(renderer, &(SDL_Rect){6, top - 3, 8 * length + 6, 16});
    set_colour(colour);
    for (int i = 0; text[i]; i++) {
        const char *known = SDL_strchr(CHARACTERS, SDL_toupper(text[i]));
        for (int pixel = 0; known && pixel < 15; pixel++)
            if (GLYPHS[known - CHARACTERS] >> (14 - pixel) & 1)
                SDL_RenderFillRect(renderer, &(SDL_Rect){10 + 8 * i + pixel % 3 * 2, top + pixel / 3 * 2, 2, 2});
    }
}

void draw_background(void) {
    set_colour(BACKGROUND);
    SDL_RenderClear(renderer);
}
