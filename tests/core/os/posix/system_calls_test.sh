#!/usr/bin/env bash
# Only core/os calls the system. The include check cannot show that, as stdio.h and stdlib.h declare system calls
# too, so this reads what each folder's library imports.
source "$(dirname -- "${BASH_SOURCE[0]}")/../../../support/common.sh"
export LC_ALL=C
libraries=$(dirname -- "$ITEMLAB")/src

# What any folder may take from the C library: computing, and streams that are open already.
portable='mem[a-z]+|str[a-z_]+|stpcpy|bcmp|(m|c|re)alloc|aligned_alloc|free|qsort|bsearch|l*(abs|div)|ato[fil]+'
portable+='|to(low|upp)er|is(alnum|alpha|cntrl|digit|lower|print|punct|space|upper|xdigit)|ctype_[a-z_]+'
portable+='|(ldexp|frexp|modf|copysign|scalbn)f?|setjmp|longjmp|abort|assert_fail|stack_chk_fail|errno_location'
portable+='|v?(f|s|sn)?printf|sscanf|f?(put|get)(c|s|char)|f(read|write|flush|close|seek|tell|error|eof)|rewind'
portable+='|clearerr|std(in|out|err)'
# Functions of other libraries that open a file by its path. assimp is given our own functions to open files with.
by_path='uv_.*|stbi_(loadf?(_16)?|info|write_(png|bmp|tga|jpg|hdr))|sf_open|mpg123_open(_fixed)?(_64)?'
by_path+='|aiImportFile|json_(load|dump)_file|SDL_(RWFromFile|LoadFile)|luaL_loadfilex'

nm -D --defined-only "$(ldd "$ITEMLAB" | awk '/libc\.so/ { print $3 }')" | awk -F '[ @]' '{ print $3 }' | sort -u >libc

# system_calls LIBRARY: one name a line, without the marks that glibc's headers add.
system_calls() {
  nm -u "$1" | awk '$1 == "U" { print $2 }' | sort -u >imports
  comm -12 imports libc | sed -E 's/^_+(isoc[0-9]+_)?//; s/_chk$//' | grep -vxE "$portable" || true
  grep -xE "$by_path" imports || true
}

system_calls "$libraries/libitemlab_core_os.a" >out
for call in fork getenv open_memstream uv_fs_open; do has out "$call"; done

while read -r _ folder _; do
  [[ $folder != core/os ]] || continue
  system_calls "$libraries/libitemlab_${folder/\//_}.a" >out
  # A spec is a plain Lua program, which Lua's own library loads and which may open files itself.
  [[ $folder != app ]] || sed -i '/^luaL_loadfilex$/d' out
  [[ ! -s out ]] || fail "$folder must reach these through core/os"
done < <(grep '^folder ' "$root/src/folders.txt")
