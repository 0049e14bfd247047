import logging
import re

# A link or a token, as services.credentials makes them, whole or cut short.
CREDENTIAL = re.compile(r"\b(bd[la]_)[\w-]+")


class RedactingFormatter(logging.Formatter):
    """The hire's link is a path, and Django logs the path of every request that fails."""

    def format(self, record: logging.LogRecord) -> str:
        return CREDENTIAL.sub(r"\1[redacted]", super().format(record))
