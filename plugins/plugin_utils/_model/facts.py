"""The facts document that rules query. docs/facts.md is generated from these declarations.

A fact that could not be read is None. So is one that is marked NOT_SET, on a cluster that has no such thing.
"""

from typing import Annotated, TypedDict

from .service_facts import NOT_SET, Loss, Services


class Node(TypedDict):
    """Anything that runs on a host."""

    name: Annotated[str, "What it calls itself."]
    host: Annotated[str, "The inventory's name for its host, or else its own."]
    url: Annotated[str | None, "Its web address."]
    in_inventory: Annotated[bool, "Whether the inventory has its host."]
    declared_down: Annotated[bool, "Whether `smoke_down_hosts` names its host."]


class Certificate(Node):
    """The certificate of a daemon that serves HTTPS."""

    trusted: Annotated[bool | None, "Whether the client trusts it."]
    problem: Annotated[str | None, "Why not.", NOT_SET]
    days_left: Annotated[int | None, "Days until it expires."]


class Daemon(Node):
    """Any daemon."""

    role: Annotated[str, "`NameNode`, `DataNode` and so on."]
    addresses: Annotated[list[str] | None, "What its name resolves to on the client."]
    version: Annotated[str | None, "The Hadoop release that it runs."]
    java: Annotated[str | None, "The Java release that it runs on."]


class Master(Daemon):
    """A daemon that the configuration names."""

    service: Annotated[str, "A NameNode's nameservice, or a JournalNode's journal."]
    id: Annotated[str, "Its id within a highly available set."]
    up: Annotated[bool, "Whether any of its ports answers."]
    problem: Annotated[str | None, "Why its facts could not be read.", NOT_SET]


class Mount(TypedDict):
    """An entry of a mount table."""

    path: Annotated[str, "In the default file system."]
    target: Annotated[str, "In the nameservice."]


class NameNode(Master):
    """A NameNode."""

    state: Annotated[str | None, "`active`, `standby` or `observer`."]
    is_default: Annotated[bool, "Whether it serves the default file system, also behind ViewFs or a Router."]
    uri: Annotated[str, "How the client reaches its nameservice."]
    mounts: Annotated[list[Mount], "Its folders that ViewFs or a Router mounts."]
    is_hidden: Annotated[bool, "Whether the client knows it only through a Router."]
    is_ha: Annotated[bool, "Whether it is one of a highly available set."]
    nameservices: Annotated[list[str] | None, "The nameservices that its configuration lists."]
    cluster_id: Annotated[str | None, "The cluster ID."]
    block_pool: Annotated[str | None, "The ID of its block pool."]
    conf_problem: Annotated[str | None, "Why its loaded configuration could not be read, or empty."]
    include_file: Annotated[str | None, "Its `dfs.hosts`, or empty."]
    safe_mode: Annotated[str | None, "Its message about safe mode, or empty."]
    safe_mode_reason: Annotated[str | None, "The same, without the advice to force it off."]
    rollback_possible: Annotated[bool | None, "Whether an upgrade is unfinalized, and could be rolled back."]
    lacks_rollback_image: Annotated[bool | None, "Whether a rolling upgrade was begun, and has no rollback image."]
    files: Annotated[int | None, "Files and folders."]
    blocks: Annotated[int | None, "Blocks."]
    is_counting_blocks: Annotated[bool | None, "Whether it is still checking its blocks, after a start or failover."]
    striped_blocks: Annotated[int | None, "Groups of erasure-coded blocks."]
    missing_blocks: Annotated[int | None, "Blocks without a live replica."]
    corrupt_blocks: Annotated[int | None, "Blocks with a corrupt replica."]
    under_replicated_blocks: Annotated[int | None, "Blocks with too few replicas."]
    usual_under_replicated: Annotated[int | None, "How many of those daily work explains: 1% of the blocks, or 10."]
    damaged_files: Annotated[list[str] | None, "Up to three files with a missing block."]
    capacity: Annotated[int | None, "Bytes."]
    used_percent: Annotated[float | None, "Of the space that HDFS can use."]
    failed_name_folders: Annotated[list[str] | None, "The folders for its image that it cannot write."]
    disabled_journals: Annotated[list[str] | None, "The journals that it has given up."]
    checkpoint_age: Annotated[int | None, "Seconds since the last checkpoint, or since its start."]
    checkpoint_due: Annotated[int | None, "Seconds between checkpoints."]
    transactions_since_checkpoint: Annotated[int | None, "Transactions since the last one."]
    transactions_due: Annotated[int | None, "Transactions between checkpoints."]
    checkpoint_is_late: Annotated[bool | None, "Of an active one: whether three checkpoints were missed."]
    transaction: Annotated[int | None, "The last transaction that it wrote or applied."]
    edits_age: Annotated[int | None, "Seconds since it last loaded edits."]
    is_checkpointing: Annotated[bool | None, "Of a standby that is behind: whether it is saving its image."]
    edits_due: Annotated[int | None, "Seconds between a standby's loads of edits."]
    live_datanodes: Annotated[int | None, "How many DataNodes it takes for live."]
    silence_limit: Annotated[int | None, "Seconds without a heartbeat after which a DataNode counts as down."]
    controller_port: Annotated[int | None, "Its failover controller's port.", NOT_SET]
    controller_up: Annotated[bool | None, "Whether that port accepts a connection."]
    unready: Annotated[str | None, "In `standbys`: why it could not take over, or empty."]


