/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/advice/silence.h"

#include <string.h>

#include "lib/base/map.h"
#include "lib/base/text.h"

enum {
    WHOLE_SCRIPT = 0,
    MOST_SILENCES = 4096,
    LONGEST_LIST = 1024
};

struct jc_silences {
    struct jc_map keys;
};

static const char *key_of(struct jc_arena *arena, const char *id, int line)
{
    return jc_format(arena, "%d %s", line, id);
}

/* What follows `word` and any blanks before it, or NULL. */
static const char *after(const char *text, const char *word)
{
    text = text ? text + strspn(text, " \t") : NULL;
    return text && jc_starts_with(text, word) ? text + strlen(word) : NULL;
}

static void add_ids(struct jc_arena *arena, struct jc_silences *silences, const char *list,
                    int line)
{
    size_t length = strcspn(list, "#\r\n");
    struct jc_strings ids = jc_split(
        arena, jc_copy_bytes(arena, list, length < LONGEST_LIST ? length : LONGEST_LIST), ", \t");
    JC_EACH (id, ids.items, ids.count)
        jc_map_put(arena, &silences->keys, key_of(arena, *id, line), *id);
}

const struct jc_silences *jc_silences_read(struct jc_arena *arena, const struct jc_file *script)
{
    struct jc_silences *silences = JC_NEW(arena, struct jc_silences);
    if (!script || !strstr(script->bytes, "disable="))
        return silences;
    int line = 1;
    bool line_has_text = false;
    size_t comments = 0;
    for (const char *c = script->bytes; *c && comments < MOST_SILENCES; c++) {
        const char *list = *c == '#' ? after(after(c + 1, "jobcheck"), "disable=") : NULL;
        if (list)
            add_ids(arena, silences, list, line_has_text ? line : WHOLE_SCRIPT);
        comments += list != NULL;
        line += *c == '\n';
        line_has_text = *c != '\n' && (line_has_text || !jc_is_space(*c));
    }
    return silences;
}

bool jc_is_silenced(struct jc_arena *arena, const struct jc_silences *silences, const char *id,
                    int line)
{
    return silences->keys.count && (jc_map_get(&silences->keys, key_of(arena, id, WHOLE_SCRIPT)) ||
                                    jc_map_get(&silences->keys, key_of(arena, id, line)));
}
