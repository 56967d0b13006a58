/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The lines that scontrol, sacctmgr and squeue print, and the values in them. Texts are cut up in
 * place. */
#ifndef JC_LIVE_LINES_H
#define JC_LIVE_LINES_H
#include "lib/base/number.h"
#include "lib/base/text.h"

enum {
    JC_MOST_PAIRS = 128 /* later ones are left in the last value */
};

struct jc_pairs {
    const char *keys[JC_MOST_PAIRS];
    const char *values[JC_MOST_PAIRS];
    size_t count;
};

/* Reads the next line of `*text` that begins with the key `first`, as in "NodeName=a1 CPUTot=8". A
 * value may hold blanks. False at the end. */
bool jc_next_pairs(char **text, const char *first, struct jc_pairs *pairs);

/* The first value of that key, since free text comes later. NULL if Slurm shows none. */
const char *jc_pair(const struct jc_pairs *pairs, const char *key);

/* Cuts `line` at each `separator` into `count` columns. False if it has fewer. */
bool jc_cut_columns(char *line, char separator, const char **columns, size_t count);

/* NULL for NULL, and for each of Slurm's ways to show no value. */
const char *jc_shown(const char *text);

/* The number that `text` starts with, or `otherwise`. */
int64_t jc_shown_number(const char *text, int64_t otherwise);

/* Minutes, JC_UNLIMITED or JC_UNSET. */
int64_t jc_shown_time(const char *text);

/* Whether `list` has `word` between its commas, in any case. `list` may be NULL. */
bool jc_lists(const char *list, const char *word);

#endif
