#!/usr/bin/env bash
# The manual's links lead somewhere, and it names every option and page.
source "$(dirname "$0")/../support/common.sh"

anchors() { sed -n 's/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'; }

links=0
for page in "$root"/README.md "$root"/docs/*.md; do
  while IFS='#' read -r file anchor; do
    target=$page
    [[ -z $file ]] || target=$(dirname "$page")/$file
    [[ -e $target ]] || fail "$page links to $file, which is missing"
    [[ -z $anchor ]] || grep -qxF -- "$anchor" <(anchors "$target") || fail "$page links to the missing $file#$anchor"
    links=$((links + 1))
  done < <(grep -o '\]([^):]*)' "$page" | sed 's/^](//; s/)$//')
done
((links > 50)) || fail "only $links links were found"

for page in "$root"/docs/*.md; do
  grep -qF "$(basename "$page"))" "$root"/README.md "$root"/docs/*.md || fail "nothing links to $page"
done

run 0 --help
while read -r option; do
  has "$root/docs/command-line.md" "\`$option"
done < <(sed -n '/^Options:/,/^$/s/^  \(--[a-z-]*\).*/\1/p' out)

# The man page is made by splitting each option from its help at two spaces.
for command in "" test tune export; do
  run 0 ${command:+"$command"} --help
  ! grep '^  --' out | grep -vE '^  --.*[^ ]  +[^ ]' || fail "that option runs into its help"
done
