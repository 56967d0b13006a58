/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Notes the partitions, features, GPU types, accounts and QOS in a rewrite's constants, for
 * `validate`. */
#include <string.h>

#include "lib/policy/assignment.h"
#include "lib/syntax/features.h"
#include "lib/syntax/gres.h"

/* One scalar of a value. */
struct passage {
    struct jc_arena *arena;
    struct jc_expr_source source;
    const char *rest; /* after the last name found */
};

/* Names come in the order in which they are written. */
static void mention(struct passage *passage, const char *what, const char *name)
{
    struct jc_position at = passage->source.at;
    const char *found = strstr(passage->rest, name);
    if (found && passage->source.on_one_line) {
        at.column += (int)(found - passage->source.text);
        passage->rest = found + strlen(name);
    }
    struct jc_value names = jc_texts(passage->arena, (struct jc_strings){&name, 1});
    jc_mention(passage->arena, passage->source.mentions,
               (struct jc_mention){what, names, at, false});
}

static void mention_partitions(struct passage *passage)
{
    struct jc_strings names = jc_split(passage->arena, passage->source.text, ", ");
    JC_EACH (name, names.items, names.count)
        mention(passage, "partition", *name);
}

static void mention_account(struct passage *passage)
{
    mention(passage, "account", jc_recase(passage->arena, passage->source.text, true));
}

static void mention_qos(struct passage *passage)
{
    struct jc_strings names =
        jc_split(passage->arena, jc_recase(passage->arena, passage->source.text, true), ", ");
    JC_EACH (name, names.items, names.count)
        mention(passage, "QOS", *name);
}

static bool mention_feature(const struct jc_features *term, void *passage)
{
    if (term->name)
        mention(passage, "feature", term->name);
    return false;
}

static void mention_features(struct passage *passage)
{
    struct jc_features features;
    if (!jc_features_parse(passage->arena, passage->source.text, &features))
        jc_features_find(&features, mention_feature, passage);
}

static void mention_gpu_types(struct passage *passage)
{
    struct jc_gres_list list;
    if (jc_gres_parse(passage->arena, passage->source.text, &list))
        return;
    JC_EACH (gres, list.items, list.count)
        if (gres->type && jc_equal(gres->name, "gpu"))
            mention(passage, "GPU type", gres->type);
}

static void (*const readers[JC_FIELD_COUNT])(struct passage *passage) = {
    [JC_FIELD_PARTITION] = mention_partitions,
    [JC_FIELD_ACCOUNT] = mention_account,
    [JC_FIELD_QOS] = mention_qos,
    [JC_FIELD_CONSTRAINT] = mention_features,
    [JC_FIELD_PREFER] = mention_features,
    [JC_FIELD_GRES] = mention_gpu_types,
};

void jc_mention_constant(struct jc_loader *loader, enum jc_field field, const struct jc_yaml *node)
{
    if (!readers[field])
        return;
    struct jc_yaml_list items = jc_yaml_list(node);
    JC_EACH (item, items.items, items.count) {
        struct jc_expr_source source = jc_loader_source(loader, item, NULL);
        readers[field](&(struct passage){loader->arena, source, source.text});
    }
}
