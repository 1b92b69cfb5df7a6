---
namespace: clustersmoke
name: hadoop
version: 0.1.0
readme: README.md
authors:
  - The clustersmoke.hadoop maintainers
description: Smoke tests that give a go or no-go verdict on a Hadoop cluster
license:
  - GPL-3.0-or-later
tags: [infrastructure, monitoring, hadoop, testing]
dependencies: {}
build_ignore:
  - ".*"
  - "*.tar.gz"
  - "*/__pycache__"
  - collections
  - playbooks/collections
  - inventories/sandbox
  - examples/examples.jar
  - molecule
  - smoke-reports
  - tests
  - Makefile
  - pyproject.toml
