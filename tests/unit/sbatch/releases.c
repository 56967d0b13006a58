/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What each release of Slurm changed. A row is checked in every release up to the next change. */
#include "tests/unit/sbatch/reading.h"

/* An outcome is the request's fields, or "!" and a part of the refusal. */
static const struct change {
    struct call call;
    struct {
        int release; /* from which it holds; the first is the oldest that is looked at */
        const char *outcome;
    } steps[4];
} changes[] = {
    // clang-format off
    /* Nodes and tasks. */
    {{.header = "-N 2 --ntasks-per-node=4"},
     {{2205, "min_nodes=2 max_nodes=2 ntasks=8 ntasks_per_node=4 total_cpus=8"},
      {2302, "min_nodes=2 max_nodes=2 ntasks_per_node=4 total_cpus=8"}}},
    {{.header = "-N 2 --ntasks-per-node=4 -c 2"},
     {{2302, "min_nodes=2 max_nodes=2 ntasks_per_node=4 cpus_per_task=2 mincpus=2 total_cpus=16"},
      {2311, "min_nodes=2 max_nodes=2 ntasks=8 ntasks_per_node=4 cpus_per_task=2 mincpus=2 total_cpus=16"}}},
    {{.header = "-n 9 --ntasks-per-node=4"},
     {{2205, "ntasks=9 ntasks_per_node=4 total_cpus=9"},
      {2311, "min_nodes=3 ntasks=9 ntasks_per_node=4 total_cpus=9"}}},
    {{.header = "-N 2-8:2"}, {{2205, "!a rising range"}, {2302, "min_nodes=2 max_nodes=6"}}},
    {{.header = "-N 2-2:1"}, {{2302, "!give a longer range."}}},
    {{.header = "-N 2-2:1 -N 1"}, {{2302, "min_nodes=1 max_nodes=1"}}},
    {{.header = "-N 4,1-2"}, {{2205, "!a rising range"}, {2302, "min_nodes=1 max_nodes=4"}}},
    {{.header = "-N 1 -w n[1-2]"},
     {{2205, "!--nodes allows 1."}, {2302, "nodelist=n[1-2] min_nodes=1 max_nodes=1"}}},
    {{.header = "-N 2 --ntasks-per-node=4 -m plane=2"},
     {{2205, "min_nodes=2 max_nodes=2 ntasks=8 ntasks_per_node=4 total_cpus=8 distribution=plane"},
      {2302, "!too few tasks to give each node a plane"}}},
    {{.header = "-m arbitrary -w n2,n1,n2"},
     {{2205, "nodelist=n[1-2] min_nodes=2 ntasks=2 total_cpus=2 distribution=arbitrary"},
      {2311, "nodelist=n[2,1-2] min_nodes=2 ntasks=3 total_cpus=3 distribution=arbitrary"}}},
    {{.header = "-m arbitrary -w n1,n1 -N 1"},
     {{2205, "nodelist=n1 min_nodes=1 max_nodes=1 ntasks=1 distribution=arbitrary"},
      {2302, "nodelist=n1 min_nodes=1 max_nodes=1 ntasks=2 total_cpus=2 distribution=arbitrary"},
      {2311, "!takes the number of nodes from its list. Remove --nodes."}}},
    {{.header = "-N 3 --segment=2"},
     {{2405, "min_nodes=3 max_nodes=3 total_cpus=3"}, {2605, "!not a multiple of --segment."}}},
    {{.header = "-n 4294967298"}, {{2205, "ntasks=2 total_cpus=2"}, {2302, "!Give a whole number"}}},
    {{.header = "--ntasks-per-core=2 --threads-per-core=1"},
     {{2205, "ntasks_per_core=2 threads_per_core=1"}, {2302, "!more than --threads-per-core."}}},
    {{.header = "--hint=nomultithread --sockets-per-node=2"},
     {{2205, "threads_per_core=1"}, {2511, "sockets_per_node=2"}}},

    /* Resources. */
    {{.header = "--gpus-per-task=1"}, {{2205, "!--gpus-per-task needs --ntasks."}}},
    {{.header = "-B0 --gpus-per-task=2"}, {{2205, "min_nodes=0 gres_per_task=gpu:2"}}},
    {{.header = "-B0 --gpus-per-socket=1"}, {{2205, "min_nodes=0 gres_per_socket=gpu:1"}}},
    {{.header = "-B0 --gres=gpu:2 --gpus-per-socket=1"}, {{2205, "!imply --sockets-per-node=2, not --sockets-per-node=0."}}},
    {{.header = "--cpus-per-gpu=2"},
     {{2205, "cpus_per_gpu=2"}, {2302, "!asks for no GPU. Add --gres=gpu:1, or use --cpus-per-task."}}},
    {{.header = "-G 2 --cpus-per-gpu=4"},
     {{2205, "cpus_per_gpu=4 gres_per_job=gpu:2"}, {2405, "cpus_per_gpu=4 total_cpus=8 gres_per_job=gpu:2"}}},
    {{.header = "-G 2 --gpus-per-task=1 -c 3"},
     {{2205, "ntasks=2 cpus_per_task=3 mincpus=3 total_cpus=3 gres_per_job=gpu:2 gres_per_task=gpu:1"},
      {2505, "ntasks=2 cpus_per_task=3 mincpus=3 total_cpus=6 gres_per_job=gpu:2 gres_per_task=gpu:1"}}},
    {{.header = "-G 1 -c 2", .environment = "SBATCH_CPUS_PER_GPU=4"},
     {{2205, "!exclude each other."}, {2311, "cpus_per_task=2 mincpus=2 total_cpus=2 gres_per_job=gpu:1"}}},
    {{.header = "-n 1 --gpus-per-task=a100"}, {{2205, "ntasks=1 gres_per_task=gpu:a100"}, {2311, "ntasks=1"}}},
    {{.header = "-n 1 --gpus-per-task=a:1,b:2"},
     {{2205, "ntasks=1 gres_per_task=gpu:a:1,gpu:b:2"}, {2311, "ntasks=1 gres_per_task=gpu:a:1"},
      {2505, "ntasks=1 gres_per_task=gpu:b:2,gpu:a:1"}}},
    {{.header = "--tres-per-task=cpu=2"}, {{2302, ""}, {2405, "cpus_per_task=2 mincpus=2 total_cpus=2"}}},
    {{.header = "--tres-per-task=cpu:2 -c 2"}, {{2302, "!exclude each other."}}},
    {{.header = "-c 3", .environment = "SBATCH_TRES_PER_TASK=cpu:2"},
     {{2302, "!exclude each other."}, {2311, "cpus_per_task=3 mincpus=3 total_cpus=3"}}},
    {{.header = "--tres-per-task=mem:1G"},
     {{2302, ""}, {2311, "!such as cpu:4,gres/gpu:1."}, {2405, "!such as cpu=4,gres/gpu=1."}}},
    {{.header = "-G 1 --ntasks-per-gpu=1", .environment = "SBATCH_TRES_PER_TASK=license/a:1"},
     {{2302, "!exclude each other."}, {2505, "ntasks=1 ntasks_per_gpu=1 gres_per_job=gpu:1"}}},
    {{.header = "--gres=gres:gpu:1"}, {{2205, "gres=gpu:1"}, {2311, "!such as gpu:2."}}},
    {{.header = "--gres=gres/gpu:1"}, {{2205, "!such as gpu:2."}, {2311, "gres=gpu:1"}}},
    {{.header = "-n 2 --gres=gpu::2 --gpus-per-task=2"},
     {{2205, "!such as gpu:2."}, {2311, "ntasks=2 ntasks_per_node=1 total_cpus=2 gres=gpu::2 gres_per_task=gpu:2"}}},
    {{.header = "-G 1 --ntasks-per-gpu=2", .arguments = ": --ntasks-per-node=4"}, {{2205, "!exclude each other."}}},
    {{.header = "-G a:1 --gres=gpu::2"}, {{2311, "gres=gpu::2 gres_per_job=gpu:a:1"}}},
    {{.header = "--gres=gpu:a:2:1"}, {{2205, "!such as gpu:2."}, {2311, "gres=gpu:a:2:1"}}},
    {{.header = "--gres=gpu:1 --gpus-per-node=1"}, {{2205, "gres=gpu:1,gpu:1"}, {2605, "!exclude each other."}}},
    {{.header = "--gres-flags=enforce-binding,multiple-tasks-per-sharing"},
     {{2205, "!Write enforce-binding or"}, {2311, "enforce_binding=true"}}},
    {{.header = "--gres-flags=enforce-binding,disable-binding"}, {{2205, "!Write enforce-binding or"}}},
    {{.header = "--gres-flags=one-task-per-sharing"}, {{2311, "!needs a share of a GPU for each task."}}},
    {{.header = "-L a --resources=flat:1"}, {{2511, "licenses=a,flat:1"}}},

    /* Other values. */
    {{.header = "--exclusive --oversubscribe"}, {{2205, "sharing=oversubscribe"}, {2302, "!exclude each other."}}},
    {{.header = "--gpu-bind=c"}, {{2205, ""}, {2302, "!Write closest, none,"}}},
    {{.header = "--gpu-bind=map:0,1,2"}, {{2205, "!Write closest, none,"}, {2311, ""}}},
    {{.header = "--cpu-freq=low:UserSpace"}, {{2205, "!Write kilohertz,"}, {2311, ""}}},
    {{.header = "--cpu-freq=low-high:UserSpace"}, {{2205, ""}, {2311, "!Write kilohertz,"}}},
    {{.header = "--cpu-freq=2.4GHz"}, {{2205, ""}, {2311, "!Write kilohertz,"}}},
    {{.header = "--mem-bind=sort"}, {{2205, ""}, {2511, "!Write local, none,"}}},
    {{.header = "--begin=elevenses --begin=uts2000000"}, {{2205, "!Write a moment"}, {2405, "begin=2000000"}}},
    {{.header = "--requeue=x"}, {{2205, "!takes no value."}, {2511, "requeue=true"}, {2605, "!--requeue=expedite."}}},
    {{.header = "--segment=x"}, {{2405, "!Give a number of nodes."}}},
    {{.header = "-N 2 --segment=4294967296"}, {{2405, "!Give a number of nodes."}}},
    {{.header = "--resv-ports=x"}, {{2405, "!Write just --resv-ports"}}},
    {{.header = "--oom-kill-step=2"}, {{2411, "!Write 0 or 1."}}},
    {{.header = "--mem-update=20@30"}, {{2605, ""}}},
    {{.header = "--mem-update=20"}, {{2605, "!Write PERCENT@TIME"}}},
    {{.header = "", .arguments = "--external"}, {{2505, "!--external cannot be given with a script"}}},
    {{.arguments = "--external --wrap=date"}, {{2505, ""}, {2605, "!with a script or --wrap."}}},
    {{.header = "\n#PBS -d /tmp"}, {{2205, "!There is no option -d."}, {2302, "work_dir=/tmp"}}},

    /* salloc and srun. */
    {{NULL, "-D /tmp", .client = JC_SALLOC}, {{2205, "interactive=true"}}},
    {{NULL, "--get-user-env", .client = JC_SALLOC},
     {{2205, "interactive=true"}, {2302, "!Remove --get-user-env."}, {2411, "!There is no option"}}},
    {{NULL, "--signal=B:USR1 a", .client = JC_SRUN}, {{2205, "!leave out the B."}, {2505, "signal=10 interactive=true"}}},
    {{NULL, "a", "SRUN_CPUS_PER_TASK=2 SLURM_CPUS_PER_TASK=3", .client = JC_SRUN},
     {{2205, "cpus_per_task=2 mincpus=2 total_cpus=2 interactive=true"},
      {2311, "cpus_per_task=3 mincpus=3 total_cpus=3 interactive=true"}}},
    {{NULL, "-N2 -n3 --ntasks-per-node=2 a", .client = JC_SRUN},
     {{2205, "min_nodes=2 max_nodes=2 ntasks=3 total_cpus=3 interactive=true"},
      {2405, "min_nodes=2 max_nodes=2 ntasks=3 ntasks_per_node=2 total_cpus=3 interactive=true"}}},
    {{NULL, "-N1 --ntasks-per-node=2 a", "SLURM_NTASKS=3", .client = JC_SRUN},
     {{2205, "min_nodes=1 max_nodes=1 ntasks=3 total_cpus=3 interactive=true"},
      {2302, "min_nodes=1 max_nodes=1 ntasks=2 ntasks_per_node=2 total_cpus=2 interactive=true"}}},
    {{NULL, "a", "SLURM_RESV_PORTS=-1", .client = JC_SRUN}, {{2205, "!give a number of ports."}}},
    {{NULL, "--parsable a", .client = JC_SRUN}, {{2605, "!only with --async. Remove --parsable."}}},
    // clang-format on
};

