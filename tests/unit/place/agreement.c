/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Replays what scripts/fit-experiment recorded on the shapes of tests/clusters. */
#include "tests/unit/place/jobs.h"

static const char *const invented[] = {"threads", "gpus", "whole", "cores"};
static const char *const sites[] = {"sapienza", "boivoador", "rainey", "neuroai", "rockfish",
                                    "band",     "biocloud",  "ultron", "harvey",  "boron"};

static const char *const more_sites[] = {"acmt",  "geekpie",  "hal",      "hal-defaults",
                                         "hpcde", "localq",   "marathon", "netframe",
                                         "pdsf",  "personal", "phoenix",  "phoenix-cores"};

/* Those of docs/validation.md. */
static const char *const reported[] = {
    "alex",     "ares",     "cradle",    "dais",        "dasci",  "direct",  "farmshare",
    "illinois", "isambard", "ixtlilton", "neurosysmed", "nickel", "odyssey", "orion",
    "packwood", "pleiadi",  "seawulf",   "spider",      "sprc",   "taos"};

static const struct {
    const char *folder;
    const char *const *shapes;
    size_t shape_count, requests, percent_caught;
} releases[] = {
    {"22.05", invented, 3, 1000, 99},    {"23.11", invented, 4, 400, 98},
    {"24.11", invented, 4, 400, 99},     {"25.11", invented, 4, 400, 98},
    {"26.05", invented, 4, 400, 99},     {"22.05", sites, 10, 1000, 99},
    {"24.11", sites, 10, 1000, 99},      {"26.05", sites, 10, 1000, 99},
    {"22.05", more_sites, 12, 1200, 99}, {"24.11", more_sites, 12, 1200, 99},
    {"26.05", more_sites, 12, 1200, 98}, {"22.05", reported, 20, 2000, 99},
    {"24.11", reported, 20, 2000, 99},   {"26.05", reported, 20, 2000, 99},
};

TEST_ROWS(no_job_that_ran_is_refused_and_nearly_all_the_others_are, JC_COUNT(releases))
{
    size_t requests = 0;
    size_t others = 0;
    size_t caught = 0;
    JC_EACH (shape, releases[row].shapes, releases[row].shape_count) {
        struct recording recording = recording_in(
            jc_format(arena, "tests/data/fit/%s/%s.tsv", releases[row].folder, *shape));
        const struct jc_policy *site = site_on(recording.version, *shape, FITS);
        JC_EACH (job, recording.rows, recording.count) {
            bool accepted = is_accepted_at(site, job->options);
            ck_assert_msg(accepted || !job->ran, "%s: %s", *shape, job->options);
            others += !job->ran;
            caught += !accepted;
        }
        requests += recording.count;
    }
    ck_assert_uint_eq(requests, releases[row].requests);
    ck_assert_uint_ge(caught * 100, others * releases[row].percent_caught);
}

/* One measured request for each way in which Slurm 22.05 departs from its manual. */
static const struct {
    const char *shape, *options;
    bool ran;
} quirks[] = {
    {"threads", "-p capped --mincpus=49 --mem-per-cpu=3126", true},
    {"threads", "-p capped --ntasks-per-node=12 --ntasks-per-socket=5", false},
    {"threads", "-p bigmem -c 8 --ntasks-per-node=7 --overcommit", false},
    {"gpus", "-p train --gpus-per-socket=v100:2 --sockets-per-node=2 --mem=76753", true},
    {"gpus", "-p main -c 4 --ntasks-per-socket=9", false},
    {"gpus", "-N 3 --ntasks-per-node=6 --ntasks-per-socket=17", false},
    {"gpus", "-p main -c 6 -n 1 --gpus=2 --ntasks-per-gpu=4", false},
    {"gpus", "-N 1 -n 14 --gpus=a100:1 --ntasks-per-gpu=2 --mem=0", false},
    {"gpus", "--exclusive --gres=gpu:a100:1 --cpus-per-gpu=32 -w a1", false},
    {"gpus", "-p debug -n 2 --mem=0", false},
    {"whole", "-p shared --mincpus=24 --overcommit --mem=32000", true},
    {"whole", "-p shared --exclusive --mem=64000", false},
    {"whole", "--ntasks-per-core=1 --gres=gpu:1 --mem-per-gpu=64000", false},
    {"whole", "-p shared,large -c 3 -n 16 -C left", false},
};

TEST_ROWS(a_quirk_of_slurm_is_followed, JC_COUNT(quirks))
{
    const struct jc_policy *site = site_on("22.05.8", quirks[row].shape, FITS);
    ck_assert(is_accepted_at(site, quirks[row].options) == quirks[row].ran);
}

static bool accepts(const char *release, const char *nodes, const char *options)
{
    const char *rules = jc_format(arena,
                                  "version: 1\n" FITS "cluster:\n  slurm_version: '%s'\n"
                                  "  nodes: {a: {cpus: 8, memory: 8G}, b: {cpus: 8, memory: 2G}}\n"
                                  "  partitions:\n"
                                  "    p: {nodes: '%s', default: true, max_mem_per_node: 4G}\n",
                                  release, nodes);
    return is_accepted_at(site_of(rules), options);
}

TEST(a_quirk_refuses_nothing_on_a_release_that_was_not_measured)
{
    ck_assert(!accepts("22.05.8", "a,b", "--overcommit --ntasks-per-node=9"));
    ck_assert(accepts("26.11.0", "a,b", "--overcommit --ntasks-per-node=9"));
}

TEST(all_memory_is_accepted_if_the_first_node_is_in_doubt)
{
    ck_assert(!accepts("22.05.8", "a,b", "--mem=0"));
    ck_assert(accepts("22.05.8", "b,a", "--mem=0"));
}
