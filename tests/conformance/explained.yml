---
# The cases that do not pass, by file and reason. Any other result is a surprise.
hadoop/testHDFSConf.xml:
  skipped, because they would move a file that is on the local disk outside the scratch folder: 648 652 655
  it expects 8 DataNodes on 4 racks: 629
bigtop/testConfCluster.xml:
  they expect the messages, columns or implicit parent folders of Hadoop 0.20:
    1-8 10-24 26 28 30 31 33-35 40-87 94-119 126 127 130-135 137
  skipped, because they would move a local file outside the scratch folder, or misspell -fs: 124 136 138 139
hadoop/testHDFSConf.xml, confined:
  they expect that no home folder exists: 8 295
