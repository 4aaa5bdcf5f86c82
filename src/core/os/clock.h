/* Wall time, for pacing and measuring. Nothing that decides a trace may read it. */
#pragma once

/* Seconds since an arbitrary moment; never goes back. */
double clock_now(void);
/* The milliseconds for which the window message that this thread last took had waited, on Windows' coarse
   clock. 0 on a system that has no such messages. */
unsigned clock_message_age(void);
/* A signal may end it early. */
void clock_sleep(double seconds);
