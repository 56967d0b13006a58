/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One small, conservative scan of a job script's shell. It knows comments, quotes, here-documents
 * and where commands end. It expands nothing, and does not look for commands inside $(...). */
#ifndef JC_ADVICE_SHELL_H
#define JC_ADVICE_SHELL_H

#include "lib/sbatch/sbatch.h"

/* A longer script is mostly data, and is not scanned. */
#define JC_SHELL_MAX_BYTES ((size_t)256 << 10)

struct jc_shell_word {
    const char *text; /* without its quotes; expansions stay as typed */
    struct jc_span span;
};

struct jc_shell_words {
    struct jc_shell_word *items;
    size_t count;
};

/* A simple command, without the keywords before it (if, then, do, time and so on). */
struct jc_shell_command {
    struct jc_shell_words assignments; /* NAME=value, before the first word */
    struct jc_shell_words words;       /* may be empty */
    struct jc_shell_words outputs;     /* what follows > or >> */
    bool in_background;                /* it, or a loop or group that it ends, is followed by & */
};

/* A use of $NAME or ${NAME}, outside single quotes and here-documents. $0 has the name "0". */
struct jc_shell_variable {
    const char *name;
    bool guarded; /* it has a default or a test, as in ${NAME:-1} */
    struct jc_span span;
};

struct jc_shell_comment {
    const char *text; /* from the # to the end of the line */
    bool own_line;    /* only blanks stand before it */
    struct jc_span span;
};

/* Every list is in the script's order, and empty unless `scanned`. */
struct jc_shell {
    bool scanned; /* the script is for sh, bash, dash or zsh, and not too long */
    struct jc_shell_command *commands;
    size_t command_count;
    struct jc_shell_variable *variables;
    size_t variable_count;
    struct jc_shell_comment *comments; /* the #! line and directives among them */
    size_t comment_count;
};

/* `script` may be NULL. Takes time linear in its size. */
struct jc_shell jc_shell_scan(struct jc_arena *arena, const struct jc_file *script);

/* The words of the #! line from the interpreter on, which is named without its folder or `env`. */
struct jc_strings jc_shell_interpreter(struct jc_arena *arena, const struct jc_file *script);

#endif
