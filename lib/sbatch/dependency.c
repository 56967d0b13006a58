/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The syntax of --dependency. The clients send it unchecked, and the controller parses it: in
 * update_job_dependency up to 25.05, and in the stricter _parse_dependency_str from 25.11. Whether
 * the jobs exist is not checked here. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/sbatch/reading.h"

struct parser {
    const char *at;
    bool strict;
    char separator; /* the one that the conditions so far are joined with, or 0 */
    /* The last ':' and the last '(' in the text, or NULL. Slurm searches all the rest of the text
     * for them, not only the current condition. */
    const char *last_colon;
    const char *last_bracket;
};

static const char *const kinds[] = {
    "after:", "afterany:", "afterburstbuffer:", "aftercorr:", "afterok:", "afternotok:", "expand:"};

static bool take(struct parser *parser, const char *word)
{
    bool found = strncasecmp(parser->at, word, strlen(word)) == 0;
    parser->at += found ? strlen(word) : 0;
    return found;
}

static bool is_at_one_of(const struct parser *parser, const char *characters)
{
    return !*parser->at || strchr(characters, *parser->at);
}

static bool is_ahead(const struct parser *parser, const char *place)
{
    return place && place >= parser->at;
}

static long take_number(struct parser *parser)
{
    char *end = NULL;
    long number = strtol(parser->at, &end, 10);
    parser->at = end;
    return number;
}

/* Reads 12, 12_3, 12_* or 12_[3-5]. Slurm first turns the last form into 12_3:12_4:12_5
 * (_xlate_array_dep). */
static bool take_job(struct parser *parser, bool may_be_several)
{
    if ((uint32_t)take_number(parser) == 0)
        return false;
    if (!take(parser, "_") || take(parser, "*"))
        return true;
    const char *index = parser->at;
    if (take(parser, "[")) {
        bool is_several = index[strcspn(index, ",-]")] != ']';
        parser->at += strcspn(parser->at, "]");
        return parser->at > index + 1 && take(parser, "]") && (may_be_several || !is_several);
    }
    take_number(parser);
    return parser->at > index || !parser->strict;
}

/* Skips a state as squeue prints it, such as "(unfulfilled)". Slurm also skips any text between
 * here and the state. */
static bool take_state(struct parser *parser)
{
    if (!is_ahead(parser, parser->last_bracket))
        return true;
    parser->at += strcspn(parser->at, ")");
    return take(parser, ")");
}

static bool take_jobs(struct parser *parser)
{
    do {
        if (!take_job(parser, true) || (!parser->strict && !is_at_one_of(parser, ",?:+(")) ||
            (take(parser, "+") && (int)take_number(parser) <= 0) || !take_state(parser))
            return false;
    } while (take(parser, ":"));
    return true;
}

static bool take_condition(struct parser *parser)
{
    if (take(parser, "singleton"))
        return take_state(parser) && is_at_one_of(parser, ",?");
    if (jc_is_digit(*parser->at) && !is_ahead(parser, parser->last_colon)) {
        /* Only a comma may follow a bare job id, even if '?' joined the earlier conditions. */
        parser->separator = '\0';
        return take_job(parser, false) && is_at_one_of(parser, ",");
    }
    JC_EACH (kind, kinds, JC_COUNT(kinds))
        if (take(parser, *kind))
            return take_jobs(parser);
    return false;
}

/* NULL if the controller takes `text`. */
static const char *hint_for(const char *text, int release)
{
    static const char syntax[] = "Write a kind and job ids, as in afterok:123:124, or singleton. "
                                 "The kinds are after, afterany, afterok, afternotok, aftercorr "
                                 "and afterburstbuffer.";
    struct parser parser = {text, release >= 2511, '\0', strrchr(text, ':'), strrchr(text, '(')};
    if (jc_equal(text, "0"))
        return NULL;
    for (; take_condition(&parser); parser.separator = *parser.at++) {
        if (*parser.at != ',' && *parser.at != '?')
            return *parser.at && parser.strict ? syntax : NULL;
        if (parser.strict && parser.separator && parser.separator != *parser.at)
            return "Join the conditions with ',' (all of them) or with '?' (any), not with both.";
    }
    if (text[strlen(text) - 1] == ':')
        return "Put a job id after the colon. If a variable should give it, that is empty.";
    return syntax;
}

void jc_check_dependency(struct jc_settings *settings)
{
    struct jc_reading *reading = settings->reading;
    const struct jc_use *use = settings->part.set_by[JC_FIELD_DEPENDENCY];
    if (!use || use == reading->checked_dependency || reading->invocation->client_checks_only)
        return;
    reading->checked_dependency = use;
    const char *hint = hint_for(use->value, reading->release);
    if (hint)
        jc_reading_bad_value(reading, use, hint);
}
