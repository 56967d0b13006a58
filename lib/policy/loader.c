/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/policy/loader.h"

#include "lib/base/date.h"
#include "lib/judge/scope.h"

void jc_loader_warn(struct jc_loader *loader, struct jc_position at, const char *message)
{
    *JC_APPEND(loader->arena, loader->policy->warnings, loader->policy->warning_count) =
        (struct jc_error){.at = at, .message = message};
}

const char *jc_loader_watch(struct jc_loader *loader, const char *path)
{
    if (loader->files)
        jc_strings_add(loader->arena, loader->files, path);
    return path;
}

const char *jc_loader_path(struct jc_loader *loader, const struct jc_yaml *node)
{
    return jc_loader_watch(
        loader, jc_path_beside(loader->arena, node->at.file, jc_yaml_text(loader->arena, node)));
}

struct jc_type *jc_loader_scope(struct jc_loader *loader)
{
    if (!loader->scope)
        loader->scope = jc_rule_scope(loader->arena);
    return loader->scope;
}

const struct jc_type *jc_loader_record(struct jc_loader *loader, const char *name)
{
    return jc_find_member(jc_loader_scope(loader), name)->type;
}

struct jc_expr_source jc_loader_source(struct jc_loader *loader, const struct jc_yaml *node,
                                       struct jc_reads *reads)
{
    struct jc_position at = node->at;
    at.column += node->one_line && !node->plain;
    return (struct jc_expr_source){
        .text = jc_yaml_text(loader->arena, node),
        .at = at,
        .on_one_line = node->one_line,
        .scope = jc_loader_scope(loader),
        .reads = reads,
        .mentions = &loader->policy->mentions,
    };
}

const struct jc_expr *jc_loader_implied(struct jc_loader *loader, const char *text,
                                        struct jc_position at, const struct jc_type *type,
                                        struct jc_reads *reads)
{
    struct jc_expr_source source = {text, at, .scope = jc_loader_scope(loader), .reads = reads};
    return jc_expr_compile(loader->arena, source, type);
}

/* Quotes count, because they make a text of a number. */
void jc_loader_fingerprint(struct jc_loader *loader, const struct jc_yaml *node)
{
    uint32_t *hash = &loader->policy->fingerprint;
    *hash = jc_fingerprint_more(*hash, node->key ? node->key->text : "");
    *hash = jc_fingerprint_more(*hash, node->plain ? "\1" : "\2");
    *hash = jc_fingerprint_more(*hash, node->text);
    JC_EACH (item, node->items, node->count)
        jc_loader_fingerprint(loader, item);
    *hash = jc_fingerprint_more(*hash, "\3");
}

int64_t jc_load_until(struct jc_loader *loader, const struct jc_yaml *map, const char *what)
{
    struct jc_arena *arena = loader->arena;
    const struct jc_yaml *node = jc_yaml_find(map, "until");
    int64_t ends = 0;
    if (!node)
        return 0;
    if (!jc_parse_end_of_day(jc_yaml_text(arena, node), &ends))
        jc_fail(arena, node->at,
                "'until' takes a day of the calendar, such as 2027-03-31, not '%s'",
                jc_excerpt(arena, node->text));
    *JC_APPEND(arena, loader->policy->untils, loader->policy->until_count) =
        (struct jc_until){what, node->at, ends};
    return ends;
}
