#include "plugin/stops.h"

#include "plugin/desc.h"

/* In the order of Slurm's _update_job(). A piece that cannot fail for a waiting job either takes
 * any value, or is validated before the first piece is applied, as gres and licences are. */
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
    {JC_BIT(NAME) | JC_BIT(WORK_DIR), false},
    {JC_BIT(WCKEY), true},
    {JC_BIT(NTASKS_PER_NODE) | JC_BIT(NTASKS_PER_SOCKET), true},
    {JC_BIT(DEPENDENCY), true},
    {JC_BIT(BEGIN) | JC_BIT(LICENSES), false},
};

/* Whether the update can fail on something that no field of a request shows. */
static bool may_fail_anywhere(const job_record_t *job, const job_desc_msg_t *update)
{
    return !IS_JOB_PENDING(job) || jc_desc_has_hidden_changes(update) || update->min_cpus == 0 ||
           update->num_tasks == 0 || update->ntasks_per_node != NO_VAL16 ||
           update->ntasks_per_socket != NO_VAL16 || update->core_spec != NO_VAL16;
}

struct jc_stops jc_update_stops(struct jc_arena *arena, const job_record_t *job,
                                const job_desc_msg_t *update)
{
    struct jc_stops stops = {.applied = JC_NEW_ARRAY(arena, jc_fields, JC_COUNT(pieces))};
    jc_fields named = jc_update_fields(arena, update);
    bool anywhere = may_fail_anywhere(job, update);
    jc_fields applied = 0;
    jc_fields listed = 0;
    JC_EACH (piece, pieces, JC_COUNT(pieces)) {
        bool is_named = named & piece->fields;
        if (applied != listed && (anywhere || (is_named && piece->may_fail)))
            stops.applied[stops.count++] = listed = applied;
        if (is_named)
            applied |= piece->fields;
    }
    return stops;
}
