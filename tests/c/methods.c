/* Volumes, properties and the choice of methods, as a C program uses them. */

#include "check.h"

static const graze_vec2 HOOK[] = {{0, 0}, {8, 0}, {8, 6}, {6, 6}, {6, 2}, {0, 2}};

static void volumes_and_properties(void) {
    graze_polygon_options options = {sizeof options, 0, GRAZE_POLYGON_HIERARCHY, GRAZE_VOLUME_CIRCLE};
    graze_geometry hook;
    graze_shape shape, volume, ball = graze_circle(3, 3, 1);
    graze_vec2 corners[6], centroid;
    uint32_t answer;
    float area;
    SUCCEEDS(graze_polygon_create(HOOK, 6, NULL, 0, &options, &hook));
    shape = graze_shape_of(hook);

    SUCCEEDS(graze_relate(&shape, &ball, &answer));
    CHECK(answer == GRAZE_TOUCHING);
    SUCCEEDS(graze_shape_enclose(&shape, GRAZE_VOLUME_CIRCLE, &volume));
    CHECK(volume.kind == GRAZE_SHAPE_CIRCLE && volume.a.x == 4 && volume.radius == 5);
    SUCCEEDS(graze_contains(&volume, &shape, &answer));
    CHECK(answer == 1);
    SUCCEEDS(graze_points_enclose(HOOK, 0, 6, GRAZE_VOLUME_BOX, &volume));
    CHECK(volume.kind == GRAZE_SHAPE_BOX && volume.b.x == 8 && volume.b.y == 6);
    SUCCEEDS(graze_shape_hull(&shape, corners, 6, &answer));
    CHECK(answer == 5 && corners[4].y == 2);
    SUCCEEDS(graze_shape_area(&shape, &area));
    SUCCEEDS(graze_shape_centroid(&shape, &centroid));
    CHECK(area == 24 && centroid.x == 5 && centroid.y == 2);
    SUCCEEDS(graze_shape_is_convex(&shape, &answer));
    CHECK(answer == 0);
    SUCCEEDS(graze_shape_is_simple(&shape, &answer));
    CHECK(answer == 1);
    SUCCEEDS(graze_geometry_destroy(hook));
}

static void lists_from_the_games_own_objects(void) {
    static const struct sprite {
        int health;
        graze_point_pair bounds;
    } sprites[] = {{9, {{0, 0}, {2, 2}}}, {9, {{5, 5}, {6, 6}}}, {9, {{0, 2}, {2, 0}}}};
    graze_finder finder;
    graze_index_pair pairs[3];
    graze_segment_crossing found[3];
    uint32_t total;
    SUCCEEDS(graze_finder_create(GRAZE_PAIRS_SWEEP, &finder));
    SUCCEEDS(graze_boxes_find_pairs(finder, &sprites[0].bounds, sizeof *sprites, 3, pairs, 3, &total));
    CHECK(total == 1 && pairs[0].a == 0 && pairs[0].b == 2);
    SUCCEEDS(graze_finder_destroy(finder));

    SUCCEEDS(graze_segments_find_crossings(&sprites[0].bounds, sizeof *sprites, 3, found, 3, &total));
    CHECK(total == 1 && found[0].b == 2 && found[0].crossing.kind == GRAZE_CROSSING_CROSS);
    CHECK(found[0].crossing.point.x == 1 && found[0].crossing.point.y == 1);
}

int main(void) {
    volumes_and_properties();
    lists_from_the_games_own_objects();
    return 0;
}
