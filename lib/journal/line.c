/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/journal/line.h"

#include <inttypes.h>

#include "lib/judge/records.h"

/* Past these a text or a list is cut, so that no request can fill the queue or the disk. */
enum {
    LONGEST_TEXT = 16384,
    LONGEST_LINE = 262144,
    LONGEST_EXCERPT = 200, /* of each text, once the line is over its limit */
    MOST_ITEMS = 1024
};

const char *const jc_journal_levels[] = {
    [JC_ERROR] = "error", [JC_WARNING] = "warning", [JC_NOTE] = "note", [JC_AUDIT] = "audit"};

struct writer {
    struct jc_buffer *line;
    bool has_cut;
};

static void add_escaped(struct jc_buffer *line, uint32_t character)
{
    if (character == '"' || character == '\\')
        jc_buffer_format(line, "\\%c", (char)character);
    else
        jc_buffer_format(line, "\\u%04" PRIx32, character < JC_STRAY_BYTE ? character : 0xfffdU);
}

/* Besides what JSON demands, this escapes what would act on a terminal or break a line in one. */
static bool needs_escape(uint32_t c)
{
    return c < ' ' || c == '"' || c == '\\' || (c >= 0x7f && c < 0xa0) ||
           (c >= 0x2028 && c <= 0x202e) || c >= JC_STRAY_BYTE;
}

static void add_text(struct writer *writer, const char *text)
{
    struct jc_buffer *line = writer->line;
    if (!text) {
        jc_buffer_add(line, "null");
        return;
    }
    const char *end =
        text + strnlen(text, line->length < LONGEST_LINE ? LONGEST_TEXT : LONGEST_EXCERPT);
    const char *plain = text;
    jc_buffer_add(line, "\"");
    while (text < end) {
        const char *start = text;
        uint32_t character = jc_take_character(&text);
        if (!needs_escape(character))
            continue;
        jc_buffer_add_bytes(line, plain, (size_t)(start - plain));
        add_escaped(line, character);
        plain = text;
    }
    jc_buffer_add_bytes(line, plain, (size_t)(text - plain));
    jc_buffer_add(line, *text ? "...\"" : "\"");
    writer->has_cut |= *text != '\0';
}

/* Adds a comma unless this is the first item of a list or an object. */
static void next_item(struct writer *writer)
{
    const struct jc_buffer *line = writer->line;
    if (!line->length || !strchr("[{", line->bytes[line->length - 1]))
        jc_buffer_add(writer->line, ",");
}

/* `start` is how the value begins, or all of it. */
static void add_key(struct writer *writer, const char *key, const char *start)
{
    next_item(writer);
    jc_buffer_add(writer->line, "\"");
    jc_buffer_add(writer->line, key);
    jc_buffer_add(writer->line, "\":");
    jc_buffer_add(writer->line, start);
}

static void put_text(struct writer *writer, const char *key, const char *text)
{
    add_key(writer, key, "");
    add_text(writer, text);
}

static void put_number(struct writer *writer, const char *key, int64_t number)
{
    if (number == JC_UNSET || number == JC_UNLIMITED)
        add_key(writer, key, number == JC_UNSET ? "null" : "\"unlimited\"");
    else
        add_key(writer, key, jc_format(writer->line->arena, "%" PRId64, number));
}

/* A flag that is off is left out. */
static void put_flag(struct writer *writer, const char *key, bool on)
{
    if (on)
        add_key(writer, key, "true");
}

static void put_texts(struct writer *writer, const char *key, struct jc_strings texts)
{
    add_key(writer, key, "[");
    writer->has_cut |= texts.count > MOST_ITEMS;
    for (size_t i = 0; i < texts.count && i < MOST_ITEMS; i++) {
        next_item(writer);
        add_text(writer, texts.items[i]);
    }
    jc_buffer_add(writer->line, "]");
}

static void put_value(struct writer *writer, const char *key, enum jc_field field,
                      struct jc_field_value value)
{
    if (value.text)
        put_text(writer, key, value.text);
    else if (value.number != JC_UNSET && jc_field_table[field].type == JC_FIELD_TYPE_FLAG)
        add_key(writer, key, value.number ? "true" : "false");
    else
        put_number(writer, key, value.number);
}

static void put_request(struct writer *writer, const char *key, const struct jc_request *request,
                        jc_fields fields)
{
    add_key(writer, key, "{");
    JC_EACH_FIELD (field, fields)
        put_value(writer, jc_field_table[field].name, field, jc_request_get(request, field));
    jc_buffer_add(writer->line, "}");
}

static void put_field_names(struct writer *writer, const char *key, jc_fields fields)
{
    struct jc_strings names = {0};
    JC_EACH_FIELD (field, fields)
        jc_strings_add(writer->line->arena, &names, jc_field_table[field].name);
    if (names.count)
        put_texts(writer, key, names);
}

static void open_item(struct writer *writer)
{
    next_item(writer);
    jc_buffer_add(writer->line, "{");
}

