#include <math.h>

/* Takes the place of MinGW's own, which finds a whole power by multiplying doubles, so that 10^-3 is not
   0.001. With eleven more bits, the error of those steps is lost in the rounding. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
double pow(double x, double y) {
    return (double)powl(x, y);
}
