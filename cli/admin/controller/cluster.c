/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/controller/controller.h"

#include <errno.h>
#include <slurm/slurm_errno.h>
#include <string.h>

#include "adapter/cluster.h"
#include "cli/admin/controller/ask.h"
#include "cli/admin/controller/records.h"
#include "cli/common/groups.h"
#include "lib/cluster/builder.h"
#include "lib/cluster/file.h"
#include "lib/cluster/write.h"
#include "lib/syntax/hostlist.h"

#define EVERYTHING (SHOW_ALL | SHOW_FUTURE | SHOW_LOCAL)

/* Slurm answers a request that PrivateData forbids with no more than "Access/permission denied". */
static void require_shown(struct jc_arena *arena, int result, const slurm_conf_t *conf,
                          unsigned private_bit, const char *what)
{
    if (result != SLURM_SUCCESS && errno == ESLURM_ACCESS_DENIED &&
        (conf->private_data & private_bit))
        jc_fail(arena, JC_NOWHERE,
                "slurm.conf has PrivateData=%s, which hides them from you; run this as root, "
                "SlurmUser or a Slurm operator",
                what);
    jc_require_answer(arena, result, jc_format(arena, "the %s", what));
}

static struct jc_cluster_settings read_settings(struct jc_arena *arena, const slurm_conf_t *conf)
{
    struct jc_cluster_settings settings = jc_translate_settings(conf);
    if (conf->version)
        settings.slurm_version =
            jc_copy_bytes(arena, conf->version, strspn(conf->version, "0123456789."));
    void *federation = NULL;
    jc_require_answer(arena, slurm_load_federation(&federation), "the federation");
    settings.federated = federation;
    return settings;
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
        jc_require_answer(arena, slurm_load_node_single(&node, jc_copy(arena, *name), EVERYTHING),
                          "a node");
        add_nodes(arena, builder, node, known);
    }
}

static void add_partition(struct jc_arena *arena, struct jc_cluster_builder *builder,
                          const struct jc_cluster_settings *settings, const partition_info_t *part,
                          struct jc_map *known)
{
    struct jc_strings names = {0};
    const char *problem =
        part->nodes && *part->nodes ? jc_hostlist_expand(arena, part->nodes, &names) : NULL;
    if (problem)
        jc_fail(arena, JC_NOWHERE, "the nodes of partition %s: %s", part->name, problem);
    add_hidden_nodes(arena, builder, names, known);
    struct jc_partition partition = jc_translate_partition(arena, part, settings);
    partition.group_aliases = jc_group_aliases(arena, partition.allow_groups);
    const char *missing = jc_cluster_add_partition(builder, &partition, names);
    if (missing)
        jc_fail(arena, JC_NOWHERE,
                "the controller does not show the node %s of partition %s; try again, as root",
                missing, part->name);
}

static void write_cluster(struct jc_buffer *answer, int with_accounts)
{
    struct jc_arena *arena = answer->arena;
    slurm_conf_t *conf = NULL;
    jc_require_answer(arena, slurm_load_ctl_conf(0, &conf), "the settings");
    struct jc_cluster_settings settings = read_settings(arena, conf);
    struct jc_cluster_builder *builder = jc_cluster_begin(arena, &settings);
    node_info_msg_t *nodes = NULL;
    partition_info_msg_t *partitions = NULL;
    require_shown(arena, slurm_load_node(0, &nodes, EVERYTHING), conf, PRIVATE_DATA_NODES, "nodes");
    require_shown(arena, slurm_load_partitions(0, &partitions, EVERYTHING), conf,
                  PRIVATE_DATA_PARTITIONS, "partitions");

    struct jc_map known = {0};
    add_nodes(arena, builder, nodes, &known);
    JC_EACH (part, partitions->partition_array, partitions->record_count)
        add_partition(arena, builder, &settings, part, &known);
    jc_buffer_add(answer, jc_cluster_write(arena, jc_cluster_finish(builder)));
    jc_write_controller_records(answer, conf, &settings, with_accounts);
}

const struct jc_cluster *jc_controller_cluster(struct jc_arena *arena, unsigned seconds,
                                               bool with_accounts)
{
    const char *late = jc_format(arena,
                                 "the controller did not answer within %s; " JC_HOW_TO_CHECK
                                 ", or wait longer with --timeout",
                                 jc_counted(arena, seconds, "second"));
    struct jc_file answer =
        jc_ask_controller(arena, seconds, (struct jc_question){write_cluster, with_accounts, late});
    answer.path = "the controller's answer";
    return jc_cluster_parse(arena, answer);
}
