"""Push notifications: where they may go, who asked for them, the outbox and its delivery."""
