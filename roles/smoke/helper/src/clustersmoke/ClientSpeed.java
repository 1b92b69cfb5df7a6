package clustersmoke;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The best speeds, in MB/s, at which the client writes to a few DataNodes and reads from them. */
final class ClientSpeed {
  /**
   * Fields are separated by tabs. Each of `nodes` has a DataNode's label, registered name and data address. Each of
   * `limits` has `write` or `read`, its speed at the baseline, and the least that is not slow; the rows repeat those.
   */
  static List<Row> measure(Configuration conf, Path scratch, List<String> nodes, List<String> limits) throws Exception {
    Path folder = scratch.getFileSystem(conf).resolvePath(scratch);
    ErasureCoding.turnOff(conf, folder);
    int replication = Replication.least(folder.getFileSystem(conf), folder);
    Transfers transfers = new Transfers(conf, folder, replication, replication);
    List<Link> links = new ArrayList<>();
    nodes.stream().map(line -> line.split("\t")).forEach(node -> links.add(transfers.linkTo(node[0], node[1], node[2])));
    transfers.measure(links);
    List<Row> rows = new ArrayList<>();
    for (String name : new String[] {"write", "read"}) {
      List<Long> speeds = new ArrayList<>();
      links.forEach(link -> speeds.addAll(name.equals("write") ? link.sent : link.received));
      Row row = new Row().with("name", name).with("speed", speeds.isEmpty() ? null : Math.round(Collections.max(speeds) / 1e4) / 100.0);
      limits.stream().map(line -> line.split("\t")).filter(limit -> limit[0].equals(name))
          .forEach(limit -> row.with("before", Double.valueOf(limit[1])).with("least", Double.valueOf(limit[2])));
      rows.add(row);
    }
    return rows;
  }
}
