/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where one release of Slurm starts a job that another does not. Each row was tried on that one. */
#include "tests/unit/place/jobs.h"

static const struct {
    const char *version, *shape, *options;
    bool ran;
} outcomes[] = {
    {"22.05.8", "whole", "-N 1 -c 12 --ntasks-per-node=1 -n 2", false},
    {"26.05.3", "whole", "-N 1 -c 12 --ntasks-per-node=1 -n 2", true},
    {"22.05.8", "gpus", "-p train -c 17 -n 1 --gpus=4 --ntasks-per-gpu=1 --mem-per-cpu=160", false},
    {"26.05.3", "gpus", "-p train -c 17 -n 1 --gpus=4 --ntasks-per-gpu=1 --mem-per-cpu=160", true},
    {"24.11.5", "gpus", "-p debug --gres=gpu:v100:2,gpu:t4:1 --mem-per-gpu=64000 -w m2", true},
    {"22.05.8", "gpus", "-p train -n 20 --gres=gpu:a100:2", true},
    {"26.05.3", "gpus", "-p train -n 17 --gres=gpu:a100:2", false},
    {"26.05.3", "gpus", "-p train -n 16 --gres=gpu:a100:2", true},
    {"22.05.8", "gpus", "-p debug -n 6", true},
    {"26.05.3", "gpus", "-p debug -n 6", false},
    {"26.05.3", "gpus", "-p debug --ntasks-per-node=8 --gres=gpu:t4:2", false},
    {"26.05.3", "gpus", "-p debug -n 8 --gpus=2 --gpus-per-node=1", true},
    {"26.05.3", "gpus", "-p debug,train -n 3", true},
    {"26.05.3", "whole", "-p large -n 1", false},
    {"25.11.7", "threads", "-p bigmem -N 1 -c 4 -n 5 --mem=256000", false},
    {"25.11.7", "threads", "-p capped -c 32 --ntasks-per-socket=3", false},
    {"26.05.3", "cores", "-p owner -N 1-4 --mem=169044", true},
    {"24.11.5", "cores", "-p owner -N 2 -c 12 --ntasks-per-node=4 --mem=0 -w g2", true},
    {"23.11.11", "cores", "-n 25 --gres=gpu:h100:2 --cpus-per-gpu=24 -C large", true},
    {"22.05.8", "cores", "-p owner --threads-per-core=1 --gres=gpu:3 --cpus-per-gpu=16", true},
    {"24.11.5", "cores", "-p owner -c 14 -n 1 --exclusive --gpus=h100:8", true},
    {"23.11.11", "cores", "-c 24 --exclusive --gpus=5 --ntasks-per-gpu=8 -x s1,s3", true},
    {"24.11.5", "gpus", "-p debug -N 1-2 -w m2,a2", true},
    {"24.11.5", "gpus", "-p debug -N 1 --mem-per-cpu=21333 -w t1,m2 -x m1,t1", true},
    {"25.11.7", "gpus", "-p debug,train -O --gpus=2 --mem-per-gpu=64001 -w m1", true},
    {"25.11.7", "gpus", "-p train --gpus=6 -n 1", true},
    {"22.05.8", "cores", "-n 10 --mem-per-cpu=32001", false},
    {"24.11.5", "cores", "-N 1 --exclusive --mem-per-cpu=8000", false},
    {"22.05.8", "cirrus", "-p gpu -n 41 --threads-per-core=2 --gpus=GV100GL:4", false},
    {"22.05.8", "cirrus", "-p gpu-tds --mem=0", false},
    {"22.05.8", "cirrus", "-p highmem,maintenance-all -c 2 -n 57 --mem-per-cpu=4304", false},
    {"22.05.8", "cirrus", "-p standard,gpu -n 15 -w a1", false},
    {"22.05.8", "cirrus", "-p gpu -C (skylake|)&skylake", false},
    {"26.05.3", "cirrus", "-p maintenance-all -n 360 --threads-per-core=2", false},
    {"26.05.3", "cirrus", "-p maintenance-all -n 360", true},
    {"26.05.3", "cirrus", "-p gpu -C *4", false},
    {"22.05.8", "pal", "-p all --ntasks-per-node=8 --gres=gpu:rtx_2080:1 --mem-per-cpu=30977",
     false},
    {"22.05.8", "pal", "-p all --ntasks-per-node=8 --gres=gpu:rtx_2080:1 --mem-per-cpu=16000",
     true},
    {"26.05.3", "pal", "-N 1 -n 4 --gres=gpu:1", false},
    {"26.05.3", "pal", "-p all -n 64 --gres=gpu:rtx_2080:2", false},
    {"26.05.3", "pal", "-p turing --ntasks-per-node=62 -n 30 --gpus=1 --mem-per-cpu=352", true},
    {"24.11.5", "pal", "-p fear -n 14 --exclusive --gres=gpu:quadro:1 --mem=0", true},
    {"26.05.3", "slac", "-n 49 --gres=gpu:9 --cpus-per-gpu=1", true},
    {"26.05.3", "slac", "-n 60 --gres=gpu:9 --cpus-per-gpu=1", false},
    {"22.05.8", "slac", "-p atlas --exclusive --ntasks-per-socket=12 --mem-per-cpu=8470", false},
    {"22.05.8", "pal", "-p hydra -c 3 -n 4 --ntasks-per-socket=4 --mem-per-cpu=5360", true},
    {"22.05.8", "pal", "-p hydra -c 3 -n 4 --mem-per-cpu=5360", false},
    {"22.05.8", "pal", "-p all -N 1 --gres=gpu:titan:1 --mem-per-cpu=11694", false},
    {"26.05.3", "pal", "-p turing -n 16 --gpus=1", true},
    {"26.05.3", "pal", "-p turing -n 32 --gpus=1", false},
    {"26.05.3", "pal", "-p all -n 20 --exclusive --hint=nomultithread --gres=gpu:quadro:1", false},
    {"24.11.5", "slac", "-p atlas -c 7 -n 3 --overcommit --gres=gpu:4", false},
    {"26.05.3", "slac", "-p atlas -c 7 -n 3 --overcommit --gres=gpu:4", true},
    {"24.11.5", "dsai", "-p h100 -n 312 --gpus=h100:8 --mem-per-gpu=123127", true},
    {"24.11.5", "dsai", "-p h100 -n 4 --gres=gpu:4 --mem-per-cpu=34313", false},
    {"22.05.8", "dsai", "-p l40s -c 3 --gpus=1 --ntasks-per-gpu=2", true},
    {"24.11.5", "dsai", "-p l40s -c 3 --gpus=1 --ntasks-per-gpu=2", false},
    {"24.11.5", "sage", "-n 11 --gres=gpu:1 --cpus-per-gpu=9", true},
    {"22.05.8", "sage", "-n 8 --gpus=1 --mem-per-cpu=1754", false},
    {"24.11.5", "vinuni", "-n 130 --ntasks-per-socket=32 --gpus=2 --mem=1", true},
    {"26.05.3", "vinuni", "--ntasks-per-node=11 -n 5 --gpus=1 --mem-per-cpu=1", true},
    {"26.05.3", "jenny", "-N 1 --ntasks-per-node=32 --ntasks-per-socket=8", true},
    {"24.11.5", "jenny", "-c 32 --ntasks-per-node=1 --threads-per-core=1", true},
    {"24.11.5", "jenny", "--ntasks-per-node=64 -n 192 --exclusive --overcommit", true},
    {"24.11.5", "jenny", "-N 1 -c 32 -n 2 --ntasks-per-core=4", true},
    {"22.05.8", "jenny", "-c 23 -n 5", true},
    {"26.05.3", "hmgu", "-p igpu -N 1-3 -n 32 --gres=gpu:1", false},
    {"26.05.3", "hmgu", "-p igpu -N 1-3 -n 9 --gres=gpu:1", true},
    {"24.11.5", "kosmos", "-p a6000 -N 1 -n 32 --gres=gpu:1 --mem=1000", true},
    {"24.11.5", "kosmos", "-p a6000 -N 1 -n 128 --gres=gpu:1 --mem=1000", false},
    {"22.05.8", "kosmos", "-p a6000 --gres=gpu:6 --ntasks-per-node=128 --mem=1000", false},
    {"22.05.8", "kosmos", "-p a6000 --gres=gpu:8 --ntasks-per-node=42 -c 3 --mem=1000", false},
    {"22.05.8", "kosmos", "-p rtx2080ti -N 1 --gpus=4 -n 21 -c 1 --mem-per-cpu=100", false},
    {"26.05.3", "kosmos", "-p a6000 -N 1 --gres=gpu:7 --mem-per-gpu=100", false},
    {"26.05.3", "kosmos", "-p a6000 --gres=gpu:3 --cpus-per-gpu=1 --exclusive --mem-per-gpu=100",
     true},
    {"26.05.3", "kosmos", "-p a6000 -N 1 --gpus=6 --mem-per-gpu=100", true},
    {"22.05.8", "gpu-cases", "-p one-core --gpus-per-socket=1 --sockets-per-node=2", false},
    {"22.05.8", "gpu-cases", "-p one-core --gpus-per-socket=1 --sockets-per-node=2 -c 12", true},
    {"24.11.5", "gpu-cases", "--gpus=4 -n 20 --ntasks-per-gpu=2", true},
    {"24.11.5", "gpu-cases", "--gpus=2 -n 20 --ntasks-per-gpu=2", false},
    {"24.11.5", "gpu-cases", "-p threads --gpus=4 --ntasks-per-gpu=3 -n 2 -c 3", true},
    {"24.11.5", "gpu-cases", "--gres=gpu:2 --overcommit -N 1 -n 9 -c 2", false},
    {"26.05.3", "gpu-cases", "--gres=gpu:2 --overcommit -n 30 --exclusive", false},
    {"26.05.3", "gpu-cases", "--gpus=2 -n 3 --ntasks-per-node=7", false},
    {"26.05.3", "gpu-cases", "--gpus=2 -n 2 --ntasks-per-node=8 -c 2", true},
    {"22.05.8", "sapienza", "-p department_only -c 33 -n 5", true},
    {"22.05.8", "sapienza", "-p department_only -c 6 -n 43", false},
    {"24.11.5", "sapienza", "-p department_only -c 33 -n 5", false},
    {"24.11.5", "boron", "-c 64 --ntasks-per-core=1", true},
    {"24.11.5", "boron", "-c 64", false},
    {"24.11.5", "boron", "-c 5 --ntasks-per-node=4 -n 4 --mincpus=31", true},
    {"24.11.5", "boron", "-c 32 --ntasks-per-node=2 -n 1 --mem=60000", true},
    {"22.05.8", "boron", "--ntasks-per-node=4 -n 17 --overcommit", true},
    {"22.05.8", "kosmos", "-p a100 -n 25 --gpus=1 --cpus-per-gpu=71", true},
    {"22.05.8", "kosmos", "-p rtx2080ti_sm -c 7 --gpus=2 --ntasks-per-gpu=2", true},
    {"24.11.5", "kosmos", "-p a100 -n 25 --gpus=5 --cpus-per-gpu=25", true},
    {"24.11.5", "neuroai", "-t 10 -p gpu_big,short -n 65 --gres=gpu:2 --mem-per-cpu=256", true},
    {"26.05.3", "diag", "-p normal -N 1 --ntasks-per-node=17 -n 18 --gpus-per-node=1 --mem=0",
     true},
    {"26.05.3", "boron", "-N 1 --ntasks-per-node=33 -n 1", true},
    {"22.05.8", "adacomp", "-c 23 -n 14 --mem=0", true},
    {"22.05.8", "pleiades", "-p gpu -c 16 -n 4 --gpus-per-task=3 --mem-per-gpu=341334", true},
    {"24.11.5", "ultron", "--ntasks-per-node=15 -n 4 --mem-per-cpu=8115", true},
    {"22.05.8", "quasi", "-N 4-5 -c 3 -n 16 --mem-per-cpu=9167", false},
    {"26.05.3", "raapoi", "-p parallel -N 1 -c 17 --ntasks-per-node=1 -n 2 --overcommit", true},
    {"24.11.5", "gpu-cases", "-c 2 --gpus=1 --ntasks-per-gpu=4", true},
    {"24.11.5", "gpu-cases", "-c 2 --gpus=1 --ntasks-per-gpu=2", false},
    {"26.05.3", "gpu-cases", "-N 1 -n 16 --ntasks-per-core=3 --gres=gpu:4", false},
    {"24.11.5", "gpu-cases", "-n 3 --ntasks-per-node=4 --gpus=3 --mincpus=8", true},
    {"26.05.3", "gpus", "-N 1 -n 4 --exclusive -O --gpus=1 --ntasks-per-gpu=4 --cpus-per-gpu=16",
     true},
    {"22.05.8", "gpus",
     "-p debug -N 1 -c 24 -n 1 --gres=gpu:v100:2,gpu:t4:1 --mem-per-gpu=64000 -x m2", true},
    {"26.05.3", "gpus", "-p debug -N 1 -n 12 --exclusive --gpus=1 --ntasks-per-gpu=2", false},
    {"26.05.3", "gpus", "-p train -N 1 -c 6 --gpus=v100:4 --mem-per-cpu=10666", false},
    {"26.05.3", "cores", "--exclusive --hint=nomultithread --mem-per-cpu=5064 -x g2", true},
    {"26.05.3", "band", "-p rocky,batch -n 32 --gpus=2 --ntasks-per-gpu=4 --mem=0", true},
    {"26.05.3", "cirrus", "-N 4 -c 9 --ntasks-per-node=4 --overcommit --mem=238003", true},
    {"26.05.3", "cirrus", "-p highmem -N 1 -n 226 --overcommit --mem-per-cpu=54788", false},
    {"26.05.3", "cirrus", "-p highmem -N 1-2 --ntasks-per-node=15 --mem=0", false},
    {"26.05.3", "kosmos", "-p rtx2080ti_sm -N 1 --gpus-per-task=2", true},
    {"26.05.3", "kosmos",
     "-p rtx2080ti_sm -n 44 --threads-per-core=1 --gres=gpu:1 --mem-per-cpu=2793", true},
    {"26.05.3", "kosmos", "-p rtx2080ti -N 1 -c 3 --mincpus=16 --ntasks-per-socket=1 --gpus=2",
     true},
    {"26.05.3", "kosmos", "-p a100 --gpus=9", false},
    {"22.05.8", "kosmos", "-p a100 -N 1-3 -n 64 --mincpus=128 --gpus=8", true},
    {"22.05.8", "neuroai", "-t 10 --ntasks-per-node=40 --mincpus=41 --mem-per-cpu=3200", true},
    {"24.11.5", "dsai", "-p h100 -N 3 --gpus-per-task=4 --mem-per-cpu=186000", true},
    {"26.05.3", "adacomp", "-N 1 -n 32 -c 1 --ntasks-per-node=2 --gpus=4", true},
    {"26.05.3", "biocloud", "-p interactive --ntasks-per-node=75 -O --mem-per-cpu=19871", true},
    {"26.05.3", "sage",
     "-N 1-2 -n 7 --exclusive -O --gpus-per-socket=1 --sockets-per-node=1 --mem=10421", true},
    {"26.05.3", "ultron", "-p compute -n 1 --gpus=2 --mem-per-gpu=63783", true},
    {"24.11.5", "adacomp", "-O --gpus=2 --ntasks-per-gpu=4 --cpus-per-gpu=3", true},
    {"24.11.5", "gpus", "-N 1 -n 8 -O --gpus=1 --ntasks-per-gpu=4 --cpus-per-gpu=2", true},
    {"24.11.5", "kosmos", "--threads-per-core=1 --gres=gpu:2 --ntasks-per-gpu=1", true},
    {"24.11.5", "band", "-p batch --ntasks-per-node=7 --threads-per-core=1 --gpus=7", false},
    {"26.05.3", "whole", "--exclusive --overcommit --gpus-per-socket=2 --sockets-per-node=2",
     false},
    {"22.05.8", "pal", "-p all -n 80 --gpus=4 --cpus-per-gpu=7 --mem-per-gpu=13147", false},
    {"22.05.8", "ultron", "--ntasks-per-node=10 -n 15 --gpus=rtx_4090:1 --cpus-per-gpu=4", true},
    {"22.05.8", "kosmos", "-p a6000 -n 32 --gpus=4 --cpus-per-gpu=32", false},
    {"22.05.8", "adacomp", "-n 6 --exclusive --gpus-per-task=3", true},
    {"24.11.5", "slac", "-p cryoem -n 8 -c 13 --gpus-per-node=1 --ntasks-per-gpu=2 --mincpus=4",
     true},
    {"26.05.3", "diag", "-p normal -N 4 -c 23 -n 7 --mincpus=78 --gpus=23", true},
    {"26.05.3", "rainey", "-p debug -n 28 --gpus=4", false},
    {"26.05.3", "hmgu", "-p igpu -c 5 --gpus-per-socket=1 --sockets-per-node=26", false},
    {"26.05.3", "jenny", "-N 1 --ntasks-per-node=16 -n 17", false},
    {"26.05.3", "quasi", "-c 3 --exclusive --mem-per-cpu=7149", false},
    {"26.05.3", "boivoador", "-N 3 -n 33 --mincpus=64 --ntasks-per-socket=16 --mem=706071", false},
    {"26.05.3", "hal", "-c 1 -n 1 --ntasks-per-node=2", false},
    {"26.05.3", "hal", "-c 5 --gpus-per-socket=1 --sockets-per-node=1", false},
    {"26.05.3", "hal", "--gpus-per-socket=1 --sockets-per-node=2", true},
    {"26.05.3", "netframe", "-n 22 --gpus-per-socket=rtx6000:1 --sockets-per-node=17", false},
    {"26.05.3", "gpus", "--mincpus=32 --gpus-per-node=2 --cpus-per-gpu=12 --mem-per-gpu=5460",
     false},
    {"26.05.3", "rainey", "-p debug -N 1 --mincpus=32 --gres=gpu:quadro_rtx_6000:4", true},
    {"26.05.3", "diag", "-p normal -N 1 -c 88 --ntasks-per-node=1 -n 2 --exclusive --gpus=3",
     false},
    {"22.05.8", "acmt",
     "-p r740 -n 6 --gpus-per-socket=2 --sockets-per-node=2 --cpus-per-gpu=6 --mem-per-cpu=9333",
     true},
    {"22.05.8", "personal", "-p debug2 -n 16 --ntasks-per-core=1 --gpus=1 --ntasks-per-gpu=3 -w g1",
     true},
    {"22.05.8", "phoenix-cores", "-n 7 --gpus-per-task=3 --mem=0", true},
    {"22.05.8", "band", "-N 4-7 --ntasks-per-node=24 --gpus=4 --cpus-per-gpu=1 --mem=57344", false},
    {"22.05.8", "rainey", "-p compute -n 8 --gpus=2 --cpus-per-gpu=2 --mem-per-cpu=15000", true},
    {"22.05.8", "rainey",
     "--cores-per-socket=16 --gpus-per-socket=4 --sockets-per-node=1 --mem-per-cpu=60000", true},
    {"24.11.5", "threads", "-p bigmem -c 3 -n 2 -O --mem-per-cpu=17067", true},
    {"26.05.3", "threads", "-p bigmem -c 4 -n 2 -O --mem-per-cpu=16000", true},
    {"24.11.5", "alex", "-n 2 -c 2 -O --gres=gpu:1 --mem-per-cpu=5750", true},
    {"22.05.8", "alex", "-n 6 -c 1 --ntasks-per-node=4 -O --gpus=4", true},
    {"22.05.8", "cirrus",
     "-p maintenance-all,tds -N 1 -n 6 -c 4 --ntasks-per-node=3 --exclusive --gpus=2 --mem=0",
     true},
    {"22.05.8", "kosmos",
     "-p a6000 -n 8 -c 2 --exclusive --hint=nomultithread --gpus-per-task=1 --mem-per-cpu=14000",
     true},
    {"22.05.8", "sage", "--mincpus=4 --ntasks-per-socket=2 --mem-per-cpu=2001", true},
    {"24.11.5", "whole", "-p shared -n 1 --mincpus=4 -O --gpus=1 --mem-per-cpu=100 -C ib*2", true},
    {"26.05.3", "farmshare",
     "-p gpu -N 1 -n 6 --ntasks-per-node=2 --exclusive --gpus-per-node=4 --cpus-per-gpu=4 --mem=0",
     true},
    {"26.05.3", "whole",
     "-p batch,large -N 1 -n 32 --ntasks-per-node=3 --mincpus=8 --exclusive -O --ntasks-per-core=1 "
     "--gres=gpu:1 --mem=0",
     true},
    {"22.05.8", "cores", "-p any --mincpus=2 --mem-per-cpu=96000", true},
    {"26.05.3", "adacomp", "-p debug -N 1 --mincpus=4 -O --mem-per-cpu=64385", true},
    {"24.11.5", "whole", "-p shared,large -c 8 --ntasks-per-socket=2 --mem=32000", true},
    {"26.05.3", "cores", "-p owner -N 1 -n 13 --gpus=h100:2 --mem=96000", false},
    {"26.05.3", "threads", "-p all -n 1 --mincpus=16 -C new*2", false},
    {"24.11.5", "jenny", "-N 1 -n 33 --ntasks-per-core=1", false},
    {"22.05.8", "jenny", "-N 1 -n 32 --ntasks-per-core=1", true},
};

