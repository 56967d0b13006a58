/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Slurm's plugins on disk. A file is read and never loaded, so one for any release is safe. */
#ifndef JC_ADMIN_DOCTOR_PLUGIN_FILE_H
#define JC_ADMIN_DOCTOR_PLUGIN_FILE_H

#include "lib/base/arena.h"

struct jc_plugin_file {
    const char *problem; /* why the rest is not known, or NULL */
    const char *name;
    const char *type;
    const char *release; /* of the one Slurm that will load it, such as "22.05.8" */
};

struct jc_plugin_file jc_plugin_file_read(struct jc_arena *arena, const char *path);

/* "22.05.8", from a number such as SLURM_VERSION_NUMBER. */
const char *jc_spell_slurm_version(struct jc_arena *arena, unsigned version);

/* The release of the Slurm whose own plugins are in `folder`, or NULL if there are none. */
const char *jc_slurm_in_folder(struct jc_arena *arena, const char *folder);

/* The folder of Slurm's own plugins under an installation prefix, or NULL. */
const char *jc_plugin_folder_under(struct jc_arena *arena, const char *prefix);

/* The same for the slurmctld in $PATH, else for the libslurm that this program uses. */
const char *jc_usual_plugin_folder(struct jc_arena *arena);

#endif
