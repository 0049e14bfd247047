"""The optional language model and OCR."""

from importlib.util import find_spec

from config.settings import environment

BAODAO_LLM_URL = environment.web_address("BAODAO_LLM_URL")
BAODAO_LLM_MODEL = environment.text("BAODAO_LLM_MODEL", "qwen3:4b-instruct")
# A brief takes up to four replies, which must fit in the time that the assistants' queue gives a job.
BAODAO_LLM_TIMEOUT = environment.number("BAODAO_LLM_TIMEOUT", 180, least=1, most=200)

_ocr_installed = all(find_spec(package) for package in ("rapidocr", "onnxruntime"))
BAODAO_OCR = environment.switch("BAODAO_OCR", _ocr_installed)
if BAODAO_OCR and not _ocr_installed:
    environment.refuse("BAODAO_OCR", 'off until the "ocr" extra is installed')
