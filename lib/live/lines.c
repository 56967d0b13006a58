/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/live/lines.h"

#include <strings.h>

#include "lib/base/units.h"

static void cut_pairs(char *line, struct jc_pairs *pairs)
{
    pairs->count = 0;
    for (char *word = line; *word && pairs->count < JC_MOST_PAIRS; word += strspn(word, " ")) {
        size_t length = jc_word_length(word, "_");
        char *next = strchrnul(word, ' ');
        if (length && word[length] == '=') {
            for (char *blank = word; blank > line && blank[-1] == ' ';)
                *--blank = '\0';
            word[length] = '\0';
            pairs->keys[pairs->count] = word;
            pairs->values[pairs->count++] = word + length + 1;
        }
        word = next;
    }
}

bool jc_next_pairs(char **text, const char *first, struct jc_pairs *pairs)
{
    for (char *line = NULL; (line = strsep(text, "\n"));) {
        if (!jc_starts_with(line, first) || line[strlen(first)] != '=')
            continue;
        for (char *end = strchr(line, '\0'); end[-1] == ' ';)
            *--end = '\0';
        cut_pairs(line, pairs);
        return true;
    }
    return false;
}

const char *jc_pair(const struct jc_pairs *pairs, const char *key)
{
    for (size_t i = 0; i < pairs->count; i++)
        if (*pairs->keys[i] == *key && strcmp(pairs->keys[i], key) == 0)
            return jc_shown(pairs->values[i]);
    return NULL;
}

bool jc_cut_columns(char *line, char separator, const char **columns, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!line)
            return false;
        columns[i] = line;
        line = i + 1 < count ? strchr(line, separator) : NULL;
        if (line)
            *line++ = '\0';
    }
    return true;
}

const char *jc_shown(const char *text)
{
    return !text || !*text || jc_equal(text, "(null)") || jc_equal(text, "N/A") ? NULL : text;
}

int64_t jc_shown_number(const char *text, int64_t otherwise)
{
    int64_t number = 0;
    return text && jc_scan_number(&text, &number) ? number : otherwise;
}

int64_t jc_shown_time(const char *text)
{
    int64_t seconds = 0;
    if (jc_equal(text, "UNLIMITED"))
        return JC_UNLIMITED;
    return text && jc_parse_clock(text, &seconds) ? jc_divide_up(seconds, 60) : JC_UNSET;
}

bool jc_lists(const char *list, const char *word)
{
    for (; list; list = strchr(list, ',')) {
        list += *list == ',';
        if (strcspn(list, ",") == strlen(word) && strncasecmp(list, word, strlen(word)) == 0)
            return true;
    }
    return false;
}
