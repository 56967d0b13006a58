/* SPDX-License-Identifier: GPL-2.0-or-later */
/* `except`, which is short for a condition. */
#include <inttypes.h>
#include <string.h>

#include "lib/policy/loader.h"

static const struct exemption {
    const char *key;
    const char *before; /* the list of globs */
    const char *after;
    bool lower_case; /* as Slurm keeps these names, and so as rules see them */
    /* A condition that holds for those who are not in a list, whose name goes between the two. */
    const char *unlisted[2];
    const char *what; /* as in struct jc_mention, if a cluster file has such names */
} exemptions[] = {
    {"users", "user.name like ", "", false, {"user.name not like ", ""}, "user"},
    {"groups",
     "any(group like ",
     " for group in user.groups)",
     false,
     {"not any(g like ", " for g in user.groups)"}},
    {"accounts", "job.account like ", "", true, {"job.account not like ", ""}, "account"},
    {"qos", "job.qos like ", "", true, {"job.qos not like ", ""}, "QOS"},
    {"reservations",
     "job.reservation != '' and job.reservation like ",
     "",
     false,
     {"job.reservation not like ", ""}},
};

static const char *condition_text(struct jc_loader *loader, const struct exemption *exemption,
                                  const struct jc_yaml *node)
{
    struct jc_arena *arena = loader->arena;
    struct jc_strings names = jc_yaml_names(arena, node);
    jc_mention(arena, &loader->exempted,
               (struct jc_mention){exemption->key, jc_texts(arena, names), node->at, true});
    JC_EACH (name, names.items, names.count) {
        if (strpbrk(*name, "\"{"))
            jc_fail(arena, node->at, "'%s' takes names or globs; for anything else use 'when'",
                    node->key->text);
        const char *seen = exemption->lower_case ? jc_recase(arena, *name, true) : *name;
        if (exemption->what && !strpbrk(seen, "*?["))
            jc_mention(arena, &loader->policy->mentions,
                       (struct jc_mention){exemption->what,
                                           jc_texts(arena, (struct jc_strings){&seen, 1}), node->at,
                                           false});
        *name = jc_format(arena, "\"%s\"", seen);
    }
    return jc_format(arena, "%s[%s]%s", exemption->before, jc_join(arena, names, ", "),
                     exemption->after);
}

/* Joins them by halves, so that a long list stays within the depth that an expression may have. */
static const char *any_of(struct jc_arena *arena, struct jc_strings conditions)
{
    size_t half = conditions.count / 2;
    if (!half)
        return conditions.items[0];
    return jc_format(
        arena, "(%s) or (%s)", any_of(arena, (struct jc_strings){conditions.items, half}),
        any_of(arena, (struct jc_strings){conditions.items + half, conditions.count - half}));
}

/* The condition for one map of `except`, or NULL if it names nobody. */
static const char *entry_text(struct jc_loader *loader, const struct jc_yaml *entry)
{
    struct jc_arena *arena = loader->arena;
    struct jc_strings conditions = {0};
    jc_yaml_expect_keys(arena, entry, "users groups accounts qos reservations until");
    JC_EACH (exemption, exemptions, JC_COUNT(exemptions)) {
        const struct jc_yaml *names = jc_yaml_find(entry, exemption->key);
        if (names)
            jc_strings_add(arena, &conditions, condition_text(loader, exemption, names));
    }
    int64_t ends = jc_load_until(loader, entry, "this exception");
    if (ends && !conditions.count)
        jc_fail(arena, entry->at,
                "this exception names nobody; put 'until' in the same map as "
                "those it is for, as in {users: NAME, until: DAY}");
    const char *text = conditions.count ? jc_join(arena, conditions, " or ") : NULL;
    return ends ? jc_format(arena, "cluster.now < %" PRId64 " and (%s)", ends, text) : text;
}

struct jc_exemption jc_load_exemption(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_arena *arena = loader->arena;
    const struct jc_exemption *outer = &loader->except;
    struct jc_strings conditions = {0};
    struct jc_yaml_list entries = jc_yaml_list(node);
    JC_EACH (entry, entries.items, entries.count) {
        const char *text = entry_text(loader, entry);
        if (text)
            jc_strings_add(arena, &conditions, text);
    }
    if (!conditions.count)
        return *outer;

    struct jc_exemption all = {.reads = outer->reads};
    struct jc_expr_source source = {any_of(arena, conditions), node->at,
                                    .scope = jc_loader_scope(loader), .reads = &all.reads};
    all.condition = jc_expr_compile(arena, source, &jc_flag_type);
    if (outer->condition)
        all.condition = jc_expr_either(arena, outer->condition, all.condition);
    return all;
}

/* A group and a list may well share a name, so the name is not taken to mean the list. */
static void warn_if_list(struct jc_loader *loader, const struct jc_mention *mention,
                         const char *name)
{
    const struct jc_member *list = jc_find_member(jc_loader_scope(loader), name);
    JC_EACH (exemption, exemptions, JC_COUNT(exemptions)) {
        if (list && list->type->kind == JC_KIND_LIST && jc_equal(exemption->key, mention->what))
            jc_loader_warn(loader, mention->at,
                           jc_format(loader->arena,
                                     "'%s' takes '%s' as one name, not as the list of that name; "
                                     "to exempt those in the list, give the rule 'when: %s%s%s'",
                                     exemption->key, name, exemption->unlisted[0], name,
                                     exemption->unlisted[1]));
    }
}

void jc_warn_of_exempted_lists(struct jc_loader *loader)
{
    JC_EACH (mention, loader->exempted.items, loader->exempted.count) {
        JC_EACH (name, mention->names.items, mention->names.count)
            warn_if_list(loader, mention, name->text);
    }
}
