#include "particles/simd.h"

#include "particles/contacts.h"
#include "particles/schedule.h"

#include <stdlib.h>

#if defined(__x86_64__)

#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE __attribute__((target("avx2"), always_inline)) static inline

enum { WEIGHT_LANE = 8 };

bool simd_is_available(void) {
    return __builtin_cpu_supports("avx2");
}

AVX2_INLINE __m256d load(const Particle *particle) {
    return _mm256_load_pd(&particle->x);
}

AVX2_INLINE void store(Particle *particle, __m256d value) {
    _mm256_store_pd(&particle->x, value);
}

/* A particle has one weight in both arrays, so that lane moves by 0. */
AVX2 Vec3 simd_advance(const Particle *now, Particle *previous, int count, double keep, Vec3 fall) {
    __m256d kept = _mm256_set1_pd(keep), fallen = _mm256_setr_pd(fall.x, fall.y, fall.z, 0);
    __m256d sign = _mm256_set1_pd(-0.0), most = _mm256_setzero_pd(), other_most = most;
    for (int i = 0; i < count; i++) {
        __m256d position = load(&now[i]);
        __m256d move = (position - load(&previous[i])) * kept + fallen;
        store(&previous[i], position + move);
        /* Two maxima take turns, so that neither waits for its own last result. */
        __m256d larger = _mm256_max_pd(other_most, _mm256_andnot_pd(sign, move));
        other_most = most;
        most = larger;
    }
    most = _mm256_max_pd(most, other_most);
    return (Vec3){most[0], most[1], most[2]};
}

AVX2 void simd_clamp(Particle *particles, int count, Vec3 low, Vec3 high) {
    __m256d lowest = _mm256_setr_pd(low.x, low.y, low.z, 0);
    __m256d highest = _mm256_setr_pd(high.x, high.y, high.z, INFINITY);
    for (int i = count - 1; i >= 0; i--) /* the last were used last, and are still in the cache */
        store(&particles[i], _mm256_min_pd(_mm256_max_pd(load(&particles[i]), lowest), highest));
}

/* The squares of four lengths, each as (x^2 + y^2) + (z^2 + 0). */
AVX2_INLINE __m128 square_lengths(const __m256d v[4]) {
    __m256d first = _mm256_hadd_pd(v[0] * v[0], v[1] * v[1]), last = _mm256_hadd_pd(v[2] * v[2], v[3] * v[3]);
    return _mm256_cvtpd_ps(_mm256_blend_pd(first, last, 12) + _mm256_permute2f128_pd(first, last, 0x21));
}

/* A run is worked in three passes. Solving four pairs is one long chain of dependent steps, and this way the
   processor has many such chains under way. */
typedef struct Work {
    __m256d apart[SCHEDULE_LONGEST_RUN];
    _Alignas(32) double toward_a[SCHEDULE_LONGEST_RUN], toward_b[SCHEDULE_LONGEST_RUN];
    _Alignas(32) float squares[SCHEDULE_LONGEST_RUN];
} Work;

/* False if a pair coincides. With `even`, here and below, all have one weight and one radius. */
AVX2_INLINE bool measure(const Particle *now, const Pair *pairs, int count, bool even, Work *work) {
    __m128 least = _mm_set1_ps(1);
    for (int i = 0; i < count; i += 4) {
        __m256d apart[4];
#pragma GCC unroll 4
        for (int j = 0; j < 4; j++) {
            apart[j] = load(&now[pairs[i + j].b]) - load(&now[pairs[i + j].a]);
            if (!even)
                apart[j] = _mm256_blend_pd(apart[j], _mm256_setzero_pd(), WEIGHT_LANE);
            work->apart[i + j] = apart[j];
        }
        __m128 squares = square_lengths(apart);
        _mm_store_ps(&work->squares[i], squares);
        least = _mm_min_ps(least, squares);
    }
    return !_mm_movemask_ps(_mm_cmplt_ps(least, _mm_set1_ps(CONTACTS_COINCIDENT)));
}

AVX2_INLINE __m256d stretch_of(const float *squares, __m128 reach) {
    __m128 length = _mm_sqrt_ps(_mm_load_ps(squares));
    return _mm256_cvtps_pd(_mm_max_ps(reach - length, _mm_setzero_ps()) / length);
}

AVX2_INLINE void share_unevenly(const Particles *particles, const Pair *pairs, int first, Work *work) {
    const Particle *now = particles->now.at;
    const Traits *traits = particles->traits.at;
    __m256d reach = {0}, own = {0}, other = {0};
#pragma GCC unroll 4
    for (int j = 0; j < 4; j++) {
        Pair pair = pairs[first + j];
        reach[j] = traits[pair.a].radius + traits[pair.b].radius;
        own[j] = now[pair.a].weight;
        other[j] = now[pair.b].weight;
    }
    __m256d stretch = stretch_of(&work->squares[first], _mm256_cvtpd_ps(reach));
    __m256d share = own / (own + other),
            movable = _mm256_cmp_pd(own + other, _mm256_setzero_pd(), _CMP_GT_OQ);
    _mm256_store_pd(&work->toward_a[first], _mm256_and_pd(stretch * share, movable));
    _mm256_store_pd(&work->toward_b[first], _mm256_and_pd(stretch * (1 - share), movable));
}

AVX2_INLINE void push_apart(Particle *now, const Pair *pairs, int count, bool even, const Work *work) {
    for (int i = 0; i < count; i += 4) {
#pragma GCC unroll 4
        for (int j = 0; j < 4; j++) {
            Particle *a = &now[pairs[i + j].a], *b = &now[pairs[i + j].b];
            __m256d back = work->apart[i + j] * work->toward_a[i + j];
            __m256d forth = work->apart[i + j] * (even ? work->toward_a : work->toward_b)[i + j];
            store(a, load(a) - back);
            store(b, load(b) + forth);
        }
    }
}

AVX2_INLINE void solve_runs(Particles *particles, bool even) {
    const Neighbours *neighbours = &particles->neighbours;
    const Pair *pairs = neighbours->pairs.at;
    Particle *now = particles->now.at;
    __m128 diameter = _mm_set1_ps((float)(2 * particles->traits.at[0].radius));
    Work work;
    for (int run = 0; run < neighbours->runs.count; run++) {
        int count = neighbours->runs.at[run], wide = count / 4 * 4;
        if (!measure(now, pairs, wide, even, &work))
            wide = 0;
        for (int i = 0; i < wide; i += 4) {
            if (even)
                _mm256_store_pd(&work.toward_a[i], stretch_of(&work.squares[i], diameter) * 0.5);
            else
                share_unevenly(particles, pairs, i, &work);
        }
        push_apart(now, pairs, wide, even, &work);
        if (wide < count)
            contacts_solve_pairs(particles, pairs + wide, count - wide, 0);
        pairs += count;
    }
}

AVX2 void simd_solve_runs(Particles *particles) {
    if (particles_are_even(particles))
        solve_runs(particles, true);
    else if (particles->now.count > 0)
        solve_runs(particles, false);
}

#else

bool simd_is_available(void) {
    return false;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

Vec3 simd_advance(const Particle *now, Particle *previous, int count, double keep, Vec3 fall) {
    abort();
}

void simd_solve_runs(Particles *particles) {
    abort();
}

void simd_clamp(Particle *particles, int count, Vec3 low, Vec3 high) {
    abort();
}

#endif
