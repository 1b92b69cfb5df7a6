package clustersmoke;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Runs WorkerTask in one container on each NodeManager, all in one application. It asks only where there is room. */
final class ContainerProbe {
  private static final long TASK_MILLIS = 150_000;
  private static final long LOOK_MILLIS = 1_000;

  private final Configuration conf;
  private final int seconds;
  private final Path scratch;
  private final TaskLaunch task;
  private final Resource size;
  private final YarnClient yarn = YarnClient.createYarnClient();
  private final NMClient nodeManagers = NMClient.createNMClient();
  private final String token = UUID.randomUUID().toString();
  private final Map<String, Row> rows = new LinkedHashMap<>();
  private final Map<String, String> peers = new HashMap<>();
  private final Map<String, NodeReport> chosen = new HashMap<>();
  /** The chosen nodes, by the label with which they are asked for. */
  private final Map<String, List<String>> partitions = new LinkedHashMap<>();
  private final Set<String> waiting = new LinkedHashSet<>();
  /** How much more often each waiting node was seen full than not. */
  private final Map<String, Integer> fullness = new HashMap<>();
  private final Map<ContainerId, String> running = new ConcurrentHashMap<>();
  private final Scheduling scheduling;
  private final RequestPacer pacer;
  private boolean isAboveThreshold;

  ContainerProbe(Configuration site, int seconds, Scheduling scheduling, Path scratch) throws Exception {
    this.scratch = scratch;
    task = new TaskLaunch(site, scratch);
    size = Resource.newInstance(task.memoryMb, 1);
    conf = ResourceManagers.waiting(site, 60_000);
    conf.setLong("yarn.client.nodemanager-connect.max-wait-ms", 10_000);
    conf.setLong("yarn.client.nodemanager-connect.retry-interval-ms", 2_000);
    this.seconds = seconds;
    yarn.init(conf);
    yarn.start();
    nodeManagers.init(conf);
    nodeManagers.start();
    this.scheduling = scheduling;
    pacer = new RequestPacer(conf, scheduling, yarn);
  }

  /** Each line has a host's label, its node id, `chosen` or `witness`, and its task's peers, separated by tabs. */
  List<Row> probe(List<String> lines) throws Exception {
    lines.stream().map(line -> line.split("\t", 4)).forEach(fields -> {
      rows.put(fields[1], new Row().with("host", fields[0]).with("is_witness", fields[2].equals("witness")));
      peers.put(fields[1], fields[3]);
    });
    Application application = submit();
    if (application == null) {
      rows.values().forEach(row -> row.result("busy", "the application was not started in " + seconds + " s; " + whyNot("the queue")));
      return new ArrayList<>(rows.values());
    }
    try {
      String queue = yarn.getApplicationReport(application.id).getQueue();
      Callable<FreeCapacity> look = () -> new FreeCapacity(conf, yarn, queue, scheduling.allocatedMb(task.memoryMb), application.countsCores);
      FreeCapacity free = look.call();
      chooseNodes(free);
      runContainers(application, free, look);
    } finally {
      application.finish();
    }
    rows.values().forEach(row -> row.with("application", application.id.toString()));
    task.collect(rows);
    if (conf.getBoolean(YarnConfiguration.LOG_AGGREGATION_ENABLED, false)) {
      AggregatedLogs logs = new AggregatedLogs(yarn, application.id);
      logs.find(token, rows);
      logs.remove(conf, rows);
    }
    return new ArrayList<>(rows.values());
  }

  /** Starts the application. Null if none could be started in time. */
  private Application submit() throws Exception {
    long deadline = System.currentTimeMillis() + seconds * 1000L;
    // A site's placement rules may send an application that names no queue anywhere.
    String named = conf.get("mapreduce.job.queuename", "default");
    Callable<FreeCapacity> look = () -> new FreeCapacity(conf, yarn, named.equals("default") ? null : named, scheduling.allocatedMb(Application.AM_MB), false);
    Callable<Boolean> mayWait = () -> pacer.isAllowed() && (pacer.fairThreshold >= 1 || mostToAsk(look.call()) > 0);
    while (System.currentTimeMillis() < deadline) {
      if (!Application.needsContainer() || pacer.isAllowed() && fitsAnywhere(look.call())) {
        try {
          return new Application(conf, yarn, scratch, task, deadline, pacer, mayWait);
        } catch (TimeoutException e) {
          System.err.println("The application was withdrawn, because its ApplicationMaster got no container.");
        }
      }
      Thread.sleep(LOOK_MILLIS);
    }
    return null;
  }

  private boolean fitsAnywhere(FreeCapacity free) {
    return mostToAsk(free) > 0 && free.nodes.keySet().stream().anyMatch(free::fitsOn);
  }

  /**
   * The fair scheduler's time-outs give no safe time to ask in. They are not published, and run from the last time
   * that it saw the application ask and not starve. But it preempts only while the cluster's use is above a threshold.
   */
  private long mostToAsk(FreeCapacity free) {
    long belowThreshold = free.below(pacer.fairThreshold);
    isAboveThreshold = belowThreshold == 0;
    return Math.min(free.inQueue(), belowThreshold);
  }

  private String whyNot(String what) {
    return isAboveThreshold
        ? "the cluster is so full that the fair scheduler would preempt other containers for it"
        : what + " may be full";
  }

