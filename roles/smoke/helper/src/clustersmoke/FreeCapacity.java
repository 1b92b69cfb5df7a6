package clustersmoke;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.QueueConfigurations;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.YarnClient;

/** One look at where containers of one size would fit: on which nodes, and how many in the queue. */
final class FreeCapacity {
  private static final Resource NOTHING = Resource.newInstance(0, 0);

  /** The running NodeManagers, by node id. */
  final Map<String, NodeReport> nodes = new HashMap<>();
  final long takenAt = System.currentTimeMillis();
  private final QueueInfo queue;
  private final long sizeMb;
  private final boolean countsCores;

  /** `queueName` is null if it is not yet known. */
  FreeCapacity(YarnClient yarn, String queueName, long sizeMb, boolean countsCores) throws Exception {
    queue = queueName == null ? null : yarn.getQueueInfo(queueName);
    yarn.getNodeReports(NodeState.RUNNING).forEach(report -> nodes.put(report.getNodeId().toString(), report));
    this.sizeMb = sizeMb;
    this.countsCores = countsCores;
  }

  static String partitionOf(NodeReport node) {
    Set<String> labels = node.getNodeLabels();
    return labels == null ? "" : String.join(",", labels);
  }

  /** The partition in which the queue's containers run. */
  String partition() {
    String wanted = queue == null ? null : queue.getDefaultNodeLabelExpression();
    return wanted == null ? "" : wanted.replace("<DEFAULT_PARTITION>", "");
  }

  boolean fitsOn(String id) {
    NodeReport node = nodes.get(id);
    return node != null
        && node.getCapability().getMemorySize() - used(node).getMemorySize() >= sizeMb
        && (!countsCores || node.getCapability().getVirtualCores() > used(node).getVirtualCores());
  }

  /** How many more the queue's maximum capacity allows. Its statistics cover only the default partition. */
  long inQueue() {
    Map<String, QueueConfigurations> limits = queue == null ? null : queue.getQueueConfigurations();
    QueueConfigurations limit = limits == null || !partition().isEmpty() ? null : limits.get("");
    if (limit == null || limit.getAbsoluteMaxCapacity() <= 0 || queue.getQueueStatistics() == null) {
      return Long.MAX_VALUE;
    }
    long totalMb = nodes.values().stream()
        .filter(node -> partitionOf(node).isEmpty())
        .mapToLong(node -> node.getCapability().getMemorySize())
        .sum();
    long mostMb = Math.round((double) limit.getAbsoluteMaxCapacity() * totalMb);
    return Math.max(0, mostMb - queue.getQueueStatistics().getAllocatedMemoryMB()) / sizeMb;
  }

  /** How many more leave no more than `share` of the cluster's memory and of its cores in use. */
  long below(double share) {
    if (share >= 1) {
      return Long.MAX_VALUE;
    }
    double memory = 0;
    double cores = 0;
    for (NodeReport node : nodes.values()) {
      memory += share * node.getCapability().getMemorySize() - used(node).getMemorySize();
      cores += share * node.getCapability().getVirtualCores() - used(node).getVirtualCores();
    }
    return (long) Math.max(0, Math.min(memory / sizeMb, cores));
  }

  private static Resource used(NodeReport node) {
    return node.getUsed() == null ? NOTHING : node.getUsed();
  }
}
