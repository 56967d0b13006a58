#include "cli/admin/exam.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli/common/paths.h"

#define NOT_IN_FORCE "slurm.conf is right, but not yet in force. "

static const char *const grades[] = {"ok", "skip", "warn", "FAIL"};

static void print_line(const struct jc_exam *exam, const char *grade, const char *check,
                       const char *text)
{
    printf("%-4s  %-10s  %s\n", grade, check, jc_printable(exam->arena, text));
}

void jc_exam_report(struct jc_exam *exam, struct jc_result result)
{
    if (!result.text)
        return;
    print_line(exam, grades[result.grade], exam->check, result.text);
    struct jc_strings steps = jc_split(exam->arena, result.advice, "\n");
    JC_EACH (step, steps.items, steps.count)
        print_line(exam, "", "", *step);
    exam->results++;
    if (result.grade > exam->worst)
        exam->worst = result.grade;
}

void jc_exam_say(struct jc_exam *exam, enum jc_grade grade, const char *advice, const char *format,
                 ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = jc_vformat(exam->arena, format, arguments);
    va_end(arguments);
    jc_exam_report(exam, (struct jc_result){grade, text, advice});
}

bool jc_exam_inspect(struct jc_exam *exam,
                     struct jc_result (*inspect)(struct jc_exam *, const struct jc_site_conf *))
{
    struct jc_result result = exam->file ? inspect(exam, exam->file) : (struct jc_result){0};
    if (!result.text && exam->running) {
        result = inspect(exam, exam->running);
        if (result.text && exam->file) {
            result.text = jc_format(exam->arena, "in the running controller, %s", result.text);
            result.advice = strstr(result.advice, JC_RECONFIGURE)
                                ? NOT_IN_FORCE "Run: " JC_RECONFIGURE
                                : NOT_IN_FORCE "Restart slurmctld.";
        }
    }
    jc_exam_report(exam, result);
    return !result.text;
}

const char *jc_exam_setting(const struct jc_exam *exam, const char *key)
{
    const char *value = exam->file ? jc_site_conf_get(exam->arena, exam->file, key) : NULL;
    return value || !exam->running ? value : jc_site_conf_get(exam->arena, exam->running, key);
}

const char *jc_exam_place(const struct jc_exam *exam, const char *key)
{
    if (!exam->file || jc_is_cached_slurm_conf(exam->conf_path))
        return "the controller's slurm.conf";
    const struct jc_setting *setting = jc_site_conf_find(exam->arena, exam->file, key);
    return setting ? jc_format(exam->arena, "%s:%d", setting->at.file, setting->at.line)
                   : exam->conf_path;
}

const char *jc_exam_advise(const struct jc_exam *exam, const char *key, const char *value)
{
    /* Before 23.11 a reconfigure shows this setting's new value, and goes on with the old. */
    const char *then = jc_equal(key, JC_ENFORCE) ? "restart slurmctld." : "run: " JC_RECONFIGURE;
    /* Slurm refuses a key with nothing after it. */
    return jc_format(exam->arena, "In %s, set: %s=%s\nThen %s", jc_exam_place(exam, key), key,
                     *value ? value : "\"\"", then);
}

/* A value is HOSTS or HOSTS(ADDRESS). */
static void add_hosts(struct jc_arena *arena, const struct jc_setting *setting,
                      struct jc_strings *hosts)
{
    if (!setting)
        return;
    add_hosts(arena, setting->earlier, hosts);
    const char *value = setting->value;
    jc_strings_add(arena, hosts, jc_copy_bytes(arena, value, strcspn(value, "(")));
}

struct jc_strings jc_exam_controllers(const struct jc_exam *exam)
{
    static const char *const keys[] = {"SlurmctldHost", "ControlMachine", "BackupController"};
    const struct jc_site_conf *conf = exam->running ? exam->running : exam->file;
    struct jc_strings hosts = {0};
    for (size_t i = 0; conf && i < JC_COUNT(keys); i++)
        add_hosts(exam->arena, jc_site_conf_find(exam->arena, conf, keys[i]), &hosts);
    return hosts;
}

bool jc_exam_on_controller(const struct jc_exam *exam)
{
    char name[HOST_NAME_MAX + 1] = "";
    const char *all = jc_join(exam->arena, jc_exam_controllers(exam), ",");
    struct jc_strings hosts = jc_split(exam->arena, all, ",");
    gethostname(name, sizeof name - 1);
    size_t length = strcspn(name, ".");
    JC_EACH (host, hosts.items, hosts.count) {
        if (jc_equal(*host, "localhost") ||
            (strcspn(*host, ".") == length && strncasecmp(*host, name, length) == 0))
            return true;
    }
    return !hosts.count;
}

void jc_exam_skip_here(struct jc_exam *exam, const char *what)
{
    jc_exam_say(exam, JC_GRADE_SKIP, NULL, "%s is not on this host; run doctor on %s", what,
                jc_join_words(exam->arena, jc_exam_controllers(exam), "and"));
}

const char *jc_shell_word(struct jc_arena *arena, const char *word)
{
    struct jc_buffer quoted = {.arena = arena};
    bool plain = *word;
    for (const char *c = word; *c; c++) {
        plain = plain && (jc_is_letter(*c) || jc_is_digit(*c) || strchr("/._-+:,@", *c));
        if (*c == '\'')
            jc_buffer_add(&quoted, "'\\'");
        jc_buffer_add_bytes(&quoted, c, 1);
    }
    return plain ? word : jc_format(arena, "'%s'", jc_buffer_text(&quoted));
}
