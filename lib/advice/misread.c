/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Options that sbatch reads as something other than what was typed. Some of these also make it
 * refuse the job, with a message about the misreading and not about its cause. */
#include <string.h>

#include "lib/advice/mistakes.h"

/* The long option that "-name" or "-name=value" would be with a second dash, or NULL. A word as
 * short as "-pre" is more likely a letter and its value. */
static const struct jc_option *meant_as_long(struct jc_advice_ctx *ctx, const char *typed)
{
    if (typed[0] != '-' || !jc_is_letter(typed[1]))
        return NULL;
    size_t length = strcspn(typed + 1, "= \t");
    if (length < strlen("mem"))
        return NULL;
    const char *name = jc_copy_bytes(ctx->arena, typed + 1, length);
    struct jc_option_matches matches = jc_dialect_find(ctx->job->invocation->dialect, name);
    if (matches.count != 1)
        return NULL;
    return typed[1 + length] == '=' || jc_equal(matches.items->name, name) ? matches.items : NULL;
}

static bool names_log(enum jc_option_id id)
{
    return id == JC_OPTION_OUTPUT || id == JC_OPTION_ERROR;
}

static void check_word_for_dashes(struct jc_advice_ctx *ctx, const struct jc_use *use)
{
    struct jc_arena *arena = ctx->arena;
    const char *typed = jc_typed_text(ctx, use->span);
    const struct jc_option *meant = meant_as_long(ctx, typed);
    if (!meant)
        return;
    struct jc_finding problem = {
        .message = jc_format(
            arena, "Slurm reads %s as -%c %s, and -%c is --%s.", jc_excerpt(arena, typed), typed[1],
            jc_excerpt(arena, use->value ? use->value : jc_format(arena, "-%s", typed + 2)),
            typed[1], use->option->name),
        .hint = jc_format(arena, "Write -%s, with two dashes.", jc_excerpt(arena, typed)),
        .span = use->span,
    };
    if (use->span.origin == JC_FROM_SCRIPT) {
        problem.replaced = jc_span_head(use->span, 1);
        problem.replacement = "--";
        /* -exclusive is -e xclusive, with which the job runs, and shares its nodes. */
        problem.unsafe = !jc_is_safe_to_correct(use) ||
                         (names_log(use->option->id) && meant->id != use->option->id);
    }
    jc_advice_give(ctx, problem);
}

/* A word such as -HO gives several uses, which all have the same span. */
static bool same_word(const struct jc_span *a, const struct jc_span *b)
{
    return a->origin == b->origin &&
           (a->origin == JC_FROM_SCRIPT ? a->start == b->start : a->typed == b->typed);
}

/* Overridden options count too: a misread one was not meant to be overridden. */
static void each_word(struct jc_advice_ctx *ctx,
                      void (*check)(struct jc_advice_ctx *, const struct jc_use *))
{
    const struct jc_submission *submission = ctx->job->submission;
    JC_EACH (use, submission->uses, submission->use_count) {
        if (use->span.origin != JC_FROM_ENVIRONMENT &&
            (use == submission->uses || !same_word(&use[-1].span, &use->span)))
            check(ctx, use);
    }
}

static void check_dashes(struct jc_advice_ctx *ctx)
{
    each_word(ctx, check_word_for_dashes);
}

static bool looks_like_option(const char *word)
{
    return word[0] == '-' && (jc_is_letter(word[1]) || (word[1] == '-' && jc_is_letter(word[2])));
}

/* Whether the value is a word of its own, and was not quoted to show that it is a value. */
static bool took_next_word(const char *typed, const char *value)
{
    size_t length = strcspn(typed, " \t=\"'");
    if (typed[length] == '\0')
        return typed[1] == '-' || !strstr(typed + 1, value);
    return jc_is_space(typed[length]) && !strpbrk(typed, "\"'");
}

static void check_word_for_swallowed(struct jc_advice_ctx *ctx, const struct jc_use *use)
{
    struct jc_arena *arena = ctx->arena;
    const char *name = use->option->name;
    if (!use->value || !looks_like_option(use->value) ||
        !took_next_word(jc_typed_text(ctx, use->span), use->value))
        return;
    jc_say_at(ctx, use->span,
              jc_format(arena,
                        "--%s has no value, so Slurm takes the next option, %s, as its value.",
                        name, jc_excerpt(arena, use->value)),
              jc_format(arena, "Write --%s=VALUE, or remove the option.", name));
}

static void check_swallowed(struct jc_advice_ctx *ctx)
{
    each_word(ctx, check_word_for_swallowed);
}

/* What Slurm's patterns for file names have in place of a variable. */
static const struct {
    const char *variable;
    const char *pattern;
} patterns[] = {
    {"SLURM_JOB_ID", "%j"},   {"SLURM_JOBID", "%j"},         {"SLURM_ARRAY_JOB_ID", "%A"},
    {"SLURM_JOB_NAME", "%x"}, {"SLURM_ARRAY_TASK_ID", "%a"}, {"USER", "%u"},
};

/* The length of the $NAME, ${...} or $(...) at `text`, or 0. */
static size_t expansion_length(const char *text)
{
    if (text[0] != '$')
        return 0;
    if (text[1] == '{' || text[1] == '(') {
        size_t inner = strcspn(text, "})");
        return inner + (text[inner] != '\0');
    }
    size_t name = jc_word_length(text + 1, "_");
    return name ? 1 + name : 0;
}

