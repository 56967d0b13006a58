/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/job/items.h"

#include <string.h>

#include "lib/base/map.h"
#include "lib/syntax/features_edit.h"
#include "lib/syntax/gres.h"
#include "lib/syntax/hostlist.h"
#include "lib/syntax/licenses.h"

static const enum jc_field gres_forms[] = {JC_FIELD_GRES, JC_FIELD_GRES_PER_JOB,
                                           JC_FIELD_GRES_PER_SOCKET, JC_FIELD_GRES_PER_TASK};

/* One field of a job, being edited. */
struct target {
    struct jc_arena *arena;
    struct jc_request *job;
    enum jc_field field;
};

static const char *text_of(struct target target)
{
    return jc_request_get(target.job, target.field).text;
}

static void write_text(struct target target, const char *text)
{
    jc_request_set(target.job, target.field, JC_TEXT_VALUE(text && *text ? text : NULL));
}

static void append(struct target target, const char *separator, const char *text)
{
    const char *present = text_of(target);
    if (present && *present)
        text = jc_format(target.arena, "%s%s%s", present, separator, text);
    write_text(target, text);
}

static void expect_valid(struct target target, const char *text, const char *problem)
{
    if (problem)
        jc_fail(target.arena, JC_NOWHERE, "'%s' is not valid for %s: %s",
                jc_excerpt(target.arena, text), jc_field_table[target.field].name, problem);
}

static struct jc_strings without(struct jc_arena *arena, struct jc_strings names,
                                 struct jc_strings unwanted)
{
    struct jc_map index = {0};
    struct jc_strings kept = {0};
    JC_EACH (name, unwanted.items, unwanted.count)
        jc_map_put(arena, &index, *name, *name);
    JC_EACH (name, names.items, names.count)
        if (!jc_map_get(&index, *name))
            jc_strings_add(arena, &kept, *name);
    return kept;
}

static void remove_names(struct target target, const char *items)
{
    struct jc_strings names = jc_split(target.arena, text_of(target), ",");
    struct jc_strings kept = without(target.arena, names, jc_split(target.arena, items, ", "));
    if (kept.count < names.count)
        write_text(target, jc_join(target.arena, kept, ","));
}

static void add_names(struct target target, const char *items)
{
    struct jc_strings names = jc_split(target.arena, items, ", ");
    JC_EACH (name, names.items, names.count)
        if (!jc_strings_contain(jc_split(target.arena, text_of(target), ","), *name))
            append(target, ",", *name);
}

static struct jc_strings read_nodes(struct target target, const char *text)
{
    struct jc_strings nodes = {0};
    if (text)
        expect_valid(target, text, jc_hostlist_expand(target.arena, text, &nodes));
    return nodes;
}

static void remove_nodes(struct target target, const char *items)
{
    struct jc_strings nodes = read_nodes(target, text_of(target));
    struct jc_strings kept = without(target.arena, nodes, read_nodes(target, items));
    /* An arbitrary distribution lists a node for each task, in order. */
    bool ordered = jc_equal(target.job->distribution, "arbitrary");
    if (kept.count < nodes.count)
        write_text(target, ordered ? jc_join(target.arena, kept, ",")
                                   : jc_hostlist_compress(target.arena, kept));
}

static void add_nodes(struct target target, const char *items)
{
    struct jc_strings missing =
        without(target.arena, read_nodes(target, items), read_nodes(target, text_of(target)));
    if (missing.count)
        append(target, ",", jc_hostlist_compress(target.arena, missing));
}

static struct jc_features read_features(struct target target, const char *text)
{
    struct jc_features features;
    expect_valid(target, text, jc_features_parse(target.arena, text, &features));
    return features;
}

static void remove_features(struct target target, const char *items)
{
    struct jc_features features = read_features(target, text_of(target));
    if (jc_features_remove(&features, jc_split(target.arena, items, ",&|() ")))
        write_text(target, jc_features_spell(target.arena, &features));
}

static void add_features(struct target target, const char *items)
{
    struct jc_features features = read_features(target, text_of(target));
    if (!jc_features_add(target.arena, &features, read_features(target, items)))
        return;
    write_text(target, jc_features_spell(target.arena, &features));
    read_features(target, text_of(target));
}

static struct jc_license_list read_licenses(struct target target, const char *text)
{
    struct jc_license_list list;
    expect_valid(target, text, jc_licenses_parse(target.arena, text, &list));
    return list;
}

static struct jc_license *find_license(struct jc_license_list list, const char *name)
{
    JC_EACH (license, list.items, list.count)
        if (jc_equal(license->name, name))
            return license;
    return NULL;
}

static void remove_licenses(struct target target, const char *items)
{
    struct jc_license_list list = read_licenses(target, text_of(target));
    struct jc_license_list unwanted = read_licenses(target, items);
    struct jc_license_list kept = {.any = list.any};
    JC_EACH (license, list.items, list.count)
        if (!find_license(unwanted, license->name))
            *JC_APPEND(target.arena, kept.items, kept.count) = *license;
    if (kept.count < list.count)
        write_text(target, jc_licenses_spell(target.arena, kept));
}

