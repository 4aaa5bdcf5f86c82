# shellcheck shell=bash
# Sourced: builds a locale whose decimal mark is a comma, and makes it that of every later command.
export LOCPATH=$PWD/locales
mkdir "$LOCPATH"
encoding=ISO-8859-1 # which is the quicker to build
if is_windows; then encoding=UTF-8; fi # Wine reads the names of files in it
localedef -i de_DE -f "$encoding" "$LOCPATH/de_DE"
export LC_ALL=de_DE 2>/dev/null
[[ $(locale decimal_point) == , ]] || fail "the locale has no decimal comma"
