#include "particles/integrate.h"

#include "particles/pins.h"
#include "particles/simd.h"

static double larger(double a, double b) {
    return a > b ? a : b;
}

/* Writes the next positions over the previous ones, and gives the longest move along each axis. */
static Vec3 advance(const Particle *now, Particle *previous, int count, double keep, Vec3 fall) {
    Vec3 most = {0};
    for (int i = 0; i < count; i++) {
        Vec3 position = particle_position(&now[i]);
        Vec3 move = vec3_add(vec3_scale(vec3_sub(position, particle_position(&previous[i])), keep), fall);
        particle_put(&previous[i], vec3_add(position, move));
        most =
            (Vec3){larger(most.x, fabs(move.x)), larger(most.y, fabs(move.y)), larger(most.z, fabs(move.z))};
    }
    return most;
}

static void limit_strides(Particles *particles, double longest) {
    for (int i = 0; i < particles->now.count; i++) {
        Vec3 stride = particles_stride(particles, i);
        double square = vec3_dot(stride, stride);
        if (square > longest * longest)
            particle_put(&particles->now.at[i], vec3_add_scaled(particle_position(&particles->previous.at[i]),
                                                                stride, longest / sqrt(square)));
    }
}

void integrate_particles(Particles *particles, Flight flight) {
    double seconds = flight.seconds, damping = exp(-flight.drag * seconds);
    double keep = damping * seconds / particles->step;
    Vec3 fall = vec3_scale(flight.gravity, damping * seconds * seconds);
    Particle *now = particles->now.at, *next = particles->previous.at;
    double travel =
        vec3_length((particles->simd ? simd_advance : advance)(now, next, particles->now.count, keep, fall));
    particles->now.at = next;
    particles->previous.at = now;
    particles->step = seconds;
    if (travel > flight.fastest * seconds) {
        travel = flight.fastest * seconds;
        limit_strides(particles, travel);
    }
    particles->neighbours.travel += larger(travel, pins_advance(particles));
    particles->neighbours.stepped = true;
    particles->elapsed += seconds;
    for (int i = 0; i < particles->group_count; i++)
        particles->groups[i].solved = false;
}
