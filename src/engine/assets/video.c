#include "engine/assets/video.h"

#include "core/base/array.h"
#include "core/os/file.h"
#include "core/os/process.h"
#include "engine/assets/matroska.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>

typedef struct Format {
    const char *ending, *container;
    const char *encoders[2]; /* of pictures and of sound */
    const char *options[12];
    bool needs_even_sides;
} Format;

static const Format FORMATS[] = {
    {".mp4",
     "mp4",
     {"libx264", "aac"},
     {"-preset", "veryfast", "-crf", "18", "-movflags", "+faststart"},
     true},
    {".webm",
     "webm",
     {"libvpx-vp9", "libopus"},
     {"-deadline", "realtime", "-cpu-used", "6", "-row-mt", "1", "-crf", "24", "-b:v", "0"}},
};

struct Video {
    Process *ffmpeg;
    Path path;
    Path draft; /* written in its stead while an earlier file has the name; otherwise empty */
    MatroskaFormat format;
    int64_t frames, samples;
    Text unsent;
    bool has_failed;
};

static const Format *format_of(const char *path) {
    const char *ending = strrchr(path, '.');
    for (int i = 0; ending && i < COUNT_OF(FORMATS); i++) {
        if (strcasecmp(ending, FORMATS[i].ending) == 0)
            return &FORMATS[i];
    }
    return NULL;
}

bool video_is_named(const char *path) {
    return format_of(path) != NULL;
}

static Process *start(const char *const *arguments, Error *error) {
    Process *ffmpeg = process_start(arguments);
    if (!ffmpeg && errno == ENOENT)
        error_set(error, "a video needs the program ffmpeg, which is not on the PATH; on Debian or Ubuntu, "
                         "install it with: sudo apt install ffmpeg; on Windows: winget install ffmpeg");
    else if (!ffmpeg)
        error_set(error, "a video needs the program ffmpeg, which cannot be started: %s",
                  error_reason(errno));
    return ffmpeg;
}

/* ffmpeg's first line gives the cause, and the others what followed from it. */
static bool explain(const char *what, int status, const Text *printed, Error *error) {
    char line[512];
    text_copy_line(text_get(printed), 1, line, sizeof line);
    if (status < 0)
        return error_set(error, "%s: ffmpeg was ended by signal %d", what, -status);
    return line[0] ? error_set(error, "%s: ffmpeg says: %s", what, line)
                   : error_set(error, "%s: ffmpeg stopped with status %d", what, status);
}

bool video_check(const char *path, Error *error) {
    const Format *format = format_of(path);
    assert(format);
    Process *ffmpeg = start((const char *[]){"ffmpeg", "-hide_banner", "-encoders", NULL}, error);
    if (!ffmpeg)
        return false;
    Text list = {0};
    int status = process_finish(ffmpeg, &list);
    bool is_able = status == 0 ? !list.failed || error_no_memory(error)
                               : explain("cannot make a video", status, &list, error);
    for (int i = 0; is_able && i < COUNT_OF(format->encoders); i++) {
        char word[32];
        snprintf(word, sizeof word, " %s ", format->encoders[i]);
        is_able = strstr(text_get(&list), word) ||
                  error_set(error,
                            "this ffmpeg lacks the encoder %s, which %s needs: install a full build, or "
                            "try --video with a name that ends in %s",
                            format->encoders[i], format->ending, FORMATS[format == FORMATS ? 1 : 0].ending);
    }
    text_free(&list);
    return is_able;
}

