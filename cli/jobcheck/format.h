/* The ways to print results. Each writes to standard output a script at a time, so memory does not
 * grow with their number. */
#ifndef JC_JOBCHECK_FORMAT_H
#define JC_JOBCHECK_FORMAT_H

#include "cli/jobcheck/result.h"

struct jc_format {
    const char *name;
    const char *opening;
    const char *separator; /* between two scripts */
    const char *closing;
    /* Call inside jc_try(). */
    void (*print)(struct jc_arena *arena, const struct jc_result *result);
};

extern const struct jc_format jc_text_format;
extern const struct jc_format jc_gcc_format;
extern const struct jc_format jc_json_format;

#endif
