---
# Known causes. The first whose pattern is in a line explains it, and `\1` in `say` is the pattern's first group.
# `whose` trouble it is:
#   cluster   it fails
#   account   it is an error: the check could not be made
#   either    the account's if every node says so, and else that node's
#   nobody    an error that healthy daemons log
# Each example is a line as Hadoop printed it, or else says where in Hadoop's source it is.
- id: virtual-memory
  pattern: beyond (?:the 'VIRTUAL'|virtual) memory limit.*?; (.+?) of (.+?) virtual memory used
  whose: cluster
  say: YARN killed the container for its virtual memory, \1 of \2
  next: hdfs getconf -confKey yarn.nodemanager.vmem-check-enabled; hdfs getconf -confKey yarn.nodemanager.vmem-pmem-ratio
  example: >-
    Container is running 1529859328B beyond the 'VIRTUAL' memory limit. Current usage: 78.1 MB of 512 MB physical memory
    used; 2.5 GB of 1.0 GB virtual memory used. Killing container.

- id: physical-memory
  pattern: beyond (?:the 'PHYSICAL'|physical) memory limit. Current usage. (.+?) of (.+?) physical memory used
  whose: cluster
  say: YARN killed the container for its physical memory, \1 of \2
  next: hdfs getconf -confKey mapreduce.map.memory.mb; hdfs getconf -confKey mapreduce.map.java.opts
  example: >-  # ContainersMonitorImpl
    Container is running 4096B beyond the 'PHYSICAL' memory limit. Current usage: 1.1 GB of 1 GB physical memory used

- id: no-mapreduce
  pattern: >-
    (?:Could not find or load main class|ClassNotFoundException:|NoClassDefFoundError:)
    org.apache.hadoop.(?:mapred|mapreduce|conf)\b
  whose: cluster
  say: Hadoop's jars are not on the container's classpath
  next: hdfs getconf -confKey mapreduce.application.classpath; hdfs getconf -confKey mapreduce.map.env
  example: "Error: Could not find or load main class org.apache.hadoop.mapreduce.v2.app.MRAppMaster"

- id: no-java
  pattern: "/bin/java: No such file"
  whose: cluster
  say: containers get a JAVA_HOME that has no Java
  next: hdfs getconf -confKey yarn.nodemanager.admin-env; hdfs getconf -confKey yarn.nodemanager.env-whitelist
  example: "/bin/bash: line 1: /nowhere/bin/java: No such file or directory"

- id: java-option
  pattern: Unrecognized (?:VM )?option|Invalid (?:maximum|initial) heap size
  whose: cluster
  say: this Java refuses one of its options
  next: grep -r -e -X "${HADOOP_CONF_DIR:-/etc/hadoop/conf}"
  example: Unrecognized VM option 'UseConcMarkSweepGC'

- id: no-shuffle
  pattern: The auxService:\s*mapreduce_shuffle does not exist
  whose: cluster
  say: the NodeManager has no shuffle service
  next: hdfs getconf -confKey yarn.nodemanager.aux-services
  example: The auxService:mapreduce_shuffle does not exist  # ContainerManagerImpl

- id: shuffle
  pattern: error in shuffle in fetcher|Too many fetch failures
  whose: cluster
  say: a reducer cannot fetch the maps' output from another node's shuffle port
  next: hdfs getconf -confKey mapreduce.shuffle.port
  example: "error in shuffle in fetcher#1"  # Shuffle

- id: no-spare-datanode
  pattern: Failed to replace a bad datanode
  whose: cluster
  say: a write lacks a replica, and no other DataNode can take it
  next: hdfs getconf -confKey dfs.replication; hdfs dfsadmin -report -live
  example: >-
    appendToFile: Failed to replace a bad datanode on the existing pipeline due to no more good datanodes being available
    to try.

- id: timeline
  pattern: Failed to connect to timeline server|Exception caught by TimelineClientConnectionRetry
  whose: cluster
  say: the timeline server does not answer
  next: hdfs getconf -confKey yarn.timeline-service.webapp.address
  example: Failed to connect to timeline server. Connection retries limit exceeded.  # TimelineConnector

- id: port-in-use
  pattern: Address already in use|Port in use
  whose: cluster
  say: another process has its port
  next: ssh {host} sudo ss -ltnp
  example: "java.net.BindException: Address already in use"

- id: other-cluster
  pattern: Incompatible clusterIDs
  whose: cluster
  say: its folders belong to another HDFS, as after a reformat
  next: ssh {host} hdfs getconf -confKey dfs.datanode.data.dir
  example: "java.io.IOException: Incompatible clusterIDs in /tmp/dn"

- id: stopped
  pattern: "RECEIVED SIGNAL \\d+: (\\w+)"
  whose: nobody
  say: it was stopped with \1
  next: ssh {host} last -5
  example: "datanode.DataNode: RECEIVED SIGNAL 15: SIGTERM"

- id: client-left
  pattern: (?:EOFException|Premature EOF|Connection reset|Broken pipe|ClosedChannelException).*DataXceiver error processing
  whose: nobody
  say: a client went away during a transfer
  next: hdfs dfsadmin -report -live
  example: >-
    IOException: Premature EOF from inputStream (datanode.DataNode: worker3:9866:DataXceiver error processing WRITE_BLOCK
    operation  src: /10.89.77.13:57152 dst: /10.89.77.13:9866)

- id: killed-job
  pattern: Application attempt \S+ doesn't exist in ApplicationMasterService cache
  whose: nobody
  say: a killed job's ApplicationMaster called once more
  next: yarn application -list -appStates KILLED
  example: Application attempt appattempt_1799070555504_0013_000001 doesn't exist in ApplicationMasterService cache.

- id: token-remover
  pattern: ExpiredTokenRemover received .*InterruptedException
  whose: nobody
  say: the daemon stopped issuing tokens, as it does in a failover
  next: hdfs haadmin -getAllServiceState
  example: "ExpiredTokenRemover received java.lang.InterruptedException: sleep interrupted"

- id: quota
  pattern: The (?:DiskSpace|NameSpace) quota .*is exceeded
  whose: account
  say: the scratch folder's quota is too small; set smoke_hdfs_dir
  next: hdfs dfs -count -q -h /tmp
  example: "put: The DiskSpace quota of /q is exceeded: quota = 1048576 B = 1 MB but diskspace consumed = 402653184 B = 384 MB"

# RMAppManager, CapacityScheduler, LeafQueue and FairScheduler.
- id: queue
  pattern: >-
    cannot submit applications to queue|does not have permission to submit|to (?:unknown|non-leaf) queue|[Cc]annot accept
    submission|is not a leaf queue
  whose: account
  say: the queue refuses this account's job
  next: mapred queue -showacls
  example: User tester does not have permission to submit application_1_1 to queue default

# container-executor.c.
- id: executor
  pattern: 'Requested user \S+ is (?:banned|not whitelisted[^"\n]*)|Running as root is not allowed|(?:^|(?<=: ))User \S+ not found'
  whose: either
  say: the container executor refuses this account
  next: grep -E 'users|min.user.id' /etc/hadoop/conf/container-executor.cfg
  example: Requested user hdfs is banned

- id: poisoned-qop
  pattern: Invalid token in javax.security.sasl.qop
  whose: cluster
  say: a Hadoop 2.10 client has spoilt the DataNodes' SASL settings until they restart (HDFS-16644)
  next: grep -m 1 sasl.qop in a DataNode's log, for the client's address
  example: "java.io.IOException: Invalid token in javax.security.sasl.qop: DI"
