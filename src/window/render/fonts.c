#include "window/render/fonts.h"

#include "core/base/text.h"
#include "core/base/utf8.h"
#include "core/os/data.h"

#include <stb_truetype.h>

enum { MOST_NAMED = 8 };

static const char WARNING_OWNER[] = "(missing characters)";

static const struct {
    const char *file, *package;
} FONTS[FACE_SCENE] = {
    [FACE_REGULAR] = {"DejaVuSansMono.ttf", "fonts-dejavu-core"},
    [FACE_BOLD] = {"DejaVuSansMono-Bold.ttf", "fonts-dejavu-core"},
    [FACE_JAPANESE] = {"VL-Gothic-Regular.ttf", "fonts-vlgothic"},
};

FontPaths fonts_find_built_in(void) {
    static const char *const FOLDERS[] = {"/usr/share/fonts/truetype/dejavu",
                                          "/usr/share/fonts/truetype/vlgothic",
                                          "/usr/share/fonts/dejavu-sans-mono-fonts",
                                          "/usr/share/fonts/vl-gothic-fonts",
                                          "/usr/share/fonts/TTF",
                                          "/usr/share/fonts/truetype",
                                          "/usr/local/share/fonts"};
    Path shipped = data_path("assets/fonts");
    FontPaths paths;
    for (int face = 0; face < FACE_SCENE; face++) {
        /* A font that is not found gets Debian's path, for the warning. */
        Path path = path_join(shipped.text, FONTS[face].file);
        for (int i = 0; i < COUNT_OF(FOLDERS) && !file_exists(path.text); i++)
            path = path_join(FOLDERS[i], FONTS[face].file);
        paths.of[face] = file_exists(path.text)
                             ? path
                             : path_join(FOLDERS[face == FACE_JAPANESE ? 1 : 0], FONTS[face].file);
    }
    return paths;
}

static void drop_scene_fonts(Fonts *fonts) {
    for (int i = 0; i < fonts->of_scene.count; i++)
        str_release(fonts->of_scene.at[i].file);
    fonts->of_scene.count = 0;
}

void fonts_free(Fonts *fonts) {
    for (int face = 0; face < FACE_SCENE; face++)
        str_release(fonts->built_in[face].file);
    drop_scene_fonts(fonts);
    array_free(&fonts->of_scene);
    array_free(&fonts->missing);
}

/* font_read has made sure that this works. */
void font_open(const Font *font, stbtt_fontinfo *info) {
    const uint8_t *bytes = (const uint8_t *)font->file->bytes;
    stbtt_InitFont(info, bytes, stbtt_GetFontOffsetForIndex(bytes, 0));
}

bool fonts_update(Fonts *fonts, const FontCache *cache) {
    if (fonts->version == cache->version || !array_reserve(&fonts->of_scene, cache->chosen.count + 1))
        return false;
    fonts->version = cache->version;
    drop_scene_fonts(fonts);
    for (int i = 0; i < cache->chosen.count; i++)
        fonts->of_scene.at[fonts->of_scene.count++] =
            (Font){FACE_SCENE, true, str_retain(cache->entries.at[cache->chosen.at[i]].file)};
    fonts->missing.count = fonts->missing_told = 0;
    log_clear(fonts->log, WARNING_OWNER);
    return true;
}

static const Font *if_it_has(const Font *font, uint32_t character) {
    if (!font->file)
        return NULL;
    stbtt_fontinfo info;
    font_open(font, &info);
    return stbtt_FindGlyphIndex(&info, (int)character) ? font : NULL;
}

static const Font *try_built_in(Fonts *fonts, Face face, uint32_t character) {
    Font *font = &fonts->built_in[face];
    const char *path = fonts->paths.of[face].text;
    if (!font->tried) {
        Error error;
        *font = (Font){face, true, font_read(path, &error)};
        if (!font->file) {
            error_at(&error, path, 0, "the font is %s, so some text will look wrong; install the package %s",
                     file_exists(path) ? "damaged" : "missing", FONTS[face].package);
            log_warning(fonts->log, &error);
        }
    }
    return if_it_has(font, character);
}

static void note_missing(Fonts *fonts, uint32_t character) {
    for (int i = 0; i < fonts->missing.count; i++)
        if (fonts->missing.at[i] == character)
            return;
    (void)array_push(&fonts->missing, character);
}

/* The scene's fonts come before the Japanese one, or Chinese text would be a mix of two styles. */
const Font *fonts_choose(Fonts *fonts, uint32_t character, bool bold) {
    const Font *font = bold ? try_built_in(fonts, FACE_BOLD, character) : NULL;
    if (!font)
        font = try_built_in(fonts, FACE_REGULAR, character);
    for (int i = 0; !font && i < fonts->of_scene.count; i++)
        font = if_it_has(&fonts->of_scene.at[i], character);
    if (!font)
        font = try_built_in(fonts, FACE_JAPANESE, character);
    /* Without the regular font, which has its own warning, nearly everything is missing. */
    if (!font && fonts->built_in[FACE_REGULAR].file)
        note_missing(fonts, character);
    return font;
}

void fonts_warn_of_missing(Fonts *fonts) {
    int count = fonts->missing.count - fonts->missing_told;
    if (count == 0)
        return;
    Text names = {0};
    for (int i = 0; i < count && i < MOST_NAMED; i++) {
        uint32_t character = fonts->missing.at[fonts->missing_told + i];
        text_add(&names, "%s%s (U+%04X)", i > 0 ? ", " : "", utf8_character(character).bytes, character);
    }
    if (count > MOST_NAMED)
        text_add(&names, " or %d more", count - MOST_NAMED);
    Problem problem = {.severity = SEVERITY_WARNING, .consequence = "a box is drawn instead"};
    snprintf(problem.owner, sizeof problem.owner, "%s", WARNING_OWNER);
    error_set(&problem.error,
              "no font has %s; name one that does in the scene, as in fonts = { \"my_font.ttf\" }",
              text_get(&names));
    log_clear(fonts->log, WARNING_OWNER);
    log_problem(fonts->log, &problem);
    text_free(&names);
    fonts->missing_told = fonts->missing.count;
}
