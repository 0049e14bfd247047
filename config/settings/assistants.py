"""The optional language model and OCR."""

from config.settings import environment

BAODAO_LLM_URL = environment.web_address("BAODAO_LLM_URL")
BAODAO_LLM_MODEL = environment.text("BAODAO_LLM_MODEL", "qwen3:4b-instruct")
