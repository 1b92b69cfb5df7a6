package clustersmoke;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;

/** The properties that the site sets, as Hadoop's own client reads them. */
final class ClientSettings {
  /** A job's configuration, or a plain one on a client that has only HDFS's jars. */
  static Configuration load() throws ReflectiveOperationException {
    try {
      Configuration conf = (Configuration) Class.forName("org.apache.hadoop.mapred.JobConf").getConstructor().newInstance();
      Class.forName("org.apache.hadoop.yarn.conf.YarnConfiguration");  // for the old names of its properties
      return conf;
    } catch (ClassNotFoundException | NoClassDefFoundError e) {
      return new Configuration();
    }
  }

  static List<Row> read(Configuration loaded) {
    Configuration conf = new HdfsConfiguration(loaded);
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
