/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Advice on a script's text that a site turns on. */
#include <string.h>

#include "lib/advice/advisor.h"

static bool is_named(const struct jc_shell_command *command, const char *name)
{
    return command->words.count && jc_equal(jc_base_name(command->words.items[0].text), name);
}

static bool is_any_of(const struct jc_shell_command *command, const char *const *names,
                      size_t count)
{
    JC_EACH (name, names, count) {
        if (is_named(command, *name))
            return true;
    }
    return false;
}

static bool is_login(struct jc_advice_ctx *ctx, struct jc_strings interpreter)
{
    JC_EACH (word, interpreter.items, interpreter.count) {
        bool is_cluster = (*word)[0] == '-' && (*word)[1] != '-';
        if (jc_equal(*word, "--login") || (is_cluster && strchr(*word, 'l')))
            return true;
    }
    JC_EACH (command, ctx->shell->commands, ctx->shell->command_count) {
        if ((is_named(command, ".") || is_named(command, "source")) && command->words.count > 1 &&
            jc_equal(command->words.items[1].text, "/etc/profile"))
            return true;
    }
    return false;
}

static void check_login(struct jc_advice_ctx *ctx)
{
    struct jc_arena *arena = ctx->arena;
    if (!ctx->shell->comment_count)
        return;
    const struct jc_shell_comment *first = ctx->shell->comments;
    struct jc_strings interpreter = jc_shell_interpreter(arena, ctx->job->invocation->script);
    if (is_login(ctx, interpreter))
        return;
    struct jc_finding problem = {
        .message = "This is not a login shell, so the site's profile will not set up its programs.",
        .hint = jc_format(arena, "Start the script with #!/bin/%s -l.", interpreter.items[0]),
        .span = first->span,
        .replaced = first->span,
        .unsafe = true, /* a profile may change the path, the folder or anything else */
    };
    /* The kernel passes all that follows the interpreter as one argument. */
    struct jc_strings typed = jc_split(arena, first->text + 2, " \t");
    if (typed.count == 1 && !strchr(first->text, '\r'))
        problem.replacement = jc_format(arena, "#!%s -l", typed.items[0]);
    jc_advice_give(ctx, problem);
}

const struct jc_advisor jc_login_shell = {
    .id = "login-shell",
    .level = JC_WARNING,
    .summary = "A script should start a login shell.",
    .explanation = "This site's profile sets up its programs, and only a login shell reads it. "
                   "Start the script with #!/bin/bash -l, or source /etc/profile.",
    .whole_script = true,
    .off_by_default = true,
    .check = check_login,
};

static const void *load_names(struct jc_arena *arena, const struct jc_yaml *node)
{
    struct jc_strings *names = JC_NEW(arena, struct jc_strings);
    *names = jc_yaml_names(arena, jc_yaml_require(arena, node, "names"));
    return names;
}

/* `word` is NAME=value, or just NAME if `bare`. */
static void check_variable(struct jc_advice_ctx *ctx, const struct jc_shell_word *word, bool bare)
{
    const struct jc_strings *names = ctx->settings;
    size_t length = strcspn(word->text, "+=");
    const char *name = jc_copy_bytes(ctx->arena, word->text, length);
    if ((!word->text[length] && !bare) || !jc_strings_contain(*names, name))
        return;
    jc_advice_give(ctx, (struct jc_finding){
                            .message = jc_format(ctx->arena, "Jobs must not change %s.", name),
                            .hint = "Remove this: the job is given the right value.",
                            .span = word->span,
                        });
}

static void check_variables(struct jc_advice_ctx *ctx)
{
    static const char *const setters[] = {"export",   "declare", "typeset",
                                          "readonly", "env",     "unset"};
    JC_EACH (command, ctx->shell->commands, ctx->shell->command_count) {
        JC_EACH (word, command->assignments.items, command->assignments.count)
            check_variable(ctx, word, false);
        if (!is_any_of(command, setters, JC_COUNT(setters)))
            continue;
        JC_EACH (word, command->words.items, command->words.count)
            check_variable(ctx, word, is_named(command, "unset"));
    }
}

const struct jc_advisor jc_protected_variables = {
    .id = "protected-variables",
    .level = JC_WARNING,
    .summary = "A job must leave certain variables alone.",
    .explanation = "Slurm or the site sets these for each job, for example to say which GPUs it "
                   "has. A job that changes one may use another job's devices.",
    .whole_script = true,
    .off_by_default = true,
    .keys = "names",
    .load = load_names,
    .check = check_variables,
};

static const void *load_instead(struct jc_arena *arena, const struct jc_yaml *node)
{
    const struct jc_yaml *instead = jc_yaml_find(node, "instead");
    return instead ? jc_yaml_text(arena, instead) : "the site's scratch space";
}

