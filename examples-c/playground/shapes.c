/* Drag and turn a shape, and see its relations, contacts, push-out, nearest gap and cast. */

#include "playground.h"

static graze_geometry cup, star, map, sprite, dumbbell, wire;
static graze_body chosen;
static graze_vec2 grip, aim;
static int gripped;

static const graze_vec2 CUP[] = {{-90, -70}, {-55, -70}, {-45, 35}, {45, 35}, {55, -70}, {90, -70}, {80, 70}, {-80, 70}};
static const graze_vec2 STAR[] = {{0, -80},  {22, -30}, {76, -25},  {36, 12},  {47, 65},  {0, 38},  {-47, 65},
                                  {-36, 12}, {-76, -25}, {-22, -30}, {-14, -14}, {14, -14}, {14, 14}, {-14, 14}};
static const graze_vec2 WIRE[] = {{-100, 20}, {-60, -25}, {-20, 20}, {20, -25}, {60, 20}, {100, -25}};
static const uint16_t TILES[] = {0, 0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1, 1, 1, 0, 1};
static const char FACE[] = "  ######  "
                           " ######## "
                           "##  ##  ##"
                           "##  ##  ##"
                           "##########"
                           " ###  ### "
                           "  ######  "
                           "  # ## #  ";

/* The geometry lives as long as the program, so that the shapes read back from the bodies stay valid. */
static void create_geometry(void) {
    check(graze_polygon_create(CUP, COUNT(CUP), NULL, 0, NULL, &cup));
    check(graze_polygon_create(STAR, COUNT(STAR), (uint32_t[]){10, 4}, 2, NULL, &star));
    check(graze_polyline_create(WIRE, COUNT(WIRE), &wire));
    check(graze_tile_map_create(TILES, COUNT(TILES), 6, &(graze_vec2){32, 32}, NULL, 0, &map));
    graze_shape parts[] = {graze_circle(-50, 0, 26), graze_box(-24, -7, 24, 7), graze_circle(50, 0, 26)};
    check(graze_compound_create(parts, 0, COUNT(parts), &dumbbell));
    graze_sprite image = {.size = sizeof image, .width = 10, .height = 8, .pixel_stride = 1, .threshold = ' ', .origin = {5, 4}};
    graze_geometry mask;
    check(graze_mask_create((const uint8_t *)FACE, sizeof FACE - 1, &image, &mask));
    check(graze_geometry_transform(mask, &(graze_transform){{12, 0}, {0, 12}, {0, 0}}, &sprite));
    check(graze_geometry_destroy(mask));
}

static void start(graze_world world) {
    if (!cup) create_geometry();
    add_body(world, graze_at(graze_shape_of(cup), 330, 310));
    add_body(world, graze_turned(graze_at(graze_shape_of(star), 760, 190), 0.2f));
    add_body(world, graze_at(graze_shape_of(map), 700, 380));
    add_body(world, graze_turned(graze_at(graze_shape_of(sprite), 540, 420), -0.25f));
    add_body(world, graze_turned(graze_at(graze_shape_of(dumbbell), 110, 310), 1.1f));
    add_body(world, graze_at(graze_shape_of(wire), 250, 460));
    add_body(world, graze_at(graze_circle(0, 0, 38), 860, 310));
    add_body(world, graze_at(graze_capsule(-35, 0, 35, 0, 18), 560, 110));
    chosen = add_body(world, graze_rounded(graze_turned_box(130, 150, 130, 36, 0), 8));
    aim = graze_xy(900, 150);
    gripped = 0;
}

static graze_shape shape_of(graze_world world, graze_body body) {
    graze_shape shape;
    check(graze_body_get_shape(world, body, &shape));
    return shape;
}

