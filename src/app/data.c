#include "app/data.h"

Path data_path(const char *relative) {
    return path_shorten(path_join(ITEMLAB_SOURCE_DIR, relative).text);
}
