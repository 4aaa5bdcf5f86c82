/* Makes a C++ library's misuse of freed memory certain to show. A forked child has its parent's heap, and so
   crashes where the parent would. A child on Windows has a heap of its own, in which it might be lucky. */
#pragma once

/* From now on, what is deleted is overwritten and held. Only for a program with one thread. */
void quarantine_start(void);
/* Frees what is held. Ends the program if any of it was deleted twice. */
void quarantine_release(void);
