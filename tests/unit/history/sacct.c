/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <sys/mman.h>
#include <unistd.h>

#include "lib/history/runs.h"
#include "tests/unit/support.h"

#define KIB ((int64_t)1024)
#define MIB (KIB * KIB)

static void close_file(void *descriptor)
{
    close(*(int *)descriptor);
}

static struct jc_sacct *rows_of(const char *text)
{
    int *descriptor = JC_NEW(arena, int);
    *descriptor = memfd_create("sacct", 0);
    jc_arena_defer(arena, close_file, descriptor);
    ck_assert_int_eq(pwrite(*descriptor, text, strlen(text), 0), (ssize_t)strlen(text));
    return jc_sacct_open(arena, *descriptor, "jobs.txt", JC_SACCT_COMMAND);
}

static const struct jc_run *last_run(const char *text)
{
    return jc_read_runs(arena, rows_of(text));
}

static const char *const layouts[] = {
    " JobName | State | Elapsed | MaxRSS\na b|COMPLETED|1-02:03:04|\n|||\n"
    "batch|COMPLETED|1-02:03:04|15644K\n",
    "JobID|JobName|State|Elapsed|MaxRSS\n7|a b|COMPLETED|1-02:03:04|\n"
    "7.batch|batch|COMPLETED|1-02:03:04|15644K\n",
    "JobID|JobName|State|Elapsed|MaxRSS|\n7|a b|COMPLETED|1-02:03:04||\n"
    "7.batch|batch|COMPLETED|1-02:03:04|15644K|",
    "\xef\xbb\xbfMaxRSS;;ElapsedRaw;;Other;;State;;JobName;;JobIDRaw\r\n;;93784;;x;;COMPLETED;;a "
    "b;;7"
    "\r\n\r\n16019456;;93784;;y;;COMPLETED;;batch;;7.batch\r\n",
    "$ sacct -o jobname,state,elapsed,maxrss\n\nJobName\tState\tElapsed\tMaxRSS\n"
    "a b\tCOMPLETED\t1-02:03:04\t\nJobName\tState\tElapsed\tMaxRSS\n"
    "batch\tCOMPLETED\t1-02:03:04\t15644K\n",
    "JobID    JobName      State    Elapsed     MaxRSS \n"
    "-------- ------- ---------- ---------- ---------- \n"
    "7            a b  COMPLETED 1-02:03:04\n"
    "7.batch    batch  COMPLETED 1-02:03:04     15644K \n",
    "Jo JobNa Elaps State MaxRSS\n"
    "-- ----- ----- ----- ------\n"
    "7    a b 1-02:03:04 COMP+       \n"
    "7+ batch 1-02:03:04 COMP+ 15644K\n",
};

TEST_ROWS(every_layout_gives_the_same_run, JC_COUNT(layouts))
{
    const struct jc_run *run = last_run(layouts[row]);
    ck_assert_str_eq(run->name, "a b");
    ck_assert_str_eq(run->state->name, "COMPLETED");
    ck_assert_int_eq(run->elapsed, 93784000);
    ck_assert_int_eq(run->step_memory, 15644 * KIB);
    ck_assert_ptr_null(run->earlier);
}

static const struct {
    const char *text;
    int64_t milliseconds;
} times[] = {
    {"12:28.926", 748926},         {"00:00:05", 5000},
    {"365-00:00:00", 31536000000}, {"UNLIMITED", JC_UNLIMITED},
    {"Partition_Limit", JC_UNSET}, {"INVALID", JC_UNSET},
};

TEST_ROWS(times_are_read_to_the_millisecond, JC_COUNT(times))
{
    struct jc_sacct *rows = rows_of(jc_format(arena, "Timelimit\n%s\n", times[row].text));
    ck_assert(jc_sacct_next(rows));
    ck_assert_int_eq(jc_sacct_milliseconds(rows, JC_SACCT_TIME_LIMIT), times[row].milliseconds);
}

static const struct {
    const char *text;
    int64_t bytes;
} requests[] = {
    {"4G", 4096 * MIB},    {"4Gn", 8192 * MIB}, {"4000Mc", 32000 * MIB},
    {"1.50G", 1536 * MIB}, {"0n", 0},           {"0?", JC_UNSET},
};

