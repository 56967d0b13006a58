/* A 64-bit summary of some values, to notice cheaply that they have changed. Start with 0. */
#ifndef JC_PLUGIN_DIGEST_H
#define JC_PLUGIN_DIGEST_H

#include <stdint.h>

static inline void jc_digest_number(uint64_t *digest, uint64_t number)
{
    *digest = (*digest + number + 1) * UINT64_C(0x9e3779b97f4a7c15);
    *digest ^= *digest >> 29U;
}

/* `text` may be NULL. */
static inline void jc_digest_text(uint64_t *digest, const char *text)
{
    uint64_t sum = 0;
    for (; text && *text; text++)
        sum = sum * 263 + (unsigned char)*text;
    jc_digest_number(digest, sum);
}

#endif
