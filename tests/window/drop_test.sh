#!/usr/bin/env bash
# What is dropped on the window opens, and what cannot open leaves the scene running.
source "$(dirname "${BASH_SOURCE[0]}")/../support/window.sh"
cc -o drop_file "$root/tests/support/programs/drop_file.c" -lX11
drop() { check timeout 60 ./drop_file "$window" "file://$work/$1"; }

scene "$root/scripts/plane.lua"
start test.scene.lua
echo 'print("one")' >"紙 a.lua"
drop %E7%B4%99%20a.lua
await titled ' a.lua - itemlab$'
echo 'print("two")' >"紙 a.lua"
await said "[紙 a] two"

touch notes.txt
drop notes.txt
await said "cannot open notes.txt: drop a scene, a script or a project's folder"
mkdir project
drop project
await said "no main.scene.lua"
check titled ' a.lua - itemlab$'
echo 'return { title = "Dropped", items = {} }' >project/main.scene.lua
drop project
await titled '^Dropped - itemlab$'
kill -INT "$pid"
finish 1
