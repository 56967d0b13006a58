/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Scripts that draw no advice. */
#include "tests/unit/advice/advising.h"

static const struct sample harmless[] = {
    /* Noise */
    {.script = "./solve\n"},
    {.script = "#SBATCH -c 8\n./solve\n"},
    {.script = "#SBATCH -N 2 -n 8\n./solve\n"},
    {.script = "#SBATCH -n 2\n./a &\n./b\n"},
    {.script = "#SBATCH --array=1-3\n./solve\n"},
    {.script = "sbatch <<EOF\n#!/bin/bash\n#SBATCH -t 10\nEOF\n"},
    {.script = "echo \"\n#SBATCH -t 10\n\" >next.sh\n"},
    {.script = "#SBATCH --mail-user=\n"},
    {.script = "#!/usr/bin/env python3\n#SBATCH -c 1\nimport os\n#SBATCH -t 10\nmpirun -np 6 "
               "$(dirname $0)\n"},
    /* What cannot be known, or is allowed for */
    {.script = "#SBATCH -N 1 -c 1\nsrun -N $N ./a\nsrun -N 3 $MORE ./a\nsrun --mem=${M}G ./a\nsrun "
               "-n `cat n` ./a\n"},
    {.script = "#SBATCH -N 1\nsrun --container-image=x ./a\nsrun ./a --ntaks=4\nsrun --jobid=7 -N "
               "3 ./a\n"},
    {.script = "#SBATCH -N 2 --ntasks-per-node=1\nsrun -c 64 --gpus=8 ./a\n"},
    {.script = "#SBATCH -N 1\nunset SLURM_JOB_ID\nsrun -N 3 ./a\n"},
    {.script = "# sbatch --array=1-4 job.sh\n./a $SLURM_ARRAY_TASK_ID\n"},
    {.script = "./a $SLURM_ARRAY_TASK_ID\n", .arguments = "--array=1-4"},
    {.script = "#SBATCH -a 1-3\nf=(none a b c)\n./a ${f[$SLURM_ARRAY_TASK_ID]}\n"},
    {.script = "#SBATCH -a 1-2\nf=(a b)\nf+=(c)\n./a ${f[$SLURM_ARRAY_TASK_ID]}\n"},
    {.script = "#!/bin/zsh\n#SBATCH -a 1-2\nf=(a b)\n./a ${f[$SLURM_ARRAY_TASK_ID]}\n"},
    {.script = "./a && ./b\n./a &>log\n./a 2>&1 |& tee log\n"},
    {.script = "for i in 1 2; do ./a & done\nwait\necho done\n"},
    {.script = "#SBATCH --export=MODE=fast\nsrun --export=ALL ./a\n"},
    {.script = "#SBATCH --export=NONE\nsrun ./a\n"},
    {.script = "#SBATCH --signal=USR1@60\ntrap '' USR1\nsrun ./a\n"},
    {.script = "#SBATCH --mem=8G\nsbatch --mem=1G next.sh --mem-per-cpu=1\n"},
    {.script = "#!/usr/local/bin/bash\n#SBATCH -J a\n#SBATCH -J b -D logs\n"},
    /* Lines that are comments on purpose */
    {.script = "##SBATCH -t 10\n# #SBATCH -t 10\n#!SBATCH -t 10\ndate\n##SBATCH -t 10\n"},
    {.script = "#SBATCH -p short\n# SBATCH -p long\n"},
    {.script = "# SBATCH options follow\n# sbatch --array=1-3 job.sh\n#sbatch -a 1-3 job.sh\n"},
    {.script = "date\n#SBATCH lines go above\n"},
    {.script = "#SBATCH -t 10\n# SBATCH --mail-type=END\n# SBATCH --array 0-30\n"},
    /* Values that mean what they say */
    {.script = "#SBATCH -t 10:00\n"},
    {.script = "#SBATCH -t 60:00\n"},
    {.script = "#SBATCH -t 24:00:00\n"},
    {.script = "#SBATCH -t 0-1\n"},
    {.script = "#SBATCH -t UNLIMITED\n"},
    {.script = "#SBATCH -t 24:00\n", .arguments = "-t 1-0"},
    {.script = "#SBATCH --mem=100\n"},
    {.script = "#SBATCH --mem=0\n"},
    {.script = "#SBATCH --mem=48M\n"},
    {.script = "#SBATCH -C a|b -p a,b\n"},
    {.script = "#SBATCH -pgpu -Jarray -n4 -ojob.out\n"},
    {.script = "#SBATCH --comment='$5 <cheap>' -J '-x' -o a~b\n"},
    {.script = "#SBATCH --job-name=-x -o-a\n"},
    {.script = "#SBATCH --mail-user=youri@uni.test\n"},
    {.script = "#SBATCH -a 1-9 -o %A_%4a.log -e %j.err\n"},
    {.script = "#SBATCH -a 1-9 -o all.log --open-mode=append\n"},
    {.script = "#SBATCH -a 7 -o one.log\n"},
    /* Commands that fit the request */
    {.script = "#SBATCH -c 16\nclassify --threads 16\n"},
    {.script = "#SBATCH -N 1 -n 20\nclassify --threads 20\n"},
    {.script = "#SBATCH --exclusive\nclassify --threads 16\n"},
    {.script = "#SBATCH -N 1\nmpirun -np 64 ./solve\n"},
    {.script = "#SBATCH -n 8\nexport OMP_NUM_THREADS=2\nmpirun -np 4 ./solve\n"},
    {.script = "#SBATCH -n 2\nsrun ./solve -n 1000\nsrun -O -n 4 ./solve\nhead -n 50 log\n"},
    {.script = "#SBATCH -c 2\n# solve --threads 8\necho --threads 8\nssh -p 22 host\nsleep -t 9\n"},
    {.script = "#SBATCH -n 1\n#SBATCH hetjob\n#SBATCH -n 8\nsrun -n 9 ./solve\n"},
    {.script = "#SBATCH -c 2\nsolve $SLURM_CPUS_PER_TASK\n"},
    {.script = "solve ${SLURM_CPUS_PER_TASK:-1}\n"},
    {.script = "if [ -n \"$SLURM_CPUS_PER_TASK\" ]; then n=$SLURM_CPUS_PER_TASK; fi\n"},
    {.script = "echo \"usage: $0\"\nname=$(basename \"$0\")\nawk '{print $0}'\n"},
    {.script = "unused=$(dirname \"$0\")\n"},
    {.script = "cd \"${SLURM_SUBMIT_DIR:-$(dirname \"$0\")}\"\n"},
    {.script = "d=$(dirname $0)\n[[ $d == *slurmd* ]] && d=$SLURM_SUBMIT_DIR\n"},
    /* Other releases, or the remedy is there */
    {.script = "#SBATCH -o out/%j.log\n", .release = 2302},
    {.script = "#SBATCH -o logs/%j.log\n", .release = 2205},
    {.script = "#SBATCH -c 4\nsrun ./solve\n", .release = 2311},
    {.script = "#SBATCH -c 4\nsrun -c 4 ./solve\n", .release = 2205},
    {.script = "#SBATCH -c 4\nexport SRUN_CPUS_PER_TASK=4\nsrun ./solve\n", .release = 2205},
    {.script = "#SBATCH --mail-type=BEGIN\n#SBATCH --mail-type=END\n", .release = 2411},
    {.script = "#SBATCH --mail-type=END\n#SBATCH --mail-type=ALL\n", .release = 2505},
};

