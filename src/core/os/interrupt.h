/* Signals from outside, and their like on Windows. */
#pragma once

#include <stdbool.h>

/* For the start of the program. Undoes what its parent blocked or ignored, where that would break it, and
   lets a write to a closed pipe or past the size limit fail like any other, rather than end the program. */
void interrupt_prepare(void);
/* Whether a write has met a pipe that nobody reads. */
bool interrupt_pipe_closed(void);
/* For a writer to a pipe of its own making, which is no reason to stop. */
void interrupt_forget_pipe(void);

/* Makes Ctrl-C, SIGTERM and the closing of a Windows terminal a request to finish in good order. A second one
 * ends the program at once. */
void interrupt_install(void);
bool interrupt_requested(void);
/* Makes that request from within. */
void interrupt_request(void);