static bool check_paths(struct jc_advice_ctx *ctx, struct jc_shell_words words)
{
    JC_EACH (word, words.items, words.count) {
        const char *equals = strchr(word->text, '=');
        const char *path = equals && word->text[0] != '/' ? equals + 1 : word->text;
        if (!jc_equal(path, "/tmp") && !jc_starts_with(path, "/tmp/"))
            continue;
        jc_advice_give(
            ctx, (struct jc_finding){
                     .message = "Jobs must not keep scratch files in /tmp.",
                     .hint = jc_format(ctx->arena, "Use %s instead.", (const char *)ctx->settings),
                     .span = word->span,
                 });
        return true;
    }
    return false;
}

static void check_tmp(struct jc_advice_ctx *ctx)
{
    static const char *const harmless[] = {"echo", "printf", "ls",   "df", "du",
                                           "rm",   "rmdir",  "test", "[",  "[["};
    JC_EACH (command, ctx->shell->commands, ctx->shell->command_count) {
        if (!check_paths(ctx, command->assignments) && !check_paths(ctx, command->outputs) &&
            !is_any_of(command, harmless, JC_COUNT(harmless)))
            check_paths(ctx, command->words);
    }
}

const struct jc_advisor jc_no_tmp = {
    .id = "no-tmp",
    .level = JC_WARNING,
    .summary = "A job should keep no scratch files in /tmp.",
    .explanation = "A node's /tmp is small, shared with other jobs, and not cleaned when a job "
                   "ends. A full one can take the node down.",
    .whole_script = true,
    .off_by_default = true,
    .keys = "instead",
    .load = load_instead,
    .check = check_tmp,
};

/* A program, and a word that shows its threads have been limited. */
struct program {
    const char *name;
    const char *setting;
};

struct programs {
    struct program *items;
    size_t count;
};

static const void *load_programs(struct jc_arena *arena, const struct jc_yaml *node)
{
    const struct jc_yaml *map = jc_yaml_require(arena, node, "programs");
    struct programs *programs = JC_NEW(arena, struct programs);
    jc_yaml_expect_map(arena, map);
    JC_EACH (value, map->items, map->count) {
        struct program program = {value->key->text, jc_yaml_text(arena, value)};
        *JC_APPEND(arena, programs->items, programs->count) = program;
    }
    return programs;
}

/* The word that runs `name`, directly or through a launcher. */
static const struct jc_shell_word *find_run(const struct jc_shell *shell, const char *name)
{
    static const char *const launchers[] = {"srun", "time", "timeout", "exec", "env", "nice"};
    JC_EACH (command, shell->commands, shell->command_count) {
        bool launches = is_any_of(command, launchers, JC_COUNT(launchers));
        for (size_t i = 0; i < command->words.count && (i == 0 || launches); i++) {
            if (jc_equal(jc_base_name(command->words.items[i].text), name))
                return &command->words.items[i];
        }
    }
    return NULL;
}

/* Whether the script names the setting outside its comments. Here-documents count, since such
 * programs often read their settings from one. */
static bool mentions(const struct jc_advice_ctx *ctx, const char *setting)
{
    const struct jc_shell_comment *comment = ctx->shell->comments;
    const struct jc_shell_comment *end = comment + ctx->shell->comment_count;
    const char *text = ctx->job->invocation->script->bytes;
    for (const char *hit = text; (hit = strcasestr(hit, setting)) && *hit; hit++) {
        while (comment < end && text + comment->span.end <= hit)
            comment++;
        if (comment == end || hit < text + comment->span.start)
            return true;
    }
    return false;
}

static void check_programs(struct jc_advice_ctx *ctx)
{
    const struct programs *programs = ctx->settings;
    if (jc_equal(ctx->request->sharing, "exclusive"))
        return;
    JC_EACH (program, programs->items, programs->count) {
        const struct jc_shell_word *run = find_run(ctx->shell, program->name);
        if (!run || mentions(ctx, program->setting))
            continue;
        jc_advice_give(
            ctx, (struct jc_finding){
                     .message = jc_format(
                         ctx->arena,
                         "%s starts a thread for every core of the node, and this job has %s.",
                         program->name,
                         jc_counted(ctx->arena, jc_max(ctx->request->cpus_per_task, 1), "CPU")),
                     .hint = jc_format(ctx->arena, "Set its %s to ${SLURM_CPUS_PER_TASK:-1}.",
                                       program->setting),
                     .span = run->span,
                 });
    }
}

const struct jc_advisor jc_greedy_programs = {
    .id = "greedy-programs",
    .level = JC_WARNING,
    .summary = "Some programs take every core unless told otherwise.",
    .explanation =
        "They count the node's cores, not the job's. The extra threads share the job's CPUs, which "
        "slows the program and spoils any timing. Tell it how many threads to use.",
    .whole_script = true,
    .off_by_default = true,
    .keys = "programs",
    .load = load_programs,
    .check = check_programs,
};
