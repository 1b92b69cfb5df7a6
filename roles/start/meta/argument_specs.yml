---
argument_specs:
  main:
    short_description: Start Hadoop and wait until it is ready
    description: For staging and CI clusters. Its variables are those of the role C(clustersmoke.hadoop.hadoop).
