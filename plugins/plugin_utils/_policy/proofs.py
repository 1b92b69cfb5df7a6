"""The tests that prove a worker, and the check that each node of `smoke_nodes` has passed them."""

from collections.abc import Collection, Mapping

from .._model.results import PREFLIGHT, Finding, Status, TestResult

PROOFS = {
    "DataNode": "every DataNode stores a block and returns it",
    "NodeManager": "every NodeManager runs a container",
}


def unproved(roles_of: Mapping[str, Collection[str]], results: list[TestResult]) -> TestResult | None:
    """The error that names them, if any is not proved. `results` are those of built-in tests.

    No waiver, baseline or declaration excuses this. A role whose test was left out by a tag needs no proof.
    """
    proofs = {role: result for role, name in PROOFS.items() for result in results if result.name == name}
    findings = []
    for host, roles in roles_of.items():
        due = [role for role in roles if role in proofs]
        whys = [f"its {role} was not proved{_why(host, proofs[role], results)}" for role in due]
        whys = [why for why, role in zip(whys, due, strict=True) if host not in proofs[role].proved]
        if not due:
            whys = ["no chosen test proves it" if roles else "no DataNode or NodeManager has registered from this host"]
        findings += [Finding(Status.ERROR, why, host, "hdfs dfsadmin -report; yarn node -list -all") for why in whys]
    return TestResult(PREFLIGHT, "every node of smoke_nodes is proved", "", findings) if findings else None


def _why(host: str, proof: TestResult, results: list[TestResult]) -> str:
    said = (each.message for result in [proof, *results] for each in result.findings if each.host == host)
    return "".join(f": {line}" for line in next(said, proof.message).splitlines()[:1])
