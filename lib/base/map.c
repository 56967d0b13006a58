/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/base/map.h"

#include <stdint.h>
#include <string.h>

struct jc_map_slot {
    const char *key;
    const void *value;
};

/* FNV-1a. */
static size_t hash(const char *key)
{
    uint64_t sum = 0xcbf29ce484222325U;
    for (; *key; key++)
        sum = (sum ^ (unsigned char)*key) * 0x100000001b3U;
    return (size_t)(sum ^ sum >> 32U);
}

static struct jc_map_slot *find_slot(const struct jc_map *map, const char *key)
{
    size_t mask = map->capacity - 1;
    size_t index = hash(key) & mask;
    while (map->slots[index].key && strcmp(map->slots[index].key, key) != 0)
        index = (index + 1) & mask;
    return &map->slots[index];
}

static void enlarge(struct jc_arena *arena, struct jc_map *map)
{
    struct jc_map larger = {.capacity = map->capacity ? map->capacity * 2 : 8, .count = map->count};
    larger.slots = JC_NEW_ARRAY(arena, struct jc_map_slot, larger.capacity);
    JC_EACH (slot, map->slots, map->capacity) {
        if (slot->key)
            *find_slot(&larger, slot->key) = *slot;
    }
    *map = larger;
}

const void *jc_map_get(const struct jc_map *map, const char *key)
{
    return map->capacity ? find_slot(map, key)->value : NULL;
}

const void *jc_map_put(struct jc_arena *arena, struct jc_map *map, const char *key,
                       const void *value)
{
    if (map->count * 2 >= map->capacity)
        enlarge(arena, map);
    struct jc_map_slot *slot = find_slot(map, key);
    const void *before = slot->value;
    map->count += !slot->key;
    *slot = (struct jc_map_slot){key, value};
    return before;
}
