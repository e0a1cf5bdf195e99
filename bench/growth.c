/* How the time and memory of construction grow with the input; see docs/limits.md.
   Usage: growth [limit] [ROW]. Each measurement runs in a process of its own. */
#define _DEFAULT_SOURCE
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "graze2d.h"

#define MOST_POINTS (1u << 24)
#define MOST_CELLS (1u << 28)
#define TAU 6.283185307179586

static clock_t spent;

static void check(graze_status status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", graze_error_message());
        exit(1);
    }
}

#define TIMED(call) (spent -= clock(), check(call), spent += clock())

static uint32_t below(uint32_t count) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((state >> 32) * count >> 32);
}

static void *list(size_t count, size_t size) {
    void *items = calloc(count, size);
    if (!items) abort();
    return items;
}

static uint32_t side_of(uint32_t count) { return (uint32_t)sqrt(count); }

static graze_vec2 at(double x, double y) { return (graze_vec2){(float)x, (float)y}; }

/* Point i of n. */
typedef graze_vec2 (*path)(uint32_t i, uint32_t n);

static graze_vec2 polar(uint32_t i, uint32_t n, double radius) {
    return at(radius * cos(TAU * i / n), radius * sin(TAU * i / n));
}

static graze_vec2 square(uint32_t i, double x, double y, double size) {
    return at(x + size * ((i + 1) / 2 % 2), y + size * (i / 2 % 2));
}

/* Squares on a grid, in no spatial order. */
static graze_vec2 squares(uint32_t i, uint32_t n, double size) {
    uint32_t cell = (uint32_t)((uint64_t)(i / 4) * 7919 % (n / 4)), side = side_of(n / 4);
    return square(i, cell % side, cell / side, size);
}

static graze_vec2 wavy(uint32_t i, uint32_t n) { return polar(i, n, n + 8 * sin(i * 0.3)); }
static graze_vec2 spiky(uint32_t i, uint32_t n) { return polar(i, n, i % 2 ? 100 : 200 + below(800)); }
static graze_vec2 scribble(uint32_t i, uint32_t n) { return at(below(n), below(n) + i % 2); }
static graze_vec2 to_and_fro(uint32_t i, uint32_t n) { return at(below(n), i == 0); }
static graze_vec2 islands(uint32_t i, uint32_t n) { return squares(i, n, 0.5); }
static graze_vec2 flush(uint32_t i, uint32_t n) { return squares(i, n, 1); }
static graze_vec2 nested(uint32_t i, uint32_t n) { return square(i, i / 4, i / 4, n - i / 4 * 2); }

static graze_geometry polygon(uint32_t n, path point, uint32_t ring_size) {
    uint32_t ring_count = ring_size ? n / ring_size : 0, *sizes = list(ring_count + 1, sizeof *sizes);
    graze_vec2 *points = list(n, sizeof *points);
    graze_geometry made;
    for (uint32_t i = 0; i < n; i++) points[i] = point(i, n);
    for (uint32_t i = 0; i < ring_count; i++) sizes[i] = ring_size;
    TIMED(graze_polygon_create(points, n, sizes, ring_count, NULL, &made));
    free(points);
    free(sizes);
    return made;
}

static void wavy_polygon(uint32_t n) { polygon(n, wavy, 0); }
static void spiky_polygon(uint32_t n) { polygon(n, spiky, 0); }
static void self_crossings(uint32_t n) { polygon(n, scribble, 0); }
static void collinear_runs(uint32_t n) { polygon(n, to_and_fro, 0); }
static void many_rings(uint32_t n) { polygon(n, islands, 4); }
static void shared_stretches(uint32_t n) { polygon(n, flush, 4); }
static void nested_rings(uint32_t n) { polygon(n, nested, 4); }

static void copy(graze_geometry original) {
    const graze_transform shear = {{0.3f, 0.1f}, {0, 1.7f}, {5, 5}};
    spent = 0;
    TIMED(graze_geometry_transform(original, &shear, &original));
}

static void scaled_polygon(uint32_t n) { copy(polygon(n, wavy, 0)); }

static void rounded_area(uint32_t n) {
    graze_shape shape = graze_shape_of(polygon(n, spiky, 0));
    float area;
    shape.radius = 0.5f;
    spent = 0;
    TIMED(graze_shape_area(&shape, &area));
}

static graze_shape *circles(uint32_t n) {
    graze_shape *shapes = list(n, sizeof *shapes);
    for (uint32_t i = 0; i < n; i++) shapes[i] = graze_circle(below(4 * side_of(n)), below(4 * side_of(n)), 1);
    return shapes;
}

static void compound(uint32_t n) {
    graze_shape *children = circles(n);
    graze_geometry made;
    TIMED(graze_compound_create(children, 0, n, &made));
}

/* Each level holds the one below twice, and one box more if the count needs it. */
static graze_geometry doubled(uint32_t boxes) {
    graze_shape children[3] = {graze_box(0, 0, 1, 1)};
    graze_geometry made;
    if (boxes > 1) {
        children[1] = children[2] = graze_shape_of(doubled(boxes / 2));
        children[2].pose.position = at(below(4096), below(4096));
    }
    TIMED(graze_compound_create(children + 1 - boxes % 2, 0, boxes % 2 + (boxes > 1) * 2, &made));
    if (boxes > 1) check(graze_geometry_destroy(children[1].geometry));
    return made;
}

static void nested_compound(uint32_t n) { doubled(n / 4); }

typedef int (*picture)(int x, int y, int side);

static int blobs(int x, int y, int side) { return (x * x + y * y) / (8 * side) % 16 < 8; }
static int noise(int x, int y, int side) { return below(2) || x + y == side; }

