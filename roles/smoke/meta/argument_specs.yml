---
# Each setting is declared here. `make generated` writes defaults/main.yml and the table in docs/variables.md from it.
argument_specs:
  main:
    short_description: Smoke-test a Hadoop cluster and give a verdict
    options:
      smoke_suites:
        type: list
        elements: str
        default: [default]
        description: Built-in suites, files or folders. C(default) stands for the go/no-go set.
      smoke_tags:
        type: list
        elements: str
        default: []
        description: Run only the tests with one of these tags, and the tests that they need. A suite's name is a tag.
      smoke_skip_tags:
        type: list
        elements: str
        default: []
        description: Leave out the tests with one of these tags.
      smoke_environment:
        type: dict
        default: {}
        description: Variables for discovery and for every command. They override what would be discovered.
      smoke_user:
        type: str
        default: ""
        description: >-
          The account that runs the tests, reached through become. Other hosts are read as the login user. By default it
          is the login user.
      smoke_queue:
        type: str
        default: ""
        description: The YARN queue. By default it is the cluster's own default.
      smoke_hdfs_dir:
        type: str
        default: /tmp
        description: >-
          The HDFS folder, as a path or a URI, in which the scratch folder is made. Where HDFS has no `/tmp`, the
          account's home takes its place.
      smoke_timeout:
        type: float
        default: 300
        description: Seconds that a test may take unless it says otherwise.
      smoke_parallel:
        type: int
        default: 0
        description: >-
          Tests at once on a host. Jobs are also limited by the cluster's free memory. C(0) means twice the processors,
          at most 8.
      smoke_seed:
        type: str
        default: ""
        description: >-
          The seed of generated data, which commands get as C(SMOKE_SEED). By default it is random, and reported.
      smoke_report_dir:
        type: str
        default: ./smoke-reports
        description: Gets one folder for each run, and the link C(latest).
      smoke_clients_group:
        type: list
        elements: str
        default: [hadoop_clients]
        description: The inventory groups of hosts with a Hadoop client.
      smoke_masters_group:
        type: list
        elements: str
        default: [hadoop_masters]
        description: The inventory groups of hosts that run master daemons.
      smoke_workers_group:
        type: list
        elements: str
        default: [hadoop_workers]
        description: The inventory groups of hosts that run a DataNode and a NodeManager.
      smoke_datanodes_group:
        type: list
        elements: str
        default: []
        description: >-
          The groups of hosts that must run a DataNode, where that is not every worker. By default they are the workers.
      smoke_nodemanagers_group:
        type: list
        elements: str
        default: []
        description: The same for NodeManagers.
      smoke_expected_version:
        type: str
        default: ""
        description: >-
          What every running daemon must report, exactly. It is checked whichever suites run. By default the daemons
          must agree.
      smoke_nodes:
        type: list
        elements: str
        default: []
        description: >-
          Hosts or groups. Only their workers are proved, and only their daemons are held to O(smoke_expected_version).
          By default it is every worker.
      smoke_wait:
        type: float
        default: 0
        description: Seconds that the cluster may take to become healthy before it is judged.
      smoke_per_host_properties:
        type: list
        elements: str
        default: []
        description: More Hadoop properties that may differ between hosts. C(*) is a wildcard.
      smoke_down_hosts:
        type: list
        elements: str
        default: []
        description: Hosts that are known to be down. They are not contacted, and are listed as not tested.
      smoke_waivers:
        type: list
        elements: dict
        default: []
        description: Failures to accept as warnings, each with C(test), C(reason), C(until) and optionally C(host).
        options:
          test: {type: str, required: true, description: "The test's name, or C(SUITE: NAME)."}
          reason: {type: str, required: true, description: Why it is accepted.}
          until: {type: str, required: true, description: "The last day, such as 2030-01-31."}
          host: {type: str, description: The only host that it covers.}
      smoke_baseline:
        type: str
        default: ""
        description: >-
          The file that C(baseline.yml) writes and C(smoke.yml) compares with. Setting it adds the suite C(baseline) to
          any run. By default each inventory has one in C(~/.local/state/clustersmoke).
      smoke_baseline_paths:
        type: list
        elements: str
        default: []
        description: HDFS files and folders that should not change. C(baseline.yml) records their metadata and hashes.
      smoke_expected_changes:
        type: list
        elements: str
        default: []
        description: >-
          Changes since the baseline that were intended, as C(NAME) or C(NAME=VALUE). C(*) is a wildcard. A change that
          fails needs its exact C(NAME=VALUE).
      smoke_note:
        type: str
        default: ""
        description: Free text for the reports, such as a ticket's number.
      smoke_comparators:
        type: dict
        default: {}
        description: A mapping of the comparator classes in a site's XML suites to filters.
      smoke_disposable_cluster:
        type: str
        default: ""
        description: Lets CLI test cases destroy data, if it equals the live HDFS cluster ID.
      smoke_debug_port:
        type: int
        default: 0
        description: >-
          Makes Java driver tests wait, for up to an hour, for a debugger on this loopback port of their host. C(0) is
          off.
      smoke_secrets:
        type: dict
        default: {}
        no_log: true
        description: Variables for every command, whose values are kept out of screens, reports and logs.
      smoke_rerun:
        type: str
        default: ""
        description: The folder of an earlier run's reports. Only what failed or could not run there is run.
      smoke_principal:
        type: str
        default: ""
        description: >-
          The Kerberos principal to log in as. C(_HOST) stands for the full name of the host. By default the account's
          own ticket is used.
      smoke_keytab:
        type: str
        default: ""
        description: The path of its keytab, on the host.
      smoke_trust_store:
        type: str
        default: ""
        description: >-
          A PEM or JKS file on the host, with the certificates to trust. By default it is that of C(ssl-client.xml), or
          else the system's.
      smoke_allow_failover:
        type: bool
        default: false
        description: Allows the suite C(failover), and nothing else.
