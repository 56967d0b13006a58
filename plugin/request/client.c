/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "plugin/request/client.h"

#include "lib/base/text.h"

/* How far into a script directives are looked for, as this happens under the controller's locks. */
enum {
    LONGEST_HEADER = 16384
};

/* With --test-only, slurm_het_job_will_run() sends each part as its own request, and the later
 * parts have no script. They do have an environment, which only sbatch sends. With --external,
 * sbatch sends neither. */
static bool is_batch(const job_desc_msg_t *desc)
{
    return desc->script || desc->env_size > 0 || desc->bitflags & JC_EXTERNAL_JOB;
}

/* "--pars" is the shortest form that sbatch takes. */
static bool has_parsable(const char *text, size_t length)
{
    const char *end = text + length;
    while ((text = memmem(text, (size_t)(end - text), "--pars", strlen("--pars")))) {
        size_t word = jc_word_length(text, "-_=");
        if (strncmp(text, "--parsable", word) == 0)
            return true;
        text += strlen("--pars");
    }
    return false;
}

/* Like sbatch's _opt_batch_script(), this stops at the first command. */
static bool header_has_parsable(const char *script)
{
    const char *end = script + strnlen(script, LONGEST_HEADER);
    for (const char *line = script; line < end;) {
        const char *next = memchr(line, '\n', (size_t)(end - line));
        next = next ? next + 1 : end;
        if (jc_starts_with(line, "#SBATCH") && has_parsable(line, (size_t)(next - line)))
            return true;
        while (line < next && jc_is_space(*line))
            line++;
        if (line < next && *line != '#')
            break;
        line = next;
    }
    return false;
}

struct jc_client_info jc_client_of(const job_desc_msg_t *desc, bool is_later_part)
{
    static _Thread_local struct jc_client_info first;
    if (is_later_part)
        return first;
    const char *line = desc->submit_line;
    first.interactive = !is_batch(desc);
    first.parsable =
        !first.interactive && ((line && has_parsable(line, strnlen(line, LONGEST_HEADER))) ||
                               (desc->script && header_has_parsable(desc->script)));
    return first;
}
