import warnings

from tests.api import Campaign
from tests.apps import serving


def test_no_request_relies_on_a_warning_filter_that_another_thread_could_undo(tmp_path, monkeypatch):
    with serving(f"sqlite:///{tmp_path}/concede.db") as client, warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        monkeypatch.setattr(warnings, "simplefilter", lambda *_, **__: None)

        Campaign(client).page().raise_for_status()

    assert [str(one.message) for one in heard if "alias" in str(one.message)] == []
