/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tests/unit/sbatch/reading.h"

const int releases[] = {JC_RELEASES};

static const struct jc_site_option site_options[] = {{"spankx11", JC_VALUE_OPTIONAL},
                                                     {"project", JC_VALUE_REQUIRED}};

static const struct jc_submission *read_call(const struct jc_file *script, struct call call)
{
    struct jc_strings environment = jc_split(arena, call.environment, " ");
    jc_strings_add(arena, &environment, NULL);
    struct jc_invocation invocation = {
        .dialect = jc_dialect_make(arena, call.release, call.client ? call.client : JC_SBATCH,
                                   site_options, JC_COUNT(site_options)),
        .script = script,
        .arguments = jc_split(arena, call.arguments, " "),
        .environment = environment.items,
        .directory = "/home/user",
    };
    return jc_sbatch_read(arena, &invocation);
}

const struct jc_submission *submit(struct call call)
{
    if (!call.header)
        return read_call(NULL, call);
    const char *text = jc_format(arena, "#!/bin/sh\n#SBATCH %s\n", call.header);
    return read_call(&(struct jc_file){"jobs/job.sh", text, strlen(text)}, call);
}

const struct jc_submission *submit_bytes(const char *bytes, size_t length)
{
    return read_call(&(struct jc_file){"-", bytes, length}, (struct call){0});
}

static bool is_default(const struct jc_part *part, enum jc_field field)
{
    if (field == JC_FIELD_TOTAL_CPUS)
        return part->request.total_cpus == 1;
    return (field == JC_FIELD_NAME || field == JC_FIELD_WORK_DIR) && !part->set_by[field];
}

const char *fields_of(const struct jc_submission *submission)
{
    struct jc_strings words = {0};
    JC_EACH (part, submission->parts, submission->part_count) {
        if (part != submission->parts)
            jc_strings_add(arena, &words, "|");
        for (enum jc_field field = 0; field < JC_FIELD_COUNT; field++) {
            const char *value = jc_field_spell(arena, field, jc_request_get(&part->request, field));
            if (value && !is_default(part, field))
                jc_strings_add(arena, &words,
                               jc_format(arena, "%s=%s", jc_field_table[field].name, value));
        }
    }
    return jc_join(arena, words, " ");
}

const char *problems_of(const struct jc_submission *submission)
{
    struct jc_strings lines = {0};
    JC_EACH (problem, submission->problems, submission->problem_count)
        jc_strings_add(arena, &lines,
                       jc_format(arena, "%d:%d %s: %s %s", problem->span.line, problem->span.column,
                                 problem->id, problem->message, problem->hint));
    return jc_join(arena, lines, "\n");
}
