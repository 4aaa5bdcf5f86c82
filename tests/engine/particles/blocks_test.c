/* Buffers large enough to be cut into blocks, and the threads that share them. */
#include "core/base/hash.h"
#include "core/os/clock.h"
#include "engine/particles/blocks.h"
#include "engine/particles/contacts.h"
#include "engine/particles/integrate.h"
#include "engine/particles/neighbours.h"
#include "engine/particles/obstacles.h"
#include "engine/particles/simd.h"
#include "support/check.h"

#include <stdatomic.h>
#include <uv.h>

typedef struct Tally {
    atomic_int calls[WORKERS_MOST], arrived;
    int awaited;
    uv_thread_t threads[WORKERS_MOST];
} Tally;

/* No task ends before `awaited` have begun, which therefore takes that many threads. */
static void count_call(void *context, int task) {
    Tally *tally = context;
    tally->calls[task]++;
    tally->threads[task] = uv_thread_self();
    tally->arrived++;
    while (tally->arrived < tally->awaited)
        clock_sleep(1e-6);
}

static int count_threads(const Tally *tally, int tasks) {
    int count = 0;
    for (int i = 0; i < tasks; i++) {
        bool is_new = true;
        for (int j = 0; j < i; j++)
            is_new = is_new && !uv_thread_equal(&tally->threads[i], &tally->threads[j]);
        count += is_new;
    }
    return count;
}

TEST(each_task_runs_once_on_as_many_threads_as_asked) {
    Workers *workers = workers_create();
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        int tasks = (int)(random_bits(&random) % (WORKERS_MOST + 1));
        int threads = 1 + (int)(random_bits(&random) % WORKERS_MOST),
            most = threads < tasks ? threads : tasks;
        Tally tally = {.awaited = round % 50 == 0 ? most : 0};
        if (round % 100 == 0) /* until the workers sleep */
            clock_sleep(0.002);
        workers_run((Threads){workers, threads}, tasks, count_call, &tally);
        for (int task = 0; task < WORKERS_MOST; task++)
            assert_int_equal(tally.calls[task], task < tasks);
        assert_in_range(count_threads(&tally, tasks), tally.awaited, most);
    }
    workers_destroy(workers);
}

TEST(blocks_tile_the_buffer_evenly) {
    const int counts[][2] = {{0, 1},     {1, 1},     {4095, 1},   {4096, 2},   {8191, 2},
                             {10000, 4}, {16384, 8}, {100003, 8}, {9999991, 8}};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        Blocks blocks = blocks_cut(counts[i][0]);
        assert_int_equal(blocks.count, counts[i][1]);
        int next = 0;
        for (int number = 0; number < blocks.count; number++) {
            Block block = blocks_get(&blocks, number);
            assert_int_equal(block.first, next);
            assert_near(block.end - block.first, (double)counts[i][0] / blocks.count,
                        1 + counts[i][0] * 1e-3);
            assert_int_equal(blocks_find(&blocks, block.first), number);
            assert_int_equal(blocks_find(&blocks, block.end - 1), number);
            next = block.end;
        }
        assert_int_equal(next, counts[i][0]);
    }
}

static double finish(Particles *particles, SearchState state) {
    double deepest = 0;
    while (state == SEARCH_UNDER_WAY)
        state = neighbours_continue(particles, &deepest);
    assert_int_equal(state, SEARCH_DONE);
    return deepest;
}

/* A jittered lattice, 10 by 10 across, whose neighbours mostly touch. Its numbers are shuffled, so that every
   block meets every other. */
static Particles *make_heap(int count, bool mixed, Threads threads) {
    Particles *particles = particles_create("heap", 1.0 / 60);
    particles->threads = threads;
    assert_true(particles_resize(particles, count, (Vec3){0}, 0.5, 1));
    Random random = {7};
    for (int i = 0; i < count; i++) {
        int place = (int)((int64_t)i * 7919 % count), row = place / 10 % 10, slice = place / 100;
        Vec3 jitter = {random_between(&random, 0, 0.04), random_between(&random, 0, 0.04),
                       random_between(&random, 0, 0.04)};
        assert_true(
            particles_place(particles, i, vec3_add_scaled(jitter, (Vec3){slice, row, place % 10}, 0.99)));
        if (mixed)
            assert_true(particles_set_traits(particles, i, random_between(&random, 0.48, 0.52), 1 + i % 3));
    }
    return particles;
}

static double overlap_of(const Particles *particles, Pair pair) {
    return particles->traits.at[pair.a].radius + particles->traits.at[pair.b].radius -
           vec3_distance(particle_position(&particles->now.at[pair.a]),
                         particle_position(&particles->now.at[pair.b]));
}

static int by_numbers(const void *first, const void *second) {
    const Pair *a = first, *b = second;
    return a->a != b->a ? a->a - b->a : a->b - b->b;
}

typedef struct Place {
    double x;
    int particle;
} Place;

static int by_x(const void *first, const void *second) {
    double a = ((const Place *)first)->x, b = ((const Place *)second)->x;
    return (a > b) - (a < b);
}

/* The pairs within `gap` of touching, by a sweep along X, in the order of `for a, for b > a`. */
static PairList sweep(const Particles *particles, double gap) {
    int count = particles->now.count;
    Place *order = malloc((size_t)count * sizeof *order);
    for (int i = 0; i < count; i++)
        order[i] = (Place){particles->now.at[i].x, i};
    qsort(order, (size_t)count, sizeof *order, by_x);
    PairList pairs = {0};
    for (int i = 0; i < count; i++) {
        double limit = order[i].x + 1.04 + gap;
        for (int j = i + 1; j < count && order[j].x < limit; j++) {
            int a = order[i].particle, b = order[j].particle;
            Pair pair = a < b ? (Pair){a, b} : (Pair){b, a};
            if (overlap_of(particles, pair) > -gap)
                assert_true(array_push(&pairs, pair));
        }
    }
    free(order);
    assert_true(pairs.count > count / 4);
    if (pairs.at)
        qsort(pairs.at, (size_t)pairs.count, sizeof(Pair), by_numbers);
    return pairs;
}

