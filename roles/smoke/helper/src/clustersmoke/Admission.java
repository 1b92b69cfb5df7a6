package clustersmoke;

import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.util.Records;

/**
 * Whether the queue would take a job of this account's, and has room for it. Placement rules, ACLs and limits decide
 * that, so the scheduler is asked with an application that is withdrawn at once.
 */
final class Admission {
  private final Configuration conf;
  private final YarnClient yarn;
  private final Scheduling scheduling;
  private final long masterMb;
  private final long taskMb;

  Admission(Configuration conf, YarnClient yarn, Scheduling scheduling) {
    this.conf = conf;
    this.yarn = yarn;
    this.scheduling = scheduling;
    masterMb = scheduling.allocatedMb(Submission.masterMb(conf));
    taskMb = scheduling.allocatedMb(Submission.taskMb(conf));
  }

  /** Gives the `result`, which is proved, refused or full, and how many `jobs` fit. With no `seconds`, it only looks. */
  List<Row> ask(int seconds) throws Exception {
    String queue = conf.get("mapreduce.job.queuename", "default");
    Row row = new Row().result("proved", "");
    if (seconds > 0) {
      ApplicationId id;
      try {
        id = submit(true);
      } catch (YarnException e) {
        return Collections.singletonList(row.result("refused", String.valueOf(e.getMessage()).split("\n")[0]).with("jobs", 1));
      }
      queue = yarn.getApplicationReport(id).getQueue();
      yarn.killApplication(id);
      // A job that would not fit even alone is the cluster's fault, which the jobs themselves show.
      FreeCapacity free = look(queue);
      boolean competes = free.hasContainers() && free.largestNodeMb() >= Math.max(masterMb, taskMb);
      if (competes && !getsRoom(queue, System.currentTimeMillis() + seconds * 1000L)) {
        row.result("full", "other applications left the queue " + queue + " no room for a job in " + seconds + " s");
      }
    }
    // Each job also leaves memory for a second ApplicationMaster, so that another run can start.
    return Collections.singletonList(row.with("jobs", Math.max(1, look(queue).shareMb() / (2 * masterMb + taskMb))));
  }

  /** It asks only while there is room, so that nobody is preempted for it. */
  private boolean getsRoom(String queue, long deadline) throws Exception {
    RequestPacer pacer = new RequestPacer(conf, scheduling, yarn);
    while (System.currentTimeMillis() < deadline) {
      if (pacer.isAllowed() && hasRoom(queue, pacer)) {
        pacer.begins();
        ApplicationId id;
        try {
          id = submit(false);
        } catch (YarnException e) {
          return true;  // it is not room that is lacking
        }
        try {
          while (System.currentTimeMillis() < deadline && pacer.isAllowed() && (pacer.fairThreshold >= 1 || hasRoom(queue, pacer))) {
            if (!Submission.isUnplaced(yarn, yarn.getApplicationReport(id))) {
              return true;
            }
            pacer.stood();
            Thread.sleep(100);
          }
        } finally {
          yarn.killApplication(id);
          pacer.stood();
        }
      }
      Thread.sleep(1000);
    }
    return false;
  }

  private boolean hasRoom(String queue, RequestPacer pacer) throws Exception {
    FreeCapacity free = look(queue);
    return free.inQueue() > 0 && free.below(pacer.fairThreshold) > 0 && free.fitsBeside(taskMb);
  }

  private FreeCapacity look(String queue) throws Exception {
    return new FreeCapacity(conf, yarn, queue, masterMb, false);
  }

  /** An unmanaged application asks for no container. */
  private ApplicationId submit(boolean isUnmanaged) throws Exception {
    ApplicationSubmissionContext context = Submission.create(conf, yarn, "would the queue take a job?");
    ContainerLaunchContext launch = Records.newRecord(ContainerLaunchContext.class);
    launch.setCommands(Collections.singletonList("sleep 30"));
    context.setAMContainerSpec(launch);
    context.setUnmanagedAM(isUnmanaged);
    context.setMaxAppAttempts(1);
    if (!isUnmanaged) {
      context.setResource(Resource.newInstance(masterMb, 1));
    }
    return yarn.submitApplication(context);
  }
}
