/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/yaml.h"

#include <string.h>
#include <yaml.h>

#include "lib/base/map.h"
#include "lib/base/text.h"

struct reader {
    struct jc_arena *arena;
    struct jc_file file;
    yaml_parser_t parser;
    yaml_event_t event;
    struct jc_map anchors;
    size_t nodes;
    int deepest;
    /* Where the last look at the file's own text ended, so that all looks together are linear. */
    const char *cursor;
    yaml_mark_t cursor_mark;
    struct jc_yaml root;
};

struct anchor {
    struct jc_yaml node;
    size_t nodes;
    int height;
};

static struct jc_position position(const struct reader *reader, yaml_mark_t mark)
{
    return (struct jc_position){reader->file.path, (int)mark.line + 1, (int)mark.column + 1};
}

/* The file's text from `mark` on. Marks must not go backwards. */
static const char *text_at(struct reader *reader, yaml_mark_t mark)
{
    yaml_mark_t *at = &reader->cursor_mark;
    for (; at->line < mark.line; at->line++, at->column = 0) {
        reader->cursor = strchrnul(reader->cursor, '\n');
        reader->cursor += *reader->cursor != '\0';
    }
    for (; *reader->cursor && at->line == mark.line && at->column < mark.column; at->column++) {
        do
            reader->cursor++;
        while (!jc_starts_character(*reader->cursor));
    }
    return reader->cursor;
}

static yaml_mark_t mark_of_offset(const struct jc_file *file, size_t offset)
{
    yaml_mark_t mark = {0};
    for (size_t i = 0; i < offset && i < file->length; i++) {
        mark.line += file->bytes[i] == '\n';
        mark.column =
            file->bytes[i] == '\n' ? 0 : mark.column + jc_starts_character(file->bytes[i]);
    }
    return mark;
}

static _Noreturn void fail_syntax(struct reader *reader)
{
    const yaml_parser_t *parser = &reader->parser;
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        jc_fail_memory(reader->arena);
    if (parser->error == YAML_READER_ERROR)
        jc_fail(reader->arena,
                position(reader, mark_of_offset(&reader->file, parser->problem_offset)),
                "%s; save the file as plain UTF-8 text", parser->problem);

    struct jc_position at = position(reader, parser->problem_mark);
    if (*text_at(reader, parser->problem_mark) == '\t' || strstr(parser->problem, "tab character"))
        jc_fail(reader->arena, at, "a tab is used for indentation; YAML needs spaces");
    if (strstr(parser->problem, "mapping values are not allowed"))
        jc_fail(reader->arena, at,
                "unexpected ':'; check the indentation, and quote any text that holds ': '");
    if (!parser->context)
        jc_fail(reader->arena, at, "%s", parser->problem);
    jc_fail(reader->arena, at,
            "%s %s that starts on line %zu; check the indentation, and quote any text that "
            "starts with a quote or bracket",
            parser->problem, parser->context, parser->context_mark.line + 1);
}

static yaml_event_type_t next_event(struct reader *reader)
{
    yaml_event_delete(&reader->event);
    if (!yaml_parser_parse(&reader->parser, &reader->event))
        fail_syntax(reader);
    return reader->event.type;
}

static void check_limits(struct reader *reader, size_t more_nodes, int depth)
{
    struct jc_position at = position(reader, reader->event.start_mark);
    reader->nodes += more_nodes;
    if (reader->nodes > JC_YAML_MAX_NODES)
        jc_fail(reader->arena, at, "the file has more than %d values", JC_YAML_MAX_NODES);
    if (depth > JC_YAML_MAX_DEPTH)
        jc_fail(reader->arena, at, "values are nested more than %d deep", JC_YAML_MAX_DEPTH);
    if (depth > reader->deepest)
        reader->deepest = depth;
}

/* YAML drops only ordinary spaces, so a pasted name would differ from the one that it looks like.
 */
