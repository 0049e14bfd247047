"""The product's settings, read from an environment that holds nothing of a live installation."""

import atexit
import os
import shutil
import sys
import tempfile

from tests.server import LIVE, NO_AWS_ACCOUNT

for _name in [name for name in os.environ if name.startswith(LIVE)]:
    del os.environ[_name]
_data_dir = tempfile.mkdtemp(prefix="baodao-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
os.environ["BAODAO_DATA_DIR"] = f"{_data_dir}/data"
os.environ.update(NO_AWS_ACCOUNT)
# Settings are read before pytest's options. The variable tells xdist's workers.
if "--postgres" in sys.argv or "TEST_ON_POSTGRES" in os.environ:
    os.environ["TEST_ON_POSTGRES"] = "1"
    os.environ["BAODAO_DATABASE_URL"] = "postgres://baodao@/baodao"

from config.settings import *

BAODAO_KEYS = ["a key for tests, which hold invented people only"]
if "TEST_ON_POSTGRES" in os.environ:
    # A folder with no socket in it, until conftest.py has started a server of the tests' own.
    DATABASES["default"]["HOST"] = _data_dir
BAODAO_EMPLOYER, BAODAO_HR_EMAIL = "範例股份有限公司", "hr@example.com"
BAODAO_OCR = False
BAODAO_REQUIRE_MFA = False
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# The tests of single sign-on name their provider after Django has started.
INSTALLED_APPS += ["allauth.socialaccount.providers.openid_connect"]
