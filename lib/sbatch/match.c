/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Matches words to options as getopt_long does in each client's _set_options (22.05 to 26.05), but
 * keeps no global state and goes on past errors. All of a part's directives form one list, so a
 * value may come from the next line. */
#include <string.h>

#include "lib/base/nearest.h"
#include "lib/sbatch/reading.h"

struct matcher {
    struct jc_reading *reading;
    struct jc_arena *arena;
    const struct jc_dialect *dialect;
    const struct jc_word *word; /* the one being read */
    const struct jc_word *end;
};

static void report(struct matcher *matcher, const char *id, const char *message, const char *hint)
{
    jc_reading_report(matcher->reading,
                      (struct jc_finding){
                          .id = id, .message = message, .hint = hint, .span = matcher->word->span});
}

static const struct jc_word *next_word(const struct matcher *matcher)
{
    const struct jc_word *next = matcher->word + 1;
    return next != matcher->end && next->part == matcher->word->part ? next : NULL;
}

/* After a mistake, plain words on the same line are most likely a part of it. */
static void skip_plain_words(struct matcher *matcher)
{
    const struct jc_word *next = NULL;
    while ((next = next_word(matcher)) && next->span.line == matcher->word->span.line &&
           next->text[0] != '-')
        matcher->word = next;
}

static void take_next_word(struct matcher *matcher, struct jc_use *use)
{
    const struct jc_word *value = ++matcher->word;
    use->value = value->text;
    if (use->span.typed) {
        use->span.typed = jc_format(matcher->arena, "%s %s", use->span.typed, value->text);
    } else if (use->span.line == value->span.line) {
        use->span.end = value->span.end;
        use->span.width = value->span.column + value->span.width - use->span.column;
    }
}

static void add_use(struct matcher *matcher, const struct jc_option *option, const char *attached)
{
    struct jc_arena *arena = matcher->arena;
    struct jc_submission *submission = matcher->reading->submission;
    struct jc_use use = {option, attached, matcher->word->span, matcher->word->part, false};
    if (attached && option->value == JC_VALUE_NONE) {
        report(matcher, "unexpected-value", jc_format(arena, "--%s takes no value.", option->name),
               jc_format(arena, "Write just --%s.", option->name));
        return;
    }
    if (!attached && option->value == JC_VALUE_REQUIRED) {
        if (!next_word(matcher)) {
            report(matcher, "missing-value", jc_format(arena, "--%s needs a value.", option->name),
                   jc_format(arena, "Write --%s=VALUE, or remove the option.", option->name));
            return;
        }
        take_next_word(matcher, &use);
    }
    *JC_APPEND(arena, submission->uses, submission->use_count) = use;
}

static const char *hint_for_unknown(struct matcher *matcher, const char *name)
{
    struct jc_arena *arena = matcher->arena;
    const struct jc_dialect *dialect = matcher->dialect;
    JC_EACH (option, jc_option_table, JC_COUNT(jc_option_table))
        if ((option->clients & dialect->client) && jc_equal(option->name, name))
            return jc_format(arena, "It %s Slurm %s, and this is %s.",
                             option->first > dialect->release ? "came with" : "was last in",
                             jc_release_name(arena, option->first > dialect->release
                                                        ? option->first
                                                        : option->last),
                             jc_release_name(arena, dialect->release));
    struct jc_nearest nearest = {.typed = name};
    JC_EACH (option, dialect->options, dialect->option_count)
        jc_nearest_offer(&nearest, option->name);
    if (nearest.best)
        return jc_format(arena, "Did you mean --%s?", nearest.best);
    return "See 'man sbatch' for the options.";
}

static void report_no_match(struct matcher *matcher, const char *name,
                            struct jc_option_matches matches)
{
    struct jc_arena *arena = matcher->arena;
    if (matcher->reading->submission->problem_count == JC_MAX_PROBLEMS)
        return;
    const char *shown = jc_excerpt(arena, name);
    if (!matches.count || !*name) {
        report(matcher, "unknown-option", jc_format(arena, "There is no option --%s.", shown),
               hint_for_unknown(matcher, name));
        return;
    }
    struct jc_strings names = {0};
    JC_EACH (option, matches.items, matches.count)
        jc_strings_add(arena, &names, jc_format(arena, "--%s", option->name));
    report(matcher, "ambiguous-option",
           jc_format(arena, "--%s is short for more than one option.", shown),
           jc_format(arena, "Write %s.", jc_join_words(arena, names, "or")));
}

static void match_long(struct matcher *matcher, const char *text)
{
    const char *equals = strchr(text, '=');
    const char *name = equals ? jc_copy_bytes(matcher->arena, text, (size_t)(equals - text)) : text;
    struct jc_option_matches matches = jc_dialect_find(matcher->dialect, name);
    if (matches.count == 1) {
        add_use(matcher, matches.items, equals ? equals + 1 : NULL);
        return;
    }
    report_no_match(matcher, name, matches);
    skip_plain_words(matcher);
}

static void match_letters(struct matcher *matcher, const char *letters)
{
    const struct jc_dialect *dialect = matcher->dialect;
    for (; *letters; letters++) {
        unsigned char letter = (unsigned char)*letters;
        const struct jc_option *option =
            letter < JC_COUNT(dialect->by_letter) ? dialect->by_letter[letter] : NULL;
        if (!option) {
            report(matcher, "unknown-option",
                   jc_format(matcher->arena, "There is no option -%s.",
                             jc_printable(matcher->arena, (char[]){*letters, '\0'})),
                   "A long option starts with two dashes; see 'man sbatch'.");
            skip_plain_words(matcher);
            return;
        }
        bool takes_value = option->value != JC_VALUE_NONE;
        add_use(matcher, option, takes_value && letters[1] ? letters + 1 : NULL);
        if (takes_value)
            return;
    }
}

static void report_stray(struct matcher *matcher)
{
    report(matcher, "stray-word",
           jc_format(matcher->arena, "'%s' is neither an option nor an option's value.",
                     jc_excerpt(matcher->arena, matcher->word->text)),
           "Quote a value that holds spaces, and write --option=value with none around the =.");
    skip_plain_words(matcher);
}

/* The options of salloc and srun end at the command, whose arguments are the rest of the part. */
static void take_command(struct matcher *matcher)
{
    struct jc_submission *submission = matcher->reading->submission;
    if (jc_equal(matcher->word->text, "--"))
        matcher->word++;
    if (!submission->command)
        submission->command = matcher->word->text;
    while (next_word(matcher))
        matcher->word++;
}

void jc_match_options(struct jc_reading *reading, struct jc_words words)
{
    if (!words.count)
        return;
    struct matcher matcher = {reading, reading->arena, reading->invocation->dialect, words.items,
                              words.items + words.count};
    for (; matcher.word != matcher.end; matcher.word++) {
        const char *text = matcher.word->text;
        /* "--" ends the options, which is harmless only if nothing follows. */
        bool is_end = jc_equal(text, "--");
        bool is_plain = text[0] != '-' || !text[1] || (is_end && next_word(&matcher));
        if (is_plain && (matcher.dialect->client != JC_SBATCH || reading->ends_at_script))
            take_command(&matcher);
        else if (is_plain)
            report_stray(&matcher);
        else if (text[1] != '-')
            match_letters(&matcher, text + 1);
        else if (!is_end)
            match_long(&matcher, text + 2);
    }
}
