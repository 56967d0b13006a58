# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash disable=SC2154 # the test sets $top
# Finds the manual's pages, and the examples in them and in --help.

markdown_pages() {
    (cd "$top" && printf '%s\n' README.md docs/*.md rules/cookbook/README.md)
}

man_pages() {
    (cd "$top" && printf '%s\n' docs/*.[1-8])
}

admin_verbs() {
    jobcheck-admin --help | sed -nE '/^Verbs:/,/^$/s/^  ([a-z-]+).*/\1/p'
}

# Turns a man page's examples into fenced blocks.
man_as_markdown() {
    sed -e 's/^\.E[XE]$/```/' -e 's/\\-/-/g' -e "s/\\\\(aq/'/g" -e 's/\\e/\\/g'
}

# Writes each YAML file or fragment in standard input to PREFIX-LINE.yaml, and prints those names.
# It is a whole block marked as YAML, or runs from a line that only our files have to the end of its
# block, indented example or here-document.
extract_yaml() {
    awk -v prefix="$1" '
        function begin() { print file = sprintf("%s-%d.yaml", prefix, NR) }
        { match($0, /^ */); indent = RLENGTH }
        /^ *```/ { file = ""; fenced = !fenced; margin = indent; if (/```ya?ml/) begin(); next }
        file && (/^ *EOF$/ || (NF && indent < margin)) { file = "" }
        !file && (fenced || indent >= 2) &&
            /^ *(version: 1|(checks|rewrites|advice|cases):|- \{?(use|id): )/ {
            margin = indent
            begin()
        }
        file { print substr($0, margin + 1) >file }'
}

# The commands under "Example:" or "Examples:" in a --help.
help_examples() {
    "$@" --help | sed -nE '/^Examples?:/,/^$/s/^  //p'
}

# man_examples PAGE: the commands under EXAMPLES.
man_examples() {
    sed -n '/^\.SH EXAMPLES/,/^\.SH SEE/p' "$top/$1" | man_as_markdown |
        awk '/^```/ { inside = !inside; next } inside'
}
