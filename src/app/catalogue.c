#include "app/catalogue.h"

#include "app/data.h"
#include "base/utf8.h"

#include <dirent.h>
#include <stdio.h>

enum { MOST_ENTRIES = 30, LARGEST_FILE = 1 << 20 };

/* From the text, since running a scene can take a while. Leaves `out` alone when the key is not plainly
 * there. */
static void find_string(const char *text, const char *key, char *out, size_t size) {
    const char *found = strstr(text, key);
    if (!found)
        return;
    found += strlen(key);
    snprintf(out, size, "%.*s", (int)strcspn(found, "\"\n"), found);
    utf8_drop_partial_tail(out);
}

static void add_file(Menu *menu, Path path) {
    for (int i = 0; i < menu->entries.count; i++) {
        if (file_is_same(menu->entries.at[i].path.text, path.text))
            return;
    }
    MenuEntry entry = {.path = path};
    snprintf(entry.title, sizeof entry.title, "%s", path_name(path.text));
    Error error;
    Str *text = file_read(path.text, LARGEST_FILE, &error);
    find_string(str_text(text), " title = \"", entry.title, sizeof entry.title);
    find_string(str_text(text), " description = \"", entry.description, sizeof entry.description);
    str_release(text);
    (void)array_push(&menu->entries, entry);
}

static int is_scene(const struct dirent *file) {
    return file->d_name[0] != '.' && text_ends_with(file->d_name, ".scene.lua");
}

static void add_folder(Menu *menu, const char *folder, int most) {
    struct dirent **files = NULL;
    int count = scandir(folder, &files, is_scene, alphasort);
    for (int i = 0; i < count; i++) {
        if (menu->entries.count < most)
            add_file(menu, path_join(folder, files[i]->d_name));
        free(files[i]);
    }
    free((void *)files);
}

void catalogue_fill(Menu *menu, const char *first) {
    menu->entries.count = 0;
    add_file(menu, path_join(".", first));
    add_folder(menu, path_folder(first).text, MOST_ENTRIES / 3);
    add_folder(menu, data_path("scripts/scenes").text, MOST_ENTRIES);
}
