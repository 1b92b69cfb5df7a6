"""Which timeline server the client names, and whether jobs need it."""

import pytest
import recorded

KEY = "yarn.timeline-service."
NAMED = {KEY + "enabled": "true", KEY + "webapp.address": "tl:8188", KEY + "reader.webapp.address": "reader:8198"}
KERBEROS = {"hadoop.security.authentication": "kerberos", KEY + "http-authentication.type": "kerberos"}
EMITS = {"mapreduce.job.emit-timeline-data": "true"}


def timeline(site):
    return recorded.reading_of(recorded.answers("3.5.0"), site)["timeline"]


def test_none_is_asked_unless_it_is_enabled():
    assert timeline(NAMED | {KEY + "enabled": "false"}) is None


@pytest.mark.parametrize(
    ("site", "url", "is_needed"),
    [
        ({}, "http://tl:8188", False),
        (EMITS, "http://tl:8188", True),
        (KERBEROS, "http://tl:8188", True),
        (KERBEROS | {KEY + "client.best-effort": "true"}, "http://tl:8188", False),
        (EMITS | {KEY + "version": "2.0f"}, "http://reader:8198", False),
        (EMITS | {KEY + "version": "2.0f", KEY + "versions": "1.5f,2.0f"}, "http://tl:8188", True),
    ],
)
def test_jobs_need_version_1_for_their_history_or_for_a_token(site, url, is_needed):
    found = timeline(NAMED | site)
    assert (found["url"], found["is_needed"]) == (url, is_needed)