class JournalNode(Master):
    """A JournalNode."""

    nameservice: Annotated[str, "The nameservice whose journal it keeps."]
    keeps_default_fs: Annotated[bool, "Whether it keeps the default file system's journal."]


class Router(Master):
    """A Router that the client names in place of a NameNode."""

    safe_mode: Annotated[str | None, "Its message about safe mode, or empty."]


class TimelineServer(Master):
    """The timeline server that the client names. Of version 2, it is the reader."""

    is_needed: Annotated[bool, "Whether jobs wait for it: for a token, or to store their history."]


class Scheduling(TypedDict):
    """A scheduler's settings."""

    minimum_mb: Annotated[int, "The smallest container."]
    step_mb: Annotated[int, "The step to which containers are rounded up."]
    kill_wait_ms: Annotated[int, "How long the capacity scheduler waits before it preempts."]
    monitor_interval_ms: Annotated[int, "How often it looks for containers to preempt."]
    fair_threshold: Annotated[float, "The share of the cluster in use above which the fair scheduler preempts."]


class ResourceManager(Master):
    """A ResourceManager."""

    state: Annotated[str | None, "`active` or `standby`."]
    recovers_jobs: Annotated[bool | None, "Whether it has a state store."]
    preserves_work: Annotated[bool | None, "Whether running containers would outlast a failover."]
    largest_container_mb: Annotated[int | None, "Its `yarn.scheduler.maximum-allocation-mb`."]
    scheduling: Annotated[Scheduling | None, "What the container probe must know to preempt nobody."]


class MasterSet(TypedDict):
    """The NameNodes of one nameservice, or the ResourceManagers."""

    name: Annotated[str, "The nameservice."]
    host: Annotated[str, "The host, if there is only one."]
    active: Annotated[int | None, "How many are active."]
    detail: Annotated[str, "The state of each, in words."]
    problem: Annotated[str | None, "Why one could not be read.", NOT_SET]


class Worker(Daemon):
    """A DataNode or a NodeManager."""

    address: Annotated[str | None, "Where it takes blocks or containers."]
    condition: Annotated[str | None, "`ok`, `down`, `retired` or `declared down`."]
    detail: Annotated[str, "Why it is not `ok`."]
    is_removed: Annotated[bool, "Whether it has left, and neither the inventory nor the baseline has it."]
    is_chosen: Annotated[bool, "Whether it is to be proved: `smoke_nodes` names its host, or is not set."]
    answers: Annotated[bool | None, "Whether any of its ports answers."]
    name_works: Annotated[bool | None, "Whether its name leads a client to it."]
    rack: Annotated[str | None, "Its rack."]