TEST_ROWS(a_job_is_refused_only_on_a_release_that_does_not_start_it, JC_COUNT(outcomes))
{
    const struct jc_policy *site = site_on(outcomes[row].version, outcomes[row].shape, FITS);
    ck_assert(is_accepted_at(site, outcomes[row].options) == outcomes[row].ran);
}

TEST(tasks_that_slurm_takes_for_too_many_nodes_are_offered_a_range)
{
    ck_assert_str_eq(told(verdict_at(site_on("26.05.3", "gpus", FITS), "-p debug -n 6")),
                     "With no --nodes, this Slurm takes 6 tasks to ask for up to 6 nodes, which is "
                     "over the limit of 2 nodes in debug. Try --partition=main, --partition=train "
                     "or --nodes=1-2.");
    ck_assert(is_accepted_at(site_on("26.05.4", "gpus", FITS), "-p debug -n 6"));
}

TEST(a_strict_partition_that_is_too_small_refuses_the_whole_list)
{
    const struct jc_policy *site = site_on("22.05.8", "cirrus", FITS);
    const char *words = told(verdict_at(site, "-p tds,standard -N 2"));
    assert_contains(words, "This cluster holds a job to every partition it names.");
    assert_contains(words, "Try --partition=standard.");
    ck_assert(is_accepted_at(site, "-p standard,gpu --gres=gpu:1"));
}

