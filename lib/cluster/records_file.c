/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/cluster/records_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/nearest.h"
#include "lib/base/yaml_read.h"
#include "lib/cluster/spell.h"
#include "lib/syntax/hostlist.h"

static bool is_resource(const char *name)
{
    static const char *plain[] = {"cpu", "mem", "node", "billing", "energy", "vmem", "pages"};
    return strchr(name, '/') || jc_names_contain((struct jc_strings){plain, JC_COUNT(plain)}, name);
}

/* "cpu=64,mem=256G,gres/gpu=2", as sacctmgr takes and shows it. */
static void read_resources(struct jc_arena *arena, const struct jc_yaml *node,
                           enum jc_limit_kind kind, struct jc_limit_list *limits)
{
    struct jc_strings items = jc_yaml_names(arena, node);
    JC_EACH (item, items.items, items.count) {
        const char *equals = strrchr(*item, '=');
        struct jc_limit limit = {
            kind, jc_copy_bytes(arena, *item, equals ? (size_t)(equals - *item) : 0)};
        if (!equals || !is_resource(limit.resource) ||
            !(jc_parse_number(equals + 1, &limit.value) ||
              (jc_same_name(limit.resource, "mem") &&
               jc_parse_quantity(equals + 1, JC_SIZE, &limit.value))))
            jc_fail(arena, node->at,
                    "'%s' is not a limit on a resource, such as cpu=64, mem=256G or gres/gpu=2",
                    jc_excerpt(arena, *item));
        *JC_APPEND(arena, limits->items, limits->count) = limit;
    }
}

static _Noreturn void fail_at_key(struct jc_arena *arena, const struct jc_yaml *key,
                                  const char *others)
{
    struct jc_strings known = jc_split(arena, others, " ");
    JC_EACH (info, jc_limit_table, JC_LIMIT_KINDS)
        jc_strings_add(arena, &known, info->key);
    jc_fail_unknown(arena, key->at, "key", key->text, known);
}

struct jc_limit_list jc_limits_read(struct jc_arena *arena, const struct jc_yaml *map,
                                    const char *others)
{
    struct jc_limit_list limits = {0};
    jc_yaml_expect_map(arena, map);
    JC_EACH (node, map->items, map->count) {
        if (jc_yaml_key_is_among(node->key, others))
            continue;
        struct jc_limit limit = {0};
        while (limit.kind < JC_LIMIT_KINDS &&
               !jc_equal(jc_limit_table[limit.kind].key, node->key->text))
            limit.kind++;
        if (limit.kind == JC_LIMIT_KINDS) {
            fail_at_key(arena, node->key, others);
        } else if (jc_limit_has_resource(limit.kind)) {
            read_resources(arena, node, limit.kind, &limits);
        } else {
            limit.value = jc_limit_table[limit.kind].measure == JC_MEASURES_TIME
                              ? jc_yaml_time(arena, node)
                              : jc_yaml_number(arena, node, 0, UINT32_MAX);
            *JC_APPEND(arena, limits.items, limits.count) = limit;
        }
    }
    return limits;
}

static const char *spell_value(struct jc_arena *arena, const struct jc_limit *limit)
{
    enum jc_measure measure = jc_limit_table[limit->kind].measure;
    if (measure == JC_MEASURES_AMOUNT && jc_equal(limit->resource, "mem") && limit->value)
        return jc_format(arena, "mem=%s", jc_spell_size(arena, limit->value));
    if (limit->resource)
        return jc_format(arena, "%s=%" PRId64, limit->resource, limit->value);
    return jc_spell_number(arena, measure == JC_MEASURES_TIME ? JC_KEY_TIME : JC_KEY_COUNT,
                           limit->value);
}

void jc_limits_spell(struct jc_arena *arena, struct jc_limit_list limits,
                     struct jc_strings *entries)
{
    for (enum jc_limit_kind kind = 0; kind < JC_LIMIT_KINDS; kind++) {
        struct jc_strings values = {0};
        JC_EACH (limit, limits.items, limits.count)
            if (limit->kind == kind)
                jc_strings_add(arena, &values, spell_value(arena, limit));
        if (!values.count)
            continue;
        const char *text = jc_join(arena, values, ",");
        jc_add_entry(arena, entries, jc_limit_table[kind].key,
                     jc_limit_has_resource(kind) ? jc_spell_name(arena, text) : text);
    }
}

static double read_factor(struct jc_arena *arena, const struct jc_yaml *node, double usual)
{
    char *end = NULL;
    if (!node)
        return usual;
    double factor = strtod(jc_yaml_text(arena, node), &end);
    if (*end || !jc_is_digit(*node->text) || factor > UINT32_MAX)
        jc_fail(arena, node->at, "'%s' takes a number, such as 0.5 or 2", node->key->text);
    return factor;
}

static struct jc_qos read_qos(struct jc_arena *arena, const struct jc_yaml *map)
{
    struct jc_qos qos = {
        .name = jc_yaml_text(arena, map->key),
        .limits = jc_limits_read(arena, map, "flags limit_factor usage_factor"),
        .limit_factor = read_factor(arena, jc_yaml_find(map, "limit_factor"), 0),
        .usage_factor = read_factor(arena, jc_yaml_find(map, "usage_factor"), 1),
    };
    struct jc_yaml_list flags = jc_yaml_list(jc_yaml_find(map, "flags"));
    JC_EACH (flag, flags.items, flags.count)
        qos.flags |= 1U << (unsigned)jc_yaml_choice(arena, flag, JC_QOS_FLAG_NAMES);
    return qos;
}

