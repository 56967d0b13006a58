/* One kind of advice: a function, and a row in table.c. */
#ifndef JC_ADVICE_ADVISOR_H
#define JC_ADVICE_ADVISOR_H

#include "lib/advice/advice.h"

/* What an advisor looks at. It is consulted once for each part of the job. */
struct jc_consultation {
    struct jc_arena *arena;
    const struct jc_advice_case *job;
    size_t part;
    const struct jc_request *request; /* of that part */

    const struct jc_advisor *advisor;
    struct jc_advice_list *given;
};

struct jc_advisor {
    const char *id;
    enum jc_level level;
    void (*consult)(struct jc_consultation *consultation);
};

extern const struct jc_advisor jc_numa_straddle, jc_threads_not_cores;

/* Ends with NULL. */
extern const struct jc_advisor *const jc_advisors[];

/* Gives the current advisor's advice. `problem` needs no id. */
void jc_consultation_say(struct jc_consultation *consultation, struct jc_problem problem);

/* Where the option that set `field` was typed, if anywhere. */
struct jc_span jc_consultation_span(const struct jc_consultation *consultation,
                                    enum jc_field field);

#endif
