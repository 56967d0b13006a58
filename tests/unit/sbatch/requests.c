/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Scripts that sbatch takes, and the request that it sends for each. */
#include "tests/unit/sbatch/reading.h"

struct example {
    struct call call;
    const char *fields;
};

#define EXAMPLE(fields, ...)                                                                       \
    {                                                                                              \
        {.header = __VA_ARGS__}, fields                                                            \
    }

static void check_example(const struct example *example)
{
    const struct jc_submission *submission = submit(example->call);
    ck_assert_str_eq(problems_of(submission), "");
    ck_assert_str_eq(fields_of(submission), example->fields);
}

#define TEST_EXAMPLES(name, ...)                                                                   \
    static const struct example name##_examples[] = {__VA_ARGS__};                                 \
    TEST_ROWS(name, JC_COUNT(name##_examples))                                                     \
    {                                                                                              \
        check_example(&name##_examples[row]);                                                      \
    }

// clang-format off
TEST_EXAMPLES(words_are_cut_and_unquoted_as_sbatch_does,
    EXAMPLE("name=ocean run", "-J \"ocean run\""),
    EXAMPLE("name=a bc\"", "--job-name=a' b'c\\\""),
    EXAMPLE("name=a", "-J a#b -p gpu"),
    EXAMPLE("name=a#b", "-J 'a#b' # -p gpu"),
    EXAMPLE("name=$USER", "-J $USER"),
    EXAMPLE("name=a", "-J a \"\" -p gpu"),
    EXAMPLE("name=a b", "-J a\\ b", .release = 2405))

TEST_EXAMPLES(pbs_and_bsub_lines_override_directives,
    EXAMPLE("time=01:30:00 partition=b", "-p a\ntrue\n#PBS -q b -l walltime=1:30:00"),
    EXAMPLE("min_nodes=2 max_nodes=2 ntasks=8 total_cpus=8 mem=4G", "\n#PBS -l nodes=2:ppn=4,mem=4gb"),
    EXAMPLE("gres=fpga,gpu:2", "--gres=fpga\n#PBS -l naccelerators=2"),
    EXAMPLE("ntasks=8 total_cpus=8 mem_per_cpu=4M", "\n#PBS -q b\n#BSUB -n 2,8 -M 4096"),
    EXAMPLE("partition=a", "-p a --ignore-pbs\n#PBS -q b"),
    EXAMPLE("partition=a", "-p a\n#PBS -q b", .arguments = "--ignore-pbs"),
    EXAMPLE("partition=a", "-p a\n#BSUB -q b", .environment = "SBATCH_IGNORE_PBS=1"))

TEST_EXAMPLES(salloc_and_srun_read_their_own_variables_and_stop_at_the_command,
    EXAMPLE("ntasks=2 total_cpus=2 interactive=true", NULL, "-n2 ./a -n4", .client = JC_SRUN),
    EXAMPLE("qos=a interactive=true", NULL, "./a", "SLURM_QOS=a SBATCH_QOS=b", .client = JC_SRUN),
    EXAMPLE("qos=a interactive=true", NULL, "", "SALLOC_QOS=a SLURM_QOS=b", .client = JC_SALLOC),
    EXAMPLE("min_nodes=2 max_nodes=4 ntasks=6 ntasks_per_node=3 total_cpus=6 interactive=true",
            NULL, "-N2-4 --ntasks-per-node=3", .client = JC_SALLOC))

TEST_EXAMPLES(what_sbatch_does_without_a_word_is_done_too,
    EXAMPLE("cpus_per_task=4464 mincpus=4464 total_cpus=70000", "-c 70000"),
    EXAMPLE("threads_per_core=1 | threads_per_core=1", "--hint=nomultithread\n#SBATCH hetjob"),
    EXAMPLE("mem_per_cpu=1G | mem=4G", "--mem-per-cpu=1G", ": --mem=4G"),
    EXAMPLE("work_dir=/a output=/a/o | work_dir=/b output=/a/o", "-D /a -o o\n#SBATCH hetjob\n#SBATCH -D /b"),
    EXAMPLE("partition=b |", "\n#SBATCH hetjob\n#SBATCH --ignore-pbs\n#PBS -q b"),
    EXAMPLE("qos=a | qos=a", "", ": -q a"))

TEST_EXAMPLES(directives_end_at_the_first_command,
    EXAMPLE("partition=a qos=b", "-p a\n\n  # note\n#SBATCH-q b"),
    EXAMPLE("partition=a qos=b", "-p a\n#SLURM -q b"),
    EXAMPLE("partition=a", "-p a\n #SBATCH -q b\n##SBATCH -q c\n#sbatch -q d"),
    EXAMPLE("partition=a", "-p a\nset -e\n#SBATCH --nonsense"))

TEST_EXAMPLES(options_match_as_in_getopt,
    EXAMPLE("partition=a", "--part a"),
    EXAMPLE("time=00:05:00", "--time=10 --time 5"),
    EXAMPLE("ntasks=2 overcommit=true hold=true", "-HOn2"),
    EXAMPLE("name=--time=5", "--job-name\n#SBATCH --time=5"),
    EXAMPLE("sharing=user", "--exclusive=user"),
    EXAMPLE("", "--wrap=date --help -v --"),
    EXAMPLE("site_options=spankx11\nproject=b", "--spankx11 --proj a --project=b"),
    EXAMPLE("", "--segment=2", .release = 2405))

TEST_EXAMPLES(values_are_read_in_slurms_units,
    EXAMPLE("time=01:12:00", "-t 72:00"),
    EXAMPLE("time=00:02:00", "-t 1:01"),
    EXAMPLE("time=1-02:00:00", "-t 1-2"),
    EXAMPLE("time=1-00:00:00", "-t 1-"),
    EXAMPLE("time=UNLIMITED", "-t 0"),
    EXAMPLE("time=UNLIMITED", "-t infinite"),
    EXAMPLE("mem=4G", "--mem=4gb"),
    EXAMPLE("mem_per_cpu=1M", "--mem-per-cpu=100K"),
    EXAMPLE("min_nodes=2 max_nodes=4", "-N 2-4"),
    EXAMPLE("signal=14", "--signal B:sigalrm@30"),
    EXAMPLE("distribution=block nice=100", "--nice -m '*:cyclic,pack'"),
    EXAMPLE("work_dir=/home/user/run", "-D run"),
    EXAMPLE("gres=gpu:2,mic", "--gres=gpu:1 --gres=mic --gpus-per-node=2"),
    EXAMPLE("", "--gres=none"))

TEST_EXAMPLES(the_command_line_beats_the_environment_which_beats_the_script,
    EXAMPLE("partition=b", "-p a", .environment = "SBATCH_PARTITION=b"),
    EXAMPLE("partition=c", "-p a", .environment = "SBATCH_PARTITION=b", .arguments = "-p c"),
    EXAMPLE("mem=1G", "--mem=1G", .environment = "SBATCH_MEM_PER_CPU=2G"),
    EXAMPLE("overcommit=true", "", .environment = "SBATCH_OVERCOMMIT= SBATCH_GRES_X=1"),
    EXAMPLE("", "-O", .environment = "SBATCH_OVERCOMMIT=no"))

TEST_EXAMPLES(sbatch_fills_in_tasks_nodes_and_cpus,
    EXAMPLE("min_nodes=2 max_nodes=2 total_cpus=2", "-N 2"),
    EXAMPLE("ntasks=2 cpus_per_task=4 mincpus=4 total_cpus=8", "-n 2 -c 4"),
    EXAMPLE("min_nodes=2 max_nodes=2 ntasks=2 total_cpus=2", "-N 4 -n 2"),
    EXAMPLE("min_nodes=2 max_nodes=2 ntasks=8 ntasks_per_node=4 total_cpus=8",
            "-N 2 --ntasks-per-node=4"),
    EXAMPLE("nodelist=n[1-2] min_nodes=2 total_cpus=2", "-w n2,n1,n2"),
    EXAMPLE("ntasks=8 total_cpus=8 sockets_per_node=2 cores_per_socket=4", "-B 2:4"),
    EXAMPLE("nodelist=n[1-2] min_nodes=2 ntasks=2 total_cpus=2 distribution=arbitrary",
            "-m arbitrary -w n2,n1,n2"),
    EXAMPLE("threads_per_core=1", "--hint=nomultithread"),
    EXAMPLE("min_nodes=2 max_nodes=2 gres=gpu:2 gres_per_job=gpu:4", "-G 4 --gres=gpu:2"),
    EXAMPLE("ntasks=2 gres_per_job=gpu:4 gres_per_task=gpu:2", "-G 4 --gpus-per-task=2"),
    EXAMPLE("ntasks=2 cpus_per_task=2 mincpus=2 total_cpus=4 gres_per_task=gpu:1",
            "-n 2 --tres-per-task=cpu=2,gres/gpu=1", .release = 2405))

TEST_EXAMPLES(tasks_per_gpu_count_the_most_that_is_asked_of_each_type,
    EXAMPLE("ntasks=32 ntasks_per_gpu=8 gres=gpu:4,gpu:1",
            "--gres=gpu:1 --gpus-per-node=4 --ntasks-per-gpu=8"),
    EXAMPLE("ntasks=8 ntasks_per_gpu=4 gres=gpu:2,gpu", "--gres=gpu:2,gpu --ntasks-per-gpu=4"),
    EXAMPLE("ntasks=6 ntasks_per_gpu=2 gres_per_job=gpu:3,gpu:1", "-G 3,1 --ntasks-per-gpu=2"),
    EXAMPLE("ntasks=6 ntasks_per_gpu=2 gres=gpu:a100:2 gres_per_job=gpu:t4:1",
            "-G t4:1 --gres=gpu:a100:2 --ntasks-per-gpu=2"))

TEST_EXAMPLES(listed_nodes_are_ordered_by_what_comes_before_their_number,
    EXAMPLE("nodelist=2,-a min_nodes=2 total_cpus=2", "--nodelist=-a,2"),
    EXAMPLE("nodelist=n,n[1-2],n-b1 min_nodes=4 total_cpus=4", "-w n-b1,n2,n,n1"),
    EXAMPLE("nodelist=n1 min_nodes=1 max_nodes=1 ntasks=1", "-w n-b1,n1 -n 1"))

TEST_EXAMPLES(a_heterogeneous_part_keeps_only_some_options_of_the_one_before,
    EXAMPLE("time=00:05:00 partition=a mem=1G | time=00:05:00 qos=q mem=1G",
            "-t 5 -p a --mem=1G\n#SBATCH hetjob\n#SBATCH -q q"),
    EXAMPLE("partition=a | partition=b", "", .arguments = "-p a : -p b"),
    EXAMPLE("partition=a | partition=a", "\n#SBATCH HETJOB", .arguments = "-p a"))
// clang-format on

TEST(a_job_is_named_after_its_script_or_how_it_came)
{
    ck_assert_str_eq(submit((struct call){.header = ""})->parts->request.name, "job.sh");
    ck_assert_str_eq(submit((struct call){.arguments = "--wrap=date"})->parts->request.name,
                     "wrap");
    ck_assert_str_eq(submit_bytes("#!/bin/sh", 9)->parts->request.name, "sbatch");
}

TEST(each_field_knows_where_it_was_typed)
{
    const struct jc_submission *submission = submit(
        (struct call){.header = "-J é -t 10", .arguments = "-p a", .environment = "SBATCH_QOS=q"});
    const struct jc_use *const *set_by = submission->parts->set_by;
    struct jc_span time = set_by[JC_FIELD_TIME]->span;
    ck_assert_str_eq(jc_format(arena, "%d:%d+%d %zu-%zu", time.line, time.column, time.width,
                               time.start, time.end),
                     "2:14+5 24-29");
    ck_assert_str_eq(set_by[JC_FIELD_PARTITION]->span.typed, "-p a");
    ck_assert_str_eq(set_by[JC_FIELD_QOS]->span.typed, "SBATCH_QOS=q");
    ck_assert_uint_eq(submission->use_count, 4);
}
