---
argument_specs:
  main:
    short_description: Smoke-test a Hadoop cluster and give a verdict
    options:
      smoke_suites:
        type: raw
        description: Built-in suites, files or folders. C(default) stands for the go/no-go set.
      smoke_tags:
        type: raw
        description: Run only the tests with one of these tags, and the tests that they need. A suite's name is a tag.
      smoke_skip_tags:
        type: raw
        description: Leave out the tests with one of these tags.
      smoke_environment:
        type: raw
        description: Variables for discovery and for every command. They override what would be discovered.
      smoke_user:
        type: raw
        description: The account that runs the tests, reached through become. Other hosts are read as the login user.
      smoke_queue:
        type: raw
        description: The YARN queue.
      smoke_hdfs_dir:
        type: raw
        description: The HDFS folder in which the scratch folder is made. The account needs no HDFS home.
      smoke_timeout:
        type: raw
        description: Seconds that a test may take unless it says otherwise.
      smoke_parallel:
        type: raw
        description: Tests at once on a host. Jobs are also limited by the cluster's free memory.
      smoke_seed:
        type: raw
        description: The seed of generated data, which commands get as C(SMOKE_SEED).
      smoke_report_dir:
        type: raw
        description: Gets one folder for each run, and the link C(latest).
      smoke_clients_group:
        type: raw
        description: The inventory group of hosts with a Hadoop client.
      smoke_masters_group:
        type: raw
        description: The inventory group of hosts that run master daemons.
      smoke_workers_group:
        type: raw
        description: The inventory group of hosts that run a DataNode and a NodeManager.
      smoke_datanodes_group:
        type: raw
        description: The group of hosts that must run a DataNode, where that is not every worker.
      smoke_nodemanagers_group:
        type: raw
        description: The same for NodeManagers.
      smoke_expected_version:
        type: raw
        description: What every running daemon must report, exactly.
      smoke_per_host_properties:
        type: raw
        description: More Hadoop properties that may differ between hosts. C(*) is a wildcard.
      smoke_down_hosts:
        type: raw
        description: Hosts that are known to be down. They are not contacted, and are listed as not tested.
      smoke_waivers:
        type: raw
        description: Failures to accept as warnings, each with C(test), C(reason), C(until) and optionally C(host).
      smoke_baseline:
        type: raw
        description: The file that C(baseline.yml) writes and C(smoke.yml) compares with.
      smoke_baseline_paths:
        type: raw
        description: HDFS files and folders that should not change, which C(baseline.yml) hashes.
      smoke_comparators:
        type: raw
        description: A mapping of the comparator classes in a site's XML suites to filters.
      smoke_disposable_cluster:
        type: raw
        description: Lets CLI test cases destroy data, if it equals the live HDFS cluster ID.
      smoke_debug_port:
        type: raw
        description: >-
          Makes Java driver tests wait, for up to an hour, for a debugger on this loopback port of their host.
      smoke_secrets:
        type: raw
        no_log: true
        description: Variables for every command, whose values are kept out of screens, reports and logs.
      smoke_rerun:
        type: raw
        description: The folder of an earlier run's reports. Only what failed or could not run there is run.
      smoke_principal:
        type: raw
        description: The Kerberos principal to log in as. C(_HOST) stands for the full name of the host.
      smoke_keytab:
        type: raw
        description: The path of its keytab, on the host.
      smoke_trust_store:
        type: raw
        description: A PEM or JKS file on the host, with the certificates to trust.
      smoke_allow_failover:
        type: raw
        description: Allows the suite C(failover), and nothing else.
