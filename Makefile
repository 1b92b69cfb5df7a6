SHELL := bash
export PATH := $(CURDIR)/.venv/bin:$(PATH)
export MOLECULE_GLOB := molecule/*/molecule.yml
NAME := default
CORPUS := $(firstword $(wildcard cli-corpus ../cli-corpus ../*/cli-corpus))
SANDBOX := -i inventories/sandbox
# The tests that depend most on Ansible's release and on the hosts' Python.
ON_OTHER_ANSIBLES := $(patsubst %,tests/engine/test_%.py,hosts inventories outcomes own_playbooks plugins secrets streaming_drivers)
.NOTPARALLEL:
.PHONY: demo examples test test-all setup lint unit generated test-engine test-other-ansibles test-sandbox scenario \
  faults healthy stability conformance bench sandbox-up sandbox-down sandbox-packages

demo: sandbox-packages .venv/installed
	tests/tools/with-sandbox ansible-playbook smoke.yml $(SANDBOX)

examples: sandbox-packages .venv/installed
	tests/tools/with-sandbox sh -c 'examples/build && ansible-playbook smoke.yml $(SANDBOX) -e smoke_suites=./examples'

test: setup lint unit test-engine test-other-ansibles test-sandbox
	$(MAKE) scenario NAME=default

test-all: test
	$(MAKE) test-other-ansibles ON_OTHER_ANSIBLES=tests/engine
	.venv/bin/pytest tests/engine tests/sandbox -m long
	tests/tools/with-lab default .venv/bin/pytest tests/cluster/default -m long
	$(MAKE) scenario NAME=upgrade
	$(MAKE) faults healthy stability bench
	$(MAKE) scenario faults NAME=secure
	$(MAKE) scenario NAME=distribution
	$(MAKE) scenario faults NAME=kerberized

setup: .venv/installed
	@tests/tools/system-packages containers browser

sandbox-packages:
	@tests/tools/system-packages sandbox

.venv/installed: tests/requirements/dev.txt | sandbox-packages
	python3 -m venv .venv
	.venv/bin/pip install --quiet --requirement $<
	touch $@

sandbox-up: .venv/installed
	.venv/bin/ansible-playbook playbooks/provision.yml $(SANDBOX)

sandbox-down: .venv/installed
	.venv/bin/ansible-playbook playbooks/teardown.yml $(SANDBOX)

lint: .venv/installed
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports --no-cache --no-logo
	ANSIBLE_COLLECTIONS_PATH=$(CURDIR)/collections .venv/bin/ansible-lint --offline

generated: .venv/installed
	PYTHONPATH=collections:tests .venv/bin/python -m generated

unit: .venv/installed
	@tests/tools/system-packages browser
	.venv/bin/pytest -n 2 tests/unit

test-engine: .venv/installed
	.venv/bin/pytest -n 3 tests/engine -m 'not long'

test-sandbox: .venv/installed
	.venv/bin/pytest tests/sandbox -m 'not long'

test-other-ansibles: .venv/installed
	tests/tools/other-ansible oldest $(ON_OTHER_ANSIBLES)
	tests/tools/other-ansible newest $(ON_OTHER_ANSIBLES)

faults: setup
	tests/tools/with-lab $(NAME) .venv/bin/python -m faults $(NAME) $(FAULT)

# The sites of both scenarios, or the one that SETUP names.
healthy: setup
	@scenarios=$$(PYTHONPATH=tests .venv/bin/python -m healthy --scenarios $(SETUP)) || exit; failed=0; \
	for name in $$scenarios; do tests/tools/with-lab $$name .venv/bin/python -m healthy $$name $(SETUP) || failed=1; done; \
	exit $$failed

stability: setup
	tests/tools/with-lab default .venv/bin/pytest tests/cluster/stability

conformance: .venv/installed
	@test -n "$(CORPUS)" || { echo "Set CORPUS to a folder of Hadoop's or Bigtop's CLI test files." >&2; exit 1; }
	PYTHONPATH=collections:tests .venv/bin/python -m conformance "$(CORPUS)"

bench: .venv/installed
	@tests/tools/system-packages bench
	PYTHONPATH=collections:tests tests/tools/with-sandbox .venv/bin/python -m bench

scenario: setup
	.venv/bin/molecule --base-config .config/molecule/config.yml test --scenario-name $(NAME)
