/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/yaml_read.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "lib/base/nearest.h"

static const char *describe(struct jc_arena *arena, const struct jc_yaml *node)
{
    if (node->kind != JC_YAML_SCALAR)
        return node->kind == JC_YAML_LIST ? "a list" : "a map";
    if (jc_yaml_is_null(node))
        return "nothing";
    return jc_format(arena, "'%s'", jc_excerpt(arena, node->text));
}

static _Noreturn void fail_expected(struct jc_arena *arena, const struct jc_yaml *node,
                                    const char *expected)
{
    if (node->key)
        jc_fail(arena, node->at, "'%s' takes %s, not %s", jc_excerpt(arena, node->key->text),
                expected, describe(arena, node));
    jc_fail(arena, node->at, "expected %s, not %s", expected, describe(arena, node));
}

static bool is_among(const char *text, const char *words,
                     int (*compare)(const char *, const char *, size_t))
{
    size_t length = strlen(text);
    while (*words) {
        const char *end = strchrnul(words, ' ');
        if (length && (size_t)(end - words) == length && compare(words, text, length) == 0)
            return true;
        words = *end ? end + 1 : end;
    }
    return false;
}

static bool is_any_of(const char *text, const char *words)
{
    return is_among(text, words, strncasecmp);
}

static bool is_unlimited(const struct jc_yaml *node)
{
    return is_any_of(node->text, "unlimited infinite");
}

bool jc_yaml_is_null(const struct jc_yaml *node)
{
    return node->plain && (!*node->text || is_any_of(node->text, "~ null"));
}

const struct jc_yaml *jc_yaml_find(const struct jc_yaml *map, const char *key)
{
    if (map->kind != JC_YAML_MAP)
        return NULL;
    JC_EACH (value, map->items, map->count) {
        if (jc_equal(value->key->text, key))
            return value;
    }
    return NULL;
}

const struct jc_yaml *jc_yaml_require(struct jc_arena *arena, const struct jc_yaml *map,
                                      const char *key)
{
    jc_yaml_expect_map(arena, map);
    const struct jc_yaml *value = jc_yaml_find(map, key);
    if (!value)
        jc_fail(arena, map->at, "the key '%s' is missing", key);
    return value;
}

void jc_yaml_expect_map(struct jc_arena *arena, const struct jc_yaml *node)
{
    if (node->kind != JC_YAML_MAP && !jc_yaml_is_null(node))
        fail_expected(arena, node, "a map of 'key: value' entries");
}

bool jc_yaml_key_is_among(const struct jc_yaml *key, const char *keys)
{
    return is_among(key->text, keys, strncmp);
}

void jc_yaml_expect_keys(struct jc_arena *arena, const struct jc_yaml *node, const char *keys)
{
    jc_yaml_expect_map(arena, node);
    JC_EACH (value, node->items, node->count) {
        if (!jc_yaml_key_is_among(value->key, keys))
            jc_fail_unknown(arena, value->key->at, "key", value->key->text,
                            jc_split(arena, keys, " "));
    }
}

struct jc_yaml_list jc_yaml_list(const struct jc_yaml *node)
{
    if (!node || jc_yaml_is_null(node))
        return (struct jc_yaml_list){NULL, 0};
    if (node->kind == JC_YAML_LIST)
        return (struct jc_yaml_list){node->items, node->count};
    return (struct jc_yaml_list){node, 1};
}

const char *jc_yaml_text(struct jc_arena *arena, const struct jc_yaml *node)
{
    if (node->kind != JC_YAML_SCALAR)
        fail_expected(arena, node, "text (in quotes if it starts with a bracket)");
    if (jc_yaml_is_null(node))
        fail_expected(arena, node, "text");
    return node->text;
}

const char *jc_yaml_text_at(struct jc_arena *arena, const struct jc_yaml *map, const char *key)
{
    const struct jc_yaml *node = jc_yaml_find(map, key);
    return node ? jc_yaml_text(arena, node) : NULL;
}

