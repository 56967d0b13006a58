/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives advice on scripts for the tests of lib/advice. */
#ifndef JC_TESTS_ADVICE_ADVISING_H
#define JC_TESTS_ADVICE_ADVISING_H

#include "lib/advice/advice.h"
#include "tests/unit/support.h"

/* It is submitted from /home/user, where the one folder is logs. */
struct sample {
    const char *script;    /* "#!/bin/bash\n" is put before one that has no #! */
    int release;           /* 24.11 if not given */
    const char *arguments; /* separated by spaces */
};

/* A line "LINE:COLUMN ID: MESSAGE HINT" for each piece of advice. */
const char *advice_on(struct sample sample);

/* The script with the advice's repairs made, or NULL if there are none. */
const char *repaired(struct sample sample);

/* A line "MESSAGE HINT" for each reason why sbatch would refuse the job. */
const char *refusals_of(struct sample sample);

#endif
