/* SPDX-License-Identifier: GPL-2.0-or-later */
/* jobcheck-admin import: writes the cluster file of a running cluster. */
#include <stdio.h>
#include <string.h>

#include "cli/admin/controller/controller.h"
#include "cli/admin/import/topology.h"
#include "cli/admin/verb.h"
#include "cli/common/replace.h"
#include "cli/common/report.h"
#include "lib/base/nearest.h"
#include "lib/cluster/builder.h"
#include "lib/cluster/write.h"
#include "lib/syntax/hostlist.h"

enum {
    OPTION_ACCOUNTS,
    OPTION_HWLOC,
    OPTION_OUTPUT,
    OPTION_TIMEOUT
};

enum {
    USUAL_SECONDS = 10
};

/* One --hwloc. */
struct survey {
    const char *nodes;
    struct jc_strings names;
    const char *path; /* NULL for this machine */
    struct jc_topology topology;
};

/* Returns NULL, or what is wrong with `text`. */
static const char *parse_survey(struct jc_arena *arena, const char *text, struct survey *survey)
{
    size_t length = strcspn(text, "=");
    survey->nodes = jc_copy_bytes(arena, text, length);
    survey->path = text[length] ? text + length + 1 : NULL;
    if (!length || jc_equal(survey->path, ""))
        return "expected NODES=FILE.xml, or NODES alone for this machine";
    return jc_hostlist_expand(arena, survey->nodes, &survey->names);
}

static void tell(const char *command, enum jc_level level, const char *path, const char *message)
{
    jc_print_error(command, level, &(struct jc_error){.at = {.file = path}, .message = message});
}

static _Noreturn void fail_unknown_node(struct jc_arena *arena, const struct jc_cluster *cluster,
                                        const char *name)
{
    struct jc_strings known = {0};
    JC_EACH (kind, cluster->kinds, cluster->kind_count) {
        JC_EACH (node, kind->names.items, kind->names.count)
            jc_strings_add(arena, &known, *node);
    }
    const char *nearest = jc_nearest(name, known);
    jc_fail(arena, JC_NOWHERE, "--hwloc names '%s', which is not a node of this cluster%s",
            jc_excerpt(arena, name),
            nearest ? jc_format(arena, "; did you mean '%s'?", nearest) : "");
}

/* slurm.conf may count cores or threads as CPUs, and may leave the layout out. */
static bool agrees(const struct jc_hardware *hardware, const struct jc_topology *topology)
{
    return hardware->cpus == topology->cores || hardware->cpus == topology->threads;
}

static void add_survey(struct jc_arena *arena, const char *command,
                       const struct jc_cluster *cluster, const struct survey *survey,
                       struct jc_map *topologies)
{
    struct jc_strings unlike = {0};
    JC_EACH (name, survey->names.items, survey->names.count) {
        const struct jc_node_kind *kind = jc_cluster_node(cluster, *name);
        if (!kind)
            fail_unknown_node(arena, cluster, *name);
        if (!agrees(&kind->hardware, &survey->topology))
            jc_strings_add(arena, &unlike, *name);
        jc_map_put(arena, topologies, *name, &survey->topology);
    }
    if (unlike.count)
        tell(command, JC_WARNING, survey->path,
             jc_format(arena, "hwloc sees %s and %s, and Slurm has another number of CPUs on %s",
                       jc_counted(arena, survey->topology.cores, "core"),
                       jc_counted(arena, survey->topology.threads, "thread"),
                       jc_hostlist_compress(arena, unlike)));
    if (!survey->topology.network)
        tell(command, JC_NOTE, survey->path,
             jc_format(arena,
                       "hwloc shows no InfiniBand on %s, and not how fast any Ethernet is; give "
                       "the speed as 'network' in the rule file",
                       survey->nodes));
}

static enum jc_exit deliver(struct jc_arena *arena, const struct jc_verb_arguments *arguments,
                            const struct jc_cluster *cluster)
{
    const char *text =
        jc_format(arena, "# From `jobcheck-admin import`: %s.\n%s",
                  jc_cluster_summary(arena, cluster), jc_cluster_write(arena, cluster));
    const char *path = jc_argument(arguments, OPTION_OUTPUT);
    if (!path || jc_equal(path, "-")) {
        fputs(text, stdout);
        return JC_EXIT_OK;
    }
    const char *problem = jc_replace_file(arena, (struct jc_file){path, text, strlen(text)});
    if (!problem)
        return JC_EXIT_OK;
    tell(arguments->command, JC_ERROR, path, jc_format(arena, "cannot write: %s", problem));
    return JC_EXIT_TROUBLE;
}

static enum jc_exit run(struct jc_arena *arena, const struct jc_verb_arguments *arguments)
{
    const char *command = arguments->command;
    if (arguments->operands.count)
        return jc_usage_error(command, "unexpected '%s'; name the file to write with --output",
                              jc_excerpt(arena, arguments->operands.items[0]));
    unsigned seconds = USUAL_SECONDS;
    if (!jc_timeout_argument(arena, arguments, OPTION_TIMEOUT, &seconds))
        return JC_EXIT_TROUBLE;
    struct jc_strings given = arguments->values[OPTION_HWLOC];
    struct survey *surveys = JC_NEW_ARRAY(arena, struct survey, given.count);
    for (size_t i = 0; i < given.count; i++) {
        const char *problem = parse_survey(arena, given.items[i], &surveys[i]);
        if (problem)
            return jc_usage_error(command, "--hwloc '%s': %s", jc_excerpt(arena, given.items[i]),
                                  problem);
    }

    JC_EACH (survey, surveys, given.count)
        survey->topology = jc_topology_read(arena, survey->path);
    bool with_accounts = jc_argument(arguments, OPTION_ACCOUNTS);
    const struct jc_cluster *cluster = jc_controller_cluster(arena, seconds, with_accounts);
    if (with_accounts && !cluster->records.has_reservations)
        jc_fail(arena, JC_NOWHERE,
                "PrivateData in slurm.conf hides from you some of what --accounts writes; run this "
                "as root or SlurmUser");
    struct jc_map topologies = {0};
    JC_EACH (survey, surveys, given.count)
        add_survey(arena, command, cluster, survey, &topologies);
    return deliver(arena, arguments, jc_cluster_with_topology(arena, cluster, &topologies));
}

const struct jc_verb jc_import_verb = {
    .name = "import",
    .synopsis = "[OPTION]...",
    .summary = "print the cluster file of a running cluster",
    .help = "Print the cluster file of the cluster that $SLURM_CONF names, or else of the one\n"
            "that Slurm's commands use here. After an error nothing is written.\n"
            "\n"
            "Options:\n"
            "  --accounts              add the associations and reservations, which name\n"
            "                          people\n"
            "  --hwloc NODES=FILE.xml  add the NUMA nodes, cores, GPUs and network of these\n"
            "                          nodes, from 'lstopo --of xml' on one of them; may be\n"
            "                          repeated, and the last one for a node counts\n"
            "  --hwloc NODES           the same, from this machine\n"
            "  --output FILE           replace FILE in one step, instead of printing\n"
            "  --timeout SECONDS       how long to wait for the controller; by default 10\n"
            "\n"
            "Example:\n"
            "  jobcheck-admin import --hwloc 'cpu[01-20]=cpu01.xml' --output cluster.yaml\n",
    .options = {[OPTION_ACCOUNTS] = "accounts",
                [OPTION_HWLOC] = "hwloc=",
                [OPTION_OUTPUT] = "output=",
                [OPTION_TIMEOUT] = "timeout="},
    .run = run,
};