struct jc_strings jc_yaml_names(struct jc_arena *arena, const struct jc_yaml *node)
{
    struct jc_strings names = {0};
    struct jc_yaml_list list = jc_yaml_list(node);
    JC_EACH (item, list.items, list.count) {
        struct jc_strings pieces = jc_split(arena, jc_yaml_text(arena, item), ", ");
        JC_EACH (piece, pieces.items, pieces.count)
            jc_strings_add(arena, &names, *piece);
    }
    return names;
}

int jc_yaml_choice(struct jc_arena *arena, const struct jc_yaml *node, const char *choices)
{
    struct jc_strings known = jc_split(arena, choices, " ");
    for (size_t i = 0; i < known.count; i++) {
        if (strcasecmp(known.items[i], node->text) == 0)
            return (int)i;
    }
    fail_expected(arena, node, jc_join_words(arena, known, "or"));
}

bool jc_yaml_flag(struct jc_arena *arena, const struct jc_yaml *node)
{
    if (!is_any_of(node->text, "true yes on false no off"))
        fail_expected(arena, node, "true or false");
    return is_any_of(node->text, "true yes on");
}

int64_t jc_yaml_number(struct jc_arena *arena, const struct jc_yaml *node, int64_t least,
                       int64_t most)
{
    int64_t number = 0;
    if (most == JC_UNLIMITED && is_unlimited(node))
        return JC_UNLIMITED;
    if (jc_parse_number(node->text, &number) && number >= least && number <= most)
        return number;
    if (most == JC_UNLIMITED)
        fail_expected(arena, node, jc_format(arena, "a whole number, %" PRId64 " or more", least));
    fail_expected(arena, node,
                  jc_format(arena, "a whole number from %" PRId64 " to %" PRId64, least, most));
}

int64_t jc_yaml_time(struct jc_arena *arena, const struct jc_yaml *node)
{
    const char *text = node->text;
    int64_t value = 0;
    if (is_unlimited(node))
        return JC_UNLIMITED;
    if (jc_parse_quantity(text, JC_TIME, &value))
        return value;
    if (!jc_parse_clock(text, &value))
        fail_expected(arena, node, "a time such as 90min, 72h, 3d or 72:00:00");
    int64_t minutes = jc_divide_up(value, 60);
    const char *colon = strchr(text, ':');
    if (!strchr(text, '-') && colon == strrchr(text, ':'))
        jc_fail(arena, node->at,
                "'%s' is ambiguous: Slurm reads it as %s; write %" PRId64 "min for that, or %s%s "
                "for hours",
                text, jc_counted(arena, minutes, "minute"), minutes, text, colon ? ":00" : "h");
    return minutes;
}

int64_t jc_yaml_size(struct jc_arena *arena, const struct jc_yaml *node)
{
    int64_t size = 0;
    if (is_unlimited(node))
        return JC_UNLIMITED;
    if (!jc_parse_number(node->text, &size) && !jc_parse_quantity(node->text, JC_SIZE, &size))
        fail_expected(arena, node, "a size such as 512M or 4G");
    return size;
}

int64_t jc_yaml_speed(struct jc_arena *arena, const struct jc_yaml *node)
{
    int64_t speed = 0;
    if (!jc_parse_quantity(node->text, JC_SPEED, &speed) || speed == 0)
        fail_expected(arena, node, "a speed such as 1Gbit or 100Gbit");
    return speed;
}

int jc_yaml_version(struct jc_arena *arena, const struct jc_yaml *root, int newest)
{
    jc_yaml_expect_map(arena, root);
    const struct jc_yaml *node = jc_yaml_find(root, "version");
    if (!node)
        jc_fail(arena, root->at, "the key 'version' is missing; start the file with 'version: %d'",
                newest);
    int64_t version = jc_yaml_number(arena, node, 1, JC_UNLIMITED);
    if (version > newest)
        jc_fail(arena, node->at, "version %s needs a newer jobcheck; this one reads up to %d",
                node->text, newest);
    return (int)version;
}
