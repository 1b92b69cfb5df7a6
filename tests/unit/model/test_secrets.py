import html
import json
import random
import shlex
from urllib.parse import quote, quote_plus

import pytest
from ansible_collections.clustersmoke.hadoop.plugins.module_utils._hadoop import masking
from ansible_collections.clustersmoke.hadoop.plugins.plugin_utils._model.secrets import Secrets

SPELLINGS = [
    str,
    json.dumps,
    lambda text: json.dumps(json.dumps(text)),
    repr,
    ascii,
    lambda text: repr(text.encode()),
    shlex.quote,
    lambda text: text.replace("'", "'\\''"),
    lambda text: " ".join(text.split()),
    quote,
    quote_plus,
    html.escape,
    lambda text: text.encode("ascii", "replace").decode(),
]


@pytest.mark.parametrize("seed", range(40))
def test_a_secret_is_found_however_a_program_spells_it(seed):
    middle = "".join(random.Random(seed).choices("ab1 \t'\"\\\\/&<%$é漢😀", k=12))
    secret = f"qzx{middle}xzq"
    for spell in SPELLINGS:
        hidden = Secrets([secret]).hide(f"before {spell(secret)} after")
        assert ("qzx" in hidden, "xzq" in hidden, hidden[:7], hidden[-6:]) == (False, False, "before ", " after"), (
            hidden
        )


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("jdbc:hive2://h/;password=a:b;ssl=true", "jdbc:hive2://h/;password=(secret);ssl=true"),
        ("sslTrustStore=/a;trustStorePassword=abc", "sslTrustStore=/a;trustStorePassword=(secret)"),
        ('required username="me" password="two words";', 'required username="me" password="(secret)";'),
        ("https://me:p@ss@host/a", "https://me:(secret)@host/a"),
        ("?op=OPEN&delegation=AbC&offset=0", "?op=OPEN&delegation=(secret)&offset=0"),
        ("api_key=abc", "api_key=(secret)"),
        ("key1=3 sort_key=a secret.file=/etc/a hdfs://host:8020/a@b", None),
        ('mysql --password="$DB_PASSWORD"', None),
    ],
)
def test_what_is_written_like_a_secret_is_masked_even_if_unknown(text, shown):
    assert Secrets().shown(text) == (shown or text)


def test_of_a_url_only_the_password_is_a_secret():
    given = {"URL": "jdbc:hive2://h/;password=tea42", "DB_PASSWORD": "milk7", "HOME": "/home/me"}
    assert masking.secret_values(given) == ["milk7", "tea42"]
    assert masking.secret_values({"PGPASS": "tea1", "DBPW": "tea2", "proxy.bypass": "hosts"}) == ["tea1", "tea2"]
