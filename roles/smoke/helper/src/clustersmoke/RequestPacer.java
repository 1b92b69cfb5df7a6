package clustersmoke;

import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.QueueInfo;
import org.apache.hadoop.yarn.client.api.YarnClient;

/**
 * Says when requests for containers may stand, so that the capacity scheduler kills nobody's container to meet them.
 *
 * <p>It marks a container when it first wants it back, and kills it if it still or again wants it back after
 * max_wait_before_kill. It forgets the mark only in its first round after twice that wait. So requests come in bursts
 * that are shorter than the wait, with pauses that outlast the marks.
 */
final class RequestPacer {
  private static final String PREFIX = "yarn.resourcemanager.monitor.capacity.preemption.";
  /** A node must get the time for a heartbeat, on which the scheduler places containers. */
  private static final long SHORTEST_BURST_MILLIS = 2_000;

  /** The share of the cluster in use above which the fair scheduler would preempt, or 1. */
  final double fairThreshold;
  private final long burstMillis;
  private final long pauseMillis;
  private long began;
  private long lastStood;

  RequestPacer(Configuration site, Scheduling scheduling, YarnClient yarn) throws Exception {
    // Only the capacity scheduler says this of its queues. Unlike its /conf, that follows a refresh.
    List<Boolean> exempt = yarn.getAllQueues().stream().map(QueueInfo::getPreemptionDisabled).collect(Collectors.toList());
    boolean canPreempt = exempt.contains(false);
    fairThreshold = canPreempt || exempt.contains(true) ? 1 : scheduling.fairThreshold;
    // The ResourceManager does not publish this file, which can override its settings. The client may have a copy.
    Configuration file = new Configuration(false);
    file.setClassLoader(site.getClassLoader());
    file.addResource("capacity-scheduler.xml");
    long wait = file.getLong(PREFIX + "max_wait_before_kill", scheduling.killWaitMillis);
    long interval = Math.max(file.getLong(PREFIX + "monitoring_interval", 0), scheduling.monitorIntervalMillis);
    burstMillis = canPreempt ? Math.max(SHORTEST_BURST_MILLIS, Math.min(wait, scheduling.killWaitMillis) * 4 / 5) : Long.MAX_VALUE;
    pauseMillis = 2 * (Math.max(wait, scheduling.killWaitMillis) + interval);
  }

  boolean isAllowed() {
    long now = System.currentTimeMillis();
    return now - began < burstMillis || now - lastStood > pauseMillis;
  }

  /** Notes that a request is about to be made. */
  void begins() {
    long now = System.currentTimeMillis();
    if (now - lastStood > pauseMillis) {
      began = now;
    }
    lastStood = now;
  }

  /** Notes that a request has stood until now. */
  void stood() {
    lastStood = System.currentTimeMillis();
  }
}
