/* A laser that reflects off whatever it hits. Draws its path into mirrors.svg. */

#include <math.h>

#include "check.h"
#include "graze2d.h"
#include "svg.h"

enum { WIDTH = 900, HEIGHT = 560, BOUNCES = 14, RANGE = 2000 };

int main(void) {
    const graze_shape mirrors[] = {
        graze_box(0, 0, WIDTH, 12),
        graze_box(0, HEIGHT - 12, WIDTH, HEIGHT),
        graze_box(0, 12, 12, HEIGHT - 12),
        graze_box(WIDTH - 12, 12, WIDTH, HEIGHT - 12),
        graze_circle(330, 190, 70),
        graze_circle(720, 400, 55),
        graze_turned_box(620, 150, 170, 36, 0.5f),
        graze_capsule(230, 440, 470, 390, 16),
    };
    FILE *svg = svg_open("mirrors.svg", WIDTH, HEIGHT);
    graze_world world;
    check(graze_world_create(NULL, &world));
    for (size_t i = 0; i < sizeof mirrors / sizeof *mirrors; i++) {
        graze_body body;
        graze_body_options options = {.size = sizeof options, .user = i};
        check(graze_body_create(world, &mirrors[i], &options, &body));
        svg_shape(svg, &mirrors[i], SVG_GREY);
    }

    graze_vec2 origin = {70, 330}, motion = {RANGE * cosf(-0.28f), RANGE * sinf(-0.28f)};
    graze_shape gun = graze_circle(origin.x, origin.y, 7);
    svg_shape(svg, &gun, SVG_WHITE);
    graze_filter filter = {.size = sizeof filter};
    for (int bounce = 0; bounce < BOUNCES; bounce++) {
        graze_hit hit;
        check(graze_world_cast_ray(world, &origin, &motion, &filter, &hit));
        if (hit.flags != GRAZE_HIT) break;
        printf("mirror %u at (%.0f, %.0f)\n", (unsigned)hit.user, hit.point.x, hit.point.y);
        graze_shape beam = graze_capsule(origin.x, origin.y, hit.point.x, hit.point.y, 1);
        svg_shape(svg, &beam, SVG_RED);

        float inward = motion.x * hit.normal.x + motion.y * hit.normal.y;
        motion = graze_xy(motion.x - 2 * inward * hit.normal.x, motion.y - 2 * inward * hit.normal.y);
        origin = hit.point;
        /* The rounded point may lie just inside the mirror. A convex one cannot be hit twice running. */
        filter.skip = hit.body;
    }

    svg_close(svg);
    puts("wrote mirrors.svg");
    check(graze_world_destroy(world));
    return 0;
}
