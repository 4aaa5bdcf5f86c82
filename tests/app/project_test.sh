#!/usr/bin/env bash
# `itemlab new` and `itemlab check`.
source "$(dirname "$0")/../support/common.sh"

run 0 new "a/紙 plane"
mv "a/紙 plane" project
run 0 test project
has out "2 passed, 0 failed"
run 0 check project
has out "3 files: 0 errors, 0 warnings"
program=$(its_path "$(realpath "$ITEMLAB")")
if is_windows; then program+=.exe; fi
has project/.vscode/launch.json "\"executable\": \"$program\""
printf '1 grab plane\n1 release plane\n' >throw.txt
run 0 project --headless --ticks 187 --input throw.txt --trace -
has out "187,plane,0,0,32.72"

echo "mine" >project/plane.lua
rm project/plane_spec.lua project/.luarc.json
ln -s nowhere project/.luarc.json
run 0 new project
has out "kept    project/plane.lua"
has out "created project/plane_spec.lua"
[[ $(<project/plane.lua) == mine && ! -e project/nowhere ]] || fail "a file was overwritten"
refuses 2 "a project needs a folder" new throw.txt
refuses 2 "usage: itemlab new DIR" new
refuses 2 "this is a folder" a --headless

mkdir -p toys/scenes
cat >toys/scenes/toys.scene.lua <<'END'
return {
  items = { { name = "chest", script = "../chest.lua", model = "gone.obj" },
            { name = "jar", script = "../jar.lua", nodes = { { name = "lid" } } } },
  templates = { coin = { script = "../coin.lua" } },
}
END
printf 'item:onStart(function()\n  item.state.list[1] = 1\n  print("a tick ran")\nend)\n' >toys/chest.lua
echo 'local lid = item:subNode("lid")' >toys/jar.lua
printf '\n\nitem:getPositon()\n' >toys/coin.lua
printf 'local a = 1\nif a != 2 then end\n' >toys/alone.lua
printf 'it("x", function()\n' >toys/toys_spec.lua
run 1 check toys
has err "toys/coin.lua:3: item has no member 'getPositon' (did you mean 'getPosition'?)"
has err "toys/alone.lua:2: "
has err "toys/chest.lua:2: warning: "
has err "toys/scenes/gone.obj:1: warning: "
has err "toys/toys_spec.lua:2: "
has out "6 files: 3 errors, 2 warnings"
lacks out "a tick ran"
[[ $(grep -cvE '^[^:]+:[0-9]+: ' err) == 0 ]] || fail "a line has no place"

# A script is checked in its scene, and warnings alone are no failure.
: >toys/coin.lua
run 0 check toys/jar.lua
lacks err "no node"
echo 'local up = -Vector3(0, -1, 0)' >strict.lua
refuses 0 "strict.lua:1: warning: the operator - of Vector3" check --strict strict.lua
refuses 2 "nothing.lua" check nothing.lua
refuses 2 "usage: itemlab check" check --quick
(cd toys && run 1 check)

run 0 check "$root"/scripts/{*.lua,scenes,playground,tutorial,runaway,lib}
has out " 0 errors, 0 warnings"

# An installed copy has no checkout. So a shipped scene's description names no path in one, and a file that it
# invites you to edit comes from `itemlab new`.
run 0 new fresh
grep -h '^ *description = ' "$root"/scripts/scenes/*.scene.lua >descriptions
lacks descriptions scripts/
invitations=0
while read -r description; do
  [[ $description =~ [Ee]dit\ ([^ ]+\.lua) ]] || continue
  [[ -f fresh/${BASH_REMATCH[1]} && $description == *"itemlab new"* ]] || fail "no such file to edit: $description"
  invitations=$((invitations + 1))
done <descriptions
((invitations > 0)) || fail "no scene says which file to edit"
