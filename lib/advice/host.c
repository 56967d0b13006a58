/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Paths that do not exist on this host, which is the only one that can be looked at. */
#include "lib/advice/mistakes.h"
#include "lib/sbatch/values.h"

/* A cluster may well have one of these in a place where a laptop has not. */
#define INTERPRETERS "sh bash zsh dash ksh csh tcsh fish env perl ruby julia Rscript"

static void check_interpreter(struct jc_advice_ctx *ctx)
{
    const struct jc_file *script = ctx->job->invocation->script;
    if (!script || !ctx->job->exists || !jc_starts_with(script->bytes, "#!"))
        return;
    size_t start = 2 + strspn(script->bytes + 2, " \t");
    const char *path =
        jc_copy_bytes(ctx->arena, script->bytes + start, strcspn(script->bytes + start, " \t\r\n"));
    const char *name = jc_base_name(path);
    bool is_usual = *path == '/' && name - path >= (ptrdiff_t)strlen("/bin/") &&
                    jc_starts_with(name - strlen("/bin/"), "/bin/") &&
                    (jc_sbatch_is_one_of(name, INTERPRETERS) || jc_starts_with(name, "python"));
    if (is_usual || strpbrk(path, "${<#") || ctx->job->exists(path))
        return;
    jc_say_at(ctx, (struct jc_span){JC_FROM_SCRIPT, 0, 2, 1, 1, 2},
              jc_format(ctx->arena,
                        "This host has no interpreter '%s'. If the nodes have none either, the job "
                        "fails at once.",
                        jc_excerpt(ctx->arena, path)),
              "Give its whole path, as in #!/bin/bash.");
}

/* A name with $, ~ or < has advice of its own. */
static void check_directory(struct jc_advice_ctx *ctx)
{
    const struct jc_use *use = jc_last_use(ctx, JC_OPTION_CHDIR);
    const char *path = ctx->request->work_dir;
    if (!use || !path || !ctx->job->exists || strpbrk(path, "$~<{%") ||
        jc_starts_with(path, "/path/to/") || ctx->job->exists(path))
        return;
    jc_say_at(ctx, use->span,
              jc_format(ctx->arena,
                        "This host has no folder %s. If the nodes have none either, the job fails "
                        "or runs in /tmp.",
                        jc_excerpt(ctx->arena, path)),
              "Correct the name, or make the folder before you submit.");
}

const struct jc_advisor jc_missing_interpreter = {
    .id = "missing-interpreter",
    .level = JC_WARNING,
    .summary = "The program on the #! line does not exist on this host.",
    .explanation =
        "sbatch takes any #! line, and the job fails when the node cannot run it. jobcheck can "
        "look only "
        "at the host where it runs, so it passes over a usual interpreter in any folder named bin.",
    .whole_script = true,
    .check = check_interpreter,
};

const struct jc_advisor jc_missing_work_folder = {
    .id = "missing-work-folder",
    .level = JC_WARNING,
    .summary = "The folder of --chdir does not exist on this host.",
    .explanation = "If the node cannot enter that folder, the job runs in /tmp, or fails because "
                   "it cannot write its "
                   "output. jobcheck can look only at the host where it runs, so turn this off "
                   "where the cluster's "
                   "folders are not mounted.",
    .whole_script = true,
    .check = check_directory,
};
