/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The form in which the controller's view of a request is compared with jobcheck's. */
#ifndef JC_TESTS_DIFFERENTIAL_DESCRIBE_H
#define JC_TESTS_DIFFERENTIAL_DESCRIBE_H

#include "lib/job/request.h"

/* Where the witness appends a line for each request, from slurm.conf's folder. */
#define WITNESS_LOG "../log/witness"

/* One line, with "FIELD=VALUE\t" for each field that is set. */
const char *describe_request(struct jc_arena *arena, const struct jc_request *request);

#endif
