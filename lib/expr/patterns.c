/* Globs and regular expressions. The text is a user's, so the work on it is bounded. */
#define PCRE2_CODE_UNIT_WIDTH 8

#include <pcre2.h>
#include <string.h>

#include "lib/expr/tree.h"

/* PCRE2 before 10.34, as on EL8, lacks this option and reports stray bytes as an error. */
#ifndef PCRE2_MATCH_INVALID_UTF
#define PCRE2_MATCH_INVALID_UTF 0
#endif

enum {
    HEAP_KIB = 4096,
    STEPS_PER_MATCH = 1000
};

/* Whether `c` is in the set that follows "[". `*end` moves past the set, if it has a "]". */
static bool in_set(const char *set, unsigned char c, const char **end)
{
    bool negated = *set == '!' || *set == '^';
    const unsigned char *at = (const unsigned char *)set + negated;
    const char *close = *at ? strchr((const char *)at + 1, ']') : NULL;
    if (!close)
        return c == '[';
    bool found = false;
    for (; (const char *)at < close; at++) {
        bool is_range = at[1] == '-' && (const char *)at + 2 < close;
        found = found || (is_range ? c >= at[0] && c <= at[2] : c == *at);
        at += is_range ? 2 : 0;
    }
    *end = close + 1;
    return found != negated;
}

/* After a mismatch it is enough to go back to the last star. */
static bool is_like(const struct jc_expr *call, struct jc_run *run, const char *text,
                    const char *glob)
{
    const char *after_star = NULL;
    const char *resume = text;
    while (*text) {
        const char *next = glob + 1;
        jc_run_spend(call, run, 1);
        if (*glob == '*') {
            glob = after_star = next;
            resume = text;
        } else if (*glob == '[' ? in_set(next, (unsigned char)*text, &next)
                                : *glob == '?' || *glob == *text) {
            for (text++; *glob == '?' && !jc_starts_character(*text);)
                text++;
            glob = next;
        } else if (after_star) {
            glob = after_star;
            text = ++resume;
        } else {
            return false;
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

static struct jc_value apply_like(const struct jc_expr *call, struct jc_run *run,
                                  const struct jc_value *operands)
{
    struct jc_value globs =
        jc_operand_is(call, 1, JC_KIND_TEXT) ? jc_list(&operands[1], 1) : operands[1];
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
    pattern->code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
                                  options | PCRE2_ANCHORED | PCRE2_UTF | PCRE2_MATCH_INVALID_UTF |
                                      PCRE2_DOLLAR_ENDONLY | PCRE2_DOTALL,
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

/* The first group's text, or "" if it took no part. NULL if the pattern does not match. */
static const char *match(const struct jc_expr *call, struct jc_run *run, const char *text)
{
    const struct pattern *pattern = call->prepared;
    jc_run_spend(call, run, STEPS_PER_MATCH);
    pcre2_match_data *data = pcre2_match_data_create_from_pattern(pattern->code, NULL);
    if (!data)
        jc_fail_memory(run->arena);
    int groups = pcre2_match(pattern->code, (PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, 0, 0, data,
                             pattern->limits);
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(data);
    size_t start = groups > 1 && bounds[2] < bounds[3] ? bounds[2] : 0;
    size_t end = groups > 1 && bounds[2] < bounds[3] ? bounds[3] : 0;
    pcre2_match_data_free(data);
    if (groups == PCRE2_ERROR_NOMEMORY)
        jc_fail_memory(run->arena);
    bool has_stray_bytes = groups <= PCRE2_ERROR_UTF8_ERR1 && groups >= PCRE2_ERROR_UTF8_ERR21;
    if (groups < 0 && groups != PCRE2_ERROR_NOMATCH && !has_stray_bytes)
        jc_run_fail(call, run, "the pattern runs away");
    return groups < 0 ? NULL : jc_copy_bytes(run->arena, text + start, end - start);
}

static const struct jc_type *check_matches(struct jc_parser *parser, struct jc_expr *call)
{
    call->prepared = compile_operand(parser, call, PCRE2_ENDANCHORED);
    return call->prepared ? &jc_flag_type : NULL;
}

static struct jc_value apply_matches(const struct jc_expr *call, struct jc_run *run,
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

static struct jc_value apply_capture(const struct jc_expr *call, struct jc_run *run,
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
