package clustersmoke;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** The properties that the site sets, as Hadoop's own client reads them. */
final class ClientSettings {
  static List<Row> read(Configuration jobs) {
    Configuration conf = new YarnConfiguration(new HdfsConfiguration(jobs));
    List<Row> rows = new ArrayList<>();
    for (Map.Entry<String, String> entry : conf) {
      String[] sources = conf.getPropertySources(entry.getKey());
      if (sources != null && !sources[sources.length - 1].endsWith("-default.xml")) {
        rows.add(new Row().with("name", entry.getKey()).with("value", conf.get(entry.getKey(), "")));
      }
    }
    return rows;
  }
}
