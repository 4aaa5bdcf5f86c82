#include "core/os/data.h"

#include <uv.h>

Path data_program(void) {
    Path program = {""};
    return uv_exepath(program.text, &(size_t){sizeof program.text}) == 0 ? path_join(".", program.text)
                                                                         : (Path){""};
}

static bool holds_data(const char *program, const char *folder) {
    return program[0] && file_is_folder(path_join(path_beside(program, folder).text, "assets/shaders").text);
}

/* An installed program finds its files from its own place, so the prefix may move. One in a build folder uses
   the checkout's. */
Path data_path(const char *relative) {
    Path program = data_program();
    const char *folder =
        holds_data(program.text, ITEMLAB_DATA_FROM_PROGRAM) ? ITEMLAB_DATA_FROM_PROGRAM : ITEMLAB_SOURCE_DIR;
    return path_shorten(path_join(path_beside(program.text, folder).text, relative).text);
}
