#include "cli/admin/controller.h"

#include <errno.h>
#include <slurm/slurm_errno.h>
#include <string.h>

#include "cli/admin/apart.h"
#include "cli/common/paths.h"
#include "lib/base/file.h"
#include "lib/cluster/builder.h"
#include "lib/cluster/file.h"
#include "lib/cluster/write.h"
#include "lib/syntax/hostlist.h"
#include "translate/cluster.h"

#define EVERYTHING (SHOW_ALL | SHOW_FUTURE | SHOW_LOCAL)
#define HOW_TO_CHECK "see whether it is up with 'scontrol ping'"

/* The functions up to ask() run apart, in a process whose end frees libslurm's answers. */

static void require(struct jc_arena *arena, int result, const char *what)
{
    if (result != SLURM_SUCCESS)
        jc_fail(arena, JC_NOWHERE, "cannot get %s from the controller: %s; " HOW_TO_CHECK, what,
                slurm_strerror(errno));
}

static struct jc_cluster_builder *read_settings(struct jc_arena *arena)
{
    slurm_conf_t *conf = NULL;
    require(arena, slurm_load_ctl_conf(0, &conf), "the settings");
    struct jc_cluster_settings settings = jc_translate_settings(conf);
    if (conf->version)
        settings.slurm_version =
            jc_copy_bytes(arena, conf->version, strspn(conf->version, "0123456789."));
    return jc_cluster_begin(arena, &settings);
}

/* A record without a name stands for a hole in the controller's table, or for a hidden node. */
static void add_nodes(struct jc_arena *arena, struct jc_cluster_builder *builder,
                      const node_info_msg_t *nodes, struct jc_map *known)
{
    JC_EACH (node, nodes->node_array, nodes->record_count) {
        if (!node->name)
            continue;
        struct jc_hardware hardware = jc_translate_node(arena, node, NULL);
        jc_cluster_add_node(builder, node->name, &hardware);
        jc_map_put(arena, known, node->name, node);
    }
}

/* Before 23.02 a cloud node that is powered down is shown only to those who ask for it by name. */
static void add_hidden_nodes(struct jc_arena *arena, struct jc_cluster_builder *builder,
                             struct jc_strings names, struct jc_map *known)
{
    JC_EACH (name, names.items, names.count) {
        if (jc_map_get(known, *name))
            continue;
        node_info_msg_t *node = NULL;
        require(arena, slurm_load_node_single(&node, jc_copy(arena, *name), EVERYTHING), "a node");
        add_nodes(arena, builder, node, known);
    }
}

static void add_partition(struct jc_arena *arena, struct jc_cluster_builder *builder,
                          const partition_info_t *part, struct jc_map *known)
{
    struct jc_strings names = {0};
    const char *problem =
        part->nodes && *part->nodes ? jc_hostlist_expand(arena, part->nodes, &names) : NULL;
    if (problem)
        jc_fail(arena, JC_NOWHERE, "the nodes of partition %s: %s", part->name, problem);
    add_hidden_nodes(arena, builder, names, known);
    struct jc_partition partition = jc_translate_partition(arena, part);
    const char *missing = jc_cluster_add_partition(builder, &partition, names);
    if (missing)
        jc_fail(arena, JC_NOWHERE,
                "the controller does not show the node %s of partition %s; try again, as root",
                missing, part->name);
}

static struct jc_file ask(struct jc_arena *arena, const void *unused)
{
    (void)unused;
    slurm_init(NULL);
    struct jc_cluster_builder *builder = read_settings(arena);
    node_info_msg_t *nodes = NULL;
    partition_info_msg_t *partitions = NULL;
    require(arena, slurm_load_node(0, &nodes, EVERYTHING), "the nodes");
    require(arena, slurm_load_partitions(0, &partitions, EVERYTHING), "the partitions");

    struct jc_map known = {0};
    add_nodes(arena, builder, nodes, &known);
    JC_EACH (part, partitions->partition_array, partitions->record_count)
        add_partition(arena, builder, part, &known);
    const char *text = jc_cluster_write(arena, jc_cluster_finish(builder));
    return (struct jc_file){NULL, text, strlen(text)};
}

const struct jc_cluster *jc_controller_cluster(struct jc_arena *arena, unsigned seconds)
{
    /* Slurm would wait a minute for the file to appear. */
    const char *conf = jc_environment("SLURM_CONF");
    if (conf && jc_is_absent(conf))
        jc_fail(arena, (struct jc_position){conf}, "$SLURM_CONF names no file");
    struct jc_task task = {
        .work = ask,
        .seconds = seconds,
        .if_late = jc_format(arena,
                             "the controller did not answer within %s; " HOW_TO_CHECK
                             ", or wait longer with --timeout",
                             jc_counted(arena, seconds, "second")),
        .if_it_dies = "Slurm's library gave up; check that 'sinfo' works here",
    };
    struct jc_file answer = jc_run_apart(arena, &task);
    answer.path = "the controller's answer";
    return jc_cluster_read(arena, jc_yaml_parse(arena, answer));
}
