/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/common/json.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

static struct jc_arena *json_arena;

static void *allocate(size_t size)
{
    return jc_alloc(json_arena, 1, size);
}

static void keep(void *memory)
{
    (void)memory;
}

void jc_json_use(struct jc_arena *arena)
{
    json_arena = arena;
    json_set_alloc_funcs(allocate, keep);
}

json_t *jc_json_text(const char *text)
{
    if (!text)
        return json_null();
    json_t *valid = json_string(text);
    if (valid)
        return valid;
    struct jc_buffer mended = {.arena = json_arena};
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = 0;
        size_t size = jc_utf8_decode(text, (size_t)(end - text), &character);
        if (size)
            jc_buffer_add_bytes(&mended, text, size);
        else
            jc_buffer_add(&mended, REPLACEMENT_CHARACTER);
        text += size ? size : 1;
    }
    return json_string(jc_buffer_text(&mended));
}

void jc_json_print_item(const json_t *value, size_t *count)
{
    /* Escapes keep a script's control characters from a terminal. */
    const char *text = json_dumps(value, JSON_ENSURE_ASCII | JSON_PRESERVE_ORDER);
    if (!text)
        jc_fail_memory(json_arena);
    fputs((*count)++ ? ",\n" : "\n", stdout);
    fputs(text, stdout);
}

json_t *jc_json_texts(struct jc_strings texts)
{
    json_t *list = json_array();
    JC_EACH (text, texts.items, texts.count)
        json_array_append_new(list, jc_json_text(*text));
    return list;
}

void jc_json_print(const json_t *document)
{
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_PRESERVE_ORDER);
    putchar('\n');
}
