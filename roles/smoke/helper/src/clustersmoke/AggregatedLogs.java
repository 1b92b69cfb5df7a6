package clustersmoke;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.LogAggregationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.logaggregation.filecontroller.LogAggregationFileControllerFactory;

/** Looks for what each container printed, with `yarn logs`, and removes the logs that nobody will need. */
final class AggregatedLogs {
  private static final long WAIT_MILLIS = 45_000;
  private static final long MILLIS_A_NODE = 50;
  private static final int MOST_KEPT = 5;
  private static final EnumSet<LogAggregationStatus> ENDED =
      EnumSet.of(LogAggregationStatus.SUCCEEDED, LogAggregationStatus.FAILED, LogAggregationStatus.TIME_OUT);

  private final YarnClient yarn;
  private final ApplicationId application;

  AggregatedLogs(YarnClient yarn, ApplicationId application) {
    this.yarn = yarn;
    this.application = application;
  }

  /** Adds `log_returned` to the row of each node on which a task succeeded. */
  void find(String token, Map<String, Row> rows) throws Exception {
    rows.values().stream().filter(row -> "proved".equals(row.get("result"))).forEach(row -> row.with("log_returned", false));
    long deadline = System.currentTimeMillis() + WAIT_MILLIS + MILLIS_A_NODE * rows.size();
    while (System.currentTimeMillis() < deadline && !ENDED.contains(yarn.getApplicationReport(application).getLogAggregationStatus())) {
      Thread.sleep(500);
    }
    for (Matcher found = Pattern.compile("(?m)^" + token + " (\\S+)$").matcher(fetch()); found.find(); ) {
      rows.getOrDefault(found.group(1), new Row()).with("log_returned", true);
    }
  }

  /** Each node has left a file in HDFS. Only those of a few broken nodes stay. */
  void remove(Configuration conf, Map<String, Row> rows) throws Exception {
    Set<String> kept = rows.keySet().stream().filter(id -> "broken".equals(rows.get(id).get("result")))
        .limit(MOST_KEPT).map(id -> id.replace(':', '_')).collect(Collectors.toSet());
    String user = yarn.getApplicationReport(application).getUser();
    try {
      Path folder = new LogAggregationFileControllerFactory(conf).getFileControllerForRead(application, user).getRemoteAppLogDir(application, user);
      if (!folder.getName().equals(application.toString())) {
        throw new IOException(folder + " may hold other applications' logs");
      }
      FileSystem fs = folder.getFileSystem(conf);
      if (kept.isEmpty()) {
        fs.delete(folder, true);
        return;
      }
      for (FileStatus file : fs.listStatus(folder, path -> kept.stream().noneMatch(path.getName()::startsWith))) {
        fs.delete(file.getPath(), false);
      }
    } catch (IOException e) {
      System.err.println("The containers' logs are left to Hadoop's own expiry: " + Row.describe(e));
    }
  }

  /** A failure needs no message of its own: the rows say whose logs did not come back. */
  private String fetch() throws Exception {
    Process logs = new ProcessBuilder("yarn", "logs", "-applicationId", application.toString())
        .redirectError(ProcessBuilder.Redirect.INHERIT)
        .start();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    IOUtils.copyBytes(logs.getInputStream(), text, 8192, true);
    return text.toString("UTF-8");
  }
}