class DataNode(Worker):
    """A DataNode."""

    live: Annotated[bool | None, "Whether the NameNode lists it as live."]
    admin_state: Annotated[str | None, "`In Service`, `Decommissioned` and so on."]
    last_contact: Annotated[int | None, "Seconds since its last heartbeat."]
    has_reported: Annotated[bool | None, "Whether the NameNode has had its block report."]
    capacity: Annotated[int | None, "Bytes."]
    remaining: Annotated[int | None, "Free bytes."]
    failed_volumes: Annotated[int | None, "How many of its folders have failed."]
    failed_folders: Annotated[list[str] | None, "Their names."]
    storage_types: Annotated[list[str] | None, "`DISK`, `SSD` and so on."]
    nameservices: Annotated[list[str] | None, "The nameservices that list it."]
    unserved: Annotated[list[str] | None, "Those that its peers serve beside its own, and it does not."]
    takes_blocks: Annotated[bool, "Whether it has the storage type that new blocks go to."]


class NodeManager(Worker):
    """A NodeManager."""

    state: Annotated[str | None, "`RUNNING`, `UNHEALTHY`, `LOST` and so on."]
    health: Annotated[str | None, "Its health report."]
    failed_folders: Annotated[int | None, "How many of its local and log folders that report calls failed."]
    labels: Annotated[list[str] | None, "Its node labels."]
    memory_mb: Annotated[int | None, "The memory that it offers."]
    free_mb: Annotated[int | None, "The part of that which no container holds."]


class AbsentWorker(TypedDict):
    """A worker that has not registered, and that only one of the cluster's own files names."""

    host: Annotated[str, "Its name in that file."]
    name: Annotated[str, "`DataNode` or `NodeManager`."]
    file: Annotated[str, "The file."]


class FailoverPair(TypedDict):
    """The NameNodes between which the default file system could fail over."""

    service: Annotated[str, "The nameservice."]
    active: Annotated[str | None, "The active one's id."]
    standby: Annotated[str | None, "The id of a standby that could take over."]


class Folder(TypedDict):
    """A folder in HDFS."""

    name: Annotated[str, "Its path."]
    mode: Annotated[str | None, "Its permissions, in octal."]


class Hdfs(TypedDict):
    """HDFS, as its NameNodes and DataNodes describe it."""

    default_fs: Annotated[str, "The client's `fs.defaultFS`."]
    is_pinned: Annotated[bool, "Whether that names one NameNode of a highly available set."]
    replication: Annotated[int, "The client's `dfs.replication`."]
    datanodes_to_append: Annotated[int, "How many DataNodes the client's policy requires for an append."]
    namenodes: Annotated[list[NameNode], "Every NameNode of this cluster."]
    active: Annotated[list[NameNode], "The active ones."]
    standbys: Annotated[list[NameNode], "The others that are up."]
    routers: Annotated[list[Router], "The Routers."]
    nameservices: Annotated[list[MasterSet], "Each nameservice."]
    default_pair: Annotated[FailoverPair, "What the failover drill would move."]
    secondary: Annotated[Master | None, "The SecondaryNameNode.", NOT_SET]
    journalnodes: Annotated[list[JournalNode], "The JournalNodes."]
    datanodes: Annotated[list[DataNode] | None, "Those that registered, and those that should have."]
    has_webhdfs: Annotated[bool, "Whether the default file system has WebHDFS."]
    webhdfs_url: Annotated[str | None, "Its address."]
    webhdfs_skips_kerberos: Annotated[bool, "Whether Kerberos is on, and WebHDFS believes a name without a ticket."]
    shared_folders: Annotated[list[Folder] | None, "`/tmp` and the staging folder below it, without a mount table."]


