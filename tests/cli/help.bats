#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# --help, the man pages and completion, held to the options and verbs that the programs take.
# tests/live/manual.bats runs their examples.
# shellcheck disable=SC2154 # helpers.bash sets $top

load helpers
load pages

# Standard input's words, each once and in order, on one line.
as_set() {
    tr ' ' '\n' | sed '/^$/d' | LC_ALL=C sort -u | paste -sd ' '
}

# table_options FILE: from its table for getopt_long().
table_options() {
    sed -nE 's/^ *\{"([a-z-]+)", (no|required)_argument, .*/--\1/p' "$top/cli/$1" | as_set
}

# verb_options VERB: from its struct jc_verb.
verb_options() {
    cat "$top"/cli/admin/{,*/}*.c | sed -n "/^    \.name = \"$1\",/,/^};/p" |
        sed -n '/^    \.options =/,$p' | grep -oP '"\K[a-z-]+(?==?")' | sed 's/^/--/' | as_set
}

help_options() {
    "$@" --help | grep -oP '^ +(-., )?\K--[a-z-]+' | as_set
}

# man_options PAGE HEADING: those that head a paragraph under that heading.
man_options() {
    sed 's/\\-/-/g' "$top/docs/$1" | sed -n "/^\.S[HS] $2\( \|$\)/,/^\.S[HS] /{/^\.TP/{n;p}}" |
        grep -oE -- '--[a-z-]+' | as_set
}

man_verbs() {
    awk '$1 == ".SS" { print $2 }' "$top/docs/jobcheck-admin.8" | sed 's/\\-/-/g'
}

# type_line KEYS: types them into an interactive bash, and prints the line that results. bash finds
# the completion by the command's name, as it does an installed one.
type_line() {
    mkdir -p data
    ln -sfn "$top/cli/completion" data/completions
    printf '%b\n' '. /usr/share/bash-completion/bash_completion' "$1\\001echo typed: " |
        BASH_COMPLETION_USER_DIR=$PWD/data HISTFILE='' INPUTRC=/dev/null TERM=dumb \
            setsid bash --norc -i 2>/dev/null | sed -n 's/^typed: //p'
}

# offers WORDS [START]: all that bash would put in place of START.
offers() {
    local line
    line=$(type_line "$1 ${2:-}\\033*")
    as_set <<<"${line#"$1"}"
}

@test "jobcheck's help, man page and completion have exactly its options" {
    local options
    options=$(table_options jobcheck/arguments.c)
    assert_regex "$options" '^--active .* --why$'
    assert_equal "$(help_options jobcheck)" "$options"
    assert_equal "$(man_options jobcheck.1 OPTIONS)" "$options"
    assert_equal "$(offers jobcheck -- | tr -d =)" "$options"
}

@test "jobcheck-admin's help, man page and completion have exactly its verbs and options" {
    local verbs options
    verbs=$(grep -h -A 1 '^const struct jc_verb ' "$top"/cli/admin/{,*/}*.c |
        grep -oP '\.name = "\K[^"]+' | as_set)
    assert_regex "$verbs" 'import .* validate'
    assert_equal "$(admin_verbs | as_set)" "$verbs"
    assert_equal "$(man_verbs | as_set)" "$verbs"
    assert_equal "$(offers jobcheck-admin)" "$verbs"

    options=$(table_options admin/main.c)
    assert_equal "$(help_options jobcheck-admin)" "$options"
    assert_equal "$(man_options jobcheck-admin.8 OPTIONS)" "$options"
    assert_equal "$(offers jobcheck-admin -)" "$options"
}

@test "each verb's help, man page section and completion have exactly its options" {
    local verb options
    assert_equal "$(verb_options replay)" '--against --cluster --format --rules'
    for verb in $(admin_verbs); do
        options=$(verb_options "$verb")
        assert_equal "$verb $(help_options jobcheck-admin "$verb")" "$verb $options"
        assert_equal "$verb $(man_options jobcheck-admin.8 "$verb")" "$verb $options"
        assert_equal "$(offers "jobcheck-admin $verb" -)" "$(as_set <<<"$options --help")"
    done
}

@test "each help starts with its usage, has an example, and fits a terminal" {
    local command words
    for command in jobcheck jobcheck-admin $(admin_verbs | sed 's/^/jobcheck-admin,/'); do
        IFS=, read -ra words <<<"$command"
        run -0 "${words[@]}" --help
        assert_line --index 0 --partial "Usage: ${words[*]} "
        assert_equal "$(grep -v '^  sacct ' <<<"$output" | grep '.\{81\}')" ''
        assert_regex "$(help_examples "${words[@]}")" "${words[*]} "
    done
}

@test "both programs give the release for --version and -V" {
    local program version
    version=$(grep -oP '^AC_INIT\(\[jobcheck\], \[\K[^]]+' "$top/configure.ac")
    for program in jobcheck jobcheck-admin; do
        assert_equal "$("$program" --version)" "$program $version"
        assert_equal "$("$program" -V)" "$program $version"
    done
}

@test "Tab completes options, their values, files and the site's rule ids" {
    local keys line
    touch job.sh site.yaml site.txt
    export JOBCHECK_RULES=$top/rules/pluton.yaml
    while IFS='|' read -r keys line; do
        assert_equal "$(type_line "$keys")" "$line"
    done <<'EOF'
jobcheck --forma\tsa\tjo\t|jobcheck --format=sarif job.sh
jobcheck --color n\t--rules=si\t|jobcheck --color never --rules=site.yaml
jobcheck --explain=fit\t|jobcheck --explain=fits-cluster
jobcheck --explain=compute\t|jobcheck --explain=compute
jobcheck -- sr\t--forma\t|jobcheck -- srun --forma
jobcheck-admin val\tsi\t|jobcheck-admin validate site.yaml
jobcheck-admin repl\t--fo\tj\tsite.t\t|jobcheck-admin replay --format json site.txt
EOF
}

@test "completion offers the very formats and colours that the help names, and they are taken" {
    local option value named
    for option in --format --color; do
        named=$(jobcheck --help | sed -n "s/^ *$option=[A-Z]*//p" | sed 's/(.*)\|,\| or//g' | as_set)
        assert_equal "$(offers "jobcheck $option")" "$named"
        for value in $named; do
            [[ $value == markdown ]] || run -0 jobcheck "$option=$value" -- --wrap=true
        done
    done
}
