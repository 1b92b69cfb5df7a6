---
argument_specs:
  main:
    short_description: The variables that the provisioning roles share
    options:
      hadoop_version:
        type: str
        description: The release.
      hadoop_archive:
        type: str
        description: URL, or path on the controller, of an Apache release archive. Empty means the Maven assembly.
      hadoop_archive_checksum:
        type: str
        description: The archive's checksum, as C(sha512:HEX) or C(sha256:HEX). An archive needs one.
      hadoop_maven_jobs_version:
        type: str
        description: The release of the examples and streaming jars in the Maven assembly.
      hadoop_cache_dir:
        type: str
        description: Where the controller keeps archives.
      hadoop_root:
        type: str
        description: The folder that holds the releases, the configuration and the data.
      hadoop_java_home:
        type: str
        description: The hosts' Java, which must be installed.
      hadoop_system_wide:
        type: bool
        description: Use the accounts hdfs, yarn and mapred, and a profile script. This needs root.
      hadoop_loopback_only:
        type: bool
        description: Listen on loopback only. This needs the Maven assembly.
      hadoop_clients_group:
        type: str
        description: The inventory group of hosts that get only a client.
      hadoop_masters_group:
        type: str
        description: The inventory group whose first host runs the master daemons.
      hadoop_workers_group:
        type: str
        description: The inventory group of hosts that run a DataNode and a NodeManager.
      hadoop_port_offset:
        type: int
        description: Added to each of Apache's default ports.
      hadoop_daemon_heap_mb:
        type: int
        description: The heap of each daemon.
      hadoop_node_memory_mb:
        type: int
        description: The memory that each NodeManager offers.
      hadoop_task_memory_mb:
        type: int
        description: The memory of each task and application master.
      hadoop_jvm_options:
        type: str
        description: Options for every JVM.
      hadoop_core_site:
        type: dict
        description: Properties to add or override in C(core-site.xml).
      hadoop_hdfs_site:
        type: dict
        description: The same for C(hdfs-site.xml).
      hadoop_yarn_site:
        type: dict
        description: The same for C(yarn-site.xml).
      hadoop_mapred_site:
        type: dict
        description: The same for C(mapred-site.xml).
      hadoop_capacity_scheduler:
        type: dict
        description: The same for C(capacity-scheduler.xml).
      hadoop_zookeeper:
        type: str
        description: A running ZooKeeper, as C(HOST:PORT,...). Setting it turns on high availability.
      hadoop_kerberos_realm:
        type: str
        description: Setting it turns on Kerberos, HTTPS only, and SASL data transfer.
      hadoop_keys_dir:
        type: str
        description: The folder on each host that has its keytabs, its key store and the trust store.
      hadoop_keystore_password:
        no_log: true
        type: str
        description: The password of the key store.
