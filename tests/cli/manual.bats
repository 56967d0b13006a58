#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# The README, docs/ and the man pages: their examples load, and their links lead somewhere.
# tests/unit/policy/manual.c holds the reference to the code's tables.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers
load pages

# Makes the files that an example names and the page does not show.
supply_files() {
    local name
    for name in $(grep -oE '\b[[:alnum:]_.-]+\.(txt|yaml)\b' "$1" || true); do
        [[ -e $name ]] || case $name in
        *cluster.yaml) cp "$top/rules/cookbook/cluster.yaml" "$name" ;;
        *.txt) echo spent >"$name" ;;
        *) echo 'version: 1' >"$name" ;;
        esac
    done
}

# A case file runs against the rule file that was shown last, on the cookbook's cluster.
try_example() {
    supply_files "$1"
    if grep -q '^repos:' "$1"; then
        assert_equal "$(yq -r '.repos[].hooks[].id' "$1")" \
            "$(yq -r '.[].id' "$top/.pre-commit-hooks.yaml")"
    elif grep -q '^cases:' "$1"; then
        grep -q '^cluster:' "$1" || echo "cluster: $top/rules/cookbook/cluster.yaml" >>"$1"
        jobcheck-admin test "$1"
    elif grep -qE '^(nodes|partitions):' "$1"; then
        printf 'version: 1\ncluster: %s\n' "$1" >uses-cluster.yaml
        jobcheck-admin validate uses-cluster.yaml
    else
        ! grep -q '^- ' "$1" || sed -i '1i checks:' "$1"
        grep -q '^version:' "$1" || echo 'version: 1' >>"$1"
        cp "$1" jobcheck.yaml
        jobcheck-admin validate "$1"
    fi
}

# try_examples NAME: those in standard input. Prints what is wrong with them, warnings included.
try_examples() {
    local example
    for example in $(extract_yaml "$1"); do
        { try_example "$example" >/dev/null; } 2>&1 || echo "$example fails"
    done
}

# The anchors that a forge makes of a page's headings.
anchors() {
    awk '/^```/ { inside = !inside } !inside && sub(/^#+ /, "") { print tolower($0) }' "$1" |
        sed -e 's/[^a-z0-9_ -]//g' -e 's/ /-/g'
}

# broken_links PAGE
broken_links() {
    local link path
    grep -oP '\]\(\K(?!https?:)[^)]+' "$1" | while read -r link; do
        path=${1%/*}/${link%#*}
        [[ $link != '#'* ]] || path=$1
        [[ -e $path && ($link != *'#'* || $(anchors "$path" | grep -cx "${link#*#}") != 0) ]] ||
            echo "$1: $link"
    done
}

# keys_offered YAML: the keys that a case file may have in place of the one named zzzzzzzz.
keys_offered() {
    echo "{version: 1, rules: {}, $1}" >keys.yaml
    jobcheck-admin test keys.yaml 2>&1 | sed -n 's/.*; expected //p' | sed 's/,\| or//g' |
        xargs -n 1 | sort
}

# keys_tabled PAGE HEADING
keys_tabled() {
    # shellcheck disable=SC2016 # the backquotes are Markdown's
    sed -n "/^## $2\$/,/^## /p" "$top/docs/$1" | grep '^| `' | cut -d '|' -f 2 |
        grep -oP '`\K\w+' | sort
}

@test "every rule, cluster and case file in the manual loads without a warning, and passes" {
    local page
    for page in $(markdown_pages); do
        try_examples "${page//\//-}" <"$top/$page"
    done >faults
    for page in $(man_pages); do
        man_as_markdown <"$top/$page" | try_examples "${page//\//-}"
    done >>faults
    assert_equal "$(<faults)" ''
    assert [ "$(find . -name '*-[0-9]*.yaml' | wc -l)" -ge 14 ]
}

@test "a wrong example is found in a block, a fragment, a here-document or an indented text" {
    run try_examples page <<'END'
```yaml
on_eror: accept
```
```sh
cat >jobcheck.yaml <<'EOF'
version: 1
checks: [{use: max-tme}]
EOF
```
Add this:

    - use: max-time
END
    assert_line 'page-1.yaml fails'
    assert_line 'page-6.yaml fails'
    assert_line 'page-12.yaml fails'
}

@test "every link leads to a file, and to a heading that it has" {
    local page
    for page in $(markdown_pages); do
        broken_links "$top/$page"
    done >faults
    assert_equal "$(<faults)" ''

    printf '# A title\n[1](#a-title) [2](#other) [3](gone.md)\n' >page.md
    run broken_links ./page.md
    assert_output $'./page.md: #other\n./page.md: gone.md'
}

# The shapes of sites credit pages of other projects.
@test "every page that the code or the manual names exists" {
    local name
    cd "$top"
    grep -rIhoE '\bdocs/[a-z-]+\.md' --exclude-dir=sites README.md cli docs lib plugin rules scripts tests |
        sort -u |
        while read -r name; do
            assert [ -f "$name" ]
        done
}

@test "the README lists every page" {
    local page
    cd "$top"
    for page in docs/*.md; do
        assert grep -q "^|.*]($page)" README.md
    done
}

@test "the man pages are well formed" {
    run -0 mandoc -Tlint "$top"/docs/*.[1-8]
}

@test "the reference has the keys of a case file, of a case and of its facts" {
    assert_equal "$(keys_tabled testing.md 'The file')" "$(keys_offered 'zzzzzzzz: 1')"
    assert_equal "$(keys_tabled testing.md 'A case')" "$(keys_offered 'cases: {zzzzzzzz: 1}')"
    assert_equal "$(keys_tabled testing.md Facts)" "$(keys_offered 'facts: {zzzzzzzz: 1}')"
    assert [ "$(keys_tabled testing.md Facts | wc -l)" -ge 10 ]
}