TEST(a_job_that_slurm_starts_short_of_gpus_is_only_warned)
{
    const struct jc_verdict *verdict =
        verdict_at(site_on("26.05.3", "band", FITS), "-N 1 --gpus=3");
    ck_assert(verdict->accepted);
    assert_contains(told(verdict), "may start the job with fewer GPUs than it asks for.");
    ck_assert(!is_accepted_at(site_on("24.11.5", "band", FITS), "-N 1 --gpus=3"));
    ck_assert(!is_accepted_at(site_on("26.05.3", "slac", FITS), "-N 1 --gpus=11"));
}

TEST(an_option_that_leaves_no_node_a_share_is_named_and_left_out)
{
    ck_assert_str_eq(told(verdict_at(site_on("26.05.3", "gpu-cases", FITS),
                                     "-n 2 --ntasks-per-socket=4 --gres=gpu:1")),
                     "With --ntasks-per-socket, this Slurm cannot match the job's tasks, CPUs and "
                     "GPUs on any node in cores. Try leaving out --ntasks-per-socket.");
}

TEST(a_doubled_operator_in_a_constraint_is_offered_once)
{
    ck_assert_str_eq(told(verdict_at(site_on("22.05.8", "raapoi", FITS), "-C AMD&&IB")),
                     "--constraint lacks a feature's name before character 5. "
                     "Try --constraint='AMD&IB'.");
}

