/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The answer of `scontrol show config`. */
#include "lib/cluster/builder.h"
#include "lib/live/lines.h"
#include "lib/live/live.h"

static int64_t job_default(const char *defaults, const char *key)
{
    const char *found = defaults ? strstr(defaults, key) : NULL;
    return found ? jc_shown_number(found + strlen(key), 0) : 0;
}

struct jc_memory_limits jc_live_memory_limits(const struct jc_pairs *pairs, int64_t *cpus_per_gpu)
{
    const char *defaults = jc_pair(pairs, "JobDefaults");
    *cpus_per_gpu = job_default(defaults, "DefCpuPerGPU=");
    return (struct jc_memory_limits){
        .default_per_cpu = jc_shown_number(jc_pair(pairs, "DefMemPerCPU"), 0),
        .default_per_node = jc_shown_number(jc_pair(pairs, "DefMemPerNode"), 0),
        .default_per_gpu = job_default(defaults, "DefMemPerGPU="),
        .max_per_cpu = jc_shown_number(jc_pair(pairs, "MaxMemPerCPU"), 0),
        .max_per_node = jc_shown_number(jc_pair(pairs, "MaxMemPerNode"), 0),
    };
}

enum jc_allocation jc_live_allocation(const char *parameters)
{
    if (jc_lists(parameters, "CR_SOCKET") || jc_lists(parameters, "CR_SOCKET_MEMORY"))
        return JC_ALLOCATE_SOCKET;
    return jc_lists(parameters, "CR_CORE") || jc_lists(parameters, "CR_CORE_MEMORY")
               ? JC_ALLOCATE_CORE
               : JC_ALLOCATE_CPU;
}

/* Of some 250 lines such as "ClusterName             = name", only those that may matter are kept.
 */
static void read_pairs(char *text, struct jc_pairs *pairs)
{
    static const char *const beginnings[] = {"Accounting", "ClusterName",  "DefMem", "Enforce",
                                             "Job",        "Max",          "Pri",    "Scheduler",
                                             "Select",     "SLURM_VERSION"};
    pairs->count = 0;
    for (char *line = NULL; pairs->count < JC_MOST_PAIRS && (line = strsep(&text, "\n"));) {
        char *equals = strstr(line, " = ");
        JC_EACH (beginning, beginnings, JC_COUNT(beginnings)) {
            if (!equals || !jc_starts_with(line, *beginning))
                continue;
            *strchr(line, ' ') = '\0';
            pairs->keys[pairs->count] = line;
            pairs->values[pairs->count++] = equals + strlen(" = ");
        }
    }
}

static bool mentions(const char *setting, const char *word)
{
    return setting && strcasestr(setting, word);
}

void jc_live_read_settings(struct jc_live_reader *reader)
{
    struct jc_pairs pairs;
    read_pairs(reader->input->answers[JC_QUERY_CONFIG].text, &pairs);
    const char *version = jc_pair(&pairs, "SLURM_VERSION");
    const char *select = jc_pair(&pairs, "SelectTypeParameters");
    const char *scheduler = jc_pair(&pairs, "SchedulerParameters");
    const char *enforced = jc_pair(&pairs, "AccountingStorageEnforce");
    const char *federation = reader->input->answers[JC_QUERY_FEDERATION].text;
    if (!version || !jc_pair(&pairs, "SelectType"))
        jc_fail(reader->arena, JC_NOWHERE, "'scontrol show config' printed no settings");
    struct jc_cluster_settings *settings = &reader->settings;
    *settings = (struct jc_cluster_settings){
        .name = jc_pair(&pairs, "ClusterName"),
        .slurm_version = jc_copy_bytes(reader->arena, version, strspn(version, "0123456789.")),
        .allocation = mentions(jc_pair(&pairs, "SelectType"), "linear")
                          ? JC_ALLOCATE_NODE
                          : jc_live_allocation(select),
        .tracks_memory = mentions(select, "_MEMORY"),
        .one_task_per_core = mentions(select, "ONE_TASK_PER_CORE"),
        .allows_unknown_features = mentions(scheduler, "ignore_constraint_validation"),
        .enforces_all_partitions = jc_equal(jc_pair(&pairs, "EnforcePartLimits"), "ALL"),
        .accounting = mentions(jc_pair(&pairs, "AccountingStorageType"), "slurmdbd"),
        .enforces_associations = jc_lists(enforced, "associations"),
        .enforces_qos = jc_lists(enforced, "qos"),
        .enforces_limits = jc_lists(enforced, "limits"),
        .enforces_safe = jc_lists(enforced, "safe"),
        .bills_largest = mentions(jc_pair(&pairs, "PriorityFlags"), "MAX_TRES"),
        .allows_missing_licenses = mentions(scheduler, "allow_zero_lic"),
        .max_array_size =
            jc_shown_number(jc_pair(&pairs, "MaxArraySize"), jc_default_settings.max_array_size),
        .max_tasks_per_node = jc_shown_number(jc_pair(&pairs, "MaxTasksPerNode"),
                                              jc_default_settings.max_tasks_per_node),
        .max_node_count = jc_shown_number(jc_pair(&pairs, "MaxNodeCount"), 0),
        .federated = mentions(federation, "Federation:"),
    };
    if (settings->max_node_count >= UINT32_MAX - 1)
        settings->max_node_count = 0;
    settings->memory = jc_live_memory_limits(&pairs, &settings->default_cpus_per_gpu);
    reader->resources = jc_split(reader->arena, jc_pair(&pairs, "AccountingStorageTRES"), ",");
    reader->private_data = jc_pair(&pairs, "PrivateData");
    reader->live->submit_plugins =
        jc_split(reader->arena, jc_pair(&pairs, "JobSubmitPlugins"), ",");
}