static void part(Particles *particles, Pair pair) {
    Particle *a = &particles->now.at[pair.a], *b = &particles->now.at[pair.b];
    Vec3 direction = vec3_normalize(vec3_sub(particle_position(b), particle_position(a)));
    double push = fmax(overlap_of(particles, pair), 0) / (a->weight + b->weight);
    particle_shift(a, direction, -push * a->weight);
    particle_shift(b, direction, push * b->weight);
}

TEST(a_pass_is_the_plain_loops_taken_round_by_round) {
    Workers *workers = workers_create();
    for (int mixed = 0; mixed < 2; mixed++) {
        int count = mixed ? 8200 : 16400;
        Particles *kernel = make_heap(count, mixed, (Threads){workers, 3}),
                  *plain = make_heap(count, mixed, THREADS_ALONE);
        finish(kernel, neighbours_begin_search(kernel, 0.5));
        contacts_solve(kernel, 0);
        PairList pairs = sweep(plain, 0.25);
        Blocks blocks = blocks_cut(count);
        for (int round = 0; round < blocks.count; round++) {
            for (int i = 0; i < pairs.count; i++) {
                if ((blocks_find(&blocks, pairs.at[i].a) ^ blocks_find(&blocks, pairs.at[i].b)) == round)
                    part(plain, pairs.at[i]);
            }
        }
        for (int i = 0; i < count; i++)
            assert_near(
                vec3_distance(particle_position(&kernel->now.at[i]), particle_position(&plain->now.at[i])), 0,
                1e-6);
        array_free(&pairs);
        particles_destroy(kernel);
        particles_destroy(plain);
    }
    workers_destroy(workers);
}

static void assert_touching_pairs_are_listed_once(Particles *particles) {
    int count = neighbours_count(&particles->neighbours);
    Pair *listed = malloc((size_t)count * sizeof *listed);
    for (int i = 0; i < count; i++)
        listed[i] = neighbours_pair(&particles->neighbours, i);
    qsort(listed, (size_t)count, sizeof *listed, by_numbers);
    for (int i = 1; i < count; i++)
        assert_true(by_numbers(&listed[i - 1], &listed[i]) < 0);
    PairList touching = sweep(particles, 0);
    double deepest = 0;
    for (int i = 0; i < touching.count; i++) {
        assert_non_null(bsearch(&touching.at[i], listed, (size_t)count, sizeof *listed, by_numbers));
        deepest = fmax(deepest, overlap_of(particles, touching.at[i]));
    }
    assert_near(finish(particles, neighbours_begin_overlap_check(particles)), deepest, 1e-12);
    array_free(&touching);
    free(listed);
}

TEST(moved_pairs_find_their_partners_in_every_block) {
    Workers *workers = workers_create();
    Particles *particles = make_heap(8200, false, (Threads){workers, 4});
    finish(particles, neighbours_begin_search(particles, 0.3));
    for (int i = 0; i < 8200; i += 41)
        particles_set_velocity(particles, i, (Vec3){9, 8, 7});
    for (int step = 0; step < 3; step++) {
        integrate_particles(particles, (Integration){1.0 / 60, .fastest = 100});
        assert_int_equal(neighbours_begin_search(particles, 0.3), SEARCH_DONE); /* with no new list */
        assert_touching_pairs_are_listed_once(particles);
    }
    assert_true(particles->neighbours.moved_pairs.count > 200);
    particles_destroy(particles);
    workers_destroy(workers);
}

static uint64_t hash_of_fall(bool mixed, Threads threads, bool simd) {
    Particles *particles = make_heap(mixed ? 4100 : 16400, mixed, threads);
    particles->simd = simd && simd_is_available();
    particles_set_velocity(particles, 77, (Vec3){50, 0, 0});
    for (int step = 0; step < 8; step++) {
        integrate_particles(particles, (Integration){1.0 / 240, {0, -9.81, 0}, 0.1, 20});
        finish(particles, neighbours_begin_search(particles, 0.3));
        contacts_solve(particles, 0);
        obstacles_keep_in_box(particles, (Bounds){{-0.5, -0.5, -0.5}, {200, 20, 9.4}}, 0);
    }
    uint64_t hash = hash_bytes(0, particles->now.at, (size_t)particles->now.count * sizeof(Particle));
    particles_destroy(particles);
    return hash;
}

TEST(neither_threads_nor_simd_change_a_bit) {
    Workers *workers = workers_create();
    for (int mixed = 0; mixed < 2; mixed++) {
        uint64_t alone = hash_of_fall(mixed, THREADS_ALONE, false);
        assert_int_equal(hash_of_fall(mixed, (Threads){workers, 2}, true), alone);
        assert_int_equal(hash_of_fall(mixed, (Threads){workers, 3}, false), alone);
        assert_int_equal(hash_of_fall(mixed, (Threads){workers, 8}, true), alone);
    }
    workers_destroy(workers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_on_as_many_threads_as_asked),
        cmocka_unit_test(blocks_tile_the_buffer_evenly),
        cmocka_unit_test(a_pass_is_the_plain_loops_taken_round_by_round),
        cmocka_unit_test(moved_pairs_find_their_partners_in_every_block),
        cmocka_unit_test(neither_threads_nor_simd_change_a_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
