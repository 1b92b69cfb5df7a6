package clustersmoke;

import java.io.ByteArrayOutputStream;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.LogAggregationStatus;
import org.apache.hadoop.yarn.client.api.YarnClient;

/** Looks for what each container printed, with `yarn logs`. */
final class AggregatedLogs {
  private static final long WAIT_MILLIS = 45_000;
  private static final long MILLIS_A_NODE = 50;
  private static final EnumSet<LogAggregationStatus> ENDED =
      EnumSet.of(LogAggregationStatus.SUCCEEDED, LogAggregationStatus.FAILED, LogAggregationStatus.TIME_OUT);

  private final YarnClient yarn;
  private final ApplicationId application;

  AggregatedLogs(YarnClient yarn, ApplicationId application) {
    this.yarn = yarn;
    this.application = application;
  }

  /** Adds `log_returned` and `java` to the row of each node on which a container ran. */
  void find(String token, Map<String, Row> rows) throws Exception {
    rows.values().stream().filter(row -> "proved".equals(row.get("result"))).forEach(row -> row.with("log_returned", false));
    Pattern printed = Pattern.compile(token + " (\\S+)\\n(?:Picked up .*\\n)*(?:\\w+ version \"(?:1\\.)?(\\d+))?");
    long deadline = System.currentTimeMillis() + WAIT_MILLIS + MILLIS_A_NODE * rows.size();
    while (System.currentTimeMillis() < deadline && !ENDED.contains(yarn.getApplicationReport(application).getLogAggregationStatus())) {
      Thread.sleep(500);
    }
    for (Matcher found = printed.matcher(fetch()); found.find(); ) {
      rows.getOrDefault(found.group(1), new Row()).with("log_returned", true).with("java", found.group(2));
    }
    Map<Object, Integer> nodesWith = new HashMap<>();
    rows.values().forEach(row -> nodesWith.merge(row.get("java"), row.get("java") == null ? 0 : 1, Integer::sum));
    Object usual = Collections.max(nodesWith.entrySet(), Map.Entry.comparingByValue()).getKey();
    rows.values().forEach(row -> row.with("usual_java", usual));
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
