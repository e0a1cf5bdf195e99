/* Lines, crossings and containment from C. */

#include "check.h"

static int is_at(graze_vec2 point, float x, float y) {
    return point.x == x && point.y == y;
}

int main(void) {
    graze_line ground = {{0, 0}, {4, 0}, GRAZE_LINE_SEGMENT}, post = {{1, -1}, {1, 3}, GRAZE_LINE_SEGMENT};
    graze_line laser = {{0, 3}, {1, 3}, GRAZE_LINE_RAY};
    graze_shape ball = graze_circle(10, 0, 5), wall = graze_box(13, -9, 20, 9), coin = graze_circle(12, 0, 3);
    graze_vec2 player = {7, 4};
    graze_crossing crossing;
    graze_line_point nearest;
    graze_passage passages[4];
    graze_outline_crossing points[4];
    uint32_t total, within;

    CHECK(sizeof ground == 20 && sizeof crossing == 28 && sizeof nearest == 16);
    CHECK(sizeof passages[0] == 32 && sizeof points[0] == 16);

    SUCCEEDS(graze_line_intersect(&ground, &post, &crossing));
    CHECK(crossing.kind == GRAZE_CROSSING_CROSS && crossing.s == 0.25f && crossing.t == 0.25f);

    SUCCEEDS(graze_line_nearest(&ground, &player, &nearest));
    CHECK(is_at(nearest.point, 4, 0) && nearest.t == 1 && nearest.distance == 5);

    SUCCEEDS(graze_line_passages(&laser, &ball, passages, 4, &total));
    CHECK(total == 2 && passages[0].kind == GRAZE_PASSAGE_ENTER && is_at(passages[0].point, 6, 3));
    CHECK(passages[1].kind == GRAZE_PASSAGE_LEAVE && is_at(passages[1].normal, 0.8f, 0.6f));

    SUCCEEDS(graze_outline_crossings(&ball, &wall, points, 4, &total));
    CHECK(total == 2 && points[0].point.x == 13 && points[0].point.y * points[1].point.y == -16);

    SUCCEEDS(graze_contains(&ball, &coin, &within));
    CHECK(within == 1);
    SUCCEEDS(graze_contains(&wall, &coin, &within));
    CHECK(within == 0);
    return 0;
}
