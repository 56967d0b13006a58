/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Follows _build_license_list (22.05 to 26.05). */
#include "lib/syntax/licenses.h"

#include <string.h>

#include "lib/base/map.h"
#include "lib/syntax/scan.h"

/* From Slurm 25.05 a name may end in a node list, as in "power(n[1,3])". A comma inside that list
 * does not end the name. */
static size_t name_length(const char *text)
{
    size_t length = strcspn(text, ",;|:=(");
    if (text[length] == '(')
        length += strcspn(text + length, ")");
    return length + strcspn(text + length, ",;|:=");
}

static const char *scan_license(struct jc_arena *arena, const char **cursor,
                                struct jc_license *license)
{
    size_t length = name_length(*cursor);
    *license = (struct jc_license){jc_copy_bytes(arena, *cursor, length), 1};
    *cursor += length;
    if (strpbrk(license->name, " \t\n\v\f\r"))
        return "a name cannot hold a blank";
    if (**cursor == ':' || **cursor == '=') {
        ++*cursor;
        size_t word = strcspn(*cursor, ",;|");
        if (jc_is_letter(**cursor) || **cursor == '_') {
            license->symbol = jc_copy_bytes(arena, *cursor, word);
            *cursor += word;
        } else {
            license->count = jc_scan_loosely(cursor);
        }
    }
    if (!length || license->count < 0 || (**cursor && !strchr(",;|", **cursor)))
        return "expected NAME or NAME:COUNT, where COUNT is a whole number";
    return NULL;
}

const char *jc_licenses_parse(struct jc_arena *arena, const char *text,
                              struct jc_license_list *list)
{
    *list = (struct jc_license_list){0};
    if (!text)
        return NULL;
    struct jc_license_list found = {.any = strchr(text, '|') != NULL};
    if (found.any && strpbrk(text, ",;"))
        return "it joins licences with both ',' and '|'";

    struct jc_map places = {0};
    while (*(text += strspn(text, ",;|"))) {
        struct jc_license license;
        const char *problem = scan_license(arena, &text, &license);
        if (problem)
            return problem;
        const size_t *earlier = jc_map_get(&places, license.name);
        if (earlier && found.items && !license.symbol && !found.items[*earlier].symbol) {
            found.items[*earlier].count = jc_add(found.items[*earlier].count, license.count);
            continue;
        }
        size_t *place = JC_NEW(arena, size_t);
        *place = found.count;
        jc_map_put(arena, &places, license.name, place);
        *JC_APPEND(arena, found.items, found.count) = license;
    }
    *list = found;
    return NULL;
}

const char *jc_licenses_spell(struct jc_arena *arena, struct jc_license_list list)
{
    struct jc_buffer text = {.arena = arena};
    JC_EACH (license, list.items, list.count) {
        if (text.length)
            jc_buffer_add(&text, list.any ? "|" : ",");
        jc_buffer_add(&text, license->name);
        if (license->symbol && license->count == 1) {
            jc_buffer_format(&text, ":%s", license->symbol);
        } else if (license->count != 1) {
            jc_buffer_add(&text, ":");
            jc_buffer_add_number(&text, license->count, 0);
        }
    }
    return text.bytes;
}
