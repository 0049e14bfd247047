import asyncio
import json
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from onboarding.assistants.agents import AgentError, LLMService, analyse

MORE_THAN_FITS = 1024 * 1024


class Command(BaseCommand):
    help = "Runs the PM Agent and the Research Agent on a text, and prints their answers as JSON."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("text", help="the text to analyse, or - to read it from standard input")

    def handle(self, *args: Any, text: str, **options: Any) -> None:
        if text == "-":
            text = sys.stdin.buffer.read(MORE_THAN_FITS).decode(errors="replace")
        try:
            answers = asyncio.run(analyse(text, LLMService.from_settings()))
        except AgentError as error:
            raise CommandError(str(error)) from None
        self.stdout.write(json.dumps(answers, ensure_ascii=False, indent=2))
