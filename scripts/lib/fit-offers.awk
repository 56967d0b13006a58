# SPDX-License-Identifier: GPL-2.0-or-later
# Reads the verdicts of scripts/fit-experiment. For each offer in the plugin's last "Try ...", prints the
# request's number, the offer's, the user, and the options that someone who takes the offer would type.

BEGIN { FS = "\t" }

function name_of(option) {
    sub(/=.*/, "", option)
    return option == "--gpus-per-node" ? "--gres" : option
}

# An option that the offer sets, or leaves out, replaces the one that was typed.
function take(options, offer,    words, count, i, named, added, dropping, kept) {
    count = split(offer, words, " ")
    for (i = 1; i <= count; i++) {
        if (words[i] == "without" || words[i] == "out") dropping = 1
        named[name_of(words[i])] = 1
        if (!dropping && words[i] ~ /^--/) added = added " " words[i]
    }
    count = split(options, words, " ")
    for (i = 1; i <= count; i++)
        if (!(name_of(words[i]) in named)) kept = kept " " words[i]
    return kept added
}

$3 == "refuses" && sub(/.* Try /, "", $4) {
    sub(/\. .*/, "", $4)
    gsub(/'/, "", $4)
    count = split($4, offers, /, | or /)
    for (i = 1; i <= count; i++) print NR, i, $1 take($2, offers[i])
}
