package clustersmoke;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;

/**
 * Stands between a job's main class and Hadoop's runner. It saves the counters of each job that ends, and holds a
 * local test to the local runner whatever the main class sets.
 */
public final class JobWatcher extends ClientProtocolProvider {
  @Override
  public ClientProtocol create(Configuration conf) throws IOException {
    if ("local".equals(System.getenv("SMOKE_JOB_RUNNER"))) {
      conf.set("mapreduce.framework.name", "local");
    }
    for (ClientProtocolProvider provider : ServiceLoader.load(ClientProtocolProvider.class)) {
      ClientProtocol runner = provider instanceof JobWatcher ? null : provider.create(conf);
      if (runner != null) {
        return watched(runner);
      }
    }
    return null;
  }

  @Override
  public ClientProtocol create(InetSocketAddress address, Configuration conf) throws IOException {
    return create(conf);
  }

  @Override
  public void close(ClientProtocol runner) {}

  private static ClientProtocol watched(ClientProtocol runner) {
    Class<?>[] kinds = {ClientProtocol.class};
    return (ClientProtocol) Proxy.newProxyInstance(JobWatcher.class.getClassLoader(), kinds, (self, method, arguments) -> {
      try {
        Object answer = method.invoke(runner, arguments);
        if (answer instanceof JobStatus && ((JobStatus) answer).isJobComplete()) {
          saveCounters(runner, (JobStatus) answer);
        }
        return answer;
      } catch (InvocationTargetException e) {
        throw e.getCause();
      }
    });
  }

  /** An empty file stands for counters that could not be fetched. */
  private static void saveCounters(ClientProtocol runner, JobStatus job) throws Exception {
    Path file = Paths.get(System.getenv("SMOKE_JOB_COUNTERS"), job.getJobID().toString());
    if (!Files.exists(file)) {
      Files.createFile(file);
      try {
        Counters counters = runner.getJobCounters(job.getJobID());
        if (counters != null && counters.countCounters() > 0) {
          Files.write(file, TaskReport.rows(counters).toString().getBytes(StandardCharsets.UTF_8));
        }
      } catch (IOException e) {
        System.err.println("The job's counters could not be fetched: " + Row.describe(e));
      }
    }
  }
}
