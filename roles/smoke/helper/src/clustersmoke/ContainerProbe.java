package clustersmoke;

import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeoutException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.ApplicationConstants;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceRequest;
import org.apache.hadoop.yarn.client.api.NMClient;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Starts Java in one container on each NodeManager, all in one application. */
final class ContainerProbe {
  private static final Resource SIZE = Resource.newInstance(256, 1);
  private static final long START_MILLIS = 60_000;

  private final Configuration conf;
  private final int seconds;
  private final YarnClient yarn = YarnClient.createYarnClient();
  private final NMClient nodeManagers = NMClient.createNMClient();
  private final String token = UUID.randomUUID().toString();
  private final Map<String, Row> rows = new LinkedHashMap<>();
  private final Map<String, NodeReport> waiting = new HashMap<>();
  private final Map<ContainerId, String> running = new ConcurrentHashMap<>();

  ContainerProbe(Configuration site, int seconds) {
    conf = new YarnConfiguration(site);
    conf.setLong("yarn.client.nodemanager-connect.max-wait-ms", 10_000);
    conf.setLong("yarn.client.nodemanager-connect.retry-interval-ms", 2_000);
    this.seconds = seconds;
    yarn.init(conf);
    yarn.start();
    nodeManagers.init(conf);
    nodeManagers.start();
  }

  /** Each line has a host's label and its node id, separated by a tab. */
  List<Row> probe(List<String> lines, Path scratch) throws Exception {
    lines.forEach(line -> rows.put(line.split("\t")[1], new Row().with("host", line.split("\t")[0])));
    Application application;
    try {
      application = new Application(conf, yarn, scratch, System.currentTimeMillis() + seconds * 1000L);
    } catch (TimeoutException e) {
      rows.values().forEach(row -> row.result("busy", "the application was not started in " + seconds + " s; the queue may be full"));
      return new ArrayList<>(rows.values());
    }
    try {
      chooseNodes(yarn.getQueueInfo(yarn.getApplicationReport(application.id).getQueue()));
      runContainers(application);
    } finally {
      application.finish();
    }
    rows.values().forEach(row -> row.with("application", application.id.toString()));
    if (conf.getBoolean(YarnConfiguration.LOG_AGGREGATION_ENABLED, false)) {
      new AggregatedLogs(yarn, application.id).find(token, rows);
    }
    return new ArrayList<>(rows.values());
  }

  private void chooseNodes(QueueInfo queue) throws Exception {
    String wanted = queue == null || queue.getDefaultNodeLabelExpression() == null ? "" : queue.getDefaultNodeLabelExpression();
    String partition = wanted.replace("<DEFAULT_PARTITION>", "");
    Map<String, NodeReport> reports = new HashMap<>();
    yarn.getNodeReports(NodeState.RUNNING).forEach(report -> reports.put(report.getNodeId().toString(), report));
    Nodes.each(new ArrayList<>(rows.keySet()), id -> {
      NodeReport report = reports.get(id);
      if (report == null) {
        return rows.get(id).result("broken", "the NodeManager is no longer running");
      }
      Set<String> labels = report.getNodeLabels();
      String label = labels == null ? "" : String.join(",", labels);
      if (!label.equals(partition)) {
        return rows.get(id).result("ineligible", "the queue does not run in the partition '" + label + "'");
      }
      if (report.getCapability().getMemorySize() == 0) {
        return rows.get(id).result("ineligible", "the NodeManager offers no memory");
      }
      String refusal = Nodes.refusal(new InetSocketAddress(report.getNodeId().getHost(), report.getNodeId().getPort()));
      return refusal == null ? rows.get(id) : rows.get(id).result("broken", "the NodeManager's " + refusal);
    });
    rows.forEach((id, row) -> {
      if (row.get("result") == null) {
        waiting.put(id, reports.get(id));
      }
    });
  }

  private void runContainers(Application application) throws Exception {
    ExecutorService starters = Executors.newFixedThreadPool(Nodes.THREADS);
    Map<String, NodeReport> asked = new HashMap<>(waiting);
    long deadline = System.currentTimeMillis() + seconds * 1000L;
    List<ResourceRequest> asks = asks(asked);
    List<ContainerId> releases = new ArrayList<>();
    while (System.currentTimeMillis() < deadline + (running.isEmpty() ? 0 : START_MILLIS) && waiting.size() + running.size() > 0) {
      AllocateResponse response = application.heartbeat(asks, releases);
      releases.clear();
      boolean askAgain = false;
      for (Container container : response.getAllocatedContainers()) {
        String id = container.getNodeId().toString();
        if (waiting.remove(id) == null) {
          releases.add(container.getId());
          askAgain = true;
        } else {
          running.put(container.getId(), id);
          starters.execute(() -> start(container, id, application.launchContext()));
        }
      }
      for (ContainerStatus status : response.getCompletedContainersStatuses()) {
        String id = running.remove(status.getContainerId());
        if (id != null && status.getExitStatus() == ContainerExitStatus.PREEMPTED) {
          waiting.put(id, asked.get(id));
          askAgain = true;
        } else if (id != null) {
          rows.get(id).result(status.getExitStatus() == 0 ? "proved" : "broken", ending(status));
        }
      }
      asks = askAgain ? asks(asked) : Collections.emptyList();
      Thread.sleep(250);
    }
    starters.shutdownNow();
    running.values().forEach(id -> rows.get(id).result("broken", "the container was placed, but did not end"));
    waiting.keySet().forEach(id -> rows.get(id).result("busy", "no container was placed here in " + seconds + " s; the node or the queue may be full"));
  }

  /** One container on each waiting node, and none anywhere else. */
  private List<ResourceRequest> asks(Map<String, NodeReport> nodes) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    nodes.forEach((id, node) -> {
      for (String place : new String[] {node.getNodeId().getHost(), node.getRackName(), ResourceRequest.ANY}) {
        counts.merge(place, waiting.containsKey(id) ? 1 : 0, Integer::sum);
      }
    });
    List<ResourceRequest> asks = new ArrayList<>();
    counts.forEach((place, count) -> {
      boolean isHost = !place.startsWith("/") && !place.equals(ResourceRequest.ANY);
      asks.add(ResourceRequest.newInstance(Priority.newInstance(1), place, SIZE, count, isHost));
    });
    return asks;
  }

  private void start(Container container, String id, ContainerLaunchContext launch) {
    String logs = ApplicationConstants.LOG_DIR_EXPANSION_VAR;
    launch.setCommands(Collections.singletonList(
        "echo " + token + " $NM_HOST:$NM_PORT >" + logs + "/stdout && $JAVA_HOME/bin/java -Xmx32m -XX:-UsePerfData -version >>"
            + logs + "/stdout 2>&1 || { tail -n +2 " + logs + "/stdout >" + logs + "/stderr; exit 1; }"));
    try {
      rows.get(id).with("services", new ArrayList<>(nodeManagers.startContainer(container, launch).keySet()));
    } catch (Exception e) {
      rows.get(id).result("broken", "the NodeManager did not start a container: " + Row.describe(e));
      running.remove(container.getId());
    }
  }

  /** Hadoop 3 ends its diagnostics with the end of the container's stderr. */
  private static String ending(ContainerStatus status) {
    if (status.getExitStatus() == 0) {
      return "";
    }
    String[] lines = status.getDiagnostics().trim().split("\n");
    return "a container that starts Java exited " + status.getExitStatus() + ": " + lines[lines.length - 1];
  }
}