static const struct {
    const char *version, *shape, *options;
    int64_t max_nodes;
} caps[] = {
    {"22.05.8", "cores", "-p short -n 32", 2},
    {"22.05.8", "cores", "-p short -n 10 -c 3", 2},
    {"22.05.8", "cores", "-p short -n 16 --mem-per-cpu=2500", 2},
    {"24.11.5", "whole", "-p shared -n 16", JC_UNSET},
    {"26.05.3", "gpus", "-p train -n 40 --gres=gpu:a100:4", JC_UNSET},
    {"22.05.8", "gpus", "-p train -n 40 --gres=gpu:a100:4", 2},
};

TEST_ROWS(a_cap_leaves_room_for_what_the_settings_and_the_release_take, JC_COUNT(caps))
{
    const struct jc_policy *site = site_on(caps[row].version, caps[row].shape, FEWEST);
    ck_assert_int_eq(verdict_at(site, caps[row].options)->request.max_nodes, caps[row].max_nodes);
}

#define ONE_PER_CORE "one_task_per_core: true,"

/* With -N1 --ntasks-per-node=2 -n4 --mem=1G. None of them ran on 22.05.8. */
static const struct {
    const char *settings, *options;
    bool ran;
} more_tasks_than_per_node[] = {
    {"", "-c 11", false},
    {"", "--gres=gpu:1", false},
    {ONE_PER_CORE, "-c 1", false},
    {ONE_PER_CORE, "-c 11", true},
    {"", "-c 11 --ntasks-per-core=1", true},
    {"", "--gres=gpu:1 --cpus-per-gpu=8", true},
    {"", "--overcommit", true},
    {"max_mem_per_cpu: 100M,", "", true},
};

