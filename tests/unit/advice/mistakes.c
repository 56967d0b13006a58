/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Each kind of mistake: where it is shown, in which words, and how it is repaired. */
#include "lib/advice/advisor.h"
#include "tests/unit/advice/advising.h"

static const struct {
    struct sample sample;
    const char *advice;
    const char *repaired; /* after the #! line; NULL if the mistake may mean several things */
} mistakes[] = {
    {{.script = "set -e\n#SBATCH -t 10\n#SBATCH -n 2\n"},
     "3:1 late-directive: Slurm ignores this directive and 1 later one: it stops reading at the "
     "first command, on line 2. Move them above line 2.",
     NULL},
    {{.script = "#SBATCH -t 10\n\nN=3\n#SBATCH --array=1-3\n"},
     "5:1 late-directive: Slurm ignores this directive: it stops reading at the first command, on "
     "line 4. Move it above line 4.",
     NULL},
    {{.script = "#BATCH --mem=4G\n"},
     "2:1 not-a-directive: Slurm reads a line that starts with #BATCH as a comment. Start the line "
     "with #SBATCH, or with ##SBATCH if it is meant to be off.",
     "#SBATCH --mem=4G\n"},
    {{.script = "#SBTACH -t 10\n"},
     "2:1 not-a-directive: Slurm reads a line that starts with #SBTACH as a comment. Start the "
     "line with #SBATCH, or with ##SBATCH if it is meant to be off.",
     "#SBATCH -t 10\n"},
    {{.script = "#sbatch -t 10\n"},
     "2:1 not-a-directive: Slurm reads a line that starts with #sbatch as a comment. Start the "
     "line with #SBATCH, or with ##SBATCH if it is meant to be off.",
     "#SBATCH -t 10\n"},
    {{.script = "# SBATCH --mem=4G\n#SBATCH -t 10\n"},
     "2:1 not-a-directive: With a space after the #, Slurm reads this line as a comment. Start the "
     "line with #SBATCH, or with ##SBATCH if it is meant to be off.",
     NULL},
    {{.script = "  #SBATCH --mem=4G\n"},
     "2:1 not-a-directive: Slurm reads an indented #SBATCH as a comment. Start the line with "
     "#SBATCH, or with ##SBATCH if it is meant to be off.",
     "#SBATCH --mem=4G\n"},
    {{.script = "SBATCH --mem=4G\n"},
     "2:1 not-a-directive: Without its #, this is a command, and Slurm reads no directive from "
     "here on. Start the line with #SBATCH, or with ##SBATCH if it is meant to be off.",
     "#SBATCH --mem=4G\n"},
    {{.script = "#!/bin/bash\r#SBATCH -t 10\rdate\r"},
     "1:1 cr-line-ends: The lines end in a carriage return alone, so Slurm reads them all as the "
     "#! line, and the job cannot start. Convert the script with mac2unix, or tr '\\r' '\\n'.",
     "#SBATCH -t 10\ndate\n"},
    {{.script = "#SBATCH --output=$WORK/x.log\n"},
     "2:9 not-expanded: Nothing expands $WORK in a directive: Slurm reads '$WORK/x.log' as it is. "
     "Write it out in full, or give --output on sbatch's command line.",
     NULL},
    {{.script = "#SBATCH -t 5 -o ~/x.log\n"},
     "2:14 not-expanded: Nothing expands ~ in a directive: Slurm reads '~/x.log' as it is. Write "
     "it out in full, or give --output on sbatch's command line.",
     NULL},
    {{.script = "#SBATCH --mail-user=$USER\n"},
     "2:9 not-expanded: Nothing expands $USER in a directive: Slurm reads '$USER' as it is. Write "
     "the address out in full, or give --mail-user on sbatch's command line.",
     NULL},
    {{.script = "#SBATCH -o ${USER}-$SLURM_JOB_ID.log\n"},
     "2:9 not-expanded: Nothing expands ${USER} in a directive: Slurm reads "
     "'${USER}-$SLURM_JOB_ID.log' as it is. Write -o %u-%j.log, which Slurm fills in.",
     "#SBATCH -o %u-%j.log\n"},
    {{.script = "#SBATCH -mem=4G\n"},
     "2:9 single-dash: Slurm reads -mem=4G as -m em=4G, and -m is --distribution. Write --mem=4G, "
     "with two dashes.",
     "#SBATCH --mem=4G\n"},
    {{.script = "#SBATCH -partition=x\n"},
     "2:9 single-dash: Slurm reads -partition=x as -p artition=x, and -p is --partition. Write "
     "--partition=x, with two dashes.",
     "#SBATCH --partition=x\n"},
    {{.script = "#SBATCH -exclusive\n"},
     "2:9 single-dash: Slurm reads -exclusive as -e xclusive, and -e is --error. Write "
     "--exclusive, with two dashes.",
     "#SBATCH --exclusive\n"},
    {{.script = "#SBATCH --output\n#SBATCH --time=10\n"},
     "2:9 swallowed-option: --output has no value, so Slurm takes the next option, --time=10, as "
     "its value. Write --output=VALUE, or remove the option.",
     NULL},
    {{.script = "#SBATCH -J\n#SBATCH -t 10\n"},
     "2:9 swallowed-option: --job-name has no value, so Slurm takes the next option, -t, as its "
     "value. Write --job-name=VALUE, or remove the option.",
     NULL},
    {{.script = "#SBATCH --time=24:00\n"},
     "2:9 time-in-minutes: Slurm reads 24:00 as minutes and seconds: the job gets 24 minutes. "
     "Write --time=24:00:00 for hours, or --time=24 for minutes.",
     NULL},
    {{.script = "#SBATCH -t 71:59\n"},
     "2:9 time-in-minutes: Slurm reads 71:59 as minutes and seconds: the job gets 72 minutes. "
     "Write --time=71:59:00 for hours, or --time=72 for minutes.",
     NULL},
    {{.script = "#SBATCH --time=0\n"},
     "2:9 time-zero: Slurm reads a time of 0 as no limit, so the job never starts in a partition "
     "that has one. Give the time that the job needs, such as --time=01:00:00.",
     NULL},
    {{.script = "#SBATCH --mem=48\n"},
     "2:9 tiny-memory: With no unit, Slurm reads --mem=48 as 48 MiB. Write --mem=48G for GiB, or "
     "48M if MiB is right.",
     NULL},
    {{.script = "#SBATCH --constraint=a,b\n"},
     "2:9 constraint-comma: In a constraint a comma means AND: each node must have a and b. Write "
     "--constraint='a|b' for any one of them, or 'a&b' for all.",
     NULL},
    {{.script = "#SBATCH --array=1-30\n#SBATCH --output=scan.log\n"},
     "3:9 shared-output: All 30 tasks of the array write to scan.log, over each other. Write "
     "--output=scan_%a.log: %a is the task's index.",
     NULL},
    {{.script = "#SBATCH -a 1,2 -e err%A\n"},
     "2:16 shared-output: All 2 tasks of the array write to err%A, over each other. Write "
     "--error=err%A_%a: %a is the task's index.",
     NULL},
    {{.script = "#SBATCH --mail-user=YOUR_EMAIL\n"},
     "2:9 placeholder: 'YOUR_EMAIL' looks like a template's blank, and Slurm takes it as it is. "
     "Fill in your own value for --mail-user, or remove the option.",
     NULL},
    {{.script = "#SBATCH --account=<project>\n"},
     "2:9 placeholder: '<project>' looks like a template's blank, and Slurm takes it as it is. "
     "Fill in your own value for --account, or remove the option.",
     NULL},
    {{.script = "#SBATCH --ntasks=20\nclassify --threads 20\n"},
     "2:9 tasks-not-threads: Slurm may spread these 20 tasks over several nodes, but the 20 "
     "threads of line 3 all run on the first. Write --ntasks=1 --cpus-per-task=20.",
     NULL},
    {{.script = "#SBATCH -n 8\nexport OMP_NUM_THREADS=$SLURM_NTASKS\n"},
     "2:9 tasks-not-threads: Slurm may spread these 8 tasks over several nodes, but the 8 threads "
     "of line 3 all run on the first. Write --ntasks=1 --cpus-per-task=8, and use "
     "$SLURM_CPUS_PER_TASK there.",
     NULL},
    {{.script = "#SBATCH -c 4\nclassify --threads 16\n"},
     "3:10 too-many-threads: This starts 16 threads, but the job asks for 4 CPUs. Ask for "
     "--cpus-per-task=16, or start 4 here.",
     NULL},
    {{.script = "#SBATCH -c 4\nOMP_NUM_THREADS=8 ./solve\n"},
     "3:1 too-many-threads: This starts 8 threads, but the job asks for 4 CPUs. Ask for "
     "--cpus-per-task=8, or start 4 here.",
     NULL},
    {{.script = "#SBATCH -t 10\nbwa mem \\\n  -t 8 ref.fa\n"},
     "4:3 too-many-threads: This starts 8 threads, but the job asks for 1 CPU. Ask for "
     "--cpus-per-task=8, or start 1 here.",
     NULL},
    {{.script = "#SBATCH --ntasks=1\nmpirun -np 6 ./solve\n"},
     "3:8 too-many-ranks: mpirun starts 6 ranks, but the job asks for 1 task. Ask for --ntasks=6, "
     "or remove the count: mpirun then starts a rank for each task.",
     NULL},
    {{.script = "#SBATCH -N 2 --ntasks-per-node=2\nsrun --mpi=pmix --ntasks=8 ./solve\n"},
     "3:17 too-many-ranks: srun starts 8 ranks, but the job asks for 4 tasks. Ask for --ntasks=8, "
     "or remove the count: srun then starts a rank for each task.",
     NULL},
    {{.script = "#SBATCH -t 10\necho $SLURM_CPUS_PER_TASK\nsolve -j $SLURM_CPUS_PER_TASK\n"},
     "4:10 cpus-per-task-unset: $SLURM_CPUS_PER_TASK is empty: Slurm sets it only for a job with "
     "--cpus-per-task. Add #SBATCH --cpus-per-task=N, or write ${SLURM_CPUS_PER_TASK:-1}.",
     NULL},
    {{.script = ". \"$(dirname \"$0\")/settings.sh\"\n"},
     "2:15 script-path: Slurm runs a copy of the script, so $0 is in its spool folder, not beside "
     "your files. Use $SLURM_SUBMIT_DIR, the folder where sbatch was run, or a full path.",
     NULL},
    {{.script = "here=${BASH_SOURCE[0]%/*}\n\"$here/solve\"\n"},
     "2:6 script-path: Slurm runs a copy of the script, so $BASH_SOURCE is in its spool folder, "
     "not beside your files. Use $SLURM_SUBMIT_DIR, the folder where sbatch was run, or a full "
     "path.",
     NULL},
    {{.script = "#SBATCH --output=out/%j.log -e out/%j.err\n", .release = 2205},
     "2:9 missing-output-folder: There is no folder out. Slurm before 23.02 does not make it, and "
     "the job fails with no output. Run mkdir -p /home/user/out before sbatch: in the script it is "
     "too late.",
     NULL},
    {{.script = "#SBATCH -n 4\nsrun -l --ntaks=4 ./a $1\n"},
     "3:9 refused-command: srun will refuse this. There is no option --ntaks. Did you mean "
     "--ntasks?"},
    {{.script = "#SBATCH -N 1\nsrun -N 3 ./run_$1\n"},
     "3:6 step-too-large: This step needs 3 nodes, but the job gets only 1 node. Ask for that much "
     "in the header, or for less here."},
    {{.script = "#SBATCH -n 1 --mem=8G\nsrun --mem=9G ./a\n"},
     "3:6 step-too-large: This step needs 9 GiB of memory on a node, but the job gets only 8 GiB. "
     "Ask for that much in the header, or for less here."},
    {{.script = "#SBATCH -c 2\ngatk --native-pair-hmm-threads 16\n"},
     "3:6 too-many-threads: This starts 16 threads, but the job asks for 2 CPUs. Ask for "
     "--cpus-per-task=16, or start 2 here."},
    {{.script = "for i in 1 2; do\n  ./a &\ndone\n"},
     "3:3 missing-wait: The script ends without waiting for this, so Slurm kills it at once. Add "
     "the line 'wait' after it.",
     "for i in 1 2; do\n  ./a &\ndone\nwait\n"},
    {{.script = "#SBATCH -n 2 -c 4\nsrun ./solve\n", .release = 2205},
     "3:1 srun-ignores-cpus: In Slurm 22.05 and 23.02, srun does not take --cpus-per-task=4 from "
     "the job, so a task may get one CPU. Write srun --cpus-per-task=\"$SLURM_CPUS_PER_TASK\".",
     "#SBATCH -n 2 -c 4\nsrun --cpus-per-task=\"$SLURM_CPUS_PER_TASK\" ./solve\n"},
    {{.script = "#SBATCH -n 2 -c 4\ntime srun ./solve\n", .release = 2302},
     "3:6 srun-ignores-cpus: In Slurm 22.05 and 23.02, srun does not take --cpus-per-task=4 from "
     "the job, so a task may get one CPU. Write srun --cpus-per-task=\"$SLURM_CPUS_PER_TASK\".",
     "#SBATCH -n 2 -c 4\ntime srun --cpus-per-task=\"$SLURM_CPUS_PER_TASK\" ./solve\n"},
    {{.script = "#SBATCH --mail-type=BEGIN\n#SBATCH --mail-type=END\n", .release = 2505},
     "3:9 repeated-mail-type: From Slurm 25.05 only the last --mail-type counts, so no mail comes "
     "for BEGIN. Write one --mail-type=BEGIN,END.",
     "#SBATCH --mail-type=BEGIN\n#SBATCH --mail-type=BEGIN,END\n"},
};

