"""The product's settings, read from an environment that holds nothing of a live installation."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith(("BAODAO_", "AWS_"))]:
    del os.environ[_name]
_data_dir = tempfile.mkdtemp(prefix="baodao-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["BAODAO_DATA_DIR"] = _data_dir

from config.settings import *

BAODAO_KEYS = ["a key for tests, which hold invented people only"]
# A file, not memory, so that threads and live servers lock it as they do in production.
DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
BAODAO_OCR = False
BAODAO_REQUIRE_MFA = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
