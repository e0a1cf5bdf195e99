/* Loads the shared library, uses it from several threads and unloads it, as an editor does with a
 * plug-in. Each time it must really go, and leave no memory behind. Usage: unload LIBRARY ROUNDS */

#define _GNU_SOURCE
#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "graze2d.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(#condition, __LINE__))
#define CALL(name, ...) ((__extension__(__typeof__(name) *) dlsym(library, #name))(__VA_ARGS__))

enum { THREADS = 3, GEOMETRIES = 50, WARM_ROUNDS = 10 };

static void *library;
static graze_world world;
static int rounds;
static pthread_barrier_t gate;

static void fail(const char *condition, int line) {
    fprintf(stderr, "unload.c:%d: %s\n", line, condition);
    exit(EXIT_FAILURE);
}

static void *use(void *unused) {
    static const graze_vec2 corners[] = {{0, 0}, {4, 0}, {4, 4}, {2, 1}, {0, 4}};
    const graze_vec2 origin = {-9, 0}, motion = {16, 0};
    graze_geometry geometries[GEOMETRIES];
    graze_hit hit;
    for (int i = 0; i < GEOMETRIES; i++)
        CHECK(CALL(graze_polygon_create, corners, 5, NULL, 0, NULL, &geometries[i]) == GRAZE_OK);
    graze_shape crown = graze_shape_of(geometries[0]);
    CHECK(CALL(graze_world_cast, world, &crown, &motion, NULL, &hit) == GRAZE_OK && hit.flags);
    CHECK(CALL(graze_world_cast_ray, world, &origin, &motion, NULL, &hit) == GRAZE_OK && hit.fraction == 0.5f);
    for (int i = 0; i < GEOMETRIES; i++) CHECK(CALL(graze_geometry_destroy, geometries[i]) == GRAZE_OK);
    CHECK(CALL(graze_geometry_destroy, geometries[0]) == GRAZE_ERROR_HANDLE);
    CHECK(strstr((__extension__(const char *(*)(void)) dlsym(library, "graze_error_message"))(), "destroyed"));
    return unused;
}

/* A thread of the host, which outlives every unloading. */
static void *stay(void *unused) {
    for (int round = 0; round < rounds; round++) {
        pthread_barrier_wait(&gate);
        use(NULL);
        pthread_barrier_wait(&gate);
    }
    pthread_barrier_wait(&gate);
    return unused;
}

static void load_use_and_unload(const char *path) {
    const graze_shape disc = graze_circle(0, 0, 1);
    graze_body body;
    pthread_t passing;
    CHECK((library = dlopen(path, RTLD_NOW)) != NULL);
    CHECK(CALL(graze_world_create, NULL, &world) == GRAZE_OK);
    CHECK(CALL(graze_body_create, world, &disc, NULL, &body) == GRAZE_OK);
    pthread_barrier_wait(&gate);
    CHECK(pthread_create(&passing, NULL, use, NULL) == 0);
    use(NULL);
    CHECK(pthread_join(passing, NULL) == 0);
    pthread_barrier_wait(&gate);
    CHECK(CALL(graze_world_destroy, world) == GRAZE_OK);
    CHECK(dlclose(library) == 0 && dlopen(path, RTLD_NOW | RTLD_NOLOAD) == NULL);
}

static long bytes_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (long)(heap.uordblks + heap.hblkhd);
}

int main(int count, char **arguments) {
    pthread_t staying[THREADS];
    long warm = 0;
    CHECK(count == 3 && (rounds = atoi(arguments[2])) > WARM_ROUNDS);
    CHECK(pthread_barrier_init(&gate, NULL, THREADS + 1) == 0);
    for (int i = 0; i < THREADS; i++) CHECK(pthread_create(&staying[i], NULL, stay, NULL) == 0);
    for (int round = 0; round < rounds; round++) {
        if (round == WARM_ROUNDS) warm = bytes_in_use();
        load_use_and_unload(arguments[1]);
    }
    long growth = bytes_in_use() - warm;
    pthread_barrier_wait(&gate);
    for (int i = 0; i < THREADS; i++) CHECK(pthread_join(staying[i], NULL) == 0);
    printf("%d loads; the heap grew by %ld bytes\n", rounds, growth);
    /* Less than the smallest block for each round. */
    CHECK(growth < 16L * rounds);
    return 0;
}