TEST_ROWS(a_mistake_is_named_at_its_place, JC_COUNT(mistakes))
{
    ck_assert_str_eq(advice_on(mistakes[row].sample), mistakes[row].advice);
}

TEST_ROWS(only_a_mistake_with_one_meaning_is_repaired_and_then_it_is_gone, JC_COUNT(mistakes))
{
    struct sample sample = mistakes[row].sample;
    sample.script = repaired(sample);
    if (!mistakes[row].repaired) {
        ck_assert_ptr_null(sample.script);
        return;
    }
    ck_assert_pstr_eq(sample.script, jc_format(arena, "#!/bin/bash\n%s", mistakes[row].repaired));
    ck_assert_str_eq(advice_on(sample), "");
    ck_assert_str_eq(refusals_of(sample), "");
}

TEST(a_mistake_on_the_command_line_is_named_but_not_repaired)
{
    struct sample sample = {.script = "date\n", .arguments = "-partition=x"};
    assert_contains(advice_on(sample),
                    "0:0 single-dash: Slurm reads -partition=x as -p artition=x");
    ck_assert_ptr_null(repaired(sample));
}

TEST(a_mode_for_get_user_env_is_refused_from_25_05)
{
    struct sample sample = {.script = "#SBATCH --get-user-env=L\n"};
    ck_assert_str_eq(refusals_of(sample), "");
    sample.release = 2505;
    assert_contains(refusals_of(sample), "--get-user-env takes no value.");
}

TEST(every_advisor_can_explain_itself)
{
    for (const struct jc_advisor *const *advisor = jc_advisors; *advisor; advisor++) {
        ck_assert_ptr_eq(jc_advisor_named((*advisor)->id), *advisor);
        ck_assert_msg((*advisor)->summary && (*advisor)->explanation, "%s", (*advisor)->id);
    }
}
