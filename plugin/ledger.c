#include "plugin/ledger.h"

#include <stdlib.h>

#include "lib/base/arena.h"

/* Asking after a thread is a system call, so other users' tickets are left alone while fresh. */
#define FRESH (50 * JC_MILLISECOND)

/* The user's lightest ticket that has no credit, or their heaviest that has. NULL if none. */
static struct jc_ticket *next_to_change(struct jc_ledger *ledger, uint32_t uid, bool credited)
{
    struct jc_ticket *best = NULL;
    JC_EACH (ticket, ledger->tickets, ledger->count) {
        if (ticket->visit.uid != uid || ticket->credited != credited)
            continue;
        if (!best || (credited ? ticket->weight > best->weight : ticket->weight < best->weight))
            best = ticket;
    }
    return best;
}

static bool is_over(const struct jc_ticket *ticket, const struct jc_visit *visit)
{
    if (ticket->visit.thread == visit->thread)
        return !visit->continues;
    if (visit->now >= ticket->expires)
        return true;
    if (ticket->visit.uid != visit->uid && visit->now - ticket->visit.now < FRESH)
        return false;
    return !jc_thread_lives(ticket->visit.thread);
}

/* Any record or vanished id that was seen may have been this ticket's, so it takes one of each. */
static void retire(struct jc_ledger *ledger, size_t index)
{
    struct jc_ticket ticket = ledger->tickets[index];
    ledger->tickets[index] = ledger->tickets[--ledger->count];
    struct jc_ticket *holder =
        ticket.credited ? NULL : next_to_change(ledger, ticket.visit.uid, true);
    if (holder)
        holder->credited = false;
    if (ledger->vanished > 0)
        ledger->vanished--;
}

static void forget_user(struct jc_ledger *ledger, uint32_t uid)
{
    for (size_t i = ledger->count; i-- > 0;)
        if (ledger->tickets[i].visit.uid == uid)
            ledger->tickets[i] = ledger->tickets[--ledger->count];
}

/* More ids have vanished than other users' tickets can explain: the rest were this user's. */
static void credit_vanished(struct jc_ledger *ledger, uint32_t uid)
{
    size_t others = 0;
    JC_EACH (ticket, ledger->tickets, ledger->count)
        others += ticket->visit.uid != uid && !ticket->credited;
    for (; ledger->vanished > others && jc_ledger_holds(ledger, uid); ledger->vanished--)
        jc_ledger_credit(ledger, uid);
    if (ledger->vanished >= others && !jc_ledger_holds(ledger, uid)) {
        ledger->count = 0;
        ledger->vanished = 0;
    }
}

bool jc_ledger_add(struct jc_ledger *ledger, struct jc_ticket ticket)
{
    if (!JC_RESERVE(ledger->tickets, ledger->capacity, ledger->count + 1))
        return false;
    ledger->tickets[ledger->count++] = ticket;
    return true;
}

void jc_ledger_credit(struct jc_ledger *ledger, uint32_t uid)
{
    struct jc_ticket *ticket = next_to_change(ledger, uid, false);
    if (ticket)
        ticket->credited = true;
    if (!next_to_change(ledger, uid, false))
        forget_user(ledger, uid);
}

void jc_ledger_settle(struct jc_ledger *ledger, const struct jc_visit *visit)
{
    for (size_t i = ledger->count; i-- > 0;)
        if (is_over(&ledger->tickets[i], visit))
            retire(ledger, i);
    credit_vanished(ledger, visit->uid);
}

int64_t jc_ledger_unseen(const struct jc_ledger *ledger, uint32_t uid)
{
    int64_t jobs = 0;
    JC_EACH (ticket, ledger->tickets, ledger->count)
        if (ticket->visit.uid == uid && !ticket->credited)
            jobs += ticket->weight;
    return jobs;
}

bool jc_ledger_holds(const struct jc_ledger *ledger, uint32_t uid)
{
    JC_EACH (ticket, ledger->tickets, ledger->count)
        if (ticket->visit.uid == uid)
            return true;
    return false;
}

void jc_ledger_clear(struct jc_ledger *ledger)
{
    free(ledger->tickets);
    *ledger = (struct jc_ledger){0};
}