static void handle(graze_world world, const input *given) {
    if (given->pressed) {
        graze_shape pointer = graze_point(given->mouse.x, given->mouse.y);
        graze_neighbor under;
        check(graze_world_query_nearest(world, &pointer, 12, NULL, &under));
        if ((gripped = under.body != 0)) chosen = under.body;
        grip = ahead(shape_of(world, chosen).pose.position, given->mouse, -1);
    }
    graze_pose pose = shape_of(world, chosen).pose;
    if (gripped && given->dragging) pose.position = ahead(given->mouse, grip, 1);
    pose.angle += given->turn;
    check(graze_body_set_pose(world, chosen, &pose));
    if (given->aiming) aim = given->mouse;
}

static void draw_moved(graze_shape shape, graze_vec2 motion, float fraction, uint32_t colour) {
    draw_arrow(shape.pose.position, motion, fraction, colour);
    shape.pose.position = ahead(shape.pose.position, motion, fraction);
    draw_shape(&shape, colour);
}

/* Gives the shape pushed out of the other. */
static graze_shape show_meeting(graze_shape shape, graze_shape other, uint32_t relation) {
    graze_contact contacts[32];
    graze_vec2 push;
    uint32_t total;
    check(graze_contacts(&shape, &other, 0, contacts, COUNT(contacts), &total));
    check(graze_push_out(&shape, &other, &push));
    draw_moved(shape, push, 1, GREEN);
    for (uint32_t i = 0; i < total && i < COUNT(contacts); i++) {
        for (uint32_t j = 0; j < contacts[i].point_count; j++) {
            draw_dot(contacts[i].points[j].point, YELLOW);
            draw_arrow(contacts[i].points[j].point, contacts[i].normal, -26, YELLOW);
        }
    }
    draw_text(0, RED, "relation: %s", relation == GRAZE_TOUCHING ? "touching" : "overlapping");
    draw_text(1, YELLOW, "contacts: %u", total);
    draw_text(2, GREEN, "push-out: %.1f, %.1f", push.x, push.y);
    shape.pose.position = ahead(shape.pose.position, push, 1);
    return shape;
}

static uint32_t colour_of(const graze_stroke *stroke) {
    return stroke->body == chosen ? WHITE : GREY;
}

static void frame(graze_world world, const input *given) {
    handle(world, given);
    draw_world(world, colour_of);
    graze_shape shape = shape_of(world, chosen);
    graze_filter others = {.size = sizeof others, .skip = chosen};
    graze_neighbor nearest;
    check(graze_world_query_nearest(world, &shape, GRAZE_ANY_DISTANCE, &others, &nearest));
    graze_shape other = shape_of(world, nearest.body);
    uint32_t relation;
    check(graze_relate(&shape, &other, &relation));
    if (relation == GRAZE_APART) {
        draw_line(nearest.gap.point_a, nearest.gap.point_b, YELLOW);
        draw_text(0, WHITE, "relation: apart");
        draw_text(1, YELLOW, "distance: %.1f", nearest.gap.distance);
    } else {
        draw_shape(&shape, RED);
        shape = show_meeting(shape, other, relation);
    }

    graze_vec2 motion = ahead(aim, shape.pose.position, -1);
    graze_hit hit;
    check(graze_world_cast(world, &shape, &motion, &others, &hit));
    draw_dot(aim, BLUE);
    if (hit.fraction > 0) draw_moved(shape, motion, hit.fraction, BLUE);
    if (hit.flags) draw_arrow(hit.point, hit.normal, 26, WHITE);
    draw_text(3, BLUE, hit.flags ? "cast: hits at %.3f of the way" : "cast: no hit", hit.fraction);
}

/* Drags the rounded box onto the rim of the cup. */
static input script(int frame) {
    float way = (float)(frame < 40 ? frame : 40);
    return (input){.mouse = {130 + 5 * way, 150 + 2 * way}, .pressed = frame == 0, .dragging = 1, .turn = frame < 40 ? -0.003f : 0};
}

const scene SHAPES = {"shapes", "left button: drag   wheel, q, e: turn   right button: aim the cast", start, frame, script};