TEST_ROWS(what_only_resembles_a_mistake_draws_no_advice, JC_COUNT(harmless))
{
    ck_assert_str_eq(refusals_of(harmless[row]), "");
    ck_assert_str_eq(advice_on(harmless[row]), "");
}

static void assert_quiet_in_every_release(struct sample sample)
{
    static const int releases[] = {JC_RELEASES};
    JC_EACH (release, releases, JC_COUNT(releases)) {
        sample.release = *release;
        ck_assert_str_eq(refusals_of(sample), "");
        ck_assert_str_eq(advice_on(sample), "");
    }
}

static const struct sample shapes[] = {
    /* Nextflow */
    {.script = "#SBATCH -J nf-step_(1)\n#SBATCH -o /dev/null\n#SBATCH --no-requeue\n#SBATCH "
               "--signal B:USR2@30\n#SBATCH --mem 4096M\n#SBATCH --array 0-9\nbash .command.run\n"},
    /* Snakemake */
    {.script = "python -m snakemake --cores 8\n",
     .arguments = "--parsable --job-name 4f1c -t 30 --mem 1000 --ntasks=1 --cpus-per-task=1"},
    /* submitit */
    {.script = "#SBATCH --time=5\n#SBATCH --mem=4GB\n#SBATCH --array=0-0%1\n#SBATCH "
               "--open-mode=append\n#SBATCH --output=logs/%A_%a_0_log.out\nsrun --unbuffered "
               "python -m submitit.core._submit logs\n"},
    /* dask-jobqueue */
    {.script = "#!/usr/bin/env bash\n\n#SBATCH -J dask-worker\n#SBATCH -o "
               "logs/dask-worker-%J.out\n#SBATCH -n 1\n#SBATCH --cpus-per-task=8\n#SBATCH "
               "--mem=23G\n#SBATCH -t 00:30:00\n#SBATCH --mem=20G\n#SBATCH -n 1\npython -m "
               "distributed.cli.dask_worker --nthreads 2 --nworkers 4\n"},
    /* Open OnDemand */
    {.script = "#!/bin/bash\n#!/bin/bash\nmodule purge\n./script.sh\n",
     .arguments = "-D /home/user -J sys/dashboard -o logs/output.log -t 01:00:00 --export NONE"},
    /* AiiDA */
    {.script = "#SBATCH --no-requeue\n#SBATCH --job-name=\"aiida-42\"\n#SBATCH "
               "--get-user-env\n#SBATCH --nodes=1\n#SBATCH --ntasks-per-node=4\n#SBATCH "
               "--mem=2000\n'mpirun' '-np' '4' 'pw.x' '-in' 'aiida.in'\n"},
    /* Parsl */
    {.script = "#!/bin/bash\n\n#SBATCH --job-name=parsl.block-0\n#SBATCH --nodes=1\n#SBATCH "
               "--time=10\n#SBATCH --ntasks-per-node=1\n#SBATCH --exclusive\n#SBATCH "
               "--mem=4g\nexport CORES=$SLURM_CPUS_ON_NODE\n"},
    /* The cluster for timing programs */
    {.script = "\n# One core.\n\n#SBATCH --ntasks=1\n#SBATCH --cpus-per-task=1\n#SBATCH "
               "--time=10:00\n#SBATCH --mem-per-cpu=10\nsrun ./solve\n"},
};

TEST_ROWS(the_shapes_of_workflow_tools_and_sites_draw_no_advice, JC_COUNT(shapes))
{
    assert_quiet_in_every_release(shapes[row]);
}

static const char *const pluton_examples[] = {
    "-n 2 -c 4",
    "--mem=8192",
    "-c 2 --mem-per-cpu=2G",
    "--exclusive -n 2 -c 2",
    "--gres=gpu:K20:1",
    "-p compute1",
    "-n 1 -c 4 --mem-per-cpu=4G",
    "-N 1 -n 8",
    "-N 2 --ntasks-per-node 4 -n 8",
    "-N 1 -n 2 -c 4",
    "-n 2 --ntasks-per-node 2 -c 4",
    "-N 2 --ntasks-per-node 1 --gres=gpu:K20:1",
    "-C SSD -p compute2",
    "-C BeeOND -N 2",
};

TEST_ROWS(the_examples_of_plutons_guide_draw_no_advice, JC_COUNT(pluton_examples))
{
    assert_quiet_in_every_release((struct sample){
        .script = jc_format(arena, "#SBATCH -t 00:10:00 %s\n./solve\n", pluton_examples[row])});
}