class Queue(TypedDict):
    """A queue that was not made on demand."""

    name: Annotated[str, "Its path, from `root`."]
    state: Annotated[str | None, "`RUNNING` or `STOPPED`. The fair scheduler gives none."]
    limits: Annotated[dict[str, str] | None, "Its capacities, limits and ACLs, as far as the scheduler shows them."]


class Yarn(TypedDict):
    """YARN, as its ResourceManagers and NodeManagers describe it."""

    resourcemanagers: Annotated[list[ResourceManager], "Every ResourceManager."]
    service: Annotated[MasterSet, "The ResourceManagers as a set."]
    nodemanagers: Annotated[list[NodeManager] | None, "Those that registered, and those that should have."]
    queues: Annotated[list[Queue] | None, "The queues."]


class RunningDaemon(TypedDict):
    """A daemon that is up, with the releases that it should run."""

    host: Annotated[str, "Its host."]
    role: Annotated[str, "`NameNode`, `DataNode` and so on."]
    name: Annotated[str, "The same."]
    url: Annotated[str | None, "Its web address."]
    problem: Annotated[str | None, "Why its facts could not be read.", NOT_SET]
    version: Annotated[str | None, "Its Hadoop release."]
    wanted_version: Annotated[
        str | None,
        "`smoke_expected_version`, or else the commonest release. Outside `smoke_nodes`, its own.",
    ]
    version_is_right: Annotated[bool | None, "Whether the two are equal."]
    java: Annotated[str | None, "Its Java release."]
    usual_java: Annotated[str | None, "The commonest Java release."]
    java_is_usual: Annotated[bool | None, "Whether the two are equal."]


class Configuration(TypedDict):
    """The configuration of one daemon or client. A client has no JVM."""

    host: Annotated[str, "Its host."]
    role: Annotated[str, "`client`, `NameNode` and so on."]
    name: Annotated[str, "The same."]
    folder: Annotated[str | None, "Where the files are."]
    differences: Annotated[list[str] | None, "How they differ from those of most hosts in the role."]
    not_loaded: Annotated[list[str] | None, "The properties and other edits that the daemon has not loaded."]
    machine: Annotated[str | None, "Of a client: its host's own name."]
    is_incidental: Annotated[bool | None, "Whether it is a client that no group names, on a daemon's host."]
    weaker: Annotated[list[str] | None, "Of a client: where it is weaker than the NameNodes' files."]
    own_site: Annotated[dict[str, str | None] | None, "Where it differs from its role's `site`. Null there is not set."]
    own_effective: Annotated[dict[str, str | None] | None, "The same for `effective`."]
    queue_file: Annotated[dict[str, str] | None, "Of a ResourceManager: what its scheduler's file declares."]
    release: Annotated[str | None, "The release of the hadoop-common jar on its classpath."]
    jar_folder: Annotated[str | None, "Where that release is installed."]
    started: Annotated[float | None, "When its JVM started, in seconds since 1970."]
    java_home: Annotated[str | None, "Its JVM's `java.home`."]
    jvm_options: Annotated[list[str] | None, "Its JVM's options, with secrets masked."]
    heap_mb: Annotated[int | None, "Its `-Xmx`, or else the largest heap that its JVM reports."]
    open_files_limit: Annotated[int | None, "How many files it may have open."]
    open_files: Annotated[int | None, "How many it has."]
    open_files_percent: Annotated[int | None, "That share of the limit."]
    log_file: Annotated[str | None, "Its log."]
    log_problem: Annotated[str | None, "Why that could not be read, or empty."]
    problem: Annotated[str | None, "Why something here is null.", NOT_SET]


class Disk(TypedDict):
    """A file system that has a daemon's log, temporary or name folder."""

    host: Annotated[str, "Its host."]
    name: Annotated[str, "The first such folder on it."]
    role: Annotated[str, "That folder's daemon."]
    purpose: Annotated[str, "`name`, `log` or `temporary`."]
    used_percent: Annotated[int, "Of the space that ordinary accounts can use."]
    free_mb: Annotated[int, "What is left of that."]


