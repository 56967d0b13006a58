/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A job's list follows _get_next_job_gres (22.05 to 26.05), whose entries are cut by _get_next_gres
 * in 22.05 and by slurm_get_next_tres in 24.11 and 26.05. A node's list follows _get_gres_cnt
 * (22.05 to 26.05). */
#include "lib/syntax/gres.h"

#include <string.h>
#include <strings.h>

#include "lib/syntax/scan.h"

enum {
    /* More than fit in the 1024 characters that Slurm allows a job's list. */
    MOST_ENTRIES = 1024,
    MOST_FIELDS = 4
};

/* One entry, cut at its colons. */
struct fields {
    const char *items[MOST_FIELDS];
    size_t count;
};

/* The suffixes k, m, g, t and p are powers of 1024, and so are kib, mib and so on. kb, mb and so on
 * are powers of 1000 (suffix_mult). Returns 0 for any other suffix. */
static int64_t multiplier(const char *suffix)
{
    static const char letters[] = "kKmMgGtTpP";
    if (!*suffix)
        return 1;
    const char *letter = strchr(letters, *suffix++);
    bool decimal = strcasecmp(suffix, "b") == 0;
    if (!letter || (*suffix && !decimal && strcasecmp(suffix, "ib") != 0))
        return 0;
    int64_t product = 1;
    for (ptrdiff_t power = (letter - letters) / 2; power >= 0; power--)
        product *= decimal ? 1000 : 1024;
    return product;
}

static bool parse_count(const char *text, int64_t *count)
{
    int64_t number = jc_scan_loosely(&text);
    int64_t factor = multiplier(text);
    if (!factor || number < 0 || number == JC_UNLIMITED)
        return false;
    *count = jc_multiply(number, factor);
    return true;
}

static const char *cut_fields(char *entry, struct fields *fields)
{
    *fields = (struct fields){0};
    for (char *field = NULL; (field = strsep(&entry, ":="));) {
        if (!*field || fields->count == MOST_FIELDS)
            return "expected NAME, NAME:COUNT or NAME:TYPE:COUNT";
        fields->items[fields->count++] = field;
    }
    return NULL;
}

static bool take_no_consume(struct fields *fields)
{
    size_t kept = 1;
    for (size_t i = 1; i < fields->count; i++) {
        if (strcasecmp(fields->items[i], "no_consume") != 0)
            fields->items[kept++] = fields->items[i];
    }
    bool found = kept < fields->count;
    fields->count = kept;
    return found;
}

static const char *read_entry(char *entry, bool on_node, struct jc_gres *gres)
{
    struct fields fields;
    const char *problem = cut_fields(entry, &fields);
    if (problem)
        return problem;
    *gres = (struct jc_gres){.name = fields.items[0], .count = 1};
    gres->no_consume = on_node && take_no_consume(&fields);
    if (fields.count > 1 && parse_count(fields.items[fields.count - 1], &gres->count))
        fields.count--;
    if (fields.count > 2)
        return "expected NAME:TYPE:COUNT, where COUNT is a whole number";
    gres->type = fields.count == 2 ? fields.items[1] : NULL;
    return NULL;
}

static void add(struct jc_arena *arena, struct jc_gres_list *list, struct jc_gres gres, bool sum)
{
    JC_EACH (item, list->items, list->count) {
        if (jc_equal(item->name, gres.name) && jc_equal(item->type, gres.type)) {
            item->count = jc_add(sum ? item->count : 0, gres.count);
            item->no_consume = item->no_consume || gres.no_consume;
            return;
        }
    }
    *JC_APPEND(arena, list->items, list->count) = gres;
}

/* The list points into `text`, which this cuts up. */
static const char *read_list(struct jc_arena *arena, char *text, bool on_node,
                             struct jc_gres_list *list)
{
    struct jc_gres_list found = {0};
    size_t entries = 0;
    *list = found;
    for (char *entry = NULL; (entry = strsep(&text, ","));) {
        struct jc_gres gres = {0};
        const char *problem = *entry ? read_entry(entry, on_node, &gres) : NULL;
        if (problem)
            return problem;
        if (++entries > MOST_ENTRIES)
            return "it has more than 1024 entries";
        if (gres.count)
            add(arena, &found, gres, on_node);
    }
    *list = found;
    return NULL;
}

const char *jc_gres_parse(struct jc_arena *arena, const char *text, struct jc_gres_list *list)
{
    return read_list(arena, jc_copy(arena, text), false, list);
}

/* Drops the sockets that slurmd adds, "(S:0,2)", and the "(null)" that stands for no gres. */
static char *without_parentheses(char *text)
{
    char *end = text;
    bool inside = false;
    for (const char *c = text; *c; c++) {
        if (*c == '(' || *c == ')')
            inside = *c == '(';
        else if (!inside)
            *end++ = *c;
    }
    *end = '\0';
    return text;
}

const char *jc_gres_parse_node(struct jc_arena *arena, const char *text, struct jc_gres_list *list)
{
    return read_list(arena, text ? without_parentheses(jc_copy(arena, text)) : NULL, true, list);
}

const char *jc_gres_spell(struct jc_arena *arena, struct jc_gres_list list)
{
    struct jc_buffer text = {.arena = arena};
    JC_EACH (gres, list.items, list.count) {
        jc_buffer_add(&text, text.length ? "," : "");
        jc_buffer_add(&text, gres->name);
        if (gres->type) {
            jc_buffer_add(&text, ":");
            jc_buffer_add(&text, gres->type);
        }
        jc_buffer_add(&text, gres->no_consume ? ":no_consume:" : ":");
        jc_buffer_add_number(&text, gres->count, 0);
    }
    return text.bytes;
}

int64_t jc_gres_count(struct jc_gres_list list, const char *name, const char *type)
{
    int64_t count = 0;
    JC_EACH (gres, list.items, list.count) {
        if (jc_equal(gres->name, name) && (!type || jc_equal(gres->type, type)))
            count = jc_add(count, gres->count);
    }
    return count;
}

bool jc_gres_has_untyped(struct jc_gres_list list, const char *name)
{
    JC_EACH (gres, list.items, list.count)
        if (!gres->type && jc_equal(gres->name, name))
            return true;
    return false;
}

const char *jc_gres_from_tres(struct jc_arena *arena, const char *tres)
{
    struct jc_buffer text = {.arena = arena};
    /* Slurm looks for "gres" anywhere, not only at the start of an entry. From 23.11 it does not
     * need a ':' or '/' after it. */
    while (tres && (tres = strstr(tres, "gres"))) {
        tres += strlen("gres");
        tres += *tres == ':' || *tres == '/';
        size_t length = strcspn(tres, ",");
        if (length) {
            jc_buffer_add(&text, text.length ? "," : "");
            jc_buffer_add_bytes(&text, tres, length);
        }
        tres += length;
    }
    for (char *c = text.bytes; c && (c = strchr(c, '='));)
        *c = ':';
    return text.bytes;
}