static const char *expected_in(const struct change *change, int release)
{
    const char *outcome = NULL;
    JC_EACH (step, change->steps, JC_COUNT(change->steps))
        if (step->outcome && step->release <= release)
            outcome = step->outcome;
    return outcome;
}

static void check_outcome(struct call call, const char *expected)
{
    const struct jc_submission *submission = submit(call);
    bool is_refused = submission->problem_count > 0;
    const char *got = is_refused ? problems_of(submission) : fields_of(submission);
    ck_assert_msg(expected[0] == '!' ? is_refused && strstr(got, expected + 1)
                                     : jc_equal(got, expected),
                  "%s in %d: expected '%s', got '%s'", call.header ? call.header : call.arguments,
                  call.release, expected, got);
}

TEST_ROWS(each_release_reads_a_job_in_its_own_way, JC_COUNT(changes))
{
    struct call call = changes[row].call;
    JC_EACH (release, releases, JC_COUNT(releases)) {
        const char *expected = expected_in(&changes[row], *release);
        call.release = *release;
        if (expected)
            check_outcome(call, expected);
    }
}

TEST(every_part_of_an_external_job_is_named_after_the_first)
{
    const struct jc_submission *submission =
        submit((struct call){.header = "--external\n#SBATCH hetjob", .release = 2605});
    ck_assert_str_eq(submission->parts[1].request.name, "external");
    submission =
        submit((struct call){.header = "\n#SBATCH hetjob\n#SBATCH --external", .release = 2605});
    ck_assert_str_eq(submission->parts[1].request.name, "job.sh");
}
