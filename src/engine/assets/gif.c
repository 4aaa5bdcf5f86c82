#include "engine/assets/gif.h"

#include "core/base/array.h"
#include "core/base/text.h"
#include "core/os/file.h"
#include "engine/assets/palette.h"

#include <assert.h>
#include <cgif.h>
#include <errno.h>
#include <math.h>

enum { SHORTEST_DELAY = 2, LAST_DELAY = 150 }; /* in hundredths of a second; viewers slow down shorter ones */

struct Gif {
    Path path;
    FILE *spool;
    int width, height;
    ARRAY(double) times;
    uint8_t *pixels, *indices; /* of one frame */
    Palette palette;
    CGIF *encoder;
    int encoded;
    Text bytes;
};

Gif *gif_create(const char *path, Error *error) {
    Gif *gif = calloc(1, sizeof *gif);
    if (gif && (gif->spool = file_open_temporary())) {
        gif->path = path_join(".", path);
        return gif;
    }
    error_at(error, path, 0, "cannot start it: %s", error_reason(errno));
    free(gif);
    return NULL;
}

void gif_destroy(Gif *gif) {
    if (!gif)
        return;
    if (gif->encoder)
        cgif_close(gif->encoder);
    fclose(gif->spool);
    array_free(&gif->times);
    text_free(&gif->bytes);
    free(gif->pixels);
    free(gif->indices);
    free(gif);
}

static size_t pixel_count(const Gif *gif) {
    return (size_t)gif->width * (size_t)gif->height;
}

/* The mean colour of a block of the frame. */
static void average(const Image *frame, int left, int top, int right, int bottom, uint8_t *pixel) {
    int sums[3] = {0};
    for (int y = top; y < bottom; y++) {
        for (int i = 4 * left; i < 4 * right; i += 4) {
            for (int channel = 0; channel < 3; channel++)
                sums[channel] += frame->pixels[(size_t)y * 4 * (size_t)frame->width + (size_t)(i + channel)];
        }
    }
    for (int channel = 0; channel < 3; channel++)
        pixel[channel] = (uint8_t)(sums[channel] / ((right - left) * (bottom - top)));
}

static void shrink(Gif *gif, const Image *frame) {
    uint8_t *pixel = gif->pixels;
    for (int y = 0; y < gif->height; y++) {
        int top = y * frame->height / gif->height;
        int bottom = (y + 1) * frame->height / gif->height;
        for (int x = 0; x < gif->width; x++, pixel += 3) {
            int left = x * frame->width / gif->width;
            int right = (x + 1) * frame->width / gif->width;
            average(frame, left, top, right > left ? right : left + 1, bottom > top ? bottom : top + 1,
                    pixel);
        }
    }
}

bool gif_add(Gif *gif, const Image *frame, double time, Error *error) {
    assert(gif->encoded == 0); /* the palette is fixed once encoding starts */
    if (!gif->pixels) {
        int divisor = (frame->width + GIF_WIDEST - 1) / GIF_WIDEST;
        gif->width = frame->width / divisor;
        gif->height = (frame->height + divisor - 1) / divisor;
        gif->pixels = malloc(3 * pixel_count(gif));
        gif->indices = malloc(pixel_count(gif));
    }
    if (!gif->pixels || !gif->indices || !array_reserve(&gif->times, gif->times.count + 1))
        return error_no_memory(error);
    shrink(gif, frame);
    if (fwrite(gif->pixels, 3, pixel_count(gif), gif->spool) != pixel_count(gif))
        return error_at(error, gif->path.text, 0, "cannot keep its frames: %s", error_reason(errno));
    palette_count(&gif->palette, gif->pixels, pixel_count(gif));
    gif->times.at[gif->times.count++] = time;
    return true;
}

int gif_frame_count(const Gif *gif) {
    return gif->times.count;
}

static int collect_bytes(void *context, const uint8_t *bytes, const size_t length) {
    Text *text = context;
    text_add_bytes(text, (const char *)bytes, length);
    return text->failed ? -1 : 0;
}

static bool start_encoding(Gif *gif) {
    palette_choose(&gif->palette);
    gif->encoder = cgif_newgif(&(CGIF_Config){.pGlobalPalette = gif->palette.colors[0],
                                              .numGlobalPaletteEntries = (uint16_t)gif->palette.count,
                                              .attrFlags = CGIF_ATTR_IS_ANIMATED,
                                              .width = (uint16_t)gif->width,
                                              .height = (uint16_t)gif->height,
                                              .pWriteFn = collect_bytes,
                                              .pContext = &gif->bytes});
    return gif->encoder && fseek(gif->spool, 0, SEEK_SET) == 0;
}

static bool encode_frame(Gif *gif) {
    if (fread(gif->pixels, 3, pixel_count(gif), gif->spool) != pixel_count(gif))
        return false;
    palette_map(&gif->palette, gif->pixels, pixel_count(gif), gif->indices);
    const double *time = &gif->times.at[gif->encoded++];
    /* Rounding the times, and not their difference, keeps the errors from adding up. */
    double delay = gif->encoded < gif->times.count ? round(100 * time[1]) - round(100 * time[0]) : LAST_DELAY;
    CGIF_FrameConfig frame = {.pImageData = gif->indices,
                              .delay = (uint16_t)fmin(fmax(delay, SHORTEST_DELAY), UINT16_MAX),
                              .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW};
    return cgif_addframe(gif->encoder, &frame) == CGIF_OK;
}

bool gif_encode(Gif *gif, bool *done, Error *error) {
    *done = false;
    if (gif->times.count == 0)
        return error_at(error, gif->path.text, 0, "no frame was drawn, so it was not written");
    assert(gif->encoded < gif->times.count);
    bool succeeded = (gif->encoder || start_encoding(gif)) && encode_frame(gif);
    if (succeeded && gif->encoded == gif->times.count) {
        succeeded = *done = cgif_close(gif->encoder) == CGIF_OK;
        gif->encoder = NULL;
    }
    return succeeded || error_at(error, gif->path.text, 0, "cannot encode it");
}

const Text *gif_bytes(const Gif *gif) {
    return &gif->bytes;
}
