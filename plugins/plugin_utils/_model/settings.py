"""The `smoke_*` variables of one host. The role's argument_specs.yml declares them."""

import datetime
from dataclasses import asdict, dataclass
from types import SimpleNamespace
from typing import Any

from ...module_utils._hadoop import access, masking
from .secrets import Secrets
from .suite import Account

PREFIX = "smoke_"
RESULT_VARIABLE = "smoke_result"


@dataclass(frozen=True)
class Waiver:
    test: str
    reason: str
    until: datetime.date
    host: str = ""

    @property
    def has_expired(self) -> bool:
        return self.until < datetime.date.today()


class Settings(SimpleNamespace):
    """Has each variable as an attribute, without its prefix."""

    def replace(self, **changes: Any) -> "Settings":
        return Settings(**vars(self) | changes)

    def for_account(self, account: Account) -> "Settings":
        """The settings for a suite's own account.

        Another user does not get the run's keytab, or Hadoop would take both for the same account.
        """
        return self if account == Account() else self.replace(**asdict(account) | {"user": account.user or self.user})

    def without_secrets(self) -> "Settings":
        """A copy that may be written to the controller's disk."""
        return self.replace(secrets={}, environment={})

    @property
    def hidden(self) -> Secrets:
        """What no screen or report may show."""
        return Secrets([*self.secrets.values(), *masking.secret_values(self.environment)])

    @property
    def for_modules(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in access.ARGUMENTS}
