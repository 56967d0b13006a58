#include "lib/advice/advisor.h"

void jc_consultation_say(struct jc_consultation *consultation, struct jc_problem problem)
{
    struct jc_advice_list *given = consultation->given;
    problem.id = consultation->advisor->id;
    *JC_APPEND(consultation->arena, given->items, given->count) =
        (struct jc_advice){problem, consultation->advisor->level, consultation->part};
}

struct jc_span jc_consultation_span(const struct jc_consultation *consultation, enum jc_field field)
{
    const struct jc_use *use =
        consultation->job->submission->parts[consultation->part].set_by[field];
    return use ? use->span : (struct jc_span){0};
}

struct jc_advice_list jc_advise(struct jc_arena *arena, const struct jc_advice_case *job)
{
    struct jc_advice_list given = {0};
    for (size_t part = 0; part < job->submission->part_count; part++) {
        for (const struct jc_advisor *const *advisor = jc_advisors; *advisor; advisor++)
            (*advisor)->consult(&(struct jc_consultation){arena, job, part, &job->requests[part],
                                                          *advisor, &given});
    }
    return given;
}
