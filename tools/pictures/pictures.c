/* Writes the manual's diagrams into the working folder. Every point, arrow and number in them is an answer of the library.
 * `make pictures` rewrites docs/pictures/, and `make test-docs` fails if those files are out of date. */

#include "canvas.h"

#define COUNT(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

/* The caller destroys the shape's geometry. */
static graze_shape polygon(const graze_vec2 *points, uint32_t count) {
    graze_geometry geometry;
    check(graze_polygon_create(points, count, NULL, 0, NULL, &geometry));
    return graze_shape_of(geometry);
}

/* The caller destroys the shape's geometry. */
static graze_shape subtract(graze_shape a, graze_shape b) {
    graze_geometry rest;
    check(graze_shape_combine(&a, &b, GRAZE_COMBINE_SUBTRACT, 0.25f, &rest));
    graze_shape shape = graze_shape_of(rest);
    shape.pose = a.pose;
    return shape;
}

static graze_shape moved_by(graze_shape shape, graze_vec2 way, float share) {
    shape.pose.position = along(shape.pose.position, way, share);
    return shape;
}

static void relations(void) {
    static const char *const names[] = {"GRAZE_APART", "GRAZE_TOUCHING", "GRAZE_OVERLAPPING"};
    canvas_open("relations", 600, 140);
    for (int panel = 0; panel < 3; panel++) {
        float middle = 105 + 195 * (float)panel;
        graze_shape box = graze_box(middle, 20, middle + 70, 96), ball = graze_circle(middle - 50 + 20 * (float)panel, 58, 30);
        uint32_t relation;
        check(graze_relate(&ball, &box, &relation));
        draw_shape(box, FILLED, GREY);
        draw_shape(ball, FILLED, BLUE);
        draw_text(graze_xy(middle, 123), INK, "%s", names[relation]);
    }
    canvas_close();
}

/* Draws both shapes, and each point of their contacts with its normal. Returns the number of contacts. */
static uint32_t draw_contacts(graze_shape a, graze_shape b, float margin, graze_contact contacts[4]) {
    uint32_t total;
    check_whole(graze_contacts(&a, &b, margin, contacts, 4, &total));
    draw_shape(b, FILLED, GREY);
    draw_shape(a, FILLED, BLUE);
    for (const graze_contact *contact = contacts; contact < contacts + total; contact++) {
        for (uint32_t i = 0; i < contact->point_count; i++) {
            draw_arrow(contact->points[i].point, contact->normal, 32, LINE, RED);
            draw_dot(contact->points[i].point, RED);
        }
    }
    return total;
}

static void contacts(void) {
    graze_contact found[4];
    canvas_open("contacts", 600, 235);

    uint32_t total = draw_contacts(graze_turned_box(150, 88, 130, 80, 0.2f), graze_box(20, 130, 280, 195), 20, found);
    for (uint32_t i = 0; i < found->point_count; i++)
        draw_text(graze_xy(found->points[i].point.x, 185), RED, "depth %g", tidy(found->points[i].depth));
    draw_text(graze_xy(150, 92), BLUE, "a");
    draw_text(graze_xy(35, 150), INK, "b");
    draw_text(graze_xy(150, 220), INK, "Two convex shapes: %u contact", (unsigned)total);

    const graze_vec2 corner[] = {{320, 130}, {520, 130}, {520, 20}, {580, 20}, {580, 195}, {320, 195}};
    graze_shape room = polygon(corner, COUNT(corner));
    total = draw_contacts(graze_circle(480, 90, 46), room, 0, found);
    draw_text(graze_xy(480, 94), BLUE, "a");
    draw_text(graze_xy(335, 150), INK, "b");
    draw_text(graze_xy(450, 220), INK, "A ball in a corner: %u contacts", (unsigned)total);
    check(graze_geometry_destroy(room.geometry));
    canvas_close();
}

/* Draws the shape where it is, and dashed where its push-out from `solid` takes it. */
static graze_vec2 draw_push_out(graze_shape shape, graze_shape solid) {
    graze_vec2 move;
    check_whole(graze_push_out(&shape, &solid, &move));
    draw_shape(shape, FILLED, BLUE);
    draw_shape(moved_by(shape, move, 1), DASHED, BLUE);
    draw_arrow(shape.pose.position, move, 1, LINE, RED);
    return move;
}