TEST_ROWS(slurm_26_05_may_give_a_node_more_tasks_than_were_asked_per_node,
          JC_COUNT(more_tasks_than_per_node))
{
    const char *options = jc_format(arena, "-N1 --ntasks-per-node=2 -n4 --mem=1G %s",
                                    more_tasks_than_per_node[row].options);
    static const char *const versions[] = {"22.05.8", "26.05.3"};
    JC_EACH (version, versions, JC_COUNT(versions)) {
        const struct jc_policy *site = site_of(jc_format(
            arena,
            "version: 1\n" FITS "cluster:\n  {slurm_version: %s, allocation: core, %s\n"
            "   tracks_memory: true, partitions: {p: {nodes: ALL, default: true}},\n"
            "   nodes: {'n[1-2]': {sockets: 2, cores_per_socket: 32, threads_per_core: 2,\n"
            "     memory: 64000M, gres: 'gpu:2'}}}\n",
            *version, more_tasks_than_per_node[row].settings));
        ck_assert(is_accepted_at(site, options) ==
                  (version != versions && more_tasks_than_per_node[row].ran));
    }
}

/* Jobs that ran, though they seem to need more of the one node than it has. */
static const struct {
    const char *version, *settings, *options;
} tight_fits[] = {
    {"22.05.8", "", "--exclusive --gpus=3 --ntasks-per-gpu=1 --cpus-per-gpu=8"},
    {"22.05.8", "default_mem_per_cpu: 6000M,",
     "-N 1 --mincpus=28 --gpus-per-task=1 --mem-per-gpu=36000"},
    {"26.05.3", "max_mem_per_cpu: 4000M,", "-N 1 --ntasks-per-node=1 -n 2 --mem=99724"},
};