class LogError(TypedDict):
    """A kind of entry of ERROR or FATAL, in the last 8 MiB of the logs of one role."""

    role: Annotated[str, "`NameNode`, `DataNode` and so on."]
    signature: Annotated[str, "Its words without IDs, numbers, paths and addresses."]
    line: Annotated[str, "One that was logged since its daemon started, or empty. A baseline keeps none."]
    first: Annotated[dict[str, str], "For each host, when it was first logged since its daemon started."]


class RoleSettings(TypedDict):
    """The properties that most hosts of each role have: `settings.DataNode."dfs.replication"`."""

    client: Annotated[dict[str, str] | None, "Of the clients."]
    NameNode: Annotated[dict[str, str] | None, "Of the NameNodes."]
    SecondaryNameNode: Annotated[dict[str, str] | None, "Of the SecondaryNameNode."]
    JournalNode: Annotated[dict[str, str] | None, "Of the JournalNodes."]
    DataNode: Annotated[dict[str, str] | None, "Of the DataNodes."]
    ResourceManager: Annotated[dict[str, str] | None, "Of the ResourceManagers."]
    NodeManager: Annotated[dict[str, str] | None, "Of the NodeManagers."]
    JobHistoryServer: Annotated[dict[str, str] | None, "Of the JobHistory server."]


class Clock(TypedDict):
    """The clock of a host that the run logged in to."""

    host: Annotated[str, "The host."]
    offset: Annotated[int, "Seconds from the other hosts' time."]
    skew: Annotated[float, "The same without its sign, less the connection's delay."]


class ListedPath(TypedDict):
    """A file or folder at or below a listed path. A text is empty where there is no such thing."""

    path: Annotated[str, "Its path."]
    listed: Annotated[str, "The listed path that it belongs to."]
    kind: Annotated[str, "`file`, `folder`, or `absent` for a listed path that does not exist."]
    is_unreadable: Annotated[bool | None, "Whether it is a folder that the account may not list."]
    fits_hashing: Annotated[bool, "Whether its listed path is within the limit on hashing."]
    length: Annotated[int | None, "Bytes."]
    owner: Annotated[str | None, "Its owner."]
    group: Annotated[str | None, "Its group."]
    mode: Annotated[str | None, "Its permissions, in octal."]
    acl: Annotated[str | None, "Its ACL's entries."]
    xattrs: Annotated[str | None, "Its extended attributes, each with a hash of its value."]
    replication: Annotated[str | None, "Of a file that is not erasure-coded."]
    quotas: Annotated[str | None, "Of a folder: those on names, space and storage types."]
    storage_policy: Annotated[str | None, "Its own or the inherited one."]
    ec_policy: Annotated[str | None, "Its erasure-coding policy."]
    encryption_key: Annotated[str | None, "The name of its encryption zone's key."]
    allows_snapshots: Annotated[str | None, "Of a folder: `yes` or `no`."]
    snapshots: Annotated[str | None, "Their names."]


class Run(TypedDict):
    """This run."""

    host: Annotated[str, "The client."]
    account: Annotated[str | None, "Its principal, or else its user."]
    client_version: Annotated[str | None, "Its Hadoop release."]
    services: Annotated[list[str], "The other services that it has configured."]
    lists_workers: Annotated[bool, "Whether the inventory has a group of workers."]
    baseline_path: Annotated[str, "The baseline's file."]
    canary_folder: Annotated[str, "The folder of its canaries, or empty without a baseline."]
    listed_paths: Annotated[list[str], "`smoke_baseline_paths`."]
    paths_problem: Annotated[str, "Why `paths` is null, or empty."]
    expected_changes: Annotated[list[str], "`smoke_expected_changes`."]
    skip_tags: Annotated[list[str], "`smoke_skip_tags`."]
    nodes: Annotated[list[str], "The hosts of `smoke_nodes`."]
    allows_failover: Annotated[bool, "`smoke_allow_failover`."]


