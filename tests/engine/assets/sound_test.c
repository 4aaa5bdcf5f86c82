#include "core/os/file.h"
#include "engine/assets/sound_decode.h"
#include "support/check.h"
#include "support/wav.h"

#include <math.h>
#include <sndfile.h>
#include <stdlib.h>
#include <unistd.h>

static void expect_two(Wav wav, double first, double second) {
    Error error;
    Sound *sound = sound_decode(wav.bytes, wav.length, &error);
    assert_non_null(sound);
    assert_int_equal(sound->rate, 8000);
    assert_int_equal(sound->count, 2);
    assert_near(sound->samples[0], first, 1e-7);
    assert_near(sound->samples[1], second, 1e-7);
    sound_release(sound);
}

TEST(reads_every_plain_form_of_wav) {
    expect_two(wav_make((WavFormat){1, 1, 8000, .bits = 8}, (uint8_t[]){192, 0}, 2), 0.5, -1);
    expect_two(wav_make((WavFormat){1, 1, 8000, .bits = 16}, (int16_t[]){16384, -32768}, 4), 0.5, -1);
    expect_two(wav_make((WavFormat){1, 1, 8000, .bits = 24}, (uint8_t[]){0, 0, 64, 0, 0, 224}, 6), 0.5,
               -0.25);
    expect_two(wav_make((WavFormat){1, 1, 8000, .bits = 32}, (int32_t[]){1 << 30, INT32_MIN}, 8), 0.5, -1);
    expect_two(wav_make((WavFormat){3, 1, 8000, .bits = 32}, (float[]){0.5F, -0.25F}, 8), 0.5, -0.25);
    expect_two(wav_make((WavFormat){3, 1, 8000, .bits = 64}, (double[]){NAN, -7}, 16), 0, -1);
    expect_two(wav_make((WavFormat){3, 2, 8000, .bits = 32}, (float[]){1, 0, -1, 0.5F}, 16), 0.5, -0.25);
}

TEST(reads_an_extensible_wav_with_other_chunks) {
    const char file[] = "RIFF....WAVE"
                        "LIST\1\0\0\0x\0"
                        "fmt \50\0\0\0\xfe\xff\1\0\x40\x1f\0\0......\20\0........\1\0.............."
                        "data\xff\xff\xff\xff\0\x40\0\xc0";
    Wav wav = {.length = sizeof file - 1};
    memcpy(wav.bytes, file, wav.length);
    expect_two(wav, 0.5, -0.5);
}

TEST(reads_a_wav_whose_chunks_are_faulty_or_out_of_order) {
    const char file[] = "RIFF....WAVE"
                        "smpl\2\0\0\0.."
                        "data\4\0\0\0\0\x40\0\xc0"
                        "fmt \20\0\0\0\1\0\1\0\x40\x1f\0\0......\20\0";
    Wav wav = {.length = sizeof file - 1};
    memcpy(wav.bytes, file, wav.length);
    expect_two(wav, 0.5, -0.5);
}

static void expect_refusal(Wav wav, const char *reason) {
    Error error;
    assert_null(sound_decode(wav.bytes, wav.length, &error));
    assert_contains(error.message, reason);
}

TEST(notices_a_wav_that_is_cut_short) {
    Wav wav = wav_make((WavFormat){1, 1, 8000, .bits = 8}, "abcd", 4);
    for (size_t missing = 0; missing < 4; missing++) {
        Error error;
        Sound *sound = sound_decode(wav.bytes, wav.length - missing, &error);
        assert_non_null(sound);
        assert_int_equal(sound->is_cut, missing > 0);
        sound_release(sound);
    }
}

TEST(says_what_is_wrong) {
    expect_refusal(wav_make((WavFormat){2, 1, 8000, .bits = 4}, "ab", 2), "neither plain PCM");
    expect_refusal(wav_make((WavFormat){1, 0, 8000, .bits = 8}, "ab", 2), "neither plain PCM");
    expect_refusal(wav_make((WavFormat){1, 1, 0, .bits = 8}, "ab", 2), "rate");
    expect_refusal(wav_make((WavFormat){1, 1, 8000, .bits = 8}, "", 0), "no samples");
    expect_refusal((Wav){"ID3", 100}, "the MP3 file is damaged");
    expect_refusal((Wav){"fLaC", 100}, "the FLAC file is damaged");
    expect_refusal((Wav){"....ftypM4A ", 100}, "not a WAV, Ogg, MP3 or FLAC");
    expect_refusal((Wav){"", 0}, "not a WAV, Ogg, MP3 or FLAC");
}

static double ring(double time, double hertz, double seconds) {
    return sin(2 * M_PI * hertz * time) * exp(-time / seconds);
}

TEST(an_ogg_file_matches_the_formula_it_was_made_from) {
    Error error;
    Sound *sound = sound_load(ITEMLAB_ROOT "/assets/sounds/chime.ogg", &error);
    assert_non_null(sound);
    assert_int_equal(sound->rate, 22050);
    assert_int_equal(sound->count, 33075);
    double both = 0, heard = 0, wanted = 0;
    for (int i = 0; i < 2205; i++) {
        double time = i / 22050.0;
        double sample = ring(time, 784, 0.22) + 0.25 * ring(time, 1568, 0.12) + 0.08 * ring(time, 2352, 0.06);
        both += sample * sound->samples[i];
        heard += (double)sound->samples[i] * sound->samples[i];
        wanted += sample * sample;
    }
    assert_near(both / sqrt(heard * wanted), 1, 0.002);
    sound_release(sound);
}

