/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A YAML document as a tree in which every node knows its place in the file.
 * Aliases and `<<` merges are resolved. yaml_read.h turns nodes into typed values. */
#ifndef JC_BASE_YAML_H
#define JC_BASE_YAML_H

#include "lib/base/file.h"

#define JC_YAML_MAX_BYTES ((size_t)4 << 20)
enum {
    JC_YAML_MAX_DEPTH = 32,
    JC_YAML_MAX_NODES = 500000, /* with every alias written out */
};

enum jc_yaml_kind {
    JC_YAML_SCALAR,
    JC_YAML_LIST,
    JC_YAML_MAP
};

struct jc_yaml {
    enum jc_yaml_kind kind;
    struct jc_position at;

    const char *text;    /* a scalar's value; "" for a list or a map */
    bool plain;          /* the scalar is neither quoted nor a block */
    bool one_line;       /* the scalar starts and ends on one line */
    bool cut_by_comment; /* plain, and followed by a `#` that looks like part of the text */

    struct jc_yaml *items; /* a list's items, or a map's values */
    size_t count;
    const struct jc_yaml *key; /* on a map's value: its key, a scalar */
};

/* Fails on bad syntax, a repeated key, an empty file, a second document, or past a limit. */
const struct jc_yaml *jc_yaml_parse(struct jc_arena *arena, struct jc_file file);

/* Reads and parses a regular file. */
const struct jc_yaml *jc_yaml_load(struct jc_arena *arena, const char *path);

#endif
