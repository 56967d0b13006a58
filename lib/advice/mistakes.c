#include "lib/advice/mistakes.h"

const struct jc_use *jc_last_use(const struct jc_consultation *consultation, enum jc_option_id id)
{
    const struct jc_submission *submission = consultation->job->submission;
    for (size_t i = submission->use_count; i > 0; i--) {
        if (submission->uses[i - 1].option->id == id)
            return &submission->uses[i - 1];
    }
    return NULL;
}

const char *jc_typed_text(const struct jc_consultation *consultation, struct jc_span span)
{
    if (span.origin != JC_FROM_SCRIPT)
        return span.typed ? span.typed : "";
    return jc_copy_bytes(consultation->arena,
                         consultation->job->invocation->script->bytes + span.start,
                         span.end - span.start);
}

struct jc_span jc_span_head(struct jc_span span, size_t length)
{
    span.end = span.start + length;
    span.width = (int)length;
    return span;
}

void jc_say_at(struct jc_consultation *consultation, struct jc_span span, const char *message,
               const char *hint)
{
    jc_consultation_say(consultation,
                        (struct jc_problem){.message = message, .hint = hint, .span = span});
}
