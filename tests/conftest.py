import gc
import os
import sys
import tempfile
from contextlib import ExitStack
from datetime import datetime
from functools import cache
from importlib import import_module
from pathlib import Path
from zoneinfo import ZoneInfo

import hypothesis
import pytest
import time_machine
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection
from django.db.models.signals import post_migrate
from django.dispatch import receiver
from django.utils import translation

from onboarding.lib.stack import with_room
from tests import forks
from tests.browser import chromium
from tests.machines.services import S3, Postgres
from tests.server import Server

hypothesis.settings.register_profile("quick", max_examples=100, derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("quick")

NOW = datetime(2026, 12, 25, 10, tzinfo=ZoneInfo("Asia/Taipei"))
BROWSERS = ExitStack()
MAKE_THE_TABLES = "from onboarding.services import empty_database; empty_database.migrate()"


@receiver(post_migrate)
def refill_after_a_flush(sender, **signal):
    """A transactional test ends by emptying every table, those that a migration filled too. Ids start again."""
    if sender.label == "onboarding" and "plan" not in signal and not sender.get_model("Employer").objects.exists():
        sequences = connection.introspection.sequence_list()
        sequences = [one for one in sequences if one["table"].startswith("onboarding_")]
        connection.ops.execute_sql_flush(connection.ops.sequence_reset_by_name_sql(no_style(), sequences))
        import_module("onboarding.migrations.0012_first_employer").add_first(apps, connection.schema_editor())


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Use a PostgreSQL that the tests start, not SQLite.")


def pytest_configure(config):
    """The variable tells xdist's workers of the folder."""
    if "TEST_ORIGINALS" not in os.environ:
        folder = tempfile.TemporaryDirectory(prefix="baodao-originals-")
        config.add_cleanup(folder.cleanup)
        os.environ["TEST_ORIGINALS"] = folder.name
    Server.originals = Path(os.environ["TEST_ORIGINALS"])
    config.add_cleanup(forks.end_all)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """CI repeats `-m database` on PostgreSQL. A test that opens Django's test database has that marker unasked."""
    for item in items:
        opens_database = item.get_closest_marker("django_db") or {"db", "transactional_db"} & set(item.fixturenames)
        if opens_database and not item.get_closest_marker("any_database"):
            item.add_marker("database")
    # A worker takes a whole file, whose tests share their servers. One takes all the files that share the demo.
    with_demo, with_browser = files_with(items, "demo_server"), files_with(items, "browser")
    for item in items:
        item.add_marker(pytest.mark.xdist_group("demo" if item.path in with_demo else item.nodeid.partition(".py")[0]))
    yield
    # pytest-django has put the tests of servers last, and the run would end with one core waiting for them.
    first = with_demo, with_browser, files_with(items, "real_clock"), files_with(items, "timeout")
    items.sort(key=lambda item: [item.path not in paths for paths in first])


def files_with(items, name):
    """Those in which a test has this fixture or marker."""
    return {item.path for item in items if name in item.fixturenames or item.get_closest_marker(name)}


def pytest_collection_finish():
    """Garbage is collected less often, and without a walk through all that has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session):
    """The usual loop, with room for deep calls."""
    plugins = session.config.pluginmanager
    under_way = [
        one.plugin for one in plugins.hook.pytest_runtestloop.get_hookimpls() if one.wrapper or one.hookwrapper
    ]
    loop = plugins.subset_hook_caller("pytest_runtestloop", [sys.modules[__name__], *under_way])
    return with_room(lambda: loop(session=session))


@pytest.fixture(scope="session")
def postgres():
    """`postgres.empty_database()` gives settings for a `Server`. A test that stops one starts its own."""
    with Postgres() as server:
        yield server


@pytest.fixture(scope="module")
def s3():
    """`s3.empty_bucket()` gives settings for a `Server`. It is busy even when idle, so it does not last the run."""
    with S3() as server:
        yield server


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request, tmp_path_factory):
    if request.config.getoption("postgres"):
        server = request.getfixturevalue("postgres")
        connection.settings_dict.update(HOST="127.0.0.1", PORT=server.port, PASSWORD=server.password)
        database = server.empty_database()
        Server(tmp_path_factory.mktemp("database"), **database).python(MAKE_THE_TABLES)
        connection.settings_dict["TEST"]["NAME"] = database["BAODAO_DATABASE_URL"].rpartition("/")[2]
    else:
        server = Server(tmp_path_factory.mktemp("database"))
        server.take_a_head_start()
        # A file, not memory, so that threads and live servers lock it as they do in production.
        connection.settings_dict["TEST"]["NAME"] = str(server.data_dir / "baodao.sqlite3")


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Each run has a database of its own, which comes already migrated."""
    return True


@pytest.fixture(autouse=True)
def clock(request):
    """Today is 2026-12-25. `clock.shift(timedelta(...))` and `clock.move_to(...)` travel."""
    if request.node.get_closest_marker("real_clock"):
        yield None
    else:
        with time_machine.travel(NOW.timestamp()) as traveller:
            yield traveller


@pytest.fixture(autouse=True)
def default_language():
    """A request through the test client leaves its language active."""
    translation.deactivate()


@pytest.fixture(scope="session")
def demo_server(request, tmp_path_factory):
    """One running demo for the whole run. Leave its people alone: `demo_server.invite()` gives a case of your own."""
    database = request.getfixturevalue("postgres").empty_database() if request.config.getoption("postgres") else {}
    settings = {"BAODAO_RATE_LIMITS": "off", "BAODAO_ACCESS_LOG": "on", **database}
    with Server(tmp_path_factory.mktemp("demo"), **settings).running() as server:
        yield server


@cache
def open_browser():
    return BROWSERS.enter_context(chromium())


@pytest.fixture
def browser():
    """Tests that follow each other share one, and none of its pages, cookies or storage."""
    yield (opened := open_browser())
    for context in opened.contexts:
        context.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright keeps an event loop running, under which Django refuses to touch a database."""
    try:
        return (yield)
    finally:
        if not (nextitem and "browser" in nextitem.fixturenames):
            open_browser.cache_clear()
            BROWSERS.close()
