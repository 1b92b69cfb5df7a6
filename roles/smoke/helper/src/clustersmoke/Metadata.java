package clustersmoke;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.QuotaUsage;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.StorageType;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.AclException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;

/** The metadata of files and folders. A field is empty where there is no such thing, and null where it cannot be read. */
final class Metadata {
  private static final int MOST_ENTRIES = 50_000;

  private final Configuration conf;
  private final Map<Path, Row> rows = new LinkedHashMap<>();

  Metadata(Configuration conf) {
    this.conf = conf;
  }

  /** Lists everything first, because asking for a folder's quota makes the NameNode count all that is below it. */
  List<Row> read(List<String> listed) throws Exception {
    for (String name : listed) {
      Path given = new Path(name);
      FileSystem fs = given.getFileSystem(conf);
      // Without a scheme, so that the path is still found when the NameNode's address changes.
      Path top = given.toUri().getScheme() == null ? Path.getPathWithoutSchemeAndAuthority(fs.makeQualified(given)) : given;
      try {
        list(fs, top, top, fs.getFileStatus(top));
      } catch (FileNotFoundException e) {
        rows.put(top, row(top, top).with("kind", "absent"));
      }
    }
    List<Row> described = Nodes.each(new ArrayList<>(rows.keySet()), path -> {
      try {
        return rows.get(path).get("kind").equals("absent") ? rows.get(path) : describe(path);
      } catch (FileNotFoundException e) {
        return rows.get(path).with("kind", "absent");
      }
    });
    // What a job removed meanwhile is left out.
    described.removeIf(row -> row.get("kind").equals("absent") && !row.get("path").equals(row.get("listed")));
    return described;
  }

  private void list(FileSystem fs, Path top, Path path, FileStatus status) throws IOException {
    Row row = row(top, path).with("kind", status.isDirectory() ? "folder" : "file").with("is_unreadable", false)
        .with("length", status.isDirectory() ? 0 : status.getLen()).with("owner", status.getOwner()).with("group", status.getGroup())
        .with("mode", String.format("%03o", status.getPermission().toShort() & 01777))
        .with("replication", status.isDirectory() ? "" : String.valueOf(status.getReplication()));
    if (rows.putIfAbsent(path, row) == null && rows.size() > MOST_ENTRIES) {
      throw new IOException("the listed paths hold more than " + MOST_ENTRIES + " files and folders");
    }
    try {
      for (RemoteIterator<FileStatus> all = status.isDirectory() ? fs.listStatusIterator(path) : null; all != null && all.hasNext(); ) {
        FileStatus child = all.next();
        // As a path of its own, a name with a colon would be taken for a URI.
        list(fs, top, Path.mergePaths(path, new Path("/" + child.getPath().getName())), child);
      }
    } catch (AccessControlException e) {
      row.with("is_unreadable", true);
    } catch (FileNotFoundException e) {
      row.with("kind", "absent");
    }
  }

  private Row describe(Path path) throws Exception {
    Row row = rows.get(path);
    FileSystem named = path.getFileSystem(conf);
    Path own = named instanceof DistributedFileSystem ? path : named.resolvePath(path);
    if (!(own.getFileSystem(conf) instanceof DistributedFileSystem)) {
      return row;
    }
    DistributedFileSystem fs = (DistributedFileSystem) own.getFileSystem(conf);
    row.with("acl", ask(() -> sorted(fs.getAclStatus(own).getEntries().stream())));
    row.with("xattrs", ask(() -> xattrs(fs.getXAttrs(own))));
    row.with("storage_policy", ask(() -> fs.getStoragePolicy(own).getName()));
    row.with("ec_policy", ask(() -> ErasureCoding.policyOf(fs, own)));
    row.with("encryption_key", ask(() -> fs.getEZForPath(own) == null ? "" : fs.getEZForPath(own).getKeyName()));
    if (row.get("kind").equals("file")) {
      return row.get("ec_policy") == null || row.get("ec_policy").equals("") ? row : row.with("replication", "");
    }
    Path snapshots = new Path(own, ".snapshot");
    row.with("allows_snapshots", ask(() -> fs.exists(snapshots) ? "yes" : "no"));
    row.with("snapshots", ask(() -> fs.exists(snapshots) ? sorted(Arrays.stream(fs.listStatus(snapshots)).map(each -> each.getPath().getName())) : ""));
    return row.with("quotas", ask(() -> quotas(usage(fs, own))));
  }

  private static Row row(Path top, Path path) {
    return new Row().with("listed", top.toString()).with("path", path.toString());
  }

  /** A server may refuse any one question, as a Router does many. */
  private static String ask(Callable<String> question) throws Exception {
    try {
      return question.call();
    } catch (AccessControlException | RemoteException | UnsupportedOperationException e) {
      boolean isSwitchedOff = String.valueOf(e.getMessage()).contains("operation has been rejected");
      return isSwitchedOff ? "" : null;
    } catch (AclException e) {
      return "";
    }
  }

  /** A Router answers the cheaper call only if it has quotas of its own. */
  private static QuotaUsage usage(FileSystem fs, Path folder) throws IOException {
    try {
      return fs.getQuotaUsage(folder);
    } catch (RemoteException e) {
      return fs.getContentSummary(folder);
    }
  }

  private static String xattrs(Map<String, byte[]> values) throws Exception {
    List<String> hashed = new ArrayList<>();
    for (Map.Entry<String, byte[]> each : values.entrySet()) {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(each.getValue() == null ? new byte[0] : each.getValue());
      hashed.add(String.format("%s#%064x", each.getKey(), new BigInteger(1, digest)).substring(0, each.getKey().length() + 13));
    }
    return sorted(hashed.stream());
  }

  private static String quotas(QuotaUsage usage) {
    Map<String, Long> limits = new LinkedHashMap<>();
    limits.put("names", usage.getQuota());
    limits.put("space", usage.getSpaceQuota());
    for (StorageType type : usage.isTypeQuotaSet() ? StorageType.getTypesSupportingQuota() : new ArrayList<StorageType>()) {
      limits.put(type.name(), usage.getTypeQuota(type));
    }
    return sorted(limits.entrySet().stream().filter(each -> each.getValue() >= 0).map(each -> each.getKey() + ":" + each.getValue()));
  }

  private static String sorted(Stream<?> items) {
    return items.map(String::valueOf).sorted().collect(Collectors.joining(","));
  }
}