static const char *without_blank_ends(struct jc_arena *arena, const char *text)
{
    const char *start = NULL;
    const char *end = text;
    for (const char *c = text; *c;) {
        const char *character = c;
        if (jc_is_blank_character(jc_take_character(&c)))
            continue;
        start = start ? start : character;
        end = c;
    }
    if (start == text && !*end)
        return text;
    return start ? jc_copy_bytes(arena, start, (size_t)(end - start)) : "";
}

static void read_scalar(struct reader *reader, struct jc_yaml *node)
{
    const yaml_event_t *event = &reader->event;
    node->text = jc_copy_bytes(reader->arena, (const char *)event->data.scalar.value,
                               event->data.scalar.length);
    if (strlen(node->text) != event->data.scalar.length)
        jc_fail(reader->arena, node->at, "text cannot hold a NUL character");
    if (event->data.scalar.tag)
        jc_fail(reader->arena, node->at, "YAML reads a leading '!' as a tag; quote the text");
    node->plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    node->one_line = event->start_mark.line == event->end_mark.line;
    if (!node->plain)
        return;
    node->text = without_blank_ends(reader->arena, node->text);
    /* A deliberate comment is set off from the text: "text  # comment". */
    const char *rest = text_at(reader, event->end_mark);
    size_t gap = strspn(rest, " \t");
    node->cut_by_comment = rest[gap] == '#' && (gap == 1 || !jc_is_space(rest[gap + 1]));
}

static struct jc_yaml read_node(struct reader *reader, int depth);

static void read_list(struct reader *reader, struct jc_yaml *list, int depth)
{
    list->kind = JC_YAML_LIST;
    while (next_event(reader) != YAML_SEQUENCE_END_EVENT) {
        struct jc_yaml item = read_node(reader, depth + 1);
        *JC_APPEND(reader->arena, list->items, list->count) = item;
    }
}

/* Adds the entries of a `<<` value that the map does not have yet. */
static void merge(struct reader *reader, struct jc_yaml *map, struct jc_map *keys,
                  const struct jc_yaml *source)
{
    if (source->kind == JC_YAML_SCALAR)
        jc_fail(reader->arena, source->at, "'<<' takes a map or a list of maps");
    JC_EACH (item, source->items, source->count) {
        if (source->kind == JC_YAML_LIST)
            merge(reader, map, keys, item);
        else if (!jc_map_put(reader->arena, keys, item->key->text, item->key))
            *JC_APPEND(reader->arena, map->items, map->count) = *item;
    }
}

static void read_map(struct reader *reader, struct jc_yaml *map, int depth)
{
    struct jc_map keys = {0};
    struct jc_yaml merged = {0};
    map->kind = JC_YAML_MAP;
    while (next_event(reader) != YAML_MAPPING_END_EVENT) {
        struct jc_yaml *key = JC_NEW(reader->arena, struct jc_yaml);
        *key = read_node(reader, depth + 1);
        if (key->kind != JC_YAML_SCALAR)
            jc_fail(reader->arena, key->at, "a key must be text; quote any that holds brackets");
        const struct jc_yaml *first = jc_map_put(reader->arena, &keys, key->text, key);
        if (first)
            jc_fail(reader->arena, key->at, "duplicate key '%s'; it is also on line %d",
                    jc_excerpt(reader->arena, key->text), first->at.line);
        next_event(reader);
        struct jc_yaml value = read_node(reader, depth + 1);
        value.key = key;
        if (key->plain && jc_equal(key->text, "<<"))
            merged = value;
        else
            *JC_APPEND(reader->arena, map->items, map->count) = value;
    }
    if (merged.key)
        merge(reader, map, &keys, &merged);
}

static struct jc_yaml read_alias(struct reader *reader, int depth)
{
    const char *name = (const char *)reader->event.data.alias.anchor;
    const struct anchor *anchor = jc_map_get(&reader->anchors, name);
    if (!anchor)
        jc_fail(reader->arena, position(reader, reader->event.start_mark),
                "no anchor '&%s' ends before this; quote any text that starts with '*'",
                jc_excerpt(reader->arena, name));
    check_limits(reader, anchor->nodes, depth + anchor->height);
    return anchor->node;
}

