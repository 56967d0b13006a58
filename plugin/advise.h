/* The advice that a rule file asks the plugin to give too. */
#ifndef JC_PLUGIN_ADVISE_H
#define JC_PLUGIN_ADVISE_H

#include "plugin/call.h"

/* An accepted job's `verdict`, with that advice added as warnings. */
const struct jc_verdict *jc_add_advice(struct jc_call *call, const struct jc_verdict *verdict);

#endif
