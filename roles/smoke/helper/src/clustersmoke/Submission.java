package clustersmoke;

import java.io.IOException;
import java.util.EnumSet;
import java.util.HashSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.YarnApplicationAttemptState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;

/** What the run's own applications share with its jobs: the tags, the queue, the partition and the sizes. */
final class Submission {
  private static final EnumSet<YarnApplicationAttemptState> UNPLACED =
      EnumSet.of(YarnApplicationAttemptState.NEW, YarnApplicationAttemptState.SUBMITTED, YarnApplicationAttemptState.SCHEDULED);

  static ApplicationSubmissionContext create(Configuration conf, YarnClient yarn, String purpose) throws IOException, YarnException {
    ApplicationSubmissionContext context = yarn.createApplication().getApplicationSubmissionContext();
    context.setApplicationName("clustersmoke: " + purpose);
    context.setApplicationTags(new HashSet<>(conf.getTrimmedStringCollection("mapreduce.job.tags")));
    context.setQueue(conf.get("mapreduce.job.queuename", "default"));
    String partition = conf.getTrimmed("mapreduce.job.am.node-label-expression", conf.getTrimmed("mapreduce.job.node-label-expression"));
    if (partition != null) {
      context.setNodeLabelExpression(partition);
    }
    return context;
  }

  static int masterMb(Configuration conf) {
    return conf.getInt("yarn.app.mapreduce.am.resource.mb", 1536);
  }

  /** The memory of a job's larger tasks. */
  static int taskMb(Configuration conf) {
    return Math.max(taskMb(conf, "map"), taskMb(conf, "reduce"));
  }

  /** Hadoop 3 leaves it at -1 for 1024. */
  static int taskMb(Configuration conf, String kind) {
    int mb = conf.getInt("mapreduce." + kind + ".memory.mb", 0);
    return mb > 0 ? mb : 1024;
  }

  static YarnApplicationAttemptState attemptState(YarnClient yarn, ApplicationReport report) throws IOException, YarnException {
    ApplicationAttemptId attempt = report.getCurrentApplicationAttemptId();
    boolean hasAttempt = attempt != null && attempt.getAttemptId() > 0;
    return hasAttempt ? yarn.getApplicationAttemptReport(attempt).getYarnApplicationAttemptState() : YarnApplicationAttemptState.NEW;
  }

  /** Whether its ApplicationMaster still waits for a container. */
  static boolean isUnplaced(YarnClient yarn, ApplicationReport report) throws IOException, YarnException {
    return UNPLACED.contains(attemptState(yarn, report));
  }
}
