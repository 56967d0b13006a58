/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The real cause of a refusal, its place, and its repair. */
#include "lib/sbatch/repair.h"
#include "tests/unit/sbatch/reading.h"

#define NBSP "\u00a0"
#define EN_DASH "\u2013"

struct mistake {
    const char *typed;
    const char *told;
    const char *repaired; /* NULL if it has more than one possible meaning */
};

static const char *repair(const char *text)
{
    struct jc_file script = {"-", text, strlen(text)};
    for (int round = 0; round < JC_MAX_REPAIR_ROUNDS; round++) {
        const struct jc_submission *job = submit_bytes(script.bytes, script.length);
        struct jc_repairs repairs = {0};
        JC_EACH (problem, job->problems, job->problem_count)
            jc_repairs_offer(arena, &repairs, problem->replacement, problem->replaced);
        script = jc_repairs_apply(arena, &repairs, script);
    }
    return script.bytes;
}

static void check(struct mistake mistake)
{
    const struct jc_submission *job = submit_bytes(mistake.typed, strlen(mistake.typed));
    assert_contains(problems_of(job), mistake.told);
    ck_assert_msg(job->problem_count == 1, "%s", problems_of(job));
    const char *repaired = repair(mistake.typed);
    ck_assert_str_eq(repaired, mistake.repaired ? mistake.repaired : mistake.typed);
    if (mistake.repaired)
        ck_assert_str_eq(problems_of(submit_bytes(repaired, strlen(repaired))), "");
}

static const char *script_with(const char *directive)
{
    return jc_format(arena, "#!/bin/sh\n#SBATCH %s\ndate\n", directive);
}

static const struct mistake directives[] = {
    {"--job-name=ocean run",
     "2:26 stray-word: 'run' is neither an option nor an option's value. "
     "Quote a value that holds spaces. Write --job-name=\"ocean run\".",
     "--job-name=\"ocean run\""},
    {"-J my \u00e9t\u00e9 run -t 5 # why", "2:15 stray-word",
     "-J \"my \u00e9t\u00e9 run\" -t 5 # why"},
    {"-J ocean   the name", "2:20 stray-word: 'the'", NULL},
    {"--time=5 minutes", "start a remark with #.", NULL},
    {"--output\n#SBATCH -n 4",
     "3:12 stray-word: '4' is neither an option nor an option's value. "
     "Give --output on line 2 a value: it has taken -n as one.",
     NULL},
    {"--exclusive user", "A value for --exclusive must follow an =.", NULL},
    {"--mem=4 G", "2:17 stray-word: A space cuts the value of --mem in two. Write --mem=4G.",
     "--mem=4G"},
    {"--mail-type=BEGIN, END, FAIL", "2:28 stray-word: A space cuts", "--mail-type=BEGIN,END,FAIL"},

    {NBSP "--time=5",
     "2:9 stray-word: This is a no-break space (U+00A0), which sbatch does not "
     "take for a space. Replace it with a plain space.",
     " --time=5"},
    {"--time" NBSP "5" NBSP "-n" NBSP "2", "2:15 unknown-option: This is a no-break",
     "--time 5 -n 2"},
    {"-t 5\u202f", "2:13 invalid-value: This is a narrow no-break space (U+202F)", "-t 5 "},
    {"-J \u00e9 \u3000-t 5", "2:14 stray-word: This is an ideographic space", "-J \u00e9  -t 5"},
    {"--ti\u200bme=5", "2:13 unknown-option: This is a zero-width space (U+200B)", "--time=5"},
    {"-t '5" NBSP "'", "2:14 invalid-value: This is a no-break space", NULL},

    {EN_DASH "constraint=x",
     "2:9 stray-word: This is an en dash (U+2013), not the plain dash that "
     "sbatch needs. Write --constraint.",
     "--constraint=x"},
    {"\u2014job-name=a" EN_DASH "b", "an em dash (U+2014)", "--job-name=a" EN_DASH "b"},
    {"-t 5 \u2212n 4", "2:14 stray-word: This is a minus sign (U+2212)", "-t 5 -n 4"},
    {"-" EN_DASH "time=5", "2:10 unknown-option: This is an en dash", "--time=5"},
    {"--cpus\u2011per\u2011task=2", "2:15 unknown-option: This is a non-breaking",
     "--cpus-per-task=2"},
    {"-t 1" EN_DASH "00:00", "2:13 invalid-value: This is an en dash", "-t 1-00:00"},
    {EN_DASH "pgpu", "Type - before a letter, and -- before a name.", NULL},
    {EN_DASH "gres=gpu:1 --mem-per-gpu=1G", "an en dash", "--gres=gpu:1 --mem-per-gpu=1G"},

    {"--job-name=\u201cocean run\u201d", "2:20 stray-word: This is a curly quote (U+201C)",
     "--job-name=\"ocean run\""},
    {"-J \u2018it\u2019s a -z\u2019", "2:12 stray-word", "-J \"it\u2019s a -z\""},
    {"--time=\u20185\u2019", "2:16 invalid-value: This is a curly quote", "--time=\"5\""},
    {"-J \u201cocean run", "2:12 stray-word: This is a curly quote", NULL},

    {"--ntask=1",
     "2:9 ambiguous-option: --ntask is short for more than one option. Write --ntasks.",
     "--ntasks=1"},
    {"--node 2", "Write --nodes.", "--nodes 2"},
    {"--node=c01", "Write --nodefile, --nodelist or --nodes.", NULL},
    {"--workdir=/x", "2:9 unknown-option: --workdir was removed: it is now called --chdir.",
     "--chdir=/x"},
    {"--Cpus_per_task=2", "Write --cpus-per-task.", "--cpus-per-task=2"},
    {"--partiton=a", "Did you mean --partition?", NULL},
    {"time=5", "2:9 stray-word: --time starts with two dashes. Write --time.", "--time=5"},
    {"-- time=5", "2:9 stray-word: --time starts with two dashes", "--time=5"},
    {"-mem=4G", "2:9 invalid-value: 'em=4G' is not a valid value for --distribution. Write --mem.",
     "--mem=4G"},

    {"-t=10",
     "2:9 invalid-value: A short option takes no =: sbatch reads it as a part of the "
     "value. Write -t 10.",
     "-t 10"},
    {"-n = 2", "2:9 invalid-value: A short option", "-n 2"},
    {"--job-name = x",
     "2:9 stray-word: No space may stand before or after the =. Write --job-name=x.",
     "--job-name=x"},
    {"--time = 5 -n 2", "2:9 invalid-value: No space", "--time=5 -n 2"},
    {"--time= 5", "2:9 invalid-value: No space", "--time=5"},
    {"--time =5", "2:9 invalid-value: No space", "--time=5"},
    {"--job-name = my job", "2:9 stray-word: No space", "--job-name=\"my job\""},
    {"--time= -n 2", "'' is not a valid value for --time.", NULL},

    {"--mem=3.5G",
     "2:9 invalid-value: '3.5G' is not a valid value for --mem: a size takes no "
     "fraction. Write --mem=3584M.",
     "--mem=3584M"},
    {"--mem-per-cpu '0.5gb'", "Write --mem-per-cpu '512M'.", "--mem-per-cpu '512M'"},
    {"--mem=4GiB", "the units are K, M, G and T. Write --mem=4G.", "--mem=4G"},
    {"-t 1.5h", "a time takes no unit. Write -t 01:30:00.", "-t 01:30:00"},
    {"--mem=2.500M", "2:9 invalid-value", NULL},
    {"--mem=0.0G", "2:9 invalid-value", NULL},
    {"--time=1.5", "2:9 invalid-value", NULL},

    {"--mem=16G --gres=gpu:1\n#SBATCH --mem-per-gpu=24G",
     "3:9 conflicting-options: --mem (line 2) and --mem-per-gpu (line 3) exclude each other. Keep "
     "one of them.",
     NULL},
};