TEST_ROWS(requested_memory_is_for_the_whole_job, JC_COUNT(requests))
{
    struct jc_sacct *rows = rows_of(jc_format(arena, "ReqMem\n%s\n", requests[row].text));
    ck_assert(jc_sacct_next(rows));
    ck_assert_int_eq(jc_sacct_requested_bytes(rows, 2, 8), requests[row].bytes);
}

TEST(a_name_may_hold_the_delimiter)
{
    const struct jc_run *run = last_run("JobID|JobName|State|AllocTRES\n"
                                        "3+1|a|b|CANCELLED by 5|cpu=2K,gres/gpumem=1G,mem=4G\n"
                                        "9_[1-5%2]|x|PENDING|\n");
    ck_assert_str_eq(run->name, "a|b");
    ck_assert_str_eq(run->state->name, "CANCELLED");
    ck_assert_int_eq(run->het_part, 1);
    ck_assert_int_eq(run->cpus, 2048);
    ck_assert_int_eq(run->memory, 4096 * MIB);
}

TEST(the_delimiter_is_left_in_the_column_that_keeps_the_row_aligned)
{
    const struct jc_run *run = last_run("Constraints|JobID|JobName|State|SubmitLine|MaxRSS\n"
                                        "a|b|7|x|COMPLETED|sbatch x|\n"
                                        "|7.0|sh|COMPLETED|srun sh -c a | b|8K\n");
    ck_assert_str_eq(run->id, "7");
    ck_assert_ptr_null(run->earlier);
}

TEST(a_cut_figure_spoils_the_memory_of_its_whole_job)
{
    const struct jc_run *run = last_run("JobID JobName      State MaxRSS  AllocTRES\n"
                                        "----- ------- ---------- ------ ----------\n"
                                        "7     simula+ OUT_OF_ME+        cpu=4,mem+\n"
                                        "7.ba+   batch  COMPLETED  1668K\n"
                                        "7.0       run  COMPLETED 10412+\n");
    ck_assert(run->name_is_cut && run->out_of_memory);
    ck_assert_int_eq(run->cpus, 4);
    ck_assert_int_eq(run->memory, 0);
    ck_assert_int_eq(run->peak_memory, 0);
}

TEST_ROWS(steps_add_up_only_if_they_ran_side_by_side, 2)
{
    const struct jc_run *run =
        last_run(jc_format(arena,
                           "JobID|JobName|State|Elapsed|NTasks|MaxRSS\n7|x|COMPLETED|%s||\n"
                           "7.batch|batch|COMPLETED|20:00|1|10M\n7.0|a|COMPLETED|10:00|4|100M\n"
                           "7.1|b|COMPLETED|10:00|1|300M\n",
                           row ? "10:00" : "20:00"));
    ck_assert_int_eq(run->step_memory, 400 * MIB);
    ck_assert_int_eq(run->peak_memory, (row ? 710 : 410) * MIB);
}

TEST(rows_take_no_memory)
{
    struct jc_buffer text = {.arena = arena};
    jc_buffer_add(&text, "JobID|JobName\n");
    for (int i = 0; i < 100000; i++)
        jc_buffer_format(&text, "%d|job\n", i);
    struct jc_sacct *rows = rows_of(jc_buffer_text(&text));
    size_t used = arena->used;
    int64_t sum = 0;
    while (jc_sacct_next(rows))
        sum += jc_sacct_count(rows, JC_SACCT_JOB_ID);
    ck_assert_int_eq(sum, 4999950000);
    ck_assert_uint_eq(arena->used, used);
}

static void read_text(struct jc_arena *unused, void *text)
{
    (void)unused;
    last_run(text);
}

static const char *const faults[][2] = {
    {"", "jobs.txt:1:1: there is no header with sacct's column names"},
    {"7|x|COMPLETED\n", "jobs.txt:1:1: there is no header with sacct's column names"},
    {"JobName|State|NCPUS\rx|FAILED|1\r", "jobs.txt:1:1: lines end with a carriage return alone"},
    {"\nJobID|JobName\n", "jobs.txt:2:1: there is no State column"},
    {"JobID|JobName|State\n7|x\n", "jobs.txt:2:1: the row has 2 columns, but the header has 3"},
    {"JobName,State\na,b,FAILED\n", "jobs.txt:2:1: the row has 3 columns, but the header has 2"},
    {"JobName State\n------- -----\nx       FAILED 1\n", "jobs.txt:3:1: the row is wider"},
    {"JobName|State\nx|FAILED\nx|DONE\n", "jobs.txt:3:1: State 'DONE' is not a state of a job"},
    {"JobName|State|Elapsed\nx|FAILED|12\n", "jobs.txt:2:1: Elapsed '12' is not a time"},
    {"JobName|State|ReqMem\nx|FAILED|1,5G\n", "jobs.txt:2:1: ReqMem '1,5G' is not a size"},
    {"JobName|State|AllocTRES\nx|FAILED|cpu=x\n", "jobs.txt:2:1: AllocTRES 'cpu=x' is not a list"},
    {"JobID|JobName|State\n77|x|FAILED\n7.0|y|FAILED\n",
     "jobs.txt:3:1: JobID '7.0' is a step that does not follow its job"},
};

