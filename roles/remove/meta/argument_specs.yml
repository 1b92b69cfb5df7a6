---
argument_specs:
  main:
    short_description: Remove a provisioned Hadoop and its data
    description: For staging and CI clusters. Its variables are those of the role C(clustersmoke.hadoop.hadoop).
