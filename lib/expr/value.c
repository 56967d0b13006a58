/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/expr/value.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "lib/base/units.h"

enum {
    LONG_LIST = 16,
    WIDE_RECORD = 128
};

const struct jc_type jc_flag_type = {.kind = JC_KIND_FLAG};
const struct jc_type jc_number_type = {.kind = JC_KIND_NUMBER};
const struct jc_type jc_time_type = {.kind = JC_KIND_TIME};
const struct jc_type jc_size_type = {.kind = JC_KIND_SIZE};
const struct jc_type jc_unlimited_type = {.kind = JC_KIND_UNLIMITED};
const struct jc_type jc_text_type = {.kind = JC_KIND_TEXT};
const struct jc_type jc_texts_type = {.kind = JC_KIND_LIST, .item = &jc_text_type};

const struct jc_type *jc_list_type(struct jc_arena *arena, const struct jc_type *item)
{
    struct jc_type *list = JC_NEW(arena, struct jc_type);
    *list = (struct jc_type){.kind = JC_KIND_LIST, .item = item};
    return list;
}

bool jc_is_numeric(const struct jc_type *type)
{
    return type->kind >= JC_KIND_NUMBER && type->kind <= JC_KIND_UNLIMITED;
}

const struct jc_type *jc_common_type(const struct jc_type *a, const struct jc_type *b)
{
    if (a->kind == JC_KIND_UNLIMITED && jc_is_numeric(b))
        return b;
    if (b->kind == JC_KIND_UNLIMITED && jc_is_numeric(a))
        return a;
    if (a->kind != b->kind || a->members != b->members)
        return NULL;
    if (!a->item || !b->item)
        return a->item ? a : b;
    const struct jc_type *item = jc_common_type(a->item, b->item);
    if (!item)
        return NULL;
    return item == a->item ? a : b;
}

const char *jc_type_name(struct jc_arena *arena, const struct jc_type *type)
{
    static const char *const nouns[] = {
        [JC_KIND_FLAG] = "condition", [JC_KIND_NUMBER] = "number",   [JC_KIND_TIME] = "time",
        [JC_KIND_SIZE] = "size",      [JC_KIND_UNLIMITED] = "limit", [JC_KIND_TEXT] = "text",
        [JC_KIND_LIST] = "list",      [JC_KIND_RECORD] = "record",   [JC_KIND_TABLE] = "table",
    };
    if (type->item)
        return jc_format(arena, "a %s of %ss", nouns[type->kind], nouns[type->item->kind]);
    return jc_format(arena, "a %s", nouns[type->kind]);
}

const struct jc_member *jc_find_member(const struct jc_type *record, const char *name)
{
    if (record->places.count)
        return jc_map_get(&record->places, name);
    JC_EACH (member, record->members, record->member_count) {
        if (jc_equal(member->name, name))
            return member;
    }
    return NULL;
}

struct jc_type *jc_record_type(struct jc_arena *arena)
{
    struct jc_type *record = JC_NEW(arena, struct jc_type);
    *record = (struct jc_type){.kind = JC_KIND_RECORD};
    return record;
}

void jc_add_member(struct jc_arena *arena, struct jc_type *record, struct jc_member member)
{
    struct jc_member *members = (struct jc_member *)record->members;
    *JC_APPEND(arena, members, record->member_count) = member;
    record->members = members;
    /* When the array moves, the arena keeps the old one, so the map's pointers stay good. */
    size_t count = record->member_count;
    for (size_t i = record->places.count; count >= WIDE_RECORD && i < count; i++)
        jc_map_put(arena, &record->places, members[i].name, &members[i]);
}

struct jc_value jc_stored_field(void *context, const void *record, const struct jc_member *member)
{
    (void)context;
    return ((const struct jc_value *)record)[member->index];
}

