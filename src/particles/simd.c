#include "particles/simd.h"

#include "particles/contacts.h"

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

AVX2_INLINE void spread(__m256d lanes, __m256d each[4]) {
    each[0] = _mm256_permute4x64_pd(lanes, 0x00);
    each[1] = _mm256_permute4x64_pd(lanes, 0x55);
    each[2] = _mm256_permute4x64_pd(lanes, 0xAA);
    each[3] = _mm256_permute4x64_pd(lanes, 0xFF);
}

/* With `even`, all have one weight and `reach` is their diameter. False, with nothing done, if a pair
   coincides. */
AVX2_INLINE bool solve_quad(Particle *now, const Traits *traits, const Pair *pairs, bool even, __m128 reach) {
    Particle *a[4], *b[4];
    __m256d apart[4], toward_a[4], toward_b[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        a[i] = &now[pairs[i].a];
        b[i] = &now[pairs[i].b];
        apart[i] = load(b[i]) - load(a[i]);
        if (!even)
            apart[i] = _mm256_blend_pd(apart[i], _mm256_setzero_pd(), WEIGHT_LANE);
    }
    __m128 square = square_lengths(apart), length = _mm_sqrt_ps(square);
    if (_mm_movemask_ps(_mm_cmplt_ps(square, _mm_set1_ps(CONTACTS_COINCIDENT))))
        return false;
    if (!even)
        reach = _mm256_cvtpd_ps(_mm256_setr_pd(traits[pairs[0].a].radius + traits[pairs[0].b].radius,
                                               traits[pairs[1].a].radius + traits[pairs[1].b].radius,
                                               traits[pairs[2].a].radius + traits[pairs[2].b].radius,
                                               traits[pairs[3].a].radius + traits[pairs[3].b].radius));
    __m256d stretch = _mm256_cvtps_pd(_mm_max_ps(reach - length, _mm_setzero_ps()) / length);
    if (even) {
        spread(stretch * 0.5, toward_a);
    } else {
        __m256d own = _mm256_setr_pd(a[0]->weight, a[1]->weight, a[2]->weight, a[3]->weight);
        __m256d weights = own + _mm256_setr_pd(b[0]->weight, b[1]->weight, b[2]->weight, b[3]->weight);
        __m256d share = own / weights, free = _mm256_cmp_pd(weights, _mm256_setzero_pd(), _CMP_GT_OQ);
        spread(_mm256_and_pd(stretch * share, free), toward_a);
        spread(_mm256_and_pd(stretch * (1 - share), free), toward_b);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        store(a[i], load(a[i]) - apart[i] * toward_a[i]);
        store(b[i], load(b[i]) + apart[i] * (even ? toward_a[i] : toward_b[i]));
    }
    return true;
}

AVX2_INLINE void solve_quads(Particles *particles, const Pair *pairs, int count, bool even) {
    Particle *now = particles->now.at;
    const Traits *traits = particles->traits.at;
    __m128 reach = _mm_set1_ps((float)(2 * traits[0].radius));
    for (int i = 0; i < count; i += 4) {
        if (__builtin_expect(!solve_quad(now, traits, pairs + i, even, reach), 0))
            contacts_solve_pairs(particles, pairs + i, 4, 0);
    }
}

AVX2 void simd_solve_quads(Particles *particles, const Pair *pairs, int count) {
    if (particles_are_even(particles))
        solve_quads(particles, pairs, count, true);
    else if (count > 0)
        solve_quads(particles, pairs, count, false);
}

#else

bool simd_is_available(void) {
    return false;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"

Vec3 simd_advance(const Particle *now, Particle *previous, int count, double keep, Vec3 fall) {
    abort();
}

void simd_solve_quads(Particles *particles, const Pair *pairs, int count) {
    abort();
}

void simd_clamp(Particle *particles, int count, Vec3 low, Vec3 high) {
    abort();
}

#endif
