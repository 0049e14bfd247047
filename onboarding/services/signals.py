"""How the core tells the ways in, mail and assistants of a change without importing them.

A change is announced inside its transaction: what a receiver queues commits or rolls back with the change.
"""

from django.dispatch import Signal

# cases: list[Case]
cases_invited = Signal()

# Once a revision. case: Case; events: list[Event]; changed: frozenset[str], the keys whose value now differs.
# An agent must never be able to tell `changed` from what it sent.
case_changed = Signal()

# case: Case, still whole. For an app that holds something of the person which leads to no case.
case_erasing = Signal()

# employer: Employer; day: date, which has just been closed, or opened again.
closure_changed = Signal()

# credentials: list[Credential], just revoked. Expiry sends nothing.
credentials_ended = Signal()

# hashes: list[str], of the secrets of helpers' links, API keys or webhooks that have just been ended.
secrets_ended = Signal()

# case: Case, all of whose links are being ended because one may have reached the wrong person.
links_ending = Signal()

# Before an empty database becomes a new installation. A receiver may refuse.
installation_beginning = Signal()

# After migrating, before anything is served or written. Outside any transaction.
installation_prepared = Signal()

# ledger: set[str], the entries that were noted beside the backups. Before the restored data is served.
restored = Signal()

# actor: Actor, whose link, token or session has just been accepted. For the log, and outside any transaction.
actor_identified = Signal()
