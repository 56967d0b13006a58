/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Results for programs: one document, with a line for each script. */
#include "cli/jobcheck/document.h"
#include "cli/jobcheck/format.h"
#include "cli/jobcheck/show.h"
#include "lib/rules/account_words.h"

static const char *const verdicts[] = {
    [JC_OUTCOME_ACCEPT] = "accept",
    [JC_OUTCOME_REJECT] = "reject",
    [JC_OUTCOME_ERROR] = "error",
};

static json_t *ordinal_or_null(int64_t number)
{
    return number ? json_integer(number) : json_null();
}

static json_t *value_of(enum jc_field field, struct jc_field_value value)
{
    if (value.number == JC_UNSET)
        return jc_json_text(value.text);
    if (jc_field_table[field].type == JC_FIELD_TYPE_FLAG)
        return json_boolean(value.number);
    if (jc_field_table[field].type == JC_FIELD_TYPE_MINUTES && value.number == JC_UNLIMITED)
        return json_string("unlimited");
    return json_integer(value.number);
}

static json_t *fix_of(const struct jc_result *result, const struct jc_finding *finding)
{
    struct jc_region region;
    if (!jc_repair_region(result, finding, &region))
        return json_null();
    return json_pack("{s:i, s:i, s:i, s:i, s:s, s:b}", "line", region.line, "column", region.column,
                     "end_line", region.end_line, "end_column", region.end_column, "replacement",
                     finding->replacement, "unsafe", finding->unsafe);
}

static json_t *findings_of(const struct jc_result *result)
{
    json_t *list = json_array();
    JC_EACH (finding, result->findings, result->finding_count) {
        json_t *object = json_object();
        json_object_set_new(object, "id", jc_json_text(finding->id));
        json_object_set_new(object, "source", json_string(finding->source));
        json_object_set_new(object, "level", json_string(jc_level_name(finding->level)));
        json_object_set_new(object, "line", ordinal_or_null(finding->span.line));
        json_object_set_new(object, "column", ordinal_or_null(finding->span.column));
        json_object_set_new(object, "message", jc_json_text(finding->message));
        json_object_set_new(object, "hint", jc_json_text(finding->hint));
        json_object_set_new(object, "fix", fix_of(result, finding));
        if (finding->part)
            json_object_set_new(object, "part", json_integer((json_int_t)finding->part));
        json_array_append_new(list, object);
    }
    return list;
}

static json_t *edits_of(const struct jc_result *result)
{
    json_t *list = json_array();
    JC_EACH (made, result->edits, result->edit_count) {
        enum jc_field field = made->edit.field;
        json_t *edit = json_object();
        json_object_set_new(edit, "id", jc_json_text(made->edit.id));
        json_object_set_new(edit, "field", json_string(jc_field_table[field].name));
        json_object_set_new(edit, "from", value_of(field, made->edit.from));
        json_object_set_new(edit, "to", value_of(field, made->edit.to));
        if (made->part)
            json_object_set_new(edit, "part", json_integer((json_int_t)made->part));
        json_array_append_new(list, edit);
    }
    return list;
}

static json_t *request_of(const struct jc_request *request)
{
    json_t *fields = json_object();
    for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++)
        json_object_set_new_nocheck(fields, jc_field_table[field].name,
                                    value_of(field, jc_request_get(request, field)));
    return fields;
}

static json_t *requests_of(const struct jc_result *result)
{
    json_t *list = json_array();
    JC_EACH (part, result->parts, result->part_count)
        json_array_append_new(list, request_of(&part->request));
    return list;
}

static json_t *limits_of(struct jc_arena *arena, const struct jc_limits *limits)
{
    json_t *list = json_array();
    JC_EACH (bound, limits->bounds, limits->bound_count)
        json_array_append_new(
            list,
            json_pack("{s:s, s:o, s:I, s:o}", "name", jc_limit_table[bound->kind].slurm_name,
                      "resource", jc_json_text(bound->resource), "value", (json_int_t)bound->value,
                      "set_by", jc_json_text(jc_describe_setter(arena, limits, bound))));
    return list;
}

static json_t *placement_of(struct jc_arena *arena, const struct jc_destination *destination)
{
    const struct jc_shape *shape = &destination->placement->shape;
    const struct {
        const char *key;
        int64_t value;
    } amounts[] = {
        {"nodes", shape->nodes}, {"max_nodes", shape->max_nodes},
        {"tasks", shape->tasks}, {"cpus_per_task", shape->cpus_per_task},
        {"cpus", shape->cpus},   {"max_cpus", shape->max_cpus},
        {"gpus", shape->gpus},   {"max_gpus", shape->max_gpus},
        {"mem", shape->mem},     {"mem_per_cpu", shape->mem_per_cpu},
    };
    enum jc_fit fit = destination->placement->fit;
    int64_t minutes = destination->time;
    json_t *placement =
        json_pack("{s:o, s:o, s:o}", "partition", jc_json_text(destination->name), "fits",
                  fit == JC_MAY_FIT ? json_null() : json_boolean(fit == JC_FITS), "time",
                  value_of(JC_FIELD_TIME, JC_NUMBER_VALUE(minutes)));
    JC_EACH (amount, amounts, JC_COUNT(amounts)) {
        bool known = amount->value != JC_UNSET && amount->value != JC_UNLIMITED;
        json_object_set_new(placement, amount->key,
                            known ? json_integer(amount->value) : json_null());
    }
    const struct jc_limits *limits = destination->limits;
    json_object_set_new(placement, "account",
                        jc_json_text(limits->association ? limits->account_name : NULL));
    json_object_set_new(placement, "qos", jc_json_text(limits->qos ? limits->qos->name : NULL));
    json_object_set_new(placement, "limits", limits_of(arena, limits));
    return placement;
}

static json_t *jobs_of(struct jc_arena *arena, const struct jc_checker *checker,
                       const struct jc_result *result)
{
    json_t *list = json_array();
    for (size_t i = 0; i < result->part_count; i++) {
        struct jc_shown_part part = jc_show_part(arena, checker, result, i);
        json_t *placements = json_array();
        JC_EACH (destination, part.eval->destinations, part.eval->destination_count)
            json_array_append_new(placements, placement_of(arena, destination));
        json_array_append_new(list, json_pack("{s:o, s:o, s:o}", "options",
                                              jc_json_texts(part.options), "request",
                                              request_of(part.request), "placements", placements));
    }
    return list;
}

static void open_json(struct jc_arena *arena, const struct jc_output *output)
{
    (void)arena, (void)output;
    fputs("{\"version\": 1, \"files\": [", stdout);
}

static void print_json(struct jc_arena *arena, struct jc_output *output,
                       const struct jc_result *result)
{
    jc_json_use(arena);
    json_t *file = json_object();
    json_object_set_new(file, "path", jc_json_text(result->path));
    json_object_set_new(file, "verdict", json_string(verdicts[result->outcome]));
    if (result->outcome == JC_OUTCOME_ERROR)
        json_object_set_new(file, "error", jc_json_text(result->error.message));
    json_object_set_new(file, "unchecked", jc_json_texts(result->unchecked));
    json_object_set_new(file, "findings", findings_of(result));
    json_object_set_new(file, "edits", edits_of(result));
    json_object_set_new(file, "requests", requests_of(result));
    if (output->show)
        json_object_set_new(file, "jobs", jobs_of(arena, output->checker, result));
    jc_json_print_item(file, &output->entries);
}

static void close_json(const struct jc_output *output)
{
    (void)output;
    fputs("\n]}\n", stdout);
}

const struct jc_format jc_json_format = {"json", true, open_json, print_json, close_json};
