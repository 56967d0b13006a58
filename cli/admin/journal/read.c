/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/journal/read.h"

#include <stdlib.h>

#include "cli/common/json.h"

struct reader {
    struct jc_arena *arena;
    struct jc_position at;
};

static _Noreturn void fail_at_key(const struct reader *reader, const char *key)
{
    jc_fail(reader->arena, reader->at, "this is no line of a journal: its '%s' is missing or wrong",
            jc_excerpt(reader->arena, key));
}

/* NULL if the key is absent or null. */
static json_t *find(const struct reader *reader, const json_t *object, const char *key,
                    json_type type)
{
    json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value))
        return NULL;
    if (json_typeof(value) != type)
        fail_at_key(reader, key);
    return value;
}

static const char *text_at(const struct reader *reader, const json_t *object, const char *key)
{
    return json_string_value(find(reader, object, key, JSON_STRING));
}

static const char *required_text(const struct reader *reader, const json_t *object, const char *key)
{
    const char *text = text_at(reader, object, key);
    if (!text)
        fail_at_key(reader, key);
    return text;
}

static int64_t number_at(const struct reader *reader, const json_t *object, const char *key)
{
    if (jc_equal(json_string_value(json_object_get(object, key)), "unlimited"))
        return JC_UNLIMITED;
    const json_t *value = find(reader, object, key, JSON_INTEGER);
    return value ? json_integer_value(value) : JC_UNSET;
}

/* A number that sums cannot overflow with, or `otherwise`. */
static int64_t count_at(const struct reader *reader, const json_t *object, const char *key,
                        int64_t otherwise)
{
    int64_t count = number_at(reader, object, key);
    if (count != JC_UNSET && (count < 0 || count > UINT32_MAX))
        fail_at_key(reader, key);
    return jc_or_default(count, otherwise);
}

static bool flag_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static struct jc_strings texts_at(const struct reader *reader, const json_t *object,
                                  const char *key)
{
    const json_t *list = find(reader, object, key, JSON_ARRAY);
    struct jc_strings texts = {0};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *text = json_string_value(json_array_get(list, i));
        if (!text)
            fail_at_key(reader, key);
        jc_strings_add(reader->arena, &texts, text);
    }
    return texts;
}

static struct jc_field_value value_at(const struct reader *reader, const json_t *object,
                                      const char *key, enum jc_field field)
{
    const json_t *value = json_object_get(object, key);
    if (jc_field_table[field].type == JC_FIELD_TYPE_TEXT)
        return JC_TEXT_VALUE(text_at(reader, object, key));
    if (json_is_boolean(value))
        return JC_NUMBER_VALUE(json_is_true(value));
    int64_t number = number_at(reader, object, key);
    if (number != JC_UNSET && number < (field == JC_FIELD_NICE ? INT32_MIN : 0))
        fail_at_key(reader, key);
    return JC_NUMBER_VALUE(number);
}

/* Returns the fields that the object names. Those of a later release are passed over. */
static jc_fields read_request(const struct reader *reader, const json_t *line, const char *key,
                              struct jc_request *request)
{
    json_t *object = find(reader, line, key, JSON_OBJECT);
    jc_fields named = 0;
    if (!object)
        fail_at_key(reader, key);
    *request = jc_empty_request;
    for (void *item = json_object_iter(object); item; item = json_object_iter_next(object, item)) {
        const char *name = json_object_iter_key(item);
        enum jc_field field = jc_field_named(name);
        if (field == JC_NO_FIELD)
            continue;
        jc_request_set(request, field, value_at(reader, object, name, field));
        named |= JC_FIELD_BIT(field);
    }
    return named;
}

static jc_fields fields_at(const struct reader *reader, const json_t *object, const char *key)
{
    struct jc_strings names = texts_at(reader, object, key);
    jc_fields fields = 0;
    JC_EACH (name, names.items, names.count)
        fields |= JC_FIELD_BIT(jc_field_named(*name));
    return fields & ~JC_FIELD_BIT(JC_NO_FIELD);
}

static const char *printable_at(const struct reader *reader, const json_t *object, const char *key)
{
    return jc_printable(reader->arena, required_text(reader, object, key));
}

static struct jc_finding read_finding(const struct reader *reader, const json_t *object)
{
    const char *level = required_text(reader, object, "level");
    struct jc_finding finding = {
        printable_at(reader, object, "id"), printable_at(reader, object, "message"),
        text_at(reader, object, "hint") ? printable_at(reader, object, "hint") : NULL};
    while (!jc_equal(jc_journal_levels[finding.level], level))
        if (finding.level++ == JC_AUDIT)
            fail_at_key(reader, "level");
    return finding;
}

