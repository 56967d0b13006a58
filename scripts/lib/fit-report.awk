# SPDX-License-Identifier: GPL-2.0-or-later
# Reads the verdicts and then the outcomes of scripts/fit-experiment. Prints each disagreement and the
# totals, and exits with 1 if a target is missed.

BEGIN { FS = "\t" }

function complain(what) { print what ": " $4 " " $5 "\n    " said[$1] }

NR == FNR {
    plugin[NR] = $3; said[NR] = $4; offline[NR] = $5
    next
}

$2 > 0 {
    offers++
    if ($3 != "runs") { failed++; complain("offered, but " $3) }
    next
}

# sbatch refuses some requests before the plugin sees them. jobcheck then refuses them in its place.
{
    if (plugin[$1] == "slurm" && offline[$1] != "accepts") plugin[$1] = offline[$1] = "sbatch"
    if ((plugin[$1] == "refuses") != (offline[$1] == "refuses")) { unlike++; complain("the plugin " plugin[$1] ", and jobcheck " offline[$1]) }
    stopped = plugin[$1] == "refuses" || plugin[$1] == "sbatch"
    if (plugin[$1] == "refuses") { refusals++; helped += said[$1] ~ / Try / }
    if ($3 == "runs") { ran++; wronged += stopped } else { others++; caught += stopped }
    if (($3 == "runs") == stopped) complain((stopped ? "refused" : "accepted") ", but " $3)
}

END {
    printf "of %d that ran, %d refused; of %d others, %d caught; ", ran, wronged, others, caught
    printf "%d of %d refusals have an offer", helped, refusals
    print offers ? "; " offers - failed " of " offers " offers ran" : ""
    exit wronged || unlike || failed || caught * 100 < others * 99
}
