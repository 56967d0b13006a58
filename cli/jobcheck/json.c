/* Results for programs: one document, with a line for each script. */
#include <jansson.h>
#include <string.h>

#include "cli/jobcheck/format.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

static const char *const verdicts[] = {
    [JC_OUTCOME_ACCEPT] = "accept",
    [JC_OUTCOME_REJECT] = "reject",
    [JC_OUTCOME_ERROR] = "error",
};

static const char *const levels[] = {
    [JC_SEVERITY_ERROR] = "error",
    [JC_SEVERITY_WARNING] = "warning",
    [JC_SEVERITY_NOTE] = "note",
};

/* jansson allocates from the script's arena, so nothing is freed and no call's result is NULL. */
static struct jc_arena *json_arena;

static void *allocate(size_t size)
{
    return jc_alloc(json_arena, 1, size);
}

static void keep(void *memory)
{
    (void)memory;
}

/* JSON holds only UTF-8, but a path or a script may hold any bytes. */
static json_t *text_or_null(const char *text)
{
    if (!text)
        return json_null();
    json_t *valid = json_string(text);
    if (valid)
        return valid;
    struct jc_buffer mended = {.arena = json_arena};
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t character = 0;
        size_t size = jc_utf8_decode(text, (size_t)(end - text), &character);
        if (size)
            jc_buffer_add_bytes(&mended, text, size);
        else
            jc_buffer_add(&mended, REPLACEMENT_CHARACTER);
        text += size ? size : 1;
    }
    return json_string(jc_buffer_text(&mended));
}

static json_t *ordinal_or_null(int64_t number)
{
    return number ? json_integer(number) : json_null();
}

static json_t *value_of(enum jc_field field, struct jc_field_value value)
{
    if (value.number == JC_UNSET)
        return text_or_null(value.text);
    if (jc_field_table[field].type == JC_FIELD_TYPE_FLAG)
        return json_boolean(value.number);
    if (jc_field_table[field].type == JC_FIELD_TYPE_MINUTES && value.number == JC_UNLIMITED)
        return json_string("unlimited");
    return json_integer(value.number);
}

static json_t *findings_of(const struct jc_result *result)
{
    json_t *list = json_array();
    JC_EACH (remark, result->remarks, result->remark_count) {
        json_t *finding = json_object();
        json_object_set_new(finding, "id", text_or_null(remark->id));
        json_object_set_new(finding, "source", json_string(remark->source));
        json_object_set_new(finding, "level", json_string(levels[remark->severity]));
        json_object_set_new(finding, "line", ordinal_or_null(remark->span.line));
        json_object_set_new(finding, "column", ordinal_or_null(remark->span.column));
        json_object_set_new(finding, "message", text_or_null(remark->message));
        json_object_set_new(finding, "hint", text_or_null(remark->hint));
        if (remark->part)
            json_object_set_new(finding, "part", json_integer((json_int_t)remark->part));
        json_array_append_new(list, finding);
    }
    return list;
}

static json_t *edits_of(const struct jc_result *result)
{
    json_t *list = json_array();
    JC_EACH (made, result->edits, result->edit_count) {
        enum jc_field field = made->edit.field;
        json_t *edit = json_object();
        json_object_set_new(edit, "id", text_or_null(made->edit.id));
        json_object_set_new(edit, "field", json_string(jc_field_table[field].name));
        json_object_set_new(edit, "from", value_of(field, made->edit.from));
        json_object_set_new(edit, "to", value_of(field, made->edit.to));
        if (made->part)
            json_object_set_new(edit, "part", json_integer((json_int_t)made->part));
        json_array_append_new(list, edit);
    }
    return list;
}

static json_t *requests_of(const struct jc_result *result)
{
    json_t *list = json_array();
    JC_EACH (part, result->parts, result->part_count) {
        json_t *request = json_object();
        for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++)
            json_object_set_new_nocheck(request, jc_field_table[field].name,
                                        value_of(field, jc_request_get(&part->request, field)));
        json_array_append_new(list, request);
    }
    return list;
}

static json_t *texts_of(struct jc_strings texts)
{
    json_t *list = json_array();
    JC_EACH (text, texts.items, texts.count)
        json_array_append_new(list, text_or_null(*text));
    return list;
}

/* Writes nothing until all is built, so a failure leaves the document whole. */
static void print_json(struct jc_arena *arena, const struct jc_result *result)
{
    json_arena = arena;
    json_set_alloc_funcs(allocate, keep);
    json_t *file = json_object();
    json_object_set_new(file, "path", text_or_null(result->path));
    json_object_set_new(file, "verdict", json_string(verdicts[result->outcome]));
    if (result->outcome == JC_OUTCOME_ERROR)
        json_object_set_new(file, "error", text_or_null(result->error.message));
    json_object_set_new(file, "unchecked", texts_of(result->unchecked));
    json_object_set_new(file, "findings", findings_of(result));
    json_object_set_new(file, "edits", edits_of(result));
    json_object_set_new(file, "requests", requests_of(result));
    const char *text = json_dumps(file, 0);
    if (!text)
        jc_fail_memory(arena);
    fputs(text, stdout);
}

const struct jc_format jc_json_format = {"json", "{\"version\": 1, \"files\": [\n", ",\n", "\n]}\n",
                                         print_json};
