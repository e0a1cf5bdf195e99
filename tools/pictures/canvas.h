/* Draws the manual's diagrams as SVG. One unit is one pixel, and y points down.
 *
 * A picture brings its own light ground, so it reads alike on a light and a dark page. Nothing here calls the
 * platform's sine, so the files have the same bytes everywhere. */

#ifndef PICTURES_CANVAS_H
#define PICTURES_CANVAS_H

#include <math.h>
#include <stdarg.h>

#include "../../examples-c/check.h"

#define INK "#1f2633"
#define GREY "#66748a"
#define BLUE "#1868c9"
#define RED "#c9301c"
#define GOLD "#e0a000"

/* The picture that is being drawn. */
static FILE *canvas;

static void require(int holds, const char *claim) {
    if (holds) return;
    fprintf(stderr, "a picture would be wrong: it is not so that %s\n", claim);
    exit(EXIT_FAILURE);
}

/* For a call that gives a list, all of which must be drawn. */
static void check_whole(graze_status status) {
    require(check(status) == GRAZE_OK, "a list fits its buffer");
}

static graze_vec2 along(graze_vec2 from, graze_vec2 way, float share) {
    return graze_xy(from.x + share * way.x, from.y + share * way.y);
}

static graze_vec2 beside(graze_vec2 point, float x, float y) {
    return graze_xy(point.x + x, point.y + y);
}

/* To a tenth of a pixel, and never -0. */
static double tidy(float value) {
    return floor((double)value * 10 + 0.5) / 10 + 0.0;
}

/* Starts NAME.svg in the working folder. */
static void canvas_open(const char *name, int width, int height) {
    char path[64];
    snprintf(path, sizeof path, "%s.svg", name);
    canvas = fopen(path, "wb");
    if (!canvas) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fprintf(canvas,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' font-family='sans-serif'"
            " font-size='13' text-anchor='middle' fill-rule='evenodd' stroke-width='1.5' stroke-linejoin='round'>\n"
            "<!-- Written by `make pictures`. -->\n"
            "<rect width='100%%' height='100%%' rx='8' fill='#f6f8fa'/>\n",
            width, height, width, height);
}

static void canvas_close(void) {
    fputs("</svg>\n", canvas);
    if (ferror(canvas) || fclose(canvas)) {
        perror("writing a picture");
        exit(EXIT_FAILURE);
    }
}

typedef enum { LINE, DASHED, BOLD, FILLED, SOLID, GLOW } path_style;

static void path_open(path_style style, const char *colour) {
    static const char *const attributes[] = {
        [LINE] = "fill-opacity='0'",
        [DASHED] = "fill-opacity='0' stroke-dasharray='4 4'",
        [BOLD] = "fill-opacity='0' stroke-width='3.5' stroke-linecap='round'",
        [FILLED] = "fill-opacity='.25'",
        [SOLID] = "fill-opacity='1'",
        [GLOW] = "fill-opacity='.3' stroke-width='0'",
    };
    fprintf(canvas, "<path stroke='%s' fill='%s' %s d='", colour, colour, attributes[style]);
}

static void path_add(const graze_vec2 *points, uint32_t count, int closed) {
    for (uint32_t i = 0; i < count; i++) fprintf(canvas, "%c%g %g", i ? ' ' : 'M', tidy(points[i].x), tidy(points[i].y));
    if (closed) fputc('Z', canvas);
}

static void path_close(void) {
    fputs("'/>\n", canvas);
}

static void draw_points(const graze_vec2 *points, uint32_t count, int closed, path_style style, const char *colour) {
    path_open(style, colour);
    path_add(points, count, closed);
    path_close();
}

static void draw_line(graze_vec2 from, graze_vec2 to, path_style style, const char *colour) {
    draw_points((graze_vec2[]){from, to}, 2, 0, style, colour);
}

/* Draws the outline that the library gives for the shape. */
static void draw_shape(graze_shape shape, path_style style, const char *colour) {
    graze_vec2 points[512];
    uint32_t sizes[16], point_count, ring_count;
    check_whole(graze_shape_rings(&shape, 0.1f, points, 512, &point_count, sizes, 16, &ring_count));
    path_open(style, colour);
    for (uint32_t ring = 0, first = 0; ring < ring_count; first += sizes[ring++]) path_add(points + first, sizes[ring], 1);
    path_close();
}

static void draw_arrow(graze_vec2 from, graze_vec2 way, float share, path_style style, const char *colour) {
    float length = sqrtf(way.x * way.x + way.y * way.y);
    graze_vec2 ahead = {way.x / length, way.y / length}, aside = {-ahead.y, ahead.x};
    graze_vec2 tip = along(from, way, share), neck = along(tip, ahead, -8);
    draw_line(from, neck, style, colour);
    draw_points((graze_vec2[]){tip, along(neck, aside, 3), along(neck, aside, -3)}, 3, 1, SOLID, colour);
}

static void draw_dot(graze_vec2 centre, const char *colour) {
    fprintf(canvas, "<circle cx='%g' cy='%g' r='3.5' fill='%s'/>\n", tidy(centre.x), tidy(centre.y), colour);
}

/* The text is centred above `at`. */
static void draw_text(graze_vec2 at, const char *colour, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(canvas, "<text x='%g' y='%g' fill='%s'>", tidy(at.x), tidy(at.y), colour);
    vfprintf(canvas, format, arguments);
    fputs("</text>\n", canvas);
    va_end(arguments);
}

#endif