  private void chooseNodes(FreeCapacity free) throws Exception {
    Nodes.each(new ArrayList<>(rows.keySet()), id -> {
      NodeReport report = free.nodes.get(id);
      if (report == null) {
        return rows.get(id).result("broken", "the NodeManager is no longer running");
      }
      if (free.labelFor(report) == null) {
        return rows.get(id).result("ineligible", "the queue does not run in the partition '" + FreeCapacity.partitionOf(report) + "'");
      }
      if (report.getCapability().getMemorySize() < scheduling.allocatedMb(task.memoryMb)) {
        return rows.get(id).result("ineligible", "the NodeManager offers less memory than a map task needs");
      }
      String refusal = Nodes.refusal(new InetSocketAddress(report.getNodeId().getHost(), report.getNodeId().getPort()));
      return refusal == null ? rows.get(id) : rows.get(id).result("broken", "the NodeManager's " + refusal);
    });
    rows.forEach((id, row) -> {
      if (row.get("result") == null) {
        chosen.put(id, free.nodes.get(id));
        partitions.computeIfAbsent(free.labelFor(chosen.get(id)), label -> new ArrayList<>()).add(id);
        waiting.add(id);
      }
    });
  }

  private void runContainers(Application application, FreeCapacity first, Callable<FreeCapacity> look) throws Exception {
    ExecutorService starters = Executors.newFixedThreadPool(Nodes.THREADS);
    long deadline = System.currentTimeMillis() + seconds * 1000L;
    FreeCapacity free = first;
    Set<String> asked = new HashSet<>();
    Set<String> placed = new HashSet<>();
    List<ContainerId> releases = new ArrayList<>();
    while (System.currentTimeMillis() < deadline + (running.isEmpty() ? 0 : TASK_MILLIS) && waiting.size() + running.size() > 0) {
      if (!waiting.isEmpty() && System.currentTimeMillis() - free.takenAt > LOOK_MILLIS) {
        free = look.call();
      }
      if (running.isEmpty() && waiting.stream().allMatch(id -> rows.get(id).get("is_witness").equals(true)) && !waiting.stream().anyMatch(free::fitsOn)) {
        break;  // no room is waited for on a witness's behalf
      }
      Set<String> wanted = nodesToAsk(free);
      // A container that we release was counted against the requests, so they are made again.
      boolean asksAnew = !wanted.equals(asked) || !releases.isEmpty();
      if (asked.isEmpty() && !wanted.isEmpty()) {
        pacer.begins();
      }
      AllocateResponse response = application.heartbeat(asksAnew ? asks(wanted) : Collections.emptyList(), releases);
      if (!asked.isEmpty() || !wanted.isEmpty()) {
        pacer.stood();
      }
      asked = wanted;
      releases.clear();
      for (Container container : response.getAllocatedContainers()) {
        String id = container.getNodeId().toString();
        asked.remove(id);
        if (waiting.remove(id)) {
          if (placed.add(id)) {
            // The account's limit may let only a few run at once, so the time runs from the last new node.
            deadline = System.currentTimeMillis() + seconds * 1000L;
          }
          running.put(container.getId(), id);
          starters.execute(() -> start(container, id, application.launchContext()));
        } else {
          releases.add(container.getId());
        }
      }
      for (ContainerStatus status : response.getCompletedContainersStatuses()) {
        String id = running.remove(status.getContainerId());
        if (id != null && status.getExitStatus() == ContainerExitStatus.PREEMPTED) {
          waiting.add(id);
        } else if (id != null) {
          rows.get(id).result(status.getExitStatus() == 0 ? "proved" : "broken", "")
              .with("exit_code", status.getExitStatus()).with("diagnostics", status.getDiagnostics());
        }
      }
      Thread.sleep(250);
    }
    starters.shutdownNow();
    running.values().forEach(id -> rows.get(id).result("broken", "a task was placed here, but did not end"));
    for (String id : waiting) {
      if (fullness.getOrDefault(id, 0) > 0) {
        rows.get(id).result("full", "other containers left no room for one more in " + seconds + " s");
      } else {
        rows.get(id).result("busy", "no container was placed here in " + seconds + " s; " + whyNot("the node or the queue"));
      }
    }
  }

  /** The waiting nodes that have room, as far as the queue has room too and nobody can be preempted for them. */
  private Set<String> nodesToAsk(FreeCapacity free) {
    for (String id : waiting) {
      NodeReport node = free.nodes.get(id);
      fullness.merge(id, node != null && node.getNumContainers() > 0 && !free.fitsOn(id) ? 1 : -1, Integer::sum);
    }
    long most = pacer.isAllowed() ? mostToAsk(free) : 0;
    return waiting.stream().filter(free::fitsOn).limit(most).collect(Collectors.toCollection(HashSet::new));
  }

  /** One container on each wanted node, and none anywhere else. */
  private List<ResourceRequest> asks(Set<String> wanted) {
    List<ResourceRequest> asks = new ArrayList<>();
    int priority = 0;
    for (Map.Entry<String, List<String>> partition : partitions.entrySet()) {
      Map<String, Integer> counts = new LinkedHashMap<>();
      for (String id : partition.getValue()) {
        for (String place : new String[] {chosen.get(id).getNodeId().getHost(), chosen.get(id).getRackName(), ResourceRequest.ANY}) {
          counts.merge(place, wanted.contains(id) ? 1 : 0, Integer::sum);
        }
      }
      // A priority has one label, and only its request for any node may name that.
      Priority own = Priority.newInstance(++priority);
      counts.forEach((place, count) -> {
        boolean isAny = place.equals(ResourceRequest.ANY);
        asks.add(ResourceRequest.newInstance(own, place, size, count, !isAny && !place.startsWith("/"), isAny ? partition.getKey() : null));
      });
    }
    return asks;
  }

  private void start(Container container, String id, ContainerLaunchContext launch) {
    task.describe(launch, token, id, peers.get(id));
    try {
      rows.get(id).with("services", new ArrayList<>(nodeManagers.startContainer(container, launch).keySet()));
    } catch (Exception e) {
      rows.get(id).result("broken", "the NodeManager did not start a container: " + Row.describe(e));
      running.remove(container.getId());
    }
  }
}
