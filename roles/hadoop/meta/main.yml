---
galaxy_info:
  author: The clustersmoke.hadoop maintainers
  description: The variables that the provisioning roles share
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies: []
