/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The variables through which sbatch, salloc and srun take options (_opt_env and the table env_vars
 * in each client's opt.c, 22.05 to 26.05). */
#include <string.h>

#include "lib/sbatch/reading.h"

enum {
    B = JC_SBATCH,
    A = JC_SALLOC,
    R = JC_SRUN
};

/* Of two that set the same thing, the later row wins. */
static const struct variable {
    const char *name; /* after the client's prefix, unless it starts with SLURM_ or SRUN_ */
    const char *option;
    unsigned clients;
    int first; /* the release that began to read it, if later than the option's own */
    int last;  /* or 0 */
} variables[] = {
    {"ACCOUNT", "account", B | A | R, 0, 0},
    {"ACCTG_FREQ", "acctg-freq", B | A | R, 0, 0},
    {"ARRAY_INX", "array", B, 0, 0},
    {"BATCH", "batch", B, 0, 0},
    {"BURST_BUFFER", "bb", B | A | R, 0, 0},
    {"CLUSTER_CONSTRAINT", "cluster-constraint", B | A | R, 0, 0},
    {"CLUSTERS", "clusters", B | A | R, 0, 0},
    {"SLURM_CLUSTERS", "clusters", B | A, 0, 0},
    {"CONSOLIDATE_SEGMENTS", "consolidate-segments", B | A | R, 0, 0},
    {"CONSTRAINT", "constraint", B | A | R, 0, 0},
    {"CONTAINER", "container", B | A, 0, 0},
    {"CONTAINER_ID", "container-id", B | A, 0, 0},
    {"CONTAINER_TYPE", "container-type", B | A, 0, 0},
    {"CORE_SPEC", "core-spec", B | A | R, 0, 0},
    {"CPU_FREQ_REQ", "cpu-freq", B | A | R, 0, 0},
    {"CPUS_PER_GPU", "cpus-per-gpu", B | A | R, 0, 0},
    {"DELAY_BOOT", "delay-boot", B | A | R, 0, 0},
    {"DISTRIBUTION", "distribution", B | R, 0, 0},
    {"ERROR", "error", B, 0, 0},
    {"EXCLUSIVE", "exclusive", B | A | R, 0, 0},
    {"EXPORT", "export", B, 0, 0},
    {"GET_USER_ENV", "get-user-env", B, 0, 0},
    {"GPU_BIND", "gpu-bind", B | A | R, 0, 0},
    {"GPU_FREQ", "gpu-freq", B | A | R, 0, 0},
    {"GPUS", "gpus", B | A | R, 0, 0},
    {"GPUS_PER_NODE", "gpus-per-node", B | A | R, 0, 0},
    {"GPUS_PER_SOCKET", "gpus-per-socket", B | A | R, 0, 0},
    {"GPUS_PER_TASK", "gpus-per-task", B | A | R, 0, 0},
    {"GRES", "gres", B | A | R, 0, 0},
    {"GRES_FLAGS", "gres-flags", B | A | R, 0, 0},
    {"SLURM_HINT", "hint", B, 0, 0},
    {"HINT", "hint", B | A | R, 0, 0},
    {"SLURM_HINT", "hint", A, 0, 0},
    {"IGNORE_PBS", "ignore-pbs", B, 0, 0},
    {"INPUT", "input", B, 0, 0},
    {"JOB_NAME", "job-name", B | R, 0, 0},
    {"MEM_BIND", "mem-bind", B | A | R, 0, 0},
    {"MEM_PER_CPU", "mem-per-cpu", B | A | R, 0, 0},
    {"MEM_PER_GPU", "mem-per-gpu", B | A | R, 0, 0},
    {"MEM_PER_NODE", "mem", B | A | R, 0, 0},
    {"NETWORK", "network", B | A | R, 0, 0},
    {"NO_KILL", "no-kill", B | A | R, 0, 0},
    {"NO_REQUEUE", "no-requeue", B, 0, 0},
    {"OPEN_MODE", "open-mode", B | R, 0, 0},
    {"OUTPUT", "output", B, 0, 0},
    {"OVERCOMMIT", "overcommit", B | A | R, 0, 0},
    {"PARTITION", "partition", B | A | R, 0, 0},
    {"POWER", "power", B | A | R, 0, 0},
    {"PROFILE", "profile", B | A | R, 0, 0},
    {"QOS", "qos", B | A | R, 0, 0},
    {"REQ_SWITCH", "switches", B | A | R, 0, 0},
    {"REQUEUE", "requeue", B, 0, 0},
    {"RESERVATION", "reservation", B | A | R, 0, 0},
    {"SEGMENT_SIZE", "segment", B | A, 2505, 0},
    {"SIGNAL", "signal", B | A | R, 0, 0},
    {"SPREAD_JOB", "spread-job", B | A | R, 0, 0},
    {"SPREAD_SEGMENTS", "spread-segments", B | A | R, 0, 0},
    {"THREAD_SPEC", "thread-spec", B | A | R, 0, 0},
    {"THREADS_PER_CORE", "threads-per-core", B | A | R, 0, 0},
    {"TIMELIMIT", "time", B | A | R, 0, 0},
    {"TRES_BIND", "tres-bind", B | A | R, 0, 0},
    {"TRES_PER_TASK", "tres-per-task", B | A | R, 0, 0},
    {"USE_MIN_NODES", "use-min-nodes", B | A | R, 0, 0},
    {"WAIT", "wait", B, 0, 0},
    {"WAIT_ALL_NODES", "wait-all-nodes", B | A, 0, 0},
    {"WCKEY", "wckey", B | A | R, 0, 0},
    {"SRUN_CPUS_PER_TASK", "cpus-per-task", R, 0, 2302},
    {"SRUN_SEGMENT_SIZE", "segment", R, 2505, 0},
    {"CPUS_PER_TASK", "cpus-per-task", R, 2311, 0},
    {"DEPENDENCY", "dependency", R, 0, 0},
    {"JOB_NUM_NODES", "nodes", R, 0, 0},
    {"NCORES_PER_SOCKET", "cores-per-socket", R, 0, 0},
    {"NPROCS", "ntasks", R, 0, 0},
    {"NSOCKETS_PER_NODE", "sockets-per-node", R, 0, 0},
    {"NTASKS", "ntasks", R, 0, 0},
    {"NTASKS_PER_CORE", "ntasks-per-core", R, 2302, 0},
    {"NTASKS_PER_GPU", "ntasks-per-gpu", R, 0, 0},
    {"NTASKS_PER_NODE", "ntasks-per-node", R, 0, 0},
    {"NTASKS_PER_TRES", "ntasks-per-tres", R, 0, 0},
    {"OOM_KILL_STEP", "oom-kill-step", R, 0, 0},
    {"REMOTE_CWD", "chdir", R, 0, 0},
    {"RESV_PORTS", "resv-ports", R, 0, 0},
    {"WORKING_DIR", "chdir", R, 0, 0},
};

static void add_use(struct jc_reading *reading, const struct variable *variable, const char *entry)
{
    struct jc_option_matches matches =
        jc_dialect_find(reading->invocation->dialect, variable->option);
    if (reading->release < variable->first ||
        (variable->last && reading->release > variable->last) || !matches.count ||
        !jc_equal(matches.items->name, variable->option))
        return;
    struct jc_submission *submission = reading->submission;
    *JC_APPEND(reading->arena, submission->uses, submission->use_count) = (struct jc_use){
        .option = matches.items,
        .value = strchr(entry, '=') + 1,
        .span = {.origin = JC_FROM_ENVIRONMENT, .typed = entry},
    };
}

static bool sets(const char *entry, const char *name)
{
    return jc_starts_with(entry, name) && entry[strlen(name)] == '=';
}

const char *jc_reading_variable(const struct jc_reading *reading, const char *name)
{
    for (const char *const *entry = reading->invocation->environment; entry && *entry; entry++)
        if (sets(*entry, name))
            return *entry + strlen(name) + 1;
    return NULL;
}

static bool sets_for(const char *entry, const struct variable *variable, const char *prefix)
{
    if (jc_starts_with(variable->name, "SLURM_") || jc_starts_with(variable->name, "SRUN_"))
        return sets(entry, variable->name);
    return jc_starts_with(entry, prefix) && sets(entry + strlen(prefix), variable->name);
}

void jc_read_environment(struct jc_reading *reading)
{
    static const char *const prefixes[] = {
        [JC_SBATCH] = "SBATCH_", [JC_SALLOC] = "SALLOC_", [JC_SRUN] = "SLURM_"};
    enum jc_client client = reading->invocation->dialect->client;
    struct jc_strings entries = {0};
    for (const char *const *entry = reading->invocation->environment; entry && *entry; entry++)
        if (**entry == 'S' && (jc_starts_with(*entry, prefixes[client]) ||
                               jc_starts_with(*entry, "SLURM_") || jc_starts_with(*entry, "SRUN_")))
            jc_strings_add(reading->arena, &entries, *entry);

    JC_EACH (variable, variables, JC_COUNT(variables))
        JC_EACH (entry, entries.items, entries.count)
            if ((variable->clients & client) && sets_for(*entry, variable, prefixes[client]))
                add_use(reading, variable, *entry);
}
