/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/admin/replay/input.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/common/report.h"

enum {
    JOBS_BETWEEN_PROGRESS = 50000,
    SCRATCH_BYTES = 64 * 1024,
    TORN_LINES_NOTED = 5
};

/* One file. */
struct reading {
    struct jc_input *input;
    const char *path;
    struct jc_lines lines;
    struct jc_past *past; /* NULL for a journal */
    int64_t jobs;
    bool is_one_of_several;
    bool shows_progress;
    bool ended;
    struct jc_arena scratch; /* emptied after each job */
    char buffer[SCRATCH_BYTES];
};

static void show_progress(const struct reading *reading)
{
    struct stat file;
    off_t done = lseek(reading->lines.descriptor, 0, SEEK_CUR);
    fprintf(stderr, "\rRead %" PRId64 " jobs", reading->jobs);
    if (done > 0 && fstat(reading->lines.descriptor, &file) == 0 && file.st_size >= done)
        fprintf(stderr, " (%.0f%%)", 100 * (double)done / (double)file.st_size);
}

static void read_journal_line(struct jc_arena *scratch, struct reading *reading)
{
    struct jc_input *input = reading->input;
    struct jc_recorded recorded;
    struct jc_line line = jc_lines_next(&reading->lines);
    reading->ended = !line.start;
    if (reading->ended)
        return;
    /* A crash can leave zeros in place of lines, and so can copytruncate. */
    while (line.start < line.end && (!*line.start || jc_is_space(*line.start)))
        line.start++;
    if (line.start == line.end)
        return;
    if (!jc_journal_parse(scratch, line.start + jc_byte_order_mark_length(line.start),
                          reading->lines.at, &recorded)) {
        struct jc_error note = {reading->lines.at, "skipped a line that is not whole"};
        if (input->torn++ < TORN_LINES_NOTED)
            fprintf(stderr, "%s: note: %s\n", input->command, jc_error_text(&note).text);
        return;
    }
    const struct jc_journal_entry *entry = &recorded.entry;
    struct jc_past_job job = {entry->job_id ? jc_format(scratch, "%" PRIu32, entry->job_id) : NULL,
                              *entry->request,
                              entry->facts,
                              {~(jc_fields)0, ~(jc_fields)0}};
    if (entry->facts.now < input->since)
        return;
    input->dropped += recorded.dropped;
    reading->jobs++;
    input->take(input->context, scratch, &job, &recorded);
}

static void read_job(struct jc_arena *scratch, void *context)
{
    struct reading *reading = context;
    struct jc_past_job job;
    if (!reading->past) {
        read_journal_line(scratch, reading);
        return;
    }
    reading->ended = !jc_past_next(reading->past, scratch, &job);
    reading->jobs += !reading->ended;
    if (!reading->ended)
        reading->input->take(reading->input->context, scratch, &job, NULL);
}

/* A journal is known by its first character, because its first line may be torn. One that has just
 * been rotated is empty. */
static void choose_reader(struct jc_arena *arena, struct reading *reading)
{
    struct jc_input *input = reading->input;
    struct jc_line start = jc_lines_peek(&reading->lines);
    if (jc_starts_with(start.start, "\x1f\x8b"))
        jc_fail(arena, (struct jc_position){reading->path},
                "is compressed; pipe it in, as in: zcat -f FILE... | %s -", input->command);
    const char *first = start.start + jc_byte_order_mark_length(start.start);
    while (first < start.end && (!*first || jc_is_space(*first)))
        first++;
    if (*first == '{' || (first == start.end && (!input->policy || input->policy->journal ||
                                                 reading->is_one_of_several))) {
        input->has_journal = true;
        jc_lines_widen(&reading->lines, JC_JOURNAL_MAX_LINE);
    } else if (input->policy) {
        reading->past = jc_past_open(arena, reading->lines, input->policy, input->needs);
    } else {
        jc_fail(arena, (struct jc_position){reading->path},
                "is no journal; the plugin writes one if the rule file has 'journal: PATH'");
    }
}

static void read_jobs(struct jc_arena *arena, void *context)
{
    struct reading *reading = context;
    const char *path = reading->path;
    int descriptor = jc_equal(path, "-") ? STDIN_FILENO : jc_open_file(arena, path);
    reading->lines = jc_lines_open(arena, descriptor, path, JC_SACCT_MAX_LINE);
    choose_reader(arena, reading);
    while (!reading->ended) {
        jc_arena_release(&reading->scratch);
        jc_arena_init(&reading->scratch, reading->buffer, sizeof reading->buffer);
        if (!jc_try(&reading->scratch, read_job, reading))
            jc_fail(arena, reading->scratch.error.at, "%s", reading->scratch.error.message);
        if (reading->shows_progress && reading->jobs && reading->jobs % JOBS_BETWEEN_PROGRESS == 0)
            show_progress(reading);
    }
}

static void release_scratch(void *context)
{
    jc_arena_release(&((struct reading *)context)->scratch);
}

/* Each file has an arena of its own, so that memory and descriptors do not grow with their number.
 */
static void read_file(struct jc_arena *arena, struct reading *reading)
{
    struct jc_arena own;
    jc_arena_init(&own, NULL, 0);
    bool finished = jc_try(&own, read_jobs, reading);
    if (reading->shows_progress && reading->jobs >= JOBS_BETWEEN_PROGRESS)
        fputs("\r\033[K", stderr);
    struct jc_error error = own.error;
    error.at.file = error.at.file ? reading->path : NULL;
    error.message = finished ? NULL : jc_copy(arena, error.message);
    jc_arena_release(&own);
    if (!finished)
        jc_fail(arena, error.at, "%s", error.message);
}

/* Pipes have no age, and keep their order after the files. */
static int64_t age_order(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? status.st_mtime : JC_UNLIMITED;
}

void jc_input_read(struct jc_arena *arena, struct jc_input *input, struct jc_strings paths)
{
    struct reading *reading = JC_NEW(arena, struct reading);
    jc_arena_defer(arena, release_scratch, reading);
    int64_t *times = JC_NEW_ARRAY(arena, int64_t, paths.count);
    for (size_t i = 0; i < paths.count; i++)
        times[i] = age_order(paths.items[i]);
    for (size_t left = paths.count; left > 0; left--) {
        size_t oldest = paths.count;
        for (size_t i = 0; i < paths.count; i++)
            if (times[i] != JC_UNSET && (oldest == paths.count || times[i] < times[oldest]))
                oldest = i;
        times[oldest] = JC_UNSET;
        release_scratch(reading);
        *reading =
            (struct reading){input, paths.items[oldest], .is_one_of_several = paths.count > 1,
                             .shows_progress = isatty(STDERR_FILENO)};
        read_file(arena, reading);
    }
    if (input->torn > TORN_LINES_NOTED)
        fprintf(stderr, "%s: note: skipped %" PRId64 " such lines in all\n", input->command,
                input->torn);
}
