/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The names that a rule file defines: `tables` in place, `data` from files, and `let`. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "lib/expr/constant.h"
#include "lib/judge/scope.h"
#include "lib/policy/loader.h"

static void define(struct jc_loader *loader, const struct jc_yaml *key, struct jc_member member)
{
    const char *name = member.name = key->text;
    if (!*name || jc_is_digit(*name) || name[jc_word_length(name, "_")])
        jc_fail(loader->arena, key->at, "a name is letters, digits and '_', as in gpu_partitions");
    if (jc_is_keyword(name) || jc_find_member(jc_loader_scope(loader), name))
        jc_fail(loader->arena, key->at, "the name '%s' is taken", name);
    jc_add_member(loader->arena, jc_loader_scope(loader), member);
}

void jc_load_tables(struct jc_loader *loader, const struct jc_yaml *node)
{
    jc_yaml_expect_map(loader->arena, node);
    JC_EACH (value, node->items, node->count) {
        struct jc_member member = {0};
        jc_read_constant(loader->arena, value, &member);
        define(loader, value->key, member);
    }
}

/* A file that cannot be looked for is not thereby absent. */
static bool exists(struct jc_loader *loader, const struct jc_yaml *name)
{
    struct stat status;
    if (stat(jc_loader_path(loader, name), &status) == 0)
        return true;
    if (errno != ENOENT && errno != ENOTDIR)
        jc_fail(loader->arena, name->at, "cannot tell whether this file exists: %s",
                strerror(errno));
    return false;
}

/* YAML joins into one text a line that lacks its dash or is indented too far. */
static void read_yaml(struct jc_loader *loader, const char *path, struct jc_member *member)
{
    const struct jc_yaml *root = jc_yaml_load(loader->arena, path);
    jc_read_constant(loader->arena, root, member);
    jc_loader_fingerprint(loader, root);
    const struct jc_type *item = member->type->item;
    bool has_texts = item ? item->kind == JC_KIND_TEXT : !root->one_line;
    struct jc_yaml_list entries = jc_yaml_list(has_texts ? root : NULL);
    JC_EACH (entry, entries.items, entries.count) {
        if (entry->plain && jc_warn_if_doubtful(loader, entry->at, entry->text))
            return;
    }
}

static bool is_empty(const struct jc_member *member)
{
    if (member->type->kind == JC_KIND_TABLE)
        return !member->constant.table->values.count && !member->constant.table->otherwise;
    return member->type->kind == JC_KIND_LIST && !member->constant.count;
}

static struct jc_member read_data(struct jc_loader *loader, const struct jc_yaml *node)
{
    struct jc_arena *arena = loader->arena;
    if (node->kind == JC_YAML_MAP) {
        jc_yaml_expect_keys(arena, node, "exists");
        bool found = exists(loader, jc_yaml_require(arena, node, "exists"));
        jc_loader_fingerprint(loader, &(struct jc_yaml){.text = found ? "true" : "false"});
        return (struct jc_member){.type = &jc_flag_type, .constant = jc_flag(found)};
    }
    const char *path = jc_loader_path(loader, node);
    const char *ending = strrchr(path, '.');
    struct jc_member member = {.type = &jc_texts_type};
    if (jc_equal(ending, ".yaml") || jc_equal(ending, ".yml"))
        read_yaml(loader, path, &member);
    else
        member.constant = jc_load_text_list(loader, path);
    JC_EACH (entry, member.constant.items,
             member.type == &jc_texts_type ? member.constant.count : 0)
        jc_loader_fingerprint(loader, &(struct jc_yaml){.text = entry->text});
    if (is_empty(&member))
        jc_loader_warn(loader, node->at,
                       jc_format(arena, "'%s' is empty, because %s lists nothing",
                                 jc_excerpt(arena, node->key->text), jc_printable(arena, path)));
    return member;
}

void jc_load_data(struct jc_loader *loader, const struct jc_yaml *node)
{
    jc_yaml_expect_map(loader->arena, node);
    JC_EACH (value, node->items, node->count)
        define(loader, value->key, read_data(loader, value));
}

void jc_load_let(struct jc_loader *loader, const struct jc_yaml *node)
{
    jc_yaml_expect_map(loader->arena, node);
    JC_EACH (value, node->items, node->count) {
        struct jc_reads reads = {0};
        if (value->kind != JC_YAML_SCALAR)
            jc_fail(loader->arena, value->at,
                    "'let' takes an expression; put it in quotes, or put a list under 'tables'");
        const struct jc_expr *expr =
            jc_expr_compile(loader->arena, jc_loader_source(loader, value, &reads), NULL);
        define(loader, value->key, jc_named_expression(expr, reads, loader->policy->let_count++));
    }
}
