package clustersmoke;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Cluster;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TaskCompletionEvent;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;

/** What the JobHistory server knows of MapReduce jobs. Its RPC port, unlike its web port, knows who asks. */
final class FinishedJobs implements AutoCloseable {
  private static final int MOST_EVENTS = 1000;

  private final Cluster cluster;

  FinishedJobs(Configuration site) throws IOException {
    Configuration conf = ResourceManagers.waiting(site, 5_000);
    conf.setInt("yarn.app.mapreduce.client.max-retries", 1);
    conf.setInt("yarn.app.mapreduce.client-am.ipc.max-retries", 0);
    conf.setInt("yarn.app.mapreduce.client-am.ipc.max-retries-on-timeouts", 0);
    cluster = new Cluster(conf);
  }

  List<Row> states(List<ApplicationReport> applications) throws Exception {
    List<Row> rows = new ArrayList<>();
    for (ApplicationReport application : applications) {
      // Until then, Hadoop would ask the ApplicationMaster, or answer from what the ResourceManager knows.
      if (application.getYarnApplicationState() != YarnApplicationState.FINISHED) {
        throw new IOException(application.getApplicationId() + " is " + application.getYarnApplicationState());
      }
      Job job = job(application.getApplicationId().toString());
      rows.add(new Row().with("name", job.getJobID().toString()).with("state", job.getJobState().toString()));
    }
    return rows;
  }

  /** The last failed attempt of a task on each host. */
  List<Row> failedAttempts(String application) throws Exception {
    Job job = job(application);
    Map<String, TaskCompletionEvent> failed = new LinkedHashMap<>();
    for (TaskCompletionEvent event : job.getTaskCompletionEvents(0, MOST_EVENTS)) {
      if (event.getStatus() == TaskCompletionEvent.Status.FAILED || event.getStatus() == TaskCompletionEvent.Status.TIPFAILED) {
        failed.put(String.valueOf(event.getTaskTrackerHttp()).replaceAll("^\\w+://|:\\d+$", ""), event);
      }
    }
    List<Row> rows = new ArrayList<>();
    for (Map.Entry<String, TaskCompletionEvent> each : failed.entrySet()) {
      rows.add(new Row()
          .with("host", each.getKey())
          .with("diagnostics", String.join("\n", job.getTaskDiagnostics(each.getValue().getTaskAttemptId())))
          .with("container", cluster.getLogParams(job.getJobID(), each.getValue().getTaskAttemptId()).getContainerId()));
    }
    return rows;
  }

  @Override
  public void close() throws IOException {
    cluster.close();
  }

  private Job job(String application) throws Exception {
    JobID id = JobID.forName(application.replace("application_", "job_"));
    Job job = cluster.getJob(id);
    if (job == null) {
      throw new IOException("the JobHistory server does not know " + id);
    }
    return job;
  }
}