class Cluster(TypedDict):
    """All that a run observes, and a baseline records."""

    hdfs: Annotated[Hdfs, "HDFS."]
    yarn: Annotated[Yarn, "YARN."]
    history: Annotated[Master | None, "The JobHistory server.", NOT_SET]
    timeline: Annotated[TimelineServer | None, "The timeline server.", NOT_SET]
    services: Annotated[Services, "ZooKeeper, Hive and the others."]
    certificates: Annotated[list[Certificate], "Of each daemon that serves HTTPS."]
    daemons: Annotated[list[RunningDaemon], "Every daemon that is up."]
    worker_files: Annotated[list[str], "The cluster's own files that list workers: `workers` and the include files."]
    absent_workers: Annotated[list[AbsentWorker], "Those of their hosts that have not registered."]
    configurations: Annotated[list[Configuration], "Of each daemon and client."]
    disks: Annotated[list[Disk] | None, "On the hosts that the run logged in to."]
    log_errors: Annotated[list[LogError] | None, "In the logs that the account can read."]
    settings: Annotated[RoleSettings, "What each role's site files say now, less the properties that differ by host."]
    site: Annotated[RoleSettings | None, "What they said when the daemons read them, with those properties."]
    effective: Annotated[RoleSettings | None, "What each role runs with, defaults included."]
    paths: Annotated[list[ListedPath] | None, "What is at and below the paths that the baseline lists."]
    clocks: Annotated[list[Clock], "Of each host."]
    run: Annotated[Run, "The run."]


class RecordedFile(TypedDict):
    """A file that the baseline hashed."""

    path: Annotated[str, "Its path."]
    sha256: Annotated[str, "Its hash."]
    canary: Annotated[bool, "Whether `baseline.yml` wrote it."]


class NameserviceChange(TypedDict):
    """A nameservice, at the baseline and now."""

    name: Annotated[str, "The nameservice."]
    host: Annotated[str | None, "Its active NameNode's host."]
    problem: Annotated[str | None, "Why `now` is null.", NOT_SET]
    before: Annotated[NameNode, "Its active NameNode at the baseline."]
    now: Annotated[NameNode | None, "Its active NameNode."]
    is_same: Annotated[bool | None, "Whether the cluster ID and the block pool are the same."]
    files_kept_percent: Annotated[int | None, "Files now against before, with 2,000 added to both."]
    blocks_kept_percent: Annotated[int | None, "The same for blocks."]
    under_replication_grew: Annotated[bool | None, "Whether it grew by more than 0.1% of the blocks, and by over 10."]


class WorkerChange(TypedDict):
    """A worker that was `ok` at the baseline and is now."""

    host: Annotated[str, "Its host."]
    name: Annotated[str, "`DataNode` or `NodeManager`."]
    size_kept_percent: Annotated[int | None, "Its capacity or memory, now against before."]
    rack_before: Annotated[str | None, "Its rack at the baseline."]
    rack: Annotated[str | None, "Its rack now."]
    rack_change: Annotated[str | None, "`none`, `moved` or `lost`."]


class RetiredWorker(TypedDict):
    """A worker that was `ok` at the baseline, is decommissioned or in maintenance, and was not declared down."""

    host: Annotated[str, "Its host."]
    name: Annotated[str, "`DataNode` or `NodeManager`."]
    detail: Annotated[str, "Its state, in words."]


class QueueChange(TypedDict):
    """A queue that was not stopped at the baseline."""

    name: Annotated[str, "Its path."]
    before: Annotated[str | None, "Its state at the baseline."]
    state: Annotated[str, "Its state now, or `gone`."]


