/* Which rectangles and circles does a laser hit? There is nothing to set up and nothing to free. */

#include "check.h"
#include "graze2d.h"

int main(void) {
    const graze_shape laser = graze_segment(0, 100, 800, 100);
    const struct {
        const char *name;
        graze_shape shape;
    } targets[] = {
        {"crate in the way", graze_box(100, 80, 140, 120)},
        {"shelf just beneath", graze_box(200, 100, 300, 110)},
        {"level plank", graze_turned_box(400, 130, 100, 10, 0)},
        {"tilted plank", graze_turned_box(400, 130, 100, 10, 0.8f)},
        {"balloon on the line", graze_circle(550, 90, 25)},
        {"balloon at a tangent", graze_circle(650, 75, 25)},
        {"balloon out of range", graze_circle(830, 100, 25)},
    };

    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
        uint32_t relation;
        check(graze_relate(&laser, &targets[i].shape, &relation));
        printf("%-22s%s\n", targets[i].name,
               relation == GRAZE_OVERLAPPING ? "hit" : relation == GRAZE_TOUCHING ? "grazed" : "missed");
    }
    return 0;
}