static Process *start_encoding(const Video *video, Error *error) {
    const Format *format = format_of(video->path.text);
    int right = format->needs_even_sides ? video->format.width % 2 : 0;
    int bottom = format->needs_even_sides ? video->format.height % 2 : 0;
    char filters[256], target[PATH_SIZE + 8];
    /* Frames are timed by their count, as 1/60 s is no whole number of the stream's units. Players guess the
       colours of a file that does not name them. */
    snprintf(filters, sizeof filters,
             "settb=1/%d,setpts=N,pad=iw+%d:ih+%d,fillborders=right=%d:bottom=%d:mode=smear,"
             "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp",
             VIDEO_FRAME_RATE, right, bottom, right, bottom);
    /* "file:" keeps a name from being read as an option or an address. */
    snprintf(target, sizeof target, "file:%s", video->draft.text[0] ? video->draft.text : video->path.text);
    // clang-format off
    const char *arguments[64] = {
        "ffmpeg", "-loglevel", "error", "-xerror", "-y",
        "-probesize", "32", "-f", "matroska", "-i", "pipe:0",
        "-vf", filters, "-pix_fmt", "yuv420p", "-color_range", "tv", "-colorspace", "bt709",
        "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-af", "asetpts=N/SR/TB", "-b:a", "160k",
        "-c:v", format->encoders[0], "-c:a", format->encoders[1],
        "-fflags", "+bitexact", "-f", format->container};
    // clang-format on
    int count = 0;
    while (arguments[count])
        count++;
    for (int i = 0; format->options[i]; i++)
        arguments[count++] = format->options[i];
    arguments[count] = target;
    return start(arguments, error);
}

/* A crash leaves the draft, so it has a name that players open. */
static bool make_draft(Video *video, Error *error) {
    FileInfo earlier = file_info(video->path.text);
    return earlier.kind != FILE_KIND_REGULAR || earlier.size == 0 ||
           file_write_numbered(path_shorten(file_destination(video->path.text).text).text, "", 0,
                               &video->draft, error);
}

static bool settle_draft(const Video *video, bool is_whole, Error *error) {
    const char *draft = video->draft.text;
    if (!draft[0] || (is_whole && file_rename_over(draft, video->path.text)))
        return is_whole;
    if (is_whole)
        error_set(error, "cannot write it: %s", error_reason(errno));
    error_add(error, "the earlier file is unchanged");
    if (file_info(draft).size > 0)
        error_add(error, "what was written is in %s", draft);
    else
        file_remove(draft);
    return false;
}

Video *video_create(const char *path, int width, int height, int sample_rate, Error *error) {
    Video *video = malloc(sizeof *video);
    if (!video) {
        error_no_memory(error);
        return NULL;
    }
    *video = (Video){.path = path_join(".", path), .format = {width, height, VIDEO_FRAME_RATE, sample_rate}};
    if (!make_draft(video, error)) {
        free(video);
        return NULL;
    }
    video->ffmpeg = start_encoding(video, error);
    if (!video->ffmpeg) {
        settle_draft(video, false, error);
        free(video);
        return NULL;
    }
    matroska_add_header(&video->unsent, video->format);
    return video;
}

static bool send_block(Video *video, MatroskaTrack track, double seconds, const void *bytes, size_t length) {
    Text *unsent = &video->unsent;
    matroska_begin_block(unsent, track, seconds, length);
    video->has_failed = video->has_failed || unsent->failed ||
                        !process_write(video->ffmpeg, unsent->bytes, unsent->length) ||
                        !process_write(video->ffmpeg, bytes, length);
    if (!video->has_failed)
        text_clear(unsent);
    return !video->has_failed;
}

bool video_add_frame(Video *video, const Image *frame) {
    assert(frame->width == video->format.width && frame->height == video->format.height);
    return send_block(video, MATROSKA_PICTURES, (double)video->frames++ / VIDEO_FRAME_RATE, frame->pixels,
                      4 * (size_t)frame->width * (size_t)frame->height);
}

bool video_add_sound(Video *video, const float *samples, int count) {
    double seconds = (double)video->samples / video->format.sample_rate;
    video->samples += count;
    return send_block(video, MATROSKA_SOUND, seconds, samples, 2 * (size_t)count * sizeof *samples);
}

bool video_has_failed(Video *video) {
    video->has_failed = video->has_failed || process_has_ended(video->ffmpeg);
    return video->has_failed;
}

bool video_finish(Video *video, Error *error) {
    Text printed = {0};
    int status = process_finish(video->ffmpeg, &printed);
    /* Some versions tell of a full disk, and then exit with 0. */
    bool is_whole = status == 0 && !video->has_failed && !strstr(text_get(&printed), "Error");
    if (video->unsent.failed)
        error_no_memory(error);
    else if (!is_whole)
        explain("cannot write it", status, &printed, error);
    is_whole = settle_draft(video, is_whole, error);
    if (!is_whole)
        error_locate(error, video->path.text, 0);
    text_free(&printed);
    text_free(&video->unsent);
    free(video);
    return is_whole;
}
