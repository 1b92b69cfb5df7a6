package clustersmoke;

import java.util.List;

/** The ResourceManager's settings that decide how large a container is, and when one is preempted. */
final class Scheduling {
  private final long minimumMb;
  private final long stepMb;
  final long killWaitMillis;
  final long monitorIntervalMillis;
  /** The share of the cluster in use above which the fair scheduler preempts. */
  final double fairThreshold;

  /** Each line has one value, in the order of the fields. */
  Scheduling(List<String> lines) {
    minimumMb = Long.parseLong(lines.get(0));
    stepMb = Math.max(1, Long.parseLong(lines.get(1)));
    killWaitMillis = Long.parseLong(lines.get(2));
    monitorIntervalMillis = Long.parseLong(lines.get(3));
    fairThreshold = Double.parseDouble(lines.get(4));
  }

  /** The memory that the scheduler allocates for a request of this size. */
  long allocatedMb(long requestedMb) {
    return (Math.max(requestedMb, minimumMb) + stepMb - 1) / stepMb * stepMb;
  }
}
