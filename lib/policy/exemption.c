/* `except`, which is short for a condition. */
#include <string.h>

#include "lib/policy/loader.h"

static const struct exemption {
    const char *key;
    const char *before; /* the list of globs */
    const char *after;
} exemptions[] = {
    {"users", "user.name like ", ""},
    {"groups", "any(group like ", " for group in user.groups)"},
    {"accounts", "job.account like ", ""},
    {"qos", "job.qos like ", ""},
    {"reservations", "job.reservation != '' and job.reservation like ", ""},
};

static const char *glob_list(struct jc_arena *arena, const struct jc_yaml *node)
{
    struct jc_strings names = jc_yaml_names(arena, node);
    JC_EACH (name, names.items, names.count) {
        if (strpbrk(*name, "\"{"))
            jc_fail(arena, node->at, "'%s' takes names or globs; for anything else use 'when'",
                    node->key->text);
        *name = jc_format(arena, "\"%s\"", *name);
    }
    return jc_format(arena, "[%s]", jc_join(arena, names, ", "));
}

const char *jc_load_exemption(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_arena *arena = loader->arena;
    struct jc_strings conditions = {0};
    if (!node)
        return loader->except;
    if (loader->except)
        jc_strings_add(arena, &conditions, loader->except);
    jc_yaml_expect_keys(arena, node, "users groups accounts qos reservations");
    JC_EACH (exemption, exemptions, JC_COUNT(exemptions)) {
        const struct jc_yaml *names = jc_yaml_find(node, exemption->key);
        if (names)
            jc_strings_add(arena, &conditions,
                           jc_format(arena, "%s%s%s", exemption->before, glob_list(arena, names),
                                     exemption->after));
    }
    return conditions.count ? jc_join(arena, conditions, " or ") : NULL;
}
