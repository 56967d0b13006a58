/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/expr/constant.h"

#include <string.h>
#include <strings.h>

#include "lib/base/yaml_read.h"

enum {
    WIDEST_RECORD = 64
};

/* Nodes that must share a type: the items of a list, or one column of a table. */
struct column {
    const struct jc_yaml **nodes;
    size_t count;
};

static void add_node(struct jc_arena *arena, struct column *column, const struct jc_yaml *node)
{
    *JC_APPEND(arena, column->nodes, column->count) = node;
}

/* A leading zero marks a name or a code. */
static bool read_number(const char *text, double *number)
{
    int64_t whole = 0;
    int64_t fraction = 0;
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-';
    if ((text[0] == '0' && jc_is_digit(text[1])) || !jc_scan_number(&text, &whole) ||
        whole > JC_LARGEST_EXACT ||
        (*text && (*text != '.' || !jc_parse_number(text + 1, &fraction))))
        return false;
    *number = (double)fraction;
    for (size_t digits = *text ? strlen(text + 1) : 0; digits > 0; digits--)
        *number /= 10;
    *number = sign * (*number + (double)whole);
    return true;
}

static const struct jc_type *scalar_type(struct jc_arena *arena, const struct jc_yaml *node)
{
    const char *text = jc_yaml_text(arena, node);
    int64_t quantity = 0;
    double number = 0;
    if (!node->plain)
        return &jc_text_type;
    if (read_number(text, &number))
        return &jc_number_type;
    if (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0)
        return &jc_flag_type;
    if (strcasecmp(text, "unlimited") == 0)
        return &jc_unlimited_type;
    if (jc_parse_quantity(text, JC_TIME, &quantity) ||
        (strpbrk(text, ":-") && jc_parse_clock(text, &quantity)))
        return &jc_time_type;
    return jc_parse_quantity(text, JC_SIZE, &quantity) ? &jc_size_type : &jc_text_type;
}

/* Returns NULL, with `*odd` the node at fault, if the scalars cannot share a type. */
static const struct jc_type *scalars_type(struct jc_arena *arena, struct column column,
                                          const struct jc_yaml **odd)
{
    const struct jc_type *common = scalar_type(arena, column.nodes[0]);
    JC_EACH (node, column.nodes, column.count) {
        const struct jc_type *type = scalar_type(arena, *node);
        if (type->kind == JC_KIND_TEXT)
            return type;
        *odd = common ? *node : *odd;
        common = common ? jc_common_type(common, type) : NULL;
    }
    return common;
}

static bool have_same_keys(struct column maps)
{
    const struct jc_yaml *first = maps.nodes[0];
    if (first->count > WIDEST_RECORD || jc_yaml_find(first, "*"))
        return false;
    JC_EACH (map, maps.nodes, maps.count) {
        if ((*map)->count != first->count)
            return false;
        JC_EACH (value, first->items, first->count) {
            if (!jc_yaml_find(*map, value->key->text))
                return false;
        }
    }
    return true;
}

/* NULL for an empty column. */
static const struct jc_type *column_type(struct jc_arena *arena, struct column column, bool nested);

static const struct jc_type *record_type(struct jc_arena *arena, struct column maps)
{
    const struct jc_yaml *first = maps.nodes[0];
    struct jc_member *members = JC_NEW_ARRAY(arena, struct jc_member, first->count);
    struct jc_type *type = JC_NEW(arena, struct jc_type);
    *type = (struct jc_type){JC_KIND_RECORD, .members = members, .member_count = first->count};
    for (size_t i = 0; i < first->count; i++) {
        const char *key = first->items[i].key->text;
        struct column values = {0};
        JC_EACH (map, maps.nodes, maps.count)
            add_node(arena, &values, jc_yaml_find(*map, key));
        members[i] =
            (struct jc_member){key, column_type(arena, values, true), jc_stored_field, .index = i};
        if (i == 0 || type->item)
            type->item = i ? jc_common_type(type->item, members[i].type) : members[i].type;
    }
    return type;
}

/* Whether a row holds only scalars and lists of them. Such a row is typed twice, and rows within
 * rows would double that at each level. */