static struct jc_reservation read_reservation(struct jc_arena *arena, const struct jc_yaml *map)
{
    jc_yaml_expect_keys(arena, map, "partition nodes users accounts");
    struct jc_reservation reservation = {
        jc_yaml_text(arena, map->key), jc_yaml_text_at(arena, map, "partition"),
        jc_yaml_text_at(arena, map, "nodes"), jc_yaml_names(arena, jc_yaml_find(map, "users")),
        jc_yaml_names(arena, jc_yaml_find(map, "accounts"))};
    struct jc_strings names = {0};
    const char *problem =
        reservation.nodes ? jc_hostlist_expand(arena, reservation.nodes, &names) : NULL;
    if (problem)
        jc_fail(arena, jc_yaml_find(map, "nodes")->at, "'%s' is not a list of nodes: %s",
                jc_excerpt(arena, reservation.nodes), problem);
    return reservation;
}

/* The entries of a section, which is a map if it is there at all. */
static struct jc_yaml_list read_section(struct jc_arena *arena, const struct jc_yaml *root,
                                        const char *key, bool *present)
{
    const struct jc_yaml *section = jc_yaml_find(root, key);
    *present = section != NULL;
    if (!section)
        return (struct jc_yaml_list){0};
    jc_yaml_expect_map(arena, section);
    return (struct jc_yaml_list){section->items, section->count};
}

struct jc_cluster_records jc_records_read(struct jc_arena *arena, const struct jc_yaml *root)
{
    struct jc_cluster_records records = {.snapshot = jc_yaml_find(root, "snapshot")};
    struct jc_yaml_list list = read_section(arena, root, "licenses", &records.has_licenses);
    JC_EACH (node, list.items, list.count)
        *JC_APPEND(arena, records.licenses.items, records.licenses.count) = (struct jc_license){
            jc_yaml_text(arena, node->key), jc_yaml_number(arena, node, 0, UINT32_MAX)};
    list = read_section(arena, root, "qos", &records.has_qos);
    JC_EACH (node, list.items, list.count)
        *JC_APPEND(arena, records.qos, records.qos_count) = read_qos(arena, node);
    list = read_section(arena, root, "reservations", &records.has_reservations);
    JC_EACH (node, list.items, list.count)
        *JC_APPEND(arena, records.reservations, records.reservation_count) =
            read_reservation(arena, node);
    return records;
}

static void write_record(struct jc_buffer *out, const char *name, struct jc_strings entries)
{
    jc_buffer_format(out, "  %s:%s\n", jc_spell_name(out->arena, name), entries.count ? "" : " {}");
    JC_EACH (entry, entries.items, entries.count)
        jc_buffer_format(out, "    %s\n", *entry);
}

static void write_qos(struct jc_buffer *out, const struct jc_qos *qos)
{
    struct jc_arena *arena = out->arena;
    struct jc_strings names = jc_split(arena, JC_QOS_FLAG_NAMES, " ");
    struct jc_strings flags = {0};
    struct jc_strings entries = {0};
    for (size_t bit = 0; bit < names.count; bit++)
        if (qos->flags & 1U << bit)
            jc_strings_add(arena, &flags, names.items[bit]);
    jc_add_entry(arena, &entries, "flags", flags.count ? jc_spell_names(arena, flags) : NULL);
    if (qos->limit_factor > 0)
        jc_add_entry(arena, &entries, "limit_factor", jc_format(arena, "%.15g", qos->limit_factor));
    if (qos->usage_factor != 1)
        jc_add_entry(arena, &entries, "usage_factor", jc_format(arena, "%.15g", qos->usage_factor));
    jc_limits_spell(arena, qos->limits, &entries);
    write_record(out, qos->name, entries);
}

static void write_reservation(struct jc_buffer *out, const struct jc_reservation *reservation)
{
    struct jc_arena *arena = out->arena;
    struct jc_strings entries = {0};
    jc_add_entry(arena, &entries, "partition", jc_spell_text(arena, reservation->partition));
    jc_add_entry(arena, &entries, "nodes", jc_spell_text(arena, reservation->nodes));
    if (reservation->users.count)
        jc_add_entry(arena, &entries, "users", jc_spell_names(arena, reservation->users));
    if (reservation->accounts.count)
        jc_add_entry(arena, &entries, "accounts", jc_spell_names(arena, reservation->accounts));
    write_record(out, reservation->name, entries);
}

static void write_heading(struct jc_buffer *out, const char *key, bool present, size_t count)
{
    if (present)
        jc_buffer_format(out, "\n%s:%s\n", key, count ? "" : " {}");
}

static int compare_licenses(const void *a, const void *b)
{
    return strcmp(((const struct jc_license *)a)->name, ((const struct jc_license *)b)->name);
}

/* By name, since Slurm's own order depends on the release and on how it is asked. */
static void write_licenses(struct jc_buffer *out, struct jc_license_list licenses)
{
    struct jc_license *sorted = JC_NEW_ARRAY(out->arena, struct jc_license, licenses.count + 1);
    for (size_t i = 0; i < licenses.count; i++)
        sorted[i] = licenses.items[i];
    qsort(sorted, licenses.count, sizeof *sorted, compare_licenses);
    JC_EACH (license, sorted, licenses.count)
        jc_buffer_format(out, "  %s: %" PRId64 "\n", jc_spell_name(out->arena, license->name),
                         license->count);
}

void jc_records_write(struct jc_buffer *out, const struct jc_cluster_records *records)
{
    write_heading(out, "licenses", records->has_licenses, records->licenses.count);
    write_licenses(out, records->licenses);
    write_heading(out, "qos", records->has_qos, records->qos_count);
    JC_EACH (qos, records->qos, records->qos_count)
        write_qos(out, qos);
    write_heading(out, "reservations", records->has_reservations, records->reservation_count);
    JC_EACH (reservation, records->reservations, records->reservation_count)
        write_reservation(out, reservation);
}
