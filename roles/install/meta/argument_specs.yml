---
argument_specs:
  main:
    short_description: Install a Hadoop release
    description: For staging and CI clusters. Its variables are those of the role C(clustersmoke.hadoop.hadoop).
