---
argument_specs:
  main:
    short_description: Move a provisioned cluster to another release
    description: For staging and CI clusters. Its variables are those of the role C(clustersmoke.hadoop.hadoop).
