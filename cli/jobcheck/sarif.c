/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Results as SARIF 2.1.0, for code review tools and editors: one run, with a line for each rule
 * and each result. */
#include <string.h>

#include "cli/jobcheck/document.h"
#include "cli/jobcheck/format.h"
#include "cli/jobcheck/topics.h"

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

static json_t *content_of(const char *text)
{
    return json_pack("{s:o}", "text", jc_json_text(text));
}

/* In a message a single brace would mark a placeholder. */
static json_t *message_of(struct jc_arena *arena, const char *text)
{
    struct jc_buffer doubled = {.arena = arena};
    for (const char *brace = NULL; (brace = strpbrk(text, "{}")); text = brace + 1) {
        jc_buffer_add_bytes(&doubled, text, (size_t)(brace + 1 - text));
        jc_buffer_add_bytes(&doubled, brace, 1);
    }
    jc_buffer_add(&doubled, text);
    return content_of(jc_buffer_text(&doubled));
}

static json_t *rule_of(struct jc_arena *arena, const struct jc_topic *topic)
{
    json_t *details = message_of(arena, topic->explanation);
    return json_pack("{s:s, s:o, s:O, s:O, s:{s:s}, s:{s:[s]}}", "id", topic->id,
                     "shortDescription", message_of(arena, topic->summary), "fullDescription",
                     details, "help", details, "defaultConfiguration", "level",
                     jc_level_name(topic->level), "properties", "tags", topic->source);
}

/* A relative path stays relative, so that a reader resolves it against its own checkout. */
static json_t *artifact_of(struct jc_arena *arena, const char *path)
{
    struct jc_buffer uri = {.arena = arena};
    jc_buffer_add(&uri, *path == '/' ? "file://" : "");
    for (const char *c = path; *c; c++) {
        if (jc_is_letter(*c) || jc_is_digit(*c) || strchr("/-._~", *c))
            jc_buffer_add_bytes(&uri, c, 1);
        else
            jc_buffer_format(&uri, "%%%02X", (unsigned char)*c);
    }
    return json_pack("{s:s}", "uri", jc_buffer_text(&uri));
}

static json_t *region_of(struct jc_region region)
{
    return json_pack("{s:i, s:i, s:i, s:i}", "startLine", region.line, "startColumn", region.column,
                     "endLine", region.end_line, "endColumn", region.end_column);
}

/* Review tools pass over a result that has no region, so one with no place gets the first line. */
static json_t *place_of(const struct jc_span *span)
{
    if (!span->line || !span->column)
        return json_pack("{s:i}", "startLine", (int)jc_max(span->line, 1));
    return region_of(
        (struct jc_region){span->line, span->column, span->line, span->column + span->width});
}

static json_t *fixes_of(struct jc_arena *arena, json_t *artifact, struct jc_region replaced,
                        const struct jc_finding *finding)
{
    json_t *replacement = json_pack("{s:o, s:o}", "deletedRegion", region_of(replaced),
                                    "insertedContent", content_of(finding->replacement));
    return json_pack("[{s:o, s:[{s:O, s:[o]}], s:{s:b}}]", "description",
                     message_of(arena, finding->hint ? finding->hint : finding->message),
                     "artifactChanges", "artifactLocation", artifact, "replacements", replacement,
                     "properties", "unsafe", finding->unsafe);
}

static json_t *result_of(struct jc_arena *arena, const struct jc_result *result, json_t *artifact,
                         const struct jc_finding *finding)
{
    const char *text = jc_format(arena, "%s.%s%s", jc_headline(arena, finding),
                                 finding->hint ? " " : "", finding->hint ? finding->hint : "");
    json_t *entry = json_pack("{s:s, s:s, s:o, s:[{s:{s:O, s:o}}]}", "ruleId", finding->id, "level",
                              jc_level_name(finding->level), "message", message_of(arena, text),
                              "locations", "physicalLocation", "artifactLocation", artifact,
                              "region", place_of(&finding->span));
    struct jc_region replaced;
    if (jc_repair_region(result, finding, &replaced))
        json_object_set_new(entry, "fixes", fixes_of(arena, artifact, replaced, finding));
    return entry;
}

static void open_sarif(struct jc_arena *arena, const struct jc_output *output)
{
    struct jc_topics topics = jc_all_topics(arena, output->checker->policy);
    size_t printed = 0;
    jc_json_use(arena);
    fputs("{\"$schema\": \"" SCHEMA "\", \"version\": \"2.1.0\", \"runs\": [{\n"
          "\"columnKind\": \"unicodeCodePoints\", \"newlineSequences\": [\"\\n\"],\n"
          "\"tool\": {\"driver\": {\"name\": \"jobcheck\", \"version\": \"" JC_VERSION
          "\", \"rules\": [",
          stdout);
    JC_EACH (topic, topics.items, topics.count)
        jc_json_print_item(rule_of(arena, topic), &printed);
    fputs("\n]}}, \"results\": [", stdout);
}

static void print_sarif(struct jc_arena *arena, struct jc_output *output,
                        const struct jc_result *result)
{
    jc_json_use(arena);
    json_t *artifact = artifact_of(arena, result->path);
    if (result->outcome == JC_OUTCOME_ERROR) {
        struct jc_finding trouble = {
            .id = JC_RESERVED_ID,
            .level = JC_ERROR,
            .message = jc_format(arena, "The script was not checked: %s", result->error.message),
        };
        jc_json_print_item(result_of(arena, result, artifact, &trouble), &output->entries);
    }
    JC_EACH (finding, result->findings, result->finding_count)
        jc_json_print_item(result_of(arena, result, artifact, finding), &output->entries);
}

static void close_sarif(const struct jc_output *output)
{
    printf("\n], \"invocations\": [{\"executionSuccessful\": %s}]}]}\n",
           output->incomplete ? "false" : "true");
}

const struct jc_format jc_sarif_format = {"sarif", false, open_sarif, print_sarif, close_sarif};