static void add_license(struct target target, struct jc_license wanted)
{
    struct jc_license_list list = read_licenses(target, text_of(target));
    struct jc_license *present = find_license(list, wanted.name);
    if (list.any && !present)
        jc_fail(target.arena, JC_NOWHERE,
                "the licence %s cannot be added to a choice made with '|'",
                jc_excerpt(target.arena, wanted.name));
    if (present && present->count >= wanted.count && !list.any)
        return;
    if (present)
        present->count = jc_max(present->count, wanted.count);
    else
        *JC_APPEND(target.arena, list.items, list.count) = wanted;
    if (list.any)
        list = (struct jc_license_list){present, 1, false};
    write_text(target, jc_licenses_spell(target.arena, list));
}

static void add_licenses(struct target target, const char *items)
{
    struct jc_license_list wanted = read_licenses(target, items);
    expect_valid(target, items, wanted.any ? "a rule cannot add a choice" : NULL);
    JC_EACH (license, wanted.items, wanted.count)
        add_license(target, *license);
}

static struct jc_gres_list read_gres(struct target target, const char *text)
{
    struct jc_gres_list list;
    expect_valid(target, text, jc_gres_parse(target.arena, text, &list));
    return list;
}

/* With no type, every type goes. */
static void drop_gres(struct target target, const char *name, const char *type)
{
    struct jc_gres_list list = read_gres(target, text_of(target));
    struct jc_gres_list kept = {0};
    JC_EACH (gres, list.items, list.count)
        if (!jc_equal(gres->name, name) || (type && !jc_equal(gres->type, type)))
            *JC_APPEND(target.arena, kept.items, kept.count) = *gres;
    if (kept.count < list.count)
        write_text(target, jc_gres_spell(target.arena, kept));
}

static void remove_gres(struct target target, const char *items)
{
    struct jc_gres_list unwanted = read_gres(target, items);
    JC_EACH (form, gres_forms, JC_COUNT(gres_forms)) {
        target.field = *form;
        JC_EACH (gres, unwanted.items, unwanted.count)
            drop_gres(target, gres->name, gres->type);
    }
}

/* Slurm refuses a resource that is asked for both with and without a type, so those two merge. */
static void raise_gres(struct target target, struct jc_gres wanted)
{
    struct jc_gres_list list = read_gres(target, text_of(target));
    int64_t lacking = wanted.count - jc_gres_count(list, wanted.name, wanted.type);
    struct jc_gres *present = NULL;
    if (lacking <= 0)
        return;
    JC_EACH (gres, list.items, list.count)
        if (!present && jc_equal(gres->name, wanted.name) &&
            (!gres->type || !wanted.type || jc_equal(gres->type, wanted.type)))
            present = gres;
    if (!present) {
        *JC_APPEND(target.arena, list.items, list.count) = wanted;
    } else if (wanted.type) {
        present->type = wanted.type;
        present->count = jc_max(present->count, wanted.count);
    } else {
        present->count += lacking;
    }
    write_text(target, jc_gres_spell(target.arena, list));
}

/* A resource stays in the form that the user chose: a second form would change the job's shape. */
static void add_gres(struct target target, const char *items)
{
    struct jc_gres_list wanted = read_gres(target, items);
    JC_EACH (gres, wanted.items, wanted.count) {
        bool found = false;
        JC_EACH (form, gres_forms, JC_COUNT(gres_forms)) {
            struct target holder = {target.arena, target.job, *form};
            if (!jc_gres_count(read_gres(holder, text_of(holder)), gres->name, NULL))
                continue;
            raise_gres(holder, *gres);
            found = true;
        }
        if (!found)
            raise_gres(target, *gres);
    }
}

static void add_words(struct target target, const char *items)
{
    const char *present = text_of(target);
    if (!present ||
        !strstr(jc_format(target.arena, " %s ", present), jc_format(target.arena, " %s ", items)))
        append(target, " ", items);
}

static const struct {
    void (*edits[2])(struct target target, const char *items); /* by enum jc_item_edit */
} editors[JC_FIELD_COUNT] = {
    [JC_FIELD_PARTITION] = {{remove_names, add_names}},
    [JC_FIELD_CONSTRAINT] = {{remove_features, add_features}},
    [JC_FIELD_PREFER] = {{remove_features, add_features}},
    [JC_FIELD_NODELIST] = {{remove_nodes, add_nodes}},
    [JC_FIELD_EXCLUDE] = {{remove_nodes, add_nodes}},
    [JC_FIELD_LICENSES] = {{remove_licenses, add_licenses}},
    [JC_FIELD_GRES] = {{remove_gres, add_gres}},
    [JC_FIELD_COMMENT] = {{NULL, add_words}},
    [JC_FIELD_ADMIN_COMMENT] = {{NULL, add_words}},
};

jc_fields jc_item_fields(enum jc_item_edit edit)
{
    jc_fields fields = 0;
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++)
        fields |= editors[field].edits[edit] ? JC_FIELD_BIT(field) : 0;
    return fields;
}

void jc_edit_items(struct jc_arena *arena, struct jc_request *job, enum jc_field field,
                   enum jc_item_edit edit, const char *items)
{
    if (*items)
        editors[field].edits[edit]((struct target){arena, job, field}, items);
}

void jc_drop_rival_gres(struct jc_arena *arena, struct jc_request *job)
{
    struct jc_gres_list list = read_gres((struct target){arena, job, JC_FIELD_GRES}, job->gres);
    JC_EACH (form, &gres_forms[1], JC_COUNT(gres_forms) - 1)
        JC_EACH (gres, list.items, list.count)
            drop_gres((struct target){arena, job, *form}, gres->name, NULL);
}
