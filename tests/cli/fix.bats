#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-or-later
# jobcheck --fix and --diff.
# shellcheck disable=SC2154 # bats sets $stderr

load helpers

setup() {
    enter_sandbox
    mkdir "$BATS_TEST_TMPDIR/jobs"
    cd "$BATS_TEST_TMPDIR/jobs" || return
    export JOBCHECK_RULES=$BATS_TEST_TMPDIR/rules.yaml
    echo '{version: 1, checks: [{use: max-time, limit: 72h}]}' >"$JOBCHECK_RULES"
    printf '%b\r\n' '\xef\xbb\xbf#!/bin/bash' '#SBATCH\xc2\xa0\xe2\x80\x93job-name = ocean run' \
        '#SBATCH -t=10 --ntask=1' '#SBATCH --mem=3.5G --workdir=/usr' ./simulate >job.sh
    cp job.sh ../broken
    printf '%s\n' '#!/bin/bash' '#SBATCH --job-name="ocean run"' '#SBATCH -t 10 --ntasks=1' \
        '#SBATCH --mem=3584M --chdir=/usr' ./simulate >../repaired
}

# Passes if patch, given the diff, makes of a script what --fix does.
patch_agrees() {
    local script=$1
    cp -- "$script" ../expected
    jobcheck --fix ../expected || [ $? = 1 ]
    run ! cmp -s -- "$script" ../expected
    jobcheck --diff "$script" >../patch || [ $? = 1 ]
    patch --batch --fuzz=0 -p0 <../patch
    cmp -- "$script" ../expected
}

@test "--fix repairs mistakes that hide each other, and the job then passes" {
    run -0 --separate-stderr jobcheck --fix job.sh
    cmp job.sh ../repaired
    [ -z "$output" ]
    [[ $stderr == "job.sh: note: made "*" repairs" ]]
    [ "$(ls -A)" = job.sh ]
}

@test "a second --fix does not touch the file" {
    jobcheck --fix job.sh
    local before
    before=$(stat -c '%i %y' job.sh)
    run -0 jobcheck --fix job.sh
    [ -z "$output" ]
    [ "$(stat -c '%i %y' job.sh)" = "$before" ]
}

@test "--fix keeps the mode, follows a link, and leaves a reader the old text" {
    chmod 751 job.sh
    ln -s job.sh link.sh
    { jobcheck --fix link.sh && cat >old.sh; } <job.sh
    [ -L link.sh ]
    cmp job.sh ../repaired
    cmp old.sh ../broken
    [ "$(stat -c %a job.sh)" = 751 ]
}

@test "--fix leaves what has two meanings, and reports it at its new place" {
    printf '\n#!/bin/bash\n#SBATCH -t=10 --mem=1G\n#SBATCH --mem-per-cpu=1G\n' >job.sh
    run -1 --separate-stderr jobcheck --fix --format=gcc job.sh
    [[ $output == "job.sh:3:9: error: --mem (line 2) and --mem-per-cpu (line 3) exclude each"* ]]
    [ "${#lines[@]}" = 1 ]
    [ "$(<job.sh)" = $'#!/bin/bash\n#SBATCH -t 10 --mem=1G\n#SBATCH --mem-per-cpu=1G' ]
}

@test "the site's rules judge the repaired script" {
    printf '#!/bin/bash\n#SBATCH --time=96h\n' >job.sh
    run -1 --separate-stderr jobcheck --fix --format=json job.sh
    [ "$(jq -c '[.files[0].findings[].id]' <<<"$output")" = '["max-time"]' ]
}

@test "--fix makes the repairs of the advice too" {
    printf '#!/bin/bash\n#SBATCH -partition=short -t=10\ndate\n' >job.sh
    run -0 jobcheck --fix --strict job.sh
    [ "$(sed -n 2p job.sh)" = '#SBATCH --partition=short -t 10' ]
}

@test "the same slips in a value that sbatch takes are warnings, and are repaired" {
    printf '%b\n' '#!/bin/bash' '#SBATCH -p=gpu' '#SBATCH --account =x' '#SBATCH -q low\xc2\xa0' \
        '#SBATCH -J a\xc2\xa0-t5' '#SBATCH -o \xe2\x80\x9clog\xe2\x80\x9d' date >job.sh
    run -0 jobcheck --format=json job.sh
    [ "$(jq -r '[.files[0].findings[] | "\(.line):\(.column)"] | join(" ")' <<<"$output")" = \
        '2:9 3:9 4:15 5:13 6:12' ]
    [[ $output == *'"stray-character"'*'Write -p gpu.'*'a no-break space (U+00A0)'* ]]
    run -0 jobcheck --fix --unsafe-fixes --strict job.sh
    [ "$(sed -n 's/^#SBATCH //p' job.sh | paste -sd,)" = '-p gpu,--account=x,-q low ,-J a -t5,-o "log"' ]
}

