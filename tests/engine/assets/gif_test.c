/* GIFs are read back with stb_image, which shares no code with the encoder. */
#include "core/os/file.h"
#include "engine/assets/gif.h"
#include "support/project.h"

#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

/* A smooth field of many colours, with a red dot that moves with the frame. */
static uint8_t paint(int x, int y, int frame, int channel) {
    if (x / 4 == frame + 1 && y / 4 == 1)
        return channel == 0 ? 255 : 0;
    return (uint8_t)(channel == 0 ? 40 + x / 20 : channel == 1 ? 100 + 2 * y : 200);
}

static void check_round_trip(int width, int divisor) {
    enum { HEIGHT = 40, FRAMES = 3 };
    const double times[FRAMES] = {0, 0.05, 0.15};
    const char *path = "a.gif";
    Error error;
    Gif *gif = gif_create(path, &error);
    for (int frame = 0; frame < FRAMES; frame++) {
        Image image;
        assert_true(image_create(&image, width, HEIGHT, &error));
        for (int i = 0; i < 4 * width * HEIGHT; i++)
            image.pixels[i] = paint(i / 4 % width, i / 4 / width, frame, i % 4);
        assert_true(gif_add(gif, &image, times[frame], &error));
        image_free(&image);
    }
    for (bool done = false; !done;)
        assert_true(gif_encode(gif, &done, &error));
    assert_true(file_write(path, gif_bytes(gif)->bytes, gif_bytes(gif)->length, &error));
    gif_destroy(gif);

    Str *bytes = file_read(path, 1 << 20, &error);
    int *delays = NULL;
    int size[4] = {0};
    uint8_t *pixels = stbi_load_gif_from_memory((const uint8_t *)bytes->bytes, (int)bytes->length, &delays,
                                                &size[0], &size[1], &size[2], &size[3], 4);
    assert_int_equal(size[0], width / divisor);
    assert_int_equal(size[1], HEIGHT / divisor);
    assert_int_equal(size[2], FRAMES);
    assert_int_equal(delays[0], 50);
    assert_int_equal(delays[1], 100);
    for (int i = 0; i < size[0] * size[1] * FRAMES; i++) {
        for (int channel = 0; channel < 3; channel++)
            assert_near(
                pixels[4 * i + channel],
                paint(i % size[0] * divisor, i / size[0] % size[1] * divisor, i / size[0] / size[1], channel),
                9);
    }
    stbi_image_free(pixels);
    stbi_image_free(delays);
    str_release(bytes);
}

TEST(frames_and_their_times_come_back) {
    check_round_trip(400, 1);
}

TEST(a_wide_frame_is_halved) {
    check_round_trip(1280, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {PROJECT_TEST(frames_and_their_times_come_back),
                                       PROJECT_TEST(a_wide_frame_is_halved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
