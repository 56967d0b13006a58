#include "lib/sbatch/nodelist.h"

#include <stdlib.h>
#include <string.h>

#include "lib/syntax/hostlist.h"

struct node {
    const char *stem;
    const char *name;
};

static int compare_nodes(const void *left, const void *right)
{
    const struct node *a = left;
    const struct node *b = right;
    int order = jc_hostlist_compare(a->stem, b->stem);
    return order ? order : jc_hostlist_compare(a->name, b->name);
}

static struct node *sorted_nodes(struct jc_arena *arena, struct jc_strings names)
{
    struct node *nodes = JC_NEW_ARRAY(arena, struct node, names.count);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        size_t length = strlen(name);
        while (length > 0 && jc_is_digit(name[length - 1]))
            length--;
        nodes[i] = (struct node){jc_copy_bytes(arena, name, length), name};
    }
    if (names.count > 1)
        qsort(nodes, names.count, sizeof *nodes, compare_nodes);
    return nodes;
}

void jc_sbatch_sort_nodes(struct jc_arena *arena, struct jc_strings names)
{
    const struct node *nodes = sorted_nodes(arena, names);
    for (size_t i = 0; i < names.count; i++)
        names.items[i] = nodes[i].name;
}

const char *jc_sbatch_nodelist(struct jc_arena *arena, struct jc_strings names)
{
    const struct node *nodes = sorted_nodes(arena, names);
    struct jc_strings lists = {0};
    for (size_t start = 0, end = 0; start < names.count; start = end) {
        struct jc_strings alike = {0};
        while (end < names.count && jc_equal(nodes[end].stem, nodes[start].stem))
            jc_strings_add(arena, &alike, nodes[end++].name);
        jc_strings_add(arena, &lists, jc_hostlist_compress(arena, alike));
    }
    return jc_join(arena, lists, ",");
}
