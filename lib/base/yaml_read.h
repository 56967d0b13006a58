/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Typed values from YAML nodes. Each function fails at the node, saying what it expected. */
#ifndef JC_BASE_YAML_READ_H
#define JC_BASE_YAML_READ_H

#include "lib/base/units.h"
#include "lib/base/yaml.h"

/* A key with nothing after it, `~` or `null`. */
bool jc_yaml_is_null(const struct jc_yaml *node);

/* The value of `key`, or NULL if `map` has none or is no map. */
const struct jc_yaml *jc_yaml_find(const struct jc_yaml *map, const char *key);
const struct jc_yaml *jc_yaml_require(struct jc_arena *arena, const struct jc_yaml *map,
                                      const char *key);

/* Fails unless `node` is a map or null. */
void jc_yaml_expect_map(struct jc_arena *arena, const struct jc_yaml *node);
/* The same, and each key must be one of `keys`, which are separated by spaces. */
void jc_yaml_expect_keys(struct jc_arena *arena, const struct jc_yaml *node, const char *keys);

/* Whether a map's `key` is one of such `keys`. */
bool jc_yaml_key_is_among(const struct jc_yaml *key, const char *keys);

/* A list's items. Anything else is a list of one, and null or NULL a list of none. */
struct jc_yaml_list {
    const struct jc_yaml *items;
    size_t count;
};

struct jc_yaml_list jc_yaml_list(const struct jc_yaml *node);

const char *jc_yaml_text(struct jc_arena *arena, const struct jc_yaml *node);
/* The text of `key` in `map`, or NULL if it has none. */
const char *jc_yaml_text_at(struct jc_arena *arena, const struct jc_yaml *map, const char *key);
/* A list of names. Commas separate names too, as they do in Slurm. `node` may be NULL. */
struct jc_strings jc_yaml_names(struct jc_arena *arena, const struct jc_yaml *node);
/* The index of the text in `choices`, which are separated by spaces. */
int jc_yaml_choice(struct jc_arena *arena, const struct jc_yaml *node, const char *choices);
bool jc_yaml_flag(struct jc_arena *arena, const struct jc_yaml *node);
/* A whole number from `least` (0 or more) to `most`. "unlimited" is taken if `most` is. */
int64_t jc_yaml_number(struct jc_arena *arena, const struct jc_yaml *node, int64_t least,
                       int64_t most);
/* Minutes, from 72h, 72:00:00, 3-0 or "unlimited". 72 and 72:00 are refused as ambiguous. */
int64_t jc_yaml_time(struct jc_arena *arena, const struct jc_yaml *node);
/* MiB, from 4G, 4096 (as in Slurm) or "unlimited". */
int64_t jc_yaml_size(struct jc_arena *arena, const struct jc_yaml *node);
/* Mbit/s, from 1Gbit. */
int64_t jc_yaml_speed(struct jc_arena *arena, const struct jc_yaml *node);

/* Requires `version` in `root`, no higher than `newest`, and returns it. */
int jc_yaml_version(struct jc_arena *arena, const struct jc_yaml *root, int newest);

#endif
