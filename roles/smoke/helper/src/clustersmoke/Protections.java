package clustersmoke;

import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.util.Collections;
import java.util.List;
import javax.security.sasl.SaslException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.security.UserGroupInformation;

/** Tries, on a file of the run's own, what a protected cluster refuses. */
final class Protections {
  static List<Row> probe(Configuration conf, Path folder) throws Exception {
    Path file = new Path(folder.getFileSystem(conf).resolvePath(folder), "forbidden");
    FileSystem fs = file.getFileSystem(conf);
    fs.create(file).close();
    fs.setPermission(file, new FsPermission((short) 0));
    Row row = new Row().with("denies_reads", isDenied(() -> {
      fs.open(file).close();
      return null;
    }));
    return Collections.singletonList(row.with("needs_ticket", UserGroupInformation.isSecurityEnabled() ? needsTicket(conf, file) : Boolean.FALSE));
  }

  /** Null if the call failed for another reason. */
  private static Boolean needsTicket(Configuration conf, Path file) throws Exception {
    Configuration impatient = new Configuration(conf);
    impatient.setInt("dfs.client.failover.max.attempts", 3);
    UserGroupInformation stranger = UserGroupInformation.createRemoteUser(UserGroupInformation.getCurrentUser().getShortUserName());
    try {
      return stranger.doAs((PrivilegedExceptionAction<Boolean>) () -> isDenied(() -> {
        try (FileSystem fs = FileSystem.newInstance(file.toUri(), impatient)) {
          return fs.getFileStatus(file);
        }
      }));
    } catch (IOException e) {
      e.printStackTrace();
      return null;
    }
  }

  private static boolean isDenied(PrivilegedExceptionAction<?> action) throws Exception {
    try {
      action.run();
      return false;
    } catch (IOException e) {
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof AccessControlException || cause instanceof SaslException) {
          // That refusal is the client's own, of a server that would have taken the call.
          return !String.valueOf(cause.getMessage()).contains("fall back to SIMPLE");
        }
      }
      throw e;
    }
  }
}
