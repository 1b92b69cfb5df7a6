---
# The cases that do not pass, by file and reason. Any other result is a surprise.
hadoop/testHDFSConf.xml:
  skipped, because they would move a file that is on the local disk outside the scratch folder: 648 652 655
  it expects 8 DataNodes on 4 racks: 629
