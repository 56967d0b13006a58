/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Globs and regular expressions. The text is a user's, so the work on it is bounded. */
#define PCRE2_CODE_UNIT_WIDTH 8

#include <pcre2.h>
#include <string.h>

#include "lib/expr/tree.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

enum {
    HEAP_KIB = 4096,
    STEPS_PER_MATCH = 1000
};

/* Whether `c` is in the set that follows "[". `*end` moves past the set, if it has a "]". */
static bool in_set(const char *set, uint32_t c, const char **end)
{
    bool negated = *set == '!' || *set == '^';
    const char *at = set + negated;
    const char *close = *at ? strchr(at + 1, ']') : NULL;
    if (!close)
        return c == '[';
    bool found = false;
    while (at < close) {
        uint32_t first = jc_take_character(&at);
        uint32_t last = first;
        if (*at == '-' && at + 1 < close) {
            at++;
            last = jc_take_character(&at);
        }
        found = found || (c >= first && c <= last);
    }
    *end = close + 1;
    return found != negated;
}

/* Whether one character of the text suits the start of the glob. Both move on. */
static bool take_alike(const char **text, const char **glob)
{
    if (!**glob)
        return false;
    uint32_t c = jc_take_character(text);
    uint32_t wanted = jc_take_character(glob);
    return wanted == '[' ? in_set(*glob, c, glob) : wanted == '?' || wanted == c;
}

/* After a mismatch it is enough to go back to the last star. */
static bool is_like(const struct jc_expr *call, struct jc_expr_run *run, const char *text,
                    const char *glob)
{
    const char *after_star = NULL;
    const char *resume = text;
    while (*text) {
        jc_run_spend(call, run, 1);
        if (*glob == '*') {
            after_star = ++glob;
            resume = text;
        } else if (!take_alike(&text, &glob)) {
            if (!after_star)
                return false;
            jc_take_character(&resume);
            glob = after_star;
            text = resume;
        }
    }
    return !glob[strspn(glob, "*")];
}

static const struct jc_type *check_like(struct jc_parser *parser, struct jc_expr *call)
{
    (void)parser;
    bool has_globs = jc_operand_is(call, 1, JC_KIND_TEXT) ||
                     jc_is_list_of(jc_operand_type(call, 1), JC_KIND_TEXT);
    return jc_operand_is(call, 0, JC_KIND_TEXT) && has_globs ? &jc_flag_type : NULL;
}

static struct jc_value apply_like(const struct jc_expr *call, struct jc_expr_run *run,
                                  const struct jc_value *operands)
{
    struct jc_value globs =
        jc_operand_is(call, 1, JC_KIND_TEXT) ? jc_list(&operands[1], 1) : operands[1];
    const struct jc_text_index *index = jc_index_of(globs);
    if (index && jc_map_get(&index->plain, operands[0].text))
        return jc_flag(true);
    if (index)
        globs = jc_list(index->globs, index->glob_count);
    JC_EACH (glob, globs.items, globs.count) {
        jc_run_spend(call, run, 1);
        if (is_like(call, run, operands[0].text, glob->text))
            return jc_flag(true);
    }
    return jc_flag(false);
}

struct pattern {
    pcre2_code *code;
    pcre2_match_context *limits;
};

static void free_pattern(void *resource)
{
    struct pattern *pattern = resource;
    pcre2_code_free(pattern->code);
    pcre2_match_context_free(pattern->limits);
}

static const struct pattern *compile(struct jc_parser *parser, const struct jc_expr *source,
                                     const char *text, uint32_t options)
{
    struct pattern *pattern = JC_NEW(parser->arena, struct pattern);
    int failure = 0;
    PCRE2_SIZE offset = 0;
    jc_arena_defer(parser->arena, free_pattern, pattern);
    pattern->code =
        pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                      options | PCRE2_ANCHORED | PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_DOTALL,
                      &failure, &offset, NULL);
    if (!pattern->code && failure != PCRE2_ERROR_HEAP_FAILED) {
        PCRE2_UCHAR cause[128];
        pcre2_get_error_message(failure, cause, sizeof cause);
        jc_parser_fail(parser, source->start, "bad pattern: %s", (const char *)cause);
    }
    pattern->limits = pcre2_match_context_create(NULL);
    if (!pattern->code || !pattern->limits)
        jc_fail_memory(parser->arena);
    pcre2_set_match_limit(pattern->limits, JC_PATTERN_MAX_STEPS);
    pcre2_set_heap_limit(pattern->limits, HEAP_KIB);
    return pattern;
}

