/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/policy/loader.h"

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
