/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "lib/history/submit_line.h"

#include <string.h>

#include "lib/sbatch/sbatch.h"

static const struct program {
    const char *name;
    enum jc_client client;
} programs[] = {{"sbatch", JC_SBATCH}, {"salloc", JC_SALLOC}, {"srun", JC_SRUN}};

struct jc_submit_lines {
    const struct jc_dialect *dialects[JC_COUNT(programs)];
};

const struct jc_submit_lines *jc_submit_lines_make(struct jc_arena *arena,
                                                   const struct jc_policy *policy)
{
    const char *version = policy->cluster ? policy->cluster->settings.slurm_version : NULL;
    struct jc_submit_lines *reader = JC_NEW(arena, struct jc_submit_lines);
    JC_EACH (program, programs, JC_COUNT(programs))
        reader->dialects[program - programs] =
            jc_dialect_make(arena, jc_release_or_newest(version), program->client, policy->options,
                            policy->option_count);
    return reader;
}

static const struct jc_dialect *dialect_of(const struct jc_submit_lines *reader, const char *path)
{
    const char *slash = strrchr(path, '/');
    JC_EACH (program, programs, JC_COUNT(programs))
        if (jc_equal(slash ? slash + 1 : path, program->name))
            return reader->dialects[program - programs];
    return NULL;
}

static bool takes_next_word(const struct jc_dialect *dialect, const char *word)
{
    if (word[1] == '-') {
        if (strchr(word, '='))
            return false;
        struct jc_option_matches matches = jc_dialect_find(dialect, word + 2);
        return matches.count == 1 && matches.items->value == JC_VALUE_REQUIRED;
    }
    for (word++; *word && (unsigned char)*word < JC_COUNT(dialect->by_letter); word++) {
        const struct jc_option *option = dialect->by_letter[(unsigned char)*word];
        if (option && option->value != JC_VALUE_NONE)
            return option->value == JC_VALUE_REQUIRED && !word[1];
    }
    return false;
}

struct jc_typed jc_submit_line_read(struct jc_arena *arena, const struct jc_submit_lines *reader,
                                    const char *line)
{
    struct jc_strings words = jc_split(arena, line, " ");
    const struct jc_dialect *dialect = words.count ? dialect_of(reader, words.items[0]) : NULL;
    if (!dialect || jc_strings_contain(words, ":"))
        return (struct jc_typed){0};

    size_t end = 1;
    bool wraps = false;
    while (end < words.count && words.items[end][0] == '-' && !wraps) {
        wraps = jc_starts_with(words.items[end], "--wrap");
        end += 1 + (end + 1 < words.count && takes_next_word(dialect, words.items[end]));
    }
    bool whole = wraps || dialect->client != JC_SBATCH;
    for (size_t i = end; i < words.count; i++)
        whole = whole && words.items[i][0] != '-';
    if (end == 1 && !whole)
        return (struct jc_typed){0};

    struct jc_invocation call = {.dialect = dialect, .arguments = {words.items + 1, end - 1}};
    const struct jc_submission *submission = jc_sbatch_read(arena, &call);
    if (submission->problem_count)
        return (struct jc_typed){0};
    return (struct jc_typed){&submission->parts[0].request, whole};
}
