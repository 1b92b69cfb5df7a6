---
galaxy_info:
  author: The clustersmoke.hadoop maintainers
  description: Write Hadoop's configuration
  license: GPL-3.0-or-later
  min_ansible_version: "2.16"
dependencies:
  - role: clustersmoke.hadoop.hadoop