@test "such characters within a name or a comment are left alone" {
    printf '%b\n' '#!/bin/bash' '#SBATCH -J 10\xc2\xa0km --comment=\xe2\x80\x9cok\xe2\x80\x9d' date >job.sh
    run -0 jobcheck --diff job.sh
    [ -z "$output" ]
}

@test "--fix - prints the script alone, repaired or not" {
    jobcheck --fix - <job.sh >../out
    cmp ../out ../repaired
    run -1 --separate-stderr jobcheck --fix - <<<$'#!/bin/bash\n#SBATCH -t 4-0'
    [ "$output" = $'#!/bin/bash\n#SBATCH -t 4-0' ]
    [[ $stderr == *"[max-time]"* ]]
}

@test "output that cannot be written is exit 2" {
    run -2 bash -c 'jobcheck --fix - <job.sh >/dev/full'
    [[ $output == *"cannot write to standard output: No space left on device"* ]]
}

@test "a script that cannot be replaced is left whole, and the others are repaired" {
    run -2 jobcheck --fix <(cat job.sh) missing.sh job.sh
    [[ ${lines[0]} == *"error: cannot be repaired: it is not a regular file" ]]
    cmp job.sh ../repaired

    cp ../broken job.sh
    run -2 bash -c 'trap "" XFSZ; ulimit -f 0; jobcheck --fix job.sh'
    [ "$output" = "job.sh: error: cannot be repaired: File too large" ]
    cmp job.sh ../broken
    [ "$(ls -A)" = job.sh ]
}

@test "a file with a NUL byte is not repaired" {
    printf 'archive\0\r\n' | tee -a ../broken >>job.sh
    run -1 jobcheck --fix job.sh
    cmp job.sh ../broken
}

@test "more mistakes than are shown are all repaired, up to a limit" {
    { echo '#!/bin/bash' && yes '#SBATCH -t=10' | head -n 1000; } >job.sh
    run -0 jobcheck --fix job.sh
    [ "$(grep -c -e '-t 10' job.sh)" = 1000 ]
    { echo '#!/bin/bash' && yes '#SBATCH -t=10' | head -n 6000; } | tee ../broken >job.sh
    run -2 jobcheck --fix job.sh
    [ "$output" = "job.sh: error: cannot be repaired: mistakes remain after 50 rounds of repairs" ]
    cmp job.sh ../broken
}

@test "--diff prints a patch alone, and writes nothing even with --fix" {
    printf '%s\n' '#!/bin/bash' '#SBATCH -t=10' a b c d >job.sh
    run -1 --separate-stderr jobcheck --diff --fix job.sh
    diff - <(echo "$output") <<'END'
--- job.sh
+++ job.sh
@@ -1,5 +1,5 @@
 #!/bin/bash
-#SBATCH -t=10
+#SBATCH -t 10
 a
 b
 c
END
    [[ $stderr == "job.sh:2:9: error: A short option takes no ="* ]]
    grep -q -e -t=10 job.sh
}

@test "--diff prints nothing for a good script" {
    run -0 jobcheck --diff ../repaired
    [ -z "$output" ]
}

@test "patch applies the diff, whatever the line ends and the name" {
    patch_agrees job.sh
    printf '# moved\n\n#!/bin/bash\n#SBATCH -t=10' >'my "job".sh'
    patch_agrees 'my "job".sh'
    { echo '#!/bin/bash' && seq 500; } | sed '1,300s/$/\r/' >job.sh
    patch_agrees job.sh
    { yes '' | head -n 200 && cat ../repaired; } >job.sh
    patch_agrees job.sh
}

@test "patch applies the diff, however far apart the repairs are" {
    echo '#!/bin/bash' >job.sh
    local gap
    for gap in 0 1 5 6 7 8 100 2; do
        seq -f '# %g' "$gap" >>job.sh
        echo '#SBATCH -t=10' >>job.sh
    done
    patch_agrees job.sh
    [ "$(grep -c '^@@' ../patch)" = 4 ]
}
