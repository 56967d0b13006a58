/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows how _job_create reads a job's required and excluded nodes (22.05 to 26.05). */
#include "lib/place/node_lists.h"

#include <string.h>

#include "lib/syntax/hostlist.h"

struct reader {
    struct jc_arena *arena;
    const struct jc_cluster *cluster;
    enum jc_field field; /* the list being read */
    struct jc_map seen;  /* from each name so far to the last list that had it */
    struct jc_node_lists lists;
};

static bool count_name(const char *name, void *context)
{
    struct reader *reader = context;
    struct jc_node_lists *lists = &reader->lists;
    const void *list = &jc_field_table[reader->field];
    const void *before = jc_map_get(&reader->seen, name);
    lists->names_read++;
    if (before == list)
        return true;
    name = jc_copy(reader->arena, name);
    const struct jc_node_kind *kind = jc_cluster_node(reader->cluster, name);
    if (!kind)
        return jc_blame(&lists->unknown, JC_UNKNOWN_NODE, reader->field, name);
    jc_map_put(reader->arena, &reader->seen, name, list);
    if (!lists->kinds)
        lists->kinds = JC_NEW_ARRAY(reader->arena, struct jc_listed, reader->cluster->kind_count);
    struct jc_listed *listed = &lists->kinds[kind - reader->cluster->kinds];
    if (before && !lists->in_both)
        lists->in_both = name;
    listed->both += before != NULL;
    if (reader->field == JC_FIELD_EXCLUDE) {
        listed->excluded++;
        return true;
    }
    lists->named++;
    if (!listed->named++)
        listed->first_named = name;
    return true;
}

/* Some lists cannot be expanded here, and make the answer doubtful. For example, a path stands for
 * a file of names, and newer releases put a topology's names in braces. */
static void read_list(struct reader *reader, enum jc_field field, const char *text)
{
    if (!text || reader->lists.unknown.kind)
        return;
    reader->field = field;
    if (strpbrk(text, "/{*") || jc_equal(text, "ALL") || jc_equal(text, "localhost") ||
        jc_hostlist_visit(reader->arena, text, count_name, reader))
        reader->lists.doubtful = true;
}

struct jc_node_lists jc_node_lists_read(struct jc_arena *arena, const struct jc_cluster *cluster,
                                        const struct jc_request *request)
{
    struct reader reader = {.arena = arena, .cluster = cluster};
    read_list(&reader, JC_FIELD_NODELIST, request->nodelist);
    read_list(&reader, JC_FIELD_EXCLUDE, request->exclude);
    return reader.lists;
}

bool jc_node_lists_apply(struct jc_node_lists *lists, struct jc_demand *demand,
                         struct jc_obstacle *obstacle)
{
    demand->doubtful |= lists->doubtful;
    if (lists->unknown.kind) {
        *obstacle = lists->unknown;
        return false;
    }
    /* From 23.02, if --nodelist names more nodes than the job needs, the job gets some of them.
     * Before that, the client refuses such a list or trims it. */
    bool is_range =
        demand->request->min_nodes > 0 && !(demand->quirks & JC_QUIRK_RANGE_TAKES_NODELIST);
    int64_t needed = is_range ? demand->request->min_nodes : demand->max_nodes;
    lists->to_choose_from =
        lists->named > needed || (demand->tasks && lists->named > demand->tasks);
    demand->doubtful |= lists->to_choose_from;
    return lists->to_choose_from || !lists->in_both ||
           jc_blame(obstacle, JC_NODE_EXCLUDED, JC_FIELD_EXCLUDE, lists->in_both);
}
