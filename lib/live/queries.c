/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/live/queries.h"

#include "lib/live/accounting.h"
#include "lib/live/jobs.h"

static const char *const beginnings[JC_QUERY_COUNT] = {
    [JC_QUERY_CONFIG] = "scontrol show config",
    [JC_QUERY_PARTITIONS] = "scontrol --all --oneliner show partitions",
    [JC_QUERY_NODES] = "scontrol --all --future --oneliner show nodes",
    [JC_QUERY_LICENSES] = "scontrol --oneliner show licenses",
    [JC_QUERY_RESERVATIONS] = "scontrol --oneliner show reservations",
    [JC_QUERY_FEDERATION] = "scontrol show federation",
    [JC_QUERY_QOS] = "sacctmgr --readonly -nP show qos",
    [JC_QUERY_ACCOUNTS] = "sacctmgr --readonly -nP show associations user=\"\"",
    [JC_QUERY_ASSOCIATIONS] = "sacctmgr --readonly -nP show associations",
    [JC_QUERY_USER] = "sacctmgr --readonly -nP show users format=DefaultAccount",
    [JC_QUERY_JOBS] = "squeue --all --local --noheader --noconvert --sort=i",
    [JC_QUERY_EXCLUDED] = "squeue --all --local --noheader --states=PENDING --format=%A=%x",
};

const char **jc_query_command(struct jc_arena *arena, enum jc_query query,
                              const struct jc_questions *questions)
{
    struct jc_strings words = jc_split(arena, beginnings[query], " ");
    if (query == JC_QUERY_QOS || query == JC_QUERY_ACCOUNTS || query == JC_QUERY_ASSOCIATIONS)
        jc_strings_add(arena, &words, jc_accounting_format(arena, query == JC_QUERY_QOS));
    if (query == JC_QUERY_USER || (query == JC_QUERY_ASSOCIATIONS && !questions->all_associations))
        jc_strings_add(arena, &words, jc_format(arena, "users=%s", questions->user));
    if (query == JC_QUERY_EXCLUDED || (query == JC_QUERY_JOBS && !questions->all_jobs))
        jc_strings_add(arena, &words, jc_format(arena, "--user=%s", questions->user));
    if (query == JC_QUERY_JOBS)
        jc_strings_add(arena, &words, jc_jobs_format(arena, questions->end_of_job));
    if (query == JC_QUERY_JOBS && questions->ended_jobs)
        jc_strings_add(arena, &words, "--states=all");
    jc_strings_add(arena, &words, NULL);
    return words.items;
}