struct jc_value jc_with_index(struct jc_arena *arena, struct jc_value texts)
{
    if (texts.count < LONG_LIST)
        return texts;
    size_t size = texts.count * sizeof(struct jc_value);
    struct jc_text_index *index = jc_alloc(arena, 1, sizeof *index + size);
    memcpy(index->items, texts.items, size);
    JC_EACH (item, index->items, texts.count) {
        if (!strpbrk(item->text, "*?["))
            jc_map_put(arena, &index->plain, item->text, item);
        else if (!jc_map_put(arena, &index->wild, item->text, item))
            *JC_APPEND(arena, index->globs, index->glob_count) = *item;
    }
    return (struct jc_value){.items = index->items, .count = texts.count, .indexed = true};
}

const struct jc_text_index *jc_index_of(struct jc_value list)
{
    if (!list.indexed)
        return NULL;
    return (const void *)((const char *)list.items - offsetof(struct jc_text_index, items));
}

struct jc_value jc_texts(struct jc_arena *arena, struct jc_strings texts)
{
    struct jc_value *items = JC_NEW_ARRAY(arena, struct jc_value, texts.count);
    for (size_t i = 0; i < texts.count; i++)
        items[i] = jc_text(texts.items[i]);
    return jc_list(items, texts.count);
}

void jc_table_put(struct jc_arena *arena, struct jc_table *table, const char *key,
                  struct jc_value value)
{
    struct jc_value *stored = JC_NEW(arena, struct jc_value);
    size_t count = table->values.count;
    *stored = value;
    if (!jc_map_put(arena, &table->values, key, stored))
        *JC_APPEND(arena, table->keys, count) = jc_text(key);
}

struct jc_value jc_whole(int64_t number)
{
    return jc_number(number == JC_UNLIMITED ? (double)INFINITY : (double)number);
}

int64_t jc_round_up(struct jc_value value)
{
    if (value.number >= 0x1p63)
        return JC_UNLIMITED;
    if (value.number <= -0x1p63)
        return -JC_UNLIMITED;
    /* A hair over a whole number is an error of binary fractions. */
    int64_t whole = (int64_t)value.number;
    return whole + (value.number - (double)whole > 1e-9);
}

/* At most two decimals, with a point whatever the locale. */
static const char *number_text(struct jc_arena *arena, double number)
{
    if (isinf(number))
        return "unlimited";
    double size = number < 0 ? -number : number;
    int64_t hundredths = jc_round_up(jc_number(size * 100 - 0.5));
    const char *whole = jc_format(arena, "%s%" PRId64, number < 0 ? "-" : "", hundredths / 100);
    int decimals = (int)(hundredths % 100);
    if (decimals % 10)
        return jc_format(arena, "%s.%02d", whole, decimals);
    return decimals ? jc_format(arena, "%s.%d", whole, decimals / 10) : whole;
}

static const char *list_text(struct jc_arena *arena, const struct jc_type *type,
                             struct jc_value list, enum jc_style style)
{
    struct jc_strings texts = {0};
    JC_EACH (item, list.items, list.count)
        jc_strings_add(arena, &texts, jc_value_text(arena, type->item, *item, style));
    return jc_join(arena, texts, style == JC_IN_WORDS ? ", " : ",");
}

const char *jc_value_text(struct jc_arena *arena, const struct jc_type *type, struct jc_value value,
                          enum jc_style style)
{
    if (value.unknown)
        return "unknown";
    switch (type->kind) {
    case JC_KIND_FLAG:
        return jc_is_true(value) ? "true" : "false";
    case JC_KIND_TIME:
        return (style == JC_IN_WORDS ? jc_describe_time : jc_spell_time)(arena, jc_round_up(value));
    case JC_KIND_SIZE:
        return (style == JC_IN_WORDS ? jc_describe_size : jc_spell_size)(arena, jc_round_up(value));
    case JC_KIND_TEXT:
        return value.text;
    case JC_KIND_LIST:
        return list_text(arena, type, value, style);
    case JC_KIND_TABLE:
    case JC_KIND_RECORD:
        return jc_type_name(arena, type);
    default:
        return number_text(arena, value.number);
    }
}
