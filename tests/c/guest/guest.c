/* Plays the same-bits scene, and some very large shapes, as a strict engine would: with its own allocator, on a fiber,
 * and with floating-point traps and a directed rounding mode. It must print the same hashes. It needs glibc.
 *
 * An argument replaces the limit on the stack, for builds that are not optimised. */

#define _GNU_SOURCE
#include <fenv.h>
#include <string.h>
#include <ucontext.h>

#include "../check.h"

static void enter(void);
static graze_status leave(graze_status status, const char *call);

#define WATCHED(call) (enter(), leave(call, #call))
#define main play_scene
#include "../same_bits.c"
#undef main

/* The heap. This program replaces the C library's allocator, which must see nothing during a call. */

void *__libc_memalign(size_t alignment, size_t size), *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
static int is_in_call, bypasses;

void *malloc(size_t size) { return bypasses += is_in_call, __libc_memalign(16, size); }
void *calloc(size_t count, size_t size) { return bypasses += is_in_call, __libc_calloc(count, size); }
void *realloc(void *block, size_t size) { return bypasses += is_in_call, __libc_realloc(block, size); }
int posix_memalign(void **block, size_t alignment, size_t size) {
    return bypasses += is_in_call, !(*block = __libc_memalign(alignment, size));
}

static struct Heap { uint64_t bytes, blocks, calls; int is_full; } heap;
enum { LABEL = 256 };

static void *allocate(void *context, size_t size, size_t alignment) {
    CHECK(context == &heap && size > 0 && alignment <= LABEL && (alignment & (alignment - 1)) == 0);
    size_t *label = heap.is_full ? NULL : __libc_memalign(LABEL, LABEL + size);
    if (!label) return NULL;
    label[0] = size, label[1] = alignment;
    heap.bytes += size, heap.blocks++, heap.calls++;
    return (char *)label + LABEL;
}

static void release(void *context, void *block, size_t size, size_t alignment) {
    size_t *label = (size_t *)((char *)block - LABEL);
    CHECK(context == &heap && label[0] == size && label[1] == alignment);
    heap.bytes -= size, heap.blocks--;
    free(label);
}

/* The stack. What a call has not painted over, it has not used. */

enum { WORDS = 1 << 15, OWN_FRAME = 256 };
static const uint64_t PAINT = 0xA5A5A5A5A5A5A5A5u;
static uint64_t stack[WORDS];
static size_t deepest, lowest_used, stack_limit = 48 * 1024;
static char deepest_call[64];
static uintptr_t top;

/* The floating-point environment. */

static const int ROUNDINGS[] = {FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD, FE_TONEAREST};
static unsigned call_count;
static fenv_t plain;
static int traps;

__attribute__((noinline)) static void enter(void) {
    top = (uintptr_t)__builtin_frame_address(0);
    for (volatile uint64_t *word = &stack[lowest_used]; (uintptr_t)word < top - OWN_FRAME; word++) *word = PAINT;
    is_in_call = 1;
    fesetround(ROUNDINGS[++call_count % 4]);
    feclearexcept(FE_ALL_EXCEPT);
    /* Most Arm processors have no traps. */
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW | FE_UNDERFLOW);
    traps = fegetexcept();
#ifdef __i386__
    /* Direct3D 9 leaves the x87 with 24 bits. */
    uint16_t word;
    __asm__ volatile("fnstcw %0; andw $0xFCFF, %0; fldcw %0" : "=m"(word));
#endif
}

__attribute__((noinline)) static graze_status leave(graze_status status, const char *call) {
    for (lowest_used = 0; stack[lowest_used] == PAINT;) lowest_used++;
    int is_as_before = fegetround() == ROUNDINGS[call_count % 4] && fegetexcept() == traps;
    fesetenv(&plain);
    is_in_call = 0;
    CHECK(is_as_before && !bypasses);
    size_t depth = top - (uintptr_t)&stack[lowest_used];
    if (depth > deepest) {
        deepest = depth;
        snprintf(deepest_call, sizeof deepest_call, "%.*s", (int)strcspn(call, "("), call);
    }
    if (depth >= stack_limit) fprintf(stderr, "%zu bytes of stack: %s\n", depth, call);
    return status;
}

static uint64_t bytes_of(graze_geometry geometry) {
    uint64_t count;
    SUCCEEDS(graze_geometry_count_bytes(geometry, &count));
    return count;
}

