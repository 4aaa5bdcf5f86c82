#include "core/base/text.h"
#include "core/os/native.h"
#include "core/os/windows/win32.h"

#include <ctype.h>
#include <string.h>

const char NATIVE_SEPARATORS[] = "/\\";

WidePath wide_path(const char *path) {
    WidePath wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, PATH_SIZE))
        wide.text[0] = L'\0';
    for (wchar_t *slash = wide.text; (slash = wcschr(slash, L'/'));)
        *slash = L'\\';
    return wide;
}

static bool has_drive(const char *path) {
    return isalpha((unsigned char)path[0]) && path[1] == ':';
}

static bool is_separator(char byte) {
    return byte == '/' || byte == '\\';
}

Path native_tidy_path(const char *path) {
    Path tidy;
    /* \\?\ only lifts the limit on a path's length, as the program's manifest does. */
    if (text_starts_with(path, "\\\\?\\UNC\\"))
        snprintf(tidy.text, sizeof tidy.text, "//%s", path + strlen("\\\\?\\UNC\\"));
    else
        snprintf(tidy.text, sizeof tidy.text, "%s",
                 text_starts_with(path, "\\\\?\\") && has_drive(path + 4) ? path + 4 : path);
    for (char *slash = tidy.text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    /* PowerShell completes a folder as '.\my scenes\', and passes that on with a quote for its last
       backslash. No file's name holds a quote. */
    if (text_ends_with(tidy.text, "\""))
        tidy.text[strlen(tidy.text) - 1] = '\0';
    if (has_drive(tidy.text))
        tidy.text[0] = (char)toupper((unsigned char)tidy.text[0]);
    return tidy;
}

size_t native_root_length(const char *path) {
    if (has_drive(path))
        return is_separator(path[2]) ? 3 : 2;
    if (!is_separator(path[0]))
        return 0;
    size_t length = 1;
    if (is_separator(path[1]) && path[2] && !is_separator(path[2])) {
        length = 2;
        for (int part = 0; part < 2; part++) { /* the server and the share */
            length += strcspn(path + length, NATIVE_SEPARATORS);
            length += path[length] ? 1 : 0;
        }
    }
    return length;
}

bool native_paths_equal(const char *a, const char *b) {
    return CompareStringOrdinal(wide_path(a).text, -1, wide_path(b).text, -1, TRUE) == CSTR_EQUAL;
}
