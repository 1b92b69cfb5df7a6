package clustersmoke;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.YarnApplicationAttemptState;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** The applications that carry a tag. Over RPC the ResourceManager knows who asks, which over HTTP it may not. */
final class TaggedApplications {
  /** How the capacity scheduler and the fair scheduler say that other applications keep one from starting. */
  private static final Pattern HELD_BACK = Pattern.compile("limit exceeded|exceeds? (current queue|maximum AM)", Pattern.CASE_INSENSITIVE);

  private static final long HEARTBEAT_MILLIS = 3000;
  private static final long ENDING_MILLIS = 15_000;

  private final Configuration conf;
  private final YarnClient yarn;

  TaggedApplications(Configuration conf, YarnClient yarn) {
    this.conf = conf;
    this.yarn = yarn;
  }

  List<ApplicationReport> reports(String tag) throws IOException, YarnException {
    List<ApplicationReport> reports = new ArrayList<>(yarn.getApplications(null, null, Collections.singleton(tag)));
    // Never trust the server's filter with a list that is used to kill.
    reports.removeIf(report -> !report.getApplicationTags().contains(tag));
    reports.sort((one, other) -> one.getApplicationId().compareTo(other.getApplicationId()));
    return reports;
  }

  /** Describes each as it was found, and then kills it if it had not finished. */
  List<Row> end(String tag) throws Exception {
    List<ApplicationReport> reports = reports(tag);
    for (long start = System.currentTimeMillis(); reports.stream().anyMatch(each -> mayBeEnding(each, start)); ) {
      Thread.sleep(500);
      reports = reports(tag);
    }
    List<Row> rows = new ArrayList<>();
    for (ApplicationReport report : reports) {
      rows.add(withProgress(report, new Row()
          .with("id", report.getApplicationId().toString())
          .with("name", report.getName())
          .with("kind", report.getApplicationType())
          .with("user", report.getUser())
          .with("status", report.getFinalApplicationStatus().toString())
          .with("host", "N/A".equals(report.getHost()) ? "" : report.getHost().replaceAll("/.*", ""))
          .with("diagnostics", report.getDiagnostics())
          .with("waits_for_room", isUnfinished(report) && waitsForRoom(report))));
    }
    for (ApplicationReport report : reports) {
      if (isUnfinished(report)) {
        yarn.killApplication(report.getApplicationId());
      }
    }
    return rows;
  }

  List<Row> knows(String id) throws Exception {
    try {
      yarn.getApplicationReport(ApplicationId.fromString(id));
      return Collections.singletonList(new Row().with("id", id));
    } catch (ApplicationNotFoundException e) {
      return Collections.emptyList();
    }
  }

  /**
   * Adds the attempts of its ApplicationMaster that failed, and where an unfinished one has containers. No error may
   * prevent its kill.
   */
  private Row withProgress(ApplicationReport report, Row row) {
    List<Row> failed = new ArrayList<>();
    List<String> taskHosts = new ArrayList<>();
    row.with("state", report.getYarnApplicationState().toString()).with("failed_masters", failed).with("task_hosts", taskHosts);
    try {
      ApplicationAttemptId current = report.getCurrentApplicationAttemptId();
      if (current.getAttemptId() > 1 || report.getYarnApplicationState() == YarnApplicationState.FAILED) {
        yarn.getApplicationAttempts(report.getApplicationId()).stream()
            .filter(attempt -> attempt.getYarnApplicationAttemptState() == YarnApplicationAttemptState.FAILED)
            .forEach(attempt -> failed.add(new Row()
                .with("number", attempt.getApplicationAttemptId().getAttemptId()).with("diagnostics", attempt.getDiagnostics())));
      }
      if (isUnfinished(report)) {
        ContainerId master = yarn.getApplicationAttemptReport(current).getAMContainerId();
        for (ContainerReport container : yarn.getContainers(current)) {
          if (container.getContainerId().equals(master)) {
            row.with("host", container.getAssignedNode().getHost());
          } else {
            taskHosts.add(container.getAssignedNode().getHost());
          }
        }
      }
    } catch (Exception e) {
      System.err.println("The attempts of " + report.getApplicationId() + " could not be read: " + Row.describe(e));
    }
    return row;
  }

  /** Tez's client exits when the work is done. Its ApplicationMaster reports that with a heartbeat, and ends seconds later. */
  private static boolean mayBeEnding(ApplicationReport report, long start) {
    long waited = System.currentTimeMillis() - start;
    return isUnfinished(report) && report.getApplicationType().equals("TEZ") && waited < (report.getProgress() >= 1 ? ENDING_MILLIS : HEARTBEAT_MILLIS);
  }

  private static boolean isUnfinished(ApplicationReport report) {
    return report.getFinalApplicationStatus() == FinalApplicationStatus.UNDEFINED;
  }

  /** Whether it has no container for a task, and other applications hold the room for one. No error may prevent its kill. */
  private boolean waitsForRoom(ApplicationReport report) {
    try {
      int own = Math.max(0, report.getApplicationResourceUsageReport().getNumUsedContainers());
      if (own > 1 || yarn.getNodeReports(NodeState.RUNNING).stream().mapToInt(NodeReport::getNumContainers).sum() <= own) {
        return false;
      }
      boolean isUnplaced = Submission.isUnplaced(yarn, report);
      long sizeMb = isUnplaced ? Submission.masterMb(conf) : Submission.taskMb(conf);
      FreeCapacity free = new FreeCapacity(conf, yarn, report.getQueue(), sizeMb, false);
      boolean lacksRoom = free.largestNodeMb() >= sizeMb && (!free.fitsBeside(0) || free.shareMb() < sizeMb);
      return lacksRoom || isUnplaced && HELD_BACK.matcher(report.getDiagnostics()).find();
    } catch (Exception e) {
      return false;
    }
  }
}
