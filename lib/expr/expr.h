/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Expressions and message templates of the rule language: checked when loaded, then immutable.
 * The names that they may use come from a scope, which is a record. */
#ifndef JC_EXPR_EXPR_H
#define JC_EXPR_EXPR_H

#include "lib/expr/value.h"

enum {
    JC_EXPR_MAX_LENGTH = 65536,
    JC_EXPR_MAX_DEPTH = 200,
    JC_EXPR_MAX_LOOPS = 4,       /* one inside another */
    JC_EXPR_MAX_STEPS = 1000000, /* items and characters looked at in one evaluation */
    JC_PATTERN_MAX_STEPS = 100000,
};

struct jc_expr;
struct jc_template;

/* The constant names that rules use, for `validate` to check. */
struct jc_mentions {
    struct jc_mention {
        const char *what;      /* "partition", "feature", "GPU type", "account" or "QOS" */
        struct jc_value names; /* a list of texts */
        struct jc_position at;
        bool are_globs;
    } * items;
    size_t count;
};

void jc_mention(struct jc_arena *arena, struct jc_mentions *mentions, struct jc_mention mention);

/* Whether the language itself has a use for `word`, so that it can name nothing in a scope. */
bool jc_is_keyword(const char *word);

struct jc_expr_source {
    const char *text;
    struct jc_position at; /* of its first character */
    bool on_one_line;      /* so that an error can point inside it */
    const struct jc_type *scope;
    struct jc_reads *reads;       /* gains what the text looks at */
    struct jc_mentions *mentions; /* gains those in the text; may be NULL */
};

/* Fails on bad syntax, an unknown name, a mix of types, or a result that does not suit `type`,
 * which may be NULL for any. */
const struct jc_expr *jc_expr_compile(struct jc_arena *arena, struct jc_expr_source source,
                                      const struct jc_type *type);

/* A member that stands for `expr`: its constant value, or else a `definition` for which the caller
 * supplies a `get`. */
struct jc_member jc_expr_as_member(const struct jc_expr *expr);

/* The condition `first or second`. */
const struct jc_expr *jc_expr_either(struct jc_arena *arena, const struct jc_expr *first,
                                     const struct jc_expr *second);

/* Results of costly parts of expressions, each with the values that it was worked out from. It may
 * serve any contexts, but only one arena. Start with `{0}`. */
struct jc_expr_cache {
    struct jc_kept_result **buckets;
};

/* `context` goes to the scope's members. The result is unknown if it rests on a value that is.
 * Fails on overflow, division by zero, a missing key, or too many steps. `cache`, which may be
 * NULL, saves work and changes neither result nor failure. */
struct jc_value jc_expr_evaluate(struct jc_arena *arena, const struct jc_expr *expr, void *context,
                                 struct jc_expr_cache *cache);

/* "job.cpus <= 8 * job.gpus (job.cpus is 20; job.gpus is 2)". */
const char *jc_expr_explain(struct jc_arena *arena, const struct jc_expr *expr, void *context);

/* Text with expressions in braces; "{{" and "}}" stand for the braces themselves. Fails like
 * jc_expr_compile(). */
const struct jc_template *jc_template_compile(struct jc_arena *arena, struct jc_expr_source source);

/* A text, which is unknown if any part is. In words, a value that follows "=" is still written as
 * an option takes it, and an unknown part is just "unknown". Fails like jc_expr_evaluate(). */
struct jc_value jc_template_render(struct jc_arena *arena, const struct jc_template *template,
                                   void *context, struct jc_expr_cache *cache, enum jc_style style);

#endif