static const char *pattern_for(const char *expansion, size_t length)
{
    size_t braced = expansion[1] == '{' && expansion[length - 1] == '}';
    JC_EACH (row, patterns, JC_COUNT(patterns)) {
        size_t size = strlen(row->variable);
        if (length == 1 + size + 2 * braced &&
            memcmp(expansion + 1 + braced, row->variable, size) == 0)
            return row->pattern;
    }
    return NULL;
}

/* `typed` with a pattern for each variable, or NULL if one of them has none. */
static const char *with_patterns(struct jc_arena *arena, const char *typed)
{
    struct jc_buffer result = {.arena = arena};
    /* A backslash in a file's name turns the patterns off. */
    if (strpbrk(typed, "\\~"))
        return NULL;
    for (const char *dollar = NULL; (dollar = strchr(typed, '$'));) {
        size_t length = expansion_length(dollar);
        const char *pattern = length ? pattern_for(dollar, length) : NULL;
        if (!pattern)
            return NULL;
        jc_buffer_add_bytes(&result, typed, (size_t)(dollar - typed));
        jc_buffer_add(&result, pattern);
        typed = dollar + length;
    }
    jc_buffer_add(&result, typed);
    return jc_buffer_text(&result);
}

static bool takes_patterns(enum jc_option_id id)
{
    return names_log(id) || id == JC_OPTION_INPUT;
}

/* The first thing in the value that a shell would have expanded, or NULL. */
static const char *first_expansion(struct jc_arena *arena, const struct jc_use *use)
{
    enum jc_option_id id = use->option->id;
    if (use->value[0] == '~' && (takes_patterns(id) || id == JC_OPTION_CHDIR))
        return "~";
    for (const char *text = use->value; (text = strchr(text, '$')); text++) {
        size_t length = expansion_length(text);
        if (length)
            return jc_excerpt(arena, jc_copy_bytes(arena, text, length));
    }
    return NULL;
}

/* Whether the job has a folder, or an input, whose name really holds the $. */
static bool uses_literal_path(const struct jc_advice_ctx *ctx, const struct jc_use *use)
{
    struct jc_arena *arena = ctx->arena;
    char *path = jc_copy(arena, use->value);
    if (names_log(use->option->id))
        *(strrchr(path, '/') ? strrchr(path, '/') : path) = '\0';
    if (!strchr(path, '$'))
        return false;
    const char *base = ctx->request->work_dir;
    return !ctx->job->exists ||
           ctx->job->exists(*path == '/' || !base ? path : jc_format(arena, "%s/%s", base, path));
}

static void check_expansion(struct jc_advice_ctx *ctx, const struct jc_use *use)
{
    struct jc_arena *arena = ctx->arena;
    enum jc_option_id id = use->option->id;
    /* A comment is free text, and a site's plugin may expand what it likes. */
    if (use->span.origin != JC_FROM_SCRIPT || id == JC_OPTION_COMMENT || id == JC_OPTION_SITE ||
        id == JC_OPTION_WRAP)
        return;
    const char *expansion = first_expansion(arena, use);
    if (!expansion)
        return;
    struct jc_finding problem = {
        .message = jc_format(arena, "Nothing expands %s in a directive: Slurm reads '%s' as it is.",
                             expansion, jc_excerpt(arena, use->value)),
        .hint = jc_format(arena, "Write %s out in full, or give --%s on sbatch's command line.",
                          id == JC_OPTION_MAIL_USER ? "the address" : "it", use->option->name),
        .span = use->span,
    };
    const char *typed = jc_typed_text(ctx, use->span);
    if (takes_patterns(id) && strchr(typed, '$'))
        problem.replacement = with_patterns(arena, typed);
    if (problem.replacement) {
        problem.replaced = use->span;
        problem.unsafe = uses_literal_path(ctx, use);
        problem.hint = jc_format(arena, "Write %s, which Slurm fills in.",
                                 jc_excerpt(arena, problem.replacement));
    }
    jc_advice_give(ctx, problem);
}

const struct jc_advisor jc_single_dash = {
    .id = "single-dash",
    .level = JC_WARNING,
    .summary = "A long option has only one dash.",
    .explanation = "After one dash, sbatch takes one letter as the option and the rest of the word "
                   "as its value. So -mem=4G is -m em=4G, which it refuses as a distribution, and "
                   "-output=x is -o utput=x, which it accepts. Write two dashes.",
    .whole_script = true,
    .check = check_dashes,
};

const struct jc_advisor jc_swallowed_option = {
    .id = "swallowed-option",
    .level = JC_WARNING,
    .summary = "An option has no value, and takes the next option as one.",
    .explanation = "sbatch joins all directives into one command line. An option that needs a "
                   "value takes the next word, even from the next line, and the option that the "
                   "word was meant to be is lost. Give the value, or remove the option.",
    .whole_script = true,
    .check = check_swallowed,
};

const struct jc_advisor jc_not_expanded = {
    .id = "not-expanded",
    .level = JC_WARNING,
    .summary = "A directive holds a $variable or a ~, which nothing expands.",
    .explanation = "To the shell a directive is a comment, and sbatch expands nothing in it. Write "
                   "the value out, or give the option on the command line, where your shell "
                   "expands it. In --output, --error and --input, Slurm fills in %j (the job's "
                   "id), %x (its name), %u (the user), and %A and %a (an array's id and index).",
    .whole_script = true,
    .inspect = check_expansion,
};
