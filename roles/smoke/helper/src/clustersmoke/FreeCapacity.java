package clustersmoke;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.QueueConfigurations;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** One look at where containers of one size would fit: on which nodes, and how many in the queue. */
final class FreeCapacity {
  private static final Resource NOTHING = Resource.newInstance(0, 0);

  /** The running NodeManagers, by node id. */
  final Map<String, NodeReport> nodes = new HashMap<>();
  final long takenAt = System.currentTimeMillis();
  private final QueueInfo queue;
  private final Set<String> sharedPartitions = new HashSet<>();
  private final String jobsPartition;
  private final long sizeMb;
  private final boolean countsCores;

  /** `queueName` is null if it is not yet known. */
  FreeCapacity(Configuration conf, YarnClient yarn, String queueName, long sizeMb, boolean countsCores) throws Exception {
    queue = queueName == null ? null : queue(yarn, queueName);
    yarn.getNodeReports(NodeState.RUNNING).forEach(report -> nodes.put(report.getNodeId().toString(), report));
    if (nodes.values().stream().anyMatch(node -> !partitionOf(node).isEmpty())) {
      yarn.getClusterNodeLabels().stream().filter(label -> !label.isExclusive()).forEach(label -> sharedPartitions.add(label.getName()));
    }
    String ofQueue = queue == null || queue.getDefaultNodeLabelExpression() == null ? "" : queue.getDefaultNodeLabelExpression();
    jobsPartition = conf.getTrimmed("mapreduce.job.node-label-expression", ofQueue.replace("<DEFAULT_PARTITION>", ""));
    this.sizeMb = sizeMb;
    this.countsCores = countsCores;
  }

  /** Null for a queue that is only made on demand, or that a placement rule replaces. */
  private static QueueInfo queue(YarnClient yarn, String name) throws Exception {
    try {
      return yarn.getQueueInfo(name);
    } catch (YarnException | RemoteException e) {
      return null;
    }
  }

  static String partitionOf(NodeReport node) {
    Set<String> labels = node.getNodeLabels();
    return labels == null ? "" : String.join(",", labels);
  }

  /** The label with which a container can be had on this node, or null if the queue's jobs never run there. */
  String labelFor(NodeReport node) {
    String own = partitionOf(node);
    if (own.equals(jobsPartition)) {
      return own;
    }
    if (!sharedPartitions.contains(own) || !jobsPartition.isEmpty()) {
      return null;
    }
    // A partition that is not exclusive also takes requests without a label, but only after many rounds.
    return limitIn(own) != null && limitIn(own).getAbsoluteCapacity() > 0 ? own : "";
  }

  boolean hasContainers() {
    return nodes.values().stream().anyMatch(node -> node.getNumContainers() > 0);
  }

  long largestNodeMb() {
    return usable().mapToLong(node -> node.getCapability().getMemorySize()).max().orElse(0);
  }

  /** Whether one fits together with a container of another size, on the same node or on another. */
  boolean fitsBeside(long otherMb) {
    long[] free = usable().mapToLong(FreeCapacity::freeMb).sorted().toArray();
    int last = free.length - 1;
    long smaller = Math.min(sizeMb, otherMb);
    return last >= 0 && free[last] >= Math.max(sizeMb, otherMb) && (free[last] >= sizeMb + otherMb || last > 0 && free[last - 1] >= smaller);
  }

  /** The free memory that one user is sure of. Under the capacity scheduler, that is within the queue's guaranteed share. */
  long shareMb() {
    return Math.min(usable().mapToLong(FreeCapacity::freeMb).sum(), leftOf(QueueConfigurations::getAbsoluteCapacity));
  }

  boolean fitsOn(String id) {
    NodeReport node = nodes.get(id);
    return node != null
        && freeMb(node) >= sizeMb
        && (!countsCores || node.getCapability().getVirtualCores() > used(node).getVirtualCores());
  }

  /** How many more the queue's maximum capacity allows. */
  long inQueue() {
    return leftOf(QueueConfigurations::getAbsoluteMaxCapacity) / sizeMb;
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

  /** The memory that is left of one of the queue's shares. Its statistics cover only the default partition. */
  private long leftOf(ToDoubleFunction<QueueConfigurations> share) {
    QueueConfigurations limit = limitIn("");
    boolean isLabelled = usable().anyMatch(node -> !partitionOf(node).isEmpty());
    if (isLabelled || limit == null || limit.getAbsoluteMaxCapacity() <= 0 || queue.getQueueStatistics() == null) {
      return Long.MAX_VALUE;
    }
    long totalMb = usable().mapToLong(node -> node.getCapability().getMemorySize()).sum();
    return Math.max(0, Math.round(share.applyAsDouble(limit) * totalMb) - queue.getQueueStatistics().getAllocatedMemoryMB());
  }

  private QueueConfigurations limitIn(String partition) {
    return queue == null || queue.getQueueConfigurations() == null ? null : queue.getQueueConfigurations().get(partition);
  }

  private Stream<NodeReport> usable() {
    return nodes.values().stream().filter(node -> labelFor(node) != null);
  }

  private static long freeMb(NodeReport node) {
    return node.getCapability().getMemorySize() - used(node).getMemorySize();
  }

  private static Resource used(NodeReport node) {
    return node.getUsed() == null ? NOTHING : node.getUsed();
  }
}
