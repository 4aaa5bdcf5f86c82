# shellcheck shell=bash
# Sourced by the shell tests: what differs when $ITEMLAB runs the Windows build under Wine.

is_windows() { [[ ${ITEMLAB_SYSTEM-} == Windows ]]; }

# skips_on_windows REASON || COMMAND
skips_on_windows() { is_windows && echo "Skipped: $1"; }

# A path as the program writes it, and the reverse.
its_path() { if is_windows; then echo "Z:$1"; else echo "$1"; fi; }
our_path() { if is_windows; then winepath --unix "$1"; else echo "$1"; fi; }
