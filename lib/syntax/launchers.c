/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/syntax/launchers.h"

#include <string.h>
#include <strings.h>

#include "lib/base/text.h"

enum {
    LONGEST_SCRIPT = 65536
};

static bool is_launcher(const char *word, size_t length)
{
    for (const char *name = JC_LAUNCHERS; *name; name += strspn(name, " ")) {
        size_t name_length = strcspn(name, " ");
        if (name_length == length && strncasecmp(name, word, length) == 0)
            return true;
        name += name_length;
    }
    return false;
}

/* Launchers' names end in "run" or "exec", which spares most words a comparison. */
static bool ends_like_launcher(const char *end)
{
    return strchr("nNcC", end[-1]) && strchr("uUeE", end[-2]);
}

bool jc_may_start_ranks(const char *script)
{
    if (strnlen(script, LONGEST_SCRIPT + 1) > LONGEST_SCRIPT)
        return true;
    bool starts_line = true;
    for (const char *cursor = script; *cursor;) {
        const char *word = cursor;
        while (jc_is_letter(*cursor))
            cursor++;
        if (cursor - word > 2 && ends_like_launcher(cursor) &&
            is_launcher(word, (size_t)(cursor - word)))
            return true;
        if (cursor == word)
            cursor += starts_line && *word == '#' ? strcspn(word, "\n") : 1;
        starts_line = *word == '\n' || (starts_line && (*word == ' ' || *word == '\t'));
    }
    return false;
}
