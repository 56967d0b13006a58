/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The programs that start a job's ranks. */
#ifndef JC_SYNTAX_LAUNCHERS_H
#define JC_SYNTAX_LAUNCHERS_H

#include <stdbool.h>

#define JC_LAUNCHERS "srun mpirun mpiexec mpiexec.hydra orterun prterun ibrun aprun"

/* Whether a line that is no comment has a launcher's name as a word, in any case. That errs towards
 * true, and holds for any language, for $MPIRUN and inside $(...). A script of over 64 KiB is not
 * read, since this runs under the controller's locks, and may start ranks. */
bool jc_may_start_ranks(const char *script);

#endif
