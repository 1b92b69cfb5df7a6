package clustersmoke;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.net.NetUtils;

/** Writes a block to each DataNode, and reads it back from that node. */
final class DataNodeProbe {
  private static final int TRIES = 5;

  private final Replicas replicas;
  private final Path folder;
  private final int replication;
  private final boolean byName;

  private DataNodeProbe(Configuration conf, Path folder) throws IOException {
    replicas = new Replicas(conf, folder);
    this.folder = folder.getFileSystem(conf).resolvePath(folder);
    ErasureCoding.turnOff(conf, this.folder);
    replication = Replication.least(replicas.fs, this.folder);
    byName = conf.getBoolean("dfs.client.use.datanode.hostname", false);
  }

  static List<Row> probe(Configuration conf, List<Nameservice> nameservices) throws Exception {
    List<Row> rows = new ArrayList<>();
    for (Nameservice each : nameservices) {
      each.folder.getFileSystem(conf).mkdirs(each.folder);
      DataNodeProbe probe = new DataNodeProbe(conf, each.folder);
      for (Row row : Nodes.each(each.dataNodes, node -> probe.probe(new Row().with("host", node.get(0)), node.get(1), node.get(2)))) {
        rows.add(row.with("detail", row.get("detail") + each.suffix));
      }
    }
    return rows;
  }

  private Row probe(Row row, String name, String address) throws Exception {
    InetSocketAddress wanted = NetUtils.createSocketAddr(address);
    String refusal = Nodes.refusal(byName ? new InetSocketAddress(name, wanted.getPort()) : wanted);
    if (refusal != null) {
      return row.result("broken", "the DataNode takes no data: its " + refusal);
    }
    int failures = 0;
    String problem = "";
    for (int attempt = 0; attempt < TRIES; attempt++) {
      Thread.sleep(attempt * 1000L);
      Path file = new Path(folder, UUID.randomUUID().toString());
      try {
        String written = replicas.write(file, replication, wanted);
        for (DatanodeInfo holder : replicas.holders(file)) {
          if (holder.getXferAddr().equals(address)) {
            return readBack(row, holder, file, written);
          }
        }
      } catch (IOException e) {
        failures++;
        problem = Row.describe(e);
      }
    }
    // A single failure may be that of another node, which the NameNode chose instead.
    return failures == TRIES
        ? row.result("broken", "the DataNode takes no data: " + problem)
        : row.result("busy", "the NameNode put no block here in " + TRIES + " tries; the node may be busy or full");
  }

  private Row readBack(Row row, DatanodeInfo holder, Path file, String written) throws Exception {
    try {
      return replicas.hashOn(holder, file).equals(written)
          ? row.result("proved", "")
          : row.result("broken", "the DataNode returned other bytes than it was given");
    } catch (IOException e) {
      return row.result("broken", "the DataNode does not return its block: " + Row.describe(e));
    }
  }
}
