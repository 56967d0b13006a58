/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The programs that start a job's ranks. */
#ifndef JC_SYNTAX_LAUNCHERS_H
#define JC_SYNTAX_LAUNCHERS_H

#include <stdbool.h>

#define JC_LAUNCHERS "srun mpirun mpiexec mpiexec.hydra orterun prterun ibrun aprun"

/* Whether a launcher's name appears as a word, in any case, on a line that is not a comment. The
 * test errs towards true, and so works for any language, for $MPIRUN and inside $(...). For a
 * script of over 64 KiB it returns true without reading it, since this runs under the controller's
 * locks. */
bool jc_may_start_ranks(const char *script);

#endif
