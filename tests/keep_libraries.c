/* Linked into the sanitized programs only. SDL unloads the GL driver before the leak check runs, which would
   leave the driver's own allocations without a name for leaks.supp to match. */
int dlclose(void *handle);

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
