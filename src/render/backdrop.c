#include "render/backdrop.h"

#include <stb_perlin.h>

enum { CLOUD_SIZE = 128, CLOUD_CELLS = 4, CLOUD_OCTAVES = 4 };

/* Fractal noise that tiles. */
static uint8_t cloud_at(int x, int y) {
    float sum = 0.5F;
    for (int octave = 0; octave < CLOUD_OCTAVES; octave++) {
        int cells = CLOUD_CELLS << octave;
        float step = (float)cells / CLOUD_SIZE;
        sum += 0.6F / (float)(1 << octave) *
               stb_perlin_noise3((float)x * step, (float)y * step, (float)octave + 0.4F, cells, cells, 0);
    }
    return (uint8_t)(255 * fminf(fmaxf(sum, 0), 1));
}

void backdrop_create(Backdrop *backdrop) {
    uint8_t noise[CLOUD_SIZE][CLOUD_SIZE];
    for (int y = 0; y < CLOUD_SIZE; y++)
        for (int x = 0; x < CLOUD_SIZE; x++)
            noise[y][x] = cloud_at(x, y);
    glGenVertexArrays(1, &backdrop->vertex_array);
    glGenTextures(1, &backdrop->clouds);
    glActiveTexture(GL_TEXTURE0 + UNIT_CLOUDS);
    glBindTexture(GL_TEXTURE_2D, backdrop->clouds);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, CLOUD_SIZE, CLOUD_SIZE, 0, GL_RED, GL_UNSIGNED_BYTE, noise);
}

void backdrop_destroy(Backdrop *backdrop) {
    glDeleteVertexArrays(1, &backdrop->vertex_array);
    glDeleteTextures(1, &backdrop->clouds);
}

/* Each program clips itself at the horizon, so that no pixel pays for both. */
void backdrop_draw(const Backdrop *backdrop, Frame *frame, const Programs *programs) {
    glBindVertexArray(backdrop->vertex_array);
    glEnable(GL_CLIP_DISTANCE0);
    for (int part = 0; part <= frame->ground; part++) {
        glUseProgram(programs->of[part ? PROGRAM_GROUND : PROGRAM_SKY]);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
        frame->stats.draw_calls++;
    }
    glDisable(GL_CLIP_DISTANCE0);
}
