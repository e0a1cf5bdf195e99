/* Draws shapes into an SVG file, for the examples. One unit is one pixel, and y points down. */

#ifndef EXAMPLES_SVG_H
#define EXAMPLES_SVG_H

#include <stdio.h>
#include <stdlib.h>

#include "graze2d.h"

#define SVG_GREY "#7d8ba1"
#define SVG_RED "#ff5a4f"
#define SVG_WHITE "#f2f4f8"

/* Starts a picture on a dark ground. Ends the program if the file cannot be made. */
static inline FILE *svg_open(const char *path, float width, float height) {
    FILE *svg = fopen(path, "w");
    if (!svg) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fprintf(svg, "<svg xmlns='http://www.w3.org/2000/svg' width='%g' height='%g' viewBox='0 0 %g %g'"
                 " fill-rule='evenodd' stroke-linecap='round' stroke-linejoin='round'>\n"
                 "<rect width='100%%' height='100%%' fill='#141821'/>\n", width, height, width, height);
    return svg;
}

/* Draws `points` with the pose and radius of `shape`: filled as a polygon, or else as a polyline. */
static inline void svg_points(FILE *svg, const graze_shape *shape, const graze_vec2 *points, uint32_t count,
                              int filled, const char *colour) {
    const graze_pose *pose = &shape->pose;
    const float degrees_per_radian = 57.29578f, hairline = 0.5f;
    fprintf(svg, "<path transform='translate(%g %g)rotate(%g)%s' d='M", pose->position.x, pose->position.y,
            pose->angle * degrees_per_radian, pose->flags & GRAZE_POSE_MIRROR ? "scale(-1 1)" : "");
    for (uint32_t i = 0; i < count; i++) fprintf(svg, " %g %g", points[i].x, points[i].y);
    /* A round stroke adds exactly what the radius does. */
    fprintf(svg, "%s' fill='%s' fill-opacity='.6' stroke='%s' stroke-width='%g'/>\n", filled ? "Z" : "",
            filled ? colour : "none", colour, shape->radius > 0 ? 2 * shape->radius : hairline);
}

/* Draws a circle, a segment or a box. For a geometry, pass its points to svg_points. */
static inline void svg_shape(FILE *svg, const graze_shape *shape, const char *colour) {
    graze_vec2 a = shape->a, b = shape->kind == GRAZE_SHAPE_CIRCLE ? a : shape->b;
    graze_vec2 ends[] = {a, b}, corners[] = {a, {b.x, a.y}, b, {a.x, b.y}};
    if (shape->kind == GRAZE_SHAPE_BOX) svg_points(svg, shape, corners, 4, 1, colour);
    else svg_points(svg, shape, ends, 2, 0, colour);
}

/* Ends the picture, and the program if it could not be written. */
static inline void svg_close(FILE *svg) {
    fputs("</svg>\n", svg);
    if (ferror(svg) || fclose(svg)) {
        perror("writing the picture");
        exit(EXIT_FAILURE);
    }
}

#endif