TEST_ROWS(a_mistake_in_a_directive_is_named_once_and_repaired_if_clear, JC_COUNT(directives))
{
    const char *repaired = directives[row].repaired;
    check((struct mistake){script_with(directives[row].typed), directives[row].told,
                           repaired ? script_with(repaired) : NULL});
}

static const struct mistake files[] = {
    {"#!/bin/sh\r\n#SBATCH -t 5\r\r\na\rb\n", "1:10 dos-line-ends",
     "#!/bin/sh\n#SBATCH -t 5\na\rb\n"},
    {"\ufeff#!/bin/sh\n", "1:1 no-shebang: An invisible byte order mark", "#!/bin/sh\n"},
    {"\u200b#!/bin/sh\n", "1:1 no-shebang: An invisible character stands", "#!/bin/sh\n"},
    {"\n \n#!/bin/sh\n", "1:1 no-shebang: A blank line stands before #!.", "#!/bin/sh\n"},
    {"  #!/bin/sh\n", "1:1 no-shebang: A space stands before #!.", "#!/bin/sh\n"},
    {"# a\n\n#!/bin/sh\ndate\n", "A comment stands before the #! on line 3. Move line 3",
     "#!/bin/sh\n# a\n\ndate\n"},
    {"```\n#!/bin/sh\n", "1:1 no-shebang: Text stands before the #! on line 2.", NULL},
    {"# !/bin/sh\n", "The script starts with '# !', not with #!.", "#!/bin/sh\n"},
    {"cat <<E\n#!/bin/sh\nE\n", "The script does not start with #!", NULL},
};

TEST_ROWS(a_mistake_in_the_file_is_named_once_and_repaired_if_clear, JC_COUNT(files))
{
    check(files[row]);
}

TEST(utf_16_is_named_as_the_cause_of_its_nul_bytes)
{
    const struct jc_submission *job = submit_bytes("\xff\xfe#\0!\0", 6);
    assert_contains(problems_of(job), "1:1 no-shebang: The script is saved as UTF-16.");
    ck_assert_uint_eq(job->problem_count, 1);
}

TEST(the_command_line_is_diagnosed_but_not_repaired)
{
    const struct jc_submission *job = submit((struct call){.header = "", .arguments = "-t=10"});
    assert_contains(problems_of(job), "Write -t 10.");
    ck_assert_ptr_null(job->problems->replacement);
}

TEST(mistakes_that_overlap_or_hide_each_other_are_all_repaired)
{
    ck_assert_str_eq(repair("\ufeff# a\r\n#!/bin/sh\r\n#SBATCH" NBSP EN_DASH "mem = 1.5G\r\n"),
                     "#!/bin/sh\n# a\n#SBATCH --mem=1536M\n");
}
