#!/usr/bin/env bash
# `itemlab test`: finding specs, the reports, the exit status, cleaning up, and --watch.
set -euo pipefail
itemlab=$(realpath "${ITEMLAB:?}")
manual=$(realpath "$(dirname "$0")/../../docs/testing.md")
# shellcheck source=tests/support/system.sh
source "$(dirname "$0")/../support/system.sh"
work=$(mktemp -d)
watcher=
trap '[[ -z $watcher ]] || kill "$watcher"; rm -rf "$work"' EXIT
cd "$work"
mkdir tmp empty
is_windows || export TMPDIR=$work/tmp # Wine would look for its server there

fail() {
  printf '%s\n--- stdout\n%s\n--- stderr\n%s\n' "line ${BASH_LINENO[-2]}: $1" "$(cat out)" "$(cat err)"
  exit 1
}

# run STATUS ARGUMENT...
run() {
  local status=0
  "$itemlab" test "${@:2}" >out 2>err || status=$?
  [[ $status == "$1" ]] || fail "expected status $1, got $status"
}

has() { grep -qF -- "$2" "$1" || fail "expected '$2' in $1"; }
lacks() { ! grep -qF -- "$2" "$1" || fail "did not expect '$2' in $1"; }
ends() { [[ $(tail -n 1 out) == "$1" ]] || fail "expected the last line '$1'"; }
spec() { mkdir -p "$(dirname "$1")" && cat >"$1"; }

# The manual's example passes.
awk '/^```lua/ { on = 1; next } on && /^```/ { exit } on' "$manual" | spec ball_spec.lua
run 0 ball_spec.lua
ends "1 passed, 0 failed"

# Folders are searched, in order of name. Each file has its own globals and modules.
spec "good/a 紙_spec.lua" <<'LUA'
leak = require "helper"
it("first", function() assert.equal("outer", leak) end)
pending("later")
LUA
spec good/deep/b_spec.lua <<'LUA'
it("second", function()
  assert.is_nil(leak)
  assert.equal("inner", (require "helper"))
  assert.equal('return "inner"\n', lab.read("helper.lua"))
  assert.equal("good/deep", lab.specFolder)
  assert.same({ "a 紙_spec.lua", "deep", "helper.lua" }, lab.list(".."))
  assert.has_error(function() lab.list("absent") end, "no such folder")
end)
LUA
spec good/helper.lua <<<'return "outer"'
spec good/deep/helper.lua <<<'return "inner"'
spec good/.hidden/c_spec.lua <<<'error("hidden")'
skips_on_windows "Wine shows a link to a folder as a folder" || ln -s .. good/deep/loop
run 0 good good/deep/b_spec.lua --verbose
[[ $(cat out) == $'passed first\npending later\npassed second\n2 passed, 0 failed' ]] || fail "wrong report"
run 0 good --filter sec
ends "1 passed, 0 failed"
run 0 good --filter=sec --filter first
ends "2 passed, 0 failed"

# Running nothing is a failure; a wrong call is told apart from one.
run 1 empty
has err "no test ran"
run 1 good --filter absent
has err "filter"
run 2 missing
has err "missing: cannot read it"
run 2 good --filtre x
has err "did you mean '--filter'"
run 2 good --filter
run 2 good --format xml
run 2 --output good/helper.lua good
has good/helper.lua outer
run 0 --help
has out --watch

spec hooks_spec.lua <<'LUA'
local function say(word) return function() io.write(word, " ") end end
describe("outer", function()
  setup(say "setup"); teardown(say "teardown"); before_each(say "b1"); after_each(say "a1")
  describe("inner", function()
    before_each(say "b2"); after_each(say "a2")
    it("one", say "one")
  end)
  it("two", say "two")
end)
LUA
run 0 hooks_spec.lua
has out "setup b1 b2 one a2 a1 b1 two a1 teardown"

spec bad_spec.lua <<'LUA'
local function check(value)
  assert.equal(1, value)