static void push_out(void) {
    const graze_vec2 outline[] = {{-110, 0}, {-35, 0}, {-35, 70}, {35, 70}, {35, 0}, {110, 0}, {110, 100}, {-110, 100}};
    graze_shape cup = polygon(outline, COUNT(outline)), box = graze_box(-45, -30, 45, 30);
    canvas_open("push-out", 600, 220);

    draw_shape(graze_at(cup, 150, 80), FILLED, GREY);
    graze_vec2 move = draw_push_out(graze_at(box, 135, 100), graze_at(graze_box(-110, 0, -35, 100), 150, 80));
    require(move.x > 0, "one arm pushes the box into the other");
    draw_text(graze_xy(150, 205), INK, "From the left arm alone: into the other");

    draw_shape(graze_at(cup, 450, 80), FILLED, GREY);
    move = draw_push_out(graze_at(box, 435, 100), graze_at(cup, 450, 80));
    require(move.y < 0, "the U pushes the box out of its mouth");
    draw_text(graze_xy(450, 205), INK, "From the whole U: out of it");
    check(graze_geometry_destroy(cup.geometry));
    canvas_close();
}

static void cast(void) {
    const graze_vec2 outline[] = {{330, 160}, {400, 30}, {460, 45}, {480, 160}}, motion = {480, 0};
    graze_shape target = polygon(outline, COUNT(outline)), ball = graze_at(graze_circle(0, 0, 32), 70, 70);
    graze_hit hit;
    check(graze_cast(&ball, &motion, &target, &hit));
    require(hit.flags == GRAZE_HIT, "the ball hits");
    graze_vec2 start = ball.pose.position, stop = along(start, motion, hit.fraction);

    canvas_open("cast", 600, 180);
    draw_shape(target, FILLED, GREY);
    draw_shape(ball, FILLED, BLUE);
    draw_shape(moved_by(ball, motion, hit.fraction), DASHED, BLUE);
    draw_line(start, stop, LINE, BLUE);
    draw_arrow(stop, motion, 1 - hit.fraction, DASHED, GREY);
    draw_dot(stop, BLUE);
    draw_arrow(hit.point, hit.normal, 90, LINE, RED);
    draw_dot(hit.point, RED);
    draw_text(beside(start, 135, 20), BLUE, "fraction %.2f", (double)hit.fraction);
    draw_text(beside(along(start, motion, 1), -25, 20), INK, "motion");
    draw_text(beside(hit.point, 24, 16), RED, "point");
    draw_text(beside(along(hit.point, hit.normal, 90), -26, -2), RED, "normal");
    draw_text(graze_xy(420, 145), INK, "target");
    check(graze_geometry_destroy(target.geometry));
    canvas_close();
}

static void passages(void) {
    static const char *const names[] = {[GRAZE_PASSAGE_ENTER] = "ENTER", [GRAZE_PASSAGE_LEAVE] = "LEAVE", [GRAZE_PASSAGE_TOUCH] = "TOUCH"};
    const graze_vec2 outline[] = {{70, 165}, {100, 45}, {350, 45}, {400, 140}, {480, 100}, {540, 165}};
    const graze_line line = {{20, 100}, {580, 100}, GRAZE_LINE_SEGMENT};
    graze_shape rock = polygon(outline, COUNT(outline)), holed = subtract(rock, graze_turned_box(228, 105, 100, 60, 0.3f));
    graze_passage found[8];
    uint32_t total;
    check_whole(graze_line_passages(&line, &holed, found, COUNT(found), &total));

    canvas_open("passages", 600, 185);
    draw_shape(holed, FILLED, GREY);
    draw_arrow(line.a, along(line.b, line.a, -1), 1, LINE, BLUE);
    for (uint32_t i = 0; i < total; i++) {
        draw_line(found[i].point, graze_xy(found[i].point.x, 32), DASHED, RED);
        draw_dot(found[i].point, RED);
        draw_text(graze_xy(found[i].point.x, 26), RED, "%s", names[found[i].kind]);
    }
    check(graze_geometry_destroy(rock.geometry));
    check(graze_geometry_destroy(holed.geometry));
    canvas_close();
}