static const char *anchor_name(const yaml_event_t *event)
{
    if (event->type == YAML_SCALAR_EVENT)
        return (const char *)event->data.scalar.anchor;
    if (event->type == YAML_SEQUENCE_START_EVENT)
        return (const char *)event->data.sequence_start.anchor;
    return (const char *)event->data.mapping_start.anchor;
}

/* Reads the node that the current event starts. */
static struct jc_yaml read_node(struct reader *reader, int depth)
{
    if (reader->event.type == YAML_ALIAS_EVENT)
        return read_alias(reader, depth);
    const char *name = jc_copy(reader->arena, anchor_name(&reader->event));
    struct jc_yaml node = {.at = position(reader, reader->event.start_mark), .text = ""};
    size_t nodes_before = reader->nodes;
    int deepest_before = reader->deepest;
    reader->deepest = 0;
    check_limits(reader, 1, depth);

    if (reader->event.type == YAML_SCALAR_EVENT)
        read_scalar(reader, &node);
    else if (reader->event.type == YAML_SEQUENCE_START_EVENT)
        read_list(reader, &node, depth);
    else
        read_map(reader, &node, depth);

    if (name) {
        struct anchor *anchor = JC_NEW(reader->arena, struct anchor);
        *anchor = (struct anchor){node, reader->nodes - nodes_before, reader->deepest - depth};
        jc_map_put(reader->arena, &reader->anchors, name, anchor);
    }
    check_limits(reader, 0, deepest_before);
    return node;
}

/* Text pasted from a web page may have these for the spaces that YAML's structure rests on. */
static void refuse_no_break_spaces(struct reader *reader)
{
    if (!strstr(reader->cursor, "\xc2\xa0"))
        return;
    for (const char *line = reader->cursor; *line; line += strcspn(line, "\n")) {
        line += strspn(line, "\n -");
        const char *key_end = line + strspn(line, "abcdefghijklmnopqrstuvwxyz_");
        const char *space = key_end > line && *key_end == ':' ? key_end + 1 : line;
        if (jc_starts_with(space, "\xc2\xa0"))
            jc_fail(reader->arena,
                    position(reader,
                             mark_of_offset(&reader->file, (size_t)(space - reader->file.bytes))),
                    "this is a no-break space (U+00A0); YAML needs an ordinary one");
    }
}

static void read_document(struct jc_arena *arena, void *context)
{
    struct reader *reader = context;
    refuse_no_break_spaces(reader);
    next_event(reader);
    if (next_event(reader) != YAML_DOCUMENT_START_EVENT)
        jc_fail(arena, (struct jc_position){reader->file.path, 1, 1}, "the file is empty");
    next_event(reader);
    reader->root = read_node(reader, 1);
    next_event(reader);
    if (next_event(reader) != YAML_STREAM_END_EVENT)
        jc_fail(arena, position(reader, reader->event.start_mark),
                "a second YAML document starts here; a file holds one");
}

const struct jc_yaml *jc_yaml_parse(struct jc_arena *arena, struct jc_file file)
{
    struct jc_yaml *root = JC_NEW(arena, struct jc_yaml);
    struct reader reader = {.arena = arena, .file = file, .cursor = file.bytes};
    reader.cursor += jc_byte_order_mark_length(file.bytes);
    if (!yaml_parser_initialize(&reader.parser))
        jc_fail_memory(arena);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)file.bytes, file.length);
    bool done = jc_try(arena, read_document, &reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    if (!done)
        jc_fail_again(arena);
    *root = reader.root;
    return root;
}

const struct jc_yaml *jc_yaml_load(struct jc_arena *arena, const char *path)
{
    return jc_yaml_parse(arena, jc_read_regular_file(arena, path, JC_YAML_MAX_BYTES));
}