TEST(any_damage_to_an_ogg_file_is_noticed) {
    Error error;
    Str *file = file_read(ITEMLAB_ROOT "/assets/sounds/chime.ogg", 1 << 20, &error);
    assert_non_null(file);
    for (size_t at = 0; at < file->length; at += 37) {
        assert_null(sound_decode(file->bytes, at, &error));
        file->bytes[at] ^= 16;
        assert_null(sound_decode(file->bytes, file->length, &error));
        file->bytes[at] ^= 16;
    }
    str_release(file);
}

enum { RATE = 44100 };

static double tone(int index) {
    return 0.5 * sin(2 * M_PI * 440 * index / RATE);
}

/* Also checks that no library writes to stderr. */
static Sound *decode_quietly(const char *bytes, size_t length) {
    FILE *heard = file_open_temporary();
    assert_non_null(heard);
    int saved = dup(STDERR_FILENO);
    dup2(fileno(heard), STDERR_FILENO);
    Error error;
    Sound *sound = sound_decode(bytes, length, &error);
    dup2(saved, STDERR_FILENO);
    close(saved);
    assert_int_equal(lseek(fileno(heard), 0, SEEK_END), 0);
    fclose(heard);
    assert_non_null(sound);
    assert_int_equal(sound->rate, RATE);
    return sound;
}

/* The tone is in one channel of two. `delay` is how many samples come before it. */
static void expect_tone(const char *bytes, size_t length, int delay, double tolerance) {
    Sound *sound = decode_quietly(bytes, length);
    assert_false(sound->is_cut);
    assert_in_range(sound->count, RATE + delay, RATE + 2 * delay);
    for (int i = RATE / 5; i < RATE * 9 / 10; i++)
        assert_near(sound->samples[i + delay], tone(i) / 2, tolerance);
    sound_release(sound);
}

static void expect_cut(const char *bytes, size_t length) {
    Sound *sound = decode_quietly(bytes, length);
    assert_true(sound->is_cut);
    assert_in_range(sound->count, 1, RATE);
    sound_release(sound);
}

static Str *read_sample(const char *name) {
    Error error;
    Str *file = file_read(path_join(ITEMLAB_ROOT "/tests/data/sounds", name).text, 1 << 20, &error);
    assert_non_null(file);
    return file;
}

TEST(an_mp3_with_a_tag_and_cover_art_has_its_exact_length) {
    Str *file = read_sample("tagged.mp3");
    expect_tone(file->bytes, file->length, 0, 0.01);
    expect_cut(file->bytes, file->length - 1000);
    memset(file->bytes + file->length - 2000, 17, 1200);
    expect_cut(file->bytes, file->length);
    str_release(file);
}

TEST(a_variable_rate_mp3_with_no_header_plays_to_its_end) {
    enum { DELAY = 576 + 529, PADDING = 300 }; /* LAME's delay, and any decoder's */
    Str *file = read_sample("headerless.mp3");
    expect_tone(file->bytes, file->length, DELAY, 0.01);
    char *padded = calloc(1, PADDING + file->length);
    assert_non_null(padded);
    memcpy(padded + PADDING, file->bytes, file->length);
    expect_tone(padded, PADDING + file->length, DELAY, 0.01);
    memcpy(padded, "ID3\3\0\0\0\0\0\12", 11);
    expect_tone(padded, PADDING + file->length, DELAY, 0.01);
    free(padded);
    assert_true(file->length <= WAV_ROOM);
    Wav wrapped = wav_make((WavFormat){0x55, 2, 44100}, file->bytes, (uint32_t)file->length);
    expect_tone((const char *)wrapped.bytes, wrapped.length, DELAY, 0.01);
    str_release(file);
}

TEST(a_flac_file_is_exact_and_its_damage_is_noticed) {
    FILE *stream = file_open_temporary();
    assert_non_null(stream);
    SF_INFO info = {.samplerate = RATE, .channels = 2, .format = SF_FORMAT_FLAC | SF_FORMAT_PCM_24};
    SNDFILE *flac = sf_open_fd(fileno(stream), SFM_WRITE, &info, SF_FALSE);
    for (int i = 0; i < RATE; i++)
        assert_int_equal(sf_writef_double(flac, (double[]){tone(i), 0}, 1), 1);
    sf_close(flac);
    enum { TAG = 20 };
    static char tagged[1 << 18] = "ID3\3\0\0\0\0\0\12";
    char *bytes = tagged + TAG;
    rewind(stream);
    size_t length = fread(bytes, 1, sizeof tagged - TAG, stream);
    fclose(stream);
    expect_tone(bytes, length, 0, 2e-7);
    expect_tone(tagged, TAG + length, 0, 2e-7);
    expect_cut(bytes, length / 2);
    bytes[length / 2] ^= 16;
    expect_cut(bytes, length);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_plain_form_of_wav),
        cmocka_unit_test(reads_an_extensible_wav_with_other_chunks),
        cmocka_unit_test(reads_a_wav_whose_chunks_are_faulty_or_out_of_order),
        cmocka_unit_test(notices_a_wav_that_is_cut_short),
        cmocka_unit_test(says_what_is_wrong),
        cmocka_unit_test(an_ogg_file_matches_the_formula_it_was_made_from),
        cmocka_unit_test(any_damage_to_an_ogg_file_is_noticed),
        cmocka_unit_test(an_mp3_with_a_tag_and_cover_art_has_its_exact_length),
        cmocka_unit_test(a_variable_rate_mp3_with_no_header_plays_to_its_end),
        cmocka_unit_test(a_flac_file_is_exact_and_its_damage_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
