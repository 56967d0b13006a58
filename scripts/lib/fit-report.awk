# SPDX-License-Identifier: GPL-2.0-or-later
# Reads the files "verdicts", "live" and "outcomes" of scripts/fit-experiment. Prints each disagreement and
# the totals, and exits with 1 if a target is missed.

BEGIN { FS = "\t" }

function complain(what, words) { print what ": " $3 " " $4 "\n    " words }

FILENAME ~ /verdicts$/ { plugin[FNR] = $3; said[FNR] = $4; offline[FNR] = $5; next }
FILENAME ~ /live$/ { live[$1] = $2; next }

$6 {
    asked++
    is_right = $5 == "pends" ? $6 == "never" : $6 == "waiting" || $6 == "started"
    right += is_right
    doomed += $5 == "waits" && $6 == "never"
    commands += $7 != "none"
    mended += $7 == "starts"
    if (!is_right) complain("--why says " $6 ", but it " $5, $8)
    if ($7 == "fails") complain("the command does not start it", $8)
}

$2 > 0 {
    offers++
    if ($5 == "runs") started++
    else complain("offered, but " $5, said[$1])
}

# sbatch refuses some requests before the plugin sees them. jobcheck then refuses them in its place.
$2 == 0 {
    if (plugin[$1] == "slurm" && offline[$1] != "accepts") plugin[$1] = offline[$1] = "sbatch"
    stopped = plugin[$1] == "refuses" || plugin[$1] == "sbatch"
    if (stopped != (offline[$1] != "accepts") || stopped != (live[$1] == "reject")) {
        unlike++
        complain("the plugin " plugin[$1] ", jobcheck " offline[$1] ", and --live says " live[$1], said[$1])
    }
    if (plugin[$1] == "refuses") { refusals++; helped += said[$1] ~ / Try / }
    if ($5 == "runs") { ran++; wronged += stopped } else { others++; caught += stopped }
    if (($5 == "runs") == stopped) complain((stopped ? "refused" : "accepted") ", but " $5, said[$1])
}

END {
    printf "of %d that ran, %d refused; of %d others, %d caught; ", ran, wronged, others, caught
    printf "%d of %d refusals have an offer", helped, refusals
    print offers ? "; " started + 0 " of " offers " offers ran" : ""
    if (asked) printf "--why was right of %d of %d, and said never of %d that ran; %d of %d commands started their job\n", right, asked, doomed, mended, commands
    exit wronged || unlike || started < offers || caught * 100 < others * 99 || doomed || mended < commands || right * 100 < asked * 99
}
