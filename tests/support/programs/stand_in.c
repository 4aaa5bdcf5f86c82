/* Under Wine, NAME.exe stands in for the machine's own NAME, of which there may be no Windows build at hand.
   Wine gives such a program no pipes, so it gets all of its input at the end, through a file.
   With $STAND_IN_FAILS it fails instead, after about 4 MB of input. */
#include "core/os/data.h"
#include "core/os/folder.h"
#include "core/os/program.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

static bool copy(FILE *from, FILE *to) {
    char block[1 << 16];
    for (size_t length; from && to && (length = fread(block, 1, sizeof block, from)) > 0;)
        fwrite(block, 1, length, to);
    return from && to && fclose(from) == 0 && fclose(to) == 0;
}

/* Z: is Wine's name for the machine's root. */
static char *without_drive(char *argument) {
    char *drive = strstr(argument, "Z:/");
    if (drive)
        memmove(drive, drive + 2, strlen(drive + 2) + 1);
    return argument;
}

int main(int count, char **arguments) {
    enum { FAILURE = 125, MOST = 128 };
    program_start();
    for (int bytes = 0; getenv("STAND_IN_FAILS") && getchar() != EOF;) {
        if (++bytes > 4 << 20)
            return FAILURE;
    }
    uv_lib_t ntdll;
    int (*spawn)(char *const *words, int waits) = NULL;
    Path folder, program = data_program();
    if (count > MOST || uv_dlopen("ntdll.dll", &ntdll) ||
        uv_dlsym(&ntdll, "__wine_unix_spawnvp", (void **)&spawn) ||
        !folder_make_unique("Z:/tmp", "itemlab-XXXXXX", &folder, &(Error){0}))
        return FAILURE;
    Path place = folder;
    char *words[MOST + 5] = {
        (char[]){"/bin/sh"}, (char[]){"-c"},
        (char[]){"n=${1##*/}; shift; exec \"${n%.exe}\" \"$@\" <\"$0/in\" >\"$0/out\" 2>&1"},
        without_drive(place.text), program.text};
    for (int i = 1; i < count; i++)
        words[4 + i] = without_drive(arguments[i]);
    int status =
        copy(stdin, file_open(path_join(folder.text, "in").text, OPEN_WRITE)) ? spawn(words, true) : FAILURE;
    if (!copy(file_open(path_join(folder.text, "out").text, OPEN_READ), stdout))
        status = FAILURE;
    folder_remove(folder.text);
    return status;
}
