/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads scripts for the tests of lib/sbatch. */
#ifndef JC_TESTS_SBATCH_READING_H
#define JC_TESTS_SBATCH_READING_H

#include "lib/sbatch/sbatch.h"
#include "tests/unit/support.h"

extern const int releases[JC_RELEASE_COUNT];

/* What is not given is left out, the release is 22.05 and the client sbatch. */
struct call {
    const char *header;      /* what follows "#!/bin/sh\n#SBATCH " */
    const char *arguments;   /* separated by spaces */
    const char *environment; /* separated by spaces */
    int release;
    enum jc_client client;
};

const struct jc_submission *submit(struct call call);
const struct jc_submission *submit_bytes(const char *bytes, size_t length);

/* "FIELD=VALUE ..." for the fields that are set, but for defaults; " | " separates parts. */
const char *fields_of(const struct jc_submission *submission);

/* A line "LINE:COLUMN ID: MESSAGE HINT" for each problem. */
const char *problems_of(const struct jc_submission *submission);

#endif
