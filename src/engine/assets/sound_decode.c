#include "engine/assets/sound_decode.h"

#include "core/base/array.h"
#include "core/os/stream.h"

#include <math.h>
#include <mpg123.h>
#include <ogg/ogg.h>
#include <sndfile.h>

enum { MOST_SAMPLES = 1 << 26, LOWEST_RATE = 1000, HIGHEST_RATE = 768000, BLOCK = 4096 };

typedef struct Bytes {
    const uint8_t *at;
    size_t length;
} Bytes;

/* Headers may lack the length, or be wrong about it, so the samples are collected as they come. */
typedef struct Decoder {
    ARRAY(float) samples;
    long rate;
    bool is_cut;
    Error *error;
} Decoder;

static bool set_rate(Decoder *decoder, long rate) {
    decoder->rate = rate;
    return (rate >= LOWEST_RATE && rate <= HIGHEST_RATE) ||
           error_set(decoder->error, "its rate is not from %d to %d Hz", LOWEST_RATE, HIGHEST_RATE);
}

static bool add_sample(Decoder *decoder, double sample) {
    if (decoder->samples.count == MOST_SAMPLES)
        return error_set(decoder->error, "it is longer than %ld seconds", MOST_SAMPLES / decoder->rate);
    return array_push(&decoder->samples, isnan(sample) ? 0 : (float)fmin(fmax(sample, -1), 1)) ||
           error_no_memory(decoder->error);
}

static bool has_mark(Bytes file, size_t at, const char *mark) {
    return file.length >= at + strlen(mark) && memcmp(file.at + at, mark, strlen(mark)) == 0;
}

typedef struct MemoryFile {
    Bytes bytes;
    sf_count_t position;
} MemoryFile;

static sf_count_t memory_length(void *context) {
    return (sf_count_t)((const MemoryFile *)context)->bytes.length;
}

static sf_count_t memory_tell(void *context) {
    return ((const MemoryFile *)context)->position;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *context) {
    MemoryFile *file = context;
    sf_count_t from = whence == SEEK_CUR ? file->position : 0;
    if (whence == SEEK_END)
        from = memory_length(file);
    if (offset < -from || offset > SF_COUNT_MAX - from)
        return -1;
    return file->position = from + offset;
}

static sf_count_t memory_read(void *to, sf_count_t count, void *context) {
    MemoryFile *file = context;
    sf_count_t left = memory_length(file) - file->position;
    if (count > left)
        count = left;
    if (count <= 0)
        return 0;
    memcpy(to, file->bytes.at + file->position, (size_t)count);
    file->position += count;
    return count;
}

static SNDFILE *open_memory(MemoryFile *file, SF_INFO *info) {
    SF_VIRTUAL_IO io = {memory_length, memory_seek, memory_read, NULL, memory_tell};
    return sf_open_virtual(&io, SFM_READ, info, file);
}

