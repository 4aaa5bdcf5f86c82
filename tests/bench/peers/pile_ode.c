/* The scene of scripts/pile.lua on ODE's quickstep. Usage: pile_ode COUNT
   Prints ms of processor time a tick, the deepest overlap in mm, the RMS speed in mm/s, and peak memory in
   MB. It stops itself before each share of the timed ticks, for bench_pile to take its turn. */
#include <ode/ode.h>

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    HZ = 60,
    SETTLING_TICKS = 300,
    TIMED_TICKS = 60,
    TICKS_A_TURN = 5,
    ITERATIONS = 20,
    LAYERS = 20,
    WALLS = 5
};

static const double RADIUS = 0.5, SPACING = 1.15, JITTER = 0.07, STAGGER = 0.4;

typedef struct Pile {
    dWorldID world;
    dSpaceID space;
    dJointGroupID contacts;
    dGeomID walls[WALLS];
    double deepest; /* between two spheres, in the last search */
} Pile;

static void touch(void *context, dGeomID a, dGeomID b) {
    Pile *pile = context;
    dContact contact = {.surface.mu = 0};
    if (dCollide(a, b, 1, &contact.geom, sizeof contact) == 0)
        return;
    if (dGeomGetBody(a) && dGeomGetBody(b))
        pile->deepest = fmax(pile->deepest, contact.geom.depth);
    dJointAttach(dJointCreateContact(pile->world, pile->contacts, &contact), dGeomGetBody(a),
                 dGeomGetBody(b));
}

static void find_contacts(Pile *pile) {
    dJointGroupEmpty(pile->contacts);
    pile->deepest = 0;
    dSpaceCollide(pile->space, pile, touch);
    for (int i = 0; i < WALLS; i++)
        dSpaceCollide2(pile->walls[i], (dGeomID)pile->space, pile, touch);
}

static double jitter(void) {
    return JITTER * (2 * dRandReal() - 1);
}

static void stack(Pile *pile, int count, dBodyID *bodies) {
    int side = (int)fmax(1, round(sqrt((double)count / LAYERS)));
    double width = SPACING * side + STAGGER;
    const double planes[WALLS][4] = {
        {0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}, {-1, 0, 0, -width}, {0, 0, -1, -width}};
    for (int i = 0; i < WALLS; i++)
        pile->walls[i] = dCreatePlane(NULL, planes[i][0], planes[i][1], planes[i][2], planes[i][3]);
    dMass mass;
    dMassSetSphereTotal(&mass, 1, RADIUS);
    for (int i = 0; i < count; i++) {
        int column = i % side, row = i / side % side, layer = i / (side * side);
        double shift = layer % 2 * STAGGER;
        double x = (column + 0.5) * SPACING + shift + jitter();
        double y = (layer + 0.5) * SPACING + jitter();
        double z = (row + 0.5) * SPACING + shift + jitter();
        bodies[i] = dBodyCreate(pile->world);
        dBodySetMass(bodies[i], &mass);
        dBodySetGyroscopicMode(bodies[i], 0);
        dBodySetPosition(bodies[i], x, y, z);
        dGeomSetBody(dCreateSphere(pile->space, RADIUS), bodies[i]);
    }
}

/* getrusage would count the process that started this one. */
static double peak_megabytes(void) {
    FILE *status = fopen("/proc/self/status", "r");
    double kilobytes = NAN;
    for (char line[256]; status && fgets(line, sizeof line, status);) {
        if (strncmp(line, "VmHWM:", strlen("VmHWM:")) == 0)
            kilobytes = strtod(line + strlen("VmHWM:"), NULL);
    }
    if (status)
        fclose(status);
    return kilobytes * 1024 / 1e6;
}

int main(int argc, char **argv) {
    int count = argc == 2 ? (int)strtol(argv[1], NULL, 10) : 0;
    dBodyID *bodies = count > 0 ? (dBodyID *)calloc((size_t)count, sizeof(dBodyID)) : NULL;
    if (!bodies) {
        fputs("usage: pile_ode COUNT\n", stderr);
        return 2;
    }
    dInitODE2(0);
    Pile pile = {dWorldCreate(), dSweepAndPruneSpaceCreate(NULL, dSAP_AXES_XZY), dJointGroupCreate(0)};
    dWorldSetGravity(pile.world, 0, -9.81, 0);
    dWorldSetQuickStepNumIterations(pile.world, ITERATIONS);
    stack(&pile, count, bodies);
    clock_t start = 0;
    for (int tick = 0; tick < SETTLING_TICKS + TIMED_TICKS; tick++) {
        start = tick == SETTLING_TICKS ? clock() : start;
        if (tick >= SETTLING_TICKS && tick % TICKS_A_TURN == 0)
            raise(SIGSTOP);
        find_contacts(&pile);
        dWorldQuickStep(pile.world, 1.0 / HZ);
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC, squares = 0;
    find_contacts(&pile);
    for (int i = 0; i < count; i++)
        squares += dCalcVectorLengthSquare3(dBodyGetLinearVel(bodies[i]));
    printf("%.3f %.1f %.1f %.0f\n", 1000 * seconds / TIMED_TICKS, 1000 * pile.deepest,
           1000 * sqrt(squares / count), peak_megabytes());
    free((void *)bodies);
    return 0;
}
