/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A site's SPANK plugin, which only adds the options --killable and --gpu-mode=MODE. */
#include <slurm/spank.h>
#include <stddef.h>

SPANK_PLUGIN(site, 1)

struct spank_option spank_options[] = {
    {.name = "killable", .usage = "The job may be preempted."},
    {.name = "gpu-mode", .arginfo = "MODE", .usage = "The GPUs' compute mode.", .has_arg = 1},
    {.name = NULL},
};

/* sbatch and salloc do not read the table by themselves. */
int slurm_spank_init(spank_t spank, int argc, char *argv[])
{
    (void)argc, (void)argv;
    if (spank_context() != S_CTX_ALLOCATOR)
        return 0;
    for (struct spank_option *option = spank_options; option->name; option++)
        spank_option_register(spank, option);
    return 0;
}