/* `info` describes bare samples; for a file with a header it is all 0. */
static bool decode_with_sndfile(Decoder *decoder, Bytes bytes, SF_INFO info, const char *refusal) {
    MemoryFile memory = {bytes};
    SNDFILE *file = open_memory(&memory, &info);
    if (!file)
        return error_set(decoder->error, "%s", refusal);
    bool decoded = set_rate(decoder, info.samplerate);
    double block[BLOCK];
    for (sf_count_t count; decoded && (count = sf_readf_double(file, block, BLOCK / info.channels)) > 0;) {
        decoder->is_cut |= sf_error(file) != SF_ERR_NO_ERROR;
        for (sf_count_t i = 0; decoded && i < count; i++) {
            double sum = 0;
            for (int channel = 0; channel < info.channels; channel++)
                sum += block[i * info.channels + channel];
            decoded = add_sample(decoder, sum / info.channels);
        }
    }
    if ((info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC)
        decoder->is_cut |= info.frames != SF_COUNT_MAX && decoder->samples.count < info.frames;
    sf_close(file);
    return decoded;
}

static uint32_t little_endian(const uint8_t *bytes, size_t size) {
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

/* One that overruns ends with the file. */
static Bytes find_chunk(Bytes file, const char *name) {
    for (size_t at = 12; at + 8 <= file.length;) {
        size_t length = little_endian(file.at + at + 4, 4);
        size_t left = file.length - at - 8;
        if (has_mark(file, at, name))
            return (Bytes){file.at + at + 8, length < left ? length : left};
        at += 8 + length + length % 2;
    }
    return (Bytes){0};
}

/* As libsndfile names it; 0 for anything but plain integers and floats. */
static int plain_coding(Bytes format) {
    enum { INTEGER = 1, FLOAT = 3, EXTENSIBLE = 0xFFFE };
    static const int CODINGS[][9] = {
        [INTEGER] = {0, SF_FORMAT_PCM_U8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_PCM_32},
        [FLOAT] = {[4] = SF_FORMAT_FLOAT, [8] = SF_FORMAT_DOUBLE}};
    uint32_t coding = little_endian(format.at, 2);
    if (coding == EXTENSIBLE && format.length >= 26)
        coding = little_endian(format.at + 24, 2);
    uint32_t size = (little_endian(format.at + 14, 2) + 7) / 8;
    return coding <= FLOAT && size <= 8 ? CODINGS[coding][size] : 0;
}

/* libsndfile skips a damaged page without a word, so each is checked first, up to the stream's last. */
static bool decode_ogg(Decoder *decoder, Bytes file) {
    ogg_sync_state pages;
    ogg_sync_init(&pages);
    char *copy = ogg_sync_buffer(&pages, (long)file.length);
    if (!copy)
        return error_no_memory(decoder->error);
    memcpy(copy, file.at, file.length);
    ogg_sync_wrote(&pages, (long)file.length);
    ogg_page page;
    bool has_ended = false;
    while (!has_ended && ogg_sync_pageseek(&pages, &page) > 0)
        has_ended = ogg_page_eos(&page) != 0;
    ogg_sync_clear(&pages);
    if (!has_ended)
        return error_set(decoder->error, "the Ogg file is damaged");
    return decode_with_sndfile(decoder, file, (SF_INFO){0}, "the Ogg file holds neither Vorbis nor Opus");
}

static bool read_mp3(Decoder *decoder, mpg123_handle *mp3) {
    long rate = 0;
    if (mpg123_getformat(mp3, &rate, NULL, NULL) != MPG123_OK)
        return error_set(decoder->error, "the MP3 file is damaged");
    if (!set_rate(decoder, rate))
        return false;
    off_t promised = mpg123_length(mp3); /* by the encoder's header, which not every file has */
    int status = MPG123_OK;
    while (status == MPG123_OK) {
        float block[BLOCK];
        size_t size = 0;
        status = mpg123_read(mp3, block, sizeof block, &size);
        for (size_t i = 0; i < size / sizeof *block; i++)
            if (!add_sample(decoder, block[i]))
                return false;
    }
    decoder->is_cut = promised > 0 ? decoder->samples.count < promised
                                   : status != MPG123_NEED_MORE && status != MPG123_DONE;
    return true;
}

/* libsndfile uses mpg123 too, but stops at a guessed length, which can lose most of a file with a variable
 * bit rate. It also refuses padding after a tag. */
static bool decode_mp3(Decoder *decoder, Bytes file) {
    mpg123_handle *mp3 = mpg123_new(NULL, NULL);
    bool is_ready = mp3 &&
                    mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_MONO_MIX | MPG123_QUIET, 0) == MPG123_OK &&
                    mpg123_format_none(mp3) == MPG123_OK &&
                    mpg123_format2(mp3, 0, MPG123_MONO, MPG123_ENC_FLOAT_32) == MPG123_OK &&
                    mpg123_open_feed(mp3) == MPG123_OK && mpg123_feed(mp3, file.at, file.length) == MPG123_OK;
    bool decoded = is_ready ? read_mp3(decoder, mp3) : error_no_memory(decoder->error);
    mpg123_delete(mp3);
    return decoded;
}

/* It starts with a tag, or with a frame's eleven set bits after any zeros. Other formats may have that tag.
 */
static bool is_mp3(Bytes file) {
    size_t at = 0;
    while (at < file.length && file.at[at] == 0)
        at++;
    if (!has_mark(file, 0, "ID3"))
        return at + 1 < file.length && file.at[at] == 0xFF && file.at[at + 1] >= 0xE0;
    SF_INFO info = {0};
    SNDFILE *other = open_memory(&(MemoryFile){file}, &info);
    if (other)
        sf_close(other);
    return !other || (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
}

/* libsndfile does not tell that a WAV file is cut short. It also refuses one whose chunks are out of order,
 * or that has a faulty chunk of no use to us. So it gets plain samples bare. */
static bool decode_wav(Decoder *decoder, Bytes file) {
    enum { MP3 = 0x55 };
    Bytes format = find_chunk(file, "fmt ");
    Bytes data = find_chunk(file, "data");
    if (format.length < 16 || !data.at)
        return error_set(decoder->error, "the WAV file is damaged");
    if (little_endian(format.at, 2) == MP3)
        return decode_mp3(decoder, data);
    /* A recorder that streams cannot know the length, and gives about 2 or 4 GB. */
    uint32_t promised = little_endian(data.at - 4, 4);
    decoder->is_cut = promised > data.length && promised <= SOUND_LARGEST_FILE;
    if (!set_rate(decoder, little_endian(format.at + 4, 4)))
        return false;
    const char *refusal = "the WAV file holds neither plain PCM nor another coding that can be read";
    int coding = plain_coding(format);
    if (!coding)
        return decode_with_sndfile(decoder, file, (SF_INFO){0}, refusal);
    SF_INFO info = {.samplerate = (int)decoder->rate,
                    .channels = (int)little_endian(format.at + 2, 2),
                    .format = SF_FORMAT_RAW | SF_ENDIAN_LITTLE | coding};
    return decode_with_sndfile(decoder, data, info, refusal);
}

static bool decode(Decoder *decoder, Bytes file) {
    if (has_mark(file, 0, "RIFF") && has_mark(file, 8, "WAVE"))
        return decode_wav(decoder, file);
    if (has_mark(file, 0, "OggS"))
        return decode_ogg(decoder, file);
    if (is_mp3(file))
        return decode_mp3(decoder, file);
    return decode_with_sndfile(decoder, file, (SF_INFO){0},
                               has_mark(file, 0, "fLaC") ? "the FLAC file is damaged"
                                                         : "it is not a WAV, Ogg, MP3 or FLAC file");
}

Sound *sound_decode(const void *bytes, size_t length, Error *error) {
    Decoder decoder = {.error = error};
    int saved = stream_silence_stderr(); /* libsndfile lets mpg123 complain there */
    bool decoded = decode(&decoder, (Bytes){bytes, length});
    stream_restore_stderr(saved);
    Sound *sound = NULL;
    if (decoded && decoder.samples.count == 0) {
        error_set(error, "it has no samples%s", decoder.is_cut ? ", as it is cut short or damaged" : "");
    } else if (decoded) {
        sound = sound_new((int)decoder.rate, decoder.samples.count);
        if (sound) {
            memcpy(sound->samples, decoder.samples.at, (size_t)sound->count * sizeof(float));
            sound->is_cut = decoder.is_cut;
        } else {
            error_no_memory(error);
        }
    }
    array_free(&decoder.samples);
    return sound;
}
