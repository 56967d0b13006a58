/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/judge/bounds.h"

#include <inttypes.h>
#include <string.h>

#include "lib/syntax/array.h"
#include "lib/syntax/hostlist.h"

enum {
    SHORT_TEXT = 8 << 10,
    LONG_TEXT = 64 << 10,
    HUGE_TEXT = 1 << 20,
    MOST_ENTRIES = 256,
    MOST_RESOURCES = 64,
    MOST_NODES = 100000
};

struct bound {
    size_t bytes;
    const char *hint;
    /* For a list, whose cost follows its items more than its length. */
    int64_t (*count)(const char *text);
    int64_t most;
    const char *items;
};

static int64_t count_entries(const char *text)
{
    int64_t entries = 1;
    for (; *text; text++)
        entries += *text == ',' || *text == ';' || *text == '|';
    return entries;
}

static const struct bound plain = {.bytes = SHORT_TEXT, .hint = "Shorten it."};
static const struct bound prose = {.bytes = LONG_TEXT, .hint = "Shorten it."};
static const struct bound indices = {.bytes = LONG_TEXT,
                                     .hint = "Use ranges, such as --array=1-1000."};
static const struct bound jobs = {.bytes = HUGE_TEXT,
                                  .hint = "Submit those jobs as an array, and depend on that."};
static const struct bound partitions = {SHORT_TEXT, "Name only the partitions that suit the job.",
                                        count_entries, MOST_ENTRIES, "partitions"};
static const struct bound licenses = {SHORT_TEXT, "Name each licence once, as NAME:COUNT.",
                                      count_entries, MOST_ENTRIES, "licences"};
static const struct bound resources = {SHORT_TEXT, "Name each resource once, as NAME:COUNT.",
                                       count_entries, MOST_RESOURCES, "resources"};
static const struct bound nodes = {HUGE_TEXT, "Name fewer nodes, or choose them with --constraint.",
                                   jc_hostlist_count, MOST_NODES, "nodes"};

/* Any other text is `plain`. */
static const struct bound *const bounds[JC_FIELD_COUNT] = {
    [JC_FIELD_PARTITION] = &partitions,    [JC_FIELD_LICENSES] = &licenses,
    [JC_FIELD_COMMENT] = &prose,           [JC_FIELD_ADMIN_COMMENT] = &prose,
    [JC_FIELD_SITE_OPTIONS] = &prose,      [JC_FIELD_DEPENDENCY] = &jobs,
    [JC_FIELD_ARRAY] = &indices,           [JC_FIELD_NODELIST] = &nodes,
    [JC_FIELD_EXCLUDE] = &nodes,           [JC_FIELD_GRES] = &resources,
    [JC_FIELD_GRES_PER_JOB] = &resources,  [JC_FIELD_GRES_PER_SOCKET] = &resources,
    [JC_FIELD_GRES_PER_TASK] = &resources,
};

/* What is wrong with the text, worded to follow "The value of --option". NULL if nothing is. */
static const char *excess(struct jc_arena *arena, enum jc_field field, const struct bound *bound,
                          const char *text)
{
    size_t length = strlen(text);
    if (length > bound->bytes)
        return jc_format(arena, "is %zu bytes long, over the limit of %zu", length, bound->bytes);
    if (bound->count && bound->count(text) > bound->most)
        return jc_format(arena, "names more than the limit of %" PRId64 " %s", bound->most,
                         bound->items);
    /* An array that cannot be parsed is refused, because a limit on jobs could not count its
     * tasks. */
    struct jc_array array;
    const char *problem = field == JC_FIELD_ARRAY ? jc_array_parse(arena, text, &array) : NULL;
    return problem ? jc_format(arena, "cannot be read: %s", problem) : NULL;
}

static void check(struct jc_arena *arena, enum jc_field field, const char *text,
                  struct jc_verdict *verdict)
{
    const struct jc_field_info *info = &jc_field_table[field];
    const struct bound *bound = bounds[field] ? bounds[field] : &plain;
    const char *problem = excess(arena, field, bound, text);
    if (problem)
        *JC_APPEND(arena, verdict->findings, verdict->finding_count) = (struct jc_finding){
            .id = JC_RESERVED_ID,
            .level = JC_ERROR,
            .field = field,
            .message = jc_format(arena, "The value of %s %s.",
                                 info->option ? info->option : info->name, problem),
            .hint = bound->hint,
        };
}

const struct jc_verdict *jc_refuse_out_of_bounds(struct jc_arena *arena,
                                                 const struct jc_request *stored,
                                                 const struct jc_request *request)
{
    struct jc_verdict refusal = {0};
    jc_fields fields = stored ? jc_request_compare(stored, request) : jc_request_given(request);
    JC_EACH_FIELD (field, fields) {
        const char *text = jc_request_get(request, field).text;
        if (text)
            check(arena, field, text, &refusal);
    }
    if (!refusal.finding_count)
        return NULL;
    refusal.request = *request;
    return memcpy(JC_NEW(arena, struct jc_verdict), &refusal, sizeof refusal);
}