static void put_verdict(struct writer *writer, const struct jc_verdict *verdict)
{
    add_key(writer, "findings", "[");
    JC_EACH (finding, verdict->findings, verdict->finding_count) {
        open_item(writer);
        put_text(writer, "id", finding->id);
        put_text(writer, "level", jc_journal_levels[finding->level]);
        put_text(writer, "message", finding->message);
        put_text(writer, "hint", finding->hint);
        jc_buffer_add(writer->line, "}");
    }
    jc_buffer_add(writer->line, "]");
    add_key(writer, "edits", "[");
    JC_EACH (edit, verdict->edits, verdict->edit_count) {
        open_item(writer);
        put_text(writer, "id", edit->id);
        put_text(writer, "field", jc_field_table[edit->field].name);
        put_value(writer, "from", edit->field, edit->from);
        put_value(writer, "to", edit->field, edit->to);
        jc_buffer_add(writer->line, "}");
    }
    jc_buffer_add(writer->line, "]");
}

static bool are_alike(const struct jc_job_group *a, const struct jc_job_group *b)
{
    return jc_equal(a->partition, b->partition) && jc_equal(a->account, b->account) &&
           jc_equal(a->qos, b->qos);
}

/* The controller gives a group for each job, so those that are alike are added up. */
static void put_job_groups(struct writer *writer, const struct jc_facts *facts)
{
    struct jc_job_group *groups = NULL;
    size_t count = 0;
    JC_EACH (job, facts->job_groups, facts->job_group_count) {
        size_t i = 0;
        while (i < count && !are_alike(&groups[i], job))
            i++;
        if (i < count)
            groups[i].count += job->count;
        else if (count < MOST_ITEMS)
            *JC_APPEND(writer->line->arena, groups, count) = *job;
        else
            writer->has_cut = true;
    }
    add_key(writer, "jobs", "[");
    JC_EACH (group, groups, count) {
        open_item(writer);
        put_text(writer, "partition", group->partition);
        put_text(writer, "account", group->account);
        put_text(writer, "qos", group->qos);
        put_number(writer, "count", group->count);
        jc_buffer_add(writer->line, "}");
    }
    jc_buffer_add(writer->line, "]");
}

static void put_reservation(struct writer *writer, const struct jc_facts *facts, const char *name)
{
    put_flag(writer, "no_such_reservation", !jc_find_reservation(facts, name));
    put_text(writer, "reservation_partition", jc_reservation_partition(facts, name));
}

/* `job` is the request that was judged: on an update, with the change in it. */
static void put_facts(struct writer *writer, struct jc_facts facts, const struct jc_request *job)
{
    jc_settle_default_qos(writer->line->arena, &facts, job);
    put_number(writer, "active_jobs", facts.active_jobs);
    if (facts.job_group_count)
        put_job_groups(writer, &facts);
    put_text(writer, "default_account", facts.user.default_account);
    put_text(writer, "default_qos", facts.user.default_qos);
    if (facts.until_maintenance != JC_UNSET)
        put_number(writer, "until_maintenance", facts.until_maintenance);
    if (job->reservation)
        put_reservation(writer, &facts, job->reservation);
    if (facts.arguments.count)
        put_texts(writer, "args", facts.arguments);
    if (facts.het_part)
        put_number(writer, "part", facts.het_part);
    put_flag(writer, "by_administrator", facts.by_administrator);
    put_flag(writer, "has_started", facts.has_started);
}

static void put_job(struct writer *writer, const struct jc_journal_entry *entry)
{
    const struct jc_request *request = entry->request;
    const struct jc_update *update = entry->update;
    if (update)
        put_request(writer, "request", &update->values, update->named);
    put_request(writer, update ? "stored" : "request", request, jc_request_given(request));
    add_key(writer, "facts", "{");
    put_facts(writer, entry->facts, entry->replayable ? &entry->verdict->request : request);
    if (update) {
        put_field_names(writer, "defaulted", request->defaulted);
        put_field_names(writer, "unsure", request->unsure);
        put_flag(writer, "may_fail_anywhere", update->may_fail_anywhere);
        put_flag(writer, "cap_is_settled", update->cap_is_settled);
    }
    jc_buffer_add(writer->line, "}");
}

void jc_journal_begin(struct jc_buffer *line, const struct jc_journal_entry *entry)
{
    struct writer writer = {line, false};
    const char *verdict = entry->verdict->accepted ? "accept" : "reject";
    jc_buffer_format(line,
                     "{\"version\":%d,\"time\":%" PRId64 ",\"uid\":%" PRId64
                     ",\"verdict\":\"%s\",\"fingerprint\":\"%08" PRIx32 "\"",
                     JC_JOURNAL_VERSION, entry->facts.now, entry->facts.user.uid,
                     entry->deferred ? "defer" : verdict, entry->fingerprint);
    put_number(&writer, "job", entry->job_id ? (int64_t)entry->job_id : JC_UNSET);
    put_verdict(&writer, entry->verdict);
    if (entry->request)
        put_job(&writer, entry);
    else
        add_key(&writer, "request", "{}");
    if (!entry->replayable || writer.has_cut)
        add_key(&writer, "replayable", "false");
}

void jc_journal_add_user(struct jc_buffer *line, const struct jc_user *user)
{
    struct writer writer = {line, false};
    put_text(&writer, "user", user->name);
    put_texts(&writer, "groups", user->groups);
}

void jc_journal_add_group(struct jc_buffer *line, const char *group)
{
    put_text(&(struct writer){line, false}, "group", group);
}

void jc_journal_end(struct jc_buffer *line, int64_t dropped)
{
    if (dropped)
        put_number(&(struct writer){line, false}, "dropped", dropped);
    jc_buffer_add(line, "}\n");
}