static bool is_flat(const struct jc_yaml *row)
{
    JC_EACH (value, row->items, row->count) {
        JC_EACH (item, value->items, value->count)
            if (item->key || item->kind != JC_YAML_SCALAR)
                return false;
    }
    return row->kind == JC_YAML_MAP;
}

/* `row` with the keys that it leaves out taken from `other`, its table's "*" row. NULL if there is
 * no such row, or if it lacks one of the keys. */
static const struct jc_yaml *completed(struct jc_arena *arena, const struct jc_yaml *other,
                                       const struct jc_yaml *row)
{
    if (!other || other->count > WIDEST_RECORD || !is_flat(other) || !is_flat(row))
        return NULL;
    struct jc_yaml *whole = JC_NEW(arena, struct jc_yaml);
    *whole = *other;
    whole->items = JC_NEW_ARRAY(arena, struct jc_yaml, other->count);
    size_t own = 0;
    for (size_t i = 0; i < other->count; i++) {
        const struct jc_yaml *value = jc_yaml_find(row, other->items[i].key->text);
        whole->items[i] = value ? *value : other->items[i];
        own += value != NULL;
    }
    return own == row->count ? whole : NULL;
}

struct typing {
    struct column rows;
    const struct jc_type *type;
};

static void type_rows(struct jc_arena *arena, void *context)
{
    struct typing *typing = context;
    typing->type = column_type(arena, typing->rows, true);
}

/* NULL if the rows cannot share a type. */
static const struct jc_type *try_to_type(struct jc_arena *arena, struct column rows)
{
    struct typing typing = {rows, NULL};
    if (!jc_try(arena, type_rows, &typing) && arena->error.out_of_memory)
        jc_fail_again(arena);
    return typing.type;
}

/* The `get` of a table that is read as a record. Tables of one type need not have the same members,
 * so a choice between two may give one that lacks this member. */
static struct jc_value table_field(void *context, const void *record,
                                   const struct jc_member *member)
{
    (void)context;
    const struct jc_table *table = record;
    return table->members == member - member->index ? table->fields[member->index]
                                                    : jc_unknown("a field that this row lacks");
}

/* The type of the `rows` of `tables`. Rows whose keys differ are tables. If "*" supplies what they
 * leave out they are records too, and only records if their values are too unlike for a table. */
static const struct jc_type *rows_type(struct jc_arena *arena, struct column tables,
                                       struct column rows)
{
    struct column whole = {0};
    JC_EACH (table, tables.nodes, tables.count) {
        const struct jc_yaml *other = jc_yaml_find(*table, "*");
        JC_EACH (row, (*table)->items, (*table)->count) {
            const struct jc_yaml *node = completed(arena, other, row);
            if (!node)
                return column_type(arena, rows, true);
            add_node(arena, &whole, node);
        }
    }
    if (!rows.count || have_same_keys(rows) || !have_same_keys(whole))
        return column_type(arena, rows, true);
    const struct jc_type *table = try_to_type(arena, rows);
    if (!table)
        return record_type(arena, whole);
    struct jc_type *both = JC_NEW(arena, struct jc_type);
    *both = *table;
    both->record = try_to_type(arena, whole);
    JC_EACH (member, both->record ? (struct jc_member *)both->record->members : NULL,
             both->record ? both->record->member_count : 0)
        member->get = table_field;
    return both;
}

/* A scalar among lists is a list of one. */
static const struct jc_type *container_type(struct jc_arena *arena, struct column column,
                                            enum jc_kind kind)
{
    struct column items = {0};
    JC_EACH (node, column.nodes, column.count) {
        struct jc_yaml_list list = kind == JC_KIND_LIST
                                       ? jc_yaml_list(*node)
                                       : (struct jc_yaml_list){(*node)->items, (*node)->count};
        JC_EACH (item, list.items, list.count)
            add_node(arena, &items, item);
    }
    struct jc_type *type = JC_NEW(arena, struct jc_type);
    type->kind = kind;
    type->item =
        kind == JC_KIND_TABLE ? rows_type(arena, column, items) : column_type(arena, items, true);
    return type;
}

