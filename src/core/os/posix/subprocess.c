#include "core/os/subprocess.h"

#include "core/base/array.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* libuv can only start a program afresh. fork runs a function of this one, whichever program that is, and
   does not load the libraries again. */
bool subprocess_survives(void (*function)(const char *argument), const char *argument, int seconds) {
    /* The child tells of its success itself: while SIGCHLD is ignored, nobody can learn its exit status. */
    bool *returned = mmap(NULL, sizeof *returned, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (returned == MAP_FAILED)
        return true;
    pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_CPU, &(struct rlimit){(rlim_t)seconds, (rlim_t)seconds});
        /* The parent's handlers must not keep the child alive. */
        const int endings[] = {SIGINT, SIGTERM, SIGSEGV, SIGBUS, SIGFPE, SIGILL};
        for (int i = 0; i < COUNT_OF(endings); i++)
            signal(endings[i], SIG_DFL);
        function(argument);
        *returned = true;
        _exit(0); /* exit would flush the parent's streams a second time */
    }
    while (child > 0 && waitpid(child, NULL, 0) < 0 && errno == EINTR)
        continue;
    bool survived = child < 0 || *returned;
    munmap(returned, sizeof *returned);
    return survived;
}
