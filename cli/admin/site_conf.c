/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/site_conf.h"

#include <string.h>
#include <strings.h>

#include "lib/base/file.h"
#include "lib/base/text.h"

#define BLANKS " \t\n\v\f\r"
#define MOST_BYTES ((size_t)32 << 20)

enum {
    MOST_DEPTH = 16,
    MOST_FILES = 4096
};

struct reader {
    struct jc_arena *arena;
    struct jc_site_conf *conf;
    const char *cursor;
    struct jc_position at; /* of the last line read */
    int depth;
};

/* Adds one line of the file without its comment. True if a backslash joins the next line to it. */
static bool add_line(struct reader *reader, struct jc_buffer *statement)
{
    const char *line = reader->cursor;
    size_t length = strcspn(line, "\n");
    reader->cursor += length + (line[length] == '\n');
    reader->at.line++;

    size_t end = 0;
    for (; end < length && line[end] != '#'; end++) {
        if (line[end] != '\\')
            continue;
        size_t next = end + 1 + strspn(line + end + 1, " \t\v\f\r");
        if (next == length || (line[next] == '#' && next > end + 1)) {
            jc_buffer_add_bytes(statement, line, end);
            return true;
        }
        end++;
    }
    jc_buffer_add_bytes(statement, line, end);
    return false;
}

/* A line may hold several settings, with blanks around `=` and quotes around a value. */
static void read_settings(struct reader *reader, const char *text)
{
    while (*(text += strspn(text, BLANKS))) {
        size_t length = strcspn(text, BLANKS "=");
        const char *key = jc_copy_bytes(reader->arena, text, length);
        text += length + strspn(text + length, BLANKS);
        if (*text++ != '=')
            return;
        text += strspn(text, BLANKS);
        bool quoted = *text == '"' && strchr(text + 1, '"');
        text += quoted;
        length = strcspn(text, quoted ? "\"" : BLANKS);
        jc_site_conf_add(reader->arena, reader->conf, key,
                         jc_copy_bytes(reader->arena, text, length), reader->at);
        text += length + quoted;
    }
}

/* From 23.02 Slurm looks beside slurm.conf, and before that beside the file that includes. */
static const char *find_included(const struct reader *reader, const char *name)
{
    const char *newer = jc_path_beside(reader->arena, reader->conf->path, name);
    const char *older = jc_path_beside(reader->arena, reader->at.file, name);
    return jc_is_absent(newer) && !jc_is_absent(older) ? older : newer;
}

/* `%c` in an included file's name stands for the cluster's name, in lower case. */
static const char *included_path(struct reader *reader, const char *text)
{
    struct jc_buffer path = {.arena = reader->arena};
    const char *cluster = jc_site_conf_get(reader->arena, reader->conf, "ClusterName");
    for (text += strspn(text, BLANKS); *text && !jc_is_space(*text); text++) {
        if (!jc_starts_with(text, "%c")) {
            jc_buffer_add_bytes(&path, text, 1);
            continue;
        }
        if (!cluster)
            jc_fail(reader->arena, reader->at, "'%%c' is used before ClusterName is set");
        jc_buffer_add(&path, jc_recase(reader->arena, cluster, true));
        text++;
    }
    return find_included(reader, jc_buffer_text(&path));
}

static void read_file(struct jc_arena *arena, struct jc_site_conf *conf, const char *path,
                      int depth);

static void read_statement(struct reader *reader, const char *text)
{
    size_t length = strlen("include");
    if (strncasecmp(text, "include", length) != 0 || !jc_is_space(text[length])) {
        read_settings(reader, text);
        return;
    }
    if (reader->depth == MOST_DEPTH || reader->conf->files > MOST_FILES)
        jc_fail(reader->arena, reader->at, "too many files are included; does one include itself?");
    const char *path = included_path(reader, text + length);
    /* Slurm expands no patterns, and newer releases pass over them. */
    if (!strchr(path, '*'))
        read_file(reader->arena, reader->conf, path, reader->depth + 1);
}

static void read_file(struct jc_arena *arena, struct jc_site_conf *conf, const char *path,
                      int depth)
{
    struct jc_file file = jc_read_file(arena, path, MOST_BYTES);
    struct reader reader = {arena, conf, file.bytes, {file.path, 0, 1}, depth};
    struct jc_buffer statement = {.arena = arena};
    conf->files++;
    while (*reader.cursor) {
        if (add_line(&reader, &statement) && *reader.cursor)
            continue;
        read_statement(&reader, jc_buffer_text(&statement));
        statement.length = 0;
    }
}

void jc_site_conf_read(struct jc_arena *arena, struct jc_site_conf *conf, const char *path)
{
    conf->path = path;
    read_file(arena, conf, path, 0);
}

void jc_site_conf_add(struct jc_arena *arena, struct jc_site_conf *conf, const char *key,
                      const char *value, struct jc_position at)
{
    struct jc_setting *setting = JC_NEW(arena, struct jc_setting);
    *setting = (struct jc_setting){value, at};
    setting->earlier = jc_map_put(arena, &conf->settings, jc_recase(arena, key, true), setting);
}

const struct jc_setting *jc_site_conf_find(struct jc_arena *arena, const struct jc_site_conf *conf,
                                           const char *key)
{
    return jc_map_get(&conf->settings, jc_recase(arena, key, true));
}

const char *jc_site_conf_get(struct jc_arena *arena, const struct jc_site_conf *conf,
                             const char *key)
{
    const struct jc_setting *setting = jc_site_conf_find(arena, conf, key);
    return setting ? setting->value : NULL;
}
