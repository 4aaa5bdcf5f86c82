#!/usr/bin/env bash
# The linker says nothing when two folders' libraries define one name. It takes the first, for every caller.
source "$(dirname -- "${BASH_SOURCE[0]}")/../../support/common.sh"

# The sanitizer adds names of its own, which start with underscores.
nm --extern-only --defined-only "$(dirname -- "$ITEMLAB")"/src/*.a | awk 'NF == 3 && $3 !~ /^_/ { print $3 }' | sort >names
has names sim_step
uniq --repeated names >out
[[ ! -s out ]] || fail "these names are defined twice"