static void mover(void) {
    enum { FRAMES = 300, BETWEEN_FIGURES = 34 };
    const graze_vec2 outline[] = {{20, 170},  {130, 170}, {130, 154}, {230, 154}, {370, 94},
                                  {500, 94}, {530, 20},  {580, 20},  {580, 205}, {20, 205}};
    const graze_vec2 motion = {2, 1};
    const graze_mover_options options = {.size = sizeof options, .up = {0, -1}, .step_height = 18};
    graze_shape level = polygon(outline, COUNT(outline)), figure = graze_at(graze_box(-11, -40, 11, 0), 45, 170);
    graze_world world;
    graze_body body;
    check(graze_world_create(NULL, &world));
    check(graze_body_create(world, &level, NULL, &body));

    canvas_open("mover", 600, 225);
    draw_shape(level, FILLED, GREY);
    graze_mover_state state = {0};
    graze_moved moved = {0};
    for (int frame = 0; frame < FRAMES && !(moved.flags & GRAZE_ON_WALL); frame++) {
        if (frame % BETWEEN_FIGURES == 0) draw_shape(figure, DASHED, BLUE);
        check(graze_world_move_shape(world, &figure, &motion, &options, &state, &moved));
        require(moved.flags & GRAZE_ON_FLOOR, "the mover stays on the floor");
        figure.pose.position = moved.position;
    }
    require(moved.wall.point.x >= 500, "only the steep slope stops the mover");
    draw_shape(figure, FILLED, BLUE);
    draw_arrow(graze_xy(34, 50), motion, 22, LINE, BLUE);
    draw_text(graze_xy(110, 38), BLUE, "the motion of every move");
    draw_text(graze_xy(130, 192), INK, "a step within step_height");
    draw_text(graze_xy(370, 158), INK, "within max_slope: a floor");
    draw_line(graze_xy(520, 112), graze_xy(510, 74), LINE, INK);
    draw_text(graze_xy(520, 126), INK, "steeper: a wall");
    check(graze_world_destroy(world));
    check(graze_geometry_destroy(level.geometry));
    canvas_close();
}

static void carve(void) {
    const graze_vec2 outline[] = {{0, 40}, {60, 22}, {150, 30}, {260, 10}, {245, 55}, {140, 66}, {110, 140}, {0, 140}};
    graze_shape cliff = polygon(outline, COUNT(outline)), blast = graze_circle(165, 48, 34), rest = subtract(cliff, blast);
    graze_geometry islands[4];
    uint32_t total;
    check_whole(graze_shape_islands(&rest, 0, islands, COUNT(islands), &total));

    canvas_open("carve", 600, 195);
    draw_shape(graze_at(cliff, 20, 15), FILLED, GREY);
    draw_shape(graze_at(blast, 20, 15), FILLED, RED);
    draw_text(graze_xy(80, 105), INK, "a");
    draw_text(graze_xy(185, 67), RED, "b");
    draw_text(graze_xy(150, 180), INK, "Two shapes");
    for (uint32_t i = 0; i < total; i++) {
        draw_shape(graze_at(graze_shape_of(islands[i]), 320, 15), FILLED, i == 0 ? GREY : BLUE);
        check(graze_geometry_destroy(islands[i]));
    }
    draw_text(graze_xy(450, 180), INK, "a without b: one polygon of %u islands", (unsigned)total);
    check(graze_geometry_destroy(cliff.geometry));
    check(graze_geometry_destroy(rest.geometry));
    canvas_close();
}

static void view(void) {
    enum { MOST = 128 };
    const graze_shape shapes[] = {graze_box(340, 90, 365, 160), graze_circle(470, 125, 22), graze_circle(140, 80, 26),
                                  graze_turned_box(170, 190, 70, 24, 0.4f)};
    const graze_view view = {.size = sizeof view, .eye = {250, 125}, .corner_a = {20, 20}, .corner_b = {580, 230}};
    graze_world world;
    graze_body bodies[COUNT(shapes)];
    graze_stroke seen[MOST];
    graze_vec2 lit[2 * MOST];
    uint32_t total;
    check(graze_world_create(NULL, &world));
    check(graze_bodies_create(world, shapes, 0, NULL, 0, COUNT(shapes), bodies));
    check_whole(graze_world_visible(world, &view, NULL, seen, MOST, &total));

    canvas_open("view", 600, 250);
    for (uint32_t i = 0; i < total; i++) {
        require(seen[i].body != bodies[1], "the body behind the wall is hidden");
        lit[2 * i] = seen[i].a;
        lit[2 * i + 1] = seen[i].b;
    }
    draw_points(lit, 2 * total, 1, GLOW, GOLD);
    draw_shape(graze_box(view.corner_a.x, view.corner_a.y, view.corner_b.x, view.corner_b.y), DASHED, GREY);
    for (uint32_t i = 0; i < COUNT(shapes); i++) draw_shape(shapes[i], FILLED, GREY);
    path_open(BOLD, RED);
    for (uint32_t i = 0; i < total; i++) path_add(lit + 2 * i, 2, 0);
    path_close();
    draw_dot(view.eye, INK);
    draw_text(beside(view.eye, 0, -10), INK, "eye");
    draw_text(graze_xy(530, 129), INK, "hidden");
    check(graze_world_destroy(world));
    canvas_close();
}

int main(void) {
    relations();
    contacts();
    push_out();
    cast();
    passages();
    mover();
    carve();
    view();
    return 0;
}
