---
argument_specs:
  main:
    short_description: Write Hadoop's configuration
    description: For staging and CI clusters. Its variables are those of the role C(clustersmoke.hadoop.hadoop).
