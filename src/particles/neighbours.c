#include "particles/neighbours.h"

#include "particles/grid.h"
#include "particles/schedule.h"

enum { WORK_PER_PIECE = 1 << 20, PARTICLES_PER_STRAY = 32, MOST_PAIRS_EACH = 32, GIANT = 4 };

typedef ARRAY(GridSlot) Spheres;

typedef struct Search {
    Neighbours fresh;
    Gathered found;
    int slot;     /* the next to look round */
    int64_t room; /* for pairs */
    bool is_survey;
    double deepest;
    ARRAY(Pair) pairs;
} Search;

void neighbours_forget(Neighbours *neighbours) {
    grid_free(&neighbours->grid);
    shared_free(&neighbours->pairs);
    shared_free(&neighbours->runs);
    shared_free(&neighbours->strays);
}

void neighbours_end_search(Particles *particles) {
    Search *search = particles->search;
    if (!search)
        return;
    neighbours_forget(&search->fresh);
    array_free(&search->found.slots);
    array_free(&search->pairs);
    free(search);
    particles->search = NULL;
}

static double gap_of(const Neighbours *neighbours) {
    return neighbours->skin * neighbours->grid.typical;
}

static double typical_radius(Particles *particles) {
    if (particles_are_even(particles))
        return particles->traits.at[0].radius;
    double logarithms = 0;
    for (int i = 0; i < particles->traits.count; i++)
        logarithms += log(particles->traits.at[i].radius);
    return exp(logarithms / particles->traits.count);
}

static SearchState begin(Particles *particles, double skin, bool is_survey) {
    int count = particles->now.count;
    Search *search = particles->search = calloc(1, sizeof *search);
    GridSlot *spheres = malloc((size_t)count * sizeof *spheres);
    for (int i = 0; spheres && i < count; i++)
        spheres[i] =
            (GridSlot){particle_position(&particles->now.at[i]), (float)particles->traits.at[i].radius, i};
    bool built = search && spheres &&
                 grid_build(&search->fresh.grid, spheres, count, skin * typical_radius(particles));
    free(spheres);
    if (!built ||
        !(is_survey || array_reserve(&search->pairs, particles->neighbours.pairs.count / 16 * 17))) {
        neighbours_end_search(particles);
        return SEARCH_OUT_OF_MEMORY;
    }
    search->fresh.skin = skin;
    search->is_survey = is_survey;
    search->room = (int64_t)count * MOST_PAIRS_EACH;
    return SEARCH_UNDER_WAY;
}

static Pair pair_of(const GridSlot *a, const GridSlot *b) {
    return a->index < b->index ? (Pair){a->index, b->index} : (Pair){b->index, a->index};
}

static bool look_round(const Particles *particles, Search *search, int slot) {
    Neighbours *fresh = &search->fresh;
    const GridSlot *slots = fresh->grid.slots.at;
    if (!grid_gather_partners(&fresh->grid, slot, gap_of(fresh), &search->found))
        return false;
    const Traits *traits = particles->traits.at;
    for (int i = 0; i < search->found.slots.count && search->room-- > 0; i++) {
        const GridSlot *own = &slots[slot], *other = &slots[search->found.slots.at[i]];
        if (search->is_survey)
            search->deepest = fmax(search->deepest, traits[own->index].radius + traits[other->index].radius -
                                                        vec3_distance(own->position, other->position));
        else if (!array_push(&search->pairs, pair_of(own, other)))
            return false;
    }
    return true;
}

SearchState neighbours_continue(Particles *particles, double *deepest) {
    Search *search = particles->search;
    bool sound = true;
    for (search->found.work = 0; sound && search->slot < particles->now.count; search->slot++) {
        if (search->found.work > WORK_PER_PIECE)
            return SEARCH_UNDER_WAY;
        sound = look_round(particles, search, search->slot);
    }
    sound =
        sound && schedule_pairs(search->pairs.at, search->pairs.count, particles->now.count, &search->fresh);
    if (sound && !search->is_survey) {
        Neighbours old = particles->neighbours;
        particles->neighbours = search->fresh;
        search->fresh = old;
    }
    *deepest = search->deepest;
    neighbours_end_search(particles);
    return sound ? SEARCH_DONE : SEARCH_OUT_OF_MEMORY;
}

SearchState neighbours_begin_survey(Particles *particles) {
    neighbours_end_search(particles);
    return particles->now.count > 1 ? begin(particles, 0, true) : SEARCH_DONE;
}