/* The tallest trees that the limits allow in little time, since searches go down them by recursion. */
static void large_shapes(void) {
    enum { COLUMNS = 65536, ROWS = 8, CORNERS = 40000, CROWD = 40000 };
    static uint16_t cells[COLUMNS * ROWS];
    static graze_vec2 corners[CORNERS];
    static graze_shape crowd[CROWD];
    static graze_body bodies[CROWD];
    graze_vec2 size = {2, 2};
    for (int i = 0; i < COLUMNS * ROWS; i++) cells[i] = (i % COLUMNS + i / COLUMNS) % 3 == 0;
    for (int i = 0; i < CORNERS; i++) corners[i] = graze_xy((float)(i - 9), i % (CORNERS - 1) ? number(3) : 9);
    graze_geometry large[2];
    DO(graze_tile_map_create(cells, COLUMNS * ROWS, COLUMNS, &size, NULL, 0, &large[0]));
    DO(graze_polygon_create(corners, CORNERS, NULL, 0, NULL, &large[1]));

    graze_world world;
    DO(graze_world_create(NULL, &world));
    for (int i = 0; i < CROWD; i++) crowd[i] = graze_circle((float)(i % 200), (float)(i / 200 + 400), 0.6f);
    DO(graze_bodies_create(world, crowd, 0, NULL, 0, CROWD, bodies));
    for (int i = 0; i < 80; i++) {
        graze_shape a = any_shape(7), b = graze_shape_of(large[i % 2]);
        if (i % 4 > 1) b = graze_rounded(graze_turned(b, 0.3f), i % 8 > 3 ? 0.25f : 0);
        graze_vec2 point = vector(9), motion = vector(20);
        graze_motion spin = {{motion.x, motion.y}, 1}, still = {{0, 0}, 0};
        graze_line line = {point, motion, GRAZE_LINE_SEGMENT};
        GET(uint32_t, graze_relate, &a, &b);
        GET(uint32_t, graze_contains, &b, &a);
        GET(graze_gap, graze_distance, &a, &b);
        GET(graze_surface_point, graze_signed_distance, &point, &b);
        GET(graze_vec2, graze_push_out, &a, &b);
        GET(graze_hit, graze_cast, &a, &motion, &b);
        GET(graze_hit, graze_time_of_impact, &a, &spin, &b, &still);
        LIST(graze_contact, 64, graze_contacts, &a, &b, 0.5f);
        LIST(graze_passage, 64, graze_line_passages, &line, &b);
        LIST(graze_part_match, 32, graze_relate_parts, &b, &a);
        LIST(graze_outline_crossing, 64, graze_outline_crossings, &a, &b);
        if (i >= 8) continue;
        DO(graze_body_set_shape(world, bodies[0], &b));
        DO(graze_body_set_shape(world, bodies[1], &a));
        DO(graze_body_set_flags(world, bodies[0], GRAZE_BODY_GROUND));
        DO(graze_body_set_flags(world, bodies[2], GRAZE_BODY_GROUND));
        a = graze_capsule(0, -1, 0, 1, 1);
        GET(graze_moved, graze_world_move_shape, world, &a, &motion, NULL, NULL);
        if (i < 2) near_pairs(world);
        if (i < 2) GET(uint64_t, graze_world_save, world, NULL, 0);
        query(world, bodies[1]);
    }
    /* One search within another, both through the tallest map. */
    for (int i = 0; i < 2; i++) {
        graze_shape map = graze_shape_of(large[0]), turned = graze_at(graze_turned(map, 1.3f), 8, i ? -4 : 20);
        graze_vec2 motion = {1, -30};
        GET(graze_gap, graze_distance, &map, &turned);
        GET(graze_hit, graze_cast, &turned, &motion, &map);
        LIST(graze_outline_crossing, 64, graze_outline_crossings, &turned, &map);
    }
    uint64_t before = heap.bytes, counted;
    DO(graze_world_count_bytes(world, &counted));
    DO(graze_world_destroy(world));
    CHECK(before - heap.bytes == counted);
    for (int i = 0; i < 2; i++) {
        before = heap.bytes, counted = bytes_of(large[i]);
        DO(graze_geometry_destroy(large[i]));
        CHECK(before - heap.bytes == counted);
    }
}

static void play(void) {
    play_scene();
    large_shapes();
    /* By now every kind of geometry has filled its caches. */
    for (int i = 0; i < GEOMETRIES; i++) {
        uint64_t before = heap.bytes, counted = bytes_of(geometries[i]);
        DO(graze_geometry_destroy(geometries[i]));
        CHECK(before - heap.bytes == counted);
    }
}

int main(int count, char **arguments) {
    if (count > 1) stack_limit = (size_t)atoi(arguments[1]);
    FAILS(graze_allocator_set(allocate, NULL, &heap), GRAZE_ERROR_ARGUMENT, "release is null");
    SUCCEEDS(graze_allocator_set(allocate, release, &heap));
    FAILS(graze_allocator_set(allocate, release, NULL), GRAZE_ERROR_BUSY, "before any other call");

    ucontext_t home, fiber;
    fegetenv(&plain);
    getcontext(&fiber);
    fiber.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    fiber.uc_link = &home;
    makecontext(&fiber, play, 0);
    swapcontext(&home, &fiber);

    graze_world world;
    heap.is_full = 1;
    FAILS(graze_world_create(NULL, &world), GRAZE_ERROR_MEMORY, "out of memory");
    fprintf(stderr, "%llu blocks came and went; %s took the most stack, %zu bytes\n", (unsigned long long)heap.calls,
            deepest_call, deepest);
    CHECK(heap.calls > 1000 && heap.blocks == 0 && heap.bytes == 0);
    CHECK(deepest > 4096 && deepest < stack_limit);
    return 0;
}