TEST_ROWS(an_error_names_the_line_and_the_command_to_use, JC_COUNT(faults))
{
    const char *error = failure_of(read_text, faults[row][0]);
    assert_contains(error, faults[row][1]);
    assert_contains(error, JC_SACCT_COMMAND);
}

/* The job 7 of ann, named "a b", and then the job 8. */
static const char *const broken_and_exported[] = {
    "JobID|JobName|User\n7|a\nb|ann\n8|c|bob\n",
    "JobID|User|JobName\n7|ann|a\nb\n8|bob|c\n",
    "JobName|JobID|User|\na\nb|7|ann|\nc|8|bob|\n",
    ("Account|AdminComment|JobID|JobName|SubmitLine|User|WorkDir\n"
     "p|x\ny|7|a b|sbatch --wrap=a | b\n\n2>&1 c|ann|/d\ne\np||8|c|srun x|bob|/\n"),
    "JobID|User|JobName|SubmitLine\n7|ann|a b|sbatch --wrap=a\n2>&1 b | c\n5\n8|bob|c|srun x\n",
    "JobID JobName User \n----- ------- ---- \n7         a\nb  ann \n8           c  bob \n",
    "JobID\tJobName\tUser\n7.0\ta b\tann\n8.0\tc\tbob\n",
    "\"JobID\";\"User\";\"JobName\"\n\"7\";\"ann\";\"a b\"\n\n;;\n\"8\";\"bob\";\"c\"\n",
    "JobID,JobName,User,ReqTRES\n7,\"a\nb\",ann,\"cpu=1,mem=1G\"\n8,c,bob,cpu=1\n",
};

TEST_ROWS(line_breaks_and_a_spreadsheets_export_give_the_same_rows, JC_COUNT(broken_and_exported))
{
    struct jc_sacct *rows = rows_of(broken_and_exported[row]);
    ck_assert(jc_sacct_next(rows));
    ck_assert_str_eq(jc_sacct_text(rows, JC_SACCT_JOB_ID), "7");
    ck_assert_str_eq(jc_sacct_text(rows, JC_SACCT_NAME), "a b");
    ck_assert_str_eq(jc_sacct_text(rows, JC_SACCT_USER), "ann");
    ck_assert(jc_sacct_next(rows));
    ck_assert_str_eq(jc_sacct_text(rows, JC_SACCT_JOB_ID), "8");
    ck_assert(!jc_sacct_next(rows));
}

static const char *const sharing_the_delimiter[][4] = {
    {"1|n|a|b|sbatch -C a|b", "n", "a|b", "sbatch -C a|b"},
    {"1|n||sbatch --wrap=a | b", "n", "", "sbatch --wrap=a | b"},
    {"1|n|m||sbatch x", "n|m", "", "sbatch x"},
    {"1|\"say \"\"hi\"\"\"|\"a|b\"|sbatch x", "say \"hi\"", "a|b", "sbatch x"},
    {"1|\"n\"||sbatch x", "\"n\"", "", "sbatch x"},
};

TEST_ROWS(a_delimiter_or_a_quote_stays_in_its_own_text, JC_COUNT(sharing_the_delimiter))
{
    const char *const *sample = sharing_the_delimiter[row];
    struct jc_sacct *rows =
        rows_of(jc_format(arena, "JobID|JobName|Constraints|SubmitLine\n%s\n", sample[0]));
    ck_assert(jc_sacct_next(rows));
    ck_assert_str_eq(jc_sacct_text(rows, JC_SACCT_NAME), sample[1]);
    ck_assert_str_eq(jc_sacct_text(rows, JC_SACCT_CONSTRAINTS), sample[2]);
    ck_assert_str_eq(jc_sacct_text(rows, JC_SACCT_SUBMIT_LINE), sample[3]);
}
