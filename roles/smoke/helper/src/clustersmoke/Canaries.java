package clustersmoke;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.security.AccessControlException;

/** Hashes files before an upgrade, and again after it. */
final class Canaries {
  private final Configuration conf;
  private Replicas replicas;

  Canaries(Configuration conf) {
    conf.setInt("dfs.client.retry.window.base", 200);
    conf.set("fs.permissions.umask-mode", "022");
    this.conf = conf;
  }

  /** Hashes the `listed` files, and writes a canary to each of `nodes`. Only the last step leaves `scratch`. */
  List<Row> record(Path scratch, Path folder, List<String> nodes, List<String> listed) throws Exception {
    FileSystem fs = folder.getFileSystem(conf);
    if (fs.exists(folder)) {
      throw new IOException(folder + " holds the canaries of an earlier baseline; forget_baseline.yml removes them");
    }
    List<Row> rows = Nodes.each(listed, name -> hashed(new Path(name)));
    rows.removeIf(Objects::isNull);
    Path draft = new Path(scratch, "canaries");
    fs.mkdirs(draft, new FsPermission((short) 0755));
    ErasureCoding.turnOff(conf, draft);
    Path resolved = fs.resolvePath(draft);
    rows.addAll(Nodes.each(nodes, node -> {
      String name = "canary-" + nodes.indexOf(node);
      int replication = fs.getDefaultReplication(draft);
      String hash = replicas(draft).write(new Path(resolved, name), replication, NetUtils.createSocketAddr(node));
      return row(new Path(folder, name), hash, true);
    }));
    if (fs.exists(folder) || !fs.rename(draft, folder)) {
      throw new IOException("the canaries could not be moved to " + folder);
    }
    return rows;
  }

  /** Adds an erasure-coded canary to those in `folder`, if a policy fits that many DataNodes. */
  List<Row> recordStriped(Path scratch, Path folder, int dataNodes) throws Exception {
    Path draft = new Path(scratch.getFileSystem(conf).resolvePath(scratch), "canary-striped");
    List<Row> rows = new ArrayList<>();
    if (ErasureCoding.writeOne(draft.getFileSystem(conf), draft, dataNodes)) {
      Path file = new Path(folder, draft.getName());
      rows.add(row(file, Replicas.hash(draft.getFileSystem(conf).open(draft)), true));
      if (!folder.getFileSystem(conf).rename(new Path(scratch, draft.getName()), file)) {
        throw new IOException("the canary could not be moved to " + folder);
      }
    }
    return rows;
  }

  /** Each line has a hash, whether the file is a canary, and its path, separated by tabs. */
  List<Row> verify(List<String> lines) throws Exception {
    return Nodes.each(lines, line -> {
      String[] fields = line.split("\t", 3);
      Path file = new Path(fields[2]);
      Row row = new Row().with("name", fields[2]).with("damaged_on", new ArrayList<String>());
      try {
        if (Boolean.parseBoolean(fields[1])) {
          row.with("damaged_on", damagedReplicas(file, fields[0]));
        }
        boolean same = Replicas.hash(file.getFileSystem(conf).open(file)).equals(fields[0]);
        return row.with("state", same ? "intact" : "has other content than at the baseline");
      } catch (FileNotFoundException e) {
        return row.with("state", "is gone");
      } catch (IOException e) {
        return row.with("state", "cannot be read: " + Row.describe(e));
      }
    });
  }

  private List<String> damagedReplicas(Path file, String hash) throws Exception {
    Path resolved = file.getFileSystem(conf).resolvePath(file);
    Replicas reader = replicas(file);
    List<String> hosts = new ArrayList<>();
    if (reader.fs.getFileStatus(resolved).getLen() == 0 || !ErasureCoding.policyOf(reader.fs, resolved).isEmpty()) {
      return hosts;
    }
    for (DatanodeInfo holder : reader.holders(resolved)) {
      try {
        // A node that is down is another check's finding.
        boolean up = Nodes.refusal(NetUtils.createSocketAddr(holder.getXferAddr())) == null;
        if (up && !reader.hashOn(holder, resolved).equals(hash)) {
          hosts.add(holder.getHostName());
        }
      } catch (IOException e) {
        hosts.add(holder.getHostName());
      }
    }
    return hosts;
  }

  private synchronized Replicas replicas(Path somewhere) throws IOException {
    if (replicas == null) {
      replicas = new Replicas(conf, somewhere);
    }
    return replicas;
  }

  /** Null if the account may not read it. */
  private Row hashed(Path file) throws Exception {
    try {
      return row(file, Replicas.hash(file.getFileSystem(conf).open(file)), false);
    } catch (AccessControlException e) {
      return null;
    }
  }

  private static Row row(Path file, String hash, boolean isCanary) {
    return new Row().with("path", file.toString()).with("sha256", hash).with("canary", isCanary);
  }
}