static bool has_strayed(const Particles *particles, const GridSlot *slot, double leash) {
    Vec3 moved = vec3_sub(particle_position(&particles->now.at[slot->index]), slot->position);
    return vec3_dot(moved, moved) > leash * leash;
}

/* Where the particle of a slot is now. Its `index` is that slot. */
static GridSlot sphere_now(const Particles *particles, int slot) {
    const GridSlot *listed = &particles->neighbours.grid.slots.at[slot];
    return (GridSlot){particle_position(&particles->now.at[listed->index]), listed->radius, slot};
}

static bool add_unlisted(Neighbours *neighbours, int slot, int other_slot) {
    const GridSlot *a = &neighbours->grid.slots.at[slot], *b = &neighbours->grid.slots.at[other_slot];
    return grid_slots_are_near(a, b, gap_of(neighbours)) || shared_push(&neighbours->strays, pair_of(a, b));
}

static bool pair_stray(Particles *particles, const Grid *strays, int slot, Gathered *found) {
    Neighbours *neighbours = &particles->neighbours;
    const GridSlot *stray = &strays->slots.at[slot];
    double leash = gap_of(neighbours) / 3;
    bool sound = grid_gather(&neighbours->grid, stray, 2 * leash, found);
    for (int i = 0; sound && i < found->slots.count; i++) {
        GridSlot other = sphere_now(particles, found->slots.at[i]);
        if (grid_slots_are_near(stray, &other, leash) &&
            !has_strayed(particles, &neighbours->grid.slots.at[other.index], leash))
            sound = add_unlisted(neighbours, stray->index, other.index);
    }
    sound = sound && grid_gather_partners(strays, slot, leash, found);
    for (int i = 0; sound && i < found->slots.count; i++)
        sound = add_unlisted(neighbours, stray->index, strays->slots.at[found->slots.at[i]].index);
    return sound;
}

static bool pair_strays(Particles *particles, const Spheres *strays) {
    Neighbours *neighbours = &particles->neighbours;
    Grid grid;
    Gathered found = {0};
    neighbours->strays.count = 0;
    bool sound = grid_build(&grid, strays->at, strays->count, gap_of(neighbours) / 3);
    for (int i = 0; sound && i < strays->count; i++)
        sound = pair_stray(particles, &grid, i, &found);
    grid_free(&grid);
    array_free(&found.slots);
    neighbours->travel = sound ? 0 : INFINITY;
    return sound;
}

static SearchState mend(Particles *particles) {
    const Grid *grid = &particles->neighbours.grid;
    double leash = gap_of(&particles->neighbours) / 3;
    /* Every stray would have to look as far as a giant reaches. */
    int most = grid->largest > GIANT * grid->typical ? 0 : grid->slots.count / PARTICLES_PER_STRAY;
    Spheres strays = {0};
    bool sound = true;
    for (int slot = 0; sound && slot < grid->slots.count && strays.count <= most; slot++) {
        if (has_strayed(particles, &grid->slots.at[slot], leash))
            sound = array_push(&strays, sphere_now(particles, slot));
    }
    bool many = strays.count > most;
    sound = sound && (many || pair_strays(particles, &strays));
    array_free(&strays);
    if (!sound)
        return SEARCH_OUT_OF_MEMORY;
    return many ? begin(particles, particles->neighbours.skin, false) : SEARCH_DONE;
}

SearchState neighbours_begin_search(Particles *particles, double skin) {
    Neighbours *neighbours = &particles->neighbours;
    neighbours_end_search(particles);
    if (particles->now.count < 2)
        return SEARCH_DONE;
    if (neighbours->grid.slots.count == 0 || skin != neighbours->skin)
        return begin(particles, skin, false);
    /* Only steps keep count of travel. */
    bool safe = neighbours->stepped && 2 * neighbours->travel < gap_of(neighbours) / 3;
    neighbours->stepped = false;
    return safe ? SEARCH_DONE : mend(particles);
}

int neighbours_count(const Neighbours *neighbours) {
    return neighbours->pairs.count + neighbours->strays.count;
}

Pair neighbours_pair(const Neighbours *neighbours, int index) {
    return index < neighbours->pairs.count ? neighbours->pairs.at[index]
                                           : neighbours->strays.at[index - neighbours->pairs.count];
}