static const struct jc_type *column_type(struct jc_arena *arena, struct column column, bool nested)
{
    if (!column.count)
        return NULL;
    const struct jc_yaml *odd = column.nodes[0];
    bool has_lists = false;
    bool has_maps = column.nodes[0]->kind == JC_YAML_MAP;
    JC_EACH (node, column.nodes, column.count) {
        has_lists = has_lists || (*node)->kind == JC_YAML_LIST;
        if (((*node)->kind == JC_YAML_MAP) != has_maps)
            jc_fail(arena, (*node)->at, "maps cannot stand beside other values");
    }
    if (has_maps && nested && have_same_keys(column))
        return record_type(arena, column);
    if (has_maps || has_lists)
        return container_type(arena, column, has_maps ? JC_KIND_TABLE : JC_KIND_LIST);
    const struct jc_type *type = scalars_type(arena, column, &odd);
    if (!type)
        jc_fail(arena, odd->at,
                "'%s' is %s, unlike the values beside it; check its unit, and that all rows have "
                "the same keys",
                jc_excerpt(arena, odd->text), jc_type_name(arena, scalar_type(arena, odd)));
    return type;
}

static struct jc_value convert(struct jc_arena *arena, const struct jc_yaml *node,
                               const struct jc_type *type);

static struct jc_value convert_record(struct jc_arena *arena, const struct jc_yaml *node,
                                      const struct jc_type *type)
{
    struct jc_value *fields = JC_NEW_ARRAY(arena, struct jc_value, type->member_count);
    JC_EACH (member, type->members, type->member_count)
        fields[member->index] = convert(arena, jc_yaml_find(node, member->name), member->type);
    return (struct jc_value){.record = fields};
}

static struct jc_value convert_row(struct jc_arena *arena, const struct jc_yaml *other,
                                   const struct jc_yaml *row, const struct jc_type *type)
{
    if (type->kind == JC_KIND_RECORD && row->count < type->member_count)
        row = completed(arena, other, row);
    struct jc_value value = convert(arena, row, type);
    if (type->record) {
        struct jc_table *made = (struct jc_table *)value.table;
        made->members = type->record->members;
        made->fields = convert_record(arena, completed(arena, other, row), type->record).record;
    }
    return value;
}

static struct jc_value convert_table(struct jc_arena *arena, const struct jc_yaml *node,
                                     const struct jc_type *type)
{
    struct jc_table *table = JC_NEW(arena, struct jc_table);
    const struct jc_yaml *other = jc_yaml_find(node, "*");
    JC_EACH (item, node->items, node->count) {
        struct jc_value *value = JC_NEW(arena, struct jc_value);
        *value = convert_row(arena, other, item, type->item);
        if (jc_equal(item->key->text, "*"))
            table->otherwise = value;
        else
            jc_table_put(arena, table, item->key->text, *value);
    }
    return (struct jc_value){.table = table};
}

static struct jc_value convert_list(struct jc_arena *arena, const struct jc_yaml *node,
                                    const struct jc_type *type)
{
    struct jc_yaml_list list = jc_yaml_list(node);
    struct jc_value *items = JC_NEW_ARRAY(arena, struct jc_value, list.count);
    for (size_t i = 0; i < list.count; i++)
        items[i] = convert(arena, &list.items[i], type->item);
    struct jc_value value = jc_list(items, list.count);
    return list.count && type->item->kind == JC_KIND_TEXT ? jc_with_index(arena, value) : value;
}

static struct jc_value convert(struct jc_arena *arena, const struct jc_yaml *node,
                               const struct jc_type *type)
{
    double number = 0;
    switch (type->kind) {
    case JC_KIND_TABLE:
        return convert_table(arena, node, type);
    case JC_KIND_RECORD:
        return convert_record(arena, node, type);
    case JC_KIND_LIST:
        return convert_list(arena, node, type);
    case JC_KIND_TEXT:
        return jc_text(jc_yaml_text(arena, node));
    case JC_KIND_FLAG:
        return jc_flag(jc_yaml_flag(arena, node));
    case JC_KIND_TIME:
        return jc_whole(jc_yaml_time(arena, node));
    case JC_KIND_SIZE:
        return jc_whole(jc_yaml_size(arena, node));
    default:
        return read_number(node->text, &number) ? jc_number(number) : jc_whole(JC_UNLIMITED);
    }
}

void jc_read_constant(struct jc_arena *arena, const struct jc_yaml *node, struct jc_member *member)
{
    member->type = column_type(arena, (struct column){&node, 1}, false);
    member->constant = convert(arena, node, member->type);
}