class Change(TypedDict):
    """Something that differs from the baseline, or is left of the old release."""

    kind: Annotated[str, "`setting`, `default`, `queue`, `jvm`, `path`, `object` or `leftover`."]
    name: Annotated[str, "What `smoke_expected_changes` calls it."]
    before: Annotated[str, "Its value at the baseline, or empty."]
    after: Annotated[str, "Its value now, or empty."]
    severity: Annotated[str, "`fail`, `warn`, or `none` for one that is only listed."]
    why: Annotated[str, "Why it matters, or empty."]
    hosts: Annotated[list[str], "The hosts that have it."]
    roles: Annotated[list[str], "Their roles."]
    declared_by: Annotated[str, "The entry of `smoke_expected_changes` that covers it, or empty."]


class ChangeOnHost(TypedDict):
    """A change that nobody declared, on one host."""

    host: Annotated[str, "The host. It is empty for a path, and for a change on more than 50 hosts."]
    name: Annotated[str, "The change's name."]
    kind: Annotated[str, "Its kind."]
    severity: Annotated[str, "`fail` or `warn`."]
    text: Annotated[str, "The change in words."]


class Uncompared(TypedDict):
    """Something that could not be read, at the baseline or now."""

    host: Annotated[str, "Its host, if it has one."]
    kind: Annotated[str, "`setting` or `path`."]
    is_core: Annotated[bool, "Whether a verdict needs it."]
    text: Annotated[str, "What and why, in words."]


class Protections(TypedDict):
    """What the cluster refused at the baseline, and must still refuse."""

    denies_reads: Annotated[bool, "This account's read of its own file with mode 000."]
    needs_ticket: Annotated[bool, "A call without a Kerberos ticket."]


class NewError(TypedDict):
    """A kind of error that a daemon has logged since it started, and that no daemon of its role had at the baseline."""

    host: Annotated[str, "Its host. Of more than 50, only the first has a record."]
    name: Annotated[str, "Its role."]
    first: Annotated[str, "When it was first logged, by the log's clock."]
    line: Annotated[str, "Its root cause and message."]
    file: Annotated[str, "The log."]


class Speed(TypedDict):
    """The client's best transfer to or from a DataNode, at the baseline."""

    name: Annotated[str, "`write` or `read`."]
    before: Annotated[float, "In MB/s."]
    least: Annotated[float, "Below it, a transfer is slow now."]


class Comparison(TypedDict):
    """The baseline beside the cluster as it is now."""

    before: Annotated[Cluster, "The facts at the baseline. What a format 1 baseline lacks is null."]
    changes: Annotated[list[Change], "Every difference, the worst first."]
    undeclared: Annotated[list[ChangeOnHost], "Those that fail or warn, and that nobody declared."]
    uncompared: Annotated[list[Uncompared], "What could not be compared."]
    has_paths: Annotated[bool, "Whether the baseline has the metadata of any path."]
    is_upgraded: Annotated[bool, "Whether a daemon or a client has another release."]
    protections: Annotated[Protections, "Less those whose loss was declared."]
    logged_roles: Annotated[list[str], "The roles whose logs were read at the baseline."]
    new_errors: Annotated[list[NewError], "In the logs of those roles."]
    speeds: Annotated[list[Speed], "Empty if the baseline has none from this client."]
    files: Annotated[list[RecordedFile], "The canaries, and the hashed files whose loss is not among the changes."]
    nameservices: Annotated[list[NameserviceChange], "Each nameservice."]
    datanodes: Annotated[list[WorkerChange] | None, "The DataNodes that still work."]
    nodemanagers: Annotated[list[WorkerChange] | None, "The NodeManagers that still work."]
    retired: Annotated[list[RetiredWorker], "The workers that were taken out of service."]
    queues: Annotated[list[QueueChange] | None, "The queues."]
    losses: Annotated[list[Loss], "Of the databases, tables and topics of each service that was asked."]
    canaries: Annotated[dict[str, str], "What each service's canary gave when it was written."]
    age_minutes: Annotated[int, "Since it was taken."]


class Facts(Cluster):
    """The whole document."""

    baseline: Annotated[Comparison | None, "The comparison with the baseline.", NOT_SET]
