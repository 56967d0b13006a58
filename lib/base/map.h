/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A hash table from strings to pointers. Start with `{0}`. Keys are not copied. */
#ifndef JC_BASE_MAP_H
#define JC_BASE_MAP_H

#include "lib/base/arena.h"

struct jc_map {
    struct jc_map_slot *slots;
    size_t capacity;
    size_t count;
};

/* NULL if the key is absent. */
const void *jc_map_get(const struct jc_map *map, const char *key);

/* Returns the value that the key had before, or NULL. */
const void *jc_map_put(struct jc_arena *arena, struct jc_map *map, const char *key,
                       const void *value);

#endif
