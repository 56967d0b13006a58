/* The variables through which sbatch takes options. */
#include <string.h>

#include "lib/sbatch/reading.h"

/* Of two that set the same thing, the later row wins. */
static const struct variable {
    const char *name;
    const char *option;
    int first; /* the release that began to read it, if later than the option's own */
} variables[] = {
    {"SBATCH_ACCOUNT", "account", 0},
    {"SBATCH_ACCTG_FREQ", "acctg-freq", 0},
    {"SBATCH_ARRAY_INX", "array", 0},
    {"SBATCH_BATCH", "batch", 0},
    {"SBATCH_BURST_BUFFER", "bb", 0},
    {"SBATCH_CLUSTER_CONSTRAINT", "cluster-constraint", 0},
    {"SBATCH_CLUSTERS", "clusters", 0},
    {"SLURM_CLUSTERS", "clusters", 0},
    {"SBATCH_CONSOLIDATE_SEGMENTS", "consolidate-segments", 0},
    {"SBATCH_CONSTRAINT", "constraint", 0},
    {"SBATCH_CONTAINER", "container", 0},
    {"SBATCH_CONTAINER_ID", "container-id", 0},
    {"SBATCH_CONTAINER_TYPE", "container-type", 0},
    {"SBATCH_CORE_SPEC", "core-spec", 0},
    {"SBATCH_CPU_FREQ_REQ", "cpu-freq", 0},
    {"SBATCH_CPUS_PER_GPU", "cpus-per-gpu", 0},
    {"SBATCH_DELAY_BOOT", "delay-boot", 0},
    {"SBATCH_DISTRIBUTION", "distribution", 0},
    {"SBATCH_ERROR", "error", 0},
    {"SBATCH_EXCLUSIVE", "exclusive", 0},
    {"SBATCH_EXPORT", "export", 0},
    {"SBATCH_GET_USER_ENV", "get-user-env", 0},
    {"SBATCH_GPU_BIND", "gpu-bind", 0},
    {"SBATCH_GPU_FREQ", "gpu-freq", 0},
    {"SBATCH_GPUS", "gpus", 0},
    {"SBATCH_GPUS_PER_NODE", "gpus-per-node", 0},
    {"SBATCH_GPUS_PER_SOCKET", "gpus-per-socket", 0},
    {"SBATCH_GPUS_PER_TASK", "gpus-per-task", 0},
    {"SBATCH_GRES", "gres", 0},
    {"SBATCH_GRES_FLAGS", "gres-flags", 0},
    {"SLURM_HINT", "hint", 0},
    {"SBATCH_HINT", "hint", 0},
    {"SBATCH_IGNORE_PBS", "ignore-pbs", 0},
    {"SBATCH_INPUT", "input", 0},
    {"SBATCH_JOB_NAME", "job-name", 0},
    {"SBATCH_MEM_BIND", "mem-bind", 0},
    {"SBATCH_MEM_PER_CPU", "mem-per-cpu", 0},
    {"SBATCH_MEM_PER_GPU", "mem-per-gpu", 0},
    {"SBATCH_MEM_PER_NODE", "mem", 0},
    {"SBATCH_NETWORK", "network", 0},
    {"SBATCH_NO_KILL", "no-kill", 0},
    {"SBATCH_NO_REQUEUE", "no-requeue", 0},
    {"SBATCH_OPEN_MODE", "open-mode", 0},
    {"SBATCH_OUTPUT", "output", 0},
    {"SBATCH_OVERCOMMIT", "overcommit", 0},
    {"SBATCH_PARTITION", "partition", 0},
    {"SBATCH_POWER", "power", 0},
    {"SBATCH_PROFILE", "profile", 0},
    {"SBATCH_QOS", "qos", 0},
    {"SBATCH_REQ_SWITCH", "switches", 0},
    {"SBATCH_REQUEUE", "requeue", 0},
    {"SBATCH_RESERVATION", "reservation", 0},
    {"SBATCH_SEGMENT_SIZE", "segment", 2505},
    {"SBATCH_SIGNAL", "signal", 0},
    {"SBATCH_SPREAD_JOB", "spread-job", 0},
    {"SBATCH_SPREAD_SEGMENTS", "spread-segments", 0},
    {"SBATCH_THREAD_SPEC", "thread-spec", 0},
    {"SBATCH_THREADS_PER_CORE", "threads-per-core", 0},
    {"SBATCH_TIMELIMIT", "time", 0},
    {"SBATCH_TRES_BIND", "tres-bind", 0},
    {"SBATCH_TRES_PER_TASK", "tres-per-task", 0},
    {"SBATCH_USE_MIN_NODES", "use-min-nodes", 0},
    {"SBATCH_WAIT", "wait", 0},
    {"SBATCH_WAIT_ALL_NODES", "wait-all-nodes", 0},
    {"SBATCH_WCKEY", "wckey", 0},
};

static void add_use(struct jc_reading *reading, const struct variable *variable, const char *entry)
{
    struct jc_option_matches matches =
        jc_dialect_find(reading->invocation->dialect, variable->option);
    if (reading->release < variable->first || !matches.count ||
        !jc_equal(matches.items->name, variable->option))
        return;
    struct jc_submission *submission = reading->submission;
    *JC_APPEND(reading->arena, submission->uses, submission->use_count) = (struct jc_use){
        .option = matches.items,
        .value = entry + strlen(variable->name) + 1,
        .span = {.origin = JC_FROM_ENVIRONMENT, .typed = entry},
    };
}

void jc_read_environment(struct jc_reading *reading)
{
    struct jc_strings entries = {0};
    for (const char *const *entry = reading->invocation->environment; entry && *entry; entry++)
        if (**entry == 'S' &&
            (jc_starts_with(*entry, "SBATCH_") || jc_starts_with(*entry, "SLURM_")))
            jc_strings_add(reading->arena, &entries, *entry);

    JC_EACH (variable, variables, JC_COUNT(variables))
        JC_EACH (entry, entries.items, entries.count)
            if (jc_starts_with(*entry, variable->name) && (*entry)[strlen(variable->name)] == '=')
                add_use(reading, variable, *entry);
}
