/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/cluster/spell.h"

#include <inttypes.h>
#include <strings.h>

#include "lib/base/units.h"

enum {
    HOUR = 60,
    GIGABIT = 1000
};

/* `marks` are the characters, beside letters and digits, that need no quotes in this place. */
static bool is_plain(const char *text, const char *marks)
{
    static const char *const words[] = {"null", "true", "false", "yes", "no", "on", "off"};
    JC_EACH (word, words, JC_COUNT(words)) {
        if (strcasecmp(text, *word) == 0)
            return false;
    }
    size_t length = jc_word_length(text, marks);
    return jc_is_letter(*text) && !text[length] && text[length - 1] != ':';
}

/* YAML cannot hold a byte that is not UTF-8, so such a one is taken for Latin-1. */
static const char *quoted(struct jc_arena *arena, const char *text)
{
    struct jc_buffer out = {.arena = arena};
    jc_buffer_add(&out, "\"");
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = 0;
        size_t size = jc_utf8_decode(text, (size_t)(end - text), &character);
        if (!size)
            character = (unsigned char)*text;
        if (character >= ' ' && character <= '~')
            jc_buffer_format(&out, "%s%c", strchr("\"\\", *text) ? "\\" : "", *text);
        else if (character <= UINT8_MAX)
            jc_buffer_format(&out, "\\x%02" PRIx32, character);
        else
            jc_buffer_format(&out, "\\U%08" PRIx32, character);
        text += size ? size : 1;
    }
    jc_buffer_add(&out, "\"");
    return out.bytes;
}

const char *jc_spell_text(struct jc_arena *arena, const char *text)
{
    if (!text || !*text)
        return NULL;
    return is_plain(text, "_-.,:[]") ? text : quoted(arena, text);
}

const char *jc_spell_name(struct jc_arena *arena, const char *name)
{
    return is_plain(name, "_-.") ? name : quoted(arena, name);
}

const char *jc_spell_names(struct jc_arena *arena, struct jc_strings names)
{
    struct jc_strings items = {0};
    JC_EACH (name, names.items, names.count)
        jc_strings_add(arena, &items, jc_spell_name(arena, *name));
    return jc_format(arena, "[%s]", jc_join(arena, items, ", "));
}

const char *jc_spell_number(struct jc_arena *arena, enum jc_key_type type, int64_t number)
{
    if (number == JC_UNSET)
        return NULL;
    if (number == JC_UNLIMITED)
        return "unlimited";
    if (type == JC_KEY_SIZE)
        return jc_spell_size(arena, number);
    if (type == JC_KEY_TIME)
        return number % HOUR ? jc_format(arena, "%" PRId64 "min", number)
                             : jc_format(arena, "%" PRId64 "h", number / HOUR);
    if (type == JC_KEY_SPEED)
        return number % GIGABIT ? jc_format(arena, "%" PRId64 "Mbit", number)
                                : jc_format(arena, "%" PRId64 "Gbit", number / GIGABIT);
    return jc_format(arena, "%" PRId64, number);
}

void jc_add_entry(struct jc_arena *arena, struct jc_strings *entries, const char *key,
                  const char *value)
{
    if (value)
        jc_strings_add(arena, entries, jc_format(arena, "%s: %s", key, value));
}
