#!/usr/bin/env bash
# Usage: docs/images/compare.sh ITEMLAB        Makes compare.gif: a throw, two saves, and a property being dragged.
set -euo pipefail
itemlab=$(realpath "$1") here=$(realpath "$(dirname "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$itemlab" new . >/dev/null
sed 's/throwSpeed = { 10,/throwSpeed = { 11,/' plane.lua >faster.lua
sed 's/baseDrag = { 0.005,/baseDrag = { 0.15,/' faster.lua >rougher.lua
{
  printf '%s\n' "1 grab plane" "1 hand 0 1.5 0 -2 0 0" "20 release plane"
  printf '%s\n' "250 reload plane.lua faster.lua" "340 reload plane.lua rougher.lua"
  for step in {0..15}; do echo "$((410 + 6 * step)) set plane.wingArea=0.$(printf %03d $((110 - 6 * step)))"; done
} >input.txt
"$itemlab" . --headless --input input.txt --ticks 510 --size 640x360 --gif "$here/compare.gif"