/* A pattern is compiled once, so it must be known when the file is loaded. */
static const struct pattern *compile_operand(struct jc_parser *parser, const struct jc_expr *call,
                                             uint32_t options)
{
    const struct jc_expr *source = call->operands[1];
    if (!jc_operand_is(call, 0, JC_KIND_TEXT) || !jc_operand_is(call, 1, JC_KIND_TEXT))
        return NULL;
    if (source->evaluate)
        jc_parser_fail(parser, source->start,
                       "a pattern must be a text in quotes; 'like' takes any");
    return compile(parser, source, source->constant.text, options);
}

/* A pattern sees each stray byte as U+FFFD. PCRE2's own way with them, PCRE2_MATCH_INVALID_UTF,
 * cuts the text there and is content if one piece matches. */
static const char *as_valid_utf8(struct jc_arena *arena, const char *text)
{
    struct jc_buffer valid = {.arena = arena};
    const char *copied = text;
    for (const char *c = text; *c;) {
        if (jc_take_character(&c) < JC_STRAY_BYTE)
            continue;
        jc_buffer_add_bytes(&valid, copied, (size_t)(c - 1 - copied));
        jc_buffer_add(&valid, REPLACEMENT_CHARACTER);
        copied = c;
    }
    if (copied == text)
        return text;
    jc_buffer_add(&valid, copied);
    return jc_buffer_text(&valid);
}

/* The place in `text` that `offset` has in as_valid_utf8(text). */
static const char *original_place(const char *text, size_t offset)
{
    for (size_t passed = 0; *text && passed < offset;) {
        const char *start = text;
        bool is_stray = jc_take_character(&text) >= JC_STRAY_BYTE;
        passed += is_stray ? strlen(REPLACEMENT_CHARACTER) : (size_t)(text - start);
    }
    return text;
}

/* The first group's text, or "" if it took no part. NULL if the pattern does not match. */
static const char *match(const struct jc_expr *call, struct jc_expr_run *run, const char *text)
{
    const struct pattern *pattern = call->prepared;
    jc_run_spend(call, run, STEPS_PER_MATCH);
    const char *valid = as_valid_utf8(run->arena, text);
    pcre2_match_data *data = pcre2_match_data_create_from_pattern(pattern->code, NULL);
    if (!data)
        jc_fail_memory(run->arena);
    int groups = pcre2_match(pattern->code, (PCRE2_SPTR)valid, PCRE2_ZERO_TERMINATED, 0, 0, data,
                             pattern->limits);
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(data);
    bool captured = groups > 1 && bounds[2] < bounds[3];
    const char *start = original_place(text, captured ? bounds[2] : 0);
    const char *end = original_place(text, captured ? bounds[3] : 0);
    pcre2_match_data_free(data);
    if (groups == PCRE2_ERROR_NOMEMORY)
        jc_fail_memory(run->arena);
    if (groups < 0 && groups != PCRE2_ERROR_NOMATCH)
        jc_run_fail(call, run, "the pattern runs away");
    return groups < 0 ? NULL : jc_copy_bytes(run->arena, start, (size_t)(end - start));
}

static const struct jc_type *check_matches(struct jc_parser *parser, struct jc_expr *call)
{
    call->prepared = compile_operand(parser, call, PCRE2_ENDANCHORED);
    return call->prepared ? &jc_flag_type : NULL;
}

static struct jc_value apply_matches(const struct jc_expr *call, struct jc_expr_run *run,
                                     const struct jc_value *operands)
{
    return jc_flag(match(call, run, operands[0].text) != NULL);
}

/* PCRE2 starts its count of steps again at each place where it tries an unanchored pattern, so the
 * search is made part of the pattern. */
static const struct jc_type *check_capture(struct jc_parser *parser, struct jc_expr *call)
{
    const struct pattern *plain = compile_operand(parser, call, 0);
    const struct jc_expr *source = call->operands[1];
    uint32_t groups = 0;
    if (!plain)
        return NULL;
    pcre2_pattern_info(plain->code, PCRE2_INFO_CAPTURECOUNT, &groups);
    if (!groups)
        jc_parser_fail(parser, source->start, "the pattern needs a group in ( ) to capture");
    call->prepared =
        compile(parser, source, jc_format(parser->arena, ".*?(?:%s)", source->constant.text), 0);
    return &jc_text_type;
}

static struct jc_value apply_capture(const struct jc_expr *call, struct jc_expr_run *run,
                                     const struct jc_value *operands)
{
    return jc_text(match(call, run, operands[0].text));
}

const struct jc_function jc_pattern_operators[] = {
    {"like", 2, 2, check_like, apply_like, NULL},
    {"matches", 2, 2, check_matches, apply_matches, NULL},
    {0},
};

const struct jc_function jc_pattern_functions[] = {
    {"capture", 2, 2, check_capture, apply_capture, NULL},
    {0},
};