static const struct jc_verdict *read_verdict(const struct reader *reader, const json_t *line)
{
    struct jc_arena *arena = reader->arena;
    struct jc_verdict *verdict = JC_NEW(arena, struct jc_verdict);
    const json_t *findings = find(reader, line, "findings", JSON_ARRAY);
    const json_t *edits = find(reader, line, "edits", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(findings); i++) {
        struct jc_finding finding = read_finding(reader, json_array_get(findings, i));
        *JC_APPEND(arena, verdict->findings, verdict->finding_count) = finding;
    }
    for (size_t i = 0; i < json_array_size(edits); i++) {
        const json_t *object = json_array_get(edits, i);
        enum jc_field field = jc_field_named(required_text(reader, object, "field"));
        if (field == JC_NO_FIELD)
            continue;
        struct jc_edit edit = {printable_at(reader, object, "id"), field,
                               value_at(reader, object, "from", field),
                               value_at(reader, object, "to", field)};
        *JC_APPEND(arena, verdict->edits, verdict->edit_count) = edit;
    }
    verdict->accepted = jc_equal(text_at(reader, line, "verdict"), "accept");
    return verdict;
}

static void read_job_groups(const struct reader *reader, const json_t *list, struct jc_facts *facts)
{
    size_t count = facts->job_group_count = json_array_size(list);
    struct jc_job_group *groups = JC_NEW_ARRAY(reader->arena, struct jc_job_group, count);
    for (size_t i = 0; i < count; i++) {
        const json_t *group = json_array_get(list, i);
        groups[i] = (struct jc_job_group){
            text_at(reader, group, "partition"), text_at(reader, group, "account"),
            text_at(reader, group, "qos"), count_at(reader, group, "count", 1)};
    }
    facts->job_groups = groups;
}

static struct jc_facts read_facts(const struct reader *reader, const json_t *line,
                                  const json_t *more)
{
    struct jc_facts facts = {
        .user = {text_at(reader, line, "user"), count_at(reader, line, "uid", JC_UNSET),
                 texts_at(reader, line, "groups"), text_at(reader, more, "default_account"),
                 text_at(reader, more, "default_qos")},
        .group = text_at(reader, line, "group"),
        .now = count_at(reader, line, "time", JC_UNSET),
        .active_jobs = count_at(reader, more, "active_jobs", JC_UNSET),
        .until_maintenance = number_at(reader, more, "until_maintenance"),
        .reservation_partition = text_at(reader, more, "reservation_partition"),
        .knows_arguments = true,
        .arguments = texts_at(reader, more, "args"),
        .het_part = count_at(reader, more, "part", 0),
        .by_administrator = flag_at(more, "by_administrator"),
        .has_started = flag_at(more, "has_started"),
    };
    if (facts.now == JC_UNSET || facts.user.uid == JC_UNSET)
        fail_at_key(reader, facts.now == JC_UNSET ? "time" : "uid");
    read_job_groups(reader, find(reader, more, "jobs", JSON_ARRAY), &facts);
    return facts;
}

static void read_job(const struct reader *reader, const json_t *line, const json_t *facts,
                     struct jc_journal_entry *entry)
{
    struct jc_request *request = JC_NEW(reader->arena, struct jc_request);
    bool is_update = json_object_get(line, "stored") != NULL;
    read_request(reader, line, is_update ? "stored" : "request", request);
    entry->request = request;
    if (!is_update)
        return;
    struct jc_update *update = JC_NEW(reader->arena, struct jc_update);
    update->named = read_request(reader, line, "request", &update->values);
    update->may_fail_anywhere = flag_at(facts, "may_fail_anywhere");
    update->cap_is_settled = flag_at(facts, "cap_is_settled");
    request->defaulted = fields_at(reader, facts, "defaulted");
    request->unsure = fields_at(reader, facts, "unsure");
    entry->update = update;
}

bool jc_journal_parse(struct jc_arena *arena, const char *text, struct jc_position at,
                      struct jc_recorded *recorded)
{
    const struct reader *reader = &(struct reader){arena, at};
    jc_json_use(arena);
    const json_t *line = json_loads(text, 0, NULL);
    if (!json_is_object(line))
        return false;
    if (count_at(reader, line, "version", 0) > JC_JOURNAL_VERSION)
        jc_fail(arena, at, "a newer jobcheck wrote this journal; read it with that one");
    const char *verdict = required_text(reader, line, "verdict");
    if (!jc_equal(verdict, "accept") && !jc_equal(verdict, "reject") && !jc_equal(verdict, "defer"))
        fail_at_key(reader, "verdict");

    const json_t *facts = find(reader, line, "facts", JSON_OBJECT);
    *recorded = (struct jc_recorded){
        {.fingerprint = (uint32_t)strtoul(required_text(reader, line, "fingerprint"), NULL, 16),
         .facts = read_facts(reader, line, facts),
         .job_id = (uint32_t)count_at(reader, line, "job", 0),
         .verdict = read_verdict(reader, line),
         .deferred = jc_equal(verdict, "defer"),
         .replayable = !json_is_false(json_object_get(line, "replayable"))},
        count_at(reader, line, "dropped", 0),
        flag_at(facts, "no_such_reservation")};
    read_job(reader, line, facts, &recorded->entry);
    return true;
}
