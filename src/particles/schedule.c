#include "particles/schedule.h"

#include "base/array.h"

typedef struct Run {
    int size;
    int open; /* itself while it has room; otherwise a later run to try */
} Run;

typedef ARRAY(Run) Runs;

/* A stable counting sort on one end. `starts` has room for each particle. */
static inline void sort(const Pair *from, Pair *to, int count, bool by_a, int *starts, int particle_count) {
    memset(starts, 0, (size_t)particle_count * sizeof *starts);
    for (int i = 0; i < count; i++)
        starts[by_a ? from[i].a : from[i].b]++;
    for (int i = 0, sum = 0; i < particle_count; i++) {
        int size = starts[i];
        starts[i] = sum;
        sum += size;
    }
    for (int i = 0; i < count; i++)
        to[starts[by_a ? from[i].a : from[i].b]++] = from[i];
}

/* Each pair joins the first run with room after the last runs of both its particles. Two empty runs always
   follow the last in use. */
static bool assign(const Pair *pairs, int count, int *earliest, int *chosen, Runs *runs) {
    for (int i = 0, first_open = 0; i < count; i++) {
        while (runs->count < 2 || runs->at[runs->count - 2].size > 0) {
            if (!array_push(runs, (Run){0, runs->count}))
                return false;
        }
        Run *all = runs->at;
        int *a = &earliest[pairs[i].a], *b = &earliest[pairs[i].b], run = *a > *b ? *a : *b;
        run = run > first_open ? run : first_open;
        while (all[run].open != run)
            run = all[run].open = all[all[run].open].open;
        if (++all[run].size == SCHEDULE_LONGEST_RUN) {
            all[run].open = run + 1;
            while (all[first_open].open != first_open)
                first_open++;
        }
        chosen[i] = run;
        *a = *b = run + 1;
    }
    return true;
}

static bool lay_out(const Pair *pairs, int count, const int *chosen, Runs *runs, Neighbours *into) {
    if (!shared_own(&into->runs, runs->count))
        return false;
    for (int i = 0, sum = 0; i < runs->count && runs->at[i].size > 0; i++) {
        into->runs.at[into->runs.count++] = (uint8_t)runs->at[i].size;
        runs->at[i].open = sum;
        sum += runs->at[i].size;
    }
    for (int i = 0; i < count; i++)
        into->pairs.at[runs->at[chosen[i]].open++] = pairs[i];
    into->pairs.count = count;
    return true;
}

bool schedule_pairs(Pair *found, int count, int particle_count, Neighbours *into) {
    if (count == 0)
        return true;
    int *by_particle = malloc((size_t)particle_count * sizeof(int)),
        *chosen = malloc((size_t)count * sizeof(int));
    Runs runs = {0};
    bool done = by_particle && chosen && shared_own(&into->pairs, count);
    if (done) {
        sort(found, into->pairs.at, count, false, by_particle, particle_count);
        sort(into->pairs.at, found, count, true, by_particle, particle_count);
        memset(by_particle, 0, (size_t)particle_count * sizeof(int));
        done = assign(found, count, by_particle, chosen, &runs) && lay_out(found, count, chosen, &runs, into);
    }
    array_free(&runs);
    free(chosen);
    free(by_particle);
    return done;
}
