---
galaxy_info:
  author: The clustersmoke.hadoop maintainers
  description: Smoke-test a Hadoop cluster and give a verdict
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