end
describe("sums", function()
  it("add <up> # TODO", function()
    print("noise")
    check(2)
  end)
  it("pass", function() end)
  it("raise a table", function() error({ code = "\1\255" }) end)
  it("exit", function() os.exit(0) end)
  it("hide a script's error", function()
    lab.script("item:onUpdate(function()\n error('unseen') end)"):step()
    collectgarbage()
  end)
  it("ask too early", function()
    local world = lab.script("item:onUpdate(function() error('late') end)")
    world:errors()
    world:step()
  end)
  it("wait in vain", function() lab.script(""):stepUntil(function() end, 5) end)
  it("misspell an option", function() lab.script("", { sead = 1 }) end)
  it("misspell a verb", function() lab.script(""):send("grap script") end)
  it("nest", function() it("inside", print) end)
  describe("unprepared", function()
    before_each(function() error("no fixture") end)
    after_each(function() print("cleaned") end)
    it("body", function() print("reached") end)
  end)
end)
LUA
spec broken_spec.lua <<<'it("never"'
run 1 bad_spec.lua broken_spec.lua
ends "1 passed, 11 failed"
for text in "FAILED sums add <up>" "bad_spec.lua:2: not equal" "expected: 1" "actual:   2" \
  "called from bad_spec.lua:7" "bad_spec.lua:10: { code" "bad_spec.lua:11: a spec cannot call os.exit" \
  "bad_spec.lua:12: a world had an error" " script.lua:2: unseen" "script.lua:1: late" \
  "bad_spec.lua:21: the condition is still false after 5 ticks" "did you mean 'seed'" "did you mean 'grab'" \
  "inside a test" "bad_spec.lua:26: no fixture" cleaned "broken_spec.lua:2:"; do
  has out "$text"
done
lacks out reached

run 1 bad_spec.lua good --format tap
has out 'not ok 1 - sums add <up> \# TODO'
has out "ok 13 - later # SKIP"
has out "#   expected: 1"
ends "1..14"
has err noise
! LC_ALL=C grep -avE '^(TAP version 13|(not )?ok [0-9]+ - .*|# .*|1\.\.14)$' out || fail "a line is not TAP"

run 1 bad_spec.lua good --format junit --output reports/junit.xml
ends "3 passed, 10 failed"
has reports/junit.xml '<testsuites tests="14" failures="10" errors="0" skipped="1"'
has reports/junit.xml 'name="sums add &lt;up&gt; # TODO"'
has reports/junit.xml '<failure message="bad_spec.lua:2: not equal">'
iconv -f UTF-8 -t UTF-8 reports/junit.xml >/dev/null || fail "the XML is not UTF-8"

# A test cannot change the user's files, and its own are gone when it ends.
spec mine/toy.lua <<<'item:onUpdate(function() print("disk") end)'
spec mine/toy_spec.lua <<'LUA'
local kept, folder
it("saves in memory", function()
  local world = lab.load("toy.lua")
  world:edit("toy.lua", "disk", "memory")
  world:step()
  world:reload("toy.lua")
  world:step()
  assert.same({ "memory", "disk" }, world:logs())
  assert.has_error(function() world:save("other.lua", "") end, "does not use")
  assert.has_error(function() lab.project { ["../out.lua"] = "" } end, "outside")
  kept = lab.script("")
  folder = kept.folder
  assert(io.open(folder .. "/script.lua")):close()
  print("temporary " .. os.tmpname():match("^.*itemlab%-%w+"))
end)
it("cleans up", function()
  assert.is_nil((io.open(folder)))
  assert.has_error(function() kept:step() end, "closed")
end)
LUA
run 0 mine
has mine/toy.lua disk
temporary=$(our_path "$(sed -n 's/^temporary //p' out)")
[[ -z $(ls -A tmp) && -d ${temporary%/*} && ! -e $temporary ]] || fail "temporary files were left"

# wait_for LINE: until the watching run has ended a report with it.
wait_for() {
  for _ in {1..600}; do
    ! { grep -qxF "$1" out && grep -q "waiting for a save" err; } || return 0
    sleep 0.05
  done
  fail "--watch never reported '$1'"
}

spec live/toy.lua <<<'print("right")'
spec live/a_spec.lua <<<'it("a", function() assert.same({ "right" }, lab.load("toy.lua"):logs()) end)'
: >out
"$itemlab" test live --watch >out 2>err &
watcher=$!
wait_for "1 passed, 0 failed"
sed -i s/right/wrong/ live/toy.lua
wait_for "0 passed, 1 failed"
spec live/new/b_spec.lua <<<'it("b", function() end)'
wait_for "1 passed, 1 failed"
sed -i s/right/wrong/ live/a_spec.lua
wait_for "2 passed, 0 failed"
