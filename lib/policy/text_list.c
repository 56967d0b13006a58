/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A data file that lists texts. People paste these from mail, web pages and spreadsheets, and an
 * entry that is misread lifts a ban in silence. */
#include <string.h>

#include "lib/policy/loader.h"

#define NAME_MARKS "_.-@*?$:+"

struct reader {
    struct jc_loader *loader;
    struct jc_position at;
    struct jc_strings entries;
    bool warned;
};

static const struct quotes {
    const char *open;
    const char *close;
} quotes[] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};

static bool is_line_break(uint32_t c)
{
    return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

/* Takes one line, with each kind of blank as a space. A byte order mark is where two files were
 * joined, so it ends a line too, though not one that an editor counts. */
static const char *take_line(struct reader *reader, const char **text)
{
    struct jc_buffer line = {.arena = reader->loader->arena};
    while (**text) {
        const char *start = *text;
        uint32_t c = jc_take_character(text);
        reader->at.line += is_line_break(c) && !jc_starts_with(start, "\r\n");
        if (is_line_break(c) || c == 0xfeff)
            break;
        if (c != '\t' && jc_is_blank_character(c))
            jc_buffer_add(&line, " ");
        else
            jc_buffer_add_bytes(&line, start, (size_t)(*text - start));
    }
    return jc_buffer_text(&line);
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* Takes a text in quotes, or a name. NULL if the line goes on with neither. */
static const char *take_entry(struct jc_arena *arena, const char **line)
{
    const char *start = *line;
    JC_EACH (pair, quotes, JC_COUNT(quotes)) {
        if (!jc_starts_with(start, pair->open))
            continue;
        start += strlen(pair->open);
        const char *end = strstr(start, pair->close);
        if (!end)
            return NULL;
        *line = end + strlen(pair->close);
        return jc_copy_bytes(arena, start, (size_t)(end - start));
    }
    *line += jc_word_length(start, NAME_MARKS);
    return *line > start ? jc_copy_bytes(arena, start, (size_t)(*line - start)) : NULL;
}

/* Adds the entries of a line that is only names and quoted texts with separators between them. */
static bool read_separated(struct reader *reader, const char *line)
{
    struct jc_arena *arena = reader->loader->arena;
    struct jc_strings found = {0};
    for (line += strspn(line, " \t,;"); *line && *line != '#'; line += strspn(line, " \t,;")) {
        const char *entry = take_entry(arena, &line);
        line += strspn(line, " ");
        if (!entry || (*line && !strchr("\t,;#", *line)))
            return false;
        if (*entry)
            jc_strings_add(arena, &found, entry);
    }
    JC_EACH (entry, found.items, found.count)
        jc_strings_add(arena, &reader->entries, *entry);
    return true;
}

bool jc_warn_if_doubtful(struct jc_loader *loader, struct jc_position at, const char *entry)
{
    bool is_doubtful = strpbrk(entry, ",;") != NULL;
    JC_EACH (pair, quotes, JC_COUNT(quotes))
        is_doubtful = is_doubtful || jc_starts_with(entry, pair->open);
    for (const char *rest = entry; *rest && !is_doubtful;) {
        uint32_t c = jc_take_character(&rest);
        is_doubtful = jc_is_blank_character(c) || c >= JC_STRAY_BYTE;
    }
    if (is_doubtful)
        jc_loader_warn(loader, at,
                       jc_format(loader->arena,
                                 "'%s' is read as one entry; write one a line in UTF-8, or put it "
                                 "in straight quotes if that is meant",
                                 jc_excerpt(loader->arena, entry)));
    return is_doubtful;
}

/* Any other line is one entry, such as a path or a phrase. */
static void read_whole(struct reader *reader, struct jc_position at, const char *line)
{
    struct jc_arena *arena = reader->loader->arena;
    size_t length = strcspn(line, "#");
    while (length && strchr(" \t,;", line[length - 1]))
        length--;
    const char *entry = jc_copy_bytes(arena, line, length);
    jc_strings_add(arena, &reader->entries, entry);
    reader->warned = reader->warned || jc_warn_if_doubtful(reader->loader, at, entry);
}

struct jc_value jc_load_text_list(struct jc_loader *loader, const char *path)
{
    struct jc_arena *arena = loader->arena;
    struct jc_file file = jc_read_regular_file(arena, path, JC_YAML_MAX_BYTES);
    if (strlen(file.bytes) != file.length)
        jc_fail(arena, (struct jc_position){.file = path}, "holds a NUL; save it as UTF-8 text");
    struct reader reader = {loader, .at = {path, 1, 1}};
    for (const char *text = file.bytes; *text;) {
        struct jc_position at = reader.at;
        const char *line = skip_blanks(take_line(&reader, &text));
        if (line[0] == '-' && jc_is_space(line[1]))
            line = skip_blanks(line + 1);
        if (!read_separated(&reader, line))
            read_whole(&reader, at, line);
    }
    return jc_with_index(arena, jc_texts(arena, reader.entries));
}
