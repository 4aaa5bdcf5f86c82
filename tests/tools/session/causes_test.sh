#!/usr/bin/env bash
# A doubtful value, a changed buffer and a file in another encoding each get a message that names the cause.
source "$(dirname "$0")/../../support/common.sh"

# shows KEYS: writes a scene of one item.
shows() { echo "return { items = { { name = 'a', $1 } } }" >main.scene.lua; }
call=(. --headless --ticks 1)

cat >m.gltf <<'END'
{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
 "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "m.bin", "byteLength": 36}]}
END
printf 'AAA?AAA?AAA?zzz?AAA?AAA?AAA?zzz?AAA?' >m.bin
shows "model = 'm.gltf'"
run 0 "${call[@]}" --record take.jsonl
run 0 --headless --input take.jsonl
lacks err warning
sed -i s/zzz/yyy/ m.bin
refuses 0 "m.bin: warning: this model has changed" --headless --input take.jsonl

printf 'mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >m.obj
printf 'newmtl m\nmap_Kd \x95\x5c.png\n' >m.mtl
shows "model = 'm.obj'"
refuses 0 "name in 'm.mtl' is not UTF-8" "${call[@]}"
shows "model = 'm.obj', texture = 'none.png'"
refuses 0 "the scene's 'texture' key names 'none.png'" "${call[@]}"
shows "model = 'm.obj', modelFront = '+x'"
refuses 1 "a node with a 'rotation'" "${call[@]}"
for pair in m.mtl:m.obj m.obj:m.obj m.gltf:m.gltf; do
  iconv -f latin1 -t utf-16 "${pair%:*}" >wide
  mv wide "${pair%:*}"
  shows "model = '${pair#*:}'"
  refuses 0 "save the file as UTF-8" "${call[@]}"
done

script=$'caf\xe9.lua'
echo 'local p = item:properties { c = Color(1, 1, 1), s = "" } item:onUpdate(function() print(p.s:byte()) end)' >a.lua
refuses 0 "from 0 to 1" a.lua --headless --ticks 1 --set a.c=255,128,0
run 0 a.lua --headless --ticks 1 --set a.c=1,0.5,0 --set a.s=é
lacks err warning
if ! skips_on_windows "arguments and the names of files are always Unicode on Windows"; then
  refuses 0 "not UTF-8" a.lua --headless --ticks 1 --set $'a.s=\xe9' --record value.jsonl
  run 0 --headless --input value.jsonl
  has out 233
  cp a.lua "$script"
  run 0 "$script" --headless --ticks 1 --record path.jsonl
  run 0 --headless --input path.jsonl
  lacks err warning
fi
LC_ALL=C sed -i $'2s/source/\xe9/' take.jsonl
refuses 2 "take.jsonl:2: this line is not UTF-8" --headless --input take.jsonl