TEST_ROWS(a_job_is_not_held_to_cpus_that_it_is_never_given, JC_COUNT(tight_fits))
{
    const struct jc_policy *site = site_of(jc_format(
        arena,
        "version: 1\n" FITS "cluster:\n"
        "  {slurm_version: %s, %s tracks_memory: true, allocation: core,\n"
        "   nodes: {n: {sockets: 2, cores_per_socket: 14, memory: 144000M, gres: 'gpu:4'}},\n"
        "   partitions: {p: {nodes: ALL, default: true}}}\n",
        tight_fits[row].version, tight_fits[row].settings));
    ck_assert(is_accepted_at(site, tight_fits[row].options));
}

TEST(a_job_that_needs_all_the_cores_of_a_socket_may_not_fit_beside_reserved_ones)
{
    const struct jc_cluster *cluster = site_on("22.05.8", "whole", FITS)->cluster;
    const struct jc_partition *large = jc_cluster_partition(cluster, "large");
    ck_assert_int_eq(place_in(cluster, large, job_of("-N2 --cores-per-socket=10")).fit, JC_FITS);
    ck_assert_int_eq(place_in(cluster, large, job_of("-N2 --cores-per-socket=12")).fit, JC_MAY_FIT);
}

TEST(a_refusal_says_if_only_the_cpus_of_tasks_count_towards_mincpus)
{
    const struct jc_policy *site = site_on("24.11.5", "threads", FITS);
    assert_contains(told(verdict_at(site, "-N1 --ntasks-per-node=4 --mincpus=5")),
                    "No node has 5 CPUs that the job's tasks would use; the most is 4");
    assert_contains(told(verdict_at(site, "--mincpus=49")), "No node has 49 CPUs; the most is 48");
}

TEST(named_nodes_may_be_of_several_choices_in_brackets)
{
    const struct jc_policy *site = site_on("24.11.5", "cores", FITS);
    ck_assert(is_accepted_at(site, "-C [small|large] -w s1,g1"));
    ck_assert(is_accepted_at(site, "-N3 -C [small|large] -w s1,g1"));
    ck_assert(!is_accepted_at(site, "-N4 -C [small|large] -w s1"));
    ck_assert(!is_accepted_at(site, "-N3 -C [small|large] -w g1"));
}

TEST(a_job_may_not_fit_if_some_whole_node_has_its_memory_only_for_cores)
{
    const struct jc_cluster *cluster = site_on("24.11.5", "cores", FITS)->cluster;
    const struct jc_partition *any = jc_cluster_partition(cluster, "any");
    ck_assert_int_eq(place_in(cluster, any, job_of("--exclusive --mem-per-cpu=2000")).fit, JC_FITS);
    ck_assert_int_eq(place_in(cluster, any, job_of("--exclusive --mem-per-cpu=4000")).fit,
                     JC_MAY_FIT);
}
