package clustersmoke;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.DirectoryListing;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;

/** Looks at the folders in which a run and its jobs could write. It changes nothing. */
final class Scratch {
  /** For each path, whether it exists and whether this account may add to it. "~" is its home. */
  static List<Row> folders(Configuration conf, String fileSystem, List<String> paths) throws IOException {
    FileSystem fs = fileSystem.isEmpty() ? FileSystem.get(conf) : new Path(fileSystem + "/").getFileSystem(conf);
    List<Row> rows = new ArrayList<>();
    for (String name : paths) {
      Path path = name.equals("~") ? fs.getHomeDirectory() : new Path(name);
      Row row = new Row().with("path", path.toUri().getPath()).with("exists", true).with("is_open", false);
      try {
        fs.access(path, FsAction.WRITE_EXECUTE);
        row.with("is_open", true);
      } catch (FileNotFoundException e) {
        row.with("exists", false);
      } catch (AccessControlException e) {
        row.with("problem", Row.describe(e));
      }
      rows.add(row);
    }
    return rows;
  }

  /** The folders in `parent` whose names start with `prefix`. HDFS lists in order, so the others need not be read. */
  static List<Row> starting(Configuration conf, Path parent, String prefix) throws Exception {
    List<Row> rows = new ArrayList<>();
    if (!parent.getFileSystem(conf).exists(parent)) {
      return rows;
    }
    Path resolved = parent.getFileSystem(conf).resolvePath(parent);
    FileSystem fs = resolved.getFileSystem(conf);
    if (!(fs instanceof DistributedFileSystem)) {
      for (FileStatus each : fs.listStatus(resolved, path -> path.getName().startsWith(prefix))) {
        rows.add(row(each.getPath().getName(), each.isDirectory(), each.getOwner(), each.getModificationTime()));
      }
      return rows;
    }
    byte[] after = prefix.getBytes(StandardCharsets.UTF_8);
    while (true) {
      DirectoryListing page = ((DistributedFileSystem) fs).getClient().listPaths(resolved.toUri().getPath(), after);
      for (Object each : page == null ? new Object[0] : page.getPartialListing()) {
        String name = (String) get(each, "getLocalName");
        if (name.startsWith(prefix)) {
          rows.add(row(name, (Boolean) get(each, "isDir"), (String) get(each, "getOwner"), (Long) get(each, "getModificationTime")));
        } else if (name.compareTo(prefix) > 0) {
          return rows;
        }
      }
      if (page == null || !page.hasMore()) {
        return rows;
      }
      after = page.getLastName();
    }
  }

  /** By reflection, because HdfsFileStatus is a class in some releases and an interface in others. */
  private static Object get(Object status, String method) throws NoSuchMethodException, IllegalAccessException, InvocationTargetException {
    return HdfsFileStatus.class.getMethod(method).invoke(status);
  }

  private static Row row(String name, boolean isFolder, String owner, long modified) {
    return new Row().with("name", name).with("is_folder", isFolder).with("owner", owner).with("modified", modified);
  }
}
