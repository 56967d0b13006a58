/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/job/update.h"

#include "lib/syntax/gres.h"

/* The pieces of an update, in the order in which _update_job() applies them. A piece that cannot
 * fail for a waiting job either takes any value, or is validated before the first piece is applied,
 * as gres and licences are. */
static const struct piece {
    jc_fields fields;
    bool may_fail;
} pieces[] = {
    {JC_BIT(EXCLUDE) | JC_BIT(SWITCHES) | JC_BIT(COMMENT), false},
    {JC_BIT(PARTITION) | JC_BIT(ACCOUNT) | JC_BIT(QOS), true},
    {JC_BIT(NODELIST) | JC_BIT(RESERVATION), false},
    {JC_BIT(TOTAL_CPUS) | JC_BIT(MINCPUS), true},
    {JC_BIT(CPUS_PER_TASK), false},
    {JC_NODE_FIELDS, true},
    {JC_BIT(NTASKS), false},
    {JC_BIT(TIME), true},
    {JC_BIT(TIME_MIN) | JC_BIT(DEADLINE), true},
    {JC_BIT(REQUEUE), false},
    {JC_BIT(HOLD), true},
    {JC_BIT(NICE), true},
    {JC_MEMORY_FIELDS | JC_BIT(TMP), false},
    {JC_BIT(SOCKETS_PER_NODE) | JC_BIT(CORES_PER_SOCKET) | JC_BIT(THREADS_PER_CORE), false},
    {JC_BIT(SHARING) | JC_BIT(CONTIGUOUS) | JC_BIT(CORE_SPEC) | JC_BIT(THREAD_SPEC), true},
    {JC_BIT(CONSTRAINT), true},
    {JC_BIT(PREFER), true},
    {JC_GRES_FIELDS | JC_BIT(CPUS_PER_GPU), false},
    {JC_BIT(NAME) | JC_BIT(WORK_DIR) | JC_FILE_FIELDS, false},
    {JC_BIT(WCKEY), true},
    {JC_BIT(NTASKS_PER_NODE) | JC_BIT(NTASKS_PER_SOCKET), true},
    {JC_BIT(DEPENDENCY), true},
    {JC_BIT(BEGIN) | JC_BIT(LICENSES), false},
    /* Before these, job_limits_check() may fail the job as it then stands. */
    {JC_BIT(NETWORK) | JC_BIT(MAIL_TYPE) | JC_BIT(MAIL_USER), true},
};

/* Takes the values of `fields` from `source`, and what is known of where they came from. */
static void copy_fields(struct jc_request *job, const struct jc_request *source, jc_fields fields)
{
    JC_EACH_FIELD (field, fields)
        jc_request_set(job, field, jc_request_get(source, field));
    job->defaulted = (job->defaulted & ~fields) | (source->defaulted & fields);
    job->unsure = (job->unsure & ~fields) | (source->unsure & fields);
}

/* 22.05 adds an update's resources to those that the job has. Later releases replace them. */
static void add_up_gres(struct jc_arena *arena, const struct jc_request *stored,
                        struct jc_request *merged, jc_fields named)
{
    jc_fields both = named & JC_GRES_FIELDS & jc_request_given(stored) & jc_request_given(merged);
    JC_EACH_FIELD (field, both) {
        struct jc_gres_list list;
        const char *sum = jc_format(arena, "%s,%s", jc_request_get(stored, field).text,
                                    jc_request_get(merged, field).text);
        if (!jc_gres_parse(arena, sum, &list))
            jc_request_set(merged, field, JC_TEXT_VALUE(jc_gres_spell(arena, list)));
    }
}

/* Changes the counts that _update_job() derives from other counts. Where it can only raise one,
 * lib/place does the same, so this covers the cases in which it may also lower one. The first case
 * follows _figure_out_num_tasks(). */
static void derive_counts(const struct jc_request *stored, struct jc_request *merged,
                          jc_fields named, int release)
{
    int64_t nodes = jc_max(merged->min_nodes, 1);
    if (release >= 2302 && (named & (JC_BIT(MIN_NODES) | JC_BIT(NTASKS))) == JC_BIT(MIN_NODES) &&
        merged->ntasks_per_node > 0 && merged->max_nodes <= nodes)
        merged->ntasks = jc_multiply(nodes, merged->ntasks_per_node);
    if (named & JC_BIT(TOTAL_CPUS))
        return;
    if (named & JC_BIT(MINCPUS) && merged->mincpus > 0)
        merged->total_cpus = jc_multiply(nodes, merged->mincpus);
    else if (release >= 2302 && merged->ntasks != stored->ntasks)
        merged->total_cpus = merged->ntasks;
    if (merged->total_cpus != stored->total_cpus)
        merged->defaulted |= JC_BIT(TOTAL_CPUS);
}

struct jc_request jc_update_merge(struct jc_arena *arena, const struct jc_request *stored,
                                  const struct jc_update *update, int release)
{
    struct jc_request merged = *stored;
    /* 22.05 ignores a new file for standard error. */
    jc_fields named = release < 2302 ? update->named & ~JC_BIT(ERROR) : update->named;
    copy_fields(&merged, &update->values,
                named & JC_MEMORY_FIELDS ? named | JC_MEMORY_FIELDS : named);
    jc_request_tidy(&merged);
    if (release < 2302)
        add_up_gres(arena, stored, &merged, named);
    derive_counts(stored, &merged, named, release);
    return merged;
}

/* Only an operator may change the three fields below, and a change of gres can make Slurm change
 * one of them. From 23.02 Slurm also refuses fewer tasks than nodes. */
static bool may_fail_anywhere(const struct jc_update *update, const struct jc_request *merged)
{
    jc_fields for_operators =
        JC_BIT(NTASKS_PER_NODE) | JC_BIT(NTASKS_PER_SOCKET) | JC_BIT(CORE_SPEC);
    return update->may_fail_anywhere || (update->named & for_operators) ||
           (update->named & JC_BIT(NTASKS) && merged->ntasks < merged->min_nodes);
}

struct jc_partial_updates jc_partial_updates(struct jc_arena *arena,
                                             const struct jc_request *stored,
                                             const struct jc_update *update,
                                             const struct jc_request *merged)
{
    struct jc_partial_updates partial = {0};
    bool anywhere = may_fail_anywhere(update, merged);
    jc_fields changed = jc_request_compare(stored, merged);
    struct jc_request job = *stored;
    bool is_listed = true;
    JC_EACH (piece, pieces, JC_COUNT(pieces)) {
        if (!is_listed && (anywhere || (piece->may_fail && (update->named & piece->fields)))) {
            *JC_APPEND(arena, partial.items, partial.count) = job;
            is_listed = true;
        }
        copy_fields(&job, merged, piece->fields);
        is_listed = is_listed && !(changed & piece->fields);
    }
    /* Slurm may apply a field that is in no piece at any point. */
    jc_fields unlisted = changed & ~jc_updatable_fields();
    size_t count = unlisted ? partial.count : 0;
    for (size_t i = 0; i < count; i++) {
        job = partial.items[i];
        copy_fields(&job, merged, unlisted);
        *JC_APPEND(arena, partial.items, partial.count) = job;
    }
    return partial;
}

jc_fields jc_updatable_fields(void)
{
    jc_fields fields = 0;
    JC_EACH (piece, pieces, JC_COUNT(pieces))
        fields |= piece->fields;
    return fields;
}
