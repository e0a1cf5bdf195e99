/* Many threads work on one world. The library starts no threads: the jobs run on the host's own job system, of
 * which this has a small one. A frame changes the world on one thread, and then finds its pairs, contacts and
 * events, and queries it, on all. */

#include <pthread.h>
#include <string.h>

#include "check.h"
#include "graze2d.h"

enum { WORKERS = 4, GUARDS = 2048, GUARDS_PER_JOB = 64, JOBS = GUARDS / GUARDS_PER_JOB, FRAMES = 20 };

static struct {
    pthread_mutex_t lock;
    pthread_cond_t posted, finished;
    void (*run)(int job);
    int waiting, unfinished, closing;
} pool = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER, NULL, 0, 0, 0};

static void *work(void *unused) {
    pthread_mutex_lock(&pool.lock);
    while (!pool.closing) {
        if (pool.waiting == 0) {
            pthread_cond_wait(&pool.posted, &pool.lock);
            continue;
        }
        int job = --pool.waiting;
        pthread_mutex_unlock(&pool.lock);
        pool.run(job);
        pthread_mutex_lock(&pool.lock);
        if (--pool.unfinished == 0) pthread_cond_signal(&pool.finished);
    }
    pthread_mutex_unlock(&pool.lock);
    return unused;
}

static void parallel_for(int jobs, void (*run)(int job)) {
    pthread_mutex_lock(&pool.lock);
    pool.run = run;
    pool.waiting = pool.unfinished = jobs;
    pthread_cond_broadcast(&pool.posted);
    while (pool.unfinished > 0) pthread_cond_wait(&pool.finished, &pool.lock);
    pthread_mutex_unlock(&pool.lock);
}

static void close_pool(pthread_t *workers) {
    pthread_mutex_lock(&pool.lock);
    pool.closing = 1;
    pthread_cond_broadcast(&pool.posted);
    pthread_mutex_unlock(&pool.lock);
    for (int i = 0; i < WORKERS; i++) pthread_join(workers[i], NULL);
}

static graze_world world;
static struct { graze_body body; graze_pose pose; } guards[GUARDS];
static struct { graze_body ahead, nearest; } senses[GUARDS], senses_of_the_pool[GUARDS];

/* Takes no lock and needs no context of its own: each job only writes to its own outputs. */
static void sense(int job) {
    for (int i = job * GUARDS_PER_JOB; i < (job + 1) * GUARDS_PER_JOB; i++) {
        graze_filter others = {.size = sizeof others, .skip = guards[i].body};
        graze_vec2 eye = guards[i].pose.position, facing;
        check(graze_rotation(guards[i].pose.angle, &facing));
        graze_vec2 sight = graze_xy(60 * facing.x, 60 * facing.y);
        graze_shape ear = graze_point(eye.x, eye.y);
        graze_hit seen;
        graze_neighbor heard;
        check(graze_world_cast_ray(world, &eye, &sight, &others, &seen));
        check(graze_world_query_nearest(world, &ear, 30, &others, &heard));
        senses[i].ahead = seen.body;
        senses[i].nearest = heard.body;
    }
}

static void run_part(int part) { check(graze_world_run_part(world, (uint32_t)part)); }

/* Each job goes in stages, until a plan has no parts left. The plain calls then only copy. */
static void find_in_parts(void) {
    uint32_t parts;
    while (check(graze_world_plan_contacts(world, 0, NULL, WORKERS, &parts)), parts > 0) parallel_for((int)parts, run_part);
    while (check(graze_world_plan_pairs(world, WORKERS, &parts)), parts > 0) parallel_for((int)parts, run_part);
    while (check(graze_world_plan_events(world, WORKERS, &parts)), parts > 0) parallel_for((int)parts, run_part);
}

static struct Lists {
    graze_pair pairs[GUARDS];
    graze_body_contact contacts[GUARDS];
    graze_event events[2 * GUARDS];
    uint32_t pair_count, contact_count, event_count;
} in_parts, at_once;

static void take_lists(graze_world from, struct Lists *lists) {
    check(graze_world_pairs(from, lists->pairs, GUARDS, &lists->pair_count));
    check(graze_world_contacts(from, 0, lists->contacts, GUARDS, &lists->contact_count));
    check(graze_world_events(from, lists->events, 2 * GUARDS, &lists->event_count));
}

int main(void) {
    pthread_t workers[WORKERS];
    for (int i = 0; i < WORKERS; i++)
        if (pthread_create(&workers[i], NULL, work, NULL) != 0) return EXIT_FAILURE;
    check(graze_world_create(NULL, &world));
    for (int i = 0; i < GUARDS; i++) {
        graze_shape shape = graze_capsule(-2, 0, 2, 0, 3);
        shape.pose = guards[i].pose = graze_pose_at((float)(i % 64 * 25), (float)(i / 64 * 25), (float)i);
        check(graze_body_create(world, &shape, NULL, &guards[i].body));
    }

    int sightings = 0, same = 1;
    uint32_t event_count = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < GUARDS; i++) {
            guards[i].pose.position.x += (float)(i % 7 - 3);
            guards[i].pose.angle += 0.05f;
        }
        check(graze_bodies_set_poses(world, &guards->body, sizeof *guards, &guards->pose, sizeof *guards, GUARDS));

        /* A clone that makes only the plain calls shows that the parts change no bit. */
        graze_world clone;
        check(graze_world_clone(world, &clone));
        find_in_parts();
        take_lists(world, &in_parts);
        take_lists(clone, &at_once);
        same &= memcmp(&in_parts, &at_once, sizeof at_once) == 0;
        event_count += in_parts.event_count;
        check(graze_world_destroy(clone));

        /* Optional: without it the first query does this work while the others wait. */
        check(graze_world_prepare(world));
        parallel_for(JOBS, sense);
        for (int i = 0; i < GUARDS; i++) sightings += senses[i].ahead != 0;
    }
    close_pool(workers);

    memcpy(senses_of_the_pool, senses, sizeof senses);
    for (int job = 0; job < JOBS; job++) sense(job);
    same &= memcmp(senses, senses_of_the_pool, sizeof senses) == 0;
    printf("%d threads found %u events and made %d queries, with %d sightings; one thread %s\n", WORKERS,
           (unsigned)event_count, 2 * GUARDS * FRAMES, sightings, same ? "agrees" : "DISAGREES");
    check(graze_world_destroy(world));
    return same ? EXIT_SUCCESS : EXIT_FAILURE;
}