static int spiral(int x, int y, int side) {
    double dx = x - side / 2, dy = y - side / 2;
    return fmod(hypot(dx, dy) / 8 + atan2(dy, dx) / TAU + 1, 1) < 0.5 && hypot(dx, dy) < side / 2;
}

static void sprite(uint32_t n, picture solid, float tolerance) {
    uint32_t side = side_of(n);
    uint8_t *pixels = list(n, 1);
    graze_sprite image = {.size = sizeof image, .width = side, .height = side, .pixel_stride = 1};
    graze_geometry made;
    for (uint32_t i = 0; i < side * side; i++) pixels[i] = (uint8_t)solid(i % side, i / side, side);
    TIMED(tolerance > 0 ? graze_silhouette_create(pixels, side * side, &image, tolerance, &made)
                        : graze_mask_create(pixels, side * side, &image, &made));
}

static void mask(uint32_t n) { sprite(n, blobs, 0); }
static void noisy_mask(uint32_t n) { sprite(n, noise, 0); }
static void silhouette(uint32_t n) { sprite(n, blobs, 1.5f); }
static void noisy_silhouette(uint32_t n) { sprite(n, noise, 1.5f); }
static void spiral_silhouette(uint32_t n) { sprite(n, spiral, 20); }

static graze_geometry noisy_map(uint32_t n) {
    const graze_vec2 tile_size = {16, 16};
    uint32_t side = side_of(n);
    uint16_t *tiles = list(n, sizeof *tiles);
    graze_geometry made;
    for (uint32_t i = 0; i < n; i++) tiles[i] = (uint16_t)below(2);
    TIMED(graze_tile_map_create(tiles, side * side, side, &tile_size, NULL, 0, &made));
    return made;
}

static void tile_map(uint32_t n) { noisy_map(n); }
static void scaled_map(uint32_t n) { copy(noisy_map(n)); }

static void bodies(uint32_t n) {
    graze_shape *shapes = circles(n);
    graze_body *ids = list(n, sizeof *ids);
    graze_world world;
    uint32_t total;
    check(graze_world_create(NULL, &world));
    TIMED(graze_bodies_create(world, shapes, 0, NULL, 0, n, ids));
    TIMED(graze_world_pairs(world, NULL, 0, &total));
}

#define ROW(name, usual, limit) {#name, name, usual, limit}

/* Noise has about an edge for each pixel or tile, so there the limit on edges comes first. */
static const struct row {
    const char *name;
    void (*run)(uint32_t n);
    uint32_t usual, limit;
} ROWS[] = {
    ROW(wavy_polygon, 10000, MOST_POINTS),
    ROW(spiky_polygon, 10000, MOST_POINTS),
    ROW(self_crossings, 10000, MOST_POINTS),
    ROW(collinear_runs, 10000, MOST_POINTS),
    ROW(many_rings, 10000, MOST_POINTS),
    ROW(shared_stretches, 10000, MOST_POINTS),
    ROW(nested_rings, 10000, MOST_POINTS),
    ROW(scaled_polygon, 10000, MOST_POINTS),
    ROW(compound, 10000, MOST_POINTS),
    ROW(nested_compound, 10000, MOST_POINTS),
    ROW(mask, 250000, MOST_CELLS),
    ROW(noisy_mask, 250000, MOST_POINTS),
    ROW(silhouette, 250000, MOST_CELLS),
    ROW(noisy_silhouette, 62500, MOST_POINTS),
    ROW(spiral_silhouette, 250000, MOST_POINTS),
    ROW(tile_map, 250000, MOST_CELLS),
    ROW(scaled_map, 25000, 16000000),
    ROW(bodies, 10000, MOST_POINTS),
    ROW(rounded_area, 1000, 0),
};

typedef struct {
    double milliseconds, megabytes;
} cost;

/* The least of several tries. */
static cost measure(const struct row *row, uint32_t n, int tries) {
    cost least = {INFINITY, 0};
    while (tries--) {
        struct rusage usage;
        int ends[2], status;
        pid_t child;
        if (fflush(stdout) || pipe(ends) || (child = fork()) < 0) abort();
        if (child == 0) {
            spent = 0;
            row->run(n);
            exit(write(ends[1], &spent, sizeof spent) != sizeof spent);
        }
        if (wait4(child, &status, 0, &usage) < 0 || status || read(ends[0], &spent, sizeof spent) < 0) exit(1);
        least = (cost){fmin(least.milliseconds, 1e3 * spent / CLOCKS_PER_SEC), usage.ru_maxrss / 1024.0};
        close(ends[0]);
        close(ends[1]);
    }
    return least;
}

int main(int count, char **arguments) {
    int at_limit = count > 1 && strcmp(arguments[1], "limit") == 0;
    const char *only = count > 1 + at_limit ? arguments[1 + at_limit] : "";
    for (const struct row *row = ROWS; row < ROWS + sizeof ROWS / sizeof *row; row++) {
        if (!strstr(row->name, only)) continue;
        if (!at_limit) {
            double usual = measure(row, row->usual, 3).milliseconds;
            double tenfold = measure(row, 10 * row->usual, 3).milliseconds;
            printf("%-18s %9u %8.2f ms, tenfold %8.1f ms: %4.1f times\n", row->name, row->usual, usual, tenfold,
                   tenfold / usual);
        } else if (row->limit) {
            cost most = measure(row, row->limit, 1);
            printf("%-18s %9u %6.1f s %6.0f MB\n", row->name, row->limit, most.milliseconds / 1e3, most.megabytes);
        }
    }
    return 0;
}
